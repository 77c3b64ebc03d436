"""What the coach says. These are apart from the coach so that they load without the solver."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from blackjack.charts.chart import Cell
from blackjack.engine.actions import Action


class Advice(NamedTuple):
    """The value of each legal action for a bet of 1, beside the chart's action.

    They are `exact` for the cards unseen, unless those are too few and a full shoe stands in.
    """

    values: dict[Action, float]
    best: Action
    charted: Action
    exact: bool


class Grade(Enum):
    BY_THE_CHART = auto()
    BY_THE_CARDS = auto()
    BY_THE_INDEX = auto()
    MISTAKE = auto()


@dataclass(frozen=True)
class Verdict:
    """On one choice. `cell` is None for insurance. `cost` is 0 for all but a mistake, and
    `better` then names the best action; otherwise it is the chart's."""

    cell: Cell | None
    taken: Action
    grade: Grade
    better: Action
    cost: float = 0.0

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE
