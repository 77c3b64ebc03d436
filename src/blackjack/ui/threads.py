"""Runs the background work of a game, lesson or drill in threads."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from blackjack.training.activity import Scheduler

_T = TypeVar("_T")


class BaseScheduler(Scheduler):
    """The base of the computer's and phone's schedulers: a clock, and callbacks for updates."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[], object]] = []
        self._wakes_at = 0.0

    def now(self) -> float:
        return time.monotonic()

    def listen(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def _do(self, work: Callable[[], _T], answer: Future[_T]) -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(work())
            except Exception as error:
                answer.set_exception(error)
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self._listeners:
            listener()


class Threads(BaseScheduler):
    """A scheduler that runs work in threads. Work waits for `start`, so the first draw is quick."""

    def __init__(self) -> None:
        super().__init__()
        # Two queues, so that an answer someone is waiting for does not stand behind the review's.
        self._urgent = ThreadPoolExecutor(1)
        self._later = ThreadPoolExecutor(1)
        self._held: list[Callable[[], object]] | None = []

    def start(self) -> None:
        held, self._held = self._held or [], None
        for submit in held:
            submit()

    def run(self, work: Callable[[], _T], *, urgent: bool = True) -> Future[_T]:
        answer: Future[_T] = Future()
        queue = self._urgent if urgent else self._later
        if self._held is None:
            queue.submit(self._do, work, answer)
        else:
            self._held.append(lambda: queue.submit(self._do, work, answer))
        return answer

    def wake_in(self, seconds: float) -> None:
        if self.now() < self._wakes_at <= self.now() + seconds:
            return
        self._wakes_at = self.now() + seconds
        timer = threading.Timer(seconds, self._tell_listeners)
        timer.daemon = True
        timer.start()

    def stop(self) -> None:
        self._listeners = []
        for queue in (self._urgent, self._later):
            queue.shutdown(wait=False, cancel_futures=True)
