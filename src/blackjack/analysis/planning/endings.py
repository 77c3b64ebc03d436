"""How a trip may end, found by playing out many of them.

A formula would run some points high for a short trip with few bets, which is just a beginner's.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from blackjack.analysis.planning.progressions import FLAT, HAIR, Limits, Progression, Walk
from blackjack.analysis.solver.sets import Flags, Floats
from blackjack.errors import InputError

FEWEST_WALKS = 2000
_LONGEST_WALK, WALKED_AT_ONCE = 20_000, 250
_BARS, _POINTS = 24, 40
_OUTLYING, _FAR_OUT = 0.002, 0.01


@dataclass(frozen=True)
class Trips:
    """`ev` and `sd` are for a round. `ends` and `lows` are by trip: its result after all its
    rounds, and at its worst.

    Someone who brings a `bankroll` runs out once it will not cover the least `bet`. `risk` is the
    chance of that which they would put up with.

    Trips with a progression or a goal have been `walked`, round by round. Their `ends` are where
    they stopped.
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
    walked: "Walked | None" = None

    @property
    def expected(self) -> float:
        return self.walked.edge * self.walked.wagered if self.walked else self.rounds * self.ev

    @property
    def chance_of_goal(self) -> float | None:
        goal = self.walked and self.walked.goal
        return float(np.mean(self.ends >= goal - HAIR)) if goal else None

    @property
    def runs_out(self) -> Flags:
        return self.lows < self.bet - (self.bankroll or math.inf) - HAIR

    @property
    def chance_of_ruin(self) -> float:
        return float(np.mean(self.runs_out))

    @property
    def results(self) -> Floats:
        """How each ends. The small change of someone who runs out is taken as lost too."""
        return np.where(self.runs_out, -(self.bankroll or 0), self.ends)

    @property
    def chance_ahead(self) -> float:
        return float(np.mean(self.results > HAIR))

    @property
    def bankroll_needed(self) -> float:
        """The fewest whole bets that run out in no more than the share of trips that is risked."""
        worst = -float(
            np.quantile(
                self.walked.free_lows if self.walked else self.lows, self.risk, method="higher"
            )
        )
        return self.bet * (math.ceil(max(worst, 0) / self.bet - HAIR) + 1)


class Walked(NamedTuple):
    """`edge` is what is won for each token `wagered`, which is the mean for a trip. `free_lows` are
    those of the same trips with no end to the bankroll. `flat` is the same with no progression."""

    progression: Progression
    goal: float | None
    edge: float
    wagered: float
    free_lows: Floats
    flat: Trips | None = None


class Walks:
    """The same cards, played as was asked, with no end to the bankroll, and with flat bets."""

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
        """As `walked_trips` takes them, joined trip to trip."""
        asked, flat = ([it.won, it.lows, it.wagered] for it in (self._asked, self._flat))
        return np.array([*asked, *flat, self._free.lows])


def walked_trips(
    plain: Trips, figures: Floats, progression: Progression, goal: float | None, edge: float
) -> Trips:
    """`plain` has all that does not go by how the trips came out."""

    def of(
        way: Progression, won: Floats, lows: Floats, wagered: Floats, flat: Trips | None
    ) -> Trips:
        walked = Walked(way, goal, edge, float(wagered.mean()), figures[-1], flat)
        return replace(plain, ends=won, lows=lows, walked=walked)

    won, lows, wagered, flat_won, flat_lows, flat_wagered, _ = figures
    flat = None if progression is FLAT else of(FLAT, flat_won, flat_lows, flat_wagered, None)
    return of(progression, won, lows, wagered, flat)


def blocks_of(rounds: int) -> list[int]:
    """The rounds of a walk, in the lots that are dealt at once."""
    if rounds > _LONGEST_WALK:
        raise InputError(f"a progression or a goal is played for {_LONGEST_WALK:,} rounds at most.")
    return [min(WALKED_AT_ONCE, rounds - start) for start in range(0, rounds, WALKED_AT_ONCE)]


def check_bankroll(bankroll: float | None, bet: float) -> None:
    if bankroll is not None and bankroll < bet:
        raise InputError(
            f"{bankroll:,g} is too little to bring: it does not cover a bet of {bet:,g}."
        )


class Legs(NamedTuple):
    """A long trip is put together from legs of some `rounds`, by doubling them so often."""

    rounds: int
    doublings: int

    @classmethod
    def of(cls, rounds: int, longest: int) -> "Legs":
        doublings = max(math.ceil(math.log2(rounds / longest)), 0)
        return cls(round(rounds / 2**doublings), doublings)

    def joined(self, legs: Floats, ev: float, seed: int, trips: int) -> tuple[Floats, Floats]:
        """The ends and the lows of so many trips, from those of legs. `ev` is for a round."""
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
    """From what is won in each round of each leg."""
    so_far = won.cumsum(axis=1)
    return np.array([so_far[:, -1], so_far.min(axis=1)])


def _tilted(values: Floats, mean: float) -> Floats:
    """Chances for the values, as near to equal as can give that mean."""
    off = values - values.mean()
    weights = np.maximum(1 + off * (mean - values.mean()) / (off.var() or 1), 0)
    return np.asarray(weights / weights.sum())


def histograms(trips: Trips, flat: Trips | None) -> tuple[Floats, list[Floats]]:
    """The middles of some bars, and the share of the trips, and of any flat ones, in each.

    Alone, the trips that run out are left out, since their one bar would dwarf the rest. Beside
    flat bets they are in it, since they are what a progression trades for its wins.
    """
    shown = [trips.results, flat.results] if flat else [trips.results[~trips.runs_out]]
    if len(shown[0]) < _OUTLYING * len(trips.ends):
        return np.zeros(0), [np.zeros(0)]
    tail, bars = (_FAR_OUT, _POINTS) if flat else (_OUTLYING, _BARS)
    least, most = np.quantile(shown, [tail, 1 - tail])
    # Bars of whole bets, so that each has its share of the results that can come.
    width = trips.bet * max(np.ceil((most - least) / bars / trips.bet), 1)
    edges = width * np.arange(np.floor(least / width), np.floor(most / width) + 2)
    shares = [np.histogram(it.clip(least, most), edges)[0] / len(trips.ends) for it in shown]
    return (edges[:-1] + edges[1:]) / 2, shares
