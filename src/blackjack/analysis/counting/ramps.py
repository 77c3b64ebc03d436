"""Bet ramps: what to bet at each count."""

import re
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import NamedTuple

from blackjack.engine.amounts import read_amount
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import show_tokens
from blackjack.errors import InputError, quoted, with_tip

WIDEST_COUNT = 255
"""Counts are clamped to plus or minus this."""
FLOOR = -99
MOST_HANDS = 3
NO_RAMP = "flat"
"""What is typed for the same bet at every count."""
USUAL_SPREAD, MOST_SPREAD = 12, 1000
"""A plan's top bet, as a multiple of the minimum."""
SCORE_SPREAD = 8
"""The default spread when no bankroll is given."""
MOST_BET = 10**9
_ABSURD_JUMP = 10
_ABSURD_SPREAD = 50
_STEP = re.compile(r"([-+]?\d{1,6}):(?:(\d)[x×*])?[$€£]?(\d{1,30}(?:\.\d*)?)")
_SHAPE = 'Write count:units, like "2:2,3:4,4:6,5:8", with 2x4 for two hands of 4.'
RampLike = str | Mapping[int, float | str]


class Step(NamedTuple):
    """One step of a bet ramp: the number of hands and the bet on each, both 0 to sit out."""

    hands: int
    bet: float

    @property
    def total(self) -> float:
        return self.hands * self.bet

    def __str__(self) -> str:
        bet = _as_typed(float(f"{self.bet:.10g}"))
        return f"{self.hands}x{bet}" if self.hands > 1 else bet


WATCH = Step(0, 0)


class Ramp(NamedTuple):
    """A bet ramp, as (count, bet from that count up) `steps`. Below them, the bet is `lowest`."""

    steps: tuple[tuple[int, Step], ...] = ()
    lowest: float = 1

    def at(self, count: int) -> Step:
        for start, step in reversed(self.steps):
            if count >= start:
                return step
        return self.used[0]

    @property
    def has_floor(self) -> bool:
        """Whether the ramp sets its own bet for all low counts, with a step at -99 or below."""
        return bool(self.steps) and self.steps[0][0] <= FLOOR

    @property
    def higher_steps(self) -> tuple[tuple[int, Step], ...]:
        """The (starting count, bet) pairs of the ramp, without the bet for the lowest counts."""
        return self.steps[1:] if self.has_floor else self.steps

    @property
    def used(self) -> list[Step]:
        """All of the ramp's bets, starting with the one for the lowest counts."""
        steps = [step for _, step in self.steps]
        return steps if self.has_floor else [Step(1, self.lowest), *steps]

    @property
    def most_hands(self) -> int:
        return max(step.hands for step in self.used)

    def within(self, rules: Rules) -> "Ramp":
        """The ramp clamped to the table limits. With no mid-shoe entry, it never sits out."""

        def allowed(step: Step) -> Step:
            if step == WATCH and rules.mid_shoe_entry:
                return step
            bet = max(min(step.bet, rules.max_bet or step.bet), rules.min_bet)
            return Step(step.hands or 1, bet)

        steps = ((count, allowed(step)) for count, step in self.steps)
        return Ramp(tuple(steps), allowed(Step(1, self.lowest)).bet)

    def shifted(self, by: int) -> "Ramp":
        """The same bets, for a count that starts `by` higher."""
        steps = ((count if count <= FLOOR else count + by, step) for count, step in self.steps)
        return Ramp(tuple(steps), self.lowest)

    def __str__(self) -> str:
        """The ramp as count:bet pairs, such as "2:2,3:4", which `as_ramp` can parse."""
        return ",".join(f"{count}:{step}" for count, step in self.steps)


FLAT = Ramp()


def as_ramp(ramp: RampLike, lowest: float = 1) -> Ramp:
    if isinstance(ramp, str) and ramp.strip().lower() == NO_RAMP:
        return Ramp(lowest=lowest)
    steps: dict[int, Step] = {}
    for text in _typed_steps(ramp):
        if text == "best":
            raise InputError("only simulate and plan find the best ramp. Here, give its steps.")
        if not (match := _STEP.fullmatch(text)):
            raise InputError(f"{quoted(text)} is not a step of a ramp. {_SHAPE}")
        count, hands, bet = int(match[1]), int(match[2] or 1), float(read_amount(match[3]) or 0)
        if count in steps:
            raise InputError(f"the ramp has two bets for a count of {count}.")
        if not 1 <= hands <= MOST_HANDS:
            raise InputError(f"the ramp plays {hands} hands, but a player has 1 to {MOST_HANDS}.")
        if bet > MOST_BET:
            raise InputError(f"the ramp bets {bet:g}, but the most is {MOST_BET:,}.")
        steps[count] = Step(hands, int(bet) if bet.is_integer() else bet) if bet else WATCH
    return Ramp(tuple(sorted(steps.items())), lowest)


def check_limits(ramp: Ramp, rules: Rules) -> None:
    """Raise InputError if a table would not take all of a ramp's bets."""
    if WATCH in ramp.used and not rules.mid_shoe_entry:
        raise InputError("a table with no mid-shoe entry takes no bets that watch and then enter.")
    for step in ramp.used:
        bet = f"a bet of {show_tokens(step.bet)}"
        if rules.min_bet > 1 and 0 < step.bet < rules.min_bet:
            raise with_tip(
                InputError(
                    f"in the ramp, {bet} is under the table's minimum of {rules.min_bet:,}."
                ),
                "Write the bets in money, or give --min-bet 1 for units.",
            )
        if rules.max_bet and step.bet > rules.max_bet:
            raise InputError(
                f"in the ramp, {bet} is over the table's maximum of {rules.max_bet:,}."
            )


def ramp_warning(ramp: Ramp) -> str | None:
    """A warning if a bet ramp's spread is so wide that it is probably a typing error, else None."""
    totals = [step.total for step in ramp.used if step.hands]
    if len(totals) < 2:
        return None
    was_assumed = not ramp.has_floor and ramp.lowest == 1
    jumps = was_assumed and totals[1] >= _ABSURD_JUMP
    if max(totals) < _ABSURD_SPREAD * min(totals) and not jumps:
        return None
    warning = f"Warning: that is a spread of 1 to {max(totals) / min(totals):,.0f}."
    if was_assumed:
        warning += " Below its first step the ramp bets 1. If it is in money, give --min-bet."
    return warning


def _typed_steps(ramp: RampLike) -> list[str]:
    if isinstance(ramp, Mapping):
        return [f"{_as_typed(count)}:{_as_typed(bet)}" for count, bet in ramp.items()]
    if not isinstance(ramp, str):
        raise InputError("a ramp is text, or a dict of units by count, like {2: 2, 3: 4}.")
    text = re.sub(r" ?([:x×*]) ?", r"\1", " ".join(ramp.lower().replace("−", "-").split()))
    text = re.sub(r"(?<=\d),(?=\d{3}(?![\d:]))", "", text)  # as in 1,000
    return text.replace(",", " ").split() or [""]


def _as_typed(number: object) -> str:
    """Format a number as plain decimals. Text is unchanged, and anything else becomes "?"."""
    if isinstance(number, str):
        return number
    if isinstance(number, Real | Decimal) and not isinstance(number, bool):
        try:
            text = f"{Decimal(repr(float(number))):f}".removesuffix(".0")
            return re.sub(r"(\.\d{3})$", r"\g<1>0", text)  # or 1.125 would be read as 1,125
        except OverflowError:
            return "?"
    return "?"
