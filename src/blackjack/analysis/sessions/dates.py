"""Parsing dates and times in common formats. An ambiguous day and month are never guessed."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from blackjack.errors import InputError, quoted, with_tip

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = ("day-first", "month-first", "year-first")
_LONGEST = 60
_OF_A_WORKBOOK = "date "
_CLOCK = re.compile(
    r"(?<![\d:])\d\d?(?::\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?| ?[ap]\.?m\b\.?)", re.IGNORECASE
)
_BARE_CLOCK = re.compile(r"(\d\d?)[.h]?(\d\d)")
"""A time such as 1800 or 19.30, which only its column shows to be one."""
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)
"""A date is parsed with each default. If it lacks a part, the two results differ."""


def has_clock(text: str) -> bool:
    """Whether the text has a time of day, such as 19:30 or 7pm."""
    return bool(_CLOCK.search(text))


def has_date(text: str) -> bool:
    """Whether the text seems to hold a date: it has digits besides a time of day."""
    return bool(re.search(r"\d", _CLOCK.sub("", text))) and not _BARE_CLOCK.fullmatch(text)


def read_clock(texts: Sequence[str], day: datetime.date) -> datetime.datetime:
    """The datetime on `day` at the first time of day, such as 19:30, found in `texts`."""
    from dateutil.parser import parse  # slow to import

    clock = next((found[0] for text in texts if (found := _CLOCK.search(text))), "")
    if not clock and (bare := _BARE_CLOCK.fullmatch(texts[-1])):
        clock = f"{bare[1]}:{bare[2]}"
    if not clock and texts[0].startswith(_OF_A_WORKBOOK):  # which leaves midnight out
        clock = "0:00"
    midnight = datetime.datetime.combine(day, datetime.time())
    try:
        return parse(re.sub("^24:", "0:", clock), default=midnight, ignoretz=True)
    except (ValueError, OverflowError):
        raise InputError(f"{quoted(texts[0])} has no time of day, like 19:30 or 7:30 pm.") from None


def read_date(text: str, order: str) -> datetime.date:
    by_order = readings(text)
    return by_order.get(order) or next(iter(by_order.values()))


def one_date(text: str) -> datetime.date:
    """Parse a single date. Raise InputError if it is ambiguous, as 03/04/2025 is."""
    dates = set(readings(text).values())
    if len(dates) > 1:
        raise InputError(f"{quoted(text)} could be several days. Write it like 2027-03-14.")
    return dates.pop()


@lru_cache(maxsize=50_000)
def readings(text: str) -> dict[str, datetime.date]:
    """The dates that a text could mean, keyed by "day-first", "month-first" or "year-first"."""
    from dateutil.parser import parse  # slow to import

    typed = text.removeprefix(_OF_A_WORKBOOK).strip()
    by_order = {}
    for order in (DAY_FIRST, MONTH_FIRST) if len(typed) <= _LONGEST else ():
        is_day_first = order == DAY_FIRST and not re.match(r"\d{4}", typed)
        with suppress(ValueError, OverflowError):
            one, other = (
                parse(typed, default=default, dayfirst=is_day_first, ignoretz=True)
                for default in _DEFAULTS
            )
            if one.date() == other.date() and _is_in_order(typed, one, order):
                by_order[order] = one.date()
    if re.match(r"\d\d-\d\d-\d\d\b", typed):
        with suppress(ValueError):
            by_order[YEAR_FIRST] = datetime.date.fromisoformat(f"20{typed[:8]}")
    if not by_order:
        raise InputError(f"{quoted(typed)} is not a date with a day, a month and a year.")
    return by_order


def _is_in_order(typed: str, read: datetime.datetime, order: str) -> bool:
    """Whether `read`, parsed from `typed`, has day and month in `order`. dateutil may swap them."""
    numbers = re.search(r"(?<![\d/.-])(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?\d{2,4}", typed)
    if not numbers or re.search("[a-z]{3}", typed[numbers.start() :].lower()):
        return True
    day_and_month = int(numbers[1]), int(numbers[2])
    return (read.day, read.month) == (day_and_month if order == DAY_FIRST else day_and_month[::-1])


def order_of(texts: Sequence[str], given: str | None) -> str | None:
    """The order of these dates' parts, such as "day-first", or None if it makes no difference."""
    in_doubt = [text for text in texts if _depends_on_the_order(text)]
    possible, ruled_out_by = [given] if given else list(ORDERS), ""
    for text in in_doubt:
        if not (left := [order for order in possible if order in readings(text)]):
            if given:
                raise InputError(f"the date {quoted(text)} is not {given}.")
            first = possible[0].removesuffix("-first")
            other = next(iter(readings(text))).removesuffix("-first")
            conflict = f"has its {first} first, but {quoted(text)} its {other}"
            raise InputError(f"the date {quoted(ruled_out_by)} {conflict}.")
        if left != possible:
            possible, ruled_out_by = left, text
    for text in in_doubt:
        if len(dates := dict.fromkeys(readings(text)[order] for order in possible)) > 1:
            form = "{0.day} {0:%B} {0.year}" if YEAR_FIRST in possible else "{0.day} {0:%B}"
            either = " or ".join(map(form.format, dates))
            error = InputError(f"the date {quoted(text)} could be {either}.")
            raise with_tip(error, f"Say which, with --dates {' or '.join(possible)}.")
    return possible[0] if in_doubt else None


def _depends_on_the_order(text: str) -> bool:
    by_order = readings(text)
    return len(by_order) == 1 or len(set(by_order.values())) > 1
