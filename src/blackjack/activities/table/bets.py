"""Bets as people type them."""

import re
from typing import NamedTuple

from blackjack.engine.amounts import AMOUNT, read_amount
from blackjack.engine.rules import Rules
from blackjack.errors import InputError, quoted

MOST_BOXES_EACH = 3
CHARACTERS = "0123456789x+$.,-"
"""A point or a minus can be typed and is then refused, so that 2.5 cannot become 25."""
_BET = re.compile(rf"(?:([0-9]{{1,3}}) ?[x×*] ?)?(-?{AMOUNT})((?: ?\+ ?{AMOUNT}){{0,9}})")
_STEPS = (1, 2, 5, *(step * 10**power for power in range(11) for step in (10, 15, 20, 25, 50, 75)))


class Bet(NamedTuple):
    """So many boxes, each with an amount, and a stake on each of the table's side bets."""

    amount: int
    boxes: int = 1
    side: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.boxes * (self.amount + sum(self.side))

    def __str__(self) -> str:
        """Such as 15, 2x15 or 15+5."""
        stakes = "+".join(str(stake) for stake in (self.amount, *self.side))
        return f"{self.boxes}x{stakes}" if self.boxes > 1 else stakes


def read_bet(text: str) -> Bet:
    found = _BET.fullmatch(text)
    typed = [found[2].lstrip("-"), *found[3].split("+")[1:]] if found else []
    stakes = [stake for stake in map(read_amount, typed) if isinstance(stake, int)]
    if not found or len(stakes) < len(typed):
        what = f"{quoted(text)} is not a bet. " if text else ""
        raise InputError(f"{what}Type a whole number of tokens, or q to leave.")
    boxes = int(found[1] or 1)
    if not 1 <= boxes <= MOST_BOXES_EACH:
        raise InputError(f"You can play 1 to {MOST_BOXES_EACH} boxes, as in 2x15 for two of 15.")
    amount, *side = stakes
    while side and not side[-1]:
        side.pop()
    return Bet(-amount if found[2].startswith("-") else amount, boxes, tuple(side))


def steps_between(least: int, most: int) -> tuple[int, ...]:
    """The round amounts that the arrows go through."""
    return tuple(sorted({least, most, *(step for step in _STEPS if least < step < most)}))


def how_to_bet(rules: Rules, least: int) -> str:
    """Such as "2x15 is two boxes, 15+5 adds 5 on 21+3."."""
    ways = [f"2x{least} is two boxes"]
    for number, offered in enumerate(rules.side_bets[:2]):
        ways.append(f"{least}{'+0' * number}+5 adds 5 on {offered.partition(':')[0]}")
    return ", ".join(ways) + "."
