"""The questions of the strategy drill."""

import math
from random import Random

from blackjack.activities.drills.hands import deal
from blackjack.activities.drills.marking import mark
from blackjack.activities.drills.questions import Feedback, Question
from blackjack.charts.best import solve
from blackjack.charts.chart import Cell, CellChart
from blackjack.charts.mistakes import wrong_cells
from blackjack.coach.advice import Grade
from blackjack.coach.hands import Candidate, candidates
from blackjack.coach.topics import SURRENDERS, cells_that_matter, is_in_topic
from blackjack.engine.actions import HIT, STAND, SURRENDER, Action
from blackjack.engine.rules import Rules, without_stakes
from blackjack.store.recall import Recall

_PLAIN_MARGIN = 0.12
"""A mistake counts by its cost up to about here. Beyond it the right move is plain to see."""
_NEW_BETWEEN_MISSES = 2
"""While cells are still to be met, so many of them come between two that were missed."""
_WEIGHT_UNTIL_MASTERED = 30


class StrategyQuestions:
    """Missed hands come when they are due. Between them come the cells that were never met, the
    weightiest first, and after those any cell by its weight.

    With a `chart`, only its wrong cells come, and with a `topic` only that part of the chart.
    """

    def __init__(
        self,
        rules: Rules,
        rng: Random,
        recall: Recall,
        chart: CellChart | None = None,
        topic: str | None = None,
    ) -> None:
        self._rules = rules
        self._rng = rng
        self._recall = recall
        self._best = solve(rules).chart
        self._hands = candidates(without_stakes(rules))
        if chart:
            self._hands = {
                cell: differing
                for cell in wrong_cells(chart, rules)
                if (differing := [c for c in self._hands.get(cell, ()) if self._differs(chart, c)])
            }
        if topic:
            self._hands = {
                cell: hands for cell, hands in self._hands.items() if self._fits(cell, topic)
            }
        usual = set(cells_that_matter())
        self._to_master = [
            cell for cell in self._hands if chart or cell in usual or self._is_surprising(cell)
        ]
        self._weights = {cell: weight_of(hands) for cell, hands in self._hands.items()}
        self._asked: tuple[Cell, Question] | None = None
        self._since_a_miss = _NEW_BETWEEN_MISSES

    def __bool__(self) -> bool:
        """Whether there is anything to drill."""
        return bool(self._hands)

    @property
    def goal(self) -> str:
        cells = {cell.any_size for cell in self._to_master}
        return f"{sum(map(self._recall.mastery.has, cells))} of {len(cells)} hands mastered"

    def ask(self) -> Question:
        cell = self._next_cell()
        _, question = deal(self._hands_to_ask(cell), self._rng)
        self._asked = cell, question
        return question

    def answer(self, action: Action) -> Feedback:
        assert self._asked
        cell, question = self._asked
        feedback = mark(self._rules, question, action)
        if feedback.verdict and feedback.verdict.grade is not Grade.BY_THE_CARDS:
            self._recall.note(cell.any_size, missed=not feedback.right)
        return feedback

    def _hands_to_ask(self, cell: Cell) -> list[Candidate]:
        """Until a cell is mastered, only those hands whose best move is what it says first."""
        hands = self._hands[cell]
        if self._recall.mastery.has(cell.any_size):
            return hands
        return [hand for hand in hands if hand.best is self._best.first_choice(cell)] or hands

    def _next_cell(self) -> Cell:
        recall = self._recall
        last = self._asked[0] if self._asked else None
        cells = [cell for cell in self._hands if cell != last] or list(self._hands)
        new = [c for c in self._to_master if c.any_size not in recall.mastery.owed and c != last]
        when = {cell: self._when_due(cell) for cell in cells}
        is_time = not new or self._since_a_miss >= _NEW_BETWEEN_MISSES
        self._since_a_miss += 1
        if is_time and (soonest := min(when.values())) <= recall.drilled + 1:
            self._since_a_miss = 0
            cells = [cell for cell in cells if when[cell] == soonest]
        elif new:
            cells = new
        else:  # a hand that is waiting its turn is not asked early, unless there is no other
            cells = [cell for cell in cells if when[cell] == math.inf] or cells
        (cell,) = self._rng.choices(cells, [self._weight(cell) for cell in cells])
        return cell

    def _weight(self, cell: Cell) -> float:
        is_owed = self._recall.mastery.owed.get(cell.any_size)
        return self._weights[cell] * (_WEIGHT_UNTIL_MASTERED if is_owed else 1)

    def _when_due(self, cell: Cell) -> float:
        due = self._recall.due.get(cell.any_size)
        return due.question if due else math.inf

    def _differs(self, chart: CellChart, candidate: Candidate) -> bool:
        return chart.move(candidate.spot) is not self._best.move(candidate.spot)

    def _fits(self, cell: Cell, topic: str) -> bool:
        moves = {self._best.move(hand.spot) for hand in self._hands[cell]}
        return is_in_topic(cell, topic) or (topic == SURRENDERS and SURRENDER in moves)

    def _is_surprising(self, cell: Cell) -> bool:
        """Whether a cell that goes without saying at a usual table does not at this one."""
        usual = HIT if cell.hand < 12 else STAND
        return not cell.cards and self._best.move(self._hands[cell][0].spot) is not usual


def weight_of(hands: list[Candidate]) -> float:
    """The root of the chance, so that rare hands come often enough to be learned."""
    margin = max(hands, key=lambda hand: hand.chance).margin
    cost = (margin + _PLAIN_MARGIN / 4) * math.exp(-margin / _PLAIN_MARGIN)
    return math.sqrt(sum(hand.chance for hand in hands)) * cost
