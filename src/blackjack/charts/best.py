"""Basic strategy: the best chart for a table, worked out from the solver's values."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack.charts.chart import (
    CODES,
    HARD,
    PAIRS,
    ROWS,
    SOFT,
    UPCARDS,
    Cell,
    CellChart,
    Chart,
    as_chart,
    code_of,
    fallback,
)
from blackjack.charts.moves import ColumnMoves, layout_of, moves_of
from blackjack.engine.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.solver import kernels
from blackjack.solver.column import Column
from blackjack.solver.hands import (
    CARDS,
    COUNT,
    KIND,
    KINDS,
    OPENING_HANDS,
    OPENINGS,
    Flags,
    Floats,
    Ints,
    Kind,
)
from blackjack.solver.values import best_of, columns

_MOST_PASSES = 20
RARE = 1e-7
"""The weight of a hand that the chart never leads to. It decides only where no other can."""


@dataclass(frozen=True)
class TableValue:
    """The value of a round off the top of a shoe, for a bet of 1 and without insurance: with the
    best play for the cards held, and by the chart. The house edge is its negative."""

    player_ev: float
    chart_ev: float


@dataclass(frozen=True)
class Solution:
    columns: list[tuple[float, Column]]
    chart: CellChart
    value: TableValue


def solve(rules: Rules) -> Solution:
    return solve_play(without_stakes(rules))


@lru_cache(maxsize=4)
def solve_play(rules: Rules) -> Solution:
    solved = list(columns(rules))
    cells: dict[Cell, str] = {}
    player_ev = chart_ev = 0.0
    for chance, column in solved:
        found = _best_column(column)
        cells |= found
        player_ev += chance * column.round_value()
        chart_ev += chance * moves_of(CellChart(found), column).value(column)
    return Solution(solved, CellChart(_whole_rows(cells)), TableValue(player_ev, chart_ev))


def best_chart(rules: Rules | str = "standard") -> Chart:
    """The table's basic strategy."""
    return solve(as_rules(rules)).chart


def table_value(rules: Rules | str = "standard", chart: Chart | None = None) -> TableValue:
    """The exact value of a round. `chart_ev` is for the given chart, or else for the best one."""
    solution = solve(as_rules(rules))
    if chart is None:
        return solution.value
    return TableValue(solution.value.player_ev, chart_value(as_chart(chart), solution.columns))


def chart_value(chart: CellChart, solved: list[tuple[float, Column]]) -> float:
    return sum(chance * moves_of(chart, column).value(column) for chance, column in solved)


def blind_stands(rules: Rules) -> set[Kind]:
    """Each score, softness and size on which standing is best if the upcard is not known."""
    gain = np.zeros(COUNT)
    for chance, column in solve(rules).columns:
        gain += (
            chance * every_hand(column) * (column.best[kernels.STAND] - column.best[kernels.HIT])
        )
    by_kind = np.bincount(KIND, gain)
    return {kind for kind, worth in zip(KINDS, by_kind, strict=True) if worth > 0}


def every_hand(column: Column) -> Floats:
    """How often each hand would come up for a player who never stood by choice."""
    moves = np.where(column.tables.stops, kernels.STAND, kernels.HIT).astype(np.int8)
    return column.met(moves)


def weights(charted: ColumnMoves, column: Column) -> Floats:
    """How often the chart meets each hand, and a trace for those that it never leads to."""
    return charted.met(column) + RARE * every_hand(column)


def _best_column(column: Column) -> dict[Cell, str]:
    """Each total's best move depends on the others', so choose again until nothing changes.

    As in published charts, hit or stand is chosen as if there were no surrender.
    """
    values = column.best
    met = every_hand(column)
    rare = RARE * met
    moves: Ints | None = None  # splits are costly, so they are valued anew only once all else rests
    cells: dict[Cell, str] = {}
    charted = None
    for _ in range(_MOST_PASSES):
        chosen = _totals(column, values, met + rare)
        chosen |= _pairs(column, values, moves, CellChart(chosen))
        if charted and chosen == cells:
            if moves is charted.moves:
                break
            moves = charted.moves
            continue
        cells = chosen
        plain = CellChart({cell: _without_surrender(code) for cell, code in cells.items()})
        charted = moves_of(plain, column)
        values = column.follow(charted.moves)
        met = charted.met(column)
    return cells


def _without_surrender(code: str) -> str:
    return code_of(fallback(code)) if SURRENDER in CODES[code] else code


def _totals(column: Column, values: Floats, met: Floats) -> dict[Cell, str]:
    tables, layout = column.tables, layout_of(column)
    weight = np.where(tables.stops | (CARDS < 2), 0, met)
    weight[layout.allows[SPLIT]] *= RARE  # a pair has its own row
    surrender = np.zeros(COUNT)
    surrender[OPENING_HANDS] = column.surrender(OPENING_HANDS)

    def gains(value: Floats, allowed: Flags | bool = True) -> list[list[list[float]]]:
        return layout.by_total(np.where(allowed, value - values[kernels.STAND], -1) * weight)

    hit, *longer = gains(values[kernels.HIT])
    double = gains(values[kernels.DOUBLE], layout.allows[DOUBLE])[0]
    give_up = gains(surrender, layout.allows[SURRENDER])[0]
    cells = {}
    for soft, table in enumerate((HARD, SOFT)):
        for score in ROWS[table]:
            two_cards = hit[soft][score], double[soft][score], give_up[soft][score]
            cell = Cell(table, score, column.upcard)
            if not tables.rules.charlie:
                cells[cell] = _best_code(*two_cards, hit_later=longer[0][soft][score])
                continue
            code = cells[cell] = _best_code(*two_cards, hit_later=0)
            for cards, layer in enumerate(longer, start=3):
                move = HIT if layer[soft][score] > 0 else STAND
                if layer[soft][score] and move is not fallback(code):
                    cells[cell._replace(cards=cards)] = code_of(move)
    return cells


def _best_code(hit: float, double: float, surrender: float, hit_later: float) -> str:
    """From what each move gains over standing on two cards, and hitting on more."""
    if double + max(hit_later, 0) > max(hit + hit_later, 0):
        code = "Dh" if (hit_later or hit) > 0 else "Ds"
        gain = double
    elif hit + hit_later > 0:
        code = "H"
        gain = hit
    else:
        code = "S"
        gain = 0
    return code_of(SURRENDER, fallback(code)) if surrender > gain else code


def _pairs(
    column: Column, values: Floats, moves: Ints | None, totals: CellChart
) -> dict[Cell, str]:
    cells = {}
    for pair in UPCARDS:
        cell, index = Cell(PAIRS, pair, column.upcard), OPENINGS.index((pair, pair))
        legal = column.first_moves[index]
        if SPLIT not in legal:
            cells[cell] = totals.code(cell.as_total)
            continue
        worth = column.options(index, values, moves)
        best = best_of(worth)
        if best in (DOUBLE, SURRENDER):
            others = (STAND, HIT) if best is DOUBLE else (STAND, HIT, SPLIT)
            cells[cell] = code_of(best, best_of({move: worth[move] for move in others}))
        else:
            cells[cell] = code_of(best)
    return cells


def _whole_rows(cells: dict[Cell, str]) -> dict[Cell, str]:
    """Fill out each row for a longer hand that differs in some of its cells."""
    longer = {cell.against(upcard) for cell in cells if cell.cards for upcard in UPCARDS}
    as_their_totals = {cell: code_of(fallback(cells[cell.any_size])) for cell in longer}
    return as_their_totals | cells
