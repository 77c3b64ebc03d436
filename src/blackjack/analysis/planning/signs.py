"""Parsing a game's description: a rules string, with any other players and speed."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from blackjack.engine.rules import Rules

_OTHERS = re.compile(r"\b(\d) others?(?: players?)?\b|\bothers? (\d)\b", re.IGNORECASE)
_SPEED = re.compile(
    r"\b(\d{1,6}) ?(?:(?:rounds|hands) ?)?(?:an|per|/) ?(?:hour|hr|h)\b", re.IGNORECASE
)


class GameWords(NamedTuple):
    sign: str
    others: int | None = None
    per_hour: int | None = None

    @property
    def options(self) -> dict[str, int]:
        """The players and speed that were given, as keywords for a scenario."""
        given = {"others": self.others, "rounds_per_hour": self.per_hour}
        return {name: value for name, value in given.items() if value is not None}


class Case(NamedTuple):
    """One game of a comparison, with the `options` in which it differs from the rest."""

    name: str
    rules: Rules
    options: Mapping[str, Any]


def read_game(text: str) -> GameWords:
    """Split text such as "6D H17 $15, 3 others, 80 an hour" into rules, others and speed."""
    others, speed = _OTHERS.search(text), _SPEED.search(text)
    if not (others or speed):
        return GameWords(text)
    sign = _SPEED.sub("", _OTHERS.sub("", text, count=1), count=1).strip(" ,")
    return GameWords(
        sign, int(others[1] or others[2]) if others else None, int(speed[1]) if speed else None
    )
