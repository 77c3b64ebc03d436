"""Parsing a game's description: a rules string, with any other players and speed."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile, product
from typing import Any, NamedTuple, TypeVar

from blackjack.analysis.planning.defaults import MOST_CASES
from blackjack.engine.rules import Rules
from blackjack.engine.sign import is_a_sign, name_on
from blackjack.errors import InputError, printable, with_tip
from blackjack.report.figures import counted

_Count = TypeVar("_Count")
_Rate = TypeVar("_Rate")
_OTHERS = re.compile(r"\b(\d) others?(?: players?)?\b|\bothers? (\d)\b", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)])\s+")
_AFTER_A_NAME = re.compile(r"\t| [-–—] ")
_SPEED = re.compile(
    r"\b(\d{1,6}) ?(?:(?:rounds|hands) ?)?(?:an|per|/) ?(?:hour|hr|h)\b", re.IGNORECASE
)


class GameWords(NamedTuple):
    """A game's description, parsed into its rules string (`sign`), other players and speed.

    `name` is the text before a colon, or else all the text.
    """

    sign: str
    others: int | None = None
    per_hour: int | None = None
    name: str = ""

    @property
    def options(self) -> dict[str, int]:
        """The players and speed that were given, as keywords for a scenario."""
        given = {"others": self.others, "rounds_per_hour": self.per_hour}
        return {name: value for name, value in given.items() if value is not None}


class Case(NamedTuple):
    """One game to compare: its name, its rules, and any keyword `options` of its own."""

    name: str
    rules: Rules
    options: Mapping[str, Any]


def read_game(text: str) -> GameWords:
    """Split text such as "6D H17 $15, 3 others, 80 an hour" into rules, others and speed."""
    others, speed = _OTHERS.search(text), _SPEED.search(text)
    if not (others or speed):
        return GameWords(text, name=name_on(text) or text)
    sign = _SPEED.sub("", _OTHERS.sub("", text, count=1), count=1).strip(" ,")
    return GameWords(
        sign,
        int(others[1] or others[2]) if others else None,
        int(speed[1]) if speed else None,
        name_on(sign) or text,
    )


def games_in(text: str) -> list[str]:
    """The tables in a pasted list, one to a line, without any title, bullets or repeats."""
    lines = (_as_a_game(line) for line in text.replace("\ufeff", "").splitlines())
    games = list(dict.fromkeys(filter(None, lines)))
    return list(dropwhile(_is_a_title, games)) or games


def _as_a_game(line: str) -> str:
    """Tidy one line of a pasted list of games: drop any bullet and extra spaces. A name that is
    followed by a tab or a dash, and then rules, becomes "name: rules"."""
    line = _BULLET.sub("", line.strip())
    name, *rest = _AFTER_A_NAME.split(line, maxsplit=1)
    if rest and ":" not in name and not _has_rules(name) and _has_rules(rest[0]):
        line = f"{name}: {rest[0]}"
    return " ".join(line.split())


def _is_a_title(line: str) -> bool:
    return " " in line and not _has_rules(line) and not read_game(line).options and ": " not in line


def _has_rules(text: str) -> bool:
    """Whether the text is a rules string, or has a word of one such as "6D" or "H17"."""
    codes = [word for word in re.split(r"[\s,]+", text) if re.search(r"\d", word)]
    return any(map(is_a_sign, [text, *codes]))


def with_miss_rates(counts: Sequence[_Count], rates: Sequence[_Rate]) -> list[tuple[_Count, _Rate]]:
    """A list of (counting system, miss rate) pairs, matched by position. If either sequence has
    only one item, that item is paired with every item of the other."""
    if len(counts) == len(rates):
        return list(zip(counts, rates, strict=True))
    if 1 not in (len(counts), len(rates)):
        raise InputError(f"give one miss rate, or one for each of the {len(counts)} counts.")
    return list(product(counts, rates))


def cases_of(
    tables: Sequence[Case],
    penetrations: Sequence[object],
    counters: Sequence[tuple[object, object]],
    others: Sequence[int | None],
) -> list[Case]:
    """A game for each table, penetration, (count, miss rate) and number of other players.

    Each is named by what sets it apart from the rest.
    """
    choices: list[Sequence[Any]] = [tables, penetrations or [None], counters, others]
    if not 2 <= math.prod(map(len, choices)) <= MOST_CASES:
        error = InputError(f"compare takes 2 to {MOST_CASES} cases.")
        raise with_tip(error, "Repeat --rules, --count, --others or --penetration.")
    cases = []
    for table, depth, (count, miss_rate), company in product(*choices):
        rules = table.rules if depth is None else table.rules.replace(penetration=depth)
        dealt = f"{100 * rules.penetration:.3g}% dealt"
        names = table.name, dealt, _counter_name(count, miss_rate), counted(company or 0, "other")
        name = ", ".join(name for name, each in zip(names, choices, strict=True) if len(each) > 1)
        options = {"count": count, "others": company, "miss_rate": miss_rate, **table.options}
        cases.append(Case(printable(name), rules, options))
    return cases


def _counter_name(count: object, miss_rate: object) -> str:
    has_slips = isinstance(miss_rate, int | float) and miss_rate
    return f"{count}, missing {miss_rate:.1%}".replace(".0%", "%") if has_slips else str(count)
