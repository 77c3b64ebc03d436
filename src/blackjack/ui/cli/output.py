"""Input and output that several commands share."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack import Rules
from blackjack.analysis.charts.chart import CellChart, as_chart
from blackjack.report.charset import can_show

if TYPE_CHECKING:
    from blackjack.training.activity import Activity


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def present(activity: "Activity", *, plain: bool) -> None:
    """Run a game, lesson or drill: full-screen if possible and not `plain`, else line by line."""
    if plain or not _has_screen():
        from blackjack.ui.plain.front import LineFront

        LineFront(activity).run()
    else:
        from blackjack.ui.tui.app import ActivityApp
        from blackjack.ui.tui.terminal import run_on_screen

        run_on_screen(ActivityApp(activity))


def _has_screen() -> bool:
    attached = all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM") != "dumb" and can_show("♠╭", sys.stdout.encoding)


def announce_compiling() -> None:
    """Tell someone at a terminal why a first run is slow."""
    if sys.stderr.isatty():
        from blackjack.analysis.simulator.loading import LOADER

        note = "Compiling for this machine. It takes a few seconds, and is kept for next time."
        LOADER.on_compiling = lambda: print(note, file=sys.stderr)


def users_chart(files: Sequence[Path], rules: Rules, *, as_json: bool = False) -> CellChart:
    """Read a strategy chart from the user's files, and print notes on how they were interpreted."""
    from blackjack import read_chart

    reading = read_chart(*files, rules=rules)
    print(*reading.notes, sep="\n", end="\n\n", file=sys.stderr if as_json else sys.stdout)
    return as_chart(reading.chart)
