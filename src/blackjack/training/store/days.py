"""Saves the days on which a person completed their daily practice, and counts today's work."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from blackjack.training.coach.memory import LONG_AGO
from blackjack.training.store.facts import add_fact, new_stamp, today
from blackjack.training.store.totals import DAY

_MICROSECONDS_A_DAY = 86_400_000_000


class Days(NamedTuple):
    """A person's daily practice record: the days `finished`, and the day of the last exam.

    `hands`, `exercises` and `lessons` count what was done `today`, away from the table.
    """

    today: date
    finished: frozenset[date] = frozenset()
    last_exam: date | None = None
    hands: int = 0
    exercises: int = 0
    lessons: int = 0

    @property
    def streak(self) -> int:
        """The number of consecutive days of completed practice, ending today or yesterday."""
        last = self.today if self.today in self.finished else self.today - timedelta(1)
        length = 0
        while last - timedelta(length) in self.finished:
            length += 1
        return length


def read_days(sql: sqlite3.Connection, profile: int | None) -> Days:
    number = (today() - LONG_AGO).days
    # No clock is two days from UTC. The times let SQLite skip all the other rows.
    times = (number - 2) * _MICROSECONDS_A_DAY, (number + 3) * _MICROSECONDS_A_DAY

    def done_today(table: str, only: str) -> int:
        (count,) = sql.execute(
            f"""SELECT count(*) FROM {table}
            WHERE profile = ? AND time BETWEEN ? AND ? AND {DAY} = ? AND {only}""",
            (profile, *times, number),
        ).fetchone()
        return int(count)

    finished = sql.execute("SELECT day FROM days WHERE profile = ?", (profile,)).fetchall()
    (exam,) = sql.execute(f"SELECT max({DAY}) FROM exams WHERE profile = ?", (profile,)).fetchone()
    return Days(
        today=LONG_AGO + timedelta(number),
        finished=frozenset(date.fromisoformat(day) for (day,) in finished),
        last_exam=None if exam is None else LONG_AGO + timedelta(exam),
        hands=done_today("choices", "review IS NULL AND game IN (SELECT game FROM tallies)"),
        exercises=done_today("exercises", "kind NOT IN ('table', 'ramp')"),
        lessons=done_today("lessons", "true"),
    )


def save_day(sql: sqlite3.Connection, profile: int, day: date) -> None:
    add_fact(sql, "days", profile, new_stamp(), day=day.isoformat())
