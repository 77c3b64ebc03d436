"""Who wins a finished hand, and how much."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from blackjack.engine.cards import Card
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.rules import Rules, is_blackjack, is_charlie
from blackjack.engine.tokens import Tokens, exact, in_tokens

HALF = Fraction(1, 2)
"""The share of the bet that a surrender gives up, and that insurance costs."""
INSURANCE_PAYS = 2


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


_BY_SIGN = {1: Outcome.WIN, 0: Outcome.PUSH, -1: Outcome.LOSE}


@dataclass(frozen=True, slots=True)
class HandResult:
    cards: tuple[Card, ...]
    score: int
    stake: Tokens
    outcome: Outcome
    net: Tokens


@dataclass(frozen=True, slots=True)
class Result:
    """A decided round. `net` is all that the player gains, `insurance` included."""

    winner: str
    net: Tokens
    bet: Tokens
    insurance: Tokens
    hands: tuple[HandResult, ...]
    house_cards: tuple[Card, ...]
    house_score: int

    @property
    def description(self) -> str:
        amount = self.net - self.insurance
        tokens = f" {in_tokens(max(amount, -amount))}" if amount else ""
        text = {
            "player": f"Player wins{tokens}.",
            "house": f"House wins{tokens}.",
            "push": "It is a push: the bet is returned.",
        }[self.winner]
        if self.insurance:
            verb = "pays" if self.insurance > 0 else "costs"
            text += f" Insurance {verb} {in_tokens(max(self.insurance, -self.insurance))}."
        return text

    def __str__(self) -> str:
        return self.description


def compare(rules: Rules, score: int, house_score: int) -> int:
    """1, 0 or -1: what a standing score wins against the house's last score."""
    if house_score > TWENTY_ONE or score > house_score:
        return 1
    return 0 if score == house_score and rules.ties == "push" else -1


def decided(rules: Rules, hand: Hand, house_blackjack: bool) -> tuple[Outcome, Tokens] | None:
    """A hand's outcome and win for each token staked, unless the house must draw to tell."""
    if hand.busted:
        return Outcome.BUST, -1
    if hand.surrendered and (rules.surrender == "early" or not house_blackjack):
        return Outcome.SURRENDER, -HALF
    if is_blackjack(rules, hand):
        return (Outcome.PUSH, 0) if house_blackjack else (Outcome.BLACKJACK, rules.payout)
    if house_blackjack:
        return Outcome.LOSE, -1
    return (Outcome.CHARLIE, 1) if is_charlie(rules, len(hand.cards)) else None


def showdown(rules: Rules, hands: list[Hand], house: Hand, bet: Tokens, insured: bool) -> Result:
    """Score finished hands against a house that has drawn all that it needs to."""
    house_score, house_blackjack = house.total[0], is_blackjack(rules, house)
    results = []
    bets_won: Tokens = 0
    for hand in hands:
        score, bets = hand.total[0], hand.bets
        if known := decided(rules, hand, house_blackjack):
            outcome, rate = known
        else:
            rate = compare(rules, score, house_score)
            outcome = _BY_SIGN[rate]
        stake = bet * bets
        bets_won += rate * bets
        results.append(HandResult(tuple(hand.cards), score, stake, outcome, exact(stake * rate)))
    insurance = exact(bet * HALF * (INSURANCE_PAYS if house_blackjack else -1)) if insured else 0
    winner = "player" if bets_won > 0 else "house" if bets_won < 0 else "push"
    net = exact(bet * bets_won + insurance)
    return Result(winner, net, bet, insurance, tuple(results), tuple(house.cards), house_score)
