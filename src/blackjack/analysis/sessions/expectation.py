"""The expected win and standard deviation of an hour of real play."""

from collections.abc import Mapping
from typing import Any

from blackjack.analysis.counting.ramps import MOST_BET, Ramp, check_limits
from blackjack.analysis.counting.words import bets_text
from blackjack.analysis.planning.defaults import FLAT_ROUNDS, ROUNDS
from blackjack.analysis.sessions.session import Expectation
from blackjack.analysis.simulator.result import Simulation, by_the_hour
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.rule_words import heading
from blackjack.engine.rules import Rules
from blackjack.errors import above_zero


def flat_bets(rules: Rules, bet: float) -> Ramp:
    check_limits(bets := Ramp(lowest=above_zero(bet, "your bet", MOST_BET)), rules)
    return bets


def game_text(rules: Rules, bets: Ramp) -> str:
    said = bets_text(bets) if bets.steps else f"flat, {bets.lowest:,g}"
    return f"{heading(rules)}. Bets: {said}"


def simulated(rules: Rules, bets: Ramp, options: Mapping[str, Any]) -> Expectation:
    """An hour's expected win and standard deviation, from a simulation with a fixed seed.
    `options` are keyword arguments for `Scenario.of`, which sets up the simulation."""
    scenario = Scenario.of(rules, **options).with_bets(bets)
    hourly = by_the_hour(seeded_run(scenario, ROUNDS if bets.steps else FLAT_ROUNDS))
    return Expectation(game_text(rules, bets), hourly["win_per_hour"], hourly["sd_per_hour"])


def seeded_run(scenario: Scenario, rounds: int = 2_000_000) -> Simulation:
    """Simulate a scenario with a fixed seed, so that its figures are the same each time."""
    from blackjack.analysis.simulator import simulation  # NumPy is slow to import

    return simulation.at_own_bets(scenario, simulation.checked_run(rounds, seed=0))
