"""Saying a line and asking a question."""

import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeVar

from blackjack.engine.actions import Action
from blackjack.errors import IllegalMoveError, InputError, StorageError, quoted
from blackjack.wording.charset import STAND_INS
from blackjack.wording.keys import MOVE_KEYS, OFFER_PRACTICE, as_sentence

_T = TypeVar("_T")


class Leave(Exception):  # noqa: N818 (it is no error)
    """The user typed q, or the input ended."""


def say(text: str = "", end: str = "\n") -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, STAND_INS).decode(encoding), end=end, flush=True)


def ask(question: str, read: Callable[[str], _T | None]) -> _T:
    """Ask until `read` makes something of the answer. What it refuses gets the reason."""
    while True:
        say(question, end="")
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not (sys.stdin.isatty() and sys.stdout.isatty()):
            say()  # no terminal has echoed the end of the line
        answer = line.strip().lstrip("\ufeff").lower()
        if not line or answer in ("q", "quit"):
            raise Leave
        try:
            if (meaning := read(answer)) is not None:
                return meaning
        except (InputError, IllegalMoveError) as refusal:
            say(str(refusal))


def yes_or_no(answer: str) -> bool:
    if answer not in ("y", "yes", "n", "no"):
        raise InputError(f"{quoted(answer)} is not an answer. Type y or n.")
    return answer.startswith("y")


def move_prompt(legal: Collection[Action]) -> str:
    moves = ", ".join(f"{move} ({key})" for move, key in MOVE_KEYS.items() if move in legal)
    return f"{moves.capitalize()}: "


def offer_practice(trouble: StorageError) -> None:
    """Say why nothing can be saved. Unless the user wants to go on, that ends the program."""
    say(as_sentence(trouble))
    with suppress(Leave):
        if ask(f"{OFFER_PRACTICE} (y/n): ", yes_or_no):
            return
    raise trouble
