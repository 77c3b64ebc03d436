"""Where a chart differs from the best one, and what each difference costs."""

from dataclasses import dataclass

from blackjack.charts.best import solve
from blackjack.charts.chart import Cell, CellChart, Chart, as_chart, code_of, fallback
from blackjack.charts.moves import moves_of
from blackjack.engine.cards import value_name
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules
from blackjack.solver.column import TIE


@dataclass(frozen=True)
class Mistake:
    """A wrong cell. `cost` is what a round loses if this alone is changed in the best chart.

    `cards` is the size of hand that the cell is for, where there is a Charlie, or else None.
    """

    table: str
    hand: str
    upcard: str
    chart: str
    best: str
    cost: float
    cards: int | None = None


def find_mistakes(chart: Chart, rules: Rules | str = "standard") -> list[Mistake]:
    """The cells of `chart` that cost something at this table, costliest first."""
    return list(wrong_cells(as_chart(chart), as_rules(rules)).values())


def wrong_cells(chart: CellChart, rules: Rules) -> dict[Cell, Mistake]:
    solution = solve(rules)
    best = solution.chart
    found = {}
    for chance, column in solution.columns:
        right = {cell: code for cell, code in best.codes.items() if cell.upcard == column.upcard}
        cells = sorted({*right, *(cell for cell in chart.codes if cell.upcard == column.upcard)})
        right |= {cell: best.code(cell) for cell in cells}
        full_value = moves_of(best, column).value(column)
        for cell in cells:
            theirs, ours = chart.code(cell), right[cell]
            if cell.cards:  # a longer hand can only hit or stand
                theirs = code_of(fallback(theirs))
                ours = code_of(fallback(ours))
            if theirs == ours:
                continue
            changed = moves_of(CellChart(right | {cell: theirs}), column)
            if (cost := chance * (full_value - changed.value(column))) > TIE:
                place = cell.table, cell.hand_name, value_name(cell.upcard)
                found[cell] = Mistake(*place, theirs, ours, cost, cell.cards or None)
    return dict(sorted(found.items(), key=lambda item: -item[1].cost))
