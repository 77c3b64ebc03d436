"""What a person got right and wrong, at the table and in drills, and when a miss is due again."""

import sqlite3
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.charts.chart import Cell
from blackjack.coach.advice import Verdict
from blackjack.errors import whole
from blackjack.store.database import Database
from blackjack.store.values import INSURANCE, saved_cell, saved_count

INTERVALS = (3, 8, 20, 50, 120, 300)
"""Questions until a missed hand comes back. Each right answer takes it to the next interval."""


class Tally(NamedTuple):
    met: int = 0
    missed: int = 0


class Due(NamedTuple):
    """Which of the INTERVALS a missed cell is on, and the question at which it comes back."""

    step: int
    question: int


@dataclass
class Recall:
    drilled: int = 0
    scores: dict[Cell, Tally] = field(default_factory=dict)
    due: dict[Cell, Due] = field(default_factory=dict)

    def note(self, cell: Cell, *, missed: bool) -> None:
        self.drilled += 1
        so_far = self.scores.get(cell, Tally())
        self.scores[cell] = Tally(so_far.met + 1, so_far.missed + int(missed))
        was_due = self.due.pop(cell, None)
        if missed:
            self._bring_back(cell, 0)
        elif was_due and was_due.step + 1 < len(INTERVALS):
            self._bring_back(cell, was_due.step + 1)

    def _bring_back(self, cell: Cell, step: int) -> None:
        self.due[cell] = Due(step, self.drilled + INTERVALS[step])


def read_scores(sql: sqlite3.Connection, profile: int | None) -> dict[Cell, Tally]:
    rows = sql.execute(
        """SELECT kind, hand, upcard, count(*), count(better) FROM choices
        WHERE profile = ? GROUP BY 1, 2, 3""",
        (profile,),
    )
    return {saved_cell(*cell): Tally(met, missed) for *cell, met, missed in rows}


def read_recall(sql: sqlite3.Connection, profile: int) -> Recall:
    (drilled,) = sql.execute("SELECT drilled FROM profiles WHERE id = ?", (profile,)).fetchone()
    due = {}
    for *cell, step, question in sql.execute(
        "SELECT kind, hand, upcard, step, due FROM recall WHERE profile = ?", (profile,)
    ):
        due[saved_cell(*cell)] = Due(
            whole(step, "a step", 0, len(INTERVALS)), saved_count(question)
        )
    return Recall(saved_count(drilled), read_scores(sql, profile), due)


def save_answer(database: Database, profile: int, recall: Recall, verdict: Verdict) -> None:
    """Save a drill's answer, once `recall` has noted it."""
    cell = (verdict.cell or INSURANCE).any_size
    with database.transaction(write=True) as sql:
        record_choice(sql, profile, verdict, None)
        sql.execute(
            "UPDATE profiles SET drilled = max(drilled, ?) WHERE id = ?", (recall.drilled, profile)
        )
        _set_due(sql, profile, cell, recall.due.get(cell))


def record_choice(
    sql: sqlite3.Connection, profile: int, verdict: Verdict, round_id: int | None
) -> None:
    """A mistake is due at once in the next drill."""
    cell = verdict.cell or INSURANCE
    better = verdict.better if verdict.is_mistake else None
    sql.execute(
        """INSERT INTO choices (profile, round_id, kind, hand, upcard, taken, better, cost)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            profile,
            round_id,
            cell.table,
            cell.hand,
            cell.upcard,
            verdict.taken,
            better,
            verdict.cost,
        ),
    )
    if verdict.is_mistake and verdict.cell:
        (drilled,) = sql.execute("SELECT drilled FROM profiles WHERE id = ?", (profile,)).fetchone()
        _set_due(sql, profile, cell, Due(0, saved_count(drilled)))


def _set_due(sql: sqlite3.Connection, profile: int, cell: Cell, due: Due | None) -> None:
    place = profile, cell.table, cell.hand, cell.upcard
    sql.execute("DELETE FROM recall WHERE (profile, kind, hand, upcard) = (?, ?, ?, ?)", place)
    if due:
        sql.execute(
            "INSERT INTO recall (profile, kind, hand, upcard, step, due) VALUES (?, ?, ?, ?, ?, ?)",
            (*place, *due),
        )
