"""The report of a simulation. No figure in it has more digits than its error supports."""

import math
from collections.abc import Iterator, Sequence

from blackjack.analysis.counting.systems import signed
from blackjack.analysis.counting.words import bets_text, step_text
from blackjack.analysis.simulator.result import CountResult, Outcomes, Simulation, ramp_of
from blackjack.analysis.simulator.risk import bankroll_quantile, risk_text
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.words import assumed, game_lines
from blackjack.program import command
from blackjack.report.figures import percent, rounded, with_error
from blackjack.report.parts import Aside, Bars, Curve, Figure, Figures, Part, Table, Tip

_FEWEST_ROUNDS = 100
"""With fewer rounds the standard error is unreliable: two equal rounds would make it 0."""
_POINTS = 60
_RAREST_LISTED_NET = 0.001
_LARGEST_PLOTTED_ERROR = 0.004
_RAREST_PLOTTED_COUNT, _RAREST_LISTED_COUNT = 0.001, 0.01


def report(
    result: Simulation, scenario: Scenario, bankroll: float | None, *, raw: bool, is_best: bool
) -> Iterator[Part]:
    luck = "with the luck left in" if raw else "with the luck taken out"
    bets = f"{'Best ramp' if is_best else 'Bets'}: {bets_text(ramp_of(result))}."
    lines = [*game_lines(scenario), assumed([scenario]), bets]
    yield Aside("\n".join([*lines, f"{result.rounds:,} rounds {luck}, seed {result.seed}."]))
    ev, stderr, sd = result.ev, result.stderr, result.sd
    if ev is None or stderr is None or sd is None or result.rounds < _FEWEST_ROUNDS:
        yield f"That is too few rounds for any figure. Give it {_FEWEST_ROUNDS} or more."
        return
    if not sd:
        yield "No round was played for a bet, so there is no figure. Check the ramp."
        return
    unit = "units" if scenario.rules.min_bet == 1 else "in money"
    yield Figures(list(_figures(result, ev, stderr, sd, bankroll, unit)))
    if bankroll is not None and ev <= 0:
        yield Tip(
            f"A game that loses takes any bankroll in the end. For one trip: {command('trip')}"
        )

    # More hands at some counts, or leaving at others, would weigh those counts differently.
    is_same_play = ramp_of(result).most_hands == 1 and not result.shoes_left
    if is_same_play and result.flat_ev is not None and result.flat_stderr:
        side = "house" if result.flat_ev <= 0 else "player"
        edge = with_error(100 * abs(result.flat_ev), 100 * result.flat_stderr, "%")
        yield f"At flat bets the {side} edge is {edge}. Bets do not change it."

    if result.outcomes:
        yield from _outcomes(result.outcomes)
    sure = {
        at.count: 100 * at.ev
        for at in result.by_count
        if at.frequency > _RAREST_PLOTTED_COUNT
        and at.ev is not None
        and (at.stderr or 1) < _LARGEST_PLOTTED_ERROR
    }
    if scenario.system and len(sure) > 1:
        title = f"The player's edge, by {scenario.system.count_name(scenario.rules)}"
        yield Bars(title, list(sure), list(sure.values()), list(map(signed, sure)), "%")
        yield _by_count(result)
    if abs(ev) > 2 * stderr:
        yield outlook(ev, sd, bankroll, result.rounds_per_hour)


def _figures(
    result: Simulation, ev: float, stderr: float, sd: float, bankroll: float | None, unit: str
) -> Iterator[Figure]:
    per_hour = result.rounds_per_hour
    yield Figure("Value a round", with_error(ev, stderr, sign=True), unit)
    yield Figure("Standard deviation", _rough(sd, result.sd_stderr), unit)
    yield Figure("Mean bet", _rough(result.mean_bet or 0, result.mean_bet_stderr), unit)
    hourly = with_error(ev * per_hour, stderr * per_hour, sign=True)
    yield Figure("Win an hour", hourly, f"{unit}, at {rounded(per_hour)} rounds an hour")
    if result.n0 and result.score and ev > 2 * stderr:
        share = 2 * stderr / ev  # both depend on the value squared
        yield Figure(
            "N0", with_error(result.n0, result.n0 * share), "rounds to be one deviation up"
        )
        yield Figure("SCORE", with_error(result.score, result.score * share))
    else:
        why = "the game is not beaten" if ev <= -2 * stderr else "run more rounds to tell"
        yield Figure("N0 and SCORE", "none", why)
    if bankroll is not None:
        for_ever = f"of {bankroll:,.10g}, if you play for ever"
        yield Figure("Risk of ruin", risk_text(ev, stderr, sd, bankroll), for_ever)
    if result.played is not None and result.played < 1:
        yield Figure("Rounds played", percent(result.played, 1, sign=False), "the rest are watched")


def _outcomes(outcomes: Outcomes) -> Iterator[Part]:
    """Yield report parts: the win, push and loss rates, and a table and plot of common results."""
    win, push, lose = (
        percent(share, 1, sign=False) for share in (outcomes.win, outcomes.push, outcomes.lose)
    )
    yield f"Of the rounds played, {win} win, {push} push and {lose} lose."
    nets = {net: share for net, share in outcomes.nets.items() if share >= _RAREST_LISTED_NET}
    labels = [signed(round(net, 2)) for net in nets]
    shares = [percent(share, sign=False) for share in nets.values()]
    yield Table([">Net, at a bet of 1", ">Rounds"], list(zip(labels, shares, strict=True)))
    heights, losses = [100 * share for share in nets.values()], [net < 0 for net in nets]
    yield Bars("How rounds come out, by their net", range(len(nets)), heights, labels, "%", losses)


def _by_count(result: Simulation) -> Table:
    """The table of results by count. Rare counts are pooled in the first and last rows."""
    ramp, rows = ramp_of(result), []
    for name, counts in _rows(result.by_count):
        share = sum(at.frequency for at in counts)
        steps = list(dict.fromkeys(step_text(ramp.at(at.count)) for at in counts))
        bet = steps[0] if len(steps) == 1 else f"{steps[0]} to {steps[-1]}"
        won = sum(at.frequency * (at.ev or 0) * ramp.at(at.count).total for at in counts)
        of_win = percent(won / result.ev, 0) if result.ev and result.ev > 0 and won else ""
        rows.append([name, percent(share, 1, sign=False), _edge(counts), bet, of_win])
    heads = [">Count", ">Rounds", ">Edge", ">Bet"]
    if result.ev and result.ev > 0:
        heads.append(">Share of the win")
    return Table(heads, [row[: len(heads)] for row in rows])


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


def outlook(ev: float, sd: float, bankroll: float | None, per_hour: float) -> Curve:
    """A plot of the bankroll over enough hours to show the edge. `ev` and `sd` are for a round."""
    hours = min(max(math.ceil(4 * (sd / ev) ** 2 / per_hour), 10), 5000)
    times = [hours * point / _POINTS for point in range(_POINTS + 1)]
    middle, *tenths = (
        [bankroll_quantile(ev, sd, bankroll, time * per_hour, share) for time in times]
        for share in (0.5, 0.1, 0.9)
    )
    what = "Won" if bankroll is None else "Bankroll"
    return Curve(
        f"{what} by hours played. Eight in ten are between the blue lines", times, middle, tenths
    )
