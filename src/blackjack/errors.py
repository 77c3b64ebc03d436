"""Every error that blackjack raises on purpose. Each message is fit to show to a user."""

from collections.abc import Iterable, Sequence
from math import inf
from numbers import Rational, Real
from typing import Any, TypeVar

_T = TypeVar("_T")
_Error = TypeVar("_Error", bound=Exception)
_LONG_NUMBER = 10**30
JOINERS = "\u200c\u200d"
"""Zero-width joiners. They are invisible, but Persian words and many emoji need them."""


class BlackjackError(Exception):
    """The base class of blackjack's errors."""


class InputError(BlackjackError, ValueError):
    """A card, rule, chart, count or other input is unreadable or invalid."""


class IllegalMoveError(BlackjackError, ValueError):
    """The request makes sense, but the table does not allow it now. Nothing was changed."""


class ShoeTooSmallError(BlackjackError):
    """The cards left may run out before the hand is finished."""


class StorageError(BlackjackError):
    """The saved progress, or another file, cannot be opened or written."""


class OutputError(StorageError):
    """A file that the user asked for cannot be written."""


class Signalled(KeyboardInterrupt):
    """Raised when an OS signal asks the program to end. It unwinds the stack as Ctrl-C does."""

    def __init__(self, signal: int) -> None:
        self.exit_code = 128 + signal  # as shells report it


def as_text(value: object) -> str:
    """Return `str(value)`, or "a very long number" where `str` fails on thousands of digits."""
    try:
        return str(value)
    except ValueError:
        return "a very long number"


def printable(text: object) -> str:
    """A user's text with "?" for each control or other unprintable character."""
    return "".join(char if char.isprintable() or char in JOINERS else "?" for char in as_text(text))


def quoted(text: object, limit: int = 40) -> str:
    """A user's text, made safe and short for a one-line message."""
    whole_text = as_text(text)
    cut = "..." if len(whole_text) > limit else ""
    return f'"{printable(whole_text[:limit])}{cut}"'


def shown(value: object) -> str:
    """Describe any value briefly and safely, for an error message."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Rational):
        longest = max(abs(int(value.numerator)), int(value.denominator))
        if longest > _LONG_NUMBER:
            return "a very long number"
    if value is None or isinstance(value, Real):
        return str(value)
    return f"a value of type {type(value).__name__}"


def expect(value: object, kind: type[_T], name: str) -> _T:
    """Return the value if it is of type `kind`, or raise an `InputError`."""
    if not isinstance(value, kind):
        raise InputError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}.")
    return value


def whole(value: Any, name: str, least: int, most: float = inf) -> int:
    """Return a whole number in the range as an `int`, or raise an `InputError`."""
    if _is_number(value) and least <= value <= most and value % 1 == 0:
        return int(value)
    span = f"from {least} up" if most == inf else f"from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number {span}, not {shown(value)}.")


def number_in(value: Any, name: str, least: float, most: float) -> float:
    """Return a number from `least` to `most`, as an `int` if it is whole, or raise `InputError`."""
    if _is_number(value) and least <= value <= most:
        return int(value) if value % 1 == 0 else float(value)
    raise InputError(f"{name} must be from {least:,.10g} to {most:,.10g}, not {shown(value)}.")


def above_zero(value: Any, name: str, most: float = 1e15) -> float:
    """Return an amount such as a bankroll, or raise `InputError` unless it is above 0."""
    if _is_number(value) and 0 < value <= most:
        return number_in(value, name, 0, most)
    raise InputError(f"{name} must be above 0 and at most {most:,.10g}, not {shown(value)}.")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def listed(things: Sequence[str], conjunction: str = "and") -> str:
    """Join items in prose, such as "1 round, 2 answers and 3 lessons"."""
    return f" {conjunction} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Suggest the known name closest to `name`, as ' Did you mean "x"?', or "" if none is close."""
    from difflib import get_close_matches  # it would slow every start

    close = get_close_matches(name.lower()[:100], known, n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """An `InputError` for an unknown `name`, which suggests the closest and lists all `known`."""
    known = list(known)
    guess = did_you_mean(name, known)
    kinds = f"{kind}es" if kind.endswith("s") else f"{kind}s"
    return InputError(f"unknown {kind} {quoted(name)}.{guess} The {kinds} are {', '.join(known)}.")


def reason(error: OSError) -> str:
    """Why the system refused, such as "no such file or directory"."""
    return (error.strerror or str(error)).lower()


def with_tip(error: _Error, tip: str) -> _Error:
    """Add a hint, such as a flag to try, to an error and return it. Only the terminal shows it."""
    error.add_note(tip)
    return error


def tip_of(error: BaseException) -> str:
    return " ".join(getattr(error, "__notes__", ()))
