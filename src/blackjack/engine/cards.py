"""Playing cards, and how people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.errors import InputError, as_text, quoted, shown

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)

_TEXT_STYLE = "\ufe0e"  # asks a terminal for the plain symbol, not the emoji
_SUITS = tuple(symbol + _TEXT_STYLE for symbol in "♠♥♦♣")
SPADES = _SUITS[0]
RED_SUITS = _SUITS[1:3]
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
TEN_RANKS = ("10", "J", "Q", "K")
_SUIT_LETTERS = dict(zip(_SUITS, "shdc", strict=True))
_TYPED_SUITS = dict(zip("♠♥♦♣♤♡♢♧SHDC", _SUITS * 3, strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    """One playing card, as `Card("♠", "A")` or `Card("S", "A")`. An ace's `card_value` is 1."""

    suit: str
    rank: str
    card_value: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        suit = _TYPED_SUITS.get(_plain(as_text(self.suit)).upper())
        rank = self.rank.upper().replace("T", "10") if isinstance(self.rank, str) else ""
        if not suit:
            raise InputError(f"{quoted(self.suit)} is not a suit. Use one of {' '.join(_SUITS)}.")
        if rank not in _RANKS:
            raise InputError(f"{shown(self.rank)} is not a rank. Use one of {_RANKS}.")
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "card_value", min(_RANKS.index(rank) + 1, TEN))

    @classmethod
    def valid_suits(cls) -> list[str]:
        return list(_SUITS)

    @classmethod
    def valid_ranks(cls) -> list[str]:
        return list(_RANKS)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `As`, `10h`, `♠A` or `A♠`. A card typed without a suit is a spade."""
        typed = _read_card(as_text(text))
        return cls(typed.suit or SPADES, typed.ranks[0])

    @property
    def card_label(self) -> str:
        return self.suit + self.rank

    @property
    def description(self) -> str:
        return self.card_label

    def __str__(self) -> str:
        return self.description


class TypedCard(NamedTuple):
    """A card as a user typed it, to match real cards: "7" fits any suit, "T" any ten-value."""

    suit: str | None
    ranks: tuple[str, ...]

    def could_be(self, card: Card) -> bool:
        return card.rank in self.ranks and self.suit in (None, card.suit)

    def __str__(self) -> str:
        if len(self.ranks) > 1:
            return "T"
        return (self.suit or "") + self.ranks[0]


Cards = str | Card | Iterable[str | Card]
"""Text with spaces or commas between the cards, one `Card`, or a list of either."""


def read_cards(cards: Cards) -> list[TypedCard]:
    if isinstance(cards, Iterable) and not isinstance(cards, str):
        text = " ".join(as_text(card) for card in cards)
    else:
        text = as_text(cards)
    return [_read_card(word) for word in text.replace(",", " ").split()]


def cards_text(cards: Iterable[Card]) -> str:
    """Write cards in plain letters, such as "As 10h", which `read_cards` reads back."""
    return " ".join(card.rank + _SUIT_LETTERS[card.suit] for card in cards)


def value_name(value: int) -> str:
    """The name of a card value: "A", or "2" to "10"."""
    return _RANKS[value - 1]


def _read_card(text: str) -> TypedCard:
    suit = f"([{''.join(_TYPED_SUITS)}])?"
    found = re.fullmatch(f"{suit}(10|[2-9ATJQK]){suit}", _plain(text).strip().upper())
    if not found or (found[1] and found[3]):
        raise InputError(f"{quoted(text)} is not a card. Type cards like A, 7, T, K, 10h or As.")
    typed_suit = found[1] or found[3]
    rank = found[2].replace("T", "10")
    if typed_suit:
        return TypedCard(_TYPED_SUITS[typed_suit], (rank,))
    return TypedCard(None, TEN_RANKS if rank == "10" else (rank,))


def _plain(text: str) -> str:
    return text.replace(_TEXT_STYLE, "").replace("\ufe0f", "")
