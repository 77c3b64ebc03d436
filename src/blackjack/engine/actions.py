"""What a player may do with a hand, and why not."""

from enum import StrEnum

from blackjack.engine.cards import ACE, TEN
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.rules import (
    Rules,
    is_blackjack,
    is_charlie,
    surrender_is_early,
    total_may_double,
)
from blackjack.errors import as_text, unknown


class Action(StrEnum):
    """The five moves, and the answers to an offer of insurance or early surrender."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = Action
ACTIONS = tuple(Action)
MOVES = (STAND, HIT, DOUBLE, SPLIT, SURRENDER)
FINISHED = "the hand is finished"


def as_action(action: Action | str) -> Action:
    if isinstance(action, Action):
        return action
    try:
        return Action(action)
    except ValueError:
        raise unknown("action", as_text(action), Action) from None


def must_stop(rules: Rules, score: int, soft: bool, cards: int) -> bool:
    """Whether such a hand takes no more cards, without being asked."""
    if score == TWENTY_ONE and not (soft and rules.charlie):  # a soft 21 may go for the Charlie
        return True
    return score > TWENTY_ONE or is_charlie(rules, cards)


def is_finished(rules: Rules, hand: Hand) -> bool:
    if hand.stayed:
        return True
    score, soft = hand.total
    if score == TWENTY_ONE and is_blackjack(rules, hand):
        return True
    return must_stop(rules, score, soft, len(hand.cards))


def refusals(rules: Rules, hand: Hand, upcard: int | None, hands: int = 1) -> dict[Action, str]:
    """Each move that `hand`, one of so many `hands` in its box, may not make, with the reason.

    `upcard` is its value, or None to leave out the rules that go by it.
    """
    if is_finished(rules, hand):
        return dict.fromkeys(MOVES, FINISHED)
    if len(hand.cards) != 2:
        return dict.fromkeys((DOUBLE, SPLIT, SURRENDER), "that needs a hand of two cards")

    refused = refusals_against(rules, upcard)
    if reason := _why_not_double(rules, hand):
        refused[DOUBLE] = reason
    if reason := _why_not_split(rules, hand, hands):
        refused[SPLIT] = reason
    if reason := _why_not_surrender(rules, hand):
        refused[SURRENDER] = reason
    if _is_split_ace(hand) and not rules.hit_split_aces:
        refused[HIT] = refused[DOUBLE] = "a split ace gets only one card"
        if SPLIT in refused:
            refused[STAND] = FINISHED
    return refused


def refusals_against(rules: Rules, upcard: int | None) -> dict[Action, str]:
    """The moves that no hand may make against an upcard."""
    if rules.surrender == "early-ten" and upcard == ACE:
        return {SURRENDER: "this table has no surrender against an ace"}
    return {}


def _why_not_double(rules: Rules, hand: Hand) -> str | None:
    if rules.double == "none":
        return "this table has no doubling"
    if not total_may_double(rules, hand):
        return f"this table doubles only on hard {rules.double}"
    if hand.from_split and not rules.double_after_split:
        return "this table has no doubling after a split"
    return None


def _why_not_split(rules: Rules, hand: Hand, hands: int) -> str | None:
    if rules.split_hands == 1:
        return "this table has no splitting"
    if not hand.pair:
        return "the two cards are not a pair"
    if hands >= rules.split_hands:
        return f"this table allows {rules.split_hands} hands at most"
    if _is_split_ace(hand) and not rules.resplit_aces:
        return "aces are split only once at this table"
    return None


def _why_not_surrender(rules: Rules, hand: Hand) -> str | None:
    if rules.surrender == "none":
        return "this table has no surrender"
    if hand.from_split:
        return "there is no surrender after a split"
    return None


def _is_split_ace(hand: Hand) -> bool:
    return hand.from_split and hand.cards[0].card_value == ACE


def open_moves(rules: Rules, hand: Hand, upcard: int | None, hands: int = 1) -> tuple[Action, ...]:
    """The moves that the rules allow a hand, money aside."""
    refused = refusals(rules, hand, upcard, hands)
    return tuple(move for move in MOVES if move not in refused)


def table_moves(rules: Rules) -> list[Action]:
    """The moves that some hand may make at this table."""
    barred = {
        DOUBLE: rules.double == "none",
        SPLIT: rules.split_hands == 1,
        SURRENDER: rules.surrender == "none",
    }
    return [move for move in MOVES if not barred.get(move)]


def house_peeks(rules: Rules, upcard: int) -> bool:
    return rules.peek and rules.naturals and upcard in (ACE, TEN)


def surrenders_early(rules: Rules, upcard: int) -> bool:
    """Whether two cards may give up before the house looks for a blackjack."""
    return surrender_is_early(rules) and SURRENDER not in refusals_against(rules, upcard)


def offers(rules: Rules, hand: Hand, upcard: int) -> list[Action]:
    """What the first two cards are offered, in order, before the house looks at its own."""
    offered = []
    if upcard == ACE and rules.insurance and rules.naturals:
        offered.append(INSURE)
    # With nothing else to come before play, a surrender can wait and be a move like any other.
    cannot_wait = offered or house_peeks(rules, upcard)
    if cannot_wait and surrenders_early(rules, upcard) and not is_finished(rules, hand):
        offered.insert(0, SURRENDER)
    return offered
