"""What a finished hand is paid. Live play, the solver and the simulator all call `payout`."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from blackjack.engine.bonuses import read_bonus
from blackjack.engine.cards import SPADES
from blackjack.engine.hand import TWENTY_ONE
from blackjack.engine.rules import Rules, is_charlie, surrender_is_early
from blackjack.engine.state import HIGHEST, LONGEST, HandState, is_natural
from blackjack.engine.tokens import Tokens

HALF = Fraction(1, 2)
"""The share of the stake that a surrender gives up, and of the bet that insurance costs."""
_INSURANCE_PAYS = 2


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Payout(NamedTuple):
    """A hand's outcome, its net win as a multiple of the initial bet, and any bonus's name."""

    outcome: Outcome
    bets: Tokens
    bonus: str = ""


_PUSH = Payout(Outcome.PUSH, 0)


class Ending(NamedTuple):
    """The dealer's final score, and whether it is a blackjack. Any bust over 22 is stored as 23."""

    score: int
    blackjack: bool = False

    @classmethod
    def of(cls, rules: Rules, house: HandState) -> "Ending":
        return cls(house.score, is_natural(rules, house))


BUST_WITH_22 = Ending(TWENTY_ONE + 1)
OTHER_BUST = Ending(HIGHEST)
HOUSE_BLACKJACK = Ending(TWENTY_ONE, blackjack=True)


def payout(rules: Rules, hand: HandState, house: Ending) -> Payout:
    paid = _without_a_draw(rules, hand, house.blackjack) or _against(rules, hand, house)
    if house.blackjack and rules.blackjack_takes == "original" and paid.bets <= -1:
        return _PUSH if hand.is_added else paid._replace(bets=-1)
    return paid


def needs_the_house(rules: Rules, hand: HandState) -> bool:
    """Whether the hand's payout depends on the dealer's draw."""
    return _without_a_draw(rules, hand, house_blackjack=False) is None


def _without_a_draw(rules: Rules, hand: HandState, house_blackjack: bool) -> Payout | None:
    if hand.score > TWENTY_ONE:
        return Payout(Outcome.BUST, -hand.own_stake)
    if hand.surrendered:
        is_early = surrender_is_early(rules) and not hand.doubles
        if is_early or not house_blackjack:
            return Payout(Outcome.SURRENDER, -HALF * hand.own_stake)
    elif is_natural(rules, hand):
        if house_blackjack and rules.blackjack_ties == "push":
            return _PUSH
        return Payout(Outcome.BLACKJACK, rules.payout * hand.stake)
    elif hand.score == TWENTY_ONE and rules.twenty_one_wins:
        return _win(rules, hand, Outcome.WIN)
    if house_blackjack:
        return Payout(Outcome.LOSE, -hand.own_stake)
    if is_charlie(rules, hand.cards):
        return _win(rules, hand, Outcome.CHARLIE)
    return None


def _against(rules: Rules, hand: HandState, house: Ending) -> Payout:
    if rules.house_22_pushes and house == BUST_WITH_22:
        return _PUSH
    if house.score > TWENTY_ONE or hand.score > house.score:
        return _win(rules, hand, Outcome.WIN)
    if hand.score == house.score and rules.ties == "push":
        return _PUSH
    return Payout(Outcome.LOSE, -hand.own_stake)


def _win(rules: Rules, hand: HandState, outcome: Outcome) -> Payout:
    if hand.score == TWENTY_ONE and not hand.doubles and (bonus := _bonus(rules, hand)):
        name, pays = bonus
        return Payout(outcome, pays, name)
    return Payout(outcome, hand.stake)


def _bonus(rules: Rules, hand: HandState) -> tuple[str, Tokens] | None:
    """The (name, X-to-1 payout) of the bonus that a hand of 21 earns, such as 7-7-7, or None."""
    for bonus in map(read_bonus, rules.bonuses):
        if bonus.run and bonus.run == hand.run:
            return bonus.lines[{SPADES: 0, "": 2}.get(hand.suit, 1)]
        cards_short = max(LONGEST - hand.cards, 0)
        if not bonus.run and cards_short < len(bonus.pays):
            return bonus.lines[cards_short]
    return None


def most_paid(rules: Rules) -> Tokens:
    """The most that a hand other than a blackjack can win for each token staked."""
    return max([1, *(pay for text in rules.bonuses for pay in read_bonus(text).pays)])


def insurance_rate(house_blackjack: bool) -> Tokens:
    """The net result of insurance per unit of the main bet: +1 if it wins, else -1/2."""
    return HALF * _INSURANCE_PAYS if house_blackjack else -HALF
