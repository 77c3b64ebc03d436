"""From tallies of outcomes to a counter's figures."""

import math
from dataclasses import dataclass

import numpy as np

from blackjack.counting.ramps import Ramp
from blackjack.sim.bets import ALL_COUNTS, bets_of
from blackjack.sim.kernel import Array

_FEWEST_BATCHES = 10


@dataclass(frozen=True)
class CountResult:
    """The share of rounds dealt at a count, and their value for a bet of 1."""

    count: int
    frequency: float
    ev: float
    stderr: float | None


@dataclass(frozen=True)
class Simulation:
    """Figures for a round, in units. Watched rounds count, with a bet of 0.

    `flat_ev` is the value of the same rounds at a bet of 1. Each `stderr` is the standard error of
    the figure that it is named after, or of `ev`. What has no value is None.
    """

    rounds: int
    seed: int
    ev: float | None
    stderr: float | None
    sd: float | None
    sd_stderr: float | None
    mean_bet: float | None
    mean_bet_stderr: float | None
    n0: float | None
    score: float | None
    risk_of_ruin: float | None
    flat_ev: float | None
    flat_stderr: float | None
    ramp: Ramp | None
    by_count: tuple[CountResult, ...]


class Totals:
    """Rounds, wins and squared wins at a bet of 1, by batch and count. Any ramp follows."""

    def __init__(self, tallies: Array, outcome_values: Array) -> None:
        self.rounds = tallies.sum(axis=2)
        # A batch at a time, so that there is never a second copy of all the tallies.
        self.wins = np.array([batch @ outcome_values for batch in tallies])
        self.squares = np.array([batch @ outcome_values**2 for batch in tallies])

    def summary(
        self, seed: int, ramp: Ramp | None, bankroll: float | None, *, counted: bool
    ) -> Simulation:
        bets, rounds = bets_of(ramp or {}), self.rounds.sum(axis=1)
        ev, stderr = _mean(self.wins @ bets, self.squares @ bets**2, rounds)
        square, square_stderr = _mean(self.squares @ bets**2, None, rounds)
        sd = None if ev is None or square is None else math.sqrt(max(square - ev**2, 0))
        n0 = (sd / ev) ** 2 if sd and ev and ev > 0 else None
        risk = None
        if bankroll is not None and ev is not None and sd:
            risk = risk_of_ruin(ev, sd, bankroll)
        flat_ev, flat_stderr = _mean(self.wins.sum(axis=1), self.squares.sum(axis=1), rounds)
        mean_bet, mean_bet_stderr = _mean(self.rounds @ bets, self.rounds @ bets**2, rounds)
        return Simulation(
            rounds=int(rounds.sum()),
            seed=seed,
            ev=ev,
            stderr=stderr,
            sd=sd,
            sd_stderr=square_stderr / (2 * sd) if sd and square_stderr is not None else None,
            mean_bet=mean_bet,
            mean_bet_stderr=mean_bet_stderr,
            n0=n0,
            score=1e6 / n0 if n0 else None,
            risk_of_ruin=risk,
            flat_ev=flat_ev,
            flat_stderr=flat_stderr,
            ramp=ramp,
            by_count=tuple(self._by_count()) if counted else (),
        )

    def _by_count(self) -> list[CountResult]:
        found, total = [], int(self.rounds.sum())
        for at in np.flatnonzero(self.rounds.sum(axis=0)):
            rounds = self.rounds[:, at]
            ev, stderr = _mean(self.wins[:, at], self.squares[:, at], rounds)
            found.append(
                CountResult(int(ALL_COUNTS[at]), int(rounds.sum()) / total, ev or 0.0, stderr)
            )
        return found


def risk_of_ruin(ev: float, sd: float, bankroll: float) -> float:
    return math.exp(-2 * ev * bankroll / sd**2) if ev > 0 else 1.0


def _mean(sums: Array, squares: Array | None, rounds: Array) -> tuple[float | None, float | None]:
    """The mean for a round, and its error. Rounds of one shoe are not independent, but batches
    are. Only with too few batches are the rounds taken as if they were."""
    total, batches = int(rounds.sum()), np.count_nonzero(rounds)
    if not total:
        return None, None
    mean = float(sums.sum() / total)
    if batches >= _FEWEST_BATCHES:
        scatter = float(((sums - mean * rounds) ** 2).sum())
        return mean, math.sqrt(scatter * batches / (batches - 1)) / total
    if squares is None or total < 2:
        return mean, None
    variance = max(squares.sum() / total - mean**2, 0)
    return mean, math.sqrt(variance / (total - 1))
