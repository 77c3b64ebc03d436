"""The risk of ruin, and where a bankroll is likely to be.

A bankroll's path is taken as a Brownian motion that stops at ruin. With a win m and a variance v,
for a round or for an hour alike, the chance of ever losing a bankroll B is exp(-2mB/v).
"""

import math
from typing import Any

from blackjack.report.figures import percent, with_error


def ruin_rate(win: Any, variance: Any) -> Any:
    """The rate r for which the risk of ruin is exp(-r * bankroll). It takes arrays too."""
    return 2 * win / variance


def risk_of_ruin(win: float, sd: float, bankroll: float) -> float:
    """The chance of ever losing the whole bankroll, for someone who plays for ever."""
    return math.exp(-ruin_rate(win, sd**2) * max(bankroll, 0)) if win > 0 else 1.0


def bankroll_for(win: float, sd: float, risk: float) -> float:
    """The bankroll that has this risk of ruin. It is infinite for bets that do not win."""
    return -math.log(risk) / ruin_rate(win, sd**2) if win > 0 else math.inf


def risk_text(win: float, stderr: float, sd: float, bankroll: float) -> str:
    """The risk of ruin as text, with a margin of error from `stderr`, the win's standard error."""
    risk, best, worst = (risk_of_ruin(win + n * stderr, sd, bankroll) for n in (0, 1, -1))
    if best == 1:
        return "100%"
    if worst < 1e-4:
        return "under 0.01%"
    if worst > 2 * best:
        digits = max(0, -math.floor(math.log10(100 * worst)))
        return f"{percent(best, digits, sign=False)} to {percent(worst, digits, sign=False)}"
    return with_error(100 * risk, 100 * (worst - best) / 2, "%")


def bankroll_quantile(
    ev: float, sd: float, bankroll: float | None, rounds: float, share: float
) -> float:
    """The `share` quantile of the bankroll after `rounds` rounds, allowing for ruin.

    Without a bankroll it is the quantile of the gain, and nobody is ruined.
    """
    from statistics import NormalDist  # slow to import, and the settings import this module

    normal = NormalDist()
    drift, spread = ev * rounds, sd * math.sqrt(rounds)
    free = (bankroll or 0) + drift + spread * normal.inv_cdf(share)
    if bankroll is None or not spread:
        return free

    def above(level: float) -> float:
        # By reflection: take off the paths that end above the level but touched zero on the way.
        mirrored = 0.5 * math.erfc((level + bankroll - drift) / spread / math.sqrt(2))
        exponent = math.log(mirrored) - ruin_rate(ev, sd**2) * bankroll if mirrored else -math.inf
        touched = math.exp(min(exponent, 0))
        return normal.cdf((bankroll + drift - level) / spread) - touched

    low, high = 0.0, max(free, 0)
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if above(middle) > 1 - share else (low, middle)
    return low
