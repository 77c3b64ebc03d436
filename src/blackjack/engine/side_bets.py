"""`SideBet`, a side bet with its payouts at one table, and functions to parse or define one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from blackjack.engine.pay_tables import LOSES, as_name, pays_text, read_pay_table
from blackjack.engine.side_bet_kinds import KINDS, Deal, DealersHand, Kind
from blackjack.engine.tokens import Tokens, as_amount
from blackjack.errors import InputError, expect, quoted, shown

LOSS = "loss"
_BUILT_IN = frozenset({*KINDS, *(as_name(kind.title) for kind in KINDS.values())})
_Seen = TypeVar("_Seen", Deal, DealersHand)


@dataclass(frozen=True)
class SideBet:
    """A side bet: its definition (`kind`), and each winning outcome's payout to 1, highest first.

    `has_own_pays` is whether the user gave the payouts, in place of the usual ones for the shoe.
    """

    name: str
    kind: Kind
    pays: tuple[Tokens, ...]
    has_own_pays: bool = False

    def for_shoe(self, decks: int, is_spanish: bool) -> "SideBet":
        """A copy with the usual payouts for this shoe. Payouts that the user gave are kept.

        The copy's `pays` is empty if the bet has no usual payouts for this shoe.
        """
        by_shoe = {} if self.has_own_pays else self.kind.by_shoe
        return replace(self, pays=by_shoe.get((decks, is_spanish), self.pays))

    @property
    def why_no_pays(self) -> str:
        if self.pays:
            return ""
        example = self.title + pays_text(tuple(self.kind.usual_pays.values()))
        return (
            f"the usual pays of {self.title} would favour the player at this shoe, so no casino "
            f'has them. Give its own in the sign, as in "{example}"'
        )

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def is_on_the_dealers_hand(self) -> bool:
        return self.kind.depends_on is DealersHand

    @property
    def pay_table(self) -> dict[str, Tokens]:
        """The X-to-1 payout for each winning outcome, by its name, such as "flush"."""
        lines = zip(self.kind.usual_pays, self.pays, strict=True)
        return {line: pay for line, pay in lines if pay != LOSES}

    def outcome(self, seen: Deal | DealersHand) -> str:
        """What the cards `seen` win, in words: "flush" or "suited and unsuited", say, or "loss"."""
        return " and ".join(self._lines_paid(seen)) or LOSS

    def rate(self, seen: Deal | DealersHand) -> Tokens:
        """The net win for each token staked."""
        lines = self._lines_paid(seen)
        return sum(self.pay_table[line] for line in lines) if lines else LOSES

    @property
    def most_paid(self) -> Tokens:
        return max(0, *self.pays) * self.kind.most_lines

    @property
    def in_words(self) -> str:
        return self.title + self._own_pays

    def __str__(self) -> str:
        """The bet's name and any custom payouts, in the form that `read_side_bet` parses."""
        return self.name + self._own_pays

    @property
    def _own_pays(self) -> str:
        return pays_text(self.pays) if self.has_own_pays else ""

    def _lines_paid(self, seen: Deal | DealersHand) -> list[str]:
        lines = self.kind.wins(seen)
        return [line for line in lines if line in self.pay_table] if lines else lines


@lru_cache(maxsize=64)
def read_side_bet(text: str) -> SideBet:
    """Parse a side bet's name and optional custom payouts, such as "21+3" or "21+3:9,9,9,9,9"."""
    name, pays = read_pay_table(text, "side bet", KINDS)
    kind = KINDS[name]
    is_as_usual = pays == tuple(kind.usual_pays.values()) and not kind.by_shoe
    return SideBet(name, kind, pays, has_own_pays=":" in text and not is_as_usual)


def define_side_bet(
    title: str,
    pays: Mapping[str, Tokens],
    wins: Callable[[_Seen], str | None],
    *,
    depends_on: type[_Seen],
) -> str:
    """Register a custom side bet, and return its name for use in `Rules` and other calls.

    `pays` maps each winning outcome to its payout to 1, highest first. `wins` is given a `Deal` or
    a `DealersHand`, as `depends_on` says, and returns the outcome that is paid, or None.
    """
    name = as_name(expect(title, str, "the title"))
    if not re.fullmatch("[a-z][-a-z0-9]{0,39}", name) or name in _BUILT_IN:
        raise InputError(f"{quoted(title)} cannot be a new side bet's title. Give a few new words.")
    if not isinstance(pays, Mapping) or not pays or not callable(wins):
        raise InputError("a side bet needs a dict of pays, and a function that says what wins.")
    if depends_on not in (Deal, DealersHand):
        raise InputError(f"a side bet depends on Deal or DealersHand, not {shown(depends_on)}.")
    table = {expect(line, str, "a line"): as_amount(pay) for line, pay in pays.items()}

    def lines(seen: _Seen) -> list[str]:
        line = wins(seen)
        if line is not None and line not in table:
            raise InputError(f"{title} has no pay for {shown(line)}.")
        return [] if line is None else [line]

    KINDS[name] = Kind(title, "A bet of your own", table, depends_on, lines)
    read_side_bet.cache_clear()
    return name
