"""Counting systems."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from blackjack.engine.cards import ACE, RED_SUITS, TEN, VALUES, Card, value_name
from blackjack.engine.deck import Counts, Unseen
from blackjack.engine.rules import Rules, deck_size, full_shoe
from blackjack.errors import InputError, as_text, expect, quoted, unknown, whole

LARGEST_STEP = 127
SYSTEMS: Mapping[str, str] = {
    "hi-lo": "-1 1 1 1 1 1 0 0 0 -1",
    "ko": "-1 1 1 1 1 1 1 0 0 -1",
    "hi-opt-1": "0 0 1 1 1 1 0 0 0 -1",
    "hi-opt-2": "0 1 1 2 2 1 1 0 0 -2",
    "omega-2": "0 1 1 2 2 2 1 0 -1 -2",
    "zen": "-1 1 1 2 2 2 1 0 0 -2",
    "halves": "-1 0.5 1 1 1.5 1 0.5 0 -0.5 -1",
    "red-7": "-1 1 1 1 1 1 0.5 0 0 -1",
    "kiss-3": "-1 0.5 1 1 1 1 1 0 0 -1",
}
"""The tags of A, 2 to 9, and the tens. A tag that depends on colour is the mean of both."""
_BY_COLOUR = {"red-7": (7, 1), "kiss-3": (2, -1)}
"""The card value whose tag depends on colour, and the steps that a red one is above the mean."""
_TITLES = {
    "ko": "KO",
    "hi-opt-1": "Hi-Opt I",
    "hi-opt-2": "Hi-Opt II",
    "omega-2": "Omega II",
    "red-7": "Red 7",
    "kiss-3": "KISS III",
}
_KISS_STARTS = {1: 18, 2: 17, 3: 16, 4: 14, 5: 12, 6: 10, 7: 8, 8: 6}
"""KISS III's starting count by decks (Fred Renzey, bj21.com, 2001). 3, 5 and 7 are interpolated."""
LOWEST_START, HIGHEST_START = -60, 100
FLOOR, TRUNCATE, ROUND = "floor", "truncate", "round"
ROUNDINGS = {FLOOR: "rounded down", TRUNCATE: "rounded towards 0", ROUND: "rounded to the nearest"}


@dataclass(frozen=True)
class System:
    """A card counting system. The tag of each card value, aces first, is `steps[i] / scale`.

    `rounding` is how a true count is made whole: down, towards 0 or to the nearest (halves up).
    `own_start` overrides an unbalanced system's initial running count.
    """

    name: str
    steps: tuple[int, ...]
    scale: int
    rounding: str = FLOOR
    own_start: int | None = None

    @property
    def tags(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(step, self.scale) for step in self.steps)

    @property
    def title(self) -> str:
        return _TITLES.get(self.name, self.name.title())

    @property
    def by_colour(self) -> tuple[int, int]:
        return _BY_COLOUR.get(self.name, (ACE, 0))

    def steps_of(self, card: Card) -> int:
        value, more = self.by_colour
        if card.card_value != value:
            more = 0
        return self.steps[card.card_value - 1] + (more if card.suit in RED_SUITS else -more)

    def tag_of(self, card: Card) -> Fraction:
        return Fraction(self.steps_of(card), self.scale)

    def counts_as(self, other: "System") -> bool:
        return (self.tags, self.by_colour) == (other.tags, other.by_colour)

    def identity(self, rules: Rules) -> object:
        """A cache key for the system: its tags, rounding and starting count, but not its name."""
        return self.tags, self.by_colour, self.rounding, self.start(rules)

    def is_balanced(self, rules: Rules) -> bool:
        """Whether the tags of a full shoe add up to 0. With Spanish decks, they seldom do."""
        return self._total(full_shoe(rules)) == 0

    def count_name(self, rules: Rules) -> str:
        return "true count" if self.is_balanced(rules) else "running count"

    def first_step(self, rules: Rules) -> int:
        """The initial running count, multiplied by `scale` to make it an integer.

        By default an unbalanced count starts low enough to end a shoe on the sum of one deck's
        tags. Red 7 ends on 0, following Arnold Snyder.
        """
        if self.own_start is not None and not self.is_balanced(rules):
            return self.own_start * self.scale
        if self.name == "kiss-3" and not rules.spanish_decks:
            return _KISS_STARTS[rules.decks] * self.scale
        decks_low = rules.decks if self.name == "red-7" else rules.decks - 1
        return -(self._total(full_shoe(rules)) // rules.decks) * decks_low

    def start(self, rules: Rules) -> Fraction:
        return Fraction(self.first_step(rules), self.scale)

    def pivot(self, rules: Rules) -> Fraction:
        """The pivot: the running count that gives the same edge at any depth. Shoes end on it."""
        return Fraction(self.first_step(rules) + self._total(full_shoe(rules)), self.scale)

    def running(self, unseen: Counts, rules: Rules) -> Fraction:
        seen = self._total(full_shoe(rules)) - self._total(unseen)
        return Fraction(self.first_step(rules) + seen, self.scale)

    def count(self, unseen: Counts, rules: Rules) -> int:
        """The count for bets and indices: the true count, or the running count if unbalanced."""
        return self.convert(self.running(unseen, rules), sum(unseen), rules)

    def convert(self, running: Fraction, cards_unseen: int, rules: Rules) -> int:
        if not self.is_balanced(rules):
            return math.floor(running)
        return self.rounded(running * deck_size(rules) / max(cards_unseen, 1))

    def rounded(self, true_count: Fraction) -> int:
        if self.rounding == TRUNCATE:
            return math.trunc(true_count)
        return math.floor(true_count + Fraction(self.rounding == ROUND, 2))

    @property
    def nudges(self) -> tuple[float, float]:
        """The offsets that make floor(true count + offset) round as this system does, as a pair:
        (for counts from 0 up, for negative counts)."""
        return {FLOOR: (0, 0), ROUND: (0.5, 0.5), TRUNCATE: (0, 1 - 1e-7)}[self.rounding]

    def _total(self, counts: Counts) -> int:
        """The sum of the cards' tags, times `scale`. Cards of unknown colour count as half red."""
        total = sum(step * count for step, count in zip(self.steps, counts, strict=True))
        value, more = self.by_colour
        if more and isinstance(counts, Unseen):
            total += more * (2 * counts.red[value - 1] - counts[value - 1])
        return total


def signed(number: float | Fraction) -> str:
    """Format a count with its sign, such as +3, 0 or -1.5."""
    return f"{float(number):+g}" if number else "0"


def tags_text(system: System, rules: Rules) -> str:
    """The tags in words, such as "Count Hi-Lo: +1 for 2 3 4 5 6; 0 for 7 8 9; -1 for 10 A"."""
    cards: dict[Fraction, list[str]] = defaultdict(list)
    for name in map(value_name, (*VALUES[1:], ACE)):
        red, black = (system.tag_of(Card(suit, name)) for suit in "HS")
        for tag, colour in {red: "red ", black: "black "}.items():
            cards[tag].append(name if red == black else f"({colour}{name})")
    parts = [f"{signed(tag)} for {' '.join(cards[tag])}" for tag in sorted(cards, reverse=True)]
    if not system.is_balanced(rules):
        parts.append(f"it starts at {signed(system.start(rules))}")
    if system.rounding != FLOOR:
        has = "the true count is" if system.is_balanced(rules) else "it has no true count to be"
        parts.append(f"{has} {ROUNDINGS[system.rounding]}")
    return f"Count {system.title}: {'; '.join(parts)}"


def as_system(
    count: str | Sequence[float], rounding: str = FLOOR, start: int | None = None
) -> System:
    """A system by name, or from ten tags."""
    if expect(rounding, str, "the rounding") not in ROUNDINGS:
        raise unknown("rounding", rounding, ROUNDINGS)
    if isinstance(count, Iterable) and not isinstance(count, str):
        text = " ".join(as_text(tag) for tag in count)
    else:
        text = as_text(count)
    text = text.strip().lower().replace("−", "-")
    if text[:1].isalpha() and text not in SYSTEMS:
        raise unknown("counting system", text, SYSTEMS)
    words = SYSTEMS.get(text, text).replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[-+]?(\d{1,3}(\.\d{1,2})?|\.\d{1,2}|\d/[1-9])", word):
            raise InputError(f"{quoted(word)} is not a tag. Tags are numbers like -1, 0 or 1.5.")
    if len(words) != TEN:
        order = f"for A, 2 to 9 and T, like {quoted(SYSTEMS['hi-lo'])}"
        raise InputError(f"a count has ten tags, not {len(words)}: {order}.")
    tags = [Fraction(word) for word in words]
    scale = math.lcm(*(tag.denominator for tag in tags))
    steps = tuple(int(tag * scale) for tag in tags)
    if len(set(steps)) == 1:
        raise InputError("tags that are all the same say nothing about the cards left.")
    if max(map(abs, steps)) > LARGEST_STEP:
        raise InputError("those tags are too large or too fine. Round them to tenths up to 12.")
    start = None if start is None else whole(start, "the start", LOWEST_START, HIGHEST_START)
    return System(text if text in SYSTEMS else "custom", steps, scale, rounding, start)


def tags_warning(system: System) -> str | None:
    """A warning for tags that look as if they were typed with the ace last, as many books do."""
    first, *_, ninth, last = system.tags
    middle = sum(system.tags) / len(system.tags)
    # With the ace last, the first tag is the two's, and the ninth is that of the tens.
    is_shifted = ninth < last or (ninth == last and first > middle > last)
    if system.name in SYSTEMS or not (is_shifted and ninth == min(system.tags) < 0):
        return None
    meant = " ".join(f"{float(tag):g}" for tag in (last, *system.tags[:-1]))
    return f'Warning: tags go A, 2 to 9, T. If yours have the ace last, type "{meant}".'


HI_LO = as_system("hi-lo")
"""The default system."""
