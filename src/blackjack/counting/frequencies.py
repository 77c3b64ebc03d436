"""How often each count comes up at a choice, and what the shoe is like when it does."""

import math
from typing import NamedTuple

import numpy as np

from blackjack.counting.systems import System
from blackjack.engine.cards import DECK_SIZE
from blackjack.engine.deck import full_shoe
from blackjack.engine.rules import Rules
from blackjack.solver.hands import Floats

_TILTS = 13
_WIDEST_TILT = 15  # true count points, for tags that are 1 on average
_CARDS_A_ROUND = 5.4
_ON_THE_TABLE = 3
_MOST_DEPTHS = 60
_RAREST_COUNTS = 2e-4
"""An index is kept if the count is on each side of it at least this often."""


class Index(NamedTuple):
    """`rising`: the move belongs at the count and above. `worth` is for each time it is faced."""

    at: int
    rising: bool
    worth: float


class Frequencies:
    """A shoe's tilt is its true count, also for a system that does not go by one. A card's lean is
    its tag less the mean tag. The running count at each depth is taken to be normal."""

    def __init__(self, rules: Rules, system: System) -> None:
        self.shoe = np.array(full_shoe(rules.decks), float)
        self._size = size = int(self.shoe.sum())
        tags = np.array(system.tags, float)
        self.lean = tags - tags @ self.shoe / size
        self._variance = float(self.lean**2 @ self.shoe / size)
        emptying = DECK_SIZE * self._variance / np.abs(self.lean).max()  # some rank would be gone
        widest = min(_WIDEST_TILT * math.sqrt(self._variance), 0.8 * emptying)
        self.tilts = np.linspace(-widest, widest, _TILTS)

        # A round starts at the top, and later ones at any depth. A table that shuffles early has
        # too few counts to place an index by, so for that it is dealt at least half way.
        deepest = min(max(rules.cut_card, size // 2), size - 2 * _ON_THE_TABLE)
        stride = deepest // _MOST_DEPTHS + 1
        self._starts = np.append(0, np.arange(_ON_THE_TABLE + stride // 2, deepest, stride))[
            :, None
        ]
        self._placing = np.where(self._starts, stride, _CARDS_A_ROUND)
        self._dealt = self._placing * (self._starts < rules.cut_card)

        # By depth, every running count within five deviations, in the system's whole steps.
        self._step = math.gcd(*system.steps) / system.scale
        seen, reach = self._starts + _ON_THE_TABLE, 2.5 * math.sqrt(self._variance * size)
        drift, span = seen * (tags @ self.shoe / size), math.ceil(reach / self._step)
        running = self._step * (np.round(drift / self._step) + np.arange(-span, span + 1))
        self._excess = running - drift
        self._tilt = self._excess * DECK_SIZE / (size - seen)
        first = float(system.start(rules.decks))
        counts = np.floor((self._tilt if system.balanced else running + first) + 1e-9).astype(int)
        self._lowest = int(counts.min())
        self._bins = (counts - self._lowest).ravel()

    def tilted(self, tilt: float) -> Floats:
        """A shoe keeps its full size, because a random part of a shoe deals as the whole does."""
        return np.asarray(self.shoe * (1 - tilt * self.lean / (DECK_SIZE * self._variance)))

    def index(self, gains: Floats, lean: float, cards: float, *, charted: bool) -> Index | None:
        """The count from which a move gains most, for cards on the table that lean so far in all.

        `gains` is what the move gains when they are dealt from each of the `tilts`.
        """
        left, others = self._size - cards, self._starts
        tilts = (self.tilts * self._size + DECK_SIZE * lean) / left
        variance = self._variance * others * (left - others) / (left - 1) + (self._step / 4) ** 2
        chance = np.exp(-0.5 * (self._excess - lean * (1 - others / left)) ** 2 / variance)
        chance /= chance.sum(axis=1, keepdims=True)
        gained = chance * np.interp(self._tilt, tilts, gains)

        def by_count(amounts: Floats, depths: Floats) -> Floats:
            return np.bincount(self._bins, (amounts * depths).ravel()) / float(depths.sum())

        rising, below = bool(gains[-1] > gains[0]), by_count(gained, self._placing).cumsum()
        place = 1 + int(below.argmin() if rising else below.argmax())
        share = by_count(chance, self._placing)[:place].sum()
        if not _RAREST_COUNTS < share < 1 - _RAREST_COUNTS:
            return None
        real = by_count(gained, self._dealt)
        worth = (real[place:] if rising else real[:place]).sum() - charted * real.sum()
        return Index(self._lowest + place, rising, max(0.0, float(worth)))
