"""How long a shared table waits for someone while others are kept waiting."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple


class Patience(NamedTuple):
    """In seconds."""

    bet: float = 15
    """From the first bet of a round."""
    move: float = 30
    absent: float = 5
    """For a move by someone who is away, or has let their time run out before."""
    seat: float = 120
    """For someone who is away, before their box is free for another."""
    now: Callable[[], float] = time.monotonic


class Clock:
    """It runs for one question at a time."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._started: float | None = None
        self._deadline: float | None = None

    @property
    def seconds_left(self) -> int | None:
        return None if self._deadline is None else max(math.ceil(self._deadline - self._now()), 0)

    def stop(self) -> None:
        self._started = self._deadline = None

    def run(self, seconds: float, *, after: float = 0) -> None:
        """Allow so many seconds from when it first ran, which may be `after` some dealing."""
        if self._started is None:
            self._started = self._now() + after
        self._deadline = self._started + seconds
