"""The points by which a person decides a switch: what two cards win for 100, after the peek."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from blackjack.analysis.charts.chart import Cell, CellChart, points_row
from blackjack.analysis.solver.sets import Floats
from blackjack.analysis.solver.table import SolvedTable
from blackjack.engine.cards import TEN, VALUES
from blackjack.engine.rules import Rules, one_deck
from blackjack.engine.state import HandState


def fit_points(table: SolvedTable, played: Floats) -> dict[Cell, int]:
    """`played` is the worth of each hand. A row has the mean of those in it."""
    hands, rows = table.hands, rows_by_cards(table.rules)
    after_the_peek = table.chance - table.peeked * table.blackjack
    sums: dict[Cell, Floats] = defaultdict(lambda: np.zeros((2, len(table.columns))))
    for (way, first, second), hand in np.ndenumerate([hands.dealt, hands.switched]):
        row = rows[way, hands.ranks[first], hands.ranks[second]]
        sums[row] += hands.dealt_shares[first, second] * np.array(
            [played[hand], after_the_peek[hand]]
        )
    points = {}
    for row, (worths, chances) in sums.items():
        for column, value in zip(table.columns, (worths / chances).tolist(), strict=True):
            points[row.against(column)] = round(100 * value)
    return points


def points_by_cards(chart: CellChart, rules: Rules) -> Floats:
    """For a hand as dealt and as switched, by the values of its two cards and of the upcard."""
    points = np.zeros((2, TEN, TEN, TEN))
    for place, row in rows_by_cards(rules).items():
        points[place] = [chart.points.get(row.against(upcard), 0) for upcard in VALUES]
    return points


@lru_cache(maxsize=4)
def rows_by_cards(rules: Rules) -> dict[tuple[int, int, int], Cell]:
    """By whether it is switched, and the value of each of its cards less 1: a hand's row."""
    cards = {card.card_value - 1: card for card in one_deck(rules)}
    rows = {}
    for first, second in np.ndindex(TEN, TEN):
        hand = HandState().taking(rules, cards[first]).taking(rules, cards[second])
        rows[0, first, second] = points_row(rules, hand)
        rows[1, first, second] = points_row(rules, hand.switched())
    return rows
