"""Hands and their results in words."""

from collections.abc import Callable
from fractions import Fraction

from blackjack.engine.actions import Action, house_peeks
from blackjack.engine.events import View, house_shown
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.payout import Outcome
from blackjack.engine.results import HandResult, Result
from blackjack.engine.rules import Rules
from blackjack.engine.state import is_blackjack
from blackjack.engine.tokens import show_tokens

_OUTCOMES = {
    Outcome.BLACKJACK: "Blackjack",
    Outcome.CHARLIE: "Charlie",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Loss",
    Outcome.BUST: "Bust",
    Outcome.SURRENDER: "Surrender",
}


def total(hand: Hand, soft: str = "soft ") -> str:
    if hand.soft and hand.score < TWENTY_ONE:
        return f"{soft}{hand.score}"
    return str(hand.score)


def hand_and_total(hand: Hand) -> str:
    return f"{' '.join(map(str, hand.cards))} ({total(hand)})"


def matchup(view: View) -> str:
    """The hand and the upcard, such as "♠9 ♥7 (16) against ♣10"."""
    hands = " and ".join(hand_and_total(hand) for hand in (view.hand, view.other_hand) if hand)
    house = hand_and_total(Hand(list(house_shown(view)))) if view.exposed else view.upcard
    return f"{hands} against {house}"


def outcome_name(outcome: Outcome, cards: int) -> str:
    """An outcome's label, such as "Win". Surrender after doubling (3+ `cards`) is "Rescue"."""
    return "Rescue" if outcome is Outcome.SURRENDER and cards > 2 else _OUTCOMES[outcome]


def outcome(hand: HandResult, show: Callable[..., str] = show_tokens) -> str:
    """A hand's outcome and net, such as "Win +10"."""
    name = outcome_name(hand.outcome, len(hand.cards))
    return f"{name} {show(hand.net, sign=True)}" if hand.net else name


def why(hand: HandResult, result: Result, rules: Rules) -> str | None:
    """A sentence on the rule that decided a hand, or None if the totals explain the result."""
    house_blackjack = is_blackjack(rules, Hand(list(result.house_cards)))
    if hand.bonus:
        return f"A {hand.bonus} pays {show_tokens(Fraction(hand.net) / hand.stake)} to 1."
    if hand.outcome is Outcome.BLACKJACK and house_blackjack:
        return "At this table your blackjack beats the dealer's."
    if hand.outcome is Outcome.WIN and hand.score == result.house_score:
        return "At this table a 21 wins, whatever the dealer has."
    is_spared = (
        hand.free_stake - hand.stake < hand.net <= 0 and hand.outcome is not Outcome.SURRENDER
    )
    may_spare = rules.blackjack_takes == "original" and not _was_peeked_at(result, rules)
    if house_blackjack and is_spared and may_spare and (hand.net or hand.score != TWENTY_ONE):
        return "At this table the dealer's blackjack takes only the first bet."
    if hand.outcome is Outcome.CHARLIE:
        return f"{len(hand.cards)} cards without a bust win, whatever the dealer has."
    if hand.outcome is Outcome.PUSH and result.house_score > TWENTY_ONE:
        return f"The dealer busts with {result.house_score}, which at this table is a push."
    if hand.outcome is Outcome.LOSE and hand.score == result.house_score:
        if len(result.house_cards) == 2 and hand.score == TWENTY_ONE:
            return "The dealer's 21 on two cards beats that 21."
        return f"Both have {hand.score}, and at this table the dealer wins ties."
    if hand.free_stake and hand.outcome in (Outcome.LOSE, Outcome.BUST):
        return "A free stake costs nothing when it loses."
    return None


def _was_peeked_at(result: Result, rules: Rules) -> bool:
    return rules.house_shows == 2 or house_peeks(rules, result.house_cards[1].card_value)


def does(action: Action) -> str:
    """An action's verb in the third person, such as "hits"."""
    return f"{action}es" if action.endswith("ch") else f"{action}s"
