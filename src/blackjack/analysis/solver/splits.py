"""The exact probability-weighted EV of a split with resplits, from the EVs of single split hands.

The reasoning is Eric Farmer's. Unseen cards in the other hands affect a hand's EV only through what
is known of them: whether each second card was a pair card (one of the pair's value). Let F be one
hand's weighted EV, and G the part of F in which its own second card is a pair card. Write x^k F for
that EV if k cards in the other hands are all pair cards. So x stands for "is a pair card", and
1 - x for "is not". If the other hands drew `a` pair cards and `b` other cards, the hand's EV is
x^a (1 - x)^b F. If its own second card is known not to be a pair card, F - G replaces F. Adding up
over every way that the second cards can fall gives

    split = x (f(x) F + g(x) G)

for two polynomials f and g. The leading x is for the other card of the original pair.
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
    """A pair to split. `value` is its cards' value, and `hands` the most hands that it can become.
    `empty` has the `Graph` node indices of the two new hands, before each is given its card."""

    value: int
    empty: tuple[int, ...]
    hands: int

    @classmethod
    def of(cls, graph: Graph, node: int, hands_held: int = 1) -> "Split":
        """Describe splitting the pair `graph.hands[node]`, assuming no other hand resplits."""
        pair = graph.hands[node]
        once = cls(pair.state.pair, pair.split, 2)
        most = graph.hands[once.second_pair(graph).node].most_hands - hands_held + 1
        return once._replace(hands=max(most, 2))

    def second_pair(self, graph: Graph) -> First:
        """The hand made when the first split hand draws another card of the pair's value."""
        kind = graph.kind_with(self.value)
        one_card = graph.hands[self.empty[0]].hit[kind]
        return First([self.value] * 2, graph.hands[one_card].hit[kind])

    def firsts(self, graph: Graph, empty: int) -> list[tuple[First, float]]:
        """The one-card hands that a split card can make, as (hand, probability) for each suit that
        the rules tell apart. `empty` is the `graph.hands` index of the hand that takes the card."""
        kinds = [kind for kind, card in enumerate(graph.cards) if card.card_value == self.value]
        copies = sum(graph.copies[kind] for kind in kinds)
        nodes = graph.hands[empty].hit
        return [(First([self.value], nodes[kind]), graph.copies[kind] / copies) for kind in kinds]


def split_firsts(graph: Graph, splits: list[Split]) -> list[First]:
    """The one-card hands that these splits can start from."""
    firsts = []
    for split in splits:
        for empty in split.empty:
            firsts += [first for first, _ in split.firsts(graph, empty)]
    return firsts


class _Term(NamedTuple):
    """One term in the sum for a split's EV: the EV of playing on from `firsts`, a list of (hand,
    probability), weighted by what is known of the other hands' cards (`others`)."""

    split: int
    others: OtherCards
    firsts: list[tuple[int, float]]


def weighted_splits(valuation: Valuation, splits: list[Split], moves: Ints) -> Floats:
    """The probability-weighted EV of each split, indexed [split, dealer's upcard(s)]. Pairs are
    always resplit if allowed, and other hands play `moves[hand, upcard(s)]`."""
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
    """The coefficients, lowest power first, that combine single hands' EVs into a split's EV.

    Keys are (the hand's node in `empty`, whether it draws a pair card). See the module's formula.
    """
    sums: dict[tuple[int, bool], list[int]] = defaultdict(lambda: [0] * (2 * most))

    def add(key: tuple[int, bool], sign: int, a: int, b: int) -> None:
        for power in range(b + 1):
            sums[key][1 + a + power] += sign * comb(b, power) * (-1) ** power

    def deal(a: int, b: int) -> None:
        """Add to the split's polynomial coefficients every way to deal the remaining second cards,
        given that there have been `a` resplits and the first `b` hands have their second card."""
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
