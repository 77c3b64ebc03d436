"""Every set of cards that is not bust, numbered, and which set each next card leads to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.cards import TEN, VALUES
from blackjack.engine.hand import TWENTY_ONE, best_score

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

BUST = -1
EMPTY = 0
_BITS = TWENTY_ONE.bit_length()  # enough to count a hand of nothing but aces


def _list_hands() -> tuple[Ints, Ints, Ints]:
    """A set's key packs its counts. A card adds to the key, so a set precedes all it leads to."""
    keys = np.zeros(1, np.int64)
    pips = np.zeros(1, np.int64)
    one = 1 << _BITS * np.arange(TEN, dtype=np.int64)
    for value in VALUES:
        copies = np.arange(TWENTY_ONE // value + 1)[:, None]
        keys = (keys + copies * one[value - 1]).ravel()
        pips = (pips + copies * value).ravel()
        keys = keys[pips <= TWENTY_ONE]
        pips = pips[pips <= TWENTY_ONE]
    held = keys[:, None] // one % (1 << _BITS)
    fits = pips[:, None] + np.array(VALUES) <= TWENTY_ONE
    after = np.where(fits, np.searchsorted(keys, keys[:, None] + one), BUST)
    return held.astype(np.int8), after.astype(np.int16), pips


HELD, AFTER, PIPS = _list_hands()
"""By hand: how many of each value it holds, the hand that each value makes of it, its pips."""
COUNT = len(HELD)
CARDS: Ints = HELD.sum(axis=1, dtype=np.int64)
_TOTALS = np.array([[best_score(p, ace) for ace in (False, True)] for p in range(TWENTY_ONE + 1)])
SCORE, SOFT = np.ascontiguousarray(_TOTALS[PIPS, (HELD[:, 0] > 0).astype(int)].T)


def hand_of(values: Iterable[int]) -> int:
    hand = EMPTY
    for value in values:
        hand = int(AFTER[hand, value - 1])
    return hand


OPENINGS = tuple((low, high) for low in VALUES for high in VALUES if low <= high)
OPENING_HANDS = np.array([hand_of(values) for values in OPENINGS])


class Kind(NamedTuple):
    """The rules of play ask only this much of a hand, and few such kinds exist."""

    score: int
    soft: bool
    cards: int


_, _SAMPLES, KIND = np.unique(
    (CARDS * 2 + SOFT) * (TWENTY_ONE + 1) + SCORE, return_index=True, return_inverse=True
)
KINDS = [Kind(int(SCORE[hand]), bool(SOFT[hand]), int(CARDS[hand])) for hand in _SAMPLES]
"""`KIND` is by hand: which of these it is."""
