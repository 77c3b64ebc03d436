"""Parses and formats a side bet or bonus as text: a name and optional payouts, as "777:3,3,3"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol

from blackjack.engine.tokens import Tokens, exact, show_tokens
from blackjack.errors import InputError, quoted, unknown

LOSES = -1
"""The payout of an outcome that is written as "-" in a pay table: the stake is lost."""
_MOST_PAID = 100_000


class HasPayTable(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def usual_pays(self) -> Mapping[str, Tokens]:
        """The default X-to-1 payout for each winning outcome, by name, highest first."""


def as_name(words: str) -> str:
    """Normalise a title to a lower-case name, such as "perfect-pairs" for "Perfect Pairs"."""
    return re.sub(r"[ _]+", "-", re.sub(r" ?\+ ?", "+", words.strip().lower()))


def read_pay_table(
    text: str, what: str, kinds: Mapping[str, HasPayTable]
) -> tuple[str, tuple[Tokens, ...]]:
    """Parse a side bet or bonus, such as "777" or "777:3,3,3", into (key in `kinds`, payouts)."""
    typed_name, has_pays, typed_pays = text.strip().lower().partition(":")
    names = {as_name(kind.title): name for name, kind in kinds.items()}
    name = names.get(as_name(typed_name), as_name(typed_name))
    if name not in kinds:
        raise unknown(what, typed_name, kinds)
    title, usual = kinds[name].title, kinds[name].usual_pays
    if not has_pays:
        return name, tuple(usual.values())
    pays = [_read_pay(word, title) for word in typed_pays.replace(",", " ").split()]
    paid = [pay for pay in pays if pay != LOSES]
    if len(pays) != len(usual) or paid[:1] < paid[-1:]:
        lines = ", ".join(usual)
        raise InputError(f"{title} takes {len(usual)} pays, highest first, for: {lines}.")
    return name, tuple(pays)


def _read_pay(word: str, title: str) -> Tokens:
    if word == "-":
        return LOSES
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", word) or Fraction(word) > _MOST_PAID:
        raise InputError(f"{quoted(word)} is not a pay of {title}. Write 25 for 25 to 1.")
    return exact(Fraction(word))


def own_pays(pays: tuple[Tokens, ...], usual: Mapping[str, Tokens]) -> str:
    """The payouts as a suffix for a bet's name, such as ":3,3,3", or "" if they are the `usual`."""
    return "" if pays == tuple(usual.values()) else pays_text(pays)


def pays_text(pays: tuple[Tokens, ...]) -> str:
    return ":" + ",".join(pay_text(pay).replace(",", "") for pay in pays)


def pay_text(pay: Tokens) -> str:
    return "-" if pay == LOSES else show_tokens(pay)
