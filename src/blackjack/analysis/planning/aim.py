"""The inputs of a plan: bankroll, risk and limits on the bets."""

from typing import NamedTuple

from blackjack.analysis.counting.ramps import (
    FLOOR,
    MOST_BET,
    MOST_SPREAD,
    USUAL_SPREAD,
    WATCH,
    WIDEST_COUNT,
    Ramp,
    Step,
)
from blackjack.analysis.planning.best_bets import Bounds
from blackjack.analysis.planning.options import as_risk
from blackjack.engine.rules import Rules
from blackjack.errors import InputError, above_zero, whole

_USUAL_CHIP = 5


class Aim(NamedTuple):
    """What a bet ramp must be planned for: the bankroll, the risk of ruin and limits on the bets.
    The player sits out below the count `enter_at`, and plays two hands from `two_hands_at`."""

    bankroll: float
    risk: float
    chip: int | None = None
    two_hands_at: int | None = None
    enter_at: int | None = None
    spread: int = USUAL_SPREAD
    """The largest top bet, as a multiple of the minimum."""

    @classmethod
    def checked(
        cls,
        bankroll: float,
        risk: float,
        chip: int | None,
        two_hands_at: int | None,
        enter_at: int | None,
        spread: int | None,
    ) -> "Aim":
        def whole_or_none(value: int | None, name: str, least: int, most: int) -> int | None:
            return None if value is None else whole(value, name, least, most)

        return cls(
            above_zero(bankroll, "the bankroll"),
            as_risk(risk),
            whole_or_none(chip, "the chip", 1, MOST_BET),
            whole_or_none(two_hands_at, "the count for two hands", FLOOR + 1, WIDEST_COUNT),
            whole_or_none(enter_at, "the count to watch until", FLOOR + 1, WIDEST_COUNT),
            whole_or_none(spread, "the spread", 1, MOST_SPREAD) or USUAL_SPREAD,
        )

    def bounds(self, rules: Rules) -> Bounds:
        least = rules.min_bet
        most = min(rules.max_bet or MOST_BET, self.spread * least)
        chip = self.chip or (1 if least % _USUAL_CHIP else _USUAL_CHIP)
        if self.chip and least < most and most // chip * chip <= least:
            raise InputError(
                f"with chips of {chip:,}, no bet above {least:,} is within the maximum of {most:,}."
            )
        return Bounds(self.bankroll, self.risk, least, most, chip)

    def hands(self, rules: Rules) -> Ramp:
        """A ramp with the number of hands to play at each count, all at the minimum bet."""
        one_hand = Step(1, rules.min_bet)
        steps = {FLOOR: one_hand}
        if self.enter_at is not None:
            steps = {FLOOR: WATCH, self.enter_at: one_hand}
        if self.two_hands_at is not None:
            steps[max(self.two_hands_at, max(steps))] = Step(2, rules.min_bet)
        return Ramp(tuple(steps.items()))
