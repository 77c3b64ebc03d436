"""The chance that a person misses each hand, and so what their mistakes cost, now and later.

A hand is missed when it is forgotten and the guess is wrong. FSRS gives the first chance, at the
pace at which this person has been seen to forget. The second starts from their level, and follows
their first answers to the other hands, above all to those of the same rule. Misses beyond
what those explain are taken to be careless, and as likely at any hand.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from blackjack.analysis.charts.chart import Cell
from blackjack.training.coach.memory import Memory, Review, Trace
from blackjack.training.coach.syllabus import Item
from blackjack.training.coach.topics import COUNTS, NEW, PLAYS

_WRONG_GUESSES = {NEW: 0.6, PLAYS: 0.3, COUNTS: 0.08}
"""By level, the share of the hands that must be learned that a person has wrong at first."""
_MOST_WRONG_GUESSES = 0.9
_LUCKY = 0.5
"""The chance that a first answer is right although the habit is wrong, as just after a lesson."""
_TELLING = 0.75
"""The share of wrong habits that a first answer shows. A rule that was just taught hides others."""
_USUAL_PACE = 1.5
"""How many times as fast as FSRS expects a person forgets, until their answers say otherwise."""
# How many misses each starting guess is worth, against those that are seen.
_TRUST_IN_LEVEL, _TRUST_IN_PACE, _TRUST_ACROSS_RULES = 3, 4, 2
_SPACING = 0.7
_LATELY = timedelta(7)
_EIGHT_IN_TEN = 1.28
# These are fitted to the scripted learners of `benchmarks/practice.py`.
_ODD_MISTAKES = 1.3
"""All mistakes cost so many times as much as the usual ones alone."""
_DOUBT_NOW, _DOUBT_LATER = 0.05, 0.1
"""The variance of the model's own error, in logarithms."""
_ONE_HABIT = 0.0004
"""What one wrong habit costs a round. A cost of only a few of those is far less sure."""


class Range(NamedTuple):
    """An estimate, and the bounds that eight in ten true values lie within."""

    likely: float
    least: float
    most: float


class Student:
    """A model of one person's play, fitted to their `memory` of the `items`."""

    def __init__(self, items: Sequence[Item], memory: Memory[Cell], level: str) -> None:
        self._items, self._memory = items, memory
        met = [(item, memory[item.cell]) for item in items if memory[item.cell].reviews]
        first_misses = sum(trace.reviews[0].was_missed for _, trace in met)
        self._first_misses = first_misses + _TRUST_IN_LEVEL
        tested = _TELLING * sum(item.difficulty for item, _ in met)
        self._wrong_guesses = self._first_misses / (
            tested + _TRUST_IN_LEVEL / _WRONG_GUESSES[level]
        )
        self._by_rule: dict[Hashable, list[tuple[Item, Trace]]] = defaultdict(list)
        for item, trace in met:
            self._by_rule[item.rule].append((item, trace))
        relapses = [it for _, trace in met for it in trace.rechecks if it.had_been_missed]
        self._relapses = sum(it.was_missed for it in relapses) + _TRUST_IN_PACE
        # What was forgotten went, on average, half way through its wait.
        waited = sum(-math.log(it.recall) / (1 + it.was_missed) for it in relapses)
        self._pace = self._relapses / (waited + _TRUST_IN_PACE / _USUAL_PACE)
        self._guesses = {item.cell: self._wrong_guess(item) for item in items}

    def chance_of_a_miss(self, item: Item) -> float:
        """The chance of missing an item today, or tomorrow if it was already asked today."""
        trace, today = self._memory[item.cell], self._memory.today
        day = today + timedelta(trace.was_asked(today))
        return _miss(trace, self._guesses[item.cell], self._pace, day)

    def at_stake(self, item: Item) -> float:
        """The expected cost per round of mistakes on an item."""
        return self.chance_of_a_miss(item) * item.cost

    def costs(self, questions: Sequence[int]) -> list[Range]:
        """Forecast the cost of mistakes per round: now, then after each day of practice.

        `questions` is the number asked on each day, starting with today.
        """
        unsure_level, unsure_pace = 1 / self._first_misses, 1 / self._relapses
        careless, ranges = _cost(dict.fromkeys(self._items, self._carelessness())), []
        for day, forgotten in enumerate(self._practised(questions)):
            cost = forgotten + careless
            variance = unsure_level + (_DOUBT_LATER + unsure_pace if day else _DOUBT_NOW)
            variance += _ONE_HABIT / (_ONE_HABIT + cost)
            spread = math.exp(_EIGHT_IN_TEN * math.sqrt(variance))
            ranges.append(Range(cost, cost / spread, cost * spread))
        return ranges

    def _carelessness(self) -> float:
        """The share of mastered hands that were lately missed, beyond what chance would explain."""
        known = [
            (recheck, self._guesses[item.cell])
            for item in self._items
            for recheck in self._memory[item.cell].rechecks[1:]
            if not recheck.had_been_missed
        ]
        if not known:
            return 0
        since = max(recheck.day for recheck, _ in known) - _LATELY
        known = [(recheck, guess) for recheck, guess in known if recheck.day > since]
        expected = sum((1 - it.recall**self._pace) * _if_right_so_far(guess) for it, guess in known)
        explained = expected + _EIGHT_IN_TEN * math.sqrt(expected + 1)
        return float(max(sum(it.was_missed for it, _ in known) - explained, 0) / len(known))

    def _wrong_guess(self, item: Item) -> float:
        """The chance that the person's habit for an item is wrong, before it is asked."""
        others = [pair for pair in self._by_rule[item.rule] if pair[0] is not item]
        missed = sum(trace.reviews[0].was_missed for _, trace in others)
        expected = _TELLING * self._wrong_guesses * sum(other.difficulty for other, _ in others)
        in_its_rule = (missed + _TRUST_ACROSS_RULES) / (expected + _TRUST_ACROSS_RULES)
        return min(self._wrong_guesses * item.difficulty * in_its_rule, _MOST_WRONG_GUESSES)

    def _practised(self, questions: Sequence[int]) -> list[float]:
        """Simulate the coming days, and return the cost per round now and after each day.

        Each day asks the most urgent hands, and misses the expected share of them.
        """
        today = self._memory.today
        traces = {item: self._memory[item.cell] for item in self._items}
        misses = {item: self.chance_of_a_miss(item) for item in self._items}
        costs, misses_owed = [_cost(misses)], 0.5
        for ahead, number in enumerate(questions):
            day = today + timedelta(ahead)
            waiting = [item for item in self._items if not traces[item].was_asked(day)]
            for item in sorted(waiting, key=lambda item: -urgency(item, misses[item]))[:number]:
                misses_owed += misses[item]
                missed = misses_owed >= 1
                misses_owed -= missed
                traces[item] = traces[item].after(Review(day, missed, not missed), day)
            misses = {
                item: _miss(trace, self._guesses[item.cell], self._pace, day + timedelta(1))
                for item, trace in traces.items()
            }
            costs.append(_cost(misses))
        return costs


def urgency(item: Item, chance_of_a_miss: float) -> float:
    """How much there is to gain by asking an item.

    A review helps for many days, so the item's cost counts for more than today's chance does.
    """
    return float(item.cost * chance_of_a_miss**_SPACING)


def _cost(misses: dict[Item, float]) -> float:
    return _ODD_MISTAKES * sum(chance * item.cost for item, chance in misses.items())


def _miss(trace: Trace, wrong_guess: float, pace: float, day: date) -> float:
    if not trace.reviews:
        return wrong_guess
    forgotten: float = 1 - trace.recall(day) ** pace
    return forgotten if trace.has_been_missed else forgotten * _if_right_so_far(wrong_guess)


def _if_right_so_far(wrong_guess: float) -> float:
    """The chance that a habit is wrong, given that its hand has never been missed."""
    return wrong_guess * _LUCKY / (1 - wrong_guess + wrong_guess * _LUCKY)
