"""Who sits at a dealer's table, what they bet, and whether everyone can pay."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.engine.hand import Hand
from blackjack.engine.payout import most_paid
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules, boxes_a_bet
from blackjack.engine.side_bets import SideBet, read_side_bet
from blackjack.engine.tokens import Tokens, in_tokens, show_tokens
from blackjack.errors import IllegalMoveError

MOST_BOXES = 7
_USUAL_BET = 10

Gains = Sequence[tuple[Player, Tokens]]
"""What each player wins from the house. A loss is below zero."""


class Seat:
    """A player at the table, and their bets for the next deal on each of their boxes."""

    def __init__(self, player: Player, rules: Rules) -> None:
        self.player = player
        self.bet: Tokens = 0
        self.side: tuple[Tokens, ...] = ()
        self.boxes = 1
        self._rules = rules
        player.rules = rules
        if player.hand.box is not None:  # those cards belong to another table's round
            player.hands = [Hand(box=0)]
        self._hands = player.hands

    def give_hands(self, hands: list[Hand]) -> None:
        """Set the seated player's `hands`, which their `cards` and `handscore` are read from."""
        if self.player.hands is not self._hands:  # the player has been at another table
            self.player.rules = self._rules
        self.player.hands = hands
        self._hands = hands


class Wager(NamedTuple):
    """The bets on one betting box: the player's seat number, the main bet, and the side stakes.

    `side` is in the order of `Rules.side_bets`. Stakes left off the end count as 0.
    """

    seat: int
    bet: Tokens
    side: tuple[Tokens, ...] = ()

    @property
    def total(self) -> Tokens:
        return self.bet + sum(self.side)


def usual_bet(rules: Rules, wanted: int | None = None) -> int:
    """The `wanted` bet, or 10 by default, clamped to the table's limits."""
    wanted = wanted or _USUAL_BET
    return max(rules.min_bet, min(wanted, rules.max_bet or wanted))


def most_bets(rules: Rules) -> int:
    """How many main bets fit at the table: 7, or 3 in Blackjack Switch (two boxes each)."""
    return MOST_BOXES // boxes_a_bet(rules)


def least_stake(rules: Rules) -> int:
    """The fewest tokens that a player needs to be dealt in."""
    return rules.min_bet * boxes_a_bet(rules)


def side_bet_of(rules: Rules, name: str) -> SideBet:
    """The named side bet, with any payouts given in `name`, or else the usual ones for the shoe."""
    return read_side_bet(name).for_shoe(rules.decks, rules.spanish_decks)


def side_stakes(rules: Rules, side: tuple[Tokens, ...]) -> list[tuple[SideBet, Tokens]]:
    """A (side bet, stake) pair for each non-zero stake in `side`, ordered as `rules.side_bets`."""
    offered = zip(rules.side_bets, side, strict=False)
    return [(side_bet_of(rules, name), stake) for name, stake in offered if stake]


def most_side_won(rules: Rules, side: tuple[Tokens, ...]) -> Tokens:
    return sum(stake * bet.most_paid for bet, stake in side_stakes(rules, side))


def why_not_allowed(rules: Rules, wager: Wager) -> str | None:
    """Why a wager breaks the table's rules or limits, or None. A bet of 0 is allowed."""
    if wager.bet < 0 or min(wager.side, default=0) < 0:
        return "A bet cannot be negative"
    if len(wager.side) > len(rules.side_bets):
        offered = " and ".join(read_side_bet(name).title for name in rules.side_bets)
        return (
            f"This table has only {offered} on the side"
            if offered
            else "This table has no side bets"
        )
    for bet, _ in side_stakes(rules, wager.side):
        if reason := bet.why_no_pays:
            return f"T{reason[1:]}"
    if not wager.bet:
        return "A side bet needs a bet beside it" if any(wager.side) else None
    if rules.min_bet > 1 and wager.bet < rules.min_bet:
        return f"The least bet at this table is {in_tokens(rules.min_bet)}"
    if rules.max_bet and wager.bet > rules.max_bet:
        return f"The largest bet at this table is {in_tokens(rules.max_bet)}"
    return None


def why_not_banked(
    rules: Rules, wagers: Sequence[Wager], house: Player, owed: Tokens
) -> str | None:
    """Why the house cannot cover these wagers after paying what is `owed`, or None.

    It must afford a blackjack or the best bonus at every box, and each side bet's top payout.
    """
    if house.has_credit:
        return None
    bank = house.tokens - owed
    bets: Tokens = 0
    for wager in wagers:
        bets += wager.bet
        if wager.side:
            bank -= most_side_won(rules, wager.side)
    most = rules.payout if rules.naturals else 1
    if rules.bonuses:
        most = max(most, most_paid(rules))
    # In whole numbers, because this runs at every deal and fractions are slow.
    won, staked = most.as_integer_ratio()
    return cannot_cover(house, bets) if bets * won > bank * staked else None


def check_covered(
    rules: Rules, wagers: Sequence[Wager], players: Sequence[Player], house: Player, owed: Gains
) -> None:
    """Raise unless the wagers are allowed, and the players and the house can cover them.

    `owed` lists each (player, net win) still due from the last round. These are treated as paid.
    """
    if not 0 < len(wagers) <= MOST_BOXES:
        raise IllegalMoveError(f"A round is dealt to 1 to {MOST_BOXES} boxes, not {len(wagers)}.")
    for wager in wagers:
        if reason := why_not_allowed(rules, wager):
            raise IllegalMoveError(f"{reason}.")
    for seat, player in enumerate(players):
        bets = sum(wager.total for wager in wagers if wager.seat == seat)
        gain = sum(gain for winner, gain in owed if winner is player)
        if not player.can_place_bet(max(bets - gain, 0)):
            raise IllegalMoveError(f"{cannot_cover(player, bets)}.")
    if reason := why_not_banked(rules, wagers, house, sum(gain for _, gain in owed)):
        raise IllegalMoveError(f"{reason}.")


def cannot_cover(who: Player, bet: Tokens) -> str:
    return f"{who.name} cannot cover a bet of {in_tokens(bet)}"


def check_payable(house: Player, gains: Gains) -> None:
    debts = [(player, -gain) for player, gain in gains]
    for payer, owed in [*debts, (house, sum(gain for _, gain in gains))]:
        if not payer.can_pay(owed):
            has = show_tokens(payer.tokens)
            raise IllegalMoveError(f"{payer.name} has {has} and cannot pay {show_tokens(owed)}.")


def pay(house: Player, gains: Gains) -> None:
    """Settle each (player, net win) with the house, losses first. Call `check_payable` before."""
    for player, gain in gains:
        if gain < 0:
            player.did_lose(-gain)
            house.did_win(-gain)
    for player, gain in gains:
        if gain > 0:
            house.did_lose(gain)
            player.did_win(gain)
