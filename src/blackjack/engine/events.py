"""The events of a round, and a player's `View`. Neither ever holds the hole card.

Events are for whoever runs the table, so in a pitch game they hold every player's cards. A `View`
holds only what its player has seen.
"""

from dataclasses import dataclass, field, replace

from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.deck import Counts, count_values
from blackjack.engine.hand import Hand
from blackjack.engine.results import Result
from blackjack.engine.rules import Rules, full_shoe


@dataclass(frozen=True, slots=True)
class Shuffled:
    """The shoe was shuffled. `mid_round`: it ran out, and only the discards went in."""

    mid_round: bool = False


@dataclass(frozen=True, slots=True)
class Dealt:
    """A card went to hand number `hand` of a `box`, or to the dealer if `hand` is None.

    Hands and boxes count from 0. `card` is None for the hole card. `hands` are copies of the box's
    hands just after, with their stakes, or of the dealer's face-up cards.
    """

    card: Card | None
    hand: int | None
    box: int = field(default=0, kw_only=True)
    hands: tuple[Hand, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Acted:
    """A player took an action. `hands` are the box's hands after it, before any card is dealt."""

    action: Action
    hand: int
    box: int = field(default=0, kw_only=True)
    hands: tuple[Hand, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Switched:
    """A `box` and the next swapped their second cards. `hands` has the hand of each, just after."""

    box: int = field(default=0, kw_only=True)
    hands: tuple[Hand, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Peeked:
    """The dealer checked the hole card for a blackjack."""


@dataclass(frozen=True, slots=True)
class Turned:
    """The hole card was turned up. `hands` holds the dealer's whole hand."""

    card: Card
    hands: tuple[Hand, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Settled:
    """The event that a box's bets were settled, whether won, lost or pushed."""

    result: Result
    box: int = field(default=0, kw_only=True)


Event = Shuffled | Dealt | Acted | Peeked | Turned | Settled | Switched


@dataclass(frozen=True, slots=True)
class View:
    """Everything that a player can see when making a decision.

    `moves` is what the hand may do in play, which differs from `legal_actions` only while something
    is on offer. `hand_count` is how many hands its box holds. `unseen` counts the shoe and the
    face-down cards together: aces first, tens last.

    `exposed` is the dealer's first card, if both are face up. `other_hand` is the one to swap a
    card with, while a switch is on offer.
    """

    rules: Rules
    hand: Hand
    upcard: Card
    legal_actions: tuple[Action, ...]
    moves: tuple[Action, ...]
    hand_count: int
    unseen: Counts
    exposed: Card | None = field(default=None, kw_only=True, repr=False)
    other_hand: Hand | None = field(default=None, kw_only=True, repr=False)


def house_shown(view: View) -> tuple[Card, ...]:
    return (view.exposed, view.upcard) if view.exposed else (view.upcard,)


def off_the_top(view: View) -> View:
    """The same view with a fresh shoe: only the cards in the view itself have been dealt."""
    other = view.other_hand.cards if view.other_hand else []
    out = count_values([*view.hand.cards, *other, *house_shown(view)])
    unseen = [full - gone for full, gone in zip(full_shoe(view.rules), out, strict=True)]
    return replace(view, unseen=tuple(unseen))
