"""The hands that make up each cell of a chart, with the expected value of each move."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from blackjack.analysis.charts.best import solve
from blackjack.analysis.charts.chart import Cell, Spot
from blackjack.analysis.charts.points import rows_by_cards
from blackjack.analysis.charts.strategies import strategy_of
from blackjack.analysis.solver.rounds import rough_deals
from blackjack.analysis.solver.table import SolvedTable
from blackjack.analysis.solver.values import best_of
from blackjack.engine.actions import DECLINE, MOVES, SWITCH, Action
from blackjack.engine.cards import VALUES
from blackjack.engine.rules import Rules
from blackjack.engine.state import LONGEST, HandState

_PLAIN_SWITCH = 0.15
"""A switch that gains or loses more than this share of each bet needs no drill."""


class Candidate(NamedTuple):
    """A hand that a drill may ask about.

    `chance` is how often it comes up in a round, and `ev` has each move's expected value. `house`
    has the dealer's visible card values, and `other` those of the hand to switch with.
    """

    values: tuple[int, ...]
    spot: Spot
    chance: float
    ev: dict[Action, float]
    house: tuple[int, ...]
    state: HandState = HandState()
    other: tuple[int, ...] = ()

    @property
    def is_as_dealt(self) -> bool:
        """Whether this is a plain two-card hand: no free bet, and no other hand to switch with."""
        return len(self.values) == 2 and not (self.state.free or self.other)

    @property
    def best(self) -> Action:
        return best_of(self.ev)

    @property
    def margin(self) -> float:
        """The expected value of the best move less that of the second best."""
        *_, second, first = sorted(self.ev.values())
        return first - second


@lru_cache(maxsize=4)
def candidates(rules: Rules) -> dict[Cell, list[Candidate]]:
    """Return the hands that a drill may ask about, by chart cell. Most have two or three cards."""
    solution = solve(rules)
    table, hands = solution.table, solution.table.hands
    met = table.orders_of(strategy_of(table, solution.chart.move)) * table.chance[: hands.open]
    most_cards = LONGEST if hands.graph.depends_on_size else 3 + rules.redoubles
    sizes = hands.size[: hands.open]
    by_cell: dict[Cell, list[Candidate]] = defaultdict(list)
    short = np.flatnonzero((sizes >= 2) & (sizes <= most_cards))
    short = short[hands.cards[short].argsort(kind="stable")]
    for start, hand in product(range(len(table.columns)), short.tolist()):
        node, column = hands.nodes[hands.node[hand]], table.columns[start]
        is_resplit = node.split and node.state.free  # the pair that is dealt stands for it
        if not met[hand, start] or is_resplit or column not in solution.chart.columns:
            continue
        spot = Spot.holding(node.state, column, node.moves_against(column))
        by_move = (table.best_with_splits[:, hand, start] / table.chance[hand, start]).tolist()
        ev = {move: by_move[MOVES.index(move)] for move in spot.moves}
        values = tuple(np.repeat(VALUES, hands.held[hand]).tolist())
        house = hands.graph.starts[start]
        candidate = Candidate(values, spot, float(met[hand, start]), ev, house, node.state)
        by_cell[solution.chart.cell(spot)].append(candidate)
    for candidate in _switches(table) if rules.switch else ():
        by_cell[candidate.spot.cell].append(candidate)
    return dict(by_cell)


def _switches(table: SolvedTable) -> Iterator[Candidate]:
    """Yield the Blackjack Switch deals in which whether to swap cards is a close decision."""
    kinds = [table.hands.graph.kind_with(value) for value in VALUES]
    by_value = np.ix_(kinds, kinds, kinds, kinds)
    deals, rows = rough_deals(table, table.best_play()), rows_by_cards(table.rules)
    chances = rough_deals(table, table.chance).kept[by_value]
    kept, switched = deals.kept[by_value] / chances, deals.switched[by_value] / chances
    for a, b, c, d, start in np.argwhere(abs(switched - kept) < _PLAIN_SWITCH).tolist():
        if a < c and b != d:
            place = a, b, c, d, start
            hands = rows[0, a, b], rows[0, c, d], rows[1, a, d], rows[1, c, b]
            spot = Spot.switching(hands, table.columns[start])
            ev = {DECLINE: float(kept[place]), SWITCH: float(switched[place])}
            chance, house = float(chances[place]), (spot.upcard,)
            yield Candidate((a + 1, b + 1), spot, chance, ev, house, other=(c + 1, d + 1))


@lru_cache(maxsize=4)
def unlike_blackjack(rules: Rules) -> dict[Cell, list[Candidate]]:
    """Return, by chart cell, the hands whose best move is not ordinary blackjack's."""
    chart, usual = solve(rules).chart, solve(Rules()).chart

    def differs(hand: Candidate) -> bool:
        habits = {usual.move(hand.spot._replace(upcard=value)) for value in hand.house}
        return hand.best is chart.move(hand.spot) and (hand.best not in habits or bool(hand.other))

    differing = {cell: list(filter(differs, hands)) for cell, hands in candidates(rules).items()}
    return {cell: hands for cell, hands in differing.items() if hands}
