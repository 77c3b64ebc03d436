"""Which actions the rules allow for a player's hand, and the reason why any other is illegal."""

from collections.abc import Collection
from enum import StrEnum

from blackjack.engine.cards import ACE, TEN
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.rules import Rules, has_insurance, is_charlie, surrender_is_early
from blackjack.engine.state import HandState, doubles_free, is_natural, splits_free
from blackjack.errors import as_text, unknown


class Action(StrEnum):
    """A player's choice: a move such as hit, or an answer to an offer such as insurance."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"
    SWITCH = "switch"


STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE, SWITCH = Action
ACTIONS = tuple(Action)
MOVES = (STAND, HIT, DOUBLE, SPLIT, SURRENDER)
FINISHED = "the hand is finished"
_TWO_CARDS = "that needs a hand of two cards"
_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}


def as_action(action: Action | str) -> Action:
    if isinstance(action, Action):
        return action
    try:
        return Action(action)
    except ValueError:
        raise unknown("action", as_text(action), Action) from None


def is_finished(rules: Rules, hand: HandState) -> bool:
    """Whether a hand has no more decisions to make."""
    if hand.stayed or hand.score > TWENTY_ONE or is_charlie(rules, hand.cards):
        return True
    if hand.doubles:
        return hand.score == TWENTY_ONE or not has_choice_after_double(rules, hand.doubles)
    if hand.score < TWENTY_ONE:
        return False
    may_go_for_charlie = hand.soft and rules.charlie and not rules.twenty_one_wins
    return not may_go_for_charlie or is_natural(rules, hand)


def has_choice_after_double(rules: Rules, doubles: int) -> bool:
    return rules.rescue or doubles <= rules.redoubles


def refusals(
    rules: Rules, hand: HandState, upcard: int | None, hands: int = 1
) -> dict[Action, str]:
    """The illegal moves for a hand, each with its reason.

    `hands` is how many hands the betting box holds after splits. `upcard` is the upcard's value, or
    None to skip the rules that depend on it.
    """
    if is_finished(rules, hand):
        return dict.fromkeys(MOVES, FINISHED)
    refused = refusals_against(rules, hand, upcard)
    if reason := _why_not_hit(rules, hand):
        refused[HIT] = reason
    if reason := _why_not_double(rules, hand):
        refused[DOUBLE] = reason
    if reason := why_not_split(rules, hand, hands):
        refused[SPLIT] = reason
    if reason := _why_not_surrender(rules, hand):
        refused[SURRENDER] = reason
    if len(refused) == len(MOVES) - 1:  # nobody is asked whose only move is to stand
        refused[STAND] = FINISHED
    return refused


def refusals_against(rules: Rules, hand: HandState, upcard: int | None) -> dict[Action, str]:
    """The moves that the upcard makes illegal, with reasons. Put all upcard-based limits here."""
    if upcard == ACE and rules.surrender == "early-ten" and not hand.doubles:
        return {SURRENDER: "this table has no surrender against an ace"}
    return {}


def why_not_split(rules: Rules, hand: HandState, hands: int) -> str | None:
    """Why a hand may not split, or None if it may.

    `hands` is how many hands the betting box holds. No other move depends on that number.
    """
    if hand.cards != 2:
        return _TWO_CARDS
    if rules.split_hands == 1:
        return "this table has no splitting"
    if not hand.pair:
        return "the two cards are not a pair"
    if hands >= rules.split_hands:
        return f"this table allows {rules.split_hands} hands at most"
    if hand.is_split_ace and not rules.resplit_aces:
        return "aces are split only once at this table"
    return None


def _why_not_hit(rules: Rules, hand: HandState) -> str | None:
    if hand.doubles:
        return "a double gets only one card"
    if hand.is_split_ace and hand.cards == 2 and not rules.hit_split_aces:
        return "a split ace gets only one card"
    return None


def _why_not_double(rules: Rules, hand: HandState) -> str | None:
    if hand.doubles > rules.redoubles:
        return "the hand may not double again"
    if hand.doubles:
        return None
    if hand.cards < 2 or (hand.cards > 2 and not rules.double_any_cards):
        return _TWO_CARDS
    if reason := _why_not_hit(rules, hand):
        return reason
    if rules.double == "none":
        return "this table has no doubling"
    if rules.double != "any" and (hand.soft or hand.score not in _DOUBLE_TOTALS[rules.double]):
        return f"this table doubles only on hard {rules.double}"
    if hand.from_split and not rules.double_after_split:
        return "this table has no doubling after a split"
    return None


def _why_not_surrender(rules: Rules, hand: HandState) -> str | None:
    if hand.doubles:
        return None if rules.rescue else "this table has no rescue after a double"
    if rules.surrender == "none" and rules.rescue:
        return "at this table only a doubled hand may surrender"
    if hand.cards != 2:
        return _TWO_CARDS
    if rules.surrender == "none":
        return "this table has no surrender"
    if hand.from_split:
        return "there is no surrender after a split"
    return None


def open_moves(rules: Rules, hand: Hand, upcard: int | None, hands: int = 1) -> tuple[Action, ...]:
    """The legal moves for a hand, whether or not the player can afford them."""
    refused = refusals(rules, HandState.of(rules, hand), upcard, hands)
    return tuple(move for move in MOVES if move not in refused)


def is_free(rules: Rules, hand: HandState, move: Action) -> bool:
    """Whether `move` is a free double or split: the house puts up the extra stake (Free Bet)."""
    if move is DOUBLE:
        return doubles_free(rules, hand)
    return move is SPLIT and splits_free(rules, hand)


def table_moves(rules: Rules) -> list[Action]:
    """The moves that some hand may make at this table."""
    barred = {
        DOUBLE: rules.double == "none",
        SPLIT: rules.split_hands == 1,
        SURRENDER: rules.surrender == "none" and (rules.double == "none" or not rules.rescue),
    }
    return [move for move in MOVES if not barred.get(move)]


def house_peeks(rules: Rules, upcard: int) -> bool:
    """Whether the dealer checks the hole card for a blackjack before anyone plays."""
    under = (ACE, TEN) if rules.peek_under_ten else (ACE,)
    return rules.peek and rules.naturals and rules.house_shows == 1 and upcard in under


def surrenders_early(rules: Rules, hand: HandState, upcard: int) -> bool:
    """Whether the first two cards may surrender before the dealer checks for a blackjack."""
    is_first = hand.cards == 2 and surrender_is_early(rules)
    return is_first and SURRENDER not in refusals_against(rules, hand, upcard)


def offer_in(legal: Collection[Action]) -> Action | None:
    """The offer (insure, early surrender or switch) among the `legal` actions, or None if none."""
    if DECLINE not in legal:
        return None
    return next(action for action in legal if action is not DECLINE)


def offers(rules: Rules, hand: HandState, upcard: int) -> list[Action]:
    """The offers made to a new hand before the peek, in order: early surrender, insurance."""
    offered = []
    if upcard == ACE and has_insurance(rules):
        offered.append(INSURE)
    # With nothing else to come before play, a surrender can wait and be a move like any other.
    cannot_wait = offered or house_peeks(rules, upcard)
    if cannot_wait and surrenders_early(rules, hand, upcard) and not is_finished(rules, hand):
        offered.insert(0, SURRENDER)
    return offered
