"""What the analysis commands print beside their answers."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from blackjack import Rules
from blackjack.strategy.chart import Chart


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def announce_compiling() -> None:
    """Tell someone at a terminal why a first run is slow. It loads Numba, so call it late."""
    if sys.stderr.isatty():
        from blackjack.solver.jit import on_first_compile

        note = "Compiling for this machine. It takes a few seconds, and is kept for next time."
        on_first_compile(lambda: print(note, file=sys.stderr))


def users_chart(files: Sequence[Path], rules: Rules, *, as_json: bool = False) -> Chart:
    """Read the user's chart, and say how it was read."""
    from blackjack import read_chart

    reading = read_chart(*files, rules=rules)
    print(*reading.notes, sep="\n", end="\n\n", file=sys.stderr if as_json else sys.stdout)
    return reading.chart
