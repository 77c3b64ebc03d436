"""Turn a hand typed as text into a `View`: all that its player would see at a table."""

from dataclasses import replace
from itertools import cycle

from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    STAND,
    SURRENDER,
    SWITCH,
    open_moves,
    refusals,
    surrenders_early,
)
from blackjack.engine.cards import ACE, TEN, Card, Cards, TypedCard, read_cards
from blackjack.engine.deck import count_values, take
from blackjack.engine.events import View
from blackjack.engine.hand import Hand, double_stake
from blackjack.engine.rules import Rules, new_shoe, one_deck
from blackjack.engine.state import HandState, doubles_free
from blackjack.errors import InputError, expect, whole

_MOST_DOUBLES = 3


def typed_view(
    cards: Cards, house: Cards, rules: Rules, seen: Cards, doubles: int = 0, *, free: bool = False
) -> View:
    """Build what a player sees at a hand's first decision, from typed cards such as "T 6". `house`
    is the dealer's face-up cards, and `seen` is other cards that are out of the shoe."""
    mine, other = _two_hands(cards) if rules.switch else (read_cards(cards), [])
    theirs, gone = read_cards(house), read_cards(seen)
    if len(mine) < 2:
        raise InputError('a hand has two cards or more, such as "T 6".')
    if len(theirs) != rules.house_shows:
        shown = (
            'both its cards, such as "T 5"'
            if rules.house_shows > 1
            else "exactly one card, such as T"
        )
        raise InputError(f"the dealer shows {shown}.")
    # Only a hand's own suits can change its value, so it is no fault to name another card twice.
    unseen = new_shoe(rules)
    any_suit = [typed._replace(suit=None) for typed in theirs + mine + other + gone]
    out = take(unseen, any_suit, rules.decks, one_deck(rules))
    held = _in_suits(mine + other, out[len(theirs) :])
    upcard, exposed = out[len(theirs) - 1], out[0] if len(theirs) > 1 else None
    hand = _played(rules, held[: len(mine)], whole(doubles, "doubles", 0, _MOST_DOUBLES), free)
    if hand.busted:
        raise InputError(f"the hand is bust at {hand.score}, so it has no move.")
    state = HandState.of(rules, hand)
    if state.suit:
        take(new_shoe(rules), mine, rules.decks, one_deck(rules))
    moves = open_moves(rules, hand, upcard.card_value) or (STAND,)
    legal = (
        (SURRENDER, DECLINE)
        if surrenders_early(rules, state, upcard.card_value) and not free
        else moves
    )
    view = View(rules, hand, upcard, legal, moves, 1 + free, count_values(unseen), exposed=exposed)
    if len(mine) == len(other) == 2 and not free:
        return replace(view, legal_actions=(DECLINE, SWITCH), other_hand=Hand(held[2:]))
    return view


def _two_hands(cards: Cards) -> tuple[list[TypedCard], list[TypedCard]]:
    """Parse "T 6, 5 T" as two hands. For one hand, such as "T 6" or "T,6", the second is empty."""
    parts = [read_cards(part) for part in cards.split(",")] if isinstance(cards, str) else []
    if len(parts) == 2 and min(map(len, parts)) >= 2:
        return parts[0], parts[1]
    if sum(len(part) >= 2 for part in parts) > 1:
        raise InputError('give two hands at most, such as "T 6, 5 T".')
    return read_cards(cards), []


def _in_suits(typed: list[TypedCard], matches: list[Card]) -> list[Card]:
    """Turn typed cards into `Card`s, each with the rank of the card at its position in `matches`.
    Cards typed without a suit are given suits in rotation, avoiding the typed suits if possible."""
    spare = [suit for suit in Card.valid_suits() if all(card.suit != suit for card in typed)]
    suits = cycle(spare or Card.valid_suits())
    return [
        Card(card.suit or next(suits), match.rank)
        for card, match in zip(typed, matches, strict=False)
    ]


def _played(rules: Rules, cards: list[Card], doubles: int, is_free: bool) -> Hand:
    """Build the hand, with its last `doubles` cards each taken by a double."""
    hand = Hand(cards[: len(cards) - doubles])
    if expect(is_free, bool, "free"):
        if not rules.free_splits or rules.split_hands == 1:
            raise InputError("this table has no free splits, so it has no free hands.")
        # The first is the card that was split. That is never a ten, and an ace only if it must be.
        hand.cards.sort(key=lambda card: (card.card_value == TEN, card.card_value == ACE))
        hand.from_split, hand.is_added, hand.free_bets = True, True, 1
    if len(cards) - doubles < 2:
        raise InputError(f"each double takes a card, so give {2 + doubles} cards or more.")
    for card in cards[len(hand.cards) :]:
        state = HandState.of(rules, hand)
        if reason := refusals(rules, state, None).get(DOUBLE):
            raise InputError(f"the hand cannot have doubled: {reason}.")
        hand.free_bets += doubles_free(rules, state)
        double_stake(hand)
        hand.take(card)
    return hand
