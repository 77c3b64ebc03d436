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
    """Cards dealt to the other hands of a split. `weights[k]` is the coefficient of the case that k
    of them all have the pair's `value`."""

    value: int
    weights: tuple[int, ...]


_ALONE = OtherCards(ACE, (1,))


class HouseSets:
    """The sets of cards that the dealer can hold, from each start (the card or cards on show).

    `shown` are the starts themselves, and `drawn` has the sets for each of `endings`. The many bust
    sets are left out, since a bust's chance follows from the rest.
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
        """Whether the dealer could run out of cards, indexed [shoe in `left`, start]."""
        stuck = np.zeros((len(left), len(self.starts)), bool)
        held, is_reached = self._drawing
        for row in np.flatnonzero(left @ VALUES <= OTHER_BUST.score).tolist():
            stuck[row] = is_reached[(held == left[row]).all(axis=1)].any(axis=0)
        return stuck


class HouseOdds:
    """Computes joint probabilities of the player's cards and the dealer's result, for one shoe.

    The player's `cards` are dealt in one given order. Results are cached, since splits and other
    tables need them again. A `way` is the index of some `OtherCards`, or 0 for an unsplit hand.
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
        """The joint probability of each player's set and the dealer's face-up cards, and the same
        with a dealer blackjack. Both arrays are indexed [set, start]."""
        sets = np.arange(len(halves.counts))
        shown, blackjacks = (
            Pairing(self.shoe, halves, draws).chances(sets, 0 * sets, self._divisors)
            for draws in (self.sets.shown, self.sets.blackjacks)
        )
        return shown, blackjacks

    def beside(self, halves: Halves, sets: Ints, ways: Ints) -> tuple[Floats, Floats]:
        """The factors by which other hands' cards change the two chances from `shown`."""
        ranks, factors = self._divisors
        ratios = Divisors(ranks, factors / np.where(factors[0] > 0, factors[0], 1))
        counts = np.concatenate([self.sets.shown.counts, _A_BLACKJACK])
        table, rows = ratios.against(ratios.place(ways, halves.counts, sets), counts)
        return table[:, :-1].take(rows, axis=0), table[:, -1:].take(rows, axis=0)

    def drawn(self, sets: Ints, ways: Ints, ending: int) -> Floats:
        """The joint probability of each of the player's `sets` and one final dealer result.

        `sets` are indices into `cards`. The array is indexed [position in `sets`, start].
        """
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
        """The chance that an unsplit hand is dealt `cards` and the dealer then reaches each ending.

        Rows are endings, and columns are what the dealer shows. Any cards may be given.
        """
        halves, first = Halves(held_in(cards)), np.zeros(1, int)
        pairings = [Pairing(self.shoe, halves, draws) for draws in self.sets.drawn]
        return np.concatenate([each.chances(first, first, self._divisors) for each in pairings])

    def _divisor(self, others: OtherCards) -> Floats:
        """The divisor that allows for the cards of other hands.

        Unseen cards may as well be dealt last. With t of their value and s in all gone by then,
        k of them have that value with the chance falling(n - t, k) / falling(N - s, k). Together
        with the formula's own divisor, that is falling(n - t, k) / falling(N, s + k).
        """
        gone, count = np.arange(MOST_CARDS), len(others.weights)
        of_value = falling(self.shoe[others.value - 1] - gone, count)
        of_any = falling(self.shoe.sum(), MOST_CARDS + count)[gone[:, None] + np.arange(count)]
        weights = np.divide(others.weights, of_any, out=np.zeros(of_any.shape), where=of_any > 0)
        return np.asarray(of_value @ weights.T)


@dataclass(frozen=True)
class _House:
    """A graph as a cache key. Two are equal if their dealers draw the same way."""

    graph: Graph = field(compare=False)
    draws: tuple[object, ...]


def house_odds(graph: Graph, starts: Starts, shoe: Floats, cards: Ints) -> HouseOdds:
    """The cached `HouseOdds` for a shoe and the player's sorted `cards`.

    Arrays are not hashable, so their bytes are the cache key.
    """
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
