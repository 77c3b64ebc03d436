"""The expected win and standard deviation of an hour of real play."""

from collections.abc import Mapping
from typing import Any

from blackjack.analysis.counting.ramps import MOST_BET, Ramp, check_limits
from blackjack.analysis.counting.words import bets_text
from blackjack.analysis.planning.defaults import FLAT_ROUNDS, ROUNDS
from blackjack.analysis.sessions.session import Expectation
from blackjack.analysis.simulator.result import by_the_hour
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.rule_words import heading
from blackjack.engine.rules import Rules
from blackjack.errors import InputError


def flat_bets(rules: Rules, bet: float) -> Ramp:
    if not 0 < bet <= MOST_BET:
        raise InputError(f"your bet must be above 0, and at most {MOST_BET:,}.")
    check_limits(bets := Ramp(lowest=bet), rules)
    return bets


def game_text(rules: Rules, bets: Ramp) -> str:
    said = bets_text(bets) if bets.steps else f"flat, {bets.lowest:,g}"
    return f"{heading(rules)}. Bets: {said}"


def simulated(rules: Rules, bets: Ramp, options: Mapping[str, Any]) -> Expectation:
    """Simulate an hour's expectation, with a fixed seed. `options` are those of a `Scenario`."""
    from blackjack.analysis.simulator.simulation import (  # NumPy is slow to import
        at_own_bets,
        checked_run,
    )

    scenario = Scenario.of(rules, **options).with_bets(bets)
    run = checked_run(ROUNDS if bets.steps else FLAT_ROUNDS, seed=0)
    hourly = by_the_hour(at_own_bets(scenario, run))
    return Expectation(game_text(rules, bets), hourly["win_per_hour"], hourly["sd_per_hour"])
