"""Several games side by side, and the report of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from blackjack.analysis.counting.ramps import Ramp, as_ramp
from blackjack.analysis.counting.words import bets_text
from blackjack.report.figures import chance, listed, money, with_error
from blackjack.report.html import Reported
from blackjack.report.parts import Aside, Bars, Part, Report, Table

BY_SCORE, BY_WIN = "score", "win_per_hour"


@dataclass(frozen=True)
class ComparedCase:
    """`clearly_above` names those that it beats by more than the error.

    `merit` is what the cases are ranked by: the win an hour, or else the SCORE in proportion to the
    speed. It is None for a counter's game that is not beaten, or not within the risk.
    """

    name: str
    ramp: str
    lowest_bet: float
    win_per_hour: float | None
    win_stderr: float | None
    sd_per_hour: float | None
    n0: float | None
    score: float | None
    risk_of_ruin: float | None
    score_stderr: float | None
    bankroll_needed: int | None
    clearly_above: tuple[str, ...]
    rounds_per_hour: float
    merit: float | None
    spread_binds: bool


@dataclass(frozen=True)
class Comparison(Reported):
    """The `cases`, best first by their "score" or their "win_per_hour". `bet` is that of a flat
    bettor. `rounds_per_hour` is None if the cases differ in it. `game` and `assumed` are words."""

    ranked_by: str
    cases: tuple[ComparedCase, ...]
    rounds_per_hour: float | None
    bet: float | None
    game: tuple[str, ...]
    assumed: str

    def report(self) -> Report:
        return [Aside("\n".join([*self.game, self.assumed])), *_findings(self)]


def _findings(found: Comparison) -> Iterator[Part]:
    cases = found.cases
    columns = _columns(found)
    if found.rounds_per_hour is None:
        columns[">Rounds an hour"] = [f"{it.rounds_per_hour:,.0f}" for it in cases]
    yield Table(list(columns), list(zip(*columns.values(), strict=True)))
    if verdicts := list(_verdicts(found)):
        yield "\n".join(verdicts)
    if not found.bet:
        yield "\n".join(f"#{n} bets {bets_text(_ramp(it))}." for n, it in enumerate(cases, start=1))
    if len(cases) > 1 and any(case.merit for case in cases):
        title = "The win an hour" if found.ranked_by == BY_WIN else "SCORE, by the speed"
        places, merits = range(1, len(cases) + 1), [case.merit or 0 for case in cases]
        yield Bars(title, places, merits, [f"#{place}" for place in places])


def _columns(found: Comparison) -> dict[str, list[str]]:
    cases = found.cases
    columns = {"Case": [f"#{number} {it.name}" for number, it in enumerate(cases, start=1)]}
    if found.bet:
        columns[">Cost an hour"] = [money(-(it.win_per_hour or 0)) for it in cases]
        return columns | {">Bet": [f"{it.lowest_bet:,.10g}" for it in cases]}
    columns[">Win an hour"] = [_win(it, found.ranked_by) for it in cases]
    columns[">SCORE"] = [
        with_error(it.score, it.score_stderr or 0) if it.score else "" for it in cases
    ]
    columns[">N0, hours"] = [money(it.n0 / it.rounds_per_hour) if it.n0 else "" for it in cases]
    if found.ranked_by == BY_WIN:
        return columns | {">Risk": [chance(it.risk_of_ruin or 0) for it in cases]}
    return columns | {">Swing": [money(it.sd_per_hour or 0) for it in cases]}


def _win(case: ComparedCase, ranked_by: str) -> str:
    """A win within a risk goes by the square of the edge, so it is twice as unsure."""
    error = (case.win_stderr or 0) * (2 if ranked_by == BY_WIN and case.merit else 1)
    return with_error(case.win_per_hour or 0, error, sign=True)


def _ramp(case: ComparedCase) -> Ramp:
    return as_ramp(case.ramp, case.lowest_bet) if case.ramp else Ramp(lowest=case.lowest_bet)


def _verdicts(found: Comparison) -> Iterator[str]:
    numbered = list(enumerate(found.cases, start=1))
    for (number, upper), (_, lower) in pairwise(numbered):
        if lower.name not in upper.clearly_above and upper.merit:
            yield f"#{number} and #{number + 1} are within the error of each other."
        elif upper.merit and not found.bet:
            yield f"#{number} beats #{number + 1} by more than the error."
    for number, case in numbered:
        if case.bankroll_needed and not case.merit:
            yield f"#{number} cannot hold the risk. That needs {case.bankroll_needed:,}."
        elif not case.merit:
            yield f"#{number} cannot be beaten with this spread."
    if capped := [f"#{number}" for number, case in numbered if case.spread_binds]:
        yield f"The spread caps the top bet of {listed(capped)}."
