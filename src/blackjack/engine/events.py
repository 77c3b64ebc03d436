"""The events that report a round, and `View`, what a player sees. Neither leaks the hole card.

Events are for the code that runs the table, so they hold every player's cards even in a face-down
game. A `View` holds only what its player has seen.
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
    """Event: the shoe was shuffled. If `mid_round`, it ran out, and only discards were used."""

    mid_round: bool = False


@dataclass(frozen=True, slots=True)
class Dealt:
    """Event: a card went to hand number `hand` of a `box`, or to the dealer if `hand` is None.

    Hands and boxes count from 0. `card` is None for the dealer's face-down card. `hands` is a
    snapshot from just after the card was dealt: the box's hands with their stakes, or for a card to
    the dealer, the dealer's face-up cards.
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
    """Event: box number `box` swapped second cards with the next box (Blackjack Switch).

    `hands` are the two hands after the swap.
    """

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

    - `moves`: the same as `legal_actions`, except during an offer such as insurance. Then it is the
      moves (hit, stand and so on) that the hand will have after the offer.
    - `hand_count`: how many hands the box holds after splits.
    - `unseen`: counts by value, ace to ten, of the shoe and the face-down cards together.
    - `exposed`: the dealer's first card, if both of the dealer's cards are face up.
    - `other_hand`: the hand to swap a card with, while Blackjack Switch offers a swap.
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
    """A copy of a player's `View` as if dealt from a fresh shoe.

    Its `unseen` counts a full shoe, less the view's hands and the dealer's face-up cards.
    """
    other = view.other_hand.cards if view.other_hand else []
    out = count_values([*view.hand.cards, *other, *house_shown(view)])
    unseen = [full - gone for full, gone in zip(full_shoe(view.rules), out, strict=True)]
    return replace(view, unseen=tuple(unseen))
