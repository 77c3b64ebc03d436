"""The chances of the dealer's final hands, once the player's cards are out of the shoe."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.analysis.solver.draws import (
    MOST_CARDS,
    Divisors,
    Draws,
    Halves,
    Pairing,
    falling,
    with_size,
)
from blackjack.analysis.solver.sets import (
    HIT,
    CardSets,
    First,
    Flags,
    Floats,
    Ints,
    Reached,
    held_in,
)
from blackjack.engine.cards import ACE, TEN, VALUES
from blackjack.engine.columns import Starts
from blackjack.engine.graph import Graph
from blackjack.engine.payout import HOUSE_BLACKJACK, OTHER_BUST, Ending

_TO_DO = -1
_A_BLACKJACK = with_size(np.isin([VALUES], (ACE, TEN)).astype(int))


class OtherCards(NamedTuple):
    """What is known of the cards in the other hands of a split: which have the pair's `value`.

    It is a polynomial, where x^k means "k of those cards all have that value" and `weights[k]` is
    the coefficient of x^k. So (1, -1), or 1 - x, means that one card has some other value.
    """

    value: int
    weights: tuple[int, ...]


_ALONE = OtherCards(ACE, (1,))


class HouseSets:
    """The sets of cards that the dealer can hold, for each face-up card or cards.

    `shown` has the face-up cards alone. `drawn[i]` has the final hands whose total is `endings[i]`.
    The many bust hands are left out, since a bust's chance is what the other results leave over.
    """

    def __init__(self, graph: Graph, starts: Starts) -> None:
        self.starts = starts
        firsts = [First(start, graph.house_node(start)) for start in starts]
        sets = CardSets(graph, graph.house, firsts)
        columns = np.diag([float(len(set(start))) for start in starts])  # two values, two orders
        hands = np.array([sets.find(first) for first in firsts])
        always = np.ones((sets.open, len(starts)), bool)
        _, hand, orders = sets.reach(Reached(0 * hands, hands, columns), {HIT: always})
        held = sets.held[hand]

        def ends_on(ending: Ending | None) -> Flags:
            return np.array([node.ending == ending for node in graph.house])[sets.node[hand]]

        def draws_to(ending: Ending) -> Draws:
            rows = ends_on(ending)
            return Draws(with_size(held[rows]), orders[rows])

        self.start_held = sets.held[hands]
        self.shown = Draws(with_size(self.start_held), columns)
        self.blackjacks = draws_to(HOUSE_BLACKJACK)
        self.endings = [end for end in graph.endings if end not in (OTHER_BUST, HOUSE_BLACKJACK)]
        self.drawn = [draws_to(ending) for ending in self.endings]
        drawing = ends_on(None)
        self._drawing = held[drawing], orders[drawing] > 0

    def runs_out(self, left: Floats) -> Flags:
        """Whether the dealer could run out of cards, by [row of card counts `left`, upcard(s)]."""
        stuck = np.zeros((len(left), len(self.starts)), bool)
        held, is_reached = self._drawing
        for row in np.flatnonzero(left @ VALUES <= OTHER_BUST.score).tolist():
            stuck[row] = is_reached[(held == left[row]).all(axis=1)].any(axis=0)
        return stuck


class HouseOdds:
    """Computes joint probabilities of the player's cards and the dealer's result, for one shoe.

    Each of the player's hands in `cards` is taken as dealt in one order. Results are cached, since
    splits and other rules need them again. A `ways` argument has a number for each hand: 0 if it is
    unsplit, or else the number that the method `ways` gave to its split's `OtherCards`.
    """

    def __init__(self, sets: HouseSets, shoe: Floats, cards: Ints) -> None:
        self.sets = sets
        self.shoe = shoe
        self._cards = cards
        halves = _halves(cards.tobytes())
        self._pairings = [Pairing(shoe, halves, draws) for draws in sets.drawn]
        nothing = np.zeros(0, int), np.zeros((0, len(sets.starts)))
        self._known: list[tuple[Ints, Floats]] = [nothing] * len(sets.drawn)
        self._ways: dict[OtherCards, int] = {}
        self._divisors = Divisors(np.zeros(0, int), np.zeros((0, MOST_CARDS, MOST_CARDS)))
        self._adding = threading.Lock()  # the coach and a page may solve one table at once
        self.ways([_ALONE])

    def ways(self, others: Sequence[OtherCards]) -> Ints:
        with self._adding:
            if new := [each for each in dict.fromkeys(others) if each not in self._ways]:
                ranks = np.append(self._divisors.ranks, [each.value - 1 for each in new])
                factors = np.concatenate([self._divisors.factors, list(map(self._divisor, new))])
                self._divisors = Divisors(ranks, factors)
                self._ways |= {each: len(self._ways) + number for number, each in enumerate(new)}
        return np.array([self._ways[each] for each in others])

    def shown(self, halves: Halves) -> tuple[Floats, Floats]:
        """Two arrays indexed [player hand, dealer's upcard(s)]: the probability that those cards
        are dealt, and the probability that they are dealt and the dealer has blackjack."""
        sets = np.arange(len(halves.counts))
        shown, blackjacks = (
            Pairing(self.shoe, halves, draws).chances(sets, 0 * sets, self._divisors)
            for draws in (self.sets.shown, self.sets.blackjacks)
        )
        return shown, blackjacks

    def beside(self, halves: Halves, sets: Ints, ways: Ints) -> tuple[Floats, Floats]:
        """Multipliers that correct split hands' probabilities for the cards in the other hands.

        Return two arrays, with a row for each hand in `sets`: for the chance of the hand with each
        dealer upcard, and for its chance with a dealer blackjack.
        """
        ranks, factors = self._divisors
        ratios = Divisors(ranks, factors / np.where(factors[0] > 0, factors[0], 1))
        counts = np.concatenate([self.sets.shown.counts, _A_BLACKJACK])
        table, rows = ratios.against(ratios.place(ways, halves.counts, sets), counts)
        return table[:, :-1].take(rows, axis=0), table[:, -1:].take(rows, axis=0)

    def drawn(self, sets: Ints, ways: Ints, ending: int) -> Floats:
        """The probability that the player is dealt a hand and the dealer's final total is
        `self.sets.endings[ending]`. Indexed [position in `sets`, upcard(s)]. The argument `sets`
        picks the hands, as indices into the `cards` given to the constructor."""
        known, odds = self._known[ending]
        wanted = ways * len(self._cards) + sets
        rows = np.zeros(len(self._ways) * len(self._cards), int)
        rows[wanted] = _TO_DO
        rows[known] = np.arange(len(known))
        if len(new := np.flatnonzero(rows == _TO_DO)):
            rows[new] = len(known) + np.arange(len(new))
            new_ways, new_sets = np.divmod(new, len(self._cards))
            more = self._pairings[ending].chances(new_sets, new_ways, self._divisors)
            odds = np.concatenate([odds, more])
            self._known[ending] = np.append(known, new), odds
        return np.asarray(odds.take(rows[wanted], axis=0))

    def drawn_for(self, cards: Ints) -> Floats:
        """The probability that an unsplit hand is dealt `cards` and the dealer ends on each total,
        by [total, upcard(s)]. `cards` is one packed hand, which the constructor need not have seen.
        """
        halves, first = Halves(held_in(cards)), np.zeros(1, int)
        pairings = [Pairing(self.shoe, halves, draws) for draws in self.sets.drawn]
        return np.concatenate([each.chances(first, first, self._divisors) for each in pairings])

    def _divisor(self, others: OtherCards) -> Floats:
        """A table of 1 / (ways to deal s cards), adjusted for the cards in a split's other hands.

        The shoe has N cards, and n are pair cards (of the split pair's value). Entry [t, s] is for
        s cards dealt, t of them pair cards. It is the sum over k of `others.weights[k]` times
        falling(n - t, k) / falling(N, s + k). That fraction is 1 / falling(N, s) times the chance
        that k unseen cards, dealt last, are all pair cards.
        """
        gone, count = np.arange(MOST_CARDS), len(others.weights)
        of_value = falling(self.shoe[others.value - 1] - gone, count)
        of_any = falling(self.shoe.sum(), MOST_CARDS + count)[gone[:, None] + np.arange(count)]
        weights = np.divide(others.weights, of_any, out=np.zeros(of_any.shape), where=of_any > 0)
        return np.asarray(of_value @ weights.T)


@dataclass(frozen=True)
class _House:
    """A cache key for a `Graph` of hands. Keys are equal if their dealers draw the same way."""

    graph: Graph = field(compare=False)
    draws: tuple[object, ...]


def house_odds(graph: Graph, starts: Starts, shoe: Floats, cards: Ints) -> HouseOdds:
    """The cached calculator of the dealer's probabilities, for a shoe and the player's hands.
    `cards` has each hand packed into an integer, sorted. The arrays' bytes are the cache key."""
    kinds = [graph.kind_with(value) for value in VALUES]
    draws = tuple((node.ending, *(node.hit[k] for k in kinds if node.hit)) for node in graph.house)
    return _house_odds(_house_sets(_House(graph, draws), starts), shoe.tobytes(), cards.tobytes())


@lru_cache(maxsize=2 * TEN + 4)
def _house_sets(house: _House, starts: Starts) -> HouseSets:
    return HouseSets(house.graph, starts)


@lru_cache(maxsize=2)
def _house_odds(sets: HouseSets, shoe: bytes, cards: bytes) -> HouseOdds:
    return HouseOdds(sets, np.frombuffer(shoe), np.frombuffer(cards, np.int64))


@lru_cache(maxsize=2)
def _halves(cards: bytes) -> Halves:
    return Halves(held_in(np.frombuffer(cards, np.int64)))
