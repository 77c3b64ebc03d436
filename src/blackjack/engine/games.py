"""The variants of blackjack. Each is a preset of rules, and they can be mixed."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from blackjack.engine.rules import PRESETS, Rules, changes_from
from blackjack.errors import unknown

BLACKJACK = "blackjack"
PITCH = "pitch"


class Variant(NamedTuple):
    """A variant such as Spanish 21. `names` is a regex for its names in a rules string.

    `marks` names the `Rules` fields that define the variant. These rules change how to play, so a
    user's progress is saved separately for each variant.
    """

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
        "double[ -]?exposure(?: blackjack| bj| 21)?|face[ -]up 21|dealer disclosure|de",
        ("house_shows",),
    ),
    "switch": Variant("Switch", "(?:(?:blackjack|bj)[ -])?switch(?: blackjack)?", ("switch",)),
}
"""Each variant, by the name of its preset."""


@lru_cache(maxsize=32)
def game_of(rules: Rules) -> str:
    """The game's name for saved progress: "blackjack", or the variants in `rules` joined by "+"."""
    changed = changes_from(rules, Rules()).keys()
    names = [name for name, variant in VARIANTS.items() if changed & variant.marks]
    return "+".join(names) or BLACKJACK


def game_chosen(rules: Rules) -> str:
    """The game's name for a menu: as `game_of`, but plain blackjack dealt face down is "pitch"."""
    return PITCH if rules.face_down and game_of(rules) == BLACKJACK else game_of(rules)


def game_named(words: str) -> str:
    """The standard name of the game that a user typed, such as "spanish-21" for "sp21".

    "pitch" gives "blackjack". An unknown name is returned as typed, in lower case.
    """
    typed = words.strip().lower()
    named = [name for name, variant in VARIANTS.items() if re.fullmatch(variant.names, typed)]
    return BLACKJACK if typed == PITCH else next(iter(named), typed)


@lru_cache(maxsize=32)
def usual_table(game: str) -> Rules:
    return mix_of(_variants_in(game))


def game_title(game: str) -> str:
    return " with ".join(VARIANTS[name].title for name in _variants_in(game)) or "Blackjack"


def mix_of(variants: Iterable[str]) -> Rules:
    """The default `Rules` with the changes of all the named variants, such as "free-bet"."""
    keys: dict[str, Any] = {}
    for name in variants:
        keys |= changes_from(PRESETS[name], Rules())
    return Rules(**keys)


@lru_cache(maxsize=32)
def nearest_variant(rules: Rules) -> str | None:
    """The name of the variant whose preset is closest to `rules`, or None if "standard" is."""
    names = ["standard", *(name for name in VARIANTS if name in game_of(rules))]
    nearest = min(reversed(names), key=lambda name: len(changes_from(rules, PRESETS[name])))
    return nearest if nearest in VARIANTS else None


def _variants_in(game: str) -> list[str]:
    names = [] if game == BLACKJACK else game.split("+")
    for name in names:
        if name not in VARIANTS:
            raise unknown("game", name, [BLACKJACK, *VARIANTS])
    return names
