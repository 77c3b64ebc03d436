"""Runs simulations for web pages in short bursts, one burst for each request.

So nothing runs for a closed page, and several pages can take turns. Each burst resumes the last,
and the final figures are the same as the command line's.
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
    """Run `blackjack.plan` or `compare`, by name, for a short burst. Return the result so far."""
    stop, times = threading.Event(), list[float]()

    def progress(_rounds: int) -> None:
        times.append(time.monotonic())
        if len(times) >= _FEWEST_CHUNKS and times[-1] > times[0] + _SECONDS:
            stop.set()

    result = to_the_end(function, *given, **keywords, progress=progress, stop=stop)
    return Found(result, not stop.is_set())


def to_the_end(function: str, *given: Any, **keywords: Any) -> Any:
    """Call the simulating function `blackjack.<function>`, and return its result.

    It is passed by name, so that the phone app's main worker need not import the simulator.
    """
    with _ONE_AT_A_TIME:
        return resolve_name(f"blackjack:{function}")(*given, **keywords, kept=_KEPT)
