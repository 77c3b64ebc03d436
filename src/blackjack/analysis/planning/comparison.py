"""Comparing several games, each with its own best bets."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple, Unpack

from blackjack.analysis.counting.ramps import MOST_BET, MOST_SPREAD, SCORE_SPREAD, Ramp
from blackjack.analysis.counting.systems import HI_LO, System, as_system
from blackjack.analysis.planning.aim import Aim
from blackjack.analysis.planning.comparison_result import BY_SCORE, BY_WIN, ComparedCase, Comparison
from blackjack.analysis.planning.defaults import FLAT_ROUNDS, RISK, ROUNDS
from blackjack.analysis.planning.options import TableOptions, run_of, scenario_of
from blackjack.analysis.planning.plan import best_plan, scenario_to_plan
from blackjack.analysis.planning.signs import Case, cases_of, games_in, read_game, with_miss_rates
from blackjack.analysis.simulator.result import Simulation, by_the_hour, ramp_of
from blackjack.analysis.simulator.runner import Run
from blackjack.analysis.simulator.scenario import ROUNDS_AN_HOUR, Scenario
from blackjack.analysis.simulator.simulation import at_best_bets, at_own_bets
from blackjack.analysis.simulator.words import assumed, game_lines
from blackjack.engine.rule_words import phrase, summary
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, above_zero, listed, whole
from blackjack.report.figures import exact_money, percent_as_given

_DEVIATIONS = 2
"""A difference is significant if it exceeds this many standard errors."""


class _BettingMode(NamedTuple):
    """How compared games are bet: functions to set up and simulate a game, and a description."""

    scenario: Callable[[Rules, Mapping[str, Any]], Scenario]
    evaluate: Callable[[str, Scenario, Run], ComparedCase]
    words: str


def compare(
    rules: Rules | str | Sequence[Rules | str] | Sequence[Case] = "standard",
    *,
    count: str | Sequence[str] = HI_LO.name,
    others: int | Sequence[int] | None = None,
    penetration: float | Sequence[float] = (),
    spread: int | None = None,
    bankroll: float | None = None,
    risk: float = RISK,
    chip: int | None = None,
    two_hands_at: int | None = None,
    enter_at: int | None = None,
    bet: float | None = None,
    rounds: int | None = None,
    miss_rate: float | Sequence[float] | None = None,
    **options: Unpack[TableOptions],
) -> Comparison:
    """Simulate and rank each combination of rules, counting system, other players and penetration.

    Each game gets its best bets within `spread`, or its best for a `bankroll` and `risk`, or a flat
    `bet` with no counting. A rules string may add players and speed, as in "6D H17, 3 others, 80 an
    hour". `miss_rate`, the chance of not counting a card, may be one for each system.
    """
    if bankroll is None and (chip, two_hands_at, enter_at) != (None, None, None):
        raise InputError("chip, two_hands_at and enter_at go with a bankroll.")
    if bet is not None and (bankroll, spread) != (None, None):
        raise InputError("a flat bet goes with no bankroll and no spread.")
    if bankroll is not None:
        mode = _by_plans(Aim.checked(bankroll, risk, chip, two_hands_at, enter_at, spread))
    elif bet is not None:
        mode = _at_a_flat_bet(above_zero(bet, "the bet", MOST_BET))
    else:
        mode = _at_a_spread(spread)
    tables = games_in(rules) if isinstance(rules, str) else _several(rules)
    counters = with_miss_rates(_several(count), _several(miss_rate))
    cases = [table for table in tables if isinstance(table, Case)] or cases_of(
        [_table(table, number) for number, table in enumerate(tables, start=1)],
        _several(penetration),
        counters,
        _several(others),
    )
    cases = [case._replace(options={**options, **case.options}) for case in cases]
    has_side_count = any(case.options.get("ace_side_count") for case in cases)
    cases = _for_their_counts(cases)
    if len({case.name for case in cases}) < len(cases):
        cases = [case._replace(name=f"{case.name} ({n})") for n, case in enumerate(cases, start=1)]
    scenarios = [mode.scenario(case.rules, case.options) for case in cases]
    run = run_of((FLAT_ROUNDS if bet else ROUNDS) if rounds is None else rounds, options)
    ranked = _ranked([case.name for case in cases], scenarios, mode, run)
    speeds = {case.rounds_per_hour for case in ranked}
    has_several_tables = len({case.rules.replace(penetration=0) for case in cases}) > 1
    return Comparison(
        ranked_by=BY_WIN if bankroll or bet else BY_SCORE,
        cases=ranked,
        rounds_per_hour=speeds.pop() if len(speeds) == 1 else None,
        bet=bet,
        game=(*game_lines(*scenarios), *(_side_counts(scenarios) if has_side_count else ())),
        assumed=assumed(scenarios, mode.words),
        tables={case.name: _as_read(case.rules) for case in cases} if has_several_tables else {},
    )


# The cases


def _as_read(rules: Rules) -> str:
    return ", ".join([*summary(rules, in_full=True), phrase(rules, "penetration")])


def _several(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]


def _table(table: Rules | str, number: int) -> Case:
    if not isinstance(table, str):
        return Case(f"table {number}", as_rules(table), {})
    words = read_game(table)
    return Case(words.name, as_rules(words.sign or "standard"), words.options)


def _for_their_counts(cases: list[Case]) -> list[Case]:
    """The games to compare, each without options that its counting system cannot use, if systems
    differ. An ace side count needs an ace tag of 0, and a starting count an unbalanced system."""
    systems = [as_system(case.options.get("count") or HI_LO.name) for case in cases]
    if len(set(systems)) == 1:
        return cases
    are_all_balanced = all(map(System.is_balanced, systems, (case.rules for case in cases)))
    fitted = []
    for case, system in zip(cases, systems, strict=True):
        options = dict(case.options)
        if system.steps[0]:
            options["ace_side_count"] = None
        if system.is_balanced(case.rules) and not are_all_balanced:
            options["start"] = None
        fitted.append(case._replace(options=options))
    return fitted


def _side_counts(scenarios: Sequence[Scenario]) -> list[str]:
    counters = [each.counter for each in scenarios if each.counter.ace_side_count]
    if len(counters) == len(scenarios):
        return []
    if not counters:
        return ["The side count of aces is for none of these, since none has an ace of 0."]
    titles = listed(list(dict.fromkeys(counter.system.title for counter in counters)))
    return [f"The side count of aces is only for {titles}, whose ace is 0."]


# The ways to bet


def _at_a_spread(given: int | None) -> _BettingMode:
    spread = whole(SCORE_SPREAD if given is None else given, "the spread", 1, MOST_SPREAD)

    def scenario(rules: Rules, options: Mapping[str, Any]) -> Scenario:
        return replace(scenario_of(rules, options), is_counted=True)

    def evaluate(name: str, scenario: Scenario, run: Run) -> ComparedCase:
        result = at_best_bets(scenario, spread, run)
        merit = result.score and result.score * result.rounds_per_hour / ROUNDS_AN_HOUR
        return _case_of(name, result, merit)

    return _BettingMode(scenario, evaluate, f"the best bets from 1 to {spread:,} times the minimum")


def _at_a_flat_bet(bet: float) -> _BettingMode:
    def scenario(rules: Rules, options: Mapping[str, Any]) -> Scenario:
        return scenario_of(rules, {**options, "count": None}).with_bets(
            Ramp(lowest=bet).within(rules)
        )

    def evaluate(name: str, scenario: Scenario, run: Run) -> ComparedCase:
        result = at_own_bets(scenario, run)
        return _case_of(name, result, by_the_hour(result)["win_per_hour"])

    return _BettingMode(
        scenario, evaluate, f"a flat bet of {exact_money(bet)}, or the nearest that a table allows"
    )


def _by_plans(aim: Aim) -> _BettingMode:
    def evaluate(name: str, scenario: Scenario, run: Run) -> ComparedCase:
        plan = best_plan(scenario, aim, run)
        shared = {
            field.name: getattr(plan, field.name)
            for field in fields(ComparedCase)
            if hasattr(plan, field.name)
        }
        return ComparedCase(
            name=name,
            lowest_bet=plan.bets[0].bet,
            score_stderr=_score_error(plan.score, plan.win_per_hour, plan.win_stderr),
            clearly_above=(),
            merit=plan.win_per_hour if plan.meets_risk else None,
            **shared,
        )

    held = f"the risk of losing {exact_money(aim.bankroll)} to {percent_as_given(aim.risk)}"
    return _BettingMode(
        scenario_to_plan,
        evaluate,
        f"the best bets within a spread of {aim.spread:,} that hold {held}",
    )


def _case_of(name: str, result: Simulation, merit: float | None) -> ComparedCase:
    return ComparedCase(
        name=name,
        ramp=str(ramp_of(result)),
        lowest_bet=result.lowest_bet,
        **by_the_hour(result),
        score_stderr=_score_error(result.score, result.ev, result.stderr),
        bankroll_needed=None,
        clearly_above=(),
        merit=merit,
        spread_binds=False,
    )


def _score_error(score: float | None, win: float | None, error: float | None) -> float | None:
    """A SCORE's standard error, from the `win` and its standard `error`. SCORE varies as the win
    squared, so its relative error is twice the win's."""
    return 2 * score * (error or 0) / win if score and win else None


# The ranking


def _ranked(
    names: Sequence[str], scenarios: Sequence[Scenario], mode: _BettingMode, run: Run
) -> tuple[ComparedCase, ...]:
    """Simulate each game and return the results, best first. Stopping early omits later games."""
    cases = []
    for number, (name, scenario) in enumerate(zip(names, scenarios, strict=True)):
        # Each has shoes of its own, so that the errors are independent.
        own = run._replace(seed=run.seed + number)
        if run.progress:
            own = own._replace(progress=partial(_add_progress, run.progress, number * run.rounds))
        if (case := mode.evaluate(name, scenario, own)).sd_per_hour:
            cases.append(case)
        if run.is_stopped:
            break
    cases.sort(key=_rank)
    return tuple(
        replace(
            case,
            clearly_above=tuple(other.name for other in cases if _is_clearly_above(case, other)),
        )
        for case in cases
    )


def _add_progress(progress: Callable[[int], object], before: int, done: int) -> None:
    progress(before + done)


def _rank(case: ComparedCase) -> tuple[float, ...]:
    needed = case.bankroll_needed or math.inf
    return -(case.merit or 0), needed, -(case.win_per_hour or 0) / (case.sd_per_hour or 1)


def _is_clearly_above(ours: ComparedCase, theirs: ComparedCase) -> bool:
    if ours.merit is None:
        return False
    lead, error = ours.merit - (theirs.merit or 0), math.hypot(_error(ours), _error(theirs))
    if ours.win_per_hour and theirs.win_per_hour and theirs.win_per_hour < 0:
        lead = ours.win_per_hour - theirs.win_per_hour  # a game that loses has no SCORE
        error = math.hypot(ours.win_stderr or 0, theirs.win_stderr or 0)
    return lead > _DEVIATIONS * error


def _error(case: ComparedCase) -> float:
    """The standard error of the figure a game is ranked by, which varies as the edge squared."""
    return _score_error(case.merit, case.win_per_hour, case.win_stderr) or 0
