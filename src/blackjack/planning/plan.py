"""A counter's plan: what to bet at each count, and what that brings."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from blackjack.counting.ramps import FLOOR, WATCH, Ramp, Step
from blackjack.engine.rules import Rules
from blackjack.planning.best_bets import Stakes, best_bets
from blackjack.sim.approach import Approach
from blackjack.sim.runner import Run
from blackjack.sim.simulation import play
from blackjack.sim.statistics import Simulation, summary

_USUAL_CHIP = 5


class Aim(NamedTuple):
    """What a counter has and will risk, and from which counts they play one hand and two."""

    bankroll: float
    risk: float
    chip: int | None = None
    two_hands_at: int | None = None
    enter_at: int | None = None

    def stakes(self, rules: Rules) -> Stakes:
        chip = self.chip or (1 if rules.min_bet % _USUAL_CHIP else _USUAL_CHIP)
        return Stakes(self.bankroll, self.risk, rules.min_bet, rules.max_bet, chip)

    def hands(self, rules: Rules) -> Ramp:
        """The least bet, on each of the hands that are played at each count."""
        steps = {FLOOR: WATCH, self.enter_at or 0: Step(1, rules.min_bet)}
        if self.enter_at is None:
            steps = {FLOOR: Step(1, rules.min_bet)}
        if self.two_hands_at is not None:
            steps[max(self.two_hands_at, max(steps))] = Step(2, rules.min_bet)
        return Ramp(tuple(steps.items()))


@dataclass(frozen=True)
class Plan:
    """`result` has the figures of the `ramp`, for a round.

    `bankroll_needed` would hold the risk with these bets. It is None if they do not win.
    """

    ramp: Ramp
    result: Simulation
    stakes: Stakes
    bankroll_needed: int | None

    @property
    def meets_risk(self) -> bool:
        risk = self.result.risk_of_ruin
        return risk is not None and risk <= self.stakes.risk

    @property
    def bets(self) -> list[tuple[int, Step]]:
        """Each from its count up. The first holds for all lower counts too."""
        (_, lowest), *higher = self.ramp.steps
        return [(higher[0][0] - 1 if higher else 0, lowest), *higher]


def make_plan(rules: Rules, approach: Approach, aim: Aim, run: Run) -> Plan:
    """The hands are fixed before the run. All bets then follow from its totals by arithmetic."""
    game = approach.game(rules, aim.hands(rules), is_to_be_fitted=True)
    totals, rounds = play(game, run)
    stakes = aim.stakes(rules)
    ramp = best_bets(totals, game.ramp, stakes)
    result = summary(game, totals, ramp, rounds, run.seed, aim.bankroll)
    needed = None
    if result.ev and result.sd and result.ev > 0:
        needed = math.ceil(stakes.bankroll_needed(np.array(result.ev), np.array(result.sd**2)))
    return Plan(ramp, result, stakes, needed)
