"""Play, learn and analyse blackjack. The names in `__all__` are the whole public interface."""

from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.dealer import Dealer
from blackjack.engine.deck import Deck
from blackjack.engine.events import Acted, Dealt, Event, Peeked, Settled, Shuffled, Turned, View
from blackjack.engine.hand import Hand
from blackjack.engine.players import House, Player
from blackjack.engine.rules import Rules
from blackjack.engine.showdown import HandResult, Outcome, Result
from blackjack.errors import (
    BlackjackError,
    IllegalMoveError,
    InputError,
    ShoeTooSmallError,
)
from blackjack.plain.watch import play_blackjack
from blackjack.version import __version__

__all__ = [
    "Acted",
    "Action",
    "BlackjackError",
    "Card",
    "Dealer",
    "Dealt",
    "Deck",
    "Event",
    "Hand",
    "HandResult",
    "House",
    "IllegalMoveError",
    "InputError",
    "Outcome",
    "Peeked",
    "Player",
    "Result",
    "Rules",
    "Settled",
    "ShoeTooSmallError",
    "Shuffled",
    "Turned",
    "View",
    "__version__",
    "play_blackjack",
]
