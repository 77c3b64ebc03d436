"""What a person got right and wrong, at the table and in drills, and when a miss is due again."""

import json
import sqlite3
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.analysis.charts.chart import Cell
from blackjack.engine.games import BLACKJACK
from blackjack.training.coach.topics import Mastery
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.store.facts import Stamp, add_fact, new_stamp
from blackjack.training.store.values import INSURANCE, saved_cell, saved_game

INTERVALS = (3, 8, 20, 50, 120, 300)
"""Questions until a missed hand comes back. Each right answer takes it to the next interval."""
_RECENT_ANSWERS = 10_000


class Tally(NamedTuple):
    met: int = 0
    missed: int = 0


class Answer(NamedTuple):
    cell: Cell
    missed: bool
    tests_chart: bool
    at_table: bool = False


class Due(NamedTuple):
    """Which of the INTERVALS a missed cell is on, and the question at which it comes back."""

    step: int
    question: int


@dataclass
class Recall:
    """What is known of one game, and what is due. `drilled` counts the questions so far."""

    game: str = BLACKJACK
    drilled: int = 0
    mastery: Mastery = field(default_factory=Mastery)
    due: dict[Cell, Due] = field(default_factory=dict)

    def note(self, answer: Answer) -> None:
        """Take in the next answer. A mistake at the table is due at once in the next drill."""
        cell = answer.cell
        if answer.tests_chart:
            self.mastery.note(cell, missed=answer.missed)
        if cell == INSURANCE or (answer.missed and not answer.tests_chart):
            return
        if answer.at_table:
            if answer.missed:
                self.due[cell] = Due(0, self.drilled)
            return
        self.drilled += 1
        was_due = self.due.pop(cell, None)
        if answer.missed:
            self._bring_back(cell, 0)
        elif was_due and was_due.step + 1 < len(INTERVALS):
            self._bring_back(cell, was_due.step + 1)

    def _bring_back(self, cell: Cell, step: int) -> None:
        self.due[cell] = Due(step, self.drilled + INTERVALS[step])


def read_scores(sql: sqlite3.Connection, profile: int, game: str) -> dict[Cell, Tally]:
    rows = sql.execute(
        """SELECT kind, hand, upcard, sum(times), sum(times * (better != '')) FROM tallies
        WHERE (profile, game) = (?, ?) GROUP BY 1, 2, 3""",
        (profile, game),
    )
    return {saved_cell(*cell): Tally(met, missed) for *cell, met, missed in rows}


def games_played(sql: sqlite3.Connection, profile: int) -> list[str]:
    """Each that has any answer, starting with that of the latest."""
    rows = sql.execute(
        """SELECT game FROM (SELECT DISTINCT game FROM tallies WHERE profile = :profile) AS played
        ORDER BY (SELECT max(time) FROM choices WHERE profile = :profile AND game = played.game)
        DESC""",
        {"profile": profile},
    )
    return [saved_game(game) for (game,) in rows]


def recent_answers(sql: sqlite3.Connection, profile: int, game: str) -> list[Answer]:
    """Oldest first."""
    # As one value, since after each row this thread would wait its turn behind the coach's.
    (listed,) = sql.execute(
        """SELECT json_group_array(
            json_array(time, id, kind, hand, upcard, better NOT NULL, tests_chart, review NOT NULL)
        ) FROM (
            SELECT * FROM choices WHERE (profile, game) = (?, ?) ORDER BY time DESC, id DESC LIMIT ?
        )""",
        (profile, game, _RECENT_ANSWERS),
    ).fetchone()
    rows = [tuple(row[2:]) for row in sorted(json.loads(listed))]
    # Most rows are alike, so each kind is read once.
    answers = {row: Answer(saved_cell(*row[:3]), *map(bool, row[3:])) for row in set(rows)}
    return [answers[row] for row in rows]


def mastery_of(answers: list[Answer], *, of_the_chart: bool = True) -> Mastery:
    """Of the chart, or else of the plays that leave it."""
    mastery = Mastery()
    for answer in answers:
        if answer.tests_chart == of_the_chart:
            mastery.note(answer.cell, missed=answer.missed)
    return mastery


def read_recall(sql: sqlite3.Connection, profile: int, game: str) -> Recall:
    """What is due is worked out from the answers, so it needs no merging of its own."""
    recall = Recall(game)
    for answer in recent_answers(sql, profile, game):
        recall.note(answer)
    return recall


def save_choice(
    sql: sqlite3.Connection,
    profile: int,
    verdict: Verdict,
    stamp: Stamp | None = None,
    review: int | None = None,
) -> None:
    """Save an answer in a drill, or with the `review` of its round, one at the table."""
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
