"""The engine's rules, put to every hand once and kept as arrays."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.engine.actions import (
    DOUBLE,
    HIT,
    SPLIT,
    Action,
    must_stop,
    open_moves,
    refusals,
    refusals_against,
)
from blackjack.engine.cards import TEN, VALUES, Card, value_name
from blackjack.engine.hand import Hand
from blackjack.engine.payout import BUST_WITH_22
from blackjack.engine.rules import Rules, house_hits, is_blackjack
from blackjack.solver import kernels
from blackjack.solver.hands import (
    AFTER,
    BUST,
    CARDS,
    COUNT,
    HELD,
    KIND,
    KINDS,
    OPENING_HANDS,
    OPENINGS,
    PIPS,
    SCORE,
    Flags,
    Ints,
    hand_of,
)
from blackjack.solver.payouts import Payouts

_CARDS = {value: Card.parse(value_name(value)) for value in VALUES}


def holding(*values: int, from_split: bool = False) -> Hand:
    return Hand([_CARDS[value] for value in values], from_split=from_split)


FIRST_HANDS = [holding(*values) for values in OPENINGS]


class HouseDraws(NamedTuple):
    """The ways that the house can draw from one upcard, as `kernels.house_worth` takes them."""

    depths: Ints
    edge_ends: Ints
    edges: Ints


class Tables:
    """Unless it says otherwise, an array has an entry for each hand."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.payouts = Payouts(rules)
        self.stops: Flags = np.array([must_stop(rules, *kind) for kind in KINDS])[KIND]
        self.house_hits: Flags = np.array([house_hits(rules, *kind) for kind in KINDS])[KIND]
        self.natural = [is_blackjack(rules, hand) for hand in FIRST_HANDS]
        """By opening: whether it is a blackjack."""
        self._first_moves = [open_moves(rules, hand, None) for hand in FIRST_HANDS]
        self._after_split: dict[int, tuple[Flags, Flags]] = {}
        self._most_hands: dict[tuple[int, int], int] = {}
        self._house_draws: dict[int, HouseDraws] = {}

    def first_moves(self, upcard: int) -> list[tuple[Action, ...]]:
        """By opening: the moves that it may make."""
        refused = refusals_against(self.rules, upcard)
        if not refused:
            return self._first_moves
        return [tuple(m for m in moves if m not in refused) for moves in self._first_moves]

    def blackjack_rank(self, upcard: int) -> int:
        """The index of the face-down value that makes a house blackjack, or -1."""
        ranks = (v - 1 for v in VALUES if is_blackjack(self.rules, holding(v, upcard)))
        return next(ranks, -1)

    def after_split(self, pair: int) -> tuple[Flags, Flags]:
        """By hand: whether it may hit, and whether it may double, when split from this pair."""
        if pair not in self._after_split:
            may_hit = ~self.stops
            may_double = np.zeros(COUNT, bool)
            for second in VALUES:
                moves = open_moves(self.rules, holding(pair, second, from_split=True), None, 2)
                hand = hand_of((pair, second))
                may_hit[hand] = HIT in moves
                may_double[hand] = DOUBLE in moves
            self._after_split[pair] = may_hit, may_double
        return self._after_split[pair]

    @cached_property
    def doubles_after_split(self) -> Flags:
        return np.asarray(np.any([self.after_split(pair)[1] for pair in VALUES], axis=0))

    def most_hands(self, pair: int, hands_held: int) -> int:
        """How many hands one pair can become."""
        if (pair, hands_held) not in self._most_hands:
            again = holding(pair, pair, from_split=True)
            hands = 2
            while SPLIT not in refusals(self.rules, again, None, hands_held - 1 + hands):
                hands += 1
            self._most_hands[pair, hands_held] = hands
        return self._most_hands[pair, hands_held]

    def house_draws(self, upcard: int) -> HouseDraws:
        if upcard not in self._house_draws:
            self._house_draws[upcard] = self._list_house_draws(upcard)
        return self._house_draws[upcard]

    def _list_house_draws(self, upcard: int) -> HouseDraws:
        start = hand_of([upcard])
        met = np.zeros(COUNT)
        met[start] = 1
        moves = np.where(self.house_hits, kernels.HIT, kernels.STAND).astype(np.int8)
        plenty = np.full(TEN, float(kernels.MOST_OF_A_RANK))
        kernels.meet(HELD, AFTER, plenty, moves, met, np.zeros(COUNT, bool))
        nodes = np.flatnonzero((met > 0) & self.house_hits)
        place = SCORE.copy()
        place[nodes] = kernels.SCORES + np.arange(len(nodes))

        # Busts and blackjacks get no edge: their chances follow from the rest.
        then = AFTER[nodes]
        leads_to = place[then]
        kept = then != BUST
        kept[0] &= ~np.isin(then[0], OPENING_HANDS[self.natural])
        if self.payouts.tells_22_apart:
            makes_22 = PIPS[nodes, None] + np.array(VALUES) == BUST_WITH_22.score
            leads_to[makes_22] = BUST_WITH_22.score
            kept |= makes_22
        rows = np.arange(TEN) * kernels.MOST_OF_A_RANK + HELD[nodes] - HELD[start]
        edges = np.stack([np.where(kept, leads_to, 0), rows], axis=2) * kernels.LANES
        # An odd number of edges is made up with a dropped one, which leads to the score 0.
        odd = np.flatnonzero(kept.sum(axis=1) % 2)
        kept[odd, kept[odd].argmin(axis=1)] = True
        return HouseDraws(CARDS[nodes] - 1, np.append(0, kept.sum(axis=1).cumsum()), edges[kept])


@lru_cache(maxsize=8)
def tables_for(rules: Rules) -> Tables:
    return Tables(rules)
