"""What is bet on one box."""

from typing import NamedTuple

from blackjack.engine.rules import Rules
from blackjack.engine.side_bets import SideBet, read_side_bet
from blackjack.engine.tokens import Tokens, in_tokens

_USUAL_BET = 10


class Wager(NamedTuple):
    """The number of the seat whose box it is, its bet, and a stake for each of the table's side
    bets in turn, as far as any is made."""

    seat: int
    bet: Tokens
    side: tuple[Tokens, ...] = ()

    @property
    def total(self) -> Tokens:
        return self.bet + sum(self.side)


def usual_bet(rules: Rules) -> int:
    """What is bet where nobody says how much: 10, or the nearest that the limits allow."""
    return max(rules.min_bet, min(_USUAL_BET, rules.max_bet or _USUAL_BET))


def side_stakes(rules: Rules, side: tuple[Tokens, ...]) -> list[tuple[SideBet, Tokens]]:
    """Each side bet that has something on it, and how much."""
    offered = zip(rules.side_bets, side, strict=False)
    return [(read_side_bet(name), stake) for name, stake in offered if stake]


def most_side_won(rules: Rules, side: tuple[Tokens, ...]) -> Tokens:
    return sum(stake * bet.most_paid for bet, stake in side_stakes(rules, side))


def why_not_allowed(rules: Rules, wager: Wager) -> str | None:
    """Why the table does not take a wager, whoever makes it. Cards may be dealt for no bet."""
    if wager.bet < 0 or min(wager.side, default=0) < 0:
        return "A bet cannot be negative"
    if len(wager.side) > len(rules.side_bets):
        offered = " and ".join(rules.side_bets)
        return (
            f"This table has only {offered} on the side"
            if offered
            else "This table has no side bets"
        )
    if not wager.bet:
        return "A side bet needs a bet beside it" if any(wager.side) else None
    if rules.min_bet > 1 and wager.bet < rules.min_bet:
        return f"The least bet at this table is {in_tokens(rules.min_bet)}"
    if rules.max_bet and wager.bet > rules.max_bet:
        return f"The largest bet at this table is {in_tokens(rules.max_bet)}"
    return None
