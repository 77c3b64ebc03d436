"""The counts at which a counter leaves the chart, and playing by them."""

from dataclasses import dataclass
from functools import cached_property

from blackjack.charts.chart import CODES, PAIRS, Cell, CellChart, Spot, legal_action_for
from blackjack.engine.actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import Card
from blackjack.engine.events import View

QUESTIONS = (SURRENDER, SPLIT, DOUBLE, STAND)
"""A choice is these questions in turn, each with its own index. No to them all is a hit."""


@dataclass(frozen=True)
class Play:
    """Take `action` at `index` and above, and `below` under it.

    `worth` is what that adds to the chart's value of a round, for a flat bet of 1.
    """

    table: str
    hand: str
    upcard: str
    action: Action
    index: int
    below: Action
    worth: float


@dataclass(frozen=True)
class Indices:
    """`insurance` is None where it is never right. `plays` has the most valuable first."""

    insurance: int | None
    insurance_worth: float
    betting_correlation: float
    plays: tuple[Play, ...]


NO_INDICES = Indices(None, 0.0, 0.0, ())


def cell_of(play: Play) -> Cell:
    hand = Card.parse(play.hand).card_value if play.table == PAIRS else int(play.hand)
    return Cell(play.table, hand, Card.parse(play.upcard).card_value)


def question_of(play: Play) -> Action:
    return next(move for move in QUESTIONS if move in (play.action, play.below))


@dataclass(frozen=True)
class Deviations:
    """A chart with indices laid over it."""

    chart: CellChart
    indices: Indices

    def decide(self, view: View, count: int) -> Action:
        if INSURE in view.legal_actions:
            index = self.indices.insurance
            return INSURE if index is not None and count >= index else DECLINE
        return legal_action_for(self.move(Spot.of(view), count), view)

    def move(self, spot: Spot, count: int) -> Action:
        charted = CODES[self.chart.code(self.chart.cell(spot))]
        if SPLIT in charted:  # if it is not split after all, it plays as its total
            total = CODES[self.chart.code(self.chart.cell(spot._replace(pair=0)))]
            charted += tuple(move for move in total if move is not SURRENDER)
        for move, play in zip(QUESTIONS, self.plays_for(spot), strict=True):
            if play:
                wanted = move is (play.action if count >= play.index else play.below)
            else:
                wanted = move in charted
            if wanted and move in spot.moves:
                return move
        return HIT if HIT in spot.moves else STAND

    def plays_for(self, spot: Spot) -> list[Play | None]:
        """The play, if any, that answers each question. A pair doubles and stands as its total."""
        cell = self.chart.cell(spot)
        if cell.cards and self.chart.differs(cell):
            return [None] * len(QUESTIONS)  # near a Charlie, the total's index does not apply
        cell = cell.any_size
        places = (cell, cell, cell.as_total, cell.as_total)
        return [self._plays.get(key) for key in zip(places, QUESTIONS, strict=True)]

    @cached_property
    def _plays(self) -> dict[tuple[Cell, Action], Play]:
        return {(cell_of(play), question_of(play)): play for play in self.indices.plays}
