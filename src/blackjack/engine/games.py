"""The games of the casino's floor. Each is a preset of rule keys, and they can be mixed."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from blackjack.engine.rules import PRESETS, Rules, changes_from
from blackjack.errors import unknown

BLACKJACK = "blackjack"
PITCH = "pitch"


class Variant(NamedTuple):
    """`names` is a pattern of what signs call it. A table that has any of its `marks` plays so
    differently from blackjack that what is learned at one does not hold at the other."""

    title: str
    names: str
    marks: tuple[str, ...]


VARIANTS: Mapping[str, Variant] = {
    "free-bet": Variant(
        "Free Bet", "free[ -]?bets?(?: blackjack| bj| 21)?", ("free_doubles", "free_splits")
    ),
    "spanish-21": Variant(
        "Spanish 21", "spanish[ -]?(?:21|twenty[ -]one|blackjack)|sp21", ("spanish_decks",)
    ),
    "double-exposure": Variant(
        "Double Exposure",
        "double[ -]?exposure(?: blackjack| bj| 21)?|face[ -]up 21|dealer disclosure",
        ("house_shows",),
    ),
    "switch": Variant("Switch", "(?:(?:blackjack|bj)[ -])?switch(?: blackjack)?", ("switch",)),
}
"""By the name of its preset."""


@lru_cache(maxsize=32)
def game_of(rules: Rules) -> str:
    """What progress at a table is filed under: "blackjack", a variant, or several joined by +."""
    changed = changes_from(rules, Rules()).keys()
    return "+".join(name for name, it in VARIANTS.items() if changed & it.marks) or BLACKJACK


def game_chosen(rules: Rules) -> str:
    """The game as a menu has it, where pitch stands apart from blackjack."""
    return PITCH if rules.face_down and game_of(rules) == BLACKJACK else game_of(rules)


def game_named(words: str) -> str:
    """By any name that a sign gives it. A pitch game is blackjack."""
    typed = words.strip().lower()
    named = [name for name, it in VARIANTS.items() if re.fullmatch(it.names, typed)]
    return BLACKJACK if typed == PITCH else next(iter(named), typed)


@lru_cache(maxsize=32)
def usual_table(game: str) -> Rules:
    return mix_of(_variants_in(game))


def game_title(game: str) -> str:
    return " with ".join(VARIANTS[name].title for name in _variants_in(game)) or "Blackjack"


def mix_of(variants: Iterable[str]) -> Rules:
    """The standard table, with all that each of them changes."""
    keys: dict[str, Any] = {}
    for name in variants:
        keys |= changes_from(PRESETS[name], Rules())
    return Rules(**keys)


@lru_cache(maxsize=32)
def nearest_variant(rules: Rules) -> str | None:
    """The one that a table is most briefly described from, unless that is the standard table."""
    names = ["standard", *(name for name in VARIANTS if name in game_of(rules))]
    nearest = min(reversed(names), key=lambda name: len(changes_from(rules, PRESETS[name])))
    return nearest if nearest in VARIANTS else None


def _variants_in(game: str) -> list[str]:
    names = [] if game == BLACKJACK else game.split("+")
    for name in names:
        if name not in VARIANTS:
            raise unknown("game", name, [BLACKJACK, *VARIANTS])
    return names
