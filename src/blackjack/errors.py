"""Every error that blackjack raises on purpose. Each message is fit to show to a user."""

from collections.abc import Iterable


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


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not on a list, with the nearest one that is."""
    from difflib import get_close_matches

    known = list(known)
    close = get_close_matches(name.lower(), known, n=1)
    guess = f' Did you mean "{close[0]}"?' if close else ""
    return InputError(f"unknown {kind} {quoted(name)}.{guess} The {kind}s are {', '.join(known)}.")
