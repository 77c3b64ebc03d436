"""What each person has in a copy of the saved progress, in brief."""

import sqlite3
from datetime import date
from typing import Any, NamedTuple

from blackjack.analysis.sessions.session import Session
from blackjack.engine.tokens import Tokens
from blackjack.errors import expect
from blackjack.training.store.database import Store
from blackjack.training.store.facts import FACTS, Stamp
from blackjack.training.store.open_rounds import open_deals, read_open_round
from blackjack.training.store.profiles import settings_in
from blackjack.training.store.sessions import sessions_in
from blackjack.training.store.settings import Settings
from blackjack.training.store.training import read_lessons
from blackjack.training.store.values import saved_bankroll

_A_PRIME = 999_999_937


class Holding(NamedTuple):
    """A summary of one person's saved progress.

    `counts` maps each database table to its row count, and `bets` each unfinished round's id to its
    bet. Two summaries with the same `fingerprint` come from identical saved rows.
    """

    name: str
    is_friend: bool
    bankroll: Tokens
    counts: dict[str, int]
    lessons: set[str]
    sessions: list[Session]
    bets: dict[int, Tokens]
    settings: Settings
    last_played: date | None
    fingerprint: list[Any]

    @property
    def has_history(self) -> bool:
        """Whether the person has saved anything besides settings."""
        return bool(self.bets) or sum(self.counts.values()) > self.counts["settings"]

    @property
    def is_empty(self) -> bool:
        return not self.has_history and not self.counts["settings"]


def holdings(store: Store) -> list[Holding]:
    """Return a summary of each person's saved progress, except friends who only joined a table."""
    with store.transaction() as sql:
        everyone = holdings_in(sql).values()
    return [holding for holding in everyone if not holding.is_friend and not holding.is_empty]


def amount_at_stake(store: Store) -> int:
    """Score how much progress is saved, so that the phone app knows when to suggest a backup.

    A round or answer scores 1 and a lesson 10. A casino session scores 500, as does each record of
    a deleted session or an abandoned test.
    """
    with store.transaction() as sql:
        (amount,) = sql.execute(
            """SELECT (SELECT total(times) FROM nets) + (SELECT total(times) FROM tallies)
                + (SELECT total(asked) FROM skills) + 10 * (SELECT count(*) FROM lessons)
                + 500 * ((SELECT count(*) FROM sessions) + (SELECT count(*) FROM removals))"""
        ).fetchone()
    return int(amount)


def holdings_in(sql: sqlite3.Connection) -> dict[int, Holding]:
    """Return every person's summary, by profile id."""
    rows = sql.execute("SELECT id, name, is_friend, bankroll FROM profiles ORDER BY id").fetchall()
    return {row[0]: _holding(sql, *row) for row in rows}


def _holding(
    sql: sqlite3.Connection, profile: int, name: object, is_friend: object, bankroll: object
) -> Holding:
    # Ids are random, so other facts give another sum.
    sums = {
        table: sql.execute(
            f"""SELECT count(*), sum(id % {_A_PRIME} + time % {_A_PRIME})
            FROM {table} WHERE profile = ?""",
            (profile,),
        ).fetchone()
        for table in FACTS
    }
    open_rounds = [read_open_round(sql, deal) for deal in open_deals(sql, profile)]
    last = sql.execute(
        "SELECT time, id, utc_offset FROM rounds WHERE profile = ? ORDER BY time DESC LIMIT 1",
        (profile,),
    ).fetchone()
    return Holding(
        name=expect(name, str, "a name"),
        is_friend=bool(is_friend),
        bankroll=saved_bankroll(bankroll),
        counts={table: count for table, (count, _) in sums.items()},
        lessons=read_lessons(sql, profile),
        sessions=sessions_in(sql, profile),
        bets={left.deal: left.bet_of(profile) for left in open_rounds},
        settings=settings_in(sql, profile),
        last_played=Stamp(*last).local_time.date() if last else None,
        fingerprint=[*sums.values(), *open_rounds],
    )
