"""The hands that make up each cell of a chart, and what each move is worth to them."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.charts.best import solve, weights
from blackjack.charts.chart import Cell, Spot
from blackjack.charts.moves import moves_of
from blackjack.engine.actions import HIT, STAND, Action, open_moves
from blackjack.engine.cards import VALUES
from blackjack.engine.rules import Rules
from blackjack.solver.column import ROW
from blackjack.solver.hands import CARDS, HELD, OPENINGS
from blackjack.solver.tables import holding
from blackjack.solver.values import best_of


class Candidate(NamedTuple):
    """`chance` is how often it is met in a round. `worths` is by move."""

    values: tuple[int, ...]
    spot: Spot
    chance: float
    worths: dict[Action, float]

    @property
    def best(self) -> Action:
        return best_of(self.worths)

    @property
    def margin(self) -> float:
        """How far its best move is ahead of the next."""
        *_, second, first = sorted(self.worths.values())
        return first - second


@lru_cache(maxsize=4)
def candidates(rules: Rules) -> dict[Cell, list[Candidate]]:
    """By cell, each hand of up to three cards, or up to one short of a Charlie."""
    solution = solve(rules)
    found: dict[Cell, list[Candidate]] = defaultdict(list)
    hands = np.flatnonzero((CARDS >= 2) & (max(rules.charlie, 4) > CARDS)).tolist()
    held = {hand: holding(*np.repeat(VALUES, HELD[hand]).tolist()) for hand in hands}
    for chance, column in solution.columns:
        met = weights(moves_of(solution.chart, column), column)
        for hand in hands:
            if met[hand] and (legal := open_moves(rules, held[hand], column.upcard)):
                spot = Spot.holding(held[hand], column.upcard, legal)
                values = tuple(card.card_value for card in held[hand].cards)
                if len(values) == 2:
                    worths = column.options(OPENINGS.index(values), column.best, None)
                else:
                    worths = {move: float(column.best[ROW[move], hand]) for move in (STAND, HIT)}
                candidate = Candidate(values, spot, float(chance * met[hand]), worths)
                found[solution.chart.cell(spot)].append(candidate)
    return dict(found)
