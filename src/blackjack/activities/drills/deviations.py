"""The questions of the deviations drill: a hand, and a count on either side of its index."""

import math
from dataclasses import dataclass, replace
from random import Random

from blackjack.activities.drills.hands import deal
from blackjack.activities.drills.questions import Feedback, Question
from blackjack.charts.best import solve
from blackjack.coach.hands import Candidate, candidates
from blackjack.counting.deviations import Deviations, Indices, cell_of
from blackjack.counting.systems import System, signed
from blackjack.engine.actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE
from blackjack.engine.rules import Rules, without_stakes

_WHY = {
    STAND: "A high count means more tens: you would bust more often, and so will the house.",
    DOUBLE: "A high count means more tens, which is what a double wants.",
    SPLIT: "A high count means more tens, so the house busts more often against two hands.",
    SURRENDER: "A high count means more tens: you would bust more, and the house makes more 20s.",
    INSURE: "A high count means more tens, so the house has a blackjack more often.",
    HIT: "A high count means fewer small cards, so the move below the index no longer pays.",
}
_OFFSETS = (-2, -1, -1, 0, 0, 1)


@dataclass(frozen=True)
class _Lesson:
    name: str
    action: Action
    index: int
    below: Action
    worth: float
    hands: list[Candidate]


class DeviationQuestions:
    """Drills some indices, insurance among them. The more valuable come more often."""

    def __init__(self, rules: Rules, system: System, rng: Random, indices: Indices) -> None:
        self._system = system
        self._rng = rng
        hands = candidates(without_stakes(rules))
        self._strategy = Deviations(solve(rules).chart, indices)
        self._lessons = []
        for play in indices.plays:
            cell = cell_of(play)
            sides = play.below, play.action
            turning = [c for c in hands.get(cell, ()) if self._around(c, play.index) == sides]
            lesson = _Lesson(str(cell), play.action, play.index, play.below, play.worth, turning)
            if turning:
                self._lessons.append(lesson)
        if (index := indices.insurance) is not None:
            against = (c for cell in hands if cell.upcard == ACE for c in hands[cell])
            first = [candidate for candidate in against if len(candidate.values) == 2]
            worth = indices.insurance_worth
            self._lessons.append(_Lesson("an ace", INSURE, index, DECLINE, worth, first))
        self._known: set[int] = set()
        self._asked: tuple[_Lesson, Action] | None = None

    def __bool__(self) -> bool:
        return bool(self._lessons)

    @property
    def goal(self) -> str:
        return f"{len(self._known)} of {len(self._lessons)} indices known"

    def ask(self) -> Question:
        last = self._asked[0] if self._asked else None
        lessons = [lesson for lesson in self._lessons if lesson is not last] or self._lessons
        (lesson,) = self._rng.choices(lessons, [math.sqrt(one.worth) + 1e-9 for one in lessons])
        count = lesson.index + self._rng.choice(_OFFSETS)
        setting = f"{self._system.count_name.capitalize()} {signed(count)}"
        candidate, question = deal(lesson.hands, self._rng, setting)
        if lesson.action is INSURE:
            self._asked = lesson, INSURE if count >= lesson.index else DECLINE
            return replace(question, legal=(INSURE, DECLINE))
        self._asked = lesson, self._strategy.move(candidate.spot, count)
        return question

    def answer(self, action: Action) -> Feedback:
        assert self._asked
        lesson, right = self._asked
        rule = f"{lesson.action} from count {signed(lesson.index)} up, else {lesson.below}"
        where = "Against an ace" if lesson.action is INSURE else f"With {lesson.name}"
        self._known.discard(self._lessons.index(lesson))
        if action is right:
            self._known.add(self._lessons.index(lesson))
        why = () if action is right else (_WHY[lesson.action],)
        return Feedback(action is right, f"{where}, {rule}.", why=why, exercise="deviations")

    def _around(self, candidate: Candidate, index: int) -> tuple[Action, ...]:
        return tuple(self._strategy.move(candidate.spot, count) for count in (index - 1, index))
