"""Several games side by side, and the report of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from blackjack.analysis.counting.ramps import Ramp, as_ramp
from blackjack.analysis.counting.words import bets_text
from blackjack.errors import listed
from blackjack.report.figures import chance, exact_money, money, rounded, win_with_error, with_error
from blackjack.report.html import Reported
from blackjack.report.parts import Aside, Bars, Part, Report, Table

BY_SCORE, BY_WIN = "score", "win_per_hour"


@dataclass(frozen=True)
class ComparedCase:
    """One game's results in a comparison. `clearly_above` names the games it beats significantly.

    `merit` is the figure that ranks the games: the hourly win, or else the SCORE scaled by speed.
    With a bet ramp, `merit` is None if the player has no edge or exceeds the allowed risk of ruin.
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
    """Games ranked best first (`cases`), by "score" or "win_per_hour". `bet` is any flat bet.
    `rounds_per_hour` is None if it differs by game. `game` and `assumed` describe the conditions.
    Where the games' rules differ, `tables` maps each game's name to its rules in words."""

    ranked_by: str
    cases: tuple[ComparedCase, ...]
    rounds_per_hour: float | None
    bet: float | None
    game: tuple[str, ...]
    assumed: str
    tables: dict[str, str]

    def report(self) -> Report:
        return [Aside("\n".join([*self.game, self.assumed])), *_findings(self)]


def _findings(result: Comparison) -> Iterator[Part]:
    cases = result.cases
    columns = _columns(result)
    if result.rounds_per_hour is None:
        columns[">Rounds an hour"] = [f"{case.rounds_per_hour:,.0f}" for case in cases]
    yield Table(list(columns), list(zip(*columns.values(), strict=True)))
    if verdicts := list(_verdicts(result)):
        yield "\n".join(verdicts)
    if not result.bet:
        yield "\n".join(
            f"#{n} bets {bets_text(_ramp(case))}." for n, case in enumerate(cases, start=1)
        )
    if result.tables:
        numbered = enumerate(cases, start=1)
        yield Aside("\n".join(f"#{n} is {result.tables[case.name]}." for n, case in numbered))
    if len(cases) > 1 and any(case.merit for case in cases):
        title = "The win an hour" if result.ranked_by == BY_WIN else "SCORE, by the speed"
        places, merits = range(1, len(cases) + 1), [case.merit or 0 for case in cases]
        yield Bars(title, places, merits, [f"#{place}" for place in places])


def _columns(result: Comparison) -> dict[str, list[str]]:
    cases = result.cases
    columns = {"Case": [f"#{number} {case.name}" for number, case in enumerate(cases, start=1)]}
    if result.bet:
        columns[">Cost an hour"] = [money(-(case.win_per_hour or 0)) for case in cases]
        return columns | {">Bet": [exact_money(case.lowest_bet) for case in cases]}
    columns[">Win an hour"] = [_win(case, result.ranked_by) for case in cases]
    columns[">SCORE"] = [
        with_error(case.score, case.score_stderr or 0) if case.score else "" for case in cases
    ]
    columns[">N0, hours"] = [
        rounded(case.n0 / case.rounds_per_hour) if case.n0 else "" for case in cases
    ]
    if result.ranked_by == BY_WIN:
        return columns | {">Risk": [chance(case.risk_of_ruin or 0) for case in cases]}
    return columns | {">Swing": [money(case.sd_per_hour or 0) for case in cases]}


def _win(case: ComparedCase, ranked_by: str) -> str:
    """The hourly win ± its error, as text.

    Under a risk limit the error is doubled, since the win then varies as the edge squared.
    """
    error = (case.win_stderr or 0) * (2 if ranked_by == BY_WIN and case.merit else 1)
    return win_with_error(case.win_per_hour or 0, error)


def _ramp(case: ComparedCase) -> Ramp:
    return as_ramp(case.ramp, case.lowest_bet) if case.ramp else Ramp(lowest=case.lowest_bet)


def _verdicts(result: Comparison) -> Iterator[str]:
    numbered = list(enumerate(result.cases, start=1))
    for (number, upper), (_, lower) in pairwise(numbered):
        if lower.name not in upper.clearly_above and upper.merit:
            yield f"#{number} and #{number + 1} are within the error of each other."
        elif upper.merit and not result.bet:
            yield f"#{number} beats #{number + 1} by more than the error."
    for number, case in numbered:
        if case.bankroll_needed and not case.merit:
            yield f"#{number} cannot hold the risk. That needs {exact_money(case.bankroll_needed)}."
        elif not case.merit:
            yield f"#{number} cannot be beaten with this spread."
    if capped := [f"#{number}" for number, case in numbered if case.spread_binds]:
        yield f"The spread caps the top bet of {listed(capped)}."
