"""Where a bankroll is likely to be, taking its path as a Brownian motion that stops at ruin."""

import math
from statistics import NormalDist

_NORMAL = NormalDist()


def bankroll_quantile(
    ev: float, sd: float, bankroll: float | None, rounds: float, share: float
) -> float:
    """The bankroll that this share of players are below after so many rounds.

    Without a bankroll it is the gain, and nobody is ruined.
    """
    drift, spread = ev * rounds, sd * math.sqrt(rounds)
    free = (bankroll or 0) + drift + spread * _NORMAL.inv_cdf(share)
    if bankroll is None or not spread:
        return free

    def above(level: float) -> float:
        # By reflection: take off the paths that end above the level but touched zero on the way.
        mirrored = 0.5 * math.erfc((level + bankroll - drift) / spread / math.sqrt(2))
        touched = (
            math.exp(min(math.log(mirrored) - 2 * ev * bankroll / sd**2, 0)) if mirrored else 0
        )
        return _NORMAL.cdf((bankroll + drift - level) / spread) - touched

    low, high = 0.0, max(free, 0)
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if above(middle) > 1 - share else (low, middle)
    return low
