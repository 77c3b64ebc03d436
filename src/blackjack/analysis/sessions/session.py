"""The record of one real casino session, and parsers for typed durations and currencies."""

import datetime
import re
import unicodedata
from typing import NamedTuple

from blackjack.engine.amounts import EXPONENT
from blackjack.errors import InputError, above_zero, quoted

LONGEST_TEXT = 299
NO_DATE = "no date"
_MOST_HOURS, _MOST_MONEY = 10_000, 10**12
_EARLIEST = datetime.date(1950, 1, 1)
_SIGNS = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£"}
_NUMBER = r"(\d{1,5}(?:[.,]\d{1,15})?|[.,]\d{1,15})"
_HOURS, _MINUTES = r"(?:h|hrs?|hours?)\.?", r"(?:m|mins?|minutes?)\.?"
_CLOCK = re.compile(r"(?:(\d{1,3}) days?, )?(\d{1,4}):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?")


class Expectation(NamedTuple):
    """The expected win and standard deviation per hour. `game` describes the rules and bets."""

    game: str
    win_per_hour: float
    sd_per_hour: float

    def checked(self) -> "Expectation":
        if max(abs(self.win_per_hour), self.sd_per_hour) > _MOST_MONEY or self.sd_per_hour < 0:
            raise InputError(f"an hour's expected win and its sd are at most {_MOST_MONEY:,}.")
        return self._replace(game=without_controls(self.game))


class Session(NamedTuple):
    """One real casino session. `date` is None if it is unknown, and `id` is 0 until it is saved."""

    date: datetime.date | None
    hours: float
    net: float
    casino: str = ""
    note: str = ""
    expectation: Expectation = Expectation("", 0, 0)
    id: int = 0

    @property
    def expected(self) -> float:
        return self.hours * self.expectation.win_per_hour

    @property
    def variance(self) -> float:
        return self.hours * self.expectation.sd_per_hour**2

    def checked(self) -> "Session":
        tomorrow = datetime.date.today() + datetime.timedelta(days=1)
        if self.date and not _EARLIEST <= self.date <= tomorrow:
            when = "yet to come" if self.date > tomorrow else "too long ago"
            raise InputError(f"the date {self.date} is {when}.")
        above_zero(self.hours, "the hours", _MOST_HOURS)
        if abs(self.net) > _MOST_MONEY:
            raise InputError(f"a net is at most {_MOST_MONEY:,}, won or lost.")
        if max(len(self.casino), len(self.note)) > LONGEST_TEXT:
            raise InputError(f"a casino or a note has {LONGEST_TEXT} characters at most.")
        casino, note = (without_controls(text).strip() for text in (self.casino, self.note))
        return self._replace(casino=casino, note=note)


def without_controls(text: str) -> str:
    """The text with "?" for each control character, except line breaks and tabs."""
    return "".join(
        "?" if char not in "\n\t" and unicodedata.category(char) in ("Cc", "Cs") else char
        for char in text.replace("\r\n", "\n")
    )


def currency_of(amount: str) -> str:
    """The currency symbol or code in an amount's text, such as "$" or "CAD", or "" if none."""
    found = re.search(r"[a-z]{0,2}[$€£¥]|usd|eur|gbp|cad|aud|chf", amount.lower())
    return _SIGNS.get(found[0], found[0].upper()) if found else ""


def read_hours(text: str) -> float:
    """Parse a duration such as "4.5", "4,5", "4:30", "4h 30m" or "90 min" into hours."""
    typed = text.strip().lower()
    if EXPONENT.fullmatch(typed):
        return float(typed)
    if found := _CLOCK.fullmatch(re.sub(f" ?{_HOURS}$", "", typed)):
        days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return 24 * days + hours + minutes / 60 + seconds / 3600
    if found := re.fullmatch(rf"{_NUMBER} ?{_MINUTES}", typed):
        return float(found[1].replace(",", ".")) / 60
    if found := re.fullmatch(rf"{_NUMBER}(?: ?{_HOURS}(?: ?([0-5]?\d) ?(?:{_MINUTES})?)?)?", typed):
        return float(found[1].replace(",", ".")) + int(found[2] or 0) / 60
    raise InputError(f"{quoted(text)} is not a number of hours, like 4, 4.5 or 4:30.")
