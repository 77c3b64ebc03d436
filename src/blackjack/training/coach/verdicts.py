"""The coach's result types. They are apart from the coach so that they load without the solver."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from blackjack.analysis.charts.chart import Cell, CellChart
from blackjack.analysis.counting.deviations import Index
from blackjack.engine.actions import Action
from blackjack.engine.events import View
from blackjack.engine.games import BLACKJACK
from blackjack.engine.hand import Hand

JUDGES = CHART, COUNT, CARDS = "chart", "count", "cards"
"""What a coach may grade against: the chart, the count, or the best move for the cards left."""


class Why(NamedTuple):
    """The figures needed to explain why `move` is better than the alternative `rival`, if any.

    `values` has each action's expected value for a bet of 1, and `house` each dealer outcome's
    chance. At Blackjack Switch, `ways` maps switching and declining to the two resulting hands.
    """

    view: View
    move: Action
    rival: Action | None
    values: dict[Action, float]
    house: dict[str, float]
    chart: CellChart
    ways: dict[Action, list[Hand]] | None = None


class Recommendation(NamedTuple):
    """The coach's advice: each legal action's expected value, and a `verdict` on the best action.

    Values are for a bet of 1. `exact` is false if too few cards were left, so a full shoe was used.
    """

    values: dict[Action, float]
    exact: bool
    verdict: "Verdict"
    why: Why


class Grade(Enum):
    BY_THE_CHART = auto()
    BY_THE_CARDS = auto()
    BY_THE_INDEX = auto()
    MISTAKE = auto()


@dataclass(frozen=True)
class Verdict:
    """The coach's grade for one decision.

    `cell` is None for insurance. `better` is the correct action, and `cost` is 0 for all but a
    mistake. `tests_chart` is whether the decision, right or wrong, is a fair test of knowing the
    cell. `count` and `index` are set only for a player who is graded by the count.
    """

    cell: Cell | None
    taken: Action
    grade: Grade
    better: Action
    cost: float = 0.0
    tests_chart: bool = field(default=True, compare=False)
    count: int | None = field(default=None, compare=False)
    index: Index | None = field(default=None, compare=False)
    why: Why | None = field(default=None, compare=False)
    game: str = field(default=BLACKJACK, compare=False)

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE


class BetVerdict(NamedTuple):
    """The coach's grade for a bet: the total `placed`, against the `planned` bet at count `at`."""

    at: int
    placed: float
    planned: float
    edge: float
    boxes: int = 1
    """How many boxes each bet is on."""

    @property
    def cost(self) -> float:
        """The expected value lost. Overbetting a good shoe costs nothing, and only adds risk."""
        return max((self.planned - self.placed) * self.boxes * self.edge, 0)
