"""Sums of a log's rows, for telling a row of totals from a session."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from blackjack.analysis.sessions.rows import CLOSE_ENOUGH, Cells, read_length, read_net
from blackjack.errors import InputError

Figures = tuple[float | None, float | None]


class Sum(NamedTuple):
    """The running totals of net win and hours over some rows of a casino session log."""

    rows: int = 0
    net: float = 0
    hours: float = 0

    def plus(self, figures: Figures) -> "Sum":
        net, hours = figures
        return Sum(self.rows + 1, self.net + (net or 0), self.hours + (hours or 0))

    def matches(self, figures: Figures) -> bool:
        """Whether a row's (net win, hours) equal these totals. Hours of None match any."""
        net, hours = figures
        is_as_long = hours is None or abs(hours - self.hours) < 0.051
        return bool(self.rows) and adds_up([self.net], net) and is_as_long


def figures_of(cells: Cells) -> Figures:
    """The (net win, hours) in a row of a session log. Each is None if it cannot be read."""
    return tried(read_net, cells), tried(partial(read_length, day=None, order=""), cells)


def tried(read: Callable[[Cells], float], cells: Cells) -> float | None:
    with suppress(InputError):
        return read(cells)
    return None


def adds_up(parts: Sequence[float | None], total: float | None) -> bool:
    known = [part for part in parts if part is not None]
    return total is not None and len(known) == len(parts) and abs(sum(known) - total) < CLOSE_ENOUGH
