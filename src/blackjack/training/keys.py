"""The keys and words for answers, the same in every front end."""

import re
from collections.abc import Collection
from fractions import Fraction

from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    offer_in,
)
from blackjack.errors import InputError, listed, quoted, with_tip

MOVE_KEYS = {HIT: "h", STAND: "s", DOUBLE: "d", SPLIT: "p", SURRENDER: "r"}
_ACTIONS = {
    **{str(action): action for action in Action},
    **{key: action for action, key in MOVE_KEYS.items()},
    "stay": STAND,
    "keep": DECLINE,
    "rescue": SURRENDER,
    **dict.fromkeys(("redouble", "free double"), DOUBLE),
    "free split": SPLIT,
}
_YES, _NO = ("y", "yes"), ("n", "no")


def read_action(answer: str, legal: Collection[Action]) -> Action:
    """Parse a typed key or word as an action, legal or not.

    If `legal` has an offer such as insurance, "y" takes it and "n" declines it.
    """
    if DECLINE in legal and answer in _NO:
        return DECLINE
    if answer in _YES and (offer := offer_in(legal)):
        return offer
    if answer not in _ACTIONS:
        raise not_a_choice(answer, legal)
    return _ACTIONS[answer]


def not_a_choice(answer: str, legal: Collection[Action]) -> InputError:
    keys = ["y", "n"] if DECLINE in legal else [MOVE_KEYS[m] for m in MOVE_KEYS if m in legal]
    choices = listed(keys, "or")
    return with_tip(InputError(f"{quoted(answer)} is not a choice."), f"Type {choices}.")


def yes_or_no(answer: str) -> bool:
    if answer not in _YES + _NO:
        raise with_tip(InputError(f"{quoted(answer)} is not an answer."), "Type y or n.")
    return answer in _YES


def read_count(text: str) -> Fraction:
    number = text.strip().replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,5}(\.\d{0,4})?|\.\d{1,4})", number):
        raise InputError("Give a number, like 3 or -1.5.")
    return Fraction(number)
