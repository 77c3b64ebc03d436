"""Lists the chart cells to learn under some rules, with each one's difficulty and mistake cost."""

import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from blackjack.analysis.charts.chart import SWITCHES, Cell, CellChart
from blackjack.engine.actions import DECLINE, HIT, STAND, Action
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.rules import Rules, full_shoe, has_insurance
from blackjack.training.coach.rules_of_thumb import rows_like
from blackjack.training.coach.topics import INSURANCE, cells_that_matter

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate

_DEALER_STANDS = 17
_CLOSE_CALL = 0.15
"""A margin of expected value, in bets. A move that leads by far more than this is obvious."""
_AT_AN_EDGE, _INSIDE = 0.45, 0.15
"""The difficulty of a close move that copies the dealer: beside a change of move, or elsewhere."""


@dataclass(frozen=True, eq=False)
class Item:
    """A strategy chart `cell` to learn, with its correct `move` and the `hands` that it covers.

    `cost` is the loss per round, in bets, from its usual mistake. `difficulty` is 1 for a move that
    must be memorised, and near 0 for an obvious one. Items with the same `rule` are learned
    together, as in "with hard 13 to 16, stand against 2 to 6".
    """

    cell: Cell
    move: Action
    hands: list["Candidate"]
    cost: float
    difficulty: float
    rule: Hashable


def syllabus(coach: "Coach") -> list[Item]:
    """Return the chart cells to learn: the usual rows, other non-obvious cells, and insurance."""
    usual, items = set(cells_that_matter(coach.rules)), items_of(coach.chart, coach.hands)
    items = [item for item in items if item.cell in usual or _is_unusual(item)]
    return [*items, _insurance(coach.rules)] if has_insurance(coach.rules) else items


def items_of(chart: CellChart, hands: dict[Cell, list["Candidate"]]) -> list[Item]:
    """Return an `Item` (thing to learn) for each total or pair against each upcard in `hands`."""
    by_cell: dict[Cell, list[Candidate]] = defaultdict(list)
    for cell, its_hands in hands.items():
        by_cell[cell.general] += its_hands
    return [_item(chart, cell, its_hands) for cell, its_hands in by_cell.items() if its_hands]


def _item(chart: CellChart, cell: Cell, hands: list["Candidate"]) -> Item:
    """Return the `Item` (thing to learn) for a chart cell, with its difficulty and mistake cost.

    The cost is averaged over up to two wrong moves: the next best move, and playing as a dealer.
    """
    commonest = min(hands, key=lambda hand: (len(hand.values), -hand.chance))
    move, values = chart.move(commonest.spot), commonest.ev
    as_the_dealer = HIT if commonest.spot.score < _DEALER_STANDS and not cell.is_doubled else STAND
    next_best = max((other for other in values if other is not move), key=values.__getitem__)
    mistakes = {next_best, as_the_dealer} & values.keys() - {move}
    cost = sum(
        hand.chance * max(hand.ev[chart.move(hand.spot)] - hand.ev[mistake], 0)
        for hand in hands
        for mistake in mistakes & hand.ev.keys()
    ) / len(mistakes)
    if cell.table == SWITCHES:
        return Item(cell, move, hands, cost, _AT_AN_EDGE, SWITCHES)
    difficulty = 1.0
    if move is as_the_dealer:
        difficulty = _AT_AN_EDGE if _is_at_an_edge(chart, cell) else _INSIDE
        difficulty *= math.exp(-commonest.margin / _CLOSE_CALL)
    rows = () if cell.is_doubled else rows_like(chart, cell.table, cell.hand)
    return Item(cell, move, hands, cost, difficulty, (cell.table, move, *rows))


def _is_at_an_edge(chart: CellChart, cell: Cell) -> bool:
    """Whether the chart's code for a cell differs from that for a neighbouring upcard."""
    place = chart.columns.index(cell.upcard)
    beside = chart.columns[max(place - 1, 0) : place + 2]
    return len({chart.code(cell.against(upcard)) for upcard in beside}) > 1


def _is_unusual(item: Item) -> bool:
    """Whether a chart cell's move breaks the rule "hit an undoubled hand under 12, else stand"."""
    return item.move is not (HIT if item.cell.hand < 12 and not item.cell.is_doubled else STAND)


def _insurance(rules: Rules) -> Item:
    shoe = full_shoe(rules)
    an_ace, a_ten = shoe[ACE - 1] / sum(shoe), shoe[TEN - 1] / (sum(shoe) - 1)
    return Item(INSURANCE, DECLINE, [], an_ace * (1 - 3 * a_ten) / 2, 1, INSURANCE)
