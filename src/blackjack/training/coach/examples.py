"""Deals example hands: picks ranks and suits for a hand that is given only as card values."""

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from blackjack.engine.cards import ACE, TEN, Card
from blackjack.engine.events import View, off_the_top
from blackjack.engine.hand import Hand, double_stake
from blackjack.engine.rules import Rules, one_deck
from blackjack.engine.state import MIXED, HandState

if TYPE_CHECKING:
    from blackjack.training.coach.hands import Candidate


def dealt_view(rules: Rules, chosen: "Candidate", rng: Random) -> View:
    """Deal cards with the `chosen` hand's values from a full shoe. Return what the player sees."""
    own = chosen.values if chosen.other else rng.sample(chosen.values, len(chosen.values))
    cards: list[Card] = []
    for value in (*own, *chosen.other, *chosen.house):
        fitting = [card for card in one_deck(rules) if card.card_value == value]
        if chosen.spot.towards and len(cards) < len(own):
            fitting = [card for card in fitting if _keeps_suits(chosen, cards, card)]
        cards.append(rng.choice([card for card in fitting if card not in cards] or fitting))
    upcard = cards.pop()
    exposed = cards.pop() if len(chosen.house) > 1 else None
    other = Hand(cards[len(own) :]) if chosen.other else None
    hand = _as_played(cards[: len(own)], chosen.state)
    moves = tuple(chosen.spot.moves)
    view = View(rules, hand, upcard, moves, moves, 1 + hand.from_split, ())
    return off_the_top(replace(view, exposed=exposed, other_hand=other))


def _as_played(cards: list[Card], state: HandState) -> Hand:
    """Build a hand with its cards in a plausible order: a split card first, then low cards."""
    if len(cards) > 2:
        cards.sort(key=lambda card: card.card_value)
    is_split = state.free > 0 and not state.doubles
    if is_split:
        first = (ACE,) if state.is_split_ace else range(ACE + 1, TEN)
        cards.sort(key=lambda card: card.card_value not in first)
    hand = Hand(cards, from_split=is_split, is_added=is_split, free_bets=state.free)
    for _ in range(state.doubles):
        double_stake(hand)
    return hand


def _keeps_suits(hand: "Candidate", dealt: list[Card], card: Card) -> bool:
    """Whether `card` has a suit that fits the bonus `hand` is drawing to.

    A mixed-suit bonus needs a suit not yet `dealt`. Any other needs the hand's own suit.
    """
    if hand.spot.towards == MIXED:
        return all(card.suit != other.suit for other in dealt)
    return card.suit == hand.state.suit
