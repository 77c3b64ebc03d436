"""The keys and words for actions, the same in every front end."""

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

MOVE_KEYS = {HIT: "h", STAND: "s", DOUBLE: "d", SPLIT: "p", SURRENDER: "r"}
PRACTICE = "Practice: nothing is saved."
OFFER_PRACTICE = "Carry on in practice, with nothing saved?"


def meant(answer: str, legal: Collection[Action]) -> Action | None:
    """The action that a key or a word stands for now, legal or not."""
    if DECLINE in legal and answer in ("y", "yes", "n", "no"):
        return DECLINE if answer[0] == "n" else INSURE if INSURE in legal else SURRENDER
    words = {key: action for action, key in MOVE_KEYS.items()} | {"stay": STAND}
    return words.get(answer) or next((action for action in Action if action == answer), None)


def as_sentence(message: object) -> str:
    text = str(message)
    return text[:1].upper() + text[1:]
