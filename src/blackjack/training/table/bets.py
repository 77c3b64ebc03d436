"""Parses typed bets, and checks them against what a person may bet."""

import re
from itertools import chain, repeat
from typing import NamedTuple

from blackjack.analysis.counting.ramps import MOST_HANDS
from blackjack.engine.amounts import AMOUNT, read_amount
from blackjack.engine.rules import Rules, boxes_a_bet
from blackjack.engine.seats import Wager, why_not_allowed
from blackjack.engine.side_bets import read_side_bet
from blackjack.engine.tokens import MOST_TOKENS, Tokens
from blackjack.errors import InputError, quoted, with_tip
from blackjack.report.figures import exact_money
from blackjack.training.money import in_money, show_money
from blackjack.training.state import BetParts, Entry

_CHARACTERS = "0123456789x+$.,-"
"""The keys that a bet field takes. "." and "-" are refused later, so 2.5 cannot become 25."""
_BET = re.compile(rf"(?:([0-9]{{1,3}}) ?[x×*] ?)?(-?{AMOUNT})((?: ?\+ ?{AMOUNT}){{0,9}})")
_STEPS = (1, 2, 5, *(step * 10**power for power in range(11) for step in (10, 15, 20, 25, 50, 75)))


class Bet(NamedTuple):
    """A bet: the amount on each box, the number of boxes, and the stake on each side bet."""

    amount: int
    boxes: int = 1
    side: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.boxes * (self.amount + sum(self.side))

    def __str__(self) -> str:
        """Format the bet as typed: "15", "2x15" (two boxes) or "15+5" (with a side bet)."""
        stakes = "+".join(str(stake) for stake in (self.amount, *self.side))
        return f"{self.boxes}x{stakes}" if self.boxes > 1 else stakes


def read_bet(text: str) -> Bet:
    match = _BET.fullmatch(text)
    typed = [match[2].lstrip("-"), *match[3].split("+")[1:]] if match else []
    stakes = [stake for stake in map(read_amount, typed) if isinstance(stake, int)]
    if not match or len(stakes) < len(typed):
        what = f"{quoted(text)} is not a bet. " if text else ""
        raise with_tip(InputError(f"{what}Bet a whole number."), "Or type q to leave.")
    boxes = int(match[1] or 1)
    if not 1 <= boxes <= MOST_HANDS:
        raise InputError(f"You can play 1 to {MOST_HANDS} boxes, as in 2x15 for two of 15.")
    amount, *side = stakes
    while side and not side[-1]:
        side.pop()
    return Bet(-amount if match[2].startswith("-") else amount, boxes, tuple(side))


def in_all(typed: str, boxes_each: int) -> str:
    """Return a suffix such as ", 70 in all" if a typed bet has several parts, or else ""."""
    try:
        bet = read_bet(typed)
    except InputError:
        return ""
    total = bet.total * boxes_each
    return f", {exact_money(total)} in all" if total != bet.amount else ""


class BetLimits(NamedTuple):
    """What limits one person's bet: the rules, their bankroll, and the free boxes.

    In Blackjack Switch a bet takes two boxes, so `boxes` is the number of free pairs.
    """

    rules: Rules
    tokens: Tokens
    boxes: int

    @property
    def top(self) -> int:
        return min(int(self.tokens) // boxes_a_bet(self.rules), self.rules.max_bet or MOST_TOKENS)

    def why_not(self, bet: Bet) -> str | None:
        if not self.rules.min_bet <= bet.amount <= self.top:
            return f"You can bet from {show_money(self.rules.min_bet)} to {in_money(self.top)}."
        if reason := why_not_allowed(self.rules, Wager(0, bet.amount, bet.side)):
            return f"{reason}."
        total = bet.total * boxes_a_bet(self.rules)
        if total > self.tokens or max(bet.side, default=0) > MOST_TOKENS:
            return f"That comes to {in_money(total)}, and you have {show_money(self.tokens)}."
        if bet.boxes <= self.boxes:
            return None
        if self.rules.switch:
            return f"A bet takes two boxes, and only {2 * self.boxes} are free."
        if self.boxes == 1:
            return "There is only one box free."
        return f"Only {self.boxes} boxes are free."

    def entry(self, wanted: Bet, usual: int, *, is_again: bool, may_sit_out: bool) -> Entry:
        """Build the bet input field, which suggests `wanted` if that bet is allowed.

        If not, it suggests one box within the limits: `wanted.amount` if affordable, else `usual`.
        """
        least, bet = self.rules.min_bet, wanted
        if self.why_not(wanted):
            amount = (
                wanted.amount if wanted.amount * boxes_a_bet(self.rules) <= self.tokens else usual
            )
            bet = Bet(max(least, min(amount, self.top)))
        titles = [read_side_bet(name).title for name in self.rules.side_bets]
        ways = [f"2x{bet.amount} is two boxes"]
        if self.rules.switch:
            ways = [f"{bet.amount} goes on each of two boxes, and 2x{bet.amount} on four"]
        for number, title in enumerate(titles[:2]):
            ways.append(
                f"{bet.amount}{'+0' * number}+5 adds 5{' a box' * self.rules.switch} on {title}"
            )
        side = tuple(zip(titles, chain(bet.side, repeat(0)), strict=False))
        return Entry(
            "Bet",
            default=str(bet) if is_again and bet == wanted else "",
            suggested=str(bet),
            characters=_CHARACTERS,
            steps=tuple(sorted({least, self.top, *(n for n in _STEPS if least < n < self.top)})),
            hint=f"{', '.join(ways)}.{' 0 sits out.' if may_sit_out else ''}",
            parts=BetParts(
                bet.amount, bet.boxes, side, least, self.top, min(MOST_HANDS, self.boxes)
            ),
            boxes_a_bet=boxes_a_bet(self.rules),
        )
