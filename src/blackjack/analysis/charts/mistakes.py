"""Where a chart differs from the best one, and what each difference costs."""

from collections import defaultdict
from dataclasses import dataclass

from blackjack.analysis.charts.best import chart_values, solve
from blackjack.analysis.charts.chart import Cell, CellChart, Chart, as_chart
from blackjack.analysis.solver.sets import Floats
from blackjack.analysis.solver.valuation import TIE
from blackjack.engine.columns import column_name
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules


@dataclass(frozen=True)
class Mistake:
    """A wrong cell. `cost` is the EV lost per round if this were the chart's only mistake.

    A cell may cover only some hands of its total. Then `cards` is their number of cards, or
    `towards` is the suits ("mixed", "suited" or "spades") of two cards that could become a bonus.
    Both are None for an ordinary cell.
    """

    table: str
    hand: str
    upcard: str
    chart: str
    best: str
    cost: float
    cards: int | None = None
    towards: str | None = None


def find_mistakes(chart: Chart, rules: Rules | str = "standard") -> list[Mistake]:
    """The cells of `chart` that cost something at this table, costliest first."""
    return list(wrong_cells(as_chart(chart), as_rules(rules)).values())


def wrong_cells(chart: CellChart, rules: Rules) -> dict[Cell, Mistake]:
    solution = solve(rules)
    table, best = solution.table, solution.chart
    chart = chart.at(table.hands.graph)
    right = {
        cell: best.code(cell)
        for cell in sorted({*best.codes, *chart.codes})
        if cell.upcard in best.columns
    }
    wrong_rows: dict[Cell, dict[Cell, str]] = defaultdict(dict)
    for cell, ours in right.items():
        theirs = best.as_played(chart.code(cell), cell)
        if theirs != best.as_played(ours, cell):
            wrong_rows[cell.against(0)][cell] = theirs

    def values_with(changes: dict[Cell, str]) -> Floats:
        return table.by_column(chart_values(CellChart(right | changes), table), best.columns)

    full_values = values_with({})
    mistakes = {}
    for row in wrong_rows.values():  # no column changes another's value, so a row is tried at once
        costs = full_values - values_with(row)
        for cell, theirs in row.items():
            if (cost := float(costs[best.columns.index(cell.upcard)])) > TIE:
                place = cell.table, cell.hand_name, column_name(cell.upcard)
                codes = theirs, best.as_played(right[cell], cell)
                mistakes[cell] = Mistake(
                    *place, *codes, cost, cell.cards or None, cell.towards or None
                )
    return dict(sorted(mistakes.items(), key=lambda item: -item[1].cost))
