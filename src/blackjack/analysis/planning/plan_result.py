"""A counter's plan: what to bet at each count, what that brings, and its report."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.analysis.counting.ramps import Ramp, as_ramp
from blackjack.analysis.counting.systems import signed
from blackjack.analysis.counting.words import step_text
from blackjack.analysis.planning.side_result import CountedSideBet, what_it_adds
from blackjack.analysis.simulator.report import outlook
from blackjack.analysis.simulator.result import CountResult
from blackjack.analysis.simulator.risk import risk_of_ruin, risk_text
from blackjack.program import command
from blackjack.report.figures import (
    chance,
    exact_money,
    money,
    percent,
    percent_as_given,
    rounded,
    win_with_error,
    with_error,
)
from blackjack.report.html import Reported
from blackjack.report.parts import Aside, Curve, Figure, Figures, Part, Report, Table, Tip

_POINTS = 25


@dataclass(frozen=True)
class PlannedBet:
    """One step of a plan: from `count` up, play `hands` hands of `bet` each."""

    count: int
    hands: int
    bet: float


def planned_bets(ramp: Ramp) -> tuple[PlannedBet, ...]:
    (_, lowest), *higher = ramp.steps
    steps = [(higher[0][0] - 1 if higher else 0, lowest), *higher]
    return tuple(PlannedBet(count, step.hands, step.bet) for count, step in steps)


@dataclass(frozen=True)
class Hourly:
    """The hourly win of a bet ramp, with its error, standard deviation and risk of ruin."""

    win_per_hour: float
    win_stderr: float
    sd_per_hour: float
    risk_of_ruin: float


@dataclass(frozen=True)
class Plan(Reported):
    """A counter's best bets for a bankroll, with their results. The first of `bets` covers all
    lower counts too, and `ramp` is the bets as text for `simulate`. `n0` is in rounds. Side bets
    count only in `side_bets`. `game` and `assumed` are text on the rules and the assumptions.

    `bankroll_needed` would meet the `risk` with these bets, and is None if they do not win.
    `spread_binds` is whether the `spread` caps the top bet. `landmarks` names an unbalanced count's
    start, key count and pivot.

    `miss_rate` and `slip_cost` are the player errors that the bets are sized for. If the player
    makes errors, `slips` describes them in words, `as_played` is the hourly results with the
    errors, and `flawless` is the hourly results without them.
    """

    bets: tuple[PlannedBet, ...]
    win_per_hour: float | None
    win_stderr: float | None
    sd_per_hour: float | None
    n0: float | None
    score: float | None
    risk_of_ruin: float | None
    meets_risk: bool
    bankroll_needed: int | None
    played: float | None
    ramp: str
    rounds: int
    seed: int
    side_bets: tuple[CountedSideBet, ...]
    rounds_per_hour: float
    bankroll: float
    risk: float
    chip: int | None
    two_hands_at: int | None
    enter_at: int | None
    spread: int
    spread_binds: bool
    count_name: str
    by_count: tuple[CountResult, ...]
    game: tuple[str, ...]
    assumed: str
    miss_rate: float
    slip_cost: float
    landmarks: str
    flawless: Hourly | None = None
    as_played: Hourly | None = None
    slips: str = ""

    def report(self) -> Report:
        sides = [what_it_adds(bet, self.rounds_per_hour) for bet in self.side_bets]
        return [Aside("\n".join([*self.game, self.assumed])), *_findings(self), *sides]


def _findings(plan: Plan) -> Iterator[Part]:
    win, error, sd = plan.win_per_hour, plan.win_stderr, plan.sd_per_hour
    if win is None or not error or not sd:
        yield "Too few rounds were played for a plan."
        yield Tip("Check --rounds and --enter-at.")
        return
    if not plan.bankroll_needed:
        with_slips = " with these slips" if plan.miss_rate or plan.slip_cost else ""
        yield (
            f"This game cannot be beaten{with_slips}: no bets within its limits and the spread win "
            f"in the long run. The least bets lose {money(-win)} an hour."
        )
        yield Tip(f"Look for better rules or a deeper deal with: {command('compare')}")
        return
    yield _claim(plan)
    yield Table([plan.count_name.capitalize(), ">Bet", ">Rounds", ">Edge"], list(_bet_rows(plan)))
    if plan.landmarks:
        yield plan.landmarks
    yield Figures(list(_figures(plan, win, error, sd)))
    yield from _with_and_without_slips(plan)
    if win < 2 * error:
        yield "That win is within its error, so the game may not be beaten."
    if min(step.bet for step in plan.bets if step.hands) == 1:
        yield "These bets start at 1. For a real table, give its minimum and maximum."
    rounds = plan.rounds_per_hour
    yield outlook(win / rounds, sd / rounds**0.5, plan.bankroll, rounds)
    most = max(2 * plan.bankroll, plan.bankroll_needed)
    bankrolls = [most * point / _POINTS for point in range(_POINTS + 1)]
    risks = [100 * risk_of_ruin(win, sd, bankroll) for bankroll in bankrolls]
    title = "The risk of ruin with these bets, by the bankroll"
    yield Curve(title, bankrolls, risks, unit="%", is_small=True)


def _claim(plan: Plan) -> str:
    held = f"the risk of losing {exact_money(plan.bankroll)} to {percent_as_given(plan.risk)}"
    claim = f"These bets win most, while they hold {held}."
    if not plan.meets_risk:
        claim = (
            f"No bets can hold {held}. These come nearest, and a bankroll of "
            f"{exact_money(plan.bankroll_needed or 0)} would do it."
        )
    if plan.spread_binds:
        claim += f" The spread of {plan.spread:,} caps the top bet."
    return claim


def _with_and_without_slips(plan: Plan) -> Iterator[Part]:
    if not (plan.flawless and plan.as_played):
        return
    rows = []
    for name, it in (("Played perfectly", plan.flawless), ("As you play", plan.as_played)):
        win = win_with_error(it.win_per_hour, it.win_stderr)
        rows.append([name, win, chance(it.risk_of_ruin)])
    yield Table(["These bets", ">Win an hour", ">Risk of ruin"], rows)
    if plan.miss_rate or plan.slip_cost:
        yield "The bets are sized for the way that you play."
    else:
        yield f"The bets are sized for perfect play. As you play is with {plan.slips}."
        yield Tip("To size them for that, give --miss-rate mine.")


def _figures(plan: Plan, win: float, error: float, sd: float) -> Iterator[Figure]:
    speed = f"at {plan.rounds_per_hour:,.0f} rounds an hour"
    yield Figure("Win an hour", win_with_error(win, error), speed)
    risk = risk_text(win, error, sd, plan.bankroll)
    yield Figure("Risk of ruin", risk, "if you play for ever, and spend none of it")
    yield Figure("Swing an hour", money(sd), "one hour in three is further out")
    yield Figure("N0", f"{rounded((sd / win) ** 2)} hours", "until the win is one swing")
    score = with_error(plan.score or 0, 2 * (plan.score or 0) * error / win)
    yield Figure("SCORE", score, "its win in 100 rounds on 10,000, at a 13.5% risk")
    if plan.played is not None and plan.played < 1:
        yield Figure("Rounds played", chance(plan.played), "the rest are watched")


def _bet_rows(plan: Plan) -> Iterator[list[str]]:
    bets, ramp = plan.bets, as_ramp(plan.ramp)
    for place, bet in enumerate(bets):
        name, step = signed(bet.count), ramp.at(bet.count)
        if len(bets) == 1:
            name = "any"
        elif place == 0:
            name += " and below"
        elif place == len(bets) - 1:
            name += " and above"
        elif bets[place + 1].count > bet.count + 1:
            name += f" to {signed(bets[place + 1].count - 1)}"
        counts = [at for at in plan.by_count if ramp.at(at.count) == step]
        share = sum(at.frequency for at in counts)
        won = sum(at.frequency * (at.ev or 0) for at in counts)
        edge = percent(won / share) if step.hands and share else ""
        yield [name, step_text(step), percent(share, 1, sign=False), edge]
