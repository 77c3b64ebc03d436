"""How finely a counter judges the decks and the aces that are left."""

from collections.abc import Mapping
from numbers import Real

from blackjack.engine.cards import DECK_SIZE
from blackjack.errors import InputError, expect, shown, unknown

ESTIMATES: Mapping[str, int] = {
    "exact": 1,
    "quarter": DECK_SIZE // 4,
    "half": DECK_SIZE // 2,
    "full": DECK_SIZE,
}
"""The step of each, in cards."""
_MOST_FOR_AN_ACE = 20


def as_estimate(name: str) -> str:
    if expect(name, str, "the estimate") not in ESTIMATES:
        raise unknown("estimate", name, ESTIMATES)
    return name


def judged(cards: int, estimate: str) -> int:
    """So many cards to the nearest step, with halves up, and never under one step."""
    step = ESTIMATES[estimate]
    return step * max((2 * cards + step) // (2 * step), 1)


def as_ace_side_count(points: float) -> float:
    """What each ace more than usual among the cards unseen adds to the running count, for bets."""
    is_number = isinstance(points, Real) and not isinstance(points, bool)
    if not (is_number and -_MOST_FOR_AN_ACE <= points <= _MOST_FOR_AN_ACE):
        raise InputError(f"the ace side count is a number such as 2, not {shown(points)}.")
    return points
