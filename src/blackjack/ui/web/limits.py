"""The web server's limits on request sizes, timeouts and rates, as stated in the manual."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

_MOST_REMEMBERED = 1000


class Limits(NamedTuple):
    body_bytes: int = 16384
    header_bytes: int = 16384
    """This includes the path and the query."""
    seconds_to_ask: float = 5
    """For the whole of a request to arrive."""
    burst: int = 200
    requests_a_second: float = 30
    """For each person, or each machine of a stranger, once a `burst` is used up."""
    connections: int = 256
    connections_a_machine: int = 64
    open_pages: int = 4
    """For each person's browser. The oldest is paused."""
    silence: float = 15
    """The seconds after which a page that is not heard from is gone. It calls every five."""
    grace: float = 3
    """The same for a page that has said goodbye, as it does in a reload."""


class Rates:
    """A token-bucket rate limiter, with one bucket for each caller."""

    def __init__(self, limits: Limits, now: Callable[[], float] = time.monotonic) -> None:
        self._limits = limits
        self._now = now
        self._allowances: dict[Hashable, tuple[float, float]] = {}

    def allows(self, caller: Hashable) -> bool:
        now, burst = self._now(), self._limits.burst
        left, since = self._allowances.pop(caller, (burst, now))
        left = min(left + (now - since) * self._limits.requests_a_second, burst)
        is_allowed = left >= 1
        self._allowances[caller] = (left - 1 if is_allowed else left, now)
        if len(self._allowances) > _MOST_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return is_allowed
