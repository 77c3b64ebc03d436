"""The drills of hands to play: the chart, and the moves that change with the count."""

import math
from typing import TYPE_CHECKING

from blackjack.analysis.charts.chart import PAIRS, CellChart
from blackjack.analysis.counting.deviations import Index
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.counting.systems import signed
from blackjack.engine.actions import DOUBLE, SPLIT, SURRENDER, table_moves
from blackjack.engine.rule_words import heading, summary, table_name
from blackjack.engine.rules import Rules
from blackjack.report.figures import as_sentence
from blackjack.training.coach.counter_words import index_text
from blackjack.training.coach.reasons import index_reason
from blackjack.training.coach.syllabus import Item, items_of, syllabus
from blackjack.training.coach.topics import (
    DIFFERENCES,
    DOUBLES,
    SURRENDERS,
    is_in_topic,
)
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.drills.hands import ask_hand, coach_for, deal, deal_insurance
from blackjack.training.drills.picker import Picker
from blackjack.training.drills.script import HOW_TO_STOP, Feedback, Heading, Pupil, Steps, Summary
from blackjack.training.progress.words import TO_THE_INDICES
from blackjack.training.state import Moment
from blackjack.training.store.training import Exercise

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate

_NEEDS = {SURRENDERS: SURRENDER, DOUBLES: DOUBLE, PAIRS: SPLIT}
_OFFSETS = (-2, -1, -1, 0, 0, 1)
"""How far from its index a count is asked."""
_REPEATS_EVERY = 3
_WEIGHT_IF_KNOWN = 0.15
"""How often an index that is not due comes, beside one that is."""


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
    items = _items(coach, chart, topic)
    if not items:
        lack = "Your chart has no wrong cell" if chart else "There is no such hand"
        yield Summary("There is nothing to drill", (f"{lack} at this table.",))
        return

    def goal() -> str:
        mastered = sum(pupil.memory[item.cell].is_mastered for item in items)
        return f"{mastered} of {len(items)} hands mastered"

    yield Heading("Strategy drill", about, goal)
    yield Moment(f"{heading(rules)}. {goal()}.", tip=HOW_TO_STOP)
    picker = Picker(coach, pupil, items, _REPEATS_EVERY)
    while True:
        yield from ask_hand(coach, picker.next_question())


def _items(coach: "Coach", chart: CellChart | None, topic: str | None) -> list[Item]:
    """Return the strategy chart cells to drill.

    A `topic` keeps only its own cells. A `chart` keeps only those where it differs from the best.
    """
    best, hands = coach.chart, coach.differences if topic == DIFFERENCES else coach.hands
    if chart:
        hands = {
            cell: [hand for hand in its_hands if chart.move(hand.spot) is not best.move(hand.spot)]
            for cell, its_hands in hands.items()
        }
    items = items_of(best, hands) if chart or topic == DIFFERENCES else syllabus(coach)
    items = [item for item in items if item.hands]
    if topic in (None, DIFFERENCES):
        return items
    also = SURRENDER if topic == SURRENDERS else None
    return [item for item in items if is_in_topic(item.cell, str(topic)) or item.move is also]


def deviations(pupil: Pupil) -> Steps:
    """Run the index play drill: ask hands at counts on either side of their index.

    The more valuable indices come up more often.
    """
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
        traces = [pupil.indices[subject] for subject in subjects.values()]
        known = sum(bool(trace.reviews) and not trace.is_wrong for trace in traces)
        return f"{known} of {len(indices)} {'index' if len(indices) == 1 else 'indices'} known"

    doubt = counter.indices.warning_at(rules)
    yield Heading("Deviations drill", f"{about}. {doubt}".rstrip(". "), goal)
    yield Moment(f"{heading(rules)}. {about}. {doubt}".strip() + f" {goal()}.", tip=HOW_TO_STOP)

    def weight(index: Index) -> float:
        trace = pupil.indices[subjects[index]]
        is_due = not trace.reviews or trace.is_wrong or trace.is_due(pupil.indices.today)
        return (math.sqrt(index.worth) + 1e-9) * (1 if is_due else _WEIGHT_IF_KNOWN)

    index = None
    while True:
        others = [other for other in indices if other != index] or indices
        (index,) = rng.choices(others, list(map(weight, others)))
        question = deal(rules, hands[index], rng) if index.cell else deal_insurance(coach, rng)
        count = index.at + rng.choice(_OFFSETS)
        action = yield question.ask(
            rules, f"{counter.system.count_name(rules).capitalize()} {signed(count)}. "
        )
        verdict = coach.judge(question.view(rules), action, 1, count)
        is_right = not verdict.is_mistake
        decided = verdict.index or index
        why = () if is_right or not verdict.index else (index_reason(decided, count),)
        text = f"At {signed(count)}, {verdict.better}. {index_text(decided)}."
        yield Feedback(
            is_right, text, why, exercise=Exercise("deviations", is_right, None, subjects[index])
        )


def _turning(coach: "Coach", index: Index) -> list["Candidate"]:
    """Return the hands whose move changes when the count reaches `index`.

    If two-card hands take another move, such as surrender, only hands of more cards qualify.
    """
    sides = [index.below, index.action]
    hands = coach.hands.get(index.cell, []) if index.cell else []
    return [
        hand
        for hand in hands
        if [coach.strategy.move(hand.spot, index.at + n) for n in (-1, 0)] == sides
    ]
