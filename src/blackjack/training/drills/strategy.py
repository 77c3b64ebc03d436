"""The drills of hands to play: the chart, and the moves that change with the count."""

import math
from typing import TYPE_CHECKING

from blackjack.analysis.charts.chart import PAIRS, Cell, CellChart
from blackjack.analysis.counting.deviations import Index
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.counting.systems import signed
from blackjack.engine.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER, table_moves
from blackjack.engine.rule_words import heading, summary, table_name
from blackjack.engine.rules import Rules
from blackjack.report.figures import as_sentence
from blackjack.training.coach.counter_words import index_text
from blackjack.training.coach.reasons import index_reason
from blackjack.training.coach.topics import (
    DIFFERENCES,
    DOUBLES,
    SURRENDERS,
    cells_that_matter,
    is_in_topic,
)
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.drills.drill import Feedback, Heading, Pupil, Steps, Summary
from blackjack.training.drills.hands import Question, coach_for, deal, deal_insurance, mark
from blackjack.training.progress.words import TO_THE_INDICES
from blackjack.training.state import Moment
from blackjack.training.store.training import Exercise

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate

_TIP = "Type q to stop, or g for the glossary."
_NEEDS = {SURRENDERS: SURRENDER, DOUBLES: DOUBLE, PAIRS: SPLIT}
_OFFSETS = (-2, -1, -1, 0, 0, 1)
"""How far from its index a count is asked."""
_PLAIN_MARGIN = 0.12
"""A mistake counts by its cost up to about here. Beyond it the right move is plain to see."""
_NEW_BETWEEN_MISSES = 2
"""While cells are still to be met, so many of them come between two that were missed."""
_WEIGHT_UNTIL_MASTERED = 30


def topics_lacking(rules: Rules) -> list[str]:
    lacking = [topic for topic, move in _NEEDS.items() if move not in table_moves(rules)]
    return [*lacking, DIFFERENCES] if table_name(rules) == "standard" else lacking


def nothing_to_ask(topic: str) -> Summary:
    lack = "This is the standard table, so no hand differs."
    if topic in _NEEDS:
        lack = f"This table lets no hand {_NEEDS[topic]}."
    return Summary("There is nothing to drill", (lack,))


def strategy(pupil: Pupil, chart: CellChart | None = None, topic: str | None = None) -> Steps:
    rules = pupil.rules
    about = ", ".join(summary(rules))
    yield Heading("Strategy drill", about)
    if topic and topic in topics_lacking(rules):
        yield nothing_to_ask(topic)
        return
    coach: Coach = yield coach_for(rules)
    picker = Picker(coach, pupil, chart, topic)
    if not picker:
        lack = "Your chart has no wrong cell" if chart else "There is no such hand"
        yield Summary("There is nothing to drill", (f"{lack} at this table.",))
        return
    yield Heading("Strategy drill", about, picker.goal)
    yield Moment(f"{heading(rules)}. {picker.goal()}.", tip=_TIP)
    while True:
        question = picker.next_question()
        yield mark(coach, question, (yield question.ask(rules)))


def deviations(pupil: Pupil) -> Steps:
    """A hand, and a count on either side of its index. The more valuable come more often."""
    rules, counter, rng = pupil.rules, pupil.counter, pupil.rng
    about = f"{counter.system.title}, with {counter.indices}"
    yield Heading("Deviations drill", about)
    coach: Coach = yield coach_for(rules, counter, COUNT)
    hands = {index: _turning(coach, index) for index in coach.strategy.listed(rules)}
    indices = [index for index in hands if hands[index] or not index.cell]
    if not indices:
        lack = (
            as_sentence(why_no_indices(rules))
            or "None of your indices changes a move at this table."
        )
        lack = lack if counter.indices else "You have chosen to play no indices."
        links = () if why_no_indices(rules) else (TO_THE_INDICES,)
        yield Summary("There is nothing to drill", (lack,), links=links)
        return
    subjects = {
        index: f"{counter.system.name}, {index_text(index._replace(first=()))}" for index in indices
    }

    def goal() -> str:
        known = sum(subject in pupil.known_indices for subject in subjects.values())
        return f"{known} of {len(indices)} {'index' if len(indices) == 1 else 'indices'} known"

    doubt = counter.indices.warning_at(rules)
    yield Heading("Deviations drill", f"{about}. {doubt}".rstrip(". "), goal)
    yield Moment(f"{heading(rules)}. {about}. {doubt}".strip() + f" {goal()}.", tip=_TIP)
    index = None
    while True:
        others = [other for other in indices if other != index] or indices
        (index,) = rng.choices(others, [math.sqrt(other.worth) + 1e-9 for other in others])
        question = deal(rules, hands[index], rng) if index.cell else deal_insurance(coach, rng)
        count = index.at + rng.choice(_OFFSETS)
        action = yield question.ask(
            rules, f"{counter.system.count_name(rules).capitalize()} {signed(count)}. "
        )
        verdict = coach.judge(question.view(rules), action, 1, count)
        is_right = not verdict.is_mistake
        if is_right:
            pupil.known_indices.add(subjects[index])
        else:
            pupil.known_indices.discard(subjects[index])
        decided = verdict.index or index
        why = () if is_right or not verdict.index else (index_reason(decided, count),)
        text = f"At {signed(count)}, {verdict.better}. {index_text(decided)}."
        yield Feedback(
            is_right, text, why, exercise=Exercise("deviations", is_right, None, subjects[index])
        )


def _turning(coach: "Coach", index: Index) -> list["Candidate"]:
    """The hands whose move turns at an index. Where another move comes first, those are longer."""
    sides = [index.below, index.action]
    hands = coach.hands.get(index.cell, []) if index.cell else []
    return [
        hand
        for hand in hands
        if [coach.strategy.move(hand.spot, index.at + n) for n in (-1, 0)] == sides
    ]


class Picker:
    """Missed hands come when they are due. Between them come the cells that were never met, the
    weightiest first, and after those any cell by its weight.

    With a `chart`, only its wrong cells come, and with a `topic` only that part of the chart.
    """

    def __init__(
        self, coach: "Coach", pupil: Pupil, chart: CellChart | None, topic: str | None
    ) -> None:
        self._rng = pupil.rng
        self._recall = pupil.recall
        self._best = coach.chart
        self._hands = coach.differences if topic == DIFFERENCES else coach.hands
        if chart:
            self._hands = {
                cell: differing
                for cell in coach.wrong_cells(chart)
                if (differing := [c for c in self._hands.get(cell, ()) if self._differs(chart, c)])
            }
        if topic and topic != DIFFERENCES:
            self._hands = {
                cell: hands for cell, hands in self._hands.items() if self._fits(cell, topic)
            }
        usual, wants_all = set(cells_that_matter(coach.rules)), chart or topic == DIFFERENCES
        self._to_master = [
            cell for cell in self._hands if wants_all or cell in usual or self._is_surprising(cell)
        ]
        self._weights = {cell: _weight_of(hands) for cell, hands in self._hands.items()}
        self._rules = coach.rules
        self._last: Cell | None = None
        self._since_a_miss = _NEW_BETWEEN_MISSES

    def __bool__(self) -> bool:
        """Whether there is anything to drill."""
        return bool(self._hands)

    def goal(self) -> str:
        cells = {cell.general for cell in self._to_master}
        return f"{sum(map(self._recall.mastery.has, cells))} of {len(cells)} hands mastered"

    def next_question(self) -> Question:
        self._last = self._next_cell()
        return deal(self._rules, self._hands_to_ask(self._last), self._rng)

    def _hands_to_ask(self, cell: Cell) -> list["Candidate"]:
        """Until a cell is mastered, only those hands whose best move is what it says first."""
        hands = self._hands[cell]
        if self._recall.mastery.has(cell.general):
            return hands
        return [hand for hand in hands if hand.best is self._best.first_choice(cell)] or hands

    def _next_cell(self) -> Cell:
        recall = self._recall
        last = self._last
        cells = [cell for cell in self._hands if cell != last] or list(self._hands)
        new = [c for c in self._to_master if c.general not in recall.mastery.owed and c != last]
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
        is_owed = self._recall.mastery.owed.get(cell.general)
        return self._weights[cell] * (_WEIGHT_UNTIL_MASTERED if is_owed else 1)

    def _when_due(self, cell: Cell) -> float:
        due = self._recall.due.get(cell.general)
        return due.question if due else math.inf

    def _differs(self, chart: CellChart, candidate: "Candidate") -> bool:
        return chart.move(candidate.spot) is not self._best.move(candidate.spot)

    def _fits(self, cell: Cell, topic: str) -> bool:
        moves = {self._best.move(hand.spot) for hand in self._hands[cell]}
        return is_in_topic(cell, topic) or (topic == SURRENDERS and SURRENDER in moves)

    def _is_surprising(self, cell: Cell) -> bool:
        """Whether a cell that goes without saying at a usual table does not at this one."""
        usual = HIT if cell.hand < 12 and not cell.is_doubled else STAND
        return not cell.is_finer and self._best.move(self._hands[cell][0].spot) is not usual


def _weight_of(hands: list["Candidate"]) -> float:
    """The root of the chance, so that rare hands come often enough to be learned."""
    margin = max(hands, key=lambda hand: hand.chance).margin
    cost = (margin + _PLAIN_MARGIN / 4) * math.exp(-margin / _PLAIN_MARGIN)
    return math.sqrt(sum(hand.chance for hand in hands)) * cost
