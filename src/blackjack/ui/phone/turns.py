"""Schedules background work for the phone app, whose in-browser Python has no threads."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TypeVar

from blackjack.ui.threads import BaseScheduler
from blackjack.ui.web.jobs import Simulator

_T = TypeVar("_T")
_BETWEEN_JOBS = 0.004  # seconds, in which a tap can get in
_QUIET_BEFORE_LOADING = 0.4
_QUIET_BEFORE_LATER_WORK = 0.25
_FOR_A_PAGE_TO_START = 0.25
_LONGEST_WAIT = 2


class Queue:
    """The phone app's queue of background jobs, which it runs one at a time.

    No job can be interrupted, so those that are not urgent wait for a pause in the requests.
    `prepare` makes NumPy importable. It too waits for a pause, so the first hand is dealt sooner.
    """

    def __init__(self, prepare: Callable[[], Awaitable[object]]) -> None:
        self._urgent: deque[Callable[[], object]] = deque()
        self._later: deque[Callable[[], object]] = deque()
        self._news = asyncio.Event()
        self._is_paused = False
        self._asked_at = self._held_until = time.monotonic()
        self._working = asyncio.ensure_future(self._work(prepare))

    def note_a_request(self, *, is_for_a_page: bool) -> None:
        """Delay jobs after a request, so that a new page can open its event stream first."""
        self._asked_at = time.monotonic()
        self._held_until = self._asked_at + _FOR_A_PAGE_TO_START * is_for_a_page
        self._news.set()

    def set_paused(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self._news.set()

    def add(self, job: Callable[[], object], *, urgent: bool) -> None:
        (self._urgent if urgent else self._later).append(job)
        self._news.set()

    async def _work(self, prepare: Callable[[], Awaitable[object]]) -> None:
        await self._wait_until(lambda: self._asked_at + _QUIET_BEFORE_LOADING)
        await prepare()
        for module in ("numpy", "blackjack.training.coach.coach"):
            await self._wait_until(lambda: self._held_until)
            import_module(module)
        while True:
            while self._is_paused or not (self._urgent or self._later):
                await self._next_news()
            await self._wait_until(self._next_job_is_due)
            if not self._is_paused:
                (self._urgent or self._later).popleft()()

    def _next_job_is_due(self) -> float:
        if self._urgent or len(self._later) > 1:
            return self._held_until
        return max(self._held_until, self._asked_at + _QUIET_BEFORE_LATER_WORK)

    async def _wait_until(self, due: Callable[[], float]) -> None:
        """Sleep until the time that `due` returns, but for `_LONGEST_WAIT` at most."""
        deadline = time.monotonic() + _LONGEST_WAIT
        await asyncio.sleep(_BETWEEN_JOBS)
        while (seconds := min(due(), deadline) - time.monotonic()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._next_news()
            await asyncio.sleep(_BETWEEN_JOBS)  # a request is answered before any job

    async def _next_news(self) -> None:
        """Sleep until a request, a new job, a pause or a resume. Polling would drain a battery."""
        self._news.clear()
        await self._news.wait()


class Turns(BaseScheduler):
    """The phone app's scheduler for one game, lesson or drill. Its jobs go on a shared `Queue`."""

    def __init__(self, queue: Queue, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self._queue = queue
        self._is_stopped = False

    def run(self, work: Callable[[], _T], *, urgent: bool = True) -> Future[_T]:
        answer: Future[_T] = Future()
        self._queue.add(partial(self._do, work, answer), urgent=urgent)
        return answer

    def simulate(self, work: Callable[[], _T]) -> Future[_T]:
        answer: Future[_T] = Future()
        # Its result goes through the queue too, since nothing may be saved while that is paused.
        asyncio.ensure_future(self._simulator(work)).add_done_callback(
            lambda done: self._queue.add(partial(self._do, done.result, answer), urgent=True)
        )
        return answer

    def wake_in(self, seconds: float) -> None:
        if not self.now() < self._wakes_at <= self.now() + seconds:
            self._wakes_at = self.now() + seconds
            asyncio.get_running_loop().call_later(seconds + _BETWEEN_JOBS, self._tell_listeners)

    def stop(self) -> None:
        self._listeners = []
        self._is_stopped = True

    def _do(self, work: Callable[[], _T], answer: Future[_T]) -> None:
        if not self._is_stopped:
            super()._do(work, answer)
