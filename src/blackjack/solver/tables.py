"""The engine's rules, put to every hand once and kept as arrays."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.engine.actions import DOUBLE, HIT, SPLIT, Action, must_stop, open_moves, refusals
from blackjack.engine.cards import TEN, VALUES, Card, value_name
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules, house_hits, is_blackjack, is_charlie
from blackjack.engine.showdown import compare
from blackjack.solver import kernels
from blackjack.solver.hands import (
    AFTER,
    BUST,
    CARDS,
    COUNT,
    HELD,
    OPENING_HANDS,
    OPENINGS,
    SCORE,
    SOFT,
    Flags,
    Floats,
    Ints,
    hand_of,
)

_CARDS = {value: Card.parse(value_name(value)) for value in VALUES}
# The rules ask only for a hand's score, softness and size, and few such kinds exist.
_, _SAMPLES, KIND = np.unique(
    (CARDS * 2 + SOFT) * kernels.SCORES + SCORE, return_index=True, return_inverse=True
)
KINDS = [(int(SCORE[h]), bool(SOFT[h]), int(CARDS[h])) for h in _SAMPLES]


def holding(*values: int, from_split: bool = False) -> Hand:
    return Hand([_CARDS[value] for value in values], from_split=from_split)


class HouseDraws(NamedTuple):
    """The ways that the house can draw from one upcard, as `kernels.house_worth` takes them."""

    depths: Ints
    edge_ends: Ints
    edges: Ints


class Tables:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.stops: Flags = np.array([must_stop(rules, *kind) for kind in KINDS])[KIND]
        self.charlie: Flags = np.array([is_charlie(rules, kind[2]) for kind in KINDS])[KIND]
        self.house_hits: Flags = np.array([house_hits(rules, *kind) for kind in KINDS])[KIND]
        scores = range(kernels.SCORES)
        self.saved: Floats = np.array(
            [[1 - compare(rules, a, b) if b else 0 for b in scores] for a in scores], float
        )
        """By the player's score and the house's: how far short of a win that leaves the player."""
        self.natural = [is_blackjack(rules, holding(*values)) for values in OPENINGS]
        self.first_moves: list[tuple[Action, ...]] = [
            open_moves(rules, holding(*values)) for values in OPENINGS
        ]
        self._after_split: dict[int, tuple[Flags, Flags]] = {}
        self._house_draws: dict[int, HouseDraws] = {}

    def blackjack_rank(self, upcard: int) -> int:
        """The index of the face-down value that makes a house blackjack, or -1."""
        ranks = (v - 1 for v in VALUES if is_blackjack(self.rules, holding(v, upcard)))
        return next(ranks, -1)

    def after_split(self, pair: int) -> tuple[Flags, Flags]:
        """By hand: whether it may hit, and whether it may double, when split from this pair."""
        if pair not in self._after_split:
            may_hit, may_double = ~self.stops, np.zeros(COUNT, bool)
            for second in VALUES:
                moves = open_moves(self.rules, holding(pair, second, from_split=True), hands=2)
                hand = hand_of((pair, second))
                may_hit[hand], may_double[hand] = HIT in moves, DOUBLE in moves
            self._after_split[pair] = may_hit, may_double
        return self._after_split[pair]

    @cached_property
    def doubles_after_split(self) -> Flags:
        return np.asarray(np.any([self.after_split(pair)[1] for pair in VALUES], axis=0))

    def most_hands(self, pair: int, hands_held: int) -> int:
        """How many hands one pair can become."""
        again, hands = holding(pair, pair, from_split=True), 2
        while SPLIT not in refusals(self.rules, again, hands_held - 1 + hands):
            hands += 1
        return hands

    def house_draws(self, upcard: int) -> HouseDraws:
        if upcard not in self._house_draws:
            self._house_draws[upcard] = self._list_house_draws(upcard)
        return self._house_draws[upcard]

    def _list_house_draws(self, upcard: int) -> HouseDraws:
        start, met = hand_of([upcard]), np.zeros(COUNT)
        met[start] = 1
        moves = np.where(self.house_hits, kernels.HIT, kernels.STAND).astype(np.int8)
        plenty = np.full(TEN, float(kernels.MOST_OF_A_RANK))
        kernels.meet(HELD, AFTER, plenty, moves, met, np.zeros(COUNT, bool))
        nodes = np.flatnonzero((met > 0) & self.house_hits)
        place = SCORE.copy()
        place[nodes] = kernels.SCORES + np.arange(len(nodes))
        # Busts and blackjacks get no edge: their chances follow from the rest.
        then = AFTER[nodes]
        kept = then != BUST
        kept[0] &= ~np.isin(then[0], OPENING_HANDS[self.natural])
        rows = np.arange(TEN) * kernels.MOST_OF_A_RANK + HELD[nodes] - HELD[start]
        edges = np.stack([np.where(kept, place[then], 0), rows], axis=2) * kernels.LANES
        # An odd number of edges is made up with a dropped one, which leads to the score 0.
        odd = np.flatnonzero(kept.sum(axis=1) % 2)
        kept[odd, kept[odd].argmin(axis=1)] = True
        return HouseDraws(CARDS[nodes] - 1, np.append(0, kept.sum(axis=1).cumsum()), edges[kept])


@lru_cache(maxsize=8)
def tables_for(rules: Rules) -> Tables:
    return Tables(rules)
