"""Estimating how often a counter misses a card, from the errors in their running count.

If each card is missed with chance p, the squared change in the error between two checks has a mean
of p(1 - p) * sum(tag ** 2) + (p * sum(tag)) ** 2. The estimate is the p that fits the observed
squares, and its confidence interval is a score interval.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.analysis.counting.systems import System
from blackjack.engine.deck import Counts
from blackjack.report.figures import as_sentence

FEWEST_CARDS = 300
"""With fewer, the range is too wide to plan by."""
NINE_IN_TEN = 1.645
"""The standard deviations that nine in ten estimates lie within."""
_HIGHEST = 0.5
"""Beyond it, the errors say only that the count is lost."""
_WORST = 2
"""A check weighs no more than this many times its squared tags. A worse one is a typing slip."""


class Miscount(NamedTuple):
    """How far a counter's running count drifted (`change`) between two checks of it.

    Of the `cards` seen in between, the tags add up to `total` and the squared tags to `squares`.
    """

    change: float
    squares: float
    total: float
    cards: float

    @classmethod
    def over(cls, seen: Counts, system: System, change: float) -> "Miscount":
        tags = list(zip(map(float, system.tags), seen, strict=True))
        squares = sum(tag**2 * number for tag, number in tags)
        return cls(change, squares, sum(tag * number for tag, number in tags), sum(seen))


class MissRate(NamedTuple):
    """The estimated share of cards that a counter misses (`likely`), with its 90% confidence
    interval (`least` to `most`)."""

    likely: float
    least: float
    most: float
    cards: float

    @classmethod
    def of(cls, miscounts: Sequence[Miscount], system: System) -> "MissRate":
        found = sum(min(each.change**2, _WORST * each.squares) for each in miscounts)
        # What rare misses add to the variance: the fourth powers of the tags, over their squares.
        lumpiness = float(sum(t**4 for t in system.tags) / sum(t**2 for t in system.tags))

        def rate_at(deviations: float) -> float:
            low, high = 0.0, _HIGHEST
            for _ in range(20):
                p = (low + high) / 2
                means = [p * (1 - p) * each.squares + (p * each.total) ** 2 for each in miscounts]
                variance = sum(2 * mean**2 + lumpiness * mean for mean in means)
                is_too_low = sum(means) + deviations * math.sqrt(variance) < found
                low, high = (p, high) if is_too_low else (low, p)
            return round(low, 3)

        cards = sum(each.cards for each in miscounts)
        return cls(rate_at(0), rate_at(NINE_IN_TEN), rate_at(-NINE_IN_TEN), cards)

    @property
    def is_known(self) -> bool:
        return self.cards >= FEWEST_CARDS

    @property
    def lack(self) -> str:
        return (
            f"there is too little to tell your miss rate by: {self.cards:,.0f} cards counted, "
            f"and it takes {FEWEST_CARDS}."
        )

    def __str__(self) -> str:
        if not self.is_known:
            return as_sentence(self.lack)
        if self.likely >= _HIGHEST:
            return "You lose the count: it is as if you missed half of the cards, or more."
        return (
            f"You miss {self.likely:.1%} of the cards, by the last {self.cards:,.0f}. "
            f"Nine times in ten, it is from {self.least:.1%} to {self.most:.1%}."
        )
