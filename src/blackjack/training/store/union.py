"""Combines the rows of two progress files, and drops the duplicates.

The result is the same in either direction, in any order, and however often it is repeated, because
which of two duplicates is kept depends only on those two rows.
"""

import math
import sqlite3
from collections import Counter, deque
from collections.abc import Mapping

from blackjack.engine.tokens import Tokens
from blackjack.training.store.bankroll import bankrolls
from blackjack.training.store.facts import FACTS
from blackjack.training.store.open_rounds import OpenRound, read_open_round, save_open_round
from blackjack.training.store.profiles import has_played, settings_in, start_with
from blackjack.training.store.settings import FIRST_BANKROLL
from blackjack.training.store.totals import rebuild_totals
from blackjack.training.store.values import saved_bankroll

OTHER = "other"
"""The schema by which the other copy is attached."""
_DUPLICATES = {
    "rounds": ("deal", "time, id"),
    "reviews": ("time, round", "id"),
    "exams": ("attempt", "time, id"),
    "checkouts": ("attempt", "time, id"),
    "open_attempts": ("attempt", "answers DESC, time, id"),
    "sessions": ("session", "length(casino) + length(note) DESC, time, id"),
    "days": ("day", "time, id"),
    "settings": ("name", "time DESC, id"),
}
"""By table: the columns that make two rows duplicates, and the order whose first row is kept."""
_OUTDATED = (
    "DELETE FROM sessions WHERE (profile, session) IN (SELECT profile, removed FROM removals)",
    """DELETE FROM open_attempts WHERE (profile, attempt) IN (
        SELECT profile, removed FROM removals
        UNION SELECT profile, attempt FROM exams UNION SELECT profile, attempt FROM checkouts)""",
    "DELETE FROM open_rounds WHERE EXISTS (SELECT 1 FROM rounds WHERE deal = open_rounds.deal)",
    """DELETE FROM ungraded WHERE EXISTS (SELECT 1 FROM reviews
        WHERE (profile, time, round) = (ungraded.profile, ungraded.time, ungraded.id))""",
)
_PARTS = (
    ("ungraded", "id", "rounds"),
    ("reviews", "round", "rounds"),
    ("choices", "review", "reviews"),
)
"""Child tables, each with its foreign key column and its parent table."""


def unite(sql: sqlite3.Connection, profiles: Mapping[int, int]) -> Counter[int]:
    """Copy in the rows of the attached progress file. `profiles` maps its profile ids to ours.

    Return how many rounds each profile had finished in both files.
    """
    sql.execute(f"INSERT OR IGNORE INTO rules (keys) SELECT keys FROM {OTHER}.rules")
    for theirs, ours in profiles.items():
        _take_first_bankroll(sql, theirs, ours)
        for table in FACTS:
            _copy_facts(sql, table, theirs, ours)
    _copy_open_rounds(sql, profiles)
    dropped = {table: _drop_duplicates(sql, table) for table in _DUPLICATES}
    if dropped["rounds"] or dropped["reviews"]:
        for table, column, whole in _PARTS:
            sql.execute(
                f"""DELETE FROM {table} AS part WHERE {column} NOT NULL AND NOT EXISTS (
                    SELECT 1 FROM {whole}
                    WHERE (profile, time, id) = (part.profile, part.time, part.{column}))"""
            )
    for statement in _OUTDATED:
        sql.execute(statement)
    return dropped["rounds"]


def recompute_totals(sql: sqlite3.Connection, profiles: list[int]) -> None:
    """Rebuild the cached totals, and these profiles' bankrolls, from the saved rows."""
    rebuild_totals(sql)
    for profile in profiles:
        start_with(sql, profile, settings_in(sql, profile).buy_in or FIRST_BANKROLL)
        ((bankroll, _),) = deque(bankrolls(sql, profile), maxlen=1)
        # Without its mark, a game that waits with this profile reads it afresh.
        sql.execute(
            "UPDATE profiles SET bankroll = ?, sitting = NULL WHERE id = ?",
            (str(bankroll), profile),
        )


def _take_first_bankroll(sql: sqlite3.Connection, theirs: int, ours: int) -> None:
    """Give a merged profile the starting bankroll from whichever file has its earliest round."""

    def claim(schema: str, profile: int) -> tuple[float, bool, Tokens]:
        first, earliest = sql.execute(
            f"""SELECT first_bankroll, (SELECT min(time) FROM {schema}.rounds WHERE profile = :id)
            FROM {schema}.profiles WHERE id = :id""",
            {"id": profile},
        ).fetchone()
        is_unused = not has_played(sql, profile, schema)
        return math.inf if earliest is None else earliest, is_unused, saved_bankroll(first)

    *_, first = min(claim("main", ours), claim(OTHER, theirs))
    sql.execute("UPDATE profiles SET first_bankroll = ? WHERE id = ?", (str(first), ours))


def _copy_facts(sql: sqlite3.Connection, table: str, theirs: int, ours: int) -> None:
    """Copy a profile's rows of `table` from the imported file, converting profile and rules ids."""
    here = {
        "profile": ":ours",
        "rules_id": f"""(SELECT id FROM main.rules
            WHERE keys = (SELECT keys FROM {OTHER}.rules WHERE id = rules_id))""",
    }
    names = [name for (name,) in sql.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    sql.execute(
        f"""INSERT INTO main.{table} ({", ".join(names)})
        SELECT {", ".join(here.get(name, name) for name in names)} FROM {OTHER}.{table}
        WHERE profile = :theirs ON CONFLICT DO NOTHING""",
        {"ours": ours, "theirs": theirs},
    )


def _copy_open_rounds(sql: sqlite3.Connection, profiles: Mapping[int, int]) -> None:
    """Import unfinished rounds. Of two copies, keep the one with more moves, so none is undone."""
    here = {deal for (deal,) in sql.execute("SELECT deal FROM open_rounds")}
    for deal, time in sql.execute(f"SELECT deal, time FROM {OTHER}.open_rounds").fetchall():
        theirs = read_open_round(sql, deal, OTHER)
        if deal not in here or _progress(theirs) > _progress(read_open_round(sql, deal)):
            seats = [None if seat is None else profiles[seat] for seat in theirs.seats]
            save_open_round(sql, theirs._replace(seats=seats), time)


def _progress(playing: OpenRound) -> tuple[int, list[str], list[int]]:
    moves = playing.record.moves
    return len(moves), list(moves), list(playing.unchosen)


def _drop_duplicates(sql: sqlite3.Connection, table: str) -> Counter[int]:
    """Delete a table's duplicate rows, and return how many each profile lost."""
    thing, order = _DUPLICATES[table]
    dropped = sql.execute(
        f"""WITH doubled AS (
            SELECT profile, {thing} FROM {table} GROUP BY profile, {thing} HAVING count(*) > 1
        ), ranked AS (
            SELECT *, row_number() OVER (PARTITION BY profile, {thing} ORDER BY {order}) AS place
            FROM {table} WHERE (profile, {thing}) IN doubled
        )
        DELETE FROM {table}
        WHERE (profile, time, id) IN (SELECT profile, time, id FROM ranked WHERE place > 1)
        RETURNING profile"""
    )
    return Counter(profile for (profile,) in dropped)
