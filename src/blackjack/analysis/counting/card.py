"""A counter's strategy card: how the move for each hand and upcard changes with the count."""

from typing import NamedTuple

from blackjack.analysis.charts.chart import PAIRS, ROWS, Cell, code_of
from blackjack.analysis.counting.deviations import Deviations, first_hand
from blackjack.analysis.counting.systems import signed
from blackjack.engine.actions import DOUBLE, SPLIT, SURRENDER
from blackjack.engine.rules import Rules


class Span(NamedTuple):
    """A chart's move code, such as "S", for the counts `start <= count < stop`. None: no limit."""

    code: str
    start: int | None
    stop: int | None

    def __str__(self) -> str:
        if self.start is None:
            return self.code if self.stop is None else f"{self.code} <{signed(self.stop)}"
        if self.stop is None:
            return f"{self.code} ≥{signed(self.start)}"
        last = "" if self.stop == self.start + 1 else f"…{signed(self.stop - 1)}"
        return f"{self.code} {signed(self.start)}{last}"


def departures(strategy: Deviations, rules: Rules) -> dict[Cell, list[Span]]:
    """The count ranges, with move codes, where `strategy` departs from its chart, by chart cell."""
    by_cell = {}
    for cell, charted in strategy.chart.codes.items():
        if cell.table in ROWS and not cell.is_finer:
            spans = [span for span in _spans(strategy, rules, cell) if span.code != charted]
            if spans:
                by_cell[cell] = spans
    return by_cell


def _spans(strategy: Deviations, rules: Rules, cell: Cell) -> list[Span]:
    spot = first_hand(cell, rules)
    indices = sorted({play.index for play in strategy.plays_for(spot) if play})
    if not indices or (cell.table == PAIRS and not spot.pair):
        return []

    def code_at(count: int) -> str:
        first = strategy.move(spot, count)
        if first not in (DOUBLE, SURRENDER):
            return code_of(first)
        barred = (DOUBLE, SURRENDER, SPLIT) if first is DOUBLE else (DOUBLE, SURRENDER)
        moves = [move for move in spot.moves if move not in barred]
        return code_of(first, strategy.move(spot._replace(moves=moves), count))

    spans = [Span(code_at(indices[0] - 1), None, None)]
    for index in indices:
        if (code := code_at(index)) != spans[-1].code:
            spans[-1:] = [spans[-1]._replace(stop=index), Span(code, index, None)]
    return spans
