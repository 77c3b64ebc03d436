"""Saves a counter's betting plan, and finds the hourly win to expect from real casino sessions."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from blackjack.analysis.counting.index_sets import USUAL
from blackjack.analysis.counting.systems import HI_LO
from blackjack.analysis.planning.plan_result import Plan
from blackjack.analysis.sessions.expectation import flat_bets, game_text, simulated
from blackjack.analysis.sessions.session import Expectation
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError, listed, with_tip
from blackjack.program import command
from blackjack.report.figures import chance, exact_money, money
from blackjack.training.store.profiles import Profile
from blackjack.training.store.sessions import read_sessions
from blackjack.training.store.settings import NOT_GIVEN, SavedPlan, Settings


def save_plan(profile: Profile, game: Settings, plan: Plan, judge: str | None = None) -> Settings:
    """Save a plan with all the settings that it was made for, including the defaults."""
    if not (plan.win_per_hour and plan.sd_per_hour and plan.win_per_hour > 0):
        raise InputError("bets that do not win are no plan, so nothing was saved.")
    made_for = Settings(rules=game.table, ramp=plan.ramp, **game.options)
    if made_for.indices is None:
        made_for = replace(made_for, indices=USUAL.at(game.table))
    made_for = replace(made_for, count=game.count or HI_LO.name)
    today = date.today()
    earlier = sorted(each.id for each in read_sessions(profile) if each.date and each.date >= today)
    saved = SavedPlan(
        made_for,
        plan.win_per_hour,
        plan.sd_per_hour,
        plan.rounds_per_hour,
        plan.bankroll,
        plan.risk,
        plan.spread,
        plan.chip,
        plan.two_hands_at,
        plan.enter_at,
        today.toordinal(),
        tuple(earlier),
        plan.miss_rate,
        plan.slip_cost,
    )
    changes: dict[str, Any] = dict.fromkeys(game.options, NOT_GIVEN) | made_for.chosen
    buy_in = min(math.ceil(plan.bankroll), MOST_TOKENS)
    return profile.change(**changes, buy_in=buy_in, judge=judge, plan=saved)


def expectation(settings: Settings, bet: float | None) -> Expectation | Callable[[], Expectation]:
    """Return the mean and standard deviation of an hour's win, or a slow function to simulate them.

    They are for a flat `bet` if one is given, and otherwise for the saved plan or ramp.
    """
    if bet is not None:
        return partial(simulated, settings.table, flat_bets(settings.table, bet), settings.speed)
    if (plan := settings.plan) and (ramp := plan.made_for.counter.ramp):
        return Expectation(
            game_text(plan.made_for.table, ramp), plan.win_per_hour, plan.sd_per_hour
        )
    if ramp := settings.counter.ramp:
        return partial(simulated, settings.table, ramp, settings.options)
    tip = f"Give --bet, or save a plan with: {command('plan --save ...')}"
    raise with_tip(InputError("give your bet, since you have no plan saved."), tip)


def plan_line(settings: Settings) -> str:
    """Describe the saved betting plan's win and risk, or say it is outdated. Return "" if none."""
    if not (plan := settings.plan):
        return ""
    if changed := settings.changed_since_the_plan:
        return f"Your plan is out of date: you have changed its {listed(changed)}. Make it again."
    risk = plan.risk_with(plan.bankroll)
    over = ", which is more than you asked for" if risk > plan.risk else ""
    played = "With your slips" if plan.is_for_slips else "Played perfectly"
    return (
        f"{played}, it wins {money(plan.win_per_hour)} an hour, with a swing of "
        f"{money(plan.sd_per_hour)}, at {plan.rounds_per_hour:,.0f} rounds an hour. It is for "
        f"{exact_money(plan.bankroll)}, and its risk of ruin is {chance(risk)}{over}."
    )
