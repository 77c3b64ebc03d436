"""What the user got right and wrong, at the table and in drills, and when a miss is due again."""

import sqlite3
from dataclasses import dataclass, field

from blackjack.charts.chart import Cell
from blackjack.coach.advice import Verdict
from blackjack.engine.cards import ACE
from blackjack.store.database import Database

INSURANCE = Cell("insurance", 0, ACE)
INTERVALS = (3, 8, 20, 50, 120, 300)
"""Questions until a missed hand comes back. Each right answer takes it to the next interval."""


@dataclass
class Recall:
    """`scores` is by cell: times met and times missed. `due` is by cell: which of the INTERVALS it
    is on, and the number of the question at which it comes back."""

    drilled: int = 0
    scores: dict[Cell, tuple[int, int]] = field(default_factory=dict)
    due: dict[Cell, tuple[int, int]] = field(default_factory=dict)

    def note(self, cell: Cell, *, missed: bool) -> None:
        self.drilled += 1
        met, misses = self.scores.get(cell, (0, 0))
        self.scores[cell] = met + 1, misses + missed
        step = 0 if missed else self.due.pop(cell, (len(INTERVALS), 0))[0] + 1
        if step < len(INTERVALS):
            self.due[cell] = step, self.drilled + INTERVALS[step]


def read_scores(sql: sqlite3.Connection) -> dict[Cell, tuple[int, int]]:
    rows = sql.execute(
        "SELECT kind, hand, upcard, count(*), count(better) FROM choices GROUP BY 1, 2, 3"
    )
    return {Cell(*cell): (met, missed) for *cell, met, missed in rows}


def read_recall(database: Database) -> Recall:
    with database.transaction() as sql, database.parsing():
        (drilled,) = sql.execute("SELECT drilled FROM seat").fetchone()
        due = {Cell(*cell): (step, at) for *cell, step, at in sql.execute("SELECT * FROM recall")}
        return Recall(drilled, read_scores(sql), due)


def save_answer(database: Database, recall: Recall, verdict: Verdict) -> None:
    """Save a drill's answer, once `recall` has noted it."""
    cell = (verdict.cell or INSURANCE).any_size
    with database.transaction(write=True) as sql:
        record_choice(sql, verdict, None)
        sql.execute("UPDATE seat SET drilled = max(drilled, ?)", (recall.drilled,))
        sql.execute("DELETE FROM recall WHERE (kind, hand, upcard) = (?, ?, ?)", cell[:3])
        if cell in recall.due:
            sql.execute("INSERT INTO recall VALUES (?, ?, ?, ?, ?)", (*cell[:3], *recall.due[cell]))


def record_choice(sql: sqlite3.Connection, verdict: Verdict, round_id: int | None) -> None:
    """A mistake is due at once in the next drill."""
    place = (verdict.cell or INSURANCE)[:3]
    better = verdict.better if verdict.is_mistake else None
    row = (round_id, *place, verdict.taken, better, verdict.cost)
    sql.execute("INSERT INTO choices VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    if verdict.is_mistake and verdict.cell:
        sql.execute("INSERT OR REPLACE INTO recall SELECT ?, ?, ?, 0, drilled FROM seat", place)
