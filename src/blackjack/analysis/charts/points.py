"""Points for deciding whether to switch at Switch: a two-card hand's EV per 100, after the peek."""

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
    """Each chart cell's rating for deciding a switch: the mean EV of its hands, for a bet of 100.
    `played` is the probability-weighted EV by [hand, upcard]."""
    hands, rows = table.hands, rows_by_cards(table.rules)
    after_the_peek = table.chance - table.peeked * table.blackjack
    sums: dict[Cell, Floats] = defaultdict(lambda: np.zeros((2, len(table.columns))))
    for (way, first, second), hand in np.ndenumerate([hands.dealt, hands.switched]):
        row = rows[way, hands.ranks[first], hands.ranks[second]]
        sums[row] += hands.dealt_shares[first, second] * np.array(
            [played[hand], after_the_peek[hand]]
        )
    points = {}
    for row, (weighted, chances) in sums.items():
        for column, value in zip(table.columns, (weighted / chances).tolist(), strict=True):
            points[row.against(column)] = round(100 * value)
    return points


def points_by_cards(chart: CellChart, rules: Rules) -> Floats:
    """The chart's ratings for deciding a switch (a hand's EV for a bet of 100), as an array.

    It is indexed [0 as dealt or 1 switched, first card, second card, upcard], each by value - 1.
    """
    points = np.zeros((2, TEN, TEN, TEN))
    for place, row in rows_by_cards(rules).items():
        points[place] = [chart.points.get(row.against(upcard), 0) for upcard in VALUES]
    return points


@lru_cache(maxsize=4)
def rows_by_cards(rules: Rules) -> dict[tuple[int, int, int], Cell]:
    """Each two-card hand's row in the table of ratings that decides whether to switch. The key is
    (is switched, first card's value - 1, second card's value - 1)."""
    cards = {card.card_value - 1: card for card in one_deck(rules)}
    rows = {}
    for first, second in np.ndindex(TEN, TEN):
        hand = HandState().taking(rules, cards[first]).taking(rules, cards[second])
        rows[0, first, second] = points_row(rules, hand)
        rows[1, first, second] = points_row(rules, hand.switched())
    return rows
