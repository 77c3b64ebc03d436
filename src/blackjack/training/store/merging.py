"""Merges an imported progress file into the saved one: matches up profiles, and reports changes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from blackjack.engine.tokens import Tokens
from blackjack.errors import InputError, quoted
from blackjack.training.store.backups import backed_up
from blackjack.training.store.checkouts import read_checkouts, read_open_checkouts
from blackjack.training.store.copies import blaming_the_file, holding_every_profile
from blackjack.training.store.database import Store
from blackjack.training.store.history import history_in
from blackjack.training.store.holdings import Holding, holdings_in
from blackjack.training.store.open_rounds import read_ungraded
from blackjack.training.store.profiles import DEFAULT_PROFILE, ensure_profile, find_profile, key_of
from blackjack.training.store.recall import games_played
from blackjack.training.store.union import OTHER, recompute_totals, unite
from blackjack.training.store.values import saved_rules

_IDENTIFYING_TABLES = ("rounds", "choices", "exercises", "sessions")
_EARLIEST_REAL_TIME = 10**14
"""Times below this stand in for rows that had none, and two people's may match by chance."""


class Change(NamedTuple):
    """One person's progress in a merge: imported (`in_file`), and local `before` and `after`.

    `is_stranger` means that both files have history for them, and none of it is in common.
    """

    in_file: Holding
    before: Holding
    after: Holding
    is_stranger: bool
    shortfall: Tokens
    finished_twice: int

    @property
    def is_any(self) -> bool:
        return self.before.fingerprint != self.after.fingerprint


def merge(store: Store, other: Store, name: str | None = None) -> list[Change]:
    """Merge `other` into `store` atomically, after a backup, and return each person's changes.

    If `name` is given, the main player in `other` is imported into the profile of that name.
    """
    with blaming_the_file(), other.transaction() as sql:
        people = {number: held for number, held in holdings_in(sql).items() if not held.is_empty}
    renamed = {} if name is None else dict.fromkeys(_own_player(people), name)
    assert other.path
    if renamed:
        _check_is_new(preview(store, other), [people[key].name for key in renamed], name or "")
    with (
        ExitStack() as blame,
        closing(store.open(writable=True)) as database,
        database.attached(other.path, OTHER),
        database.transaction(write=True) as sql,
        holding_every_profile(store, sql),
    ):
        contents = sql.serialize() if store.path else b""
        share_a_past = cache(partial(_share_a_past, sql))
        profiles = _profiles_for(sql, people, renamed, share_a_past)
        before = holdings_in(sql)
        strangers = [
            theirs
            for theirs, ours in profiles.items()
            if people[theirs].has_history
            and before[ours].has_history
            and not share_a_past(theirs, ours)
        ]
        blame.enter_context(blaming_the_file())  # what was here could be read
        twice = unite(sql, profiles)
        recompute_totals(sql, list(profiles.values()))
        after, shortfalls = holdings_in(sql), _read_back(sql)
        changes = [
            Change(
                people[theirs],
                before[ours],
                after[ours],
                theirs in strangers,
                shortfalls[ours],
                twice[ours],
            )
            for theirs, ours in profiles.items()
        ]
        if not any(change.is_any for change in changes):
            sql.rollback()
            return changes
        with backed_up(store, contents), database.explained():
            sql.commit()
    return changes


def preview(store: Store, other: Store, name: str | None = None) -> list[Change]:
    """Return what a merge would change, by merging into a copy in memory."""
    scratch = Store()
    with store.transaction() as sql:
        scratch.open(writable=True).fill_from(sql)
    return merge(scratch, other, name)


def _check_is_new(changes: list[Change], in_file: list[str], name: str) -> None:
    """Raise `InputError` if the player to import as `name` is already saved under another name."""
    for change in changes:
        known_as = change.after.name
        is_another = key_of(known_as) not in map(key_of, [name, *in_file])
        if change.in_file.name in in_file and change.before.has_history and is_another:
            raise InputError(f"its player is here already, as {quoted(known_as)}.")


def _profiles_for(
    sql: sqlite3.Connection,
    people: dict[int, Holding],
    renamed: dict[int, str],
    share_a_past: Callable[[int, int], bool],
) -> dict[int, int]:
    """Return a map from each imported profile id to a local one, creating profiles as needed.

    A local profile with history in common is preferred, since `merge --as` may have saved the
    person under another name. Otherwise, profiles match by name.
    """
    profiles = {theirs: ensure_profile(sql, name) for theirs, name in renamed.items()}
    here = [number for (number,) in sql.execute("SELECT id FROM profiles WHERE NOT is_friend")]
    namesakes = {theirs: find_profile(sql, held.name) for theirs, held in people.items()}
    for is_by_name in (True, False):
        for theirs in sorted(people.keys() - profiles.keys()):
            for ours in [namesakes[theirs]] if is_by_name else here:
                if ours and ours not in profiles.values() and share_a_past(theirs, ours):
                    profiles[theirs] = ours
                    break
    for theirs in sorted(people.keys() - profiles.keys()):
        if namesakes[theirs] not in profiles.values():
            profiles[theirs] = _namesake(sql, theirs, people[theirs].name)
        elif people[theirs].has_history:
            free = next(name for name in _spare_names() if find_profile(sql, name) is None)
            profiles[theirs] = ensure_profile(sql, free)
    return dict(sorted(profiles.items()))


def _own_player(people: dict[int, Holding]) -> list[int]:
    """Return a list of the imported file's main profile id, or [] if it has only friends or no one.

    Of several players, the main one is the default profile. Without that, raise `InputError`.
    """
    players = {number: held.name for number, held in people.items() if not held.is_friend}
    if len(players) > 1:
        names = " and ".join(map(quoted, players.values()))
        players = {
            number: name for number, name in players.items() if key_of(name) == DEFAULT_PROFILE
        }
        if not players:
            raise InputError(f"that file has {names}, so one name cannot keep them apart.")
    return list(players)


def _namesake(sql: sqlite3.Connection, theirs: int, name: str) -> int:
    sql.execute(
        f"""INSERT OR IGNORE INTO profiles (key, name, shown_name, is_friend)
        SELECT ?, name, shown_name, is_friend FROM {OTHER}.profiles WHERE id = ?""",
        (key_of(name), theirs),
    )
    return ensure_profile(sql, name)


def _spare_names() -> Iterator[str]:
    return (f"Player {number}" for number in count(2))


def _share_a_past(sql: sqlite3.Connection, theirs: int, ours: int) -> bool:
    for table in _IDENTIFYING_TABLES:
        key = "game, time, id" if table == "choices" else "time, id"
        if sql.execute(
            f"""SELECT 1 FROM {OTHER}.{table} AS their JOIN main.{table} AS our USING ({key})
            WHERE their.profile = ? AND our.profile = ? AND time > ?""",
            (theirs, ours, _EARLIEST_REAL_TIME),
        ).fetchone():
            return True
    removed_on_one_side = sql.execute(
        f"""SELECT 1 FROM {OTHER}.removals AS their JOIN main.sessions AS our ON removed = session
        WHERE (their.profile, our.profile) = (:theirs, :ours) UNION ALL
        SELECT 1 FROM {OTHER}.sessions AS their JOIN main.removals AS our ON removed = session
        WHERE (their.profile, our.profile) = (:theirs, :ours)""",
        {"theirs": theirs, "ours": ours},
    )
    return bool(removed_on_one_side.fetchone())


def _read_back(sql: sqlite3.Connection) -> dict[int, Tokens]:
    """Check that all merged data is readable, and return each profile's shortfall.

    The shortfall is what the two merged saves lost beyond the whole bankroll.
    """
    read_ungraded(sql)
    for (keys,) in sql.execute("SELECT keys FROM rules"):
        saved_rules(keys)
    shortfalls = {}
    for (profile,) in sql.execute("SELECT id FROM profiles").fetchall():
        read_checkouts(sql, profile)
        read_open_checkouts(sql, profile)
        for game in games_played(sql, profile) or [""]:
            shortfalls[profile] = history_in(sql, profile, game).shortfall
    return shortfalls
