"""The library's simulations, a slice of time at each request.

So nothing runs for a page that has been left, and any number of pages take turns. A run goes on
from where it stopped, and ends with just the figures that its command gives.
"""

import threading
import time
from pkgutil import resolve_name
from typing import Any, NamedTuple

from blackjack.analysis.simulator.run_cache import RunCache

_SECONDS = 0.2
_FEWEST_CHUNKS = 10
"""In a slice, so that even the first has enough batches for an error."""
_KEPT, _ONE_AT_A_TIME = RunCache(), threading.Lock()


class Found(NamedTuple):
    result: Any
    is_whole: bool


def in_a_slice(function: str, *given: Any, **keywords: Any) -> Found:
    """Call `plan` or `compare`, and stop it soon after it starts to deal."""
    stop, times = threading.Event(), list[float]()

    def progress(_rounds: int) -> None:
        times.append(time.monotonic())
        if len(times) >= _FEWEST_CHUNKS and times[-1] > times[0] + _SECONDS:
            stop.set()

    result = to_the_end(function, *given, **keywords, progress=progress, stop=stop)
    return Found(result, not stop.is_set())


def to_the_end(function: str, *given: Any, **keywords: Any) -> Any:
    """Call the `blackjack` function of this name, and return its result.

    It is passed by name, so that the phone's pages need not import the simulator to ask for it.
    """
    with _ONE_AT_A_TIME:
        return resolve_name(f"blackjack:{function}")(*given, **keywords, kept=_KEPT)
