"""A table's chart and a trip's cost, worked out beside the server so that no page waits."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, NamedTuple, TypeVar

from markupsafe import Markup

from blackjack.counting.ramps import Ramp
from blackjack.engine.rules import Rules, without_stakes
from blackjack.web import grids, plots
from blackjack.web.templating import macro
from blackjack.wording.figures import house_edge
from blackjack.wording.progress import ROUNDS_AN_HOUR

_Question = TypeVar("_Question", bound=Hashable)
_Answer = TypeVar("_Answer")
_WAIT = 0.5  # seconds, after which the page is told to ask again
_GLANCE = 0.02
_KEPT = 16
_RISK = 0.05


class Trip(NamedTuple):
    rules: Rules
    hours: float
    bet: float
    bankroll: float | None


class Solved(NamedTuple):
    edge: str
    chart: Markup


class Desk(Generic[_Question, _Answer]):
    """Works on one question at a time. One that has not been started gives way to a newer one."""

    def __init__(self, work: Callable[[_Question], _Answer]) -> None:
        self._work = work
        self._thread = ThreadPoolExecutor(1)
        self._answers: dict[_Question, Future[_Answer]] = {}

    async def answer(self, question: _Question) -> _Answer | None:
        """None if it is not ready yet."""
        if question not in self._answers:
            kept = [item for item in self._answers.items() if not item[1].cancel()]
            self._answers = dict(kept[-_KEPT:])
            self._answers[question] = self._thread.submit(self._work, question)
        answer = self._answers[question]
        deadline = time.monotonic() + _WAIT
        while not answer.done() and time.monotonic() < deadline:
            await asyncio.sleep(_GLANCE)
        return answer.result() if answer.done() and not answer.cancelled() else None


class Workings:
    def __init__(self) -> None:
        self.tables = Desk(_solve)
        self.trips = Desk(_travel)


# The solver and the simulator are imported in the thread, since even that takes too long.


def _solve(rules: Rules) -> Solved:
    from blackjack.charts.best import solve

    solution = solve(without_stakes(rules))
    chart = macro("parts/reading", "grids", grids.of_chart(solution.chart))
    return Solved(house_edge(solution.value.chart_ev), chart)


def _travel(trip: Trip) -> Markup:
    from blackjack.planning.trips import deal_trips, rounds_to_deal
    from blackjack.sim.approach import Approach
    from blackjack.sim.runner import Run
    from blackjack.wording.trips import endings, trip_lines

    game = Approach().game(trip.rules, Ramp(lowest=trip.bet))
    rounds = max(round(trip.hours * ROUNDS_AN_HOUR), 1)
    trips = deal_trips(game, rounds, Run(rounds_to_deal(game), seed=0, threads=1))
    assert trips  # it is never stopped
    needed = trips.bankroll_needed(_RISK, trip.bet)
    lines = list(trip_lines(trips, trip.bankroll, _RISK, needed, trip.hours))
    bars = endings(trips, trip.bankroll)
    return macro("parts/reports", "trip", lines, bars and plots.histogram(*bars))
