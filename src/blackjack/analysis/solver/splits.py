"""The exact weighted EV of a split with resplits, from those of single split hands.

The reasoning is Eric Farmer's. Cards that go unseen to other hands do not change a hand's value,
but for what is known of them: whether each second card was of the pair's value. Write x for "this
card is", so that 1 - x is "this card is not". Then a hand beside a more pair cards and b others has
the EV x^a (1 - x)^b F, where x^k F is one hand's EV if k cards elsewhere are all pair cards.
If its own second card is known to be no pair card, F - G takes the place of F, where G is the part
of F in which it is one. Adding up over every way that the second cards can fall gives

    split = x (f(x) F + g(x) G)

for two polynomials f and g, with the first x for the other card of the pair.
"""

from collections import defaultdict
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from blackjack.analysis.solver.house import OtherCards
from blackjack.analysis.solver.running_out import can_run_out
from blackjack.analysis.solver.sets import (
    DRAWS,
    HIT,
    STAND,
    SURRENDER,
    First,
    Floats,
    Ints,
    Reached,
    add_up,
)
from blackjack.analysis.solver.valuation import Valuation
from blackjack.engine.graph import Graph


class Split(NamedTuple):
    """A split: the pair's `value`, the nodes of the two `empty` hands that take its cards, and how
    many `hands` it can become."""

    value: int
    empty: tuple[int, ...]
    hands: int

    @classmethod
    def of(cls, graph: Graph, node: int, hands_held: int = 1) -> "Split":
        """The split of the pair at `node`. Hands still waiting are assumed not to split again."""
        pair = graph.hands[node]
        once = cls(pair.state.pair, pair.split, 2)
        most = graph.hands[once.second_pair(graph).node].most_hands - hands_held + 1
        return once._replace(hands=max(most, 2))

    def second_pair(self, graph: Graph) -> First:
        """The first of the split hands, when it is dealt a pair again."""
        kind = graph.kind_with(self.value)
        one_card = graph.hands[self.empty[0]].hit[kind]
        return First([self.value] * 2, graph.hands[one_card].hit[kind])

    def firsts(self, graph: Graph, empty: int) -> list[tuple[First, float]]:
        """The one-card hands that node `empty` may become with a pair card, and their chances."""
        kinds = [kind for kind, card in enumerate(graph.cards) if card.card_value == self.value]
        copies = sum(graph.copies[kind] for kind in kinds)
        nodes = graph.hands[empty].hit
        return [(First([self.value], nodes[kind]), graph.copies[kind] / copies) for kind in kinds]


def split_firsts(graph: Graph, splits: list[Split]) -> list[First]:
    """The starting hands that `CardSets` needs in order to value these splits."""
    firsts = []
    for split in splits:
        for empty in split.empty:
            firsts += [first for first, _ in split.firsts(graph, empty)]
    return firsts


class _Term(NamedTuple):
    """One term, F or G, of the module's formula for a split: its polynomial and starting hands."""

    split: int
    others: OtherCards
    firsts: list[tuple[int, float]]


def weighted_splits(valuation: Valuation, splits: list[Split], moves: Ints) -> Floats:
    """Weighted EVs by split and start, if pairs always resplit and other hands play `moves`."""
    hands, starts = valuation.hands, moves.shape[1]
    weighted = np.zeros((len(splits), starts))
    if not splits:
        return weighted
    terms = [
        term for number, split in enumerate(splits) for term in _terms(valuation, number, split)
    ]
    firsts = [(group, *first) for group, term in enumerate(terms) for first in term.firsts]
    groups, first_hands, shares = map(np.array, zip(*firsts, strict=True))
    begun = Reached(groups, first_hands, np.outer(shares, np.ones(starts)))
    reached = hands.reach(begun, {move: moves == move for move in DRAWS})

    ways = valuation.house.ways([term.others for term in terms])[reached.group]
    of_split = np.array([term.split for term in terms])[reached.group]
    played = np.full((len(hands), starts), STAND, np.int8)
    played[: hands.open] = moves
    for move, paid_as in ((STAND, hands.node), (SURRENDER, valuation.surrendered[hands.node])):
        ends_here = played == move
        if len(rows := np.flatnonzero(ends_here.any(axis=1)[reached.hand])):
            ended = reached.hand[rows]
            settled = valuation.settled(ended, paid_as[ended], ways[rows])
            settled *= reached.orders.take(rows, axis=0) * ends_here.take(ended, axis=0)
            weighted += add_up(settled, of_split[rows], len(splits))

    for number, split in enumerate(splits):
        first = hands.find(split.firsts(hands.graph, split.empty[0])[0][0])
        weighted[number, can_run_out(valuation, first, split.value, split.hands, moves)] = np.nan
    return weighted


def _terms(valuation: Valuation, number: int, split: Split) -> list[_Term]:
    hands = valuation.hands
    pair_cards = np.flatnonzero(hands.ranks == split.value - 1)
    terms = []
    for (empty, draws_a_pair), weights in _polynomials(split.empty, split.hands).items():
        firsts = [(hands.find(first), share) for first, share in split.firsts(hands.graph, empty)]
        if draws_a_pair:
            firsts = [
                (hands.after[HIT][first, card], share * hands.shares[first, card])
                for first, share in firsts
                for card in pair_cards
            ]
        terms.append(_Term(number, OtherCards(split.value, weights), firsts))
    return terms


@cache
def _polynomials(empty: tuple[int, ...], most: int) -> dict[tuple[int, bool], tuple[int, ...]]:
    """The coefficients of the module formula's x f(x) and x g(x), lowest power first.

    The key is (node of an `empty` hand, False for f or True for g).
    """
    sums: dict[tuple[int, bool], list[int]] = defaultdict(lambda: [0] * (2 * most))

    def add(key: tuple[int, bool], sign: int, a: int, b: int) -> None:
        for power in range(b + 1):
            sums[key][1 + a + power] += sign * comb(b, power) * (-1) ** power

    def deal(a: int, b: int) -> None:
        """Add to `sums` every way to deal the remaining second cards.

        So far there have been `a` resplits, and the first `b` hands have their second card.
        """
        made = 2 + a
        if made not in (most, b):
            deal(a + 1, b)
            deal(a, b + 1)
            return
        for hand in range(made):
            start = empty[min(hand, 1)]
            if hand < b:
                add((start, False), 1, a, b - 1)
                add((start, True), -1, a, b - 1)
            else:
                add((start, False), 1, a, b)

    deal(0, 0)
    return {key: tuple(weights) for key, weights in sums.items()}
