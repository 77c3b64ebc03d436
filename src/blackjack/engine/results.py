"""How a round came out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from blackjack.engine.cards import Card
from blackjack.engine.payout import Outcome
from blackjack.engine.tokens import Tokens, exact, in_tokens


@dataclass(frozen=True, slots=True)
class HandResult:
    """One hand's result. `free_stake` is the part of `stake` that the house put up (Free Bet).

    `bonus` names any bonus paid, such as "five-card 21".
    """

    cards: tuple[Card, ...]
    score: int
    stake: Tokens
    outcome: Outcome
    net: Tokens
    bonus: str = field(default="", kw_only=True, repr=False)
    free_stake: Tokens = field(default=0, kw_only=True, repr=False)


@dataclass(frozen=True, slots=True)
class SideResult:
    """One side bet's result. `outcome` names what won, such as "flush", or is "loss"."""

    name: str
    stake: Tokens
    outcome: str
    net: Tokens


@dataclass(frozen=True, slots=True)
class Result:
    """A player's result for a round. Insurance and side bets count in `net` but not in `winner`."""

    winner: str
    net: Tokens
    bet: Tokens
    insurance: Tokens
    hands: tuple[HandResult, ...]
    house_cards: tuple[Card, ...]
    house_score: int
    side_bets: Tokens = 0
    side_results: tuple[SideResult, ...] = ()

    @property
    def description(self) -> str:
        amount = self.net - self.insurance - self.side_bets
        tokens = f" {in_tokens(max(amount, -amount))}" if amount else ""
        text = {
            "player": f"Player wins{tokens}.",
            "house": f"House wins{tokens}.",
            "push": "It is a push: the bet is returned.",
        }[self.winner]
        if self.insurance:
            verb = "pays" if self.insurance > 0 else "costs"
            text += f" Insurance {verb} {in_tokens(max(self.insurance, -self.insurance))}."
        if self.side_bets:
            verb = "pay" if self.side_bets > 0 else "cost"
            text += f" Side bets {verb} {in_tokens(max(self.side_bets, -self.side_bets))}."
        return text

    def __str__(self) -> str:
        return self.description


def winner_by(gain: Tokens) -> str:
    if gain > 0:
        return "player"
    return "house" if gain < 0 else "push"


def added_up(results: Sequence[Result]) -> Result:
    """Combine the results of one player's boxes."""
    if len(results) == 1:
        return results[0]
    net = exact(sum(result.net for result in results))
    insurance = exact(sum(result.insurance for result in results))
    side_bets = exact(sum(result.side_bets for result in results))
    return Result(
        winner=winner_by(net - insurance - side_bets),
        net=net,
        bet=exact(sum(result.bet for result in results)),
        insurance=insurance,
        hands=tuple(hand for result in results for hand in result.hands),
        house_cards=results[0].house_cards,
        house_score=results[0].house_score,
        side_bets=side_bets,
        side_results=tuple(side for result in results for side in result.side_results),
    )
