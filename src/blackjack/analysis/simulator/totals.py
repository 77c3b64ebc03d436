"""A simulation's results summed by count, from which any bet ramp's statistics follow."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from blackjack.analysis.counting.ramps import WIDEST_COUNT, Ramp
from blackjack.analysis.simulator.layout import Array

ALL_COUNTS = np.arange(-WIDEST_COUNT, WIDEST_COUNT + 1)
_FEWEST_BATCHES = 10


class Estimate(NamedTuple):
    """A mean per round and its standard error. Each is None if there are too few rounds."""

    mean: float | None
    error: float | None


@dataclass(frozen=True)
class Totals:
    """A simulation's sums of rounds, wins and squared wins, at a bet of 1 on each hand.

    Each array is indexed [independent batch of rounds, position in `ALL_COUNTS`]. The wins may be
    adjusted by variance reduction. The squares are always those of the real results.
    """

    rounds: Array
    wins: Array
    squares: Array
    shoes_left: float = 0
    """The share of rounds before which the player went to a fresh shoe."""
    nets: Mapping[float, float] = field(default_factory=dict)
    """How many of the rounds that were played won each amount, at a bet of 1 on each hand."""

    def without(self, lucky_rounds: Array) -> "Totals":
        """A copy of these sums with `lucky_rounds[batch, count]` average rounds taken away. A count
        with too few rounds to spare is left as it is."""
        rounds = self.rounds.sum(axis=0)
        share = np.where(rounds > 2 * np.abs(lucky_rounds.sum(axis=0)), lucky_rounds, 0)
        share /= np.maximum(rounds, 1)
        all_three = self.rounds, self.wins, self.squares
        rounds, wins, squares = (sums - share * sums.sum(axis=0) for sums in all_three)
        return replace(self, rounds=rounds, wins=wins, squares=squares)

    def less(self, costs: Array) -> "Totals":
        """The totals with an extra cost taken off each round's win. `costs` is indexed by count."""
        return replace(self, wins=self.wins - self.rounds * costs)

    def win(self, bets: Array) -> Estimate:
        """The expected win per round, given the bet on each hand at each count."""
        return estimate(self.wins @ bets, self.squares @ bets**2, self.rounds.sum(axis=1))

    def square(self, bets: Array) -> Estimate:
        return estimate(self.squares @ bets**2, None, self.rounds.sum(axis=1))

    def average(self, amounts: Array) -> Estimate:
        """The mean per round of an amount that depends only on the count."""
        met = amounts[self.rounds.any(axis=0)]
        if len(met) and (met == met[0]).all():  # so that rounding leaves no trace in it
            return Estimate(float(met[0]), 0.0)
        return estimate(self.rounds @ amounts, self.rounds @ amounts**2, self.rounds.sum(axis=1))


def bets_of(ramp: Ramp) -> Array:
    """The bet on each hand, at each of ALL_COUNTS."""
    return np.array([ramp.at(count).bet for count in ALL_COUNTS.tolist()], float)


def hands_of(ramp: Ramp) -> Array:
    return np.array([ramp.at(count).hands for count in ALL_COUNTS.tolist()])


def estimate(sums: Array, squares: Array | None, rounds: Array) -> Estimate:
    """The mean per round and its standard error, from sums over independent batches of rounds. With
    too few batches it treats single rounds as independent, which overstates the error."""
    total, batches = float(rounds.sum()), np.count_nonzero(rounds)
    if not total:
        return Estimate(None, None)
    mean = float(sums.sum() / total)
    if batches >= _FEWEST_BATCHES:
        scatter = float(((sums - mean * rounds) ** 2).sum())
        return Estimate(mean, math.sqrt(scatter * batches / (batches - 1)) / total)
    if squares is None or total < 2:
        return Estimate(mean, None)
    variance = max(squares.sum() / total - mean**2, 0)
    return Estimate(mean, math.sqrt(variance / (total - 1)))
