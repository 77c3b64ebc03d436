"""Where a chart differs from the best one, and what each difference costs."""

from dataclasses import dataclass

from blackjack.engine.cards import value_name
from blackjack.engine.rules import Rules, as_rules
from blackjack.solver.column import TIE
from blackjack.strategy.basic import solve
from blackjack.strategy.chart import CODES, Cell, Chart, as_chart
from blackjack.strategy.plan import plan_of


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


def wrong_cells(chart: Chart, rules: Rules) -> dict[Cell, Mistake]:
    solution = solve(rules)
    best, found = solution.chart, {}
    for chance, column in solution.columns:
        right = {cell: code for cell, code in best._cells.items() if cell.upcard == column.upcard}
        cells = sorted({*right, *(cell for cell in chart._cells if cell.upcard == column.upcard)})
        right |= {cell: best._code(cell) for cell in cells}
        full_value = plan_of(best, column.tables, column.upcard).value(column)
        for cell in cells:
            theirs, ours = chart._code(cell), right[cell]
            if cell.cards:  # a longer hand can only hit or stand
                theirs, ours = (CODES[code][-1][0].upper() for code in (theirs, ours))
            if theirs == ours:
                continue
            changed = plan_of(Chart(right | {cell: theirs}), column.tables, column.upcard)
            if (cost := chance * (full_value - changed.value(column))) > TIE:
                place = cell.table, cell.hand_name, value_name(cell.upcard)
                found[cell] = Mistake(*place, theirs, ours, cost, cell.cards or None)
    return dict(sorted(found.items(), key=lambda item: -item[1].cost))
