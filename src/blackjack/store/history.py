"""Reading back all that one person has played."""

import math
import sqlite3
from dataclasses import dataclass, field
from itertools import accumulate

from blackjack.charts.chart import Cell
from blackjack.coach.advice import Grade, Verdict
from blackjack.coach.mastery import Mastery
from blackjack.coach.review import Expected, Habit, Review
from blackjack.coach.topics import cells_that_matter
from blackjack.engine.actions import Action
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens, exact, read_tokens
from blackjack.store.database import Database
from blackjack.store.profiles import FIRST_BANKROLL, find_profile, settings_in
from blackjack.store.recall import Answer, Tally, mastery_of, read_scores, recent_answers
from blackjack.store.training import Exam, Skill, read_exams, read_lessons, read_skills
from blackjack.store.values import INSURANCE, saved_bankroll, saved_cell, saved_number

RECENT = 100
_CURVE_POINTS = 400
_TREND_POINTS, _FEWEST_A_POINT = 20, 10


@dataclass(frozen=True)
class History:
    """`curve` is what was won or lost after some of the rounds, by their number.

    `habits` are those of the review that are not yet cured. `cells` are those worth knowing.
    """

    bankroll: Tokens = FIRST_BANKROLL
    review: Review = field(default_factory=Review)
    unreviewed: int = 0
    top_ups: int = 0
    topped_up: Tokens = 0
    curve: list[tuple[int, float]] = field(default_factory=list)
    scores: dict[Cell, Tally] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)
    mastery: Mastery = field(default_factory=Mastery)
    habits: list[Habit] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=cells_that_matter)
    lessons: set[str] = field(default_factory=set)
    exams: list[Exam] = field(default_factory=list)
    skills: dict[str, Skill] = field(default_factory=dict)

    @property
    def mastered(self) -> int:
        return sum(map(self.mastery.has, self.cells))

    @property
    def recent_accuracy(self) -> float | None:
        return _accuracy_of(self.answers[-RECENT:])

    @property
    def trend(self) -> list[float]:
        """The accuracy of each run of answers, from the oldest of the recent ones."""
        answers = self.answers
        size = max(math.ceil(len(answers) / _TREND_POINTS), _FEWEST_A_POINT)
        starts = range(len(answers) % size, len(answers), size)
        return [_accuracy_of(answers[start : start + size]) or 0 for start in starts]

    @property
    def choices(self) -> int:
        return sum(tally.met for tally in self.scores.values())

    @property
    def accuracy(self) -> float | None:
        missed = sum(tally.missed for tally in self.scores.values())
        return 1 - missed / self.choices if self.choices else None


def _accuracy_of(answers: list[Answer]) -> float | None:
    return sum(not answer.missed for answer in answers) / len(answers) if answers else None


def read_history(database: Database, name: str) -> History:
    with database.transaction() as sql:
        profile = find_profile(sql, name)
        if profile is None:
            return History()
        (bankroll,) = sql.execute(
            "SELECT bankroll FROM profiles WHERE id = ?", (profile,)
        ).fetchone()
        rules = settings_in(sql, profile).rules or Rules()
        answers = recent_answers(sql, profile)
        mastery, off_chart = mastery_of(answers), mastery_of(answers, of_the_chart=False)
        review, unreviewed = _review(sql, profile)
        amounts = sql.execute("SELECT amount FROM top_ups WHERE profile = ?", (profile,))
        top_ups = [read_tokens(amount) for (amount,) in amounts]
        return History(
            bankroll=saved_bankroll(bankroll),
            review=review,
            unreviewed=unreviewed,
            top_ups=len(top_ups),
            topped_up=exact(sum(top_ups)),
            curve=_curve(sql, profile),
            scores=read_scores(sql, profile),
            answers=answers,
            mastery=mastery,
            habits=[
                habit
                for habit in review.habits
                if (mastery if habit.verdict.tests_chart else off_chart).owed.get(
                    habit.verdict.cell or INSURANCE
                )
            ],
            cells=cells_that_matter(with_pairs=rules.split_hands > 1),
            lessons=read_lessons(sql, profile),
            exams=read_exams(sql, profile),
            skills=read_skills(sql, profile),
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
    for *place, taken, better, cost, times, tests_chart in sql.execute(
        """SELECT kind, hand, upcard, taken, better, total(cost), count(*), max(tests_chart)
        FROM choices
        WHERE profile = ? AND better NOT NULL AND round_id NOT NULL
        GROUP BY 1, 2, 3, 4, 5 ORDER BY 6 DESC""",
        (profile,),
    ):
        cell = saved_cell(*place)
        spot = None if cell == INSURANCE else cell
        verdict = Verdict(
            spot,
            Action(taken),
            Grade.MISTAKE,
            Action(better),
            saved_number(cost),
            bool(tests_chart),
        )
        habits.append(Habit(verdict, times))
    return habits


def _curve(sql: sqlite3.Connection, profile: int) -> list[tuple[int, float]]:
    nets = sql.execute(
        "SELECT net FROM rounds WHERE profile = ? ORDER BY id", (profile,)
    ).fetchall()
    amounts = {net: float(read_tokens(net[0])) for net in set(nets)}
    so_far = list(accumulate((amounts[net] for net in nets), initial=0.0))
    step = len(nets) // _CURVE_POINTS + 1
    return [(number, so_far[number]) for number in sorted({*range(0, len(nets), step), len(nets)})]
