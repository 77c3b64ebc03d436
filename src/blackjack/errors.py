"""Every error that blackjack raises on purpose. Each message is fit to show to a user."""

from collections.abc import Iterable
from math import inf
from numbers import Real
from typing import Any, TypeVar

_T = TypeVar("_T")


class BlackjackError(Exception):
    """The base of them all."""


class InputError(BlackjackError, ValueError):
    """A card, rule, chart, count or other input cannot be read or cannot be so."""


class IllegalMoveError(BlackjackError, ValueError):
    """The request makes sense, but the table does not allow it now. Nothing was changed."""


class ShoeTooSmallError(BlackjackError):
    """The cards left may run out before the hand is finished."""


class StorageError(BlackjackError):
    """A file or the saved progress cannot be opened or written."""


def quoted(text: object, limit: int = 40) -> str:
    """A user's text, made safe and short for a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text))
    return f'"{shown[:limit]}..."' if len(shown) > limit else f'"{shown}"'


def expect(value: object, kind: type[_T], name: str) -> _T:
    """The value, if it is of the kind that a library call needs."""
    if not isinstance(value, kind):
        raise InputError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}.")
    return value


def whole(value: object, name: str, least: int, most: float = inf) -> int:
    """The value as an `int`, if it is any kind of whole number in the range."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number: Any = value
        if least <= number <= most and number % 1 == 0:
            return int(number)
    span = f"from {least} up" if most == inf else f"from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number {span}, not {value!r}.")


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not on a list, with the nearest one that is."""
    from difflib import get_close_matches

    known = list(known)
    close = get_close_matches(name.lower(), known, n=1)
    guess = f' Did you mean "{close[0]}"?' if close else ""
    return InputError(f"unknown {kind} {quoted(name)}.{guess} The {kind}s are {', '.join(known)}.")
