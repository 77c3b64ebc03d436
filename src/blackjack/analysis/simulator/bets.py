"""Finding the bet ramp with the highest SCORE, from a simulation's results at each count."""

import numpy as np

from blackjack.analysis.counting.ramps import Ramp, Step
from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.totals import ALL_COUNTS, Totals


def best_ramp(totals: Totals, spread: int, unit: int = 1) -> Ramp:
    """The rising ramp of 1 to `spread` whole units with the highest SCORE on simulated `totals`.

    Kelly bets are in proportion to mean win over mean squared win, so only the scale is sought.
    """
    rounds, wins, squares = (
        sums.sum(axis=0) for sums in (totals.rounds, totals.wins, totals.squares)
    )
    met = squares > 0
    counts, wins, squares = ALL_COUNTS[met], wins[met], squares[met]
    kelly = rising(wins, squares)
    if not (kelly > 0).any():
        return Ramp(lowest=unit)
    # Just past each constant at which some count's bet rounds up to the next whole unit.
    scales = np.outer(np.arange(1, spread + 1) + 0.5 + 1e-9, 1 / np.unique(kelly[kelly > 0]))
    bets = np.clip(np.round(np.outer(np.append(0, scales), kelly)), 1, spread)
    mean, mean_square = bets @ wins / rounds.sum(), bets**2 @ squares / rounds.sum()
    # A game that cannot be beaten has no SCORE, so the ramp that loses least is taken.
    merit = mean / np.sqrt(np.maximum(mean_square - mean**2, 1e-12)) if mean.max() > 0 else mean
    best = bets[merit.argmax()]
    rises = best > np.append(1, best[:-1])
    steps = zip(counts[rises].tolist(), best[rises].tolist(), strict=True)
    return Ramp(tuple((count, Step(1, unit * int(units))) for count, units in steps), unit)


def rising(wins: Array, squares: Array) -> Array:
    """The Kelly ratio `wins / squares` at each count, from sums of results and of their squares.
    Neighbouring counts are pooled so that the ratio never falls (isotonic regression)."""
    pools: list[Array] = []
    for pool in np.stack([wins, squares, np.ones(len(wins))], axis=1):
        while pools and pools[-1][0] / pools[-1][1] >= pool[0] / pool[1]:
            pool = pool + pools.pop()
        pools.append(pool)
    return np.repeat([won / square for won, square, _ in pools], [int(size) for *_, size in pools])
