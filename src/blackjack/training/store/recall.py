"""Saves a person's graded moves, and reads them back as scores and spaced-repetition history."""

import json
import sqlite3
from collections import defaultdict
from datetime import timedelta
from typing import Any, NamedTuple

from blackjack.analysis.charts.chart import Cell
from blackjack.training.coach.memory import LONG_AGO, Memory, Review, Trace
from blackjack.training.coach.topics import INSURANCE
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.store.facts import Stamp, add_fact, new_stamp, today
from blackjack.training.store.totals import INDICES
from blackjack.training.store.values import saved_cell, saved_game

_RECENT_ANSWERS = 10_000
_DAYS_READ = 8
"""Only a hand's latest days are read, so that years of answers open as fast as a week's."""


class Tally(NamedTuple):
    met: int = 0
    missed: int = 0


class Answer(NamedTuple):
    cell: Cell
    missed: bool
    tests_chart: bool


def read_scores(sql: sqlite3.Connection, profile: int, game: str) -> dict[Cell, Tally]:
    rows = sql.execute(
        """SELECT kind, hand, upcard, sum(times), sum(times * (better != '')) FROM tallies
        WHERE (profile, game) = (?, ?) GROUP BY 1, 2, 3""",
        (profile, game),
    )
    return {saved_cell(*cell): Tally(met, missed) for *cell, met, missed in rows}


def games_played(sql: sqlite3.Connection, profile: int) -> list[str]:
    """Return the blackjack variants in which a profile has graded moves, most recent first."""
    rows = sql.execute(
        """SELECT game FROM (SELECT DISTINCT game FROM tallies WHERE profile = :profile) AS played
        ORDER BY (SELECT max(time) FROM choices WHERE profile = :profile AND game = played.game)
        DESC""",
        {"profile": profile},
    )
    return [saved_game(game) for (game,) in rows]


def recent_answers(sql: sqlite3.Connection, profile: int, game: str) -> list[Answer]:
    """Return a profile's latest answers in a game, oldest first."""
    # As one value, since after each row this thread would wait its turn behind the coach's.
    (listed,) = sql.execute(
        """SELECT json_group_array(
            json_array(time, id, kind, hand, upcard, better NOT NULL, tests_chart)
        ) FROM (
            SELECT * FROM choices WHERE (profile, game) = (?, ?) ORDER BY time DESC, id DESC LIMIT ?
        )""",
        (profile, game, _RECENT_ANSWERS),
    ).fetchone()
    rows = [tuple(row[2:]) for row in sorted(json.loads(listed))]
    # Most rows are alike, so each kind is read once.
    answers = {row: Answer(saved_cell(*row[:3]), *map(bool, row[3:])) for row in set(rows)}
    return [answers[row] for row in rows]


def read_memory(sql: sqlite3.Connection, profile: int | None, game: str) -> Memory[Cell]:
    """Return a profile's review history for each cell of a game's chart."""
    traces = _traces(sql, profile, game)
    return Memory(today(), {saved_cell(*cell): trace for cell, trace in traces.items()})


def read_index_memory(sql: sqlite3.Connection, profile: int | None) -> Memory[str]:
    """Return a profile's review history for each index play, by its name."""
    traces = _traces(sql, profile, INDICES)
    return Memory(today(), {str(name): trace for (name, _, _), trace in traces.items()})


def _traces(
    sql: sqlite3.Connection, profile: int | None, game: str
) -> dict[tuple[Any, ...], Trace]:
    (listed,) = sql.execute(
        """WITH subjects AS (
            SELECT DISTINCT profile, game, kind, hand, upcard FROM practice
            WHERE (profile, game) = (?, ?))
        SELECT json_group_array(
            json_array(day, last_miss >= 0, last_right > last_miss, kind, hand, upcard))
        FROM subjects CROSS JOIN practice USING (profile, game, kind, hand, upcard)
        WHERE day >= ifnull((
            SELECT day FROM practice WHERE (profile, game, kind, hand, upcard) = (
                subjects.profile, subjects.game, subjects.kind, subjects.hand, subjects.upcard)
            ORDER BY day DESC LIMIT 1 OFFSET ?), 0)""",
        (profile, game, _DAYS_READ - 1),
    ).fetchone()
    reviews, day_now = defaultdict(list), today()
    for day, was_missed, ended_right, *subject in json.loads(listed):
        review = Review(LONG_AGO + timedelta(day), bool(was_missed), bool(ended_right))
        reviews[tuple(subject)].append(review)
    return {subject: Trace.of(sorted(days), day_now) for subject, days in reviews.items()}


def save_choice(
    sql: sqlite3.Connection,
    profile: int,
    verdict: Verdict,
    stamp: Stamp | None = None,
    review: int | None = None,
) -> None:
    """Save a graded move. `review` is the id of its round's `reviews` row, or None in a drill."""
    cell = verdict.cell or INSURANCE
    add_fact(
        sql,
        "choices",
        profile,
        stamp or new_stamp(),
        review=review,
        game=verdict.game,
        kind=cell.table,
        hand=cell.hand,
        upcard=cell.upcard,
        taken=verdict.taken,
        better=verdict.better if verdict.is_mistake else None,
        cost=verdict.cost,
        tests_chart=verdict.tests_chart,
    )
