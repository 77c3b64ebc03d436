"""Bonus payouts for special 21s, such as 7-7-7 or a five-card 21, as in Spanish 21."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from blackjack.engine.pay_tables import own_pays, read_pay_table
from blackjack.engine.tokens import Tokens
from blackjack.errors import InputError, quoted


class Kind(NamedTuple):
    """A type of bonus for a special 21.

    `run` is the card values needed, such as "678". It is "" if any values will do.
    """

    title: str
    usual_pays: Mapping[str, Tokens]
    run: str = ""


def _kind(title: str, lines: tuple[str, str, str], run: str = "") -> Kind:
    return Kind(title, dict(zip(lines, (3, 2, Fraction(3, 2)), strict=True)), run)


BONUSES: Mapping[str, Kind] = {
    "long-21": _kind("long 21", ("21 in seven or more", "six-card 21", "five-card 21")),
    "678": _kind("6-7-8", ("6-7-8 in spades", "suited 6-7-8", "mixed 6-7-8"), run="678"),
    "777": _kind("7-7-7", ("7-7-7 in spades", "suited 7-7-7", "mixed 7-7-7"), run="777"),
}


@dataclass(frozen=True)
class Bonus:
    """A bonus for a special 21, such as "777", and its X-to-1 payouts, best hand first."""

    name: str
    pays: tuple[Tokens, ...]

    @property
    def run(self) -> str:
        return BONUSES[self.name].run

    @property
    def lines(self) -> list[tuple[str, Tokens]]:
        return list(zip(BONUSES[self.name].usual_pays, self.pays, strict=True))

    @property
    def in_words(self) -> str:
        kind = BONUSES[self.name]
        return kind.title + own_pays(self.pays, kind.usual_pays)

    def __str__(self) -> str:
        """The bonus's name and any custom payouts, in the form that `read_bonus` parses."""
        return self.name + own_pays(self.pays, BONUSES[self.name].usual_pays)


@lru_cache(maxsize=64)
def read_bonus(text: str) -> Bonus:
    """Parse a bonus for a special 21: a name and optional payouts, as in "777" or "777:3,3,3"."""
    for name, kind in BONUSES.items():
        text = text.replace(kind.title, name)
    bonus = Bonus(*read_pay_table(text, "bonus", BONUSES))
    if min(bonus.pays) < 1:
        raise InputError(f"{quoted(text)} pays less than a plain win, so it is no bonus.")
    return bonus
