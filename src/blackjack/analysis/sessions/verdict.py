"""Comparing real casino results with expectation, to show how far luck explains them.

The total win is taken as normal: its mean and variance are the sums of those of the sessions.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

from blackjack.analysis.sessions.session import Session

_NORMAL = NormalDist()
BAND = 0.1
"""The share of careers that lie below the band, and the share above it."""
_DEVIATIONS_TO_TELL = 2


class Point(NamedTuple):
    """A point on the results graph: the net win after `hours`, its expected value and 80% range."""

    hours: float
    net: float
    low: float
    expected: float
    high: float


class Career(NamedTuple):
    hours: float
    net: float
    expected: float
    sd: float

    @classmethod
    def of(cls, sessions: Sequence[Session]) -> "Career":
        return cls(
            math.fsum(session.hours for session in sessions),
            round(math.fsum(session.net for session in sessions), 2),
            math.fsum(session.expected for session in sessions),
            math.sqrt(math.fsum(session.variance for session in sessions)),
        )

    @property
    def chance_this_low(self) -> float | None:
        return _NORMAL.cdf((self.net - self.expected) / self.sd) if self.sd else None

    @property
    def hours_to_tell(self) -> float | None:
        """The hours of play until the expected result is two standard deviations from 0 (4 x N0).
        By then, a player with an edge is ahead, or one without is behind, 49 times in 50."""
        if not self.expected:
            return None
        return self.hours * (_DEVIATIONS_TO_TELL * self.sd / self.expected) ** 2


def path_of(sessions: Sequence[Session]) -> list[Point]:
    """The cumulative net win and its expected 80% range, at the start and after each session."""
    rows = [(s.hours, s.net, s.expected, s.variance) for s in sessions]
    totals = [accumulate(column, initial=0.0) for column in zip(*rows, strict=True)]
    points = []
    for hours, net, mean, variance in zip(*totals, strict=True):
        reach = -_NORMAL.inv_cdf(BAND) * math.sqrt(variance)
        points.append(Point(hours, net, mean - reach, mean, mean + reach))
    return points
