"""Derive a basic strategy chart from the solver's expected values (EVs).

A row covers many hands, and gets the move that does best over them all:

    gain(move) = sum over its hands of orders(hand) * (W(hand, move) - W(hand, stand))

where `orders` counts the card sequences that reach the hand without a split when playing by the
chart, and W is the probability-weighted EV of playing on by the chart. Both depend on the other
rows, so the fit is repeated until nothing changes. As in published charts, hit or stand is chosen
as if there were no surrender. Hands that start as a pair are left out, so that the pairs can be
settled last. A hand on a free bet is counted each time the pair that makes it is dealt.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from blackjack.analysis.charts.chart import (
    HARD,
    PAIRS,
    ROWS,
    SOFT,
    Cell,
    CellChart,
    Spot,
    code_of,
    fallback,
)
from blackjack.analysis.charts.strategies import Choose, strategy_of
from blackjack.analysis.solver import sets
from blackjack.analysis.solver.sets import Floats, add_up
from blackjack.analysis.solver.table import RARE, SolvedTable
from blackjack.analysis.solver.values import best_of
from blackjack.engine.actions import DOUBLE, HIT, MOVES, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.columns import UPCARDS, columns_of
from blackjack.engine.graph import Graph
from blackjack.engine.state import MIXED

_MOST_PASSES = 20


class _Gains(NamedTuple):
    """Each move's gain in EV over standing, summed over the hands in one chart cell.

    The "other" move is a hit or, for a hand that has doubled, a surrender. Its gain is in two
    parts: `other_for_double` for the hands that may double, and `other` for the rest. `surrender`
    and the two `_for_surrender` fields sum only the undoubled hands that may surrender.
    """

    double: float
    other_for_double: float
    other: float
    surrender: float
    double_for_surrender: float
    hit_for_surrender: float


def fit_chart(table: SolvedTable) -> tuple[CellChart, Floats]:
    """Return the best chart, and the probability-weighted EV of splitting each pair and then
    playing by that chart, indexed [pair, dealer's upcard(s)]."""
    graph, rows = table.hands.graph, _rows(table.hands.graph)
    totals = _totals(table, rows, table.hands.every_order, table.best)
    for _ in range(_MOST_PASSES):
        strategy = strategy_of(table, _playing_on(_whole_rows(totals, graph)))
        strategy.splits[table.hands.pairs] = True  # so that none leads on
        weighted = table.weighted_evs(strategy.moves)
        before, totals = totals, _totals(table, rows, table.orders_of(strategy), weighted)
        if totals == before:
            break
    splits = table.weighted_splits(strategy.moves)
    chart = _whole_rows(before | _pairs(table, weighted, splits, before), graph)
    return chart, splits


def _rows(graph: Graph) -> dict[Cell, Floats]:
    """Map each non-pair chart row to the weight that each hand in `graph.hands` has in that row."""
    rows: dict[Cell, Floats] = defaultdict(lambda: np.zeros(len(graph.hands)))
    for table in (HARD, SOFT):
        rows |= {Cell(table, score, 0): np.zeros(len(graph.hands)) for score in ROWS[table]}
    for number, node in enumerate(graph.hands):
        row = Spot.holding(node.state, 0, ()).cell
        if len(node.moves) > 1 and (row.is_doubled or row.hand in ROWS[row.paid.table]):
            if row.cards and not graph.depends_on_size:
                row = row.general
            rows[row][number] = RARE if node.split else 1  # a pair has its own row
    return rows


def _totals(
    table: SolvedTable, rows: dict[Cell, Floats], orders: Floats, weighted: Floats
) -> dict[Cell, str]:
    """The best move code for each chart cell other than the pairs. A cell limited to a number of
    cards, or to bonus cards, is left out if no hand falls in it."""
    hands, gains = table.hands, orders * (weighted - weighted[sets.STAND]) * table.legal
    by_node = [add_up(gain, hands.node[: hands.open], len(hands.nodes)) for gain in gains]
    hit, double, surrender = (by_node[move] for move in (sets.HIT, sets.DOUBLE, sets.SURRENDER))
    is_doubled = np.array([[node.state.doubles > 0] for node in hands.nodes])
    may_double = table.legal_by_node[sets.DOUBLE]
    may_surrender = table.legal_by_node[sets.SURRENDER] & ~is_doubled
    other = np.where(is_doubled, surrender, hit)
    parts = [double, other * may_double, other * ~may_double]
    parts += [gain * may_surrender for gain in (surrender, double, hit)]
    columns = columns_of(table.rules)
    sums = table.by_column(np.array(list(rows.values())) @ np.array(parts), columns)

    cells = {}
    for row, by_column in zip(rows, sums.transpose(1, 2, 0).tolist(), strict=True):
        for upcard, cell_gains in zip(columns, by_column, strict=True):
            if any(cell_gains) or not row.is_finer:
                code = _best_code(_Gains(*cell_gains), SURRENDER if row.is_doubled else HIT)
                cells[row.against(upcard)] = code
    return cells


def _best_code(gain: _Gains, other: Action) -> str:
    if gain.double + max(gain.other, 0) > max(gain.other_for_double + gain.other, 0):
        otherwise = other if (gain.other or gain.other_for_double) > 0 else STAND
        code, played = code_of(DOUBLE, otherwise), gain.double_for_surrender
    elif gain.other_for_double + gain.other > 0:
        code, played = ("H" if other is HIT else "Rs"), gain.hit_for_surrender
    else:
        code, played = "S", 0
    return code_of(SURRENDER, fallback(code)) if gain.surrender > played else code


def _pairs(
    table: SolvedTable, weighted: Floats, splits: Floats, totals: dict[Cell, str]
) -> dict[Cell, str]:
    """The best move code for each pair cell. A pair that may not be split gets its total's code."""
    columns = columns_of(table.rules)
    pairs = [Cell(PAIRS, pair, upcard) for pair in UPCARDS for upcard in columns]
    cells = {cell: totals.get(cell.as_total, "H") for cell in pairs}
    for hand, split in zip(table.hands.pairs.tolist(), splits, strict=True):
        node, by_move = table.hands.nodes[table.hands.node[hand]], weighted[:, hand].copy()
        by_move[sets.SPLIT] = split
        by_column = table.by_column(by_move, columns) / table.by_column(table.chance[hand], columns)
        for upcard, all_values in zip(columns, by_column.T.tolist(), strict=True):
            legal = node.moves_against(upcard)
            values = {move: all_values[MOVES.index(move)] for move in legal}
            cell = Spot.holding(node.state, upcard, legal).cell
            cells[cell.general if cell.towards == MIXED else cell] = _pair_code(values)
    return cells


def _pair_code(values: dict[Action, float]) -> str:
    best = best_of(values)
    if best not in (DOUBLE, SURRENDER):
        return code_of(best)
    others = (STAND, HIT) if best is DOUBLE else (STAND, HIT, SPLIT)
    return code_of(best, best_of({move: values[move] for move in others}))


def _whole_rows(cells: dict[Cell, str], graph: Graph) -> CellChart:
    """Make a chart of `cells`. A row for a number of cards, or for bonus cards, is kept only if
    some first move differs from the ordinary row's. Its other cells copy the ordinary row."""
    chart = CellChart(cells).at(graph)
    differing = [cell for cell in cells if cell.is_finer and chart.differs(cell)]
    codes = {cell: code for cell, code in cells.items() if not cell.is_finer}
    for cell in {row.against(upcard) for row in differing for upcard in chart.columns}:
        codes[cell] = chart.as_played(codes[cell.general], cell)
    return CellChart(codes | {cell: cells[cell] for cell in differing}, chart.long_doubles)


def _playing_on(totals: CellChart) -> Choose:
    """A function that picks moves from the chart `totals`. It plays a pair as its total, and
    surrenders only a hand that has doubled."""

    def choose(spot: Spot) -> Action:
        moves = [move for move in spot.moves if move is not SURRENDER or spot.is_doubled]
        return totals.move(spot._replace(pair=0, moves=moves))

    return choose
