"""How often each count occurs, and the typical shoe at that count."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.analysis.counting.ramps import Ramp, Step
from blackjack.analysis.counting.systems import System
from blackjack.analysis.solver.sets import Floats, Ints
from blackjack.engine.rules import Rules, deck_size, full_shoe, one_deck

_SHOES = 13
_WIDEST_TRUE_COUNT = 15  # true count points, for tags that are 1 on average
_CARDS_A_ROUND = 5.4
_ON_THE_TABLE = 3
_MOST_DEPTHS = 60
_RAREST_COUNTS = 2e-4
"""An index is kept if the count is on each side of it at least this often."""
_USUAL_BETS = ((0.16, 2), (0.09, 4), (0.05, 6), (0.025, 8))
"""Pairs of (share, units): counters bet those units in that share of rounds with top counts."""


class Threshold(NamedTuple):
    """A move's index: the move is right from the count `at` up if `rising`, otherwise below it.

    `gains` is the index's mean gain per decision, split by the count when the bet was placed.
    """

    at: int
    rising: bool
    gains: Floats


class Frequencies:
    """How often each count occurs in a shoe, assuming a normally distributed running count.

    A shoe's composition is described by its true count, even if the system is unbalanced.
    `centred_tags` holds each card value's tag less the mean tag.
    """

    def __init__(self, rules: Rules, system: System) -> None:
        self.shoe = np.array(full_shoe(rules), float)
        self._deck_size = deck_size(rules)
        self._size = size = int(self.shoe.sum())
        tags = np.array(system.tags, float)
        self._mean_tag = float(tags @ self.shoe / size)
        self.centred_tags = tags - self._mean_tag
        self._variance = float(self.centred_tags**2 @ self.shoe / size)
        # At this true count, some rank would be gone.
        emptying = self._deck_size * self._variance / np.abs(self.centred_tags).max()
        widest = min(_WIDEST_TRUE_COUNT * math.sqrt(self._variance), 0.8 * emptying)
        self.true_counts = np.linspace(-widest, widest, _SHOES)

        # A round starts at the top, and later ones at any depth. A table that shuffles early has
        # too few counts to place an index by, so for that it is dealt at least half way.
        deepest = min(max(rules.cut_card, size // 2), size - 2 * _ON_THE_TABLE)
        stride = deepest // _MOST_DEPTHS + 1
        later = np.arange(_ON_THE_TABLE + stride // 2, deepest, stride)
        self._starts = np.append(0, later)[:, None]
        self._placing = np.where(self._starts, stride, _CARDS_A_ROUND)
        self._dealt = self._placing * (self._starts < rules.cut_card)

        # By depth, every running count within five deviations, in the system's whole steps.
        self._step = math.gcd(*map(system.steps_of, one_deck(rules))) / system.scale
        seen = self._starts + _ON_THE_TABLE
        drift = seen * self._mean_tag
        span = math.ceil(2.5 * math.sqrt(self._variance * size) / self._step)
        running = self._step * (np.round(drift / self._step) + np.arange(-span, span + 1))
        self._excess = running - drift
        self._true = self._excess * self._deck_size / (size - seen)
        self._first = float(system.start(rules))
        self._nudges = system.nudges
        self._is_balanced = system.is_balanced(rules)
        counts = self._counts(self._excess, seen)
        self._lowest = int(counts.min())
        self._bins = (counts - self._lowest).ravel()
        reach = math.ceil(2 * widest if self._is_balanced else span * self._step / 2)
        low, high = sorted((self._first, self._first + self._mean_tag * size))
        self.bet_counts = np.arange(math.floor(low) - reach, math.ceil(high) + reach + 1)
        """The counts before the deal that gains are split over. Others go in the end bins."""

    def _counts(self, excess: Floats, seen: Ints) -> Ints:
        """The true counts (running, if unbalanced) after `seen` cards have been dealt, where
        `excess` is how far the running count is above its mean at that depth."""
        if self._is_balanced:
            counts = excess * self._deck_size / (self._size - seen)
            counts += np.where(counts < 0, self._nudges[1], self._nudges[0])
        else:
            counts = excess + seen * self._mean_tag + self._first
        return np.asarray(np.floor(counts + 1e-9).astype(int))

    def _by_bet_count(self, amounts: Floats, tags_out: float) -> Floats:
        """The mean of `amounts` (by shoe depth and running count), split by count at bet time.
        `tags_out` is the sum of the tags, each less the mean tag, of the cards dealt since."""
        counts = self._counts(self._excess - tags_out, self._starts) - self.bet_counts[0]
        places = counts.clip(0, len(self.bet_counts) - 1).ravel()
        sums = np.bincount(places, (amounts * self._dealt).ravel(), len(self.bet_counts))
        return np.asarray(sums / self._dealt.sum())

    def _chances(self, tags_out: float, cards: float) -> Floats:
        """The chance of each running count, as an array by shoe depth and running count, given
        `cards` cards on the table whose tags, each less the mean tag, add up to `tags_out`."""
        left, others = self._size - cards, self._starts
        variance = self._variance * others * (left - others) / (left - 1) + (self._step / 4) ** 2
        chance = np.exp(-0.5 * (self._excess - tags_out * (1 - others / left)) ** 2 / variance)
        return np.asarray(chance / chance.sum(axis=1, keepdims=True))

    def shares(self) -> Floats:
        """The fraction of rounds that start at each count in `bet_counts`."""
        return self._by_bet_count(self._chances(0, 0), 0)

    def shares_of(self, true_counts: Floats, values: Floats) -> Floats:
        """The mean of a quantity over a shoe, split into a contribution from each count in
        `bet_counts`. `values` is the quantity at each of `true_counts`."""
        amounts = self._chances(0, 0) * np.interp(self._true, true_counts, values)
        return self._by_bet_count(amounts, 0)

    def shoe_at(self, true_count: float) -> Floats:
        """The number of cards of each value in a typical shoe at a true count, at full size."""
        return np.asarray(
            self.shoe * (1 - true_count * self.centred_tags / (self._deck_size * self._variance))
        )

    def index(
        self, gains: Floats, tags_out: float, cards: float, *, charted: bool
    ) -> Threshold | None:
        """The best index for a move, or None if the count is almost always on one side of it.

        `gains` is the move's gain at each of `self.true_counts`. There are `cards` on the table,
        whose tags, each less the mean tag, add up to `tags_out`. `charted` is whether the chart
        already makes the move.
        """
        true_counts = (self.true_counts * self._size + self._deck_size * tags_out) / (
            self._size - cards
        )
        chance = self._chances(tags_out, cards)
        gained = chance * np.interp(self._true, true_counts, gains)

        def by_count(amounts: Floats) -> Floats:
            sums = np.bincount(self._bins, (amounts * self._placing).ravel())
            return sums / float(self._placing.sum())

        rising = bool(gains[-1] > gains[0])
        below = by_count(gained).cumsum()
        place = 1 + int(below.argmin() if rising else below.argmax())
        share = by_count(chance)[:place].sum()
        if not _RAREST_COUNTS < share < 1 - _RAREST_COUNTS:
            return None
        is_made = (self._bins.reshape(gained.shape) >= place) == rising
        # A move that is in the chart already gains by being made at every count.
        changes = is_made - float(charted)
        return Threshold(
            self._lowest + place, rising, self._by_bet_count(gained * changes, tags_out)
        )


@lru_cache(maxsize=8)
def usual_ramp(rules: Rules, system: System) -> Ramp:
    """A typical ramp of 1 to 8 times the table's minimum, capped at its maximum."""
    frequencies = Frequencies(rules, system)
    at_or_above = np.append(frequencies.shares()[::-1].cumsum()[::-1], 0)
    bets: dict[int, int] = {}
    for share, units in _USUAL_BETS:
        count = int(frequencies.bet_counts[0] + np.argmax(at_or_above <= share))
        bet = min(units * rules.min_bet, rules.max_bet or units * rules.min_bet)
        if bet > max(bets.values(), default=rules.min_bet):
            bets[count] = bet
    return Ramp(tuple((count, Step(1, bet)) for count, bet in bets.items()), rules.min_bet)
