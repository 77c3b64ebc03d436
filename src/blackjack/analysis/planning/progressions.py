"""Betting progressions, which depend on past results, and trips that stop at ruin or a goal."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from blackjack.analysis.solver.sets import Floats
from blackjack.errors import InputError, expect, unknown

_RUNGS = 60
"""Far more than any bankroll or table allows of a system that doubles."""
_MOST_STEPS = 20
EPSILON = 1e-7
"""A tolerance for rounding error in sums of bets such as 1.2."""


class Progression(NamedTuple):
    """A betting progression: a list of bet sizes, `units`. A win moves `after_win` places along it,
    a loss `after_loss`, and a push none. If it `wraps`, passing the end goes back to the start. If
    it `aims_at_a_unit`, it restarts once a unit ahead, and bets no more than that needs."""

    title: str
    units: tuple[float, ...]
    after_win: int
    after_loss: int
    wraps: bool = False
    aims_at_a_unit: bool = False


def _fibonacci() -> tuple[float, ...]:
    units = [1.0, 1.0]
    while len(units) < _RUNGS:
        units.append(units[-1] + units[-2])
    return tuple(units)


def _steps(title: str, units: Iterable[float]) -> Progression:
    return Progression(title, tuple(units), 1, -_RUNGS, wraps=True)


_ONE_BY_ONE = tuple(map(float, range(1, 20_002)))
FLAT = Progression("Flat betting", (1,), 0, 0)
PROGRESSIONS = {
    "martingale": Progression("The Martingale", tuple(2.0**n for n in range(_RUNGS)), -_RUNGS, 1),
    "paroli": _steps("The Paroli", (1, 2, 4)),
    "oscar": Progression("Oscar's Grind", _ONE_BY_ONE, 1, 0, aims_at_a_unit=True),
    "dalembert": Progression("The d'Alembert", _ONE_BY_ONE, -1, 1),
    "fibonacci": Progression("The Fibonacci", _fibonacci(), -2, 1),
}


def as_progression(text: str) -> Progression:
    """Parse a progression's name, or steps such as "1-3-2-6" that advance after each win."""
    typed = expect(text, str, "the progression").strip().lower()
    if not typed[:1].isdecimal():
        name = re.sub(r"[ '’-]", "", typed).removesuffix("sgrind")
        if name not in PROGRESSIONS:
            raise unknown("progression", text, PROGRESSIONS)
        return PROGRESSIONS[name]
    steps = re.split(r"\s*[-,–]\s*|\s+", typed)
    are_whole = all(re.fullmatch("[1-9][0-9]{0,3}", step) for step in steps)
    if not (are_whole and 2 <= len(steps) <= _MOST_STEPS):
        raise InputError(f"a progression's steps are 2 to {_MOST_STEPS} whole units, like 1-3-2-6.")
    return _steps(f"The {'-'.join(steps)}", map(float, steps))


class Limits(NamedTuple):
    """The money limits of a casino trip. Play stops once the player is `goal` ahead, or cannot
    cover `least`, the smallest stake for a round. `most` is the table maximum."""

    least: float
    most: float | None = None
    bankroll: float | None = None
    goal: float | None = None


class Walk:
    """Many casino trips, bet round by round by a progression. Each array has an entry per trip."""

    def __init__(self, trips: int, progression: Progression, limits: Limits) -> None:
        self.won, self.lows, self.wagered = np.zeros((3, trips))
        self._progression = progression
        self._limits = limits
        self._units = np.array(progression.units)
        self._rung = np.zeros(trips, int)
        self._series = np.zeros(trips)
        """What has been won since the progression last started again."""

    def play(self, nets: Floats, bets: Floats, boxes: Floats) -> None:
        """Play more rounds of every trip. Each array is indexed by round, then trip.

        `nets` is the net at a bet of 1, `bets` the betting unit, and `boxes` the boxes played.
        """
        limits = self._limits
        bankroll, goal = limits.bankroll or math.inf, limits.goal or math.inf
        for net, unit, on in zip(nets, bets, boxes, strict=True):
            left = bankroll + self.won
            is_playing = (left >= limits.least - EPSILON) & (self.won < goal - EPSILON)
            bet = is_playing * (
                unit if self._progression is FLAT else self._next_bet(unit, left / on)
            )
            self.won += bet * net
            self.wagered += bet * on
            np.minimum(self.lows, self.won, out=self.lows)
            if self._progression is not FLAT:
                self._climb(bet * net, unit)

    def _next_bet(self, unit: Floats, affordable: Floats) -> Floats:
        wanted = unit * self._units[self._rung]
        if self._progression.aims_at_a_unit:
            wanted = np.minimum(wanted, unit * np.ceil(1 - self._series / unit - EPSILON))
        allowed: Floats = np.minimum(wanted, self._limits.most or math.inf)
        return np.minimum(allowed, affordable)

    def _climb(self, won: Floats, unit: Floats) -> None:
        progression, top = self._progression, len(self._units) - 1
        rung = self._rung + progression.after_win * (won > 0) + progression.after_loss * (won < 0)
        starts_again = (rung > top) & progression.wraps
        if progression.aims_at_a_unit:
            self._series += won
            starts_again = self._series >= unit - EPSILON
            self._series[starts_again] = 0
        self._rung = np.where(starts_again, 0, rung.clip(0, top))
