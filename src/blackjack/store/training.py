"""Lessons that were finished, exams that were taken, and a counter's exercises."""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

from blackjack.coach.topics import TOPICS
from blackjack.store.values import saved_count, saved_number

EXERCISES = {
    "cards": "single cards",
    "pairs": "pairs of cards",
    "tables": "whole tables",
    "countdown": "timed deck",
    "decks": "decks left",
    "true": "true count",
    "bets": "bets",
    "deviations": "indices",
    "table": "count at the table",
}
"""Each kind, and its name for people."""
_RECENT = 20


class Exam(NamedTuple):
    """`cost` is what the mistakes would lose a round, and `chart_ev` what the chart wins, for a
    bet of 1. `study` is the topic that cost most."""

    asked: int
    missed: int
    cost: float
    chart_ev: float
    bet: int
    study: str | None


class Skill(NamedTuple):
    """Of one kind of exercise. `right` is of the `recent` ones, and `seconds` the best time."""

    asked: int
    recent: int
    right: int
    seconds: float | None


def save_lesson(sql: sqlite3.Connection, profile: int, name: str) -> None:
    sql.execute("INSERT OR IGNORE INTO lessons (profile, name) VALUES (?, ?)", (profile, name))


def read_lessons(sql: sqlite3.Connection, profile: int) -> set[str]:
    return {
        name for (name,) in sql.execute("SELECT name FROM lessons WHERE profile = ?", (profile,))
    }


def save_exam(sql: sqlite3.Connection, profile: int, exam: Exam) -> None:
    sql.execute(
        f"INSERT INTO exams (profile, {', '.join(Exam._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (profile, *exam),
    )


def read_exams(sql: sqlite3.Connection, profile: int) -> list[Exam]:
    """Oldest first."""
    exams = []
    for asked, missed, cost, chart_ev, bet, study in sql.execute(
        f"SELECT {', '.join(Exam._fields)} FROM exams WHERE profile = ? ORDER BY rowid", (profile,)
    ):
        if study is not None and study not in (*TOPICS, "insurance"):
            raise ValueError(study)
        figures = saved_number(cost), saved_number(chart_ev), saved_count(bet)
        exams.append(Exam(saved_count(asked), saved_count(missed), *figures, study))
    return exams


def save_exercise(
    sql: sqlite3.Connection, profile: int, kind: str, is_right: bool, seconds: float | None = None
) -> None:
    sql.execute(
        "INSERT INTO exercises (profile, kind, is_right, seconds) VALUES (?, ?, ?, ?)",
        (profile, kind, is_right, seconds),
    )


def read_skills(sql: sqlite3.Connection, profile: int) -> dict[str, Skill]:
    results: dict[str, list[bool]] = defaultdict(list)
    times: dict[str, list[float]] = defaultdict(list)
    for kind, is_right, seconds in sql.execute(
        "SELECT kind, is_right, seconds FROM exercises WHERE profile = ? ORDER BY rowid", (profile,)
    ):
        results[kind].append(is_right == 1)
        if is_right == 1 and seconds is not None:
            times[kind].append(saved_number(seconds))
    skills = {}
    for kind in EXERCISES:
        if recent := results[kind][-_RECENT:]:
            best = min(times[kind], default=None)
            skills[kind] = Skill(len(results[kind]), len(recent), sum(recent), best)
    return skills
