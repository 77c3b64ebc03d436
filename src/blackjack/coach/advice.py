"""What the coach says. These are apart from the coach so that they load without the solver."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from blackjack.charts.chart import Cell
from blackjack.engine.actions import Action
from blackjack.engine.events import View

AS_TOTAL = "N"
"""In a rule of thumb, the code of a pair that is not split."""


class Thumb(NamedTuple):
    """A rule of thumb: for some `hands` of a chart's table, play `code` against the `upcards`, and
    `otherwise` against the rest, but hit against those in `hit`.

    `exceptions` are the cells where the chart has another code.
    """

    table: str
    hands: tuple[int, ...]
    code: str
    upcards: tuple[int, ...]
    otherwise: str
    hit: tuple[int, ...] = ()
    exceptions: tuple[tuple[Cell, str], ...] = ()

    def code_against(self, upcard: int) -> str:
        if upcard in self.hit:
            return "H"
        return self.code if upcard in self.upcards else self.otherwise


class Why(NamedTuple):
    """All that a reason for a `move` is made of.

    `values` is by action, for a bet of 1. `house` is the chance of each way that the house ends.
    `thumbs` are the rules that cover the hand, and `surrenders` the chart's cells that give it up.
    `longer` is the chart's move for a hand of just this many cards, where that is another.
    """

    view: View
    move: Action
    values: dict[Action, float]
    house: dict[str, float]
    thumbs: tuple[Thumb, ...] = ()
    surrenders: tuple[Cell, ...] = ()
    longer: Action | None = None
    charted: Action | None = None


class Advice(NamedTuple):
    """The value of each legal action for a bet of 1, beside the chart's action.

    They are `exact` for the cards unseen, unless those are too few and a full shoe stands in.
    """

    values: dict[Action, float]
    best: Action
    charted: Action
    exact: bool
    why: Why


class Grade(Enum):
    BY_THE_CHART = auto()
    BY_THE_CARDS = auto()
    BY_THE_INDEX = auto()
    MISTAKE = auto()


@dataclass(frozen=True)
class Verdict:
    """On one choice. `cell` is None for insurance. `cost` is 0 for all but a mistake, and
    `better` then names the right action; otherwise it is the chart's.

    `tests_chart` is whether it shows if the player knows the cell. `count` is that at which an
    index decided it.
    """

    cell: Cell | None
    taken: Action
    grade: Grade
    better: Action
    cost: float = 0.0
    tests_chart: bool = field(default=True, compare=False)
    count: int | None = field(default=None, compare=False)
    why: Why | None = field(default=None, compare=False)

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE


class BetVerdict(NamedTuple):
    """On a bet: all that was bet, what the ramp has `at` the count, and the player's edge."""

    at: int
    placed: float
    planned: float
    edge: float

    @property
    def cost(self) -> float:
        """Betting too much on a good shoe costs nothing on average. It only adds risk."""
        return max((self.planned - self.placed) * self.edge, 0)
