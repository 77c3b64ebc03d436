"""Reports how the results of real casino sessions compare with their expected value."""

from collections.abc import Iterator, Sequence

from blackjack.analysis.sessions.session import Expectation, Session
from blackjack.analysis.sessions.verdict import BAND, Career, path_of
from blackjack.analysis.simulator.risk import bankroll_for
from blackjack.report.figures import chance, counted, exact_money, money, percent_as_given, rounded
from blackjack.report.parts import Curve, Report
from blackjack.training.store.checkouts import Debrief, read_checkouts
from blackjack.training.store.plans import plan_line
from blackjack.training.store.profiles import Profile
from blackjack.training.store.settings import SavedPlan

_RAREST = 100_000
_SUSPECT = 0.01
_RISK_GROWN, _BANKROLL_GROWN = 2, 1.5


def verdict_report(sessions: Sequence[Session], whose: Profile) -> Report:
    settings = whose.settings()
    lines = [*verdict(sessions, settings.plan), *_with_slips(sessions, whose.read(read_checkouts))]
    if settings.changed_since_the_plan:
        lines.append(f"{plan_line(settings)} Until then, sessions go by it as it was made.")
    hours, nets, lows, _, highs = zip(*path_of(sessions), strict=True)
    title = "Won or lost, by hour. Eight in ten stay between the blue lines"
    return [*lines, Curve(title, hours, nets, [lows, highs])]


def hours_text(hours: float) -> str:
    return "1 hour" if hours == 1 else f"{round(hours, 1 if hours >= 1 else 2):,g} hours"


def up_or_down(net: float) -> str:
    return f"{exact_money(abs(net))} {'down' if net < 0 else 'up'}" if net else "Even"


def verdict(sessions: Sequence[Session], plan: SavedPlan | None) -> list[str]:
    """Return lines on how the sessions' result compares with expectation, the verdict first."""
    career = Career.of(sessions)
    if (low := career.chance_this_low) is None:
        return []
    games = {session.expectation.game for session in sessions}
    as_you = "this plan" if len(games) == 1 and career.expected > 0 else "as you do"
    is_low, rarity = low <= 0.5, min(low, 1 - low)
    result = f"{up_or_down(career.net)} after {hours_text(career.hours)}"
    return [
        f"{result}, {_how_rare(low)} who play {as_you}.",
        f"You would expect to be {_expected(career)}. {_luck(rarity, is_low)}",
        *_skill(career),
        *_new_plan(sessions, plan),
    ]


def imported(added: int, read: int) -> str:
    again = f" It left out {read - added:,} that you had logged already." if read > added else ""
    return f"Added {counted(added, 'session')}.{again}"


def log_totals(sessions: Sequence[Session], new: int) -> str:
    """Describe an imported log's net win, hours and duplicates. `new` counts the non-duplicates."""
    career = Career.of(sessions)
    result = f"{up_or_down(career.net).lower()} in {hours_text(career.hours)}"
    there = (
        f" You have logged {len(sessions) - new:,} of them already." if new < len(sessions) else ""
    )
    return f"It has {counted(len(sessions), 'session')}: {result}.{there}"


def with_expectation(sessions: Sequence[Session], expectation: Expectation) -> list[Session]:
    """Return the sessions, with this hourly `expectation` filled in for any that have none."""
    return [it if it.expectation.game else it._replace(expectation=expectation) for it in sessions]


def _how_rare(chance_this_low: float) -> str:
    """Say how rare a result is, such as "or worse, happens to 1 in 7"."""
    rarity = min(chance_this_low, 1 - chance_this_low)
    one_in = (
        f"1 in {rounded(round(1 / rarity))}" if rarity * _RAREST > 1 else f"under 1 in {_RAREST:,}"
    )
    return f"or {'worse' if chance_this_low <= 0.5 else 'better'}, happens to {one_in}"


def _expected(career: Career) -> str:
    way = "down" if career.expected < 0 else "up"
    return f"{money(abs(career.expected))} {way}, give or take {money(career.sd)}"


def _with_slips(sessions: Sequence[Session], checkouts: Sequence[Debrief]) -> Iterator[str]:
    """Yield a line on how likely the sessions' result is, allowing for the person's mistakes.

    The mistakes come from the latest checkout (counting test) for each session's game.
    """
    latest = {each.findings.as_played.game: each.findings for each in reversed(checkouts)}
    revised = []
    for session in sessions:
        found = latest.get(session.expectation.game)
        if found and any(price.cost for price in found.prices.values()):
            session = session._replace(expectation=found.as_played)
        revised.append(session)
    career = Career.of(revised)
    if revised != list(sessions) and (low := career.chance_this_low) is not None:
        yield (
            f"With the slips of your checkouts, you would expect to be {_expected(career)}. "
            f"Your result, {_how_rare(low)} who play so."
        )


def _luck(rarity: float, is_low: bool) -> str:
    if rarity >= BAND:
        return "That is ordinary luck."
    if rarity >= _SUSPECT:
        return f"That is {'bad' if is_low else 'good'} luck, but it is not rare."
    return "Luck seldom does that, so check your play, your bets and the table's rules."


def _skill(career: Career) -> Iterator[str]:
    if hours := career.hours_to_tell:
        what = "skill" if career.expected > 0 else "the house's edge"
        about = hours_text(float(f"{hours:.2g}"))
        yield f"It takes about {about} to tell {what} from luck."


def _new_plan(sessions: Sequence[Session], plan: SavedPlan | None) -> Iterator[str]:
    if not plan or plan.sd_per_hour <= 0:
        return
    since = [
        it
        for it in sessions
        if it.id not in plan.earlier_sessions and (it.date and it.date.toordinal() >= plan.day)
    ]
    bankroll = plan.bankroll + Career.of(since).net
    now = (
        f"Your plan's bankroll of {exact_money(plan.bankroll)} has become {exact_money(bankroll)}."
    )
    risk, first_risk = plan.risk_with(bankroll), plan.risk_with(plan.bankroll)
    too_high = min(_RISK_GROWN * max(plan.risk, first_risk), (1 + first_risk) / 2)
    if risk >= too_high:
        asked = percent_as_given(plan.risk)
        yield f"{now} Its risk is now {chance(risk)}, where you chose {asked}, so make a new plan."
    elif bankroll >= _BANKROLL_GROWN * plan.bankroll:
        yield f"{now} A new plan could bet more at the same risk."
    else:
        low = money(bankroll_for(plan.win_per_hour, plan.sd_per_hour, too_high))
        high = money(_BANKROLL_GROWN * plan.bankroll)
        advice = f"Make a new plan below {low}, or above {high}."
        yield f"Your bankroll is {exact_money(bankroll)}. {advice}"
