"""Runs the web app's slow work, such as solving a chart or simulating, in the background."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from markupsafe import Markup

from blackjack.analysis.charts.chart import CellChart
from blackjack.analysis.charts.words import chart_notes, quick_edge
from blackjack.engine.rule_words import heading
from blackjack.engine.rules import Rules, without_stakes
from blackjack.training.activity import Scheduler, new_coach
from blackjack.training.coach.counter_words import counters_notes
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.store.settings import Settings
from blackjack.ui.web import grids
from blackjack.ui.web.templating import macro

_Question = TypeVar("_Question", bound=Hashable)
_Answer = TypeVar("_Answer")
_WAIT = 0.5  # seconds, after which the page is told to ask again
_GLANCE = 0.02
_KEPT = 16


class Simulator(Protocol):
    async def __call__(self, work: Callable[[], _Answer], /) -> _Answer:
        """Run a simulation, one at a time. On a phone, `work` must be picklable."""


class Solved(NamedTuple):
    edge: str
    chart: Markup


class Job(Generic[_Question, _Answer]):
    """Runs a slow function in the background, and caches its results by argument (the question).

    It runs one call at a time. A call not yet started is dropped when a newer one is asked for.
    """

    def __init__(self, work: Callable[[_Question], _Answer], scheduler: Scheduler) -> None:
        self._work = work
        self._scheduler = scheduler
        self._answers: dict[_Question, Future[_Answer | None]] = {}
        self._latest: _Question | None = None
        scheduler.start()

    async def answer(self, question: _Question) -> _Answer | None:
        """Start work on a question, wait briefly, and return the answer, or None if not ready."""
        self._latest = question
        if question not in self._answers:
            self._answers = dict(list(self._answers.items())[-_KEPT:])
            self._answers[question] = self._scheduler.run(lambda: self._if_wanted(question))
        answer = self._answers[question]
        deadline = time.monotonic() + _WAIT
        while not answer.done() and time.monotonic() < deadline:
            await asyncio.sleep(_GLANCE)
        if answer.done() and answer.result() is None:
            self._answers.pop(question, None)
        return answer.result() if answer.done() else None

    def _if_wanted(self, question: _Question) -> _Answer | None:
        return self._work(question) if question == self._latest else None


class Jobs:
    """The web app's background workers, which solve charts, find indices and run simulations.

    Simulations run on `simulator` if one is given, or else on a scheduler of their own.
    """

    def __init__(self, new_scheduler: Callable[[], Scheduler], simulator: Simulator | None) -> None:
        self.tables = Job(_solve, new_scheduler())
        self.counters = Job(_list_indices, new_scheduler())
        self._others, self._simulations = new_scheduler(), new_scheduler()
        self._others.start()
        self._simulations.start()
        self.simulate: Simulator = simulator or self._simulate

    async def _simulate(self, work: Callable[[], _Answer]) -> _Answer:
        return await asyncio.wrap_future(self._simulations.run(work))

    async def do(self, work: Callable[[], _Answer]) -> _Answer:
        """Run `work` in the background and return its result, however long that takes."""
        return await asyncio.wrap_future(self._others.run(work))

    async def best_chart(self, rules: Rules) -> CellChart:
        return await self.do(partial(_best_chart, rules))


# The solver is imported in the job, since even that takes too long.


def _solve(rules: Rules) -> Solved:
    from blackjack.analysis.charts.best import solve

    solution = solve(without_stakes(rules))
    drawn = grids.of_chart(solution.chart, notes=chart_notes(rules))
    chart = macro("parts/reading", "card", heading(rules), drawn, rules.switch)
    return Solved(quick_edge(rules, solution.quick_value.chart_ev), chart)


def _best_chart(rules: Rules) -> CellChart:
    from blackjack.analysis.charts.best import solve

    return solve(rules).chart


def _list_indices(settings: Settings) -> Markup:
    return macro(
        "parts/reading", "notes", counters_notes(new_coach(settings.table, settings.counter, COUNT))
    )
