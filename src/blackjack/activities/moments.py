"""An activity's events: what happened between one state and the next, moment by moment."""

from enum import Enum, auto
from typing import NamedTuple

from blackjack.activities.state import Felt
from blackjack.charts.chart import Cell, CellChart


class Motion(Enum):
    """What a screen may animate. The user can always skip it."""

    NONE = auto()
    DEALT = auto()
    TURNED = auto()
    SHUFFLED = auto()


class Place(NamedTuple):
    """A hand on the felt."""

    box: int
    hand: int


class TextPage(NamedTuple):
    title: str
    lines: tuple[str, ...]


class ChartPage(NamedTuple):
    title: str
    chart: CellChart
    marked: Cell | None


class Moment(NamedTuple):
    """`said` tells it in words, and `felt` shows it. Either may be missing."""

    said: str | None = None
    felt: Felt | None = None
    motion: Motion = Motion.NONE
    dealt_to: Place | None = None
    """The hand whose last card has just come, or None for the house's."""
    seconds: float = 0.0
    """How long it lasts."""
    is_timed: bool = False
    """Whether it must last that long and no longer, as a card to be counted must."""
    hold: str = ""
    """If a screen must keep it in sight until the user goes on: the word for going on."""
    ends_line: bool = True
    page: TextPage | ChartPage | None = None
    """Something to read, which covers the felt until it is closed."""
    only_for: str | None = None
    """At a shared table: the profile of the one person who is told it."""
