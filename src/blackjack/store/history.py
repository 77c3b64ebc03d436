"""Reading back all that was played."""

import csv
import io
import json
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from blackjack.charts.chart import Cell
from blackjack.coach.advice import Grade, Verdict
from blackjack.coach.review import Habit, Review
from blackjack.engine.actions import Action
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.tokens import Tokens, as_number, exact
from blackjack.store.database import FIRST_BANKROLL, Database
from blackjack.store.recall import INSURANCE, read_scores

_CURVE_POINTS = 400
_COLUMNS = "round,played_at,rules,bet,hands,house_cards,moves,net,bankroll,expected,mistake_cost"


@dataclass(frozen=True)
class History:
    bankroll: Tokens = FIRST_BANKROLL
    review: Review = field(default_factory=Review)
    unreviewed: int = 0
    top_ups: int = 0
    topped_up: Tokens = 0
    curve: list[tuple[int, float]] = field(default_factory=list)
    scores: dict[Cell, tuple[int, int]] = field(default_factory=dict)

    @property
    def choices(self) -> int:
        return sum(met for met, _ in self.scores.values())

    @property
    def accuracy(self) -> float | None:
        missed = sum(missed for _, missed in self.scores.values())
        return 1 - missed / self.choices if self.choices else None


def open_history(path: Path) -> Database | None:
    """The saved file, if anything was ever saved. Looking does not create it."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    database = Database(path, writable=False)
    if database.is_empty:
        database.close()
        return None
    return database


def read_history(database: Database) -> History:
    with database.transaction() as sql, database.parsing():
        (bankroll,) = sql.execute("SELECT bankroll FROM seat").fetchone()
        rounds, reviewed, expected = sql.execute(
            "SELECT count(*), count(expected), total(expected) FROM rounds"
        ).fetchone()
        nets = sql.execute("SELECT net, count(*) FROM rounds GROUP BY net")
        net = exact(sum(Fraction(amount) * times for amount, times in nets))
        habits = [
            Habit(_habit(Cell(*cell), taken, better, cost), times)
            for *cell, taken, better, cost, times in sql.execute(
                "SELECT kind, hand, upcard, taken, better, total(cost), count(*) FROM choices "
                "WHERE better NOT NULL AND round_id NOT NULL GROUP BY 1, 2, 3, 4, 5 ORDER BY 6 DESC"
            )
        ]
        points = sql.execute(
            "SELECT id, bankroll FROM rounds WHERE id % ? = 0 OR id = ? ORDER BY id",
            (rounds // _CURVE_POINTS + 1, rounds),
        )
        curve = [(0, float(FIRST_BANKROLL)), *((at, float(Fraction(had))) for at, had in points)]
        top_ups = [Fraction(amount) for (amount,) in sql.execute("SELECT amount FROM top_ups")]
        review = Review(rounds, net, expected, habits)
        return History(
            bankroll=exact(Fraction(bankroll)),
            review=review,
            unreviewed=rounds - reviewed,
            top_ups=len(top_ups),
            topped_up=exact(sum(top_ups)),
            curve=curve,
            scores=read_scores(sql),
        )


def rounds_as_csv(database: Database | None) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(_COLUMNS.split(","))
    if database:
        with database.transaction() as sql, database.parsing():
            names = {number: _name(keys) for number, keys in sql.execute("SELECT * FROM rules")}
            costs = dict(sql.execute("SELECT round_id, total(cost) FROM choices GROUP BY 1"))
            for row in sql.execute("SELECT * FROM rounds ORDER BY id"):
                number, when, rules, *played, net, bankroll, expected = row
                amounts = (as_number(Fraction(amount)) for amount in (net, bankroll))
                cost = costs.get(number, 0.0)
                review = ("", "") if expected is None else (round(expected, 6), round(cost, 6))
                table.writerow((number, when, names[rules], *played, *amounts, *review))
    return text.getvalue()


def _habit(cell: Cell, taken: str, better: str, cost: float) -> Verdict:
    place = None if cell == INSURANCE else cell
    return Verdict(place, Action(taken), Grade.MISTAKE, Action(better), cost)


def _name(keys: str) -> str:
    """A preset's name, or the keys that differ from the standard table's."""
    saved = json.loads(keys)
    changed = (f"{k}={json.dumps(v)}" for k, v in saved.items() if v != getattr(Rules(), k))
    presets = (name for name, preset in PRESETS.items() if preset == Rules(**saved))
    return next(presets, None) or "; ".join(changed)
