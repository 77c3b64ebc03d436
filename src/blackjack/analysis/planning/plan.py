"""Finding a counter's best bet ramp for a bankroll and a risk of ruin."""

import math
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, Unpack

from blackjack.analysis.counting.index_sets import USUAL
from blackjack.analysis.counting.ramps import as_ramp
from blackjack.analysis.counting.systems import HI_LO
from blackjack.analysis.counting.words import landmarks
from blackjack.analysis.planning.aim import Aim
from blackjack.analysis.planning.best_bets import best_bets
from blackjack.analysis.planning.defaults import RISK, ROUNDS
from blackjack.analysis.planning.options import GameOptions, run_of, scenario_of
from blackjack.analysis.planning.plan_result import Hourly, Plan, planned_bets
from blackjack.analysis.planning.side_counts import count_side_bet
from blackjack.analysis.simulator.result import by_the_hour
from blackjack.analysis.simulator.risk import bankroll_for
from blackjack.analysis.simulator.run_cache import RunCache
from blackjack.analysis.simulator.runner import Run
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.simulation import play
from blackjack.analysis.simulator.statistics import summary
from blackjack.analysis.simulator.words import assumed, game_lines, slips_text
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
    slip_cost: float = 0,
    size_for_slips: bool = True,
    **options: Unpack[GameOptions],
) -> Plan:
    """The bets that win most while the chance of ever losing the bankroll stays within `risk`.

    Given a `miss_rate` (share of cards not counted) or `slip_cost` (share of each bet lost to
    errors), the plan has results both with and without those errors. The bets are sized for play
    with the errors, or for perfect play if `size_for_slips` is false.
    """
    aim = Aim.checked(bankroll, risk, chip, two_hands_at, enter_at, spread)
    as_played = replace(scenario_to_plan(as_rules(rules), options), slip_cost=slip_cost)
    scenario, run = as_played if size_for_slips else as_played.flawless, run_of(rounds, options)
    run = run._replace(kept=run.kept or RunCache())  # `_hourly` needs the same rounds again
    result = best_plan(scenario, aim, run)
    # The plan's own rounds are all dealt, so its progress stays at the end.
    progress = run.progress
    more = run._replace(progress=progress and (lambda _: progress(run.rounds)))
    if as_played.has_slips:
        result = replace(
            result,
            flawless=_hourly(as_played.flawless, aim, more, result),
            as_played=_hourly(as_played, aim, more, result),
            slips=slips_text(as_played),
        )
    side_bets = (count_side_bet(name, scenario, more) for name in scenario.rules.side_bets)
    return replace(result, side_bets=tuple(filter(None, side_bets)))


def scenario_to_plan(rules: Rules, options: Mapping[str, Any]) -> Scenario:
    """The game and player to find bets for, by default with Hi-Lo and the usual indices."""
    usual = {"count": HI_LO.name, "indices": None if options.get("deviations") else USUAL.at(rules)}
    return scenario_of(
        rules, usual | {name: value for name, value in options.items() if value is not None}
    )


def best_plan(scenario: Scenario, aim: Aim, run: Run) -> Plan:
    """Simulate once, and return the bets that win most within the bankroll and risk of `aim`. The
    number of hands at each count is fixed beforehand by `aim`."""
    rules = scenario.rules
    bounds, scenario = aim.bounds(rules), _with_its_hands(scenario, aim)
    totals, rounds = play(scenario, run)
    ramp = best_bets(totals, scenario.ramp, bounds)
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
        miss_rate=scenario.miss_rate,
        slip_cost=scenario.slip_cost,
        landmarks=landmarks(scenario.counter.system, rules, ramp),
    )


def _with_its_hands(scenario: Scenario, aim: Aim) -> Scenario:
    rules = scenario.rules
    return replace(scenario, rules=rules.replace(side_bets=()), bets=aim.hands(rules))


def _hourly(scenario: Scenario, aim: Aim, run: Run, made: Plan) -> Hourly | None:
    """The hourly results of the plan `made` in `scenario`, or None if too few rounds were run."""
    scenario = _with_its_hands(scenario, aim)
    totals, rounds = play(scenario, run)
    result = summary(scenario, totals, as_ramp(made.ramp), rounds, run.seed, aim.bankroll)
    if not result.stderr:
        return None
    figures = by_the_hour(result)
    return Hourly(*(figures[field.name] for field in fields(Hourly)))
