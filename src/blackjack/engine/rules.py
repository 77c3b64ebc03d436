"""The rules of a table, as one frozen value.

A new field needs an entry in `rule_descriptions`. It takes effect in `actions` (what a hand may
do), `payout` (what it is paid) or `house_hits` below (when the dealer draws).
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from blackjack.engine.cards import Card
from blackjack.engine.deck import ONE_DECK, SPANISH_DECK, Counts, Deck, count_values
from blackjack.engine.presets import PRESET_KEYS
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rule_field import checked
from blackjack.errors import InputError, expect, quoted, unknown

_HOUSE_STANDS_ON = 17


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A table's rules. `Rules()` is the standard game, and `Rules.preset(name)` a named one."""

    decks: int = 6
    hit_soft_17: bool = False
    double: str = "any"  # or "9-11", "10-11", "none"
    double_after_split: bool = True
    split_hands: int = 4  # the most that splits may make
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: str = "none"  # or "late", "early", "early-ten"
    blackjack_pays: str = "3:2"
    naturals: bool = True  # 21 on two cards is a blackjack
    peek: bool = True  # for a blackjack, before play
    insurance: bool = True
    ties: str = "push"  # or "house"
    charlie: int = 0  # so many cards win at once; 0 is off
    house_max_cards: int = 0  # 0 is no limit
    penetration: float = 0.75  # the share dealt before a shuffle
    house_22_pushes: bool = False
    min_bet: int = 1
    max_bet: int | None = None
    side_bets: tuple[str, ...] = ()
    spanish_decks: bool = False  # no 10s
    double_any_cards: bool = False
    redoubles: int = 0
    rescue: bool = False  # a doubled hand may surrender
    twenty_one_wins: bool = False
    blackjack_ties: str = "push"  # or "player"
    bonuses: tuple[str, ...] = ()  # 21s that are paid more
    blackjack_takes: str = "all"  # or "original", where it has not peeked
    free_doubles: bool = False
    free_splits: bool = False
    face_down: bool = False  # a pitch game
    house_shows: int = 1  # cards face up
    switch: bool = False  # two boxes may swap their second cards
    peek_under_ten: bool = True
    mid_shoe_entry: bool = True  # a player may watch, and then start to bet

    def __post_init__(self) -> None:
        for key in fields(self):
            if (value := getattr(self, key.name)) is not key.default:
                object.__setattr__(self, key.name, checked(key, about(key), value))
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise InputError(
                f"the maximum bet ({self.max_bet:,}) is under the minimum ({self.min_bet:,})."
            )
        if clash := _clash(self):
            raise InputError(clash)

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if expect(name, str, "a preset's name").endswith(".toml"):
            raise InputError(f"{quoted(name)} is no preset. Read a file with load_rules().")
        if name.lower() not in PRESETS:
            raise unknown("preset", name, PRESETS)
        return PRESETS[name.lower()]

    def replace(self, /, **changes: Any) -> "Rules":
        """A copy of the rules with the given fields changed."""
        keys = [key.name for key in fields(self)]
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
        """The cut card's position: once this many cards are dealt, the round is the shoe's last."""
        share = Fraction(self.penetration).limit_denominator(10**9)  # so that 5/6 is just that
        return max(1, math.ceil(share * shoe_size(self)))


def _clash(rules: Rules) -> str | None:
    """An error message if two of the rules conflict, or None."""
    is_early = surrender_is_early(rules)
    exposed = "a dealer who shows both cards does not go with"
    if rules.house_shows == 2 and rules.naturals and not rules.peek:
        return f"{exposed} no peek: its blackjack is in plain sight."
    if rules.house_shows == 2 and is_early:
        return f"{exposed} early surrender: its blackjack ends the round at once."
    if rules.house_shows == 2 and rules.switch:
        return f"{exposed} switch: that choice is made against one upcard."
    if rules.switch and is_early:
        return "switch does not go with early surrender: a hand given up has no card to swap."
    if rules.switch and rules.face_down:
        return "switch does not go with cards dealt face down: they are swapped in sight."
    return None


@lru_cache(maxsize=32)
def without_stakes(rules: Rules) -> Rules:
    """A copy with defaults for the betting rules and `face_down`, which change no hand's value."""
    return replace(
        rules, min_bet=1, max_bet=None, side_bets=(), mid_shoe_entry=True, face_down=False
    )


def is_usual_in(rules: Rules, keys: Collection[str]) -> bool:
    """Whether the fields named in `keys`, and all the rules marked `is_rare`, are at defaults."""
    checked_keys = [key for key in fields(rules) if key.name in keys or about(key).is_rare]
    play = without_stakes(rules)
    return all(getattr(play, key.name) == key.default for key in checked_keys)


def changes_from(rules: Rules, base: Rules) -> dict[str, Any]:
    """The fields in which `rules` differs from `base`, as {name: value in `rules`}."""
    values = {key.name: getattr(rules, key.name) for key in fields(rules)}
    return {name: value for name, value in values.items() if value != getattr(base, name)}


def has_insurance(rules: Rules) -> bool:
    return rules.insurance and rules.naturals and rules.house_shows == 1


def boxes_a_bet(rules: Rules) -> int:
    return 2 if rules.switch else 1


def one_deck(rules: Rules) -> tuple[Card, ...]:
    return SPANISH_DECK if rules.spanish_decks else ONE_DECK


def deck_size(rules: Rules) -> int:
    return len(one_deck(rules))


def shoe_size(rules: Rules) -> int:
    return deck_size(rules) * rules.decks


def new_shoe(rules: Rules) -> list[Card]:
    return list(one_deck(rules) * rules.decks)


def new_deck(rules: Rules, rng: Random) -> Deck:
    """The table's shoe, to be shuffled and dealt."""
    return Deck(rules.decks, rng=rng, one_deck=one_deck(rules))


@lru_cache(maxsize=32)
def full_shoe(rules: Rules) -> Counts:
    return count_values(new_shoe(rules))


def is_charlie(rules: Rules, cards: int) -> bool:
    """Whether a hand of this many cards wins at once, if it is not bust."""
    return 0 < rules.charlie <= cards


def house_hits(rules: Rules, score: int, soft: bool, cards: int) -> bool:
    """Whether the dealer takes another card. The table, solver and simulator all ask this."""
    if 0 < rules.house_max_cards <= cards:
        return False
    if score == _HOUSE_STANDS_ON:
        return soft and rules.hit_soft_17
    return score < _HOUSE_STANDS_ON


def surrender_is_early(rules: Rules) -> bool:
    """Whether a surrender holds even against a dealer blackjack."""
    return rules.surrender in ("early", "early-ten")


PRESETS: Mapping[str, Rules] = {name: Rules(**keys) for name, keys in PRESET_KEYS.items()}
