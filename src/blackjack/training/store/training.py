"""Lessons that were finished, exams that were taken, and a counter's exercises."""

import sqlite3
from dataclasses import asdict
from datetime import date, timedelta
from typing import NamedTuple

from blackjack.analysis.charts.chart import Cell
from blackjack.engine.actions import Action
from blackjack.engine.games import BLACKJACK
from blackjack.engine.rules import Rules, without_stakes
from blackjack.training.coach.memory import LONG_AGO
from blackjack.training.coach.topics import TOPICS
from blackjack.training.store.attempts import finish_attempt, read_open_attempts, save_open_attempt
from blackjack.training.store.facts import add_fact, new_stamp
from blackjack.training.store.totals import DAY
from blackjack.training.store.values import saved_cell, saved_count, saved_number

EXERCISES = {
    "cards": "single cards",
    "pairs": "pairs of cards",
    "tables": "whole tables",
    "countdown": "timed deck",
    "countdown-pairs": "timed deck in pairs",
    "countdown-tables": "timed deck in tables",
    "decks": "decks left",
    "true": "true count",
    "bets": "bets",
    "deviations": "indices",
    "aces": "aces",
    "payouts": "payouts",
    "table": "count at the table",
    "ramp": "bets at the table",
}
"""The display name of each kind of counting exercise."""
_RECENT = 20


class Exam(NamedTuple):
    """The result of a finished basic strategy exam.

    `cost` is the mistakes' loss per round, and `chart_ev` basic strategy's expected value, both in
    bets. `least` and `most` are the cost's likely bounds (None before file format 4). `study` is
    the costliest topic. `has_gap` is whether most hands of some kind were missed. An exam with a
    `topic` asked only that part of its `game`. `day` is the date taken, or None if the exam is
    unsaved or was saved before file format 7.
    """

    asked: int
    missed: int
    cost: float
    chart_ev: float
    bet: int
    study: str | None
    least: float | None = None
    most: float | None = None
    has_gap: bool = False
    game: str = BLACKJACK
    topic: str | None = None
    day: date | None = None


class OpenExam(NamedTuple):
    """An exam that is under way. `attempt` is its id, on every device.

    The `rules`, `length`, `seed`, `weak` cells and `topic` say which hands it asks.
    """

    attempt: int
    rules: Rules
    length: int
    seed: int
    weak: tuple[Cell, ...]
    answers: tuple[Action, ...] = ()
    topic: str | None = None
    bet: int | None = None

    def is_like(self, rules: Rules, length: int, topic: str | None) -> bool:
        """Whether the exam has these rules, length and topic, ignoring limits and side bets."""
        is_same_play = without_stakes(self.rules) == without_stakes(rules)
        return is_same_play and (self.length, self.topic) == (length, topic)


class Exercise(NamedTuple):
    """One answer in a counting drill. `subject` is what was asked, such as an index play's name.

    `details` is JSON of the error in a running count, from which an error rate is estimated.
    """

    kind: str
    is_right: bool
    seconds: float | None = None
    subject: str | None = None
    details: str | None = None


class Skill(NamedTuple):
    """A person's record at one kind of exercise.

    `right` is how many of the `recent` answers were right, and `seconds` is the best time.
    """

    asked: int
    recent: int
    right: int
    seconds: float | None


def save_lesson(sql: sqlite3.Connection, profile: int, name: str, asked: int, missed: int) -> None:
    add_fact(sql, "lessons", profile, new_stamp(), name=name, asked=asked, missed=missed)


def read_lessons(sql: sqlite3.Connection, profile: int | None) -> set[str]:
    return {
        name for (name,) in sql.execute("SELECT name FROM lessons WHERE profile = ?", (profile,))
    }


def save_exam(sql: sqlite3.Connection, profile: int, attempt: int, exam: Exam) -> None:
    values = exam._asdict()
    del values["day"]  # it follows from the time of the row
    finish_attempt(sql, profile, "exams", attempt, **values)


def read_exams(sql: sqlite3.Connection, profile: int, game: str) -> list[Exam]:
    """Return a profile's finished exams in a game, oldest first."""
    exams = []
    for asked, missed, cost, chart_ev, bet, study, least, most, has_gap, topic, day in sql.execute(
        f"""SELECT asked, missed, cost, chart_ev, bet, study, least, most, has_gap, topic, {DAY}
        FROM exams WHERE (profile, game) = (?, ?) ORDER BY time, id""",
        (profile, game),
    ):
        if study not in (None, *TOPICS, "insurance") or topic not in (None, *TOPICS):
            raise ValueError(study, topic)
        figures = saved_number(cost), saved_number(chart_ev), saved_count(bet)
        exam = Exam(saved_count(asked), saved_count(missed), *figures, study)
        exam = exam._replace(has_gap=bool(has_gap), game=game, topic=topic)
        if day:
            exam = exam._replace(day=LONG_AGO + timedelta(day))
        if most is not None:
            exam = exam._replace(least=saved_number(least), most=saved_number(most))
        exams.append(exam)
    return exams


def save_open_exam(sql: sqlite3.Connection, profile: int, exam: OpenExam) -> None:
    details = exam._asdict() | {"rules": asdict(exam.rules)}
    save_open_attempt(sql, profile, "exam", details)


def read_open_exams(sql: sqlite3.Connection, profile: int | None) -> list[OpenExam]:
    """Return a profile's unfinished exams, most recently answered first."""
    exams = []
    for keys in read_open_attempts(sql, profile, "exam"):
        if keys.get("topic") not in (None, *TOPICS):
            raise ValueError(keys["topic"])
        exam = OpenExam(
            attempt=saved_count(keys["attempt"]),
            rules=Rules().replace(**keys["rules"]),
            length=saved_count(keys["length"]),
            seed=saved_count(keys["seed"]),
            weak=tuple(saved_cell(*cell[:3]) for cell in keys["weak"]),
            answers=tuple(map(Action, keys["answers"])),
            topic=keys.get("topic"),
            bet=keys.get("bet") and saved_count(keys["bet"]),
        )
        exams.append(exam)
    return exams


def save_exercise(sql: sqlite3.Connection, profile: int, exercise: Exercise) -> None:
    add_fact(sql, "exercises", profile, new_stamp(), **exercise._asdict())


def read_skills(sql: sqlite3.Connection, profile: int) -> dict[str, Skill]:
    skills = {}
    for kind in EXERCISES:
        place = profile, kind
        found = sql.execute(
            "SELECT asked, seconds FROM skills WHERE (profile, kind) = (?, ?)", place
        )
        for asked, seconds in found.fetchall():
            recent = sql.execute(
                """SELECT is_right = 1 FROM exercises WHERE (profile, kind) = (?, ?)
                ORDER BY time DESC, id DESC LIMIT ?""",
                (*place, _RECENT),
            ).fetchall()
            best = None if seconds is None else saved_number(seconds)
            skills[kind] = Skill(saved_count(asked), len(recent), recent.count((1,)), best)
    return skills
