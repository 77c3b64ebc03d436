"""What each deviation from the chart gains in a given shoe."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from blackjack.analysis.charts.chart import CODES, PAIRS, ROWS, Cell, CellChart, Spot
from blackjack.analysis.charts.strategies import strategy_of
from blackjack.analysis.counting.deviations import QUESTIONS
from blackjack.analysis.solver import sets
from blackjack.analysis.solver.sets import Floats, Ints
from blackjack.analysis.solver.table import RARE, SolvedTable
from blackjack.engine.actions import DOUBLE, HIT, MOVES, SPLIT, STAND, SURRENDER, Action

Question = tuple[Cell, Action]


class QuestionStats(NamedTuple):
    """Statistics of one yes-or-no decision, such as whether to double, in one shoe.

    `chance` is how often it arises, and `gain` the mean gain from a yes. `cards` and `tags_out` are
    the mean number of cards on the table and the mean sum of their tags.
    """

    chance: float
    gain: float
    tags_out: float
    cards: float


class Questions:
    """The yes-or-no playing decisions, such as whether to double 10 against 9, and their hands.

    Moves are considered in the order surrender, split, double, stand, hit. A move's gain is
    measured against the best move after it in that order. If `wanted` is given, only the decisions
    for which it returns True are kept.
    """

    def __init__(
        self, table: SolvedTable, chart: CellChart, wanted: Callable[[Question], bool] | None = None
    ) -> None:
        hands, strategy = table.hands, strategy_of(table, chart.move)
        self._orders = table.orders_of(strategy)
        self._only_hits_or_stands = (strategy.moves <= sets.HIT) & ~strategy.splits
        # Where a split is only just right, a resplit from the cards that are then left is not.
        is_split = {cell.hand for cell, code in chart.codes.items() if SPLIT in CODES[code]}
        self._once = set(ROWS[PAIRS]) - is_split
        self._numbers: dict[Question, int] = {}
        self._asked: dict[Action, Ints] = {}
        for move in QUESTIONS:
            by_node = np.full((len(hands.nodes), len(table.columns)), -1)
            for number, node in enumerate(hands.nodes):
                for column, upcard in enumerate(table.columns if move in node.moves else ()):
                    spot = Spot.holding(node.state, upcard, node.moves_against(upcard))
                    cell = _cell_asked(chart, spot, move)
                    if cell and (not wanted or wanted((cell, move))):
                        question = self._numbers.setdefault((cell, move), len(self._numbers))
                        by_node[number, column] = question
            if by_node.max() >= 0:
                self._asked[move] = by_node[hands.node[: hands.open]]

    def stats(self, table: SolvedTable, tags: Floats) -> dict[Question, QuestionStats]:
        """Each decision's frequency and gain. `table` must have the same rules, but any shoe."""
        hands = table.hands
        values = table.best.copy()
        if SPLIT in self._asked or SURRENDER in self._asked:
            values[sets.SPLIT, hands.pairs] = table.weighted_splits(
                table.best_moves, once=self._once
            )
        chance = table.chance[: hands.open]
        tags_out = hands.held[: hands.open] @ tags[:, None] + table.house.sets.start_held @ tags
        cards = hands.size[: hands.open, None] + table.house.sets.start_held.sum(axis=1)

        sums = np.zeros((len(QuestionStats._fields), len(self._numbers)))
        for move, numbers in self._asked.items():
            is_asked = (numbers >= 0) & (self._orders > 0)
            later = [MOVES.index(other) for other in (HIT, *QUESTIONS[QUESTIONS.index(move) + 1 :])]
            others = np.where(table.legal[later][:, is_asked], values[later][:, is_asked], -np.inf)
            gain = values[MOVES.index(move), is_asked] - others.max(axis=0)
            orders = self._orders[is_asked]
            if move is STAND:
                orders = np.where(self._only_hits_or_stands[is_asked], orders, RARE * orders)
            met = orders * chance[is_asked]
            amounts = met, orders * gain, met * tags_out[is_asked], met * cards[is_asked]
            sums += [np.bincount(numbers[is_asked], each, len(self._numbers)) for each in amounts]

        by_question = {}
        for question, (share, *totals) in zip(self._numbers, sums.T.tolist(), strict=True):
            if share:
                by_question[question] = QuestionStats(share, *(total / share for total in totals))
        return by_question


def _cell_asked(chart: CellChart, spot: Spot, move: Action) -> Cell | None:
    """The chart cell whose index decides if the hand `spot` makes `move`, or None if none does."""
    cell = chart.cell(spot)
    if move not in spot.moves or HIT not in spot.moves or chart.differs(cell) or spot.is_free:
        return None
    if move is DOUBLE and chart.move(spot) is SPLIT:
        return None
    cell = cell.general if move in (SURRENDER, SPLIT) else cell.general.as_total
    return cell if cell.hand in ROWS[cell.table] else None
