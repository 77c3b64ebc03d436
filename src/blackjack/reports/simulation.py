"""The report of a simulation. No figure in it has more digits than its error supports."""

import math
from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from blackjack.counting.systems import signed
from blackjack.program import command
from blackjack.reports.console import table
from blackjack.reports.plots import bars, curves
from blackjack.sim.outlook import bankroll_quantile
from blackjack.sim.statistics import CountResult, Simulation, ramp_of, risk_of_ruin
from blackjack.wording.figures import percent, with_error
from blackjack.wording.games import step_text

_FEWEST_ROUNDS = 100
"""With fewer, the error itself is a guess: two rounds alike would make it 0."""
_POINTS = 60
_LARGEST_PLOTTED_ERROR = 0.004
_RAREST_PLOTTED_COUNT, _RAREST_LISTED_COUNT = 0.001, 0.01


def report(
    result: Simulation, bankroll: float | None, per_hour: int, count_name: str, unit: str
) -> Iterator[RenderableType]:
    ev, stderr, sd = result.ev, result.stderr, result.sd
    if ev is None or stderr is None or sd is None or result.rounds < _FEWEST_ROUNDS:
        yield f"That is too few rounds for any figure. Give it {_FEWEST_ROUNDS} or more."
        return
    if not sd:
        yield "No round was played for a bet, so there is no figure. Check the ramp."
        return
    figures = table("", "", "")
    figures.add_row("Value a round", with_error(ev, stderr, sign=True), unit)
    figures.add_row("Standard deviation", _rough(sd, result.sd_stderr), unit)
    figures.add_row("Mean bet", _rough(result.mean_bet or 0, result.mean_bet_stderr), unit)
    hourly = with_error(ev * per_hour, stderr * per_hour, sign=True)
    figures.add_row("Win an hour", hourly, f"{unit}, at {per_hour} rounds an hour")
    if result.n0 and result.score and ev > 2 * stderr:
        share = 2 * stderr / ev  # both go by the square of the value
        figures.add_row(
            "N0", with_error(result.n0, result.n0 * share), "rounds to be one deviation up"
        )
        figures.add_row("SCORE", with_error(result.score, result.score * share), "")
    else:
        why = "the game is not beaten" if ev <= -2 * stderr else "run more rounds to tell"
        figures.add_row("N0 and SCORE", "none", why)
    if bankroll is not None:
        for_ever = f"of {bankroll:,.10g}, if you play for ever"
        figures.add_row("Risk of ruin", risk_text(ev, stderr, sd, bankroll), for_ever)
    if result.played is not None and result.played < 1:
        figures.add_row(
            "Rounds played", percent(result.played, 1, sign=False), "the rest are watched"
        )
    yield figures
    if bankroll is not None and ev <= 0:
        yield f"A game that loses takes any bankroll in the end. For one trip: {command('trip')}"

    if result.flat_ev is not None and result.flat_stderr:
        side = "house" if result.flat_ev <= 0 else "player"
        edge = with_error(100 * abs(result.flat_ev), 100 * result.flat_stderr, "%")
        yield f"At flat bets the {side} edge is {edge}. Bets do not change it."

    sure = {
        at.count: 100 * at.ev
        for at in result.by_count
        if at.frequency > _RAREST_PLOTTED_COUNT
        and at.ev is not None
        and (at.stderr or 1) < _LARGEST_PLOTTED_ERROR
    }
    if len(sure) > 1:
        title = f"The player's edge, in per cent, by {count_name}"
        yield bars(title, list(sure), list(sure.values()))
        yield by_count(result)
    if abs(ev) > 2 * stderr:
        yield _outlook(ev, sd, bankroll, per_hour)


def by_count(result: Simulation) -> RenderableType:
    """Every round is in some row: the rare counts go together at each end."""
    ramp = ramp_of(result)
    listed = table(">Count", ">Rounds", ">Edge", ">Bet", ">Share of the win")
    for name, counts in _rows(result.by_count):
        share = sum(at.frequency for at in counts)
        steps = list(dict.fromkeys(step_text(ramp.at(at.count)) for at in counts))
        bet = steps[0] if len(steps) == 1 else f"{steps[0]} to {steps[-1]}"
        won = sum(at.frequency * (at.ev or 0) * ramp.at(at.count).total for at in counts)
        of_win = percent(won / result.ev, 0) if result.ev and result.ev > 0 and won else ""
        listed.add_row(name, percent(share, 1, sign=False), _edge(counts), bet, of_win)
    if not result.ev or result.ev < 0:
        listed.columns.pop()
    return listed


def _rows(counts: Sequence[CountResult]) -> list[tuple[str, Sequence[CountResult]]]:
    commonest = max(at.frequency for at in counts)
    least = min(_RAREST_LISTED_COUNT, commonest)
    common = [place for place, at in enumerate(counts) if at.frequency >= least]
    low, high = max(common[0] - 1, 0), min(common[-1] + 1, len(counts) - 1)
    rows: list[tuple[str, Sequence[CountResult]]] = []
    rows.append((f"{signed(counts[low].count)} and below", counts[: low + 1]))
    rows += [(signed(at.count), [at]) for at in counts[low + 1 : high]]
    rows.append((f"{signed(counts[high].count)} and above", counts[high:]))
    return rows


def _edge(counts: Sequence[CountResult]) -> str:
    known = [at for at in counts if at.ev is not None]
    share = sum(at.frequency for at in known)
    if not share:
        return ""
    edge = sum(at.frequency * (at.ev or 0) for at in known) / share
    error = math.hypot(*(at.frequency * (at.stderr or 0) for at in known)) / share
    return with_error(100 * edge, 100 * error, "%", sign=True) if error else percent(edge, 0)


def _rough(value: float, error: float | None) -> str:
    if error is None:
        return f"about {value:.1f}"
    return with_error(value, error) if error > 1e-12 else f"{value:g}"


def risk_text(ev: float, stderr: float, sd: float, bankroll: float) -> str:
    risk, best, worst = (risk_of_ruin(ev + n * stderr, sd, bankroll) for n in (0, 1, -1))
    if best == 1:
        return "100%"
    if worst < 1e-4:
        return "under 0.01%"
    if worst > 2 * best:
        digits = max(0, -math.floor(math.log10(100 * worst)))
        return f"{percent(best, digits, sign=False)} to {percent(worst, digits, sign=False)}"
    return with_error(100 * risk, 100 * (worst - best) / 2, "%")


def _outlook(ev: float, sd: float, bankroll: float | None, per_hour: int) -> RenderableType:
    """Far enough ahead for the edge to show through the luck."""
    hours = min(max(math.ceil(4 * (sd / ev) ** 2 / per_hour), 10), 5000)
    times = [hours * point / _POINTS for point in range(_POINTS + 1)]
    lines = [
        (colour, [bankroll_quantile(ev, sd, bankroll, time * per_hour, share) for time in times])
        for colour, share in (("green", 0.9), ("cyan", 0.5), ("red", 0.1))
    ]
    what = "Won" if bankroll is None else "Bankroll"
    return curves(
        f"{what} by hours played: the best tenth, the middle, the worst tenth", times, *lines
    )
