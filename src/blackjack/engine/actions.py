"""What a player may do with a hand, and why not."""

from enum import StrEnum

from blackjack.engine.cards import ACE, TEN, Card
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.rules import Rules, is_blackjack, is_charlie, total_may_double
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


def refusals(
    rules: Rules, hand: Hand, hands: int = 1, *, covered: bool = True
) -> dict[Action, str]:
    """Each move that `hand`, one of so many `hands`, may not make, with the reason.

    `covered` says whether both sides could pay for one more bet.
    """
    score, soft = hand.total
    cards = len(hand.cards)
    natural = score == TWENTY_ONE and is_blackjack(rules, hand)
    if hand.stayed or natural or must_stop(rules, score, soft, cards):
        return dict.fromkeys(MOVES, "the hand is finished")
    if cards != 2:
        return dict.fromkeys((DOUBLE, SPLIT, SURRENDER), "that needs a hand of two cards")

    refused = {}
    split_ace = hand.from_split and hand.cards[0].card_value == ACE
    if not covered:
        refused[DOUBLE] = refused[SPLIT] = "there are not enough tokens to cover another bet"

    if rules.double == "none":
        refused[DOUBLE] = "this table has no doubling"
    elif not total_may_double(rules, score, soft):
        refused[DOUBLE] = f"this table doubles only on hard {rules.double}"
    elif hand.from_split and not rules.double_after_split:
        refused[DOUBLE] = "this table has no doubling after a split"

    if rules.split_hands == 1:
        refused[SPLIT] = "this table has no splitting"
    elif not hand.pair:
        refused[SPLIT] = "the two cards are not a pair"
    elif hands >= rules.split_hands:
        refused[SPLIT] = f"this table allows {rules.split_hands} hands at most"
    elif split_ace and not rules.resplit_aces:
        refused[SPLIT] = "aces are split only once at this table"

    if rules.surrender == "none":
        refused[SURRENDER] = "this table has no surrender"
    elif hand.from_split:
        refused[SURRENDER] = "there is no surrender after a split"

    if split_ace and not rules.hit_split_aces:
        refused[HIT] = refused[DOUBLE] = "a split ace gets only one card"
        if SPLIT in refused:
            refused[STAND] = "the hand is finished"
    return refused


def open_moves(rules: Rules, hand: Hand, hands: int = 1) -> tuple[Action, ...]:
    """The moves that the rules allow a hand, money aside."""
    refused = refusals(rules, hand, hands)
    return tuple(move for move in MOVES if move not in refused)


def table_moves(rules: Rules) -> list[Action]:
    """The moves that some hand may make at this table."""
    barred = {
        DOUBLE: rules.double == "none",
        SPLIT: rules.split_hands == 1,
        SURRENDER: rules.surrender == "none",
    }
    return [move for move in MOVES if not barred.get(move)]


def house_peeks(rules: Rules, upcard: Card) -> bool:
    return rules.peek and rules.naturals and upcard.card_value in (ACE, TEN)


def offers(rules: Rules, hand: Hand, upcard: Card) -> list[Action]:
    """What the first two cards are offered, in order, before the house looks at its own."""
    offered = [INSURE] if upcard.card_value == ACE and rules.insurance and rules.naturals else []
    early = rules.surrender == "early" and (offered or house_peeks(rules, upcard))
    if early and SURRENDER not in refusals(rules, hand):
        offered.insert(0, SURRENDER)
    return offered
