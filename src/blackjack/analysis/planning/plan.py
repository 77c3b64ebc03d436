"""Making a counter's plan."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

from blackjack.analysis.counting.index_sets import USUAL
from blackjack.analysis.counting.systems import HI_LO
from blackjack.analysis.planning.aim import Aim
from blackjack.analysis.planning.best_bets import best_bets
from blackjack.analysis.planning.defaults import RISK, ROUNDS
from blackjack.analysis.planning.options import GameOptions, run_of, scenario_of
from blackjack.analysis.planning.plan_result import Plan, planned_bets
from blackjack.analysis.planning.side_counts import count_side_bet
from blackjack.analysis.simulator.result import by_the_hour
from blackjack.analysis.simulator.risk import bankroll_for
from blackjack.analysis.simulator.runner import Run
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.simulation import play
from blackjack.analysis.simulator.statistics import summary
from blackjack.analysis.simulator.words import assumed, game_lines
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules


def plan(
    rules: Rules | str = "standard",
    *,
    bankroll: float,
    risk: float = RISK,
    chip: int | None = None,
    two_hands_at: int | None = None,
    enter_at: int | None = None,
    spread: int | None = None,
    rounds: int = ROUNDS,
    **options: Unpack[GameOptions],
) -> Plan:
    """The bets that win most while the chance of ever losing the bankroll stays within `risk`."""
    aim = Aim.checked(bankroll, risk, chip, two_hands_at, enter_at, spread)
    scenario, run = scenario_to_plan(as_rules(rules), options), run_of(rounds, options)
    result = best_plan(scenario, aim, run)
    # The plan's own rounds are all dealt, so its progress stays at the end.
    progress = run.progress
    side_run = run._replace(progress=progress and (lambda _: progress(run.rounds)))
    side_bets = (count_side_bet(name, scenario, side_run) for name in scenario.rules.side_bets)
    return replace(result, side_bets=tuple(filter(None, side_bets)))


def scenario_to_plan(rules: Rules, options: Mapping[str, Any]) -> Scenario:
    """A plan's scenario, which defaults to Hi-Lo and the usual indices."""
    usual = {"count": HI_LO.name, "indices": None if options.get("deviations") else USUAL.at(rules)}
    return scenario_of(
        rules, usual | {name: value for name, value in options.items() if value is not None}
    )


def best_plan(scenario: Scenario, aim: Aim, run: Run) -> Plan:
    """Simulate once, with the hands at each count fixed, and find the best bets from the totals."""
    rules = scenario.rules
    bounds, hands = aim.bounds(rules), aim.hands(rules)
    scenario = replace(scenario, rules=rules.replace(side_bets=()), bets=hands)
    totals, rounds = play(scenario, run)
    ramp = best_bets(totals, hands, bounds)
    result = summary(scenario, totals, ramp, rounds, run.seed, aim.bankroll)
    needed = bankroll_for(result.ev or 0, result.sd or 1, aim.risk)
    is_at_the_top = max(step.bet for step in ramp.used) == bounds.top > bounds.least
    return Plan(
        bets=planned_bets(ramp),
        **by_the_hour(result),
        meets_risk=needed <= aim.bankroll,
        bankroll_needed=math.ceil(needed) if needed < math.inf else None,
        played=result.played,
        ramp=str(ramp),
        rounds=rounds,
        seed=run.seed,
        side_bets=(),
        **aim._asdict(),
        spread_binds=is_at_the_top and bounds.most != rules.max_bet,
        count_name=scenario.counter.system.count_name(rules),
        by_count=result.by_count,
        game=game_lines(scenario),
        assumed=assumed([scenario], f"a spread of at most {aim.spread:,}"),
    )
