"""Reading back all that one person has played."""

import sqlite3
from dataclasses import dataclass, field

from blackjack.charts.chart import Cell
from blackjack.coach.advice import Grade, Verdict
from blackjack.coach.review import Expected, Habit, Review
from blackjack.engine.actions import Action
from blackjack.engine.tokens import Tokens, exact, read_tokens
from blackjack.store.database import Database
from blackjack.store.profiles import FIRST_BANKROLL, find_profile
from blackjack.store.recall import Tally, read_scores
from blackjack.store.values import INSURANCE, saved_bankroll, saved_cell, saved_number

_CURVE_POINTS = 400


@dataclass(frozen=True)
class History:
    """`curve` is the bankroll after some of the rounds, by their number."""

    bankroll: Tokens = FIRST_BANKROLL
    review: Review = field(default_factory=Review)
    unreviewed: int = 0
    top_ups: int = 0
    topped_up: Tokens = 0
    curve: list[tuple[int, float]] = field(default_factory=list)
    scores: dict[Cell, Tally] = field(default_factory=dict)

    @property
    def choices(self) -> int:
        return sum(tally.met for tally in self.scores.values())

    @property
    def accuracy(self) -> float | None:
        missed = sum(tally.missed for tally in self.scores.values())
        return 1 - missed / self.choices if self.choices else None


def read_history(database: Database, name: str) -> History:
    with database.transaction() as sql:
        profile = find_profile(sql, name)
        if profile is None:
            return History()
        first, bankroll = sql.execute(
            "SELECT first_bankroll, bankroll FROM profiles WHERE id = ?", (profile,)
        ).fetchone()
        review, unreviewed = _review(sql, profile)
        amounts = sql.execute("SELECT amount FROM top_ups WHERE profile = ?", (profile,))
        top_ups = [read_tokens(amount) for (amount,) in amounts]
        return History(
            bankroll=saved_bankroll(bankroll),
            review=review,
            unreviewed=unreviewed,
            top_ups=len(top_ups),
            topped_up=exact(sum(top_ups)),
            curve=[(0, float(saved_bankroll(first))), *_curve(sql, profile)],
            scores=read_scores(sql, profile),
        )


def _review(sql: sqlite3.Connection, profile: int) -> tuple[Review, int]:
    """The review of all the rounds, and how many of them the coach never saw."""
    rounds, reviewed, play, side = sql.execute(
        """SELECT count(*), count(expected), total(expected), total(side_expected) FROM rounds
        WHERE profile = ?""",
        (profile,),
    ).fetchone()
    # SQLite would add the amounts as floats, so it only counts how often each came.
    nets = sql.execute("SELECT net, count(*) FROM rounds WHERE profile = ? GROUP BY 1", (profile,))
    net = exact(sum(read_tokens(amount) * times for amount, times in nets))
    expected = Expected(saved_number(play), saved_number(side))
    return Review(rounds, net, expected, _habits(sql, profile)), rounds - reviewed


def _habits(sql: sqlite3.Connection, profile: int) -> list[Habit]:
    habits = []
    for *place, taken, better, cost, times in sql.execute(
        """SELECT kind, hand, upcard, taken, better, total(cost), count(*) FROM choices
        WHERE profile = ? AND better NOT NULL AND round_id NOT NULL
        GROUP BY 1, 2, 3, 4, 5 ORDER BY 6 DESC""",
        (profile,),
    ):
        cell = saved_cell(*place)
        spot = None if cell == INSURANCE else cell
        verdict = Verdict(spot, Action(taken), Grade.MISTAKE, Action(better), saved_number(cost))
        habits.append(Habit(verdict, times))
    return habits


def _curve(sql: sqlite3.Connection, profile: int) -> list[tuple[int, float]]:
    rows = sql.execute("SELECT bankroll FROM rounds WHERE profile = ? ORDER BY id", (profile,))
    bankrolls = rows.fetchall()
    step = len(bankrolls) // _CURVE_POINTS + 1
    numbers = sorted({*range(step, len(bankrolls), step), len(bankrolls)} - {0})
    return [(number, float(saved_bankroll(bankrolls[number - 1][0]))) for number in numbers]
