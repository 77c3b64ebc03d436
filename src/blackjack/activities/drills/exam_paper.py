"""An exam's questions, and what its mistakes would cost at the table.

Cells are picked with known chances, the weightier more likely. A mistake then stands for all the
cells like it that were not asked: its cost in a round is divided by its cell's chance of being
picked. On average that adds up to about the cost of all of the pupil's mistakes. It is not exact,
since cells are taken to come up as often as they do for someone who plays the chart.
"""

from collections import defaultdict, deque
from random import Random

from blackjack.activities.drills.hands import deal
from blackjack.activities.drills.marking import mark
from blackjack.activities.drills.questions import Feedback, Question
from blackjack.charts.best import solve
from blackjack.charts.chart import Cell
from blackjack.coach.hands import Candidate, candidates
from blackjack.coach.topics import cells_that_matter, topic_of
from blackjack.engine.actions import DECLINE, INSURE, Action, offers
from blackjack.engine.cards import ACE
from blackjack.engine.deck import ONE_DECK
from blackjack.engine.rules import Rules, without_stakes
from blackjack.solver.tables import holding
from blackjack.store.recall import Recall
from blackjack.store.training import Exam

_LARGEST_MARGIN = 0.2
"""Beyond it a move is too plain to be missed often, so a cell weighs no more for it."""
_SMALLEST_MARGIN = 0.04
_ACE_SHOWS = sum(card.card_value == ACE for card in ONE_DECK) / len(ONE_DECK)


class ExamPaper:
    def __init__(self, rules: Rules, rng: Random, recall: Recall, length: int) -> None:
        self._rules = rules
        self._recall = recall
        self._length = length
        self._costs: dict[str, float] = defaultdict(float)
        self._answers: list[Feedback] = []
        hands = candidates(without_stakes(rules))
        asked: list[tuple[Question, float]] = []
        if INSURE in offers(rules, holding(2, 3), ACE) and length > 1:
            against = [hand for cell in hands if cell.upcard == ACE for hand in hands[cell]]
            _, question = deal([hand for hand in against if len(hand.values) == 2], rng)
            asked.append((Question(question.hand, question.upcard, (INSURE, DECLINE)), _ACE_SHOWS))
        usual = set(cells_that_matter())
        weights = {cell: _weight(hands[cell]) for cell in hands if cell.any_size in usual}
        for cell, times in _pick(weights, length - len(asked), rng):
            met = sum(hand.chance for hand in hands[cell])
            asked.append((deal(hands[cell], rng)[1], met / times))
        rng.shuffle(asked)
        self._to_ask = deque(asked)

    @property
    def goal(self) -> str:
        return f"Hand {min(len(self._answers) + 1, self._length)} of {self._length}"

    def ask(self) -> Question:
        return self._to_ask[0][0]

    def answer(self, action: Action) -> Feedback:
        question, stands_for = self._to_ask.popleft()
        feedback = mark(self._rules, question, action)
        self._answers.append(feedback)
        verdict = feedback.verdict
        assert verdict
        if verdict.cell and verdict.tests_chart:
            self._recall.note(verdict.cell.any_size, missed=verdict.is_mistake)
        if verdict.is_mistake:
            topic = topic_of(verdict.cell, verdict.better, action) if verdict.cell else "insurance"
            self._costs[topic] += verdict.cost * stands_for
        return feedback

    def result(self, bet: int) -> Exam:
        missed = sum(not feedback.right for feedback in self._answers)
        study = max(self._costs, key=lambda topic: self._costs[topic], default=None)
        chart_ev = solve(self._rules).value.chart_ev
        return Exam(len(self._answers), missed, sum(self._costs.values()), chart_ev, bet, study)


def _weight(hands: list[Candidate]) -> float:
    margin = max(hands, key=lambda hand: hand.chance).margin
    return sum(hand.chance for hand in hands) * min(max(margin, _SMALLEST_MARGIN), _LARGEST_MARGIN)


def _pick(weights: dict[Cell, float], number: int, rng: Random) -> list[tuple[Cell, float]]:
    """So many cells, evenly spaced by weight, each with how often it is picked on average.

    Since the cells are in the chart's order, every part of the chart gets its share.
    """
    step = sum(weights.values()) / number
    picked: list[tuple[Cell, float]] = []
    next_pick, passed = rng.random() * step, 0.0
    for cell in sorted(weights):
        passed += weights[cell]
        while next_pick < passed and len(picked) < number:
            picked.append((cell, weights[cell] / step))
            next_pick += step
    return picked
