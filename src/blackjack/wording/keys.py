"""The keys and words for actions, the same in every front end."""

import re
from collections.abc import Collection

from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
)
from blackjack.engine.payout import HALF
from blackjack.engine.tokens import in_tokens
from blackjack.errors import InputError, quoted

MOVE_KEYS = {HIT: "h", STAND: "s", DOUBLE: "d", SPLIT: "p", SURRENDER: "r"}
PRACTICE = "Practice: nothing is saved."
OFFER_PRACTICE = "Carry on in practice, with nothing saved?"


def meant(answer: str, legal: Collection[Action]) -> Action | None:
    """The action that a key or a word stands for now, legal or not."""
    if DECLINE in legal and answer in ("y", "yes", "n", "no"):
        return DECLINE if answer[0] == "n" else INSURE if INSURE in legal else SURRENDER
    words = {key: action for action, key in MOVE_KEYS.items()} | {"stay": STAND}
    return words.get(answer) or next((action for action in Action if action == answer), None)


def not_a_choice(answer: str, legal: Collection[Action]) -> InputError:
    keys = ["y", "n"] if DECLINE in legal else [MOVE_KEYS[m] for m in MOVE_KEYS if m in legal]
    choices = f"{', '.join(keys[:-1])} or {keys[-1]}"
    return InputError(f"{quoted(answer)} is not a choice. Type {choices}.")


def offer_question(legal: Collection[Action], bet: int) -> str:
    return f"{'Insurance' if INSURE in legal else 'Surrender now'} for {in_tokens(bet * HALF)}?"


def read_bet(text: str) -> int:
    if not re.fullmatch(r"-?(\d{1,30}|\d{1,3}(,\d{3}){1,9})", text, re.ASCII):
        typed = f"{quoted(text)} is not a bet. " if text else ""
        raise InputError(f"{typed}Type a whole number of tokens, or q to leave.")
    return int(text.replace(",", ""))


def as_sentence(message: object) -> str:
    text = str(message)
    return text[:1].upper() + text[1:]
