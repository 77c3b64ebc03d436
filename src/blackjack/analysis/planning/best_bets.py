"""The bets that win most within a risk of ruin.

By Kelly's rule, the best bet at a count is proportional to its mean win over its mean square. So
many constants of proportion are tried, and the best result is then refined a chip at a time.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blackjack.analysis.counting.ramps import FLOOR, WATCH, Ramp, Step
from blackjack.analysis.simulator.bets import rising
from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.risk import ruin_rate
from blackjack.analysis.simulator.totals import ALL_COUNTS, Totals, hands_of

_RAREST_STEP = 0.002
"""The highest counts are pooled under one bet, until they make up this share of the rounds."""
_CONSTANTS = 4000
_MOST_CHANGES = 100


class Bounds(NamedTuple):
    """The limits on a bet ramp. Each bet is `least`, or a multiple of `chip` up to `most`."""

    bankroll: float
    risk: float
    least: int
    most: int
    chip: int

    @property
    def top(self) -> int:
        return max(self.least, self.most // self.chip * self.chip)


def best_bets(totals: Totals, hands: Ramp, bounds: Bounds) -> Ramp:
    """The ramp that wins most within `bounds`, with as many hands at each count as `hands`.

    If every ramp exceeds the risk of ruin, return the safest. If no ramp wins, return minimum bets.
    """
    steps = _Steps(totals, hands_of(hands), bounds)
    if not len(steps.counts):
        return hands
    bets = steps.best_of(steps.in_proportion())
    for _ in range(_MOST_CHANGES):
        better = steps.best_of(steps.near(bets))
        if (better == bets).all():
            break
        bets = better
    ramp = [(FLOOR, WATCH)] if not hands.used[0].hands else []
    for count, held, bet in zip(steps.counts, steps.hands, bets, strict=True):
        step = Step(int(held), int(bet))
        if not ramp or step != ramp[-1][1]:
            ramp.append((int(count) if ramp else FLOOR, step))
    return Ramp(tuple(ramp))


class _Steps:
    """The ranges of counts that each get one bet, and the search over those bets.

    Arrays have an entry for each range, and candidate ramps are the rows of a 2D array.
    """

    def __init__(self, totals: Totals, hands: Array, bounds: Bounds) -> None:
        rounds = totals.rounds.sum(axis=0)
        is_common = rounds[::-1].cumsum()[::-1] >= _RAREST_STEP * rounds.sum()
        is_new = (is_common & (rounds > 0)) | (hands != np.roll(hands, 1))
        is_new[0] = True
        starts = np.flatnonzero(is_new)
        wins = np.add.reduceat(totals.wins.sum(axis=0), starts) / max(rounds.sum(), 1)
        squares = np.add.reduceat(totals.squares.sum(axis=0), starts) / max(rounds.sum(), 1)
        is_played = hands[starts] > 0
        self.counts = ALL_COUNTS[starts][is_played]
        self.hands = hands[starts][is_played]
        self._wins = wins[is_played]
        self._squares = np.maximum(squares[is_played], 1e-18)
        self._bounds = bounds

    def in_proportion(self) -> Array:
        """Candidate ramps, one a row: Kelly bets at many scales. The first is all minimum bets."""
        bounds = self._bounds
        kelly = rising(self._wins / self.hands, self._squares / self.hands**2) / self.hands
        positive = kelly[kelly > 0]
        constants = np.zeros(1)
        if len(positive):
            span = bounds.least / positive.max(), bounds.top / positive.min()
            constants = np.append(0, np.geomspace(*span, _CONSTANTS))
        bets = self._allowed(np.outer(constants, kelly))
        for below, step in pairwise(range(len(self.counts))):  # a higher count never bets less
            least = np.ceil(bets[:, below] * self.hands[below] / self.hands[step] / bounds.chip)
            is_less = bets[:, step] * self.hands[step] < bets[:, below] * self.hands[below]
            bets[is_less, step] = self._allowed(least * bounds.chip)[is_less]
        return bets

    def near(self, bets: Array) -> Array:
        """Ramps near `bets`, one a row: `bets` itself, and versions with one bet raised by a chip,
        one bet lowered by a chip, or one raised and another lowered."""
        chip = self._bounds.chip
        is_tried = self._wins > 0
        changes = np.vstack([np.zeros(len(bets)), np.eye(len(bets))[is_tried]])
        up = self._allowed((bets // chip + 1) * chip) - bets
        down = self._allowed((np.ceil(bets / chip) - 1) * chip) - bets
        ramps = (bets + (changes * up)[:, None] + changes * down).reshape(-1, len(bets))
        is_allowed = (ramps == self._allowed(ramps)).all(axis=1)
        return np.asarray(ramps[is_allowed & (np.diff(ramps * self.hands) >= 0).all(axis=1)])

    def best_of(self, ramps: Array) -> Array:
        """The row of `ramps` that wins most within the allowed risk of ruin, or else the safest."""
        win = ramps @ self._wins
        rate = ruin_rate(win, ramps**2 @ self._squares - win**2).clip(min=0)
        holds = rate * self._bounds.bankroll >= -math.log(self._bounds.risk)
        best = np.where(holds, win, -np.inf).argmax() if holds.any() else rate.argmax()
        return np.asarray(ramps[best])

    def _allowed(self, bets: Array) -> Array:
        least, chip = self._bounds.least, self._bounds.chip
        in_chips = (np.round(bets / chip) * chip).clip(least, self._bounds.top)
        return np.where(np.abs(bets - least) <= np.abs(bets - in_chips), least, in_chips)
