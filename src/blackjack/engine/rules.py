"""The rules of a table, as one frozen value."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from typing import Any, TypeVar, cast

from blackjack.engine.cards import ACE, DECK_SIZE, TEN
from blackjack.engine.hand import Hand
from blackjack.errors import InputError, expect, quoted, shown, unknown

_T = TypeVar("_T")
_KINDS: dict[object, type] = {bool: bool, str: str, int: Integral, float: Real}
_HOUSE_STANDS_ON = 17
_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}


def _rule(default: _T, meaning: str, allowed: str, test: Callable[[Any], bool]) -> _T:
    return field(default=default, metadata={"meaning": meaning, "allowed": allowed, "test": test})


def _switch(default: bool, meaning: str) -> bool:
    return _rule(default, meaning, "true or false", lambda _: True)


def _choice(default: str, meaning: str, *others: str) -> str:
    *first, last = (f'"{word}"' for word in (default, *others))
    return _rule(default, meaning, f"{', '.join(first)} or {last}", (default, *others).__contains__)


def _is_payout(text: str) -> bool:
    found = re.fullmatch("([1-9][0-9]{0,2}):([1-9][0-9]{0,2})", text)
    return found is not None and 1 <= int(found[1]) / int(found[2]) <= 10


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`Rules()` is the standard table, `Rules(decks=2)` varies it, and there are presets."""

    decks: int = _rule(6, "Decks in the shoe", "a whole number from 1 to 8", lambda n: 1 <= n <= 8)
    hit_soft_17: bool = _switch(False, "The house hits a soft 17")
    double: str = _choice("any", "Which two cards may double", *_DOUBLE_TOTALS)
    double_after_split: bool = _switch(True, "A split hand may double")
    split_hands: int = _rule(
        4, "Most hands from splitting", "a whole number from 1 to 4", lambda n: 1 <= n <= 4
    )
    resplit_aces: bool = _switch(False, "Split aces may be split again")
    hit_split_aces: bool = _switch(False, "Split aces may take more cards")
    surrender: str = _choice("none", "Giving up half the bet", "late", "early")
    blackjack_pays: str = _rule(
        "3:2", "What a blackjack pays", 'a ratio from "1:1" to "10:1", such as "6:5"', _is_payout
    )
    naturals: bool = _switch(True, "21 on the first two cards is a blackjack")
    peek: bool = _switch(True, "The house checks for a blackjack before play")
    insurance: bool = _switch(True, "Insurance is offered against an ace")
    ties: str = _choice("push", "What a tie is", "house")
    charlie: int = _rule(
        0, "This many cards win at once", "0 (off), 5, 6 or 7", lambda n: n in (0, 5, 6, 7)
    )
    house_max_cards: int = _rule(
        0, "The house stands on this many cards", "0 (off), or 5 and up", lambda n: n == 0 or n >= 5
    )
    penetration: float = _rule(
        0.75, "Share dealt before a shuffle", "a number from 0 to 0.95", lambda x: 0 <= x <= 0.95
    )

    def __post_init__(self) -> None:
        for rule in fields(self):
            value = getattr(self, rule.name)
            kind = _KINDS[rule.type]  # so that NumPy's numbers will do
            fits = isinstance(value, kind) and isinstance(value, bool) == (kind is bool)
            if not fits or not rule.metadata["test"](value):
                allowed = rule.metadata["allowed"]
                raise InputError(f"{rule.name} must be {allowed}, not {shown(value)}.")
            object.__setattr__(self, rule.name, cast(type, rule.type)(value))

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if expect(name, str, "a preset's name").endswith(".toml"):
            raise InputError(f"{quoted(name)} is no preset. Read a file with load_rules().")
        if name.lower() not in PRESETS:
            raise unknown("preset", name, PRESETS)
        return PRESETS[name.lower()]

    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some keys changed."""
        keys = [rule.name for rule in fields(self)]
        for key in changes:
            if key not in keys:
                raise unknown("rule", key, keys)
        return replace(self, **changes)

    @cached_property
    def payout(self) -> Fraction:
        """What a blackjack wins for a bet of 1."""
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @cached_property
    def cut_card(self) -> int:
        """The shoe is shuffled after the round that takes the cards dealt to this number."""
        return max(1, math.ceil(Fraction(str(self.penetration)) * self.decks * DECK_SIZE))


def as_rules(rules: Rules | str) -> Rules:
    return Rules.preset(rules) if isinstance(rules, str) else expect(rules, Rules, "rules")


def is_blackjack(rules: Rules, hand: Hand) -> bool:
    cards = hand.cards
    if len(cards) != 2 or hand.from_split or not rules.naturals:
        return False
    return (cards[0].card_value, cards[1].card_value) in ((ACE, TEN), (TEN, ACE))


def is_charlie(rules: Rules, cards: int) -> bool:
    """Whether so many cards win, if they are not bust."""
    return 0 < rules.charlie <= cards


def house_hits(rules: Rules, score: int, soft: bool, cards: int) -> bool:
    if 0 < rules.house_max_cards <= cards:
        return False
    return score < _HOUSE_STANDS_ON or (score == _HOUSE_STANDS_ON and soft and rules.hit_soft_17)


def total_may_double(rules: Rules, score: int, soft: bool) -> bool:
    return rules.double == "any" or (not soft and score in _DOUBLE_TOTALS[rules.double])


PRESETS: Mapping[str, Rules] = {
    "standard": Rules(),
    "classic": Rules(
        decks=1,
        double="none",
        split_hands=1,
        naturals=False,
        peek=False,
        insurance=False,
        blackjack_pays="1:1",
        penetration=0,
    ),
    "charlie": Rules(
        decks=1,
        split_hands=1,
        insurance=False,
        blackjack_pays="1:1",
        ties="house",
        charlie=5,
        house_max_cards=5,
        penetration=0,
    ),
    "vegas-strip": Rules(decks=4),
    "downtown": Rules(decks=2, hit_soft_17=True, penetration=0.65),
    "atlantic-city": Rules(decks=8, surrender="late"),
    "european": Rules(peek=False, double="9-11", split_hands=2),
    "single-deck": Rules(
        decks=1, hit_soft_17=True, double_after_split=False, blackjack_pays="6:5", penetration=0.5
    ),
}
