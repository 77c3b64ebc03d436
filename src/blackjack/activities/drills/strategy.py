"""The questions of the strategy drill."""

import math
from random import Random

from blackjack.activities.drills.hands import Candidate, candidates, deal
from blackjack.activities.drills.questions import Feedback, Question
from blackjack.charts.best import solve
from blackjack.charts.chart import Cell, CellChart
from blackjack.charts.mistakes import wrong_cells
from blackjack.coach.advice import Grade, Verdict
from blackjack.engine.actions import Action
from blackjack.engine.rules import Rules
from blackjack.solver.column import TIE
from blackjack.solver.values import hand_value
from blackjack.store.recall import Recall, Tally
from blackjack.wording.keys import as_sentence

_PLAIN_MARGIN = 0.12
"""A mistake counts by its cost up to about here. Beyond it the right move is plain to see."""
_WEIGHT_OF_A_MISS = 6


class StrategyQuestions:
    """Missed hands come when they are due. Others come by how often they are met, what a mistake
    costs, and how often this user has missed them. With a `chart`, only its wrong cells come."""

    def __init__(
        self, rules: Rules, rng: Random, recall: Recall, chart: CellChart | None = None
    ) -> None:
        self._rules = rules
        self._rng = rng
        self._recall = recall
        self._best = solve(rules).chart
        self._hands = candidates(rules)
        if chart:
            self._hands = {
                cell: differing
                for cell in wrong_cells(chart, rules)
                if (differing := [c for c in self._hands.get(cell, ()) if self._differs(chart, c)])
            }
        self._weights = {cell: _weight(hands) for cell, hands in self._hands.items()}
        self._asked: tuple[Cell, Candidate, Question] | None = None

    def __bool__(self) -> bool:
        """Whether there is anything to drill."""
        return bool(self._hands)

    def ask(self) -> Question:
        recall = self._recall
        last = self._asked[0] if self._asked else None
        cells = [cell for cell in self._hands if cell != last] or list(self._hands)
        when = {cell: self._when_due(cell) for cell in cells}
        if (soonest := min(when.values())) <= recall.drilled + 1:
            cells = [cell for cell in cells if when[cell] == soonest]
        else:  # a hand that is waiting its turn is not asked early, unless there is no other
            cells = [cell for cell in cells if when[cell] == math.inf] or cells
        (cell,) = self._rng.choices(cells, [self._weights[c] * self._weakness(c) for c in cells])
        self._asked = cell, *deal(self._hands[cell], self._rng)
        return self._asked[2]

    def answer(self, action: Action) -> Feedback:
        assert self._asked
        cell, candidate, question = self._asked
        charted = self._best.move(candidate.spot)
        if action is charted:
            verdict = Verdict(cell, action, Grade.BY_THE_CHART, charted)
            text = f"{cell}: {action}."
        else:
            values = hand_value(question.hand.cards, question.upcard, self._rules).ev
            if (cost := values[charted] - values[action]) > TIE:
                verdict = Verdict(cell, action, Grade.MISTAKE, charted, cost)
                text = f"{cell}: {charted}. To {action} costs {cost:.1%} of the bet."
            else:
                verdict = Verdict(cell, action, Grade.BY_THE_CARDS, charted)
                text = (
                    f"{cell}: the chart says {charted}, but just these cards do best to {action}."
                )
        self._recall.note(cell.any_size, missed=verdict.is_mistake)
        return Feedback(not verdict.is_mistake, as_sentence(text), verdict)

    def _when_due(self, cell: Cell) -> float:
        due = self._recall.due.get(cell.any_size)
        return due.question if due else math.inf

    def _differs(self, chart: CellChart, candidate: Candidate) -> bool:
        return chart.move(candidate.spot) is not self._best.move(candidate.spot)

    def _weakness(self, cell: Cell) -> float:
        met, missed = self._recall.scores.get(cell.any_size, Tally())
        return 1 + _WEIGHT_OF_A_MISS * missed / (met + 1)


def _weight(hands: list[Candidate]) -> float:
    """The root of the chance, so that rare hands come often enough to be learned."""
    margin = max(hands, key=lambda hand: hand.chance).margin
    cost = (margin + _PLAIN_MARGIN / 4) * math.exp(-margin / _PLAIN_MARGIN)
    return math.sqrt(sum(hand.chance for hand in hands)) * cost
