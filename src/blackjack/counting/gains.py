"""What leaving the chart gains in one shoe, question by question."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from blackjack.charts.best import RARE, weights
from blackjack.charts.chart import HARD, ROWS, SOFT, Cell, CellChart
from blackjack.charts.moves import layout_of, moves_of
from blackjack.engine.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.solver import hands, kernels
from blackjack.solver.column import Column
from blackjack.solver.hands import CARDS, OPENING_HANDS, Floats

Question = tuple[Cell, Action]


def gains_in(
    column: Column, chart: CellChart
) -> Iterator[tuple[Question, list[int], Floats, Floats]]:
    """For each question: the hands that face it, how often, and what a yes gains for each."""
    tables, upcard, best = column.tables, column.upcard, column.best
    charted = moves_of(chart, column)
    weight = weights(charted, column)
    hit_or_stand = np.where(tables.stops | (CARDS < 2), 0, weight)
    asked: dict[Question, dict[int, float]] = defaultdict(dict)
    for index, hand in enumerate(OPENING_HANDS.tolist()):
        spot = layout_of(column).openings[index]
        first = charted.first[index]
        if first not in (HIT, STAND):
            hit_or_stand[hand] *= RARE
        if not spot.moves or not weight[hand]:
            continue
        worth = column.options(index, best, None)
        for move in (SURRENDER, SPLIT, DOUBLE):
            if move in worth and not (move is DOUBLE and first is SPLIT):
                cell = chart.cell(spot).as_total if move is DOUBLE else chart.cell(spot)
                asked[cell, move][hand] = worth.pop(move) - max(worth.values())
    for question, gains in asked.items():
        yield question, list(gains), weight[list(gains)], np.array(list(gains.values()))

    for table in (HARD, SOFT):
        for score in ROWS[table]:
            cell = Cell(table, score, upcard)
            facing = (score == hands.SCORE) & ((table == SOFT) == hands.SOFT) & (hit_or_stand > 0)
            for cards in range(3, tables.rules.charlie):
                if chart.differs(cell._replace(cards=cards)):
                    facing &= cards != CARDS
            if met := np.flatnonzero(facing).tolist():
                gain = best[kernels.STAND, met] - best[kernels.HIT, met]
                yield (cell, STAND), met, hit_or_stand[met], gain
