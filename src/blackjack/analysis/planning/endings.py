"""The distribution of a trip's result, found by simulating many trips.

A formula would misjudge the chances of a short trip with few bets, such as a beginner's.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from blackjack.analysis.planning.progressions import EPSILON, FLAT, Limits, Progression, Walk
from blackjack.analysis.solver.sets import Flags, Floats
from blackjack.errors import InputError

FEWEST_WALKS = 2000
_LONGEST_WALK, WALKED_AT_ONCE = 20_000, 250
_BARS, _POINTS = 24, 40
_OUTLYING, _FAR_OUT = 0.002, 0.01


@dataclass(frozen=True)
class Trips:
    """Many simulated casino trips. `ends` has each one's final result, and `lows` its lowest point.

    `ev` and `sd` are for a round. A `bankroll` runs out once it cannot cover the least `bet`, and
    `risk` is the acceptable chance of that. Trips with a betting progression or a win goal are
    played round by round, end where they stop, and have further details in `walk`.
    """

    rounds: int
    ev: float
    sd: float
    seed: int
    ends: Floats
    lows: Floats
    bet: float
    bankroll: float | None
    risk: float
    walk: "WalkSummary | None" = None

    @property
    def expected(self) -> float:
        return self.walk.edge * self.walk.wagered if self.walk else self.rounds * self.ev

    @property
    def chance_of_goal(self) -> float | None:
        goal = self.walk and self.walk.goal
        return float(np.mean(self.ends >= goal - EPSILON)) if goal else None

    @property
    def runs_out(self) -> Flags:
        return self.lows < self.bet - (self.bankroll or math.inf) - EPSILON

    @property
    def chance_of_ruin(self) -> float:
        return float(np.mean(self.runs_out))

    @property
    def results(self) -> Floats:
        """Each trip's result. One that runs out loses the whole bankroll, small change included."""
        return np.where(self.runs_out, -(self.bankroll or 0), self.ends)

    @property
    def chance_ahead(self) -> float:
        return float(np.mean(self.results > EPSILON))

    @property
    def bankroll_needed(self) -> float:
        """The fewest whole bets that keep the chance of running out within the `risk`."""
        lows = self.walk.free_lows if self.walk else self.lows
        worst = -float(np.quantile(lows, self.risk, method="higher"))
        return self.bet * (math.ceil(max(worst, 0) / self.bet - EPSILON) + 1)


class WalkSummary(NamedTuple):
    """Extra results of trips with a betting progression or a win goal. `wagered` is the mean total
    bet in a trip, and `edge` the win per unit bet. `free_lows` is each trip's lowest point with an
    unlimited bankroll, and `flat` is the same trips with flat bets."""

    progression: Progression
    goal: float | None
    edge: float
    wagered: float
    free_lows: Floats
    flat: Trips | None = None


class Walks:
    """Trips played on the same cards three ways: as given, with unlimited money, with flat bets."""

    def __init__(self, trips: int, progression: Progression, limits: Limits) -> None:
        self._asked = Walk(trips, progression, limits)
        self._free = self._flat = self._asked
        if limits.bankroll:
            self._free = Walk(trips, progression, limits._replace(bankroll=None))
        if progression is not FLAT:
            self._flat = Walk(trips, FLAT, limits)

    def play(self, nets: Floats, bets: Floats, boxes: Floats) -> None:
        for walk in {self._asked, self._free, self._flat}:
            walk.play(nets, bets, boxes)

    def figures(self) -> Floats:
        """The results as an array with a column for each trip.

        Rows 0-2 are the final win, lowest point and amount wagered. Rows 3-5 are those three with
        flat bets. Row 6 is the lowest point with unlimited money.
        """
        asked, flat = ([walk.won, walk.lows, walk.wagered] for walk in (self._asked, self._flat))
        return np.array([*asked, *flat, self._free.lows])


def walked_trips(
    plain: Trips, figures: Floats, progression: Progression, goal: float | None, edge: float
) -> Trips:
    """A copy of `plain` with the results of trips played round by round, given as `figures`."""

    def of(
        way: Progression, won: Floats, lows: Floats, wagered: Floats, flat: Trips | None
    ) -> Trips:
        walk = WalkSummary(way, goal, edge, float(wagered.mean()), figures[-1], flat)
        return replace(plain, ends=won, lows=lows, walk=walk)

    won, lows, wagered, flat_won, flat_lows, flat_wagered, _ = figures
    flat = None if progression is FLAT else of(FLAT, flat_won, flat_lows, flat_wagered, None)
    return of(progression, won, lows, wagered, flat)


def blocks_of(rounds: int) -> list[int]:
    """Split a trip's rounds into blocks small enough to simulate at once. Return their sizes."""
    if rounds > _LONGEST_WALK:
        raise InputError(f"a progression or a goal is played for {_LONGEST_WALK:,} rounds at most.")
    return [min(WALKED_AT_ONCE, rounds - start) for start in range(0, rounds, WALKED_AT_ONCE)]


def check_bankroll(bankroll: float | None, bet: float) -> None:
    if bankroll is not None and bankroll < bet:
        raise InputError(
            f"{bankroll:,g} is too little to bring: it does not cover a bet of {bet:,g}."
        )


class Legs(NamedTuple):
    """How a long trip is built from short simulated stretches of `rounds` rounds each. Stretches
    are joined in pairs, `doublings` times over, so a trip has 2 ** `doublings` of them."""

    rounds: int
    doublings: int

    @classmethod
    def of(cls, rounds: int, longest: int) -> "Legs":
        doublings = max(math.ceil(math.log2(rounds / longest)), 0)
        return cls(round(rounds / 2**doublings), doublings)

    def joined(self, legs: Floats, ev: float, seed: int, trips: int) -> tuple[Floats, Floats]:
        """Each trip's (final result, lowest point), as arrays, by joining random stretches.

        `legs` has the stretches' final results in row 0 and lows in row 1. `ev` is for a round.
        """
        (ends, lows), rng = legs, np.random.default_rng(seed)
        for doubled in range(self.doublings):
            # The legs' own mean is a little out, and each doubling would double that. Moving them
            # would blur which are whole bets, so the better or the worse are drawn more often.
            chances = _tilted(ends, ev * self.rounds * 2**doubled)
            # At even steps, so that a last digit that differs on another machine changes few draws.
            steps = (rng.random() + np.arange(2 * trips)) / (2 * trips)
            drawn = np.searchsorted(chances.cumsum()[:-1], steps)
            first, second = rng.permutation(drawn).reshape(2, trips)
            lows = np.minimum(lows[first], ends[first] + lows[second])
            ends = ends[first] + ends[second]
        return ends, lows


def ends_and_lows(won: Floats) -> Floats:
    """An array of each stretch of rounds' final result (row 0) and lowest running total (row 1).
    `won` is each round's net win, indexed [stretch, round]."""
    so_far = won.cumsum(axis=1)
    return np.array([so_far[:, -1], so_far.min(axis=1)])


def _tilted(values: Floats, mean: float) -> Floats:
    """Sampling probabilities for `values`, as near to uniform as can give them this `mean`."""
    off = values - values.mean()
    weights = np.maximum(1 + off * (mean - values.mean()) / (off.var() or 1), 0)
    return np.asarray(weights / weights.sum())


def histograms(trips: Trips, flat: Trips | None) -> tuple[Floats, list[Floats]]:
    """Histograms of trip results: (bin centres, [shares for `trips`, shares for `flat` if given]).

    `flat` is the same trips with flat bets, to compare with a betting progression. Ruined trips are
    the price of a progression's wins, so they are included when `flat` is given. Otherwise they are
    left out, as their bar would dwarf the rest.
    """
    shown = [trips.results, flat.results] if flat else [trips.results[~trips.runs_out]]
    if len(shown[0]) < _OUTLYING * len(trips.ends):
        return np.zeros(0), [np.zeros(0)]
    tail, bars = (_FAR_OUT, _POINTS) if flat else (_OUTLYING, _BARS)
    least, most = np.quantile(shown, [tail, 1 - tail])
    # Bars of whole bets, so that each has its share of the results that can come.
    width = trips.bet * max(np.ceil((most - least) / bars / trips.bet), 1)
    edges = width * np.arange(np.floor(least / width), np.floor(most / width) + 2)
    shares = [np.histogram(ends.clip(least, most), edges)[0] / len(trips.ends) for ends in shown]
    return (edges[:-1] + edges[1:]) / 2, shares
