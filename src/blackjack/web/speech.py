"""What a screen reader is told."""

import re

from blackjack.activities.state import State
from blackjack.engine.cards import Card

SUIT_NAMES = dict(zip(Card.valid_suits(), ("spades", "hearts", "diamonds", "clubs"), strict=True))
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_CARD = re.compile(f"({'|'.join(SUIT_NAMES)})({'|'.join(Card.valid_ranks())})")


def card_name(card: Card | None) -> str:
    if card is None:
        return "a card face down"
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {SUIT_NAMES[card.suit]}"


def spoken(text: str) -> str:
    """With each card by its name, since many voices pass over the symbols."""
    named = _CARD.sub(lambda found: f"{card_name(Card(found[1], found[2]))},", text)
    return " ".join(named.replace(",.", ".").split())


def spoken_question(state: State) -> str:
    situation = "" if state.felt.tray else state.situation  # that one is drawn in characters
    return spoken(f"{situation} {state.prompt}")
