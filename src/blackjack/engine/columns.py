"""A strategy chart's columns. Each is an integer that encodes the dealer's face-up cards.

One upcard is encoded as its value. Two face-up cards (Double Exposure) are encoded as 100 plus a
hard total, or 200 plus a soft total.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from blackjack.engine.cards import ACE, TEN, VALUES, Card, value_name
from blackjack.engine.hand import ACE_BONUS, TWENTY_ONE, best_score
from blackjack.engine.rules import Rules, house_hits

Starts = tuple[tuple[int, ...], ...]
"""Hands that the dealer may show, each as the values of its cards."""

UPCARDS = (*range(2, TEN + 1), ACE)
"""The upcard values, in the order of a strategy chart's columns."""
_HARD, _SOFT = 100, 200
EVERY_COLUMN = (*UPCARDS, *range(_HARD + 4, _HARD + 22), *range(_SOFT + 12, _SOFT + 18))


def starts_of(rules: Rules) -> Starts:
    """Every possible set of face-up dealer cards, each as a tuple of card values."""
    return tuple(combinations_with_replacement(VALUES, rules.house_shows))


def column_of(rules: Rules, values: Sequence[int]) -> int:
    """The strategy chart column for the `values` of the dealer's face-up cards.

    A soft total that the dealer stands on counts as hard.
    """
    if len(values) == 1:
        return values[0]
    score, soft = best_score(sum(values), ACE in values)
    return score + (_SOFT if soft and house_hits(rules, score, soft, len(values)) else _HARD)


def column_for(rules: Rules, shown: Sequence[Card]) -> int:
    return column_of(rules, [card.card_value for card in shown])


@lru_cache(maxsize=32)
def columns_of(rules: Rules) -> tuple[int, ...]:
    """The strategy chart's columns in order, each an integer code for the dealer's upcards."""
    shown = {column_of(rules, start) for start in starts_of(rules)}
    if rules.naturals:
        shown.discard(_HARD + TWENTY_ONE)
    return tuple(column for column in EVERY_COLUMN if column in shown)


def house_total(column: int) -> tuple[int, bool] | None:
    """The dealer's (total, is soft) for a two-card chart column, or None for a single upcard."""
    return None if column <= TEN else (column % _HARD, column > _SOFT)


def column_name(column: int) -> str:
    """A strategy chart column's heading: "A" or "10", or for two cards "14" or soft "A3"."""
    if not (total := house_total(column)):
        return value_name(column)
    score, soft = total
    return f"A{value_name(score - ACE_BONUS - ACE)}" if soft else str(score)


def column_in_words(column: int) -> str:
    if not (total := house_total(column)):
        return value_name(column)
    score, soft = total
    return f"soft {score}" if soft else str(score)
