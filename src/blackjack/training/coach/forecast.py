"""Predicts how often a person will misplay each hand, and the cost, now and after more practice.

A hand is misplayed if it is forgotten and then guessed wrongly. The FSRS spaced-repetition model
gives the chance of forgetting, scaled to this person's pace. The chance of a wrong guess comes from
their stated level and their first answers to other hands, above all under the same rule of thumb.
Any further mistakes are taken to be careless, and equally likely on every hand.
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
"""By stated skill level, the share of non-obvious hands that a person plays wrongly at first."""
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
"""The cost of all mistakes, as a multiple of the cost of each hand's usual mistake alone."""
_DOUBT_NOW, _DOUBT_LATER = 0.05, 0.1
"""The variance of the model's own error, in logarithms."""
_ONE_HABIT = 0.0004
"""What one wrong habit costs a round. A cost of only a few of those is far less sure."""


class Range(NamedTuple):
    """An estimate (`likely`) with its 80% interval, from `least` to `most`."""

    likely: float
    least: float
    most: float


class Student:
    """Predicts a person's mistakes on the chart cells in `items`, from past answers (`memory`)."""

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
        """The chance of misplaying a chart cell today, or tomorrow if it was asked today."""
        trace, today = self._memory[item.cell], self._memory.today
        day = today + timedelta(trace.was_asked(today))
        return _miss(trace, self._guesses[item.cell], self._pace, day)

    def at_stake(self, item: Item) -> float:
        """The expected loss per round, in bets, from misplaying one chart cell (`item`)."""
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
        """The recent error rate on well-known hands, beyond what forgetting and chance explain."""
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
        """The chance that the person's untaught guess for a chart cell (`item`) is wrong."""
        others = [pair for pair in self._by_rule[item.rule] if pair[0] is not item]
        missed = sum(trace.reviews[0].was_missed for _, trace in others)
        expected = _TELLING * self._wrong_guesses * sum(other.difficulty for other, _ in others)
        in_its_rule = (missed + _TRUST_ACROSS_RULES) / (expected + _TRUST_ACROSS_RULES)
        return min(self._wrong_guesses * item.difficulty * in_its_rule, _MOST_WRONG_GUESSES)

    def _practised(self, questions: Sequence[int]) -> list[float]:
        """Return the cost of mistakes per round: now, then after each simulated day of practice.

        `questions` is the number asked each day. The hands with the highest `urgency` go first.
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
    """Return the priority of practising a chart cell: the higher, the more there is to gain.

    Practice helps for many days, so a mistake's cost weighs more than today's chance of making it.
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
    """Return the chance that a person who has never missed a hand has only been lucky.

    `wrong_guess` is the chance, before any answers, that they would play the hand wrongly.
    """
    return wrong_guess * _LUCKY / (1 - wrong_guess + wrong_guess * _LUCKY)
