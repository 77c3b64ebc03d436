"""What commands say and ask beside their main work."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from blackjack import Rules
from blackjack.charts.chart import CellChart, as_chart
from blackjack.wording.charset import can_show

_T = TypeVar("_T")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def has_screen() -> bool:
    """Whether there is a terminal that can draw a full screen."""
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM") != "dumb" and can_show("♠╭", sys.stdout.encoding)


def unless_practice(open_progress: Callable[[Path], _T]) -> _T | None:
    """Open the saved progress. If the disk will not have it, offer to go on without."""
    from blackjack.files.paths import progress_path
    from blackjack.plain.lines import offer_practice
    from blackjack.store.database import DiskError

    try:
        return open_progress(progress_path())
    except DiskError as trouble:
        offer_practice(trouble)
        return None


def announce_compiling() -> None:
    """Tell someone at a terminal why a first run is slow. It loads Numba, so call it late."""
    if sys.stderr.isatty():
        from blackjack.solver.jit import on_first_compile

        note = "Compiling for this machine. It takes a few seconds, and is kept for next time."
        on_first_compile(lambda: print(note, file=sys.stderr))


def users_chart(files: Sequence[Path], rules: Rules, *, as_json: bool = False) -> CellChart:
    """Read the user's chart, and say how it was read."""
    from blackjack import read_chart

    reading = read_chart(*files, rules=rules)
    print(*reading.notes, sep="\n", end="\n\n", file=sys.stderr if as_json else sys.stdout)
    return as_chart(reading.chart)
