"""Which hand to ask next, for the strategy drill and for a day's practice."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from blackjack.training.coach.forecast import Student, urgency
from blackjack.training.coach.syllabus import Item
from blackjack.training.coach.topics import PLAYS
from blackjack.training.drills.hands import Question, deal, deal_insurance
from blackjack.training.drills.script import Pupil

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_AT_A_TIME = 20
"""So many hands are chosen together. Their answers then bear on the choice of the next."""
_BEFORE_A_REPEAT = 2


class Picker:
    """Chooses the next hand to ask in a strategy drill.

    It favours the `items` whose mistakes are likely to cost most, and asks those due for review
    first. One question in `repeats_every` repeats a hand missed today, if there is one. Once every
    item has been asked today, items are drawn at random, weighted by likely cost.
    """

    def __init__(
        self, coach: "Coach", pupil: Pupil, items: Sequence[Item], repeats_every: int
    ) -> None:
        self._coach, self._pupil, self._items = coach, pupil, items
        self._repeats_every = repeats_every
        self._since_a_repeat = repeats_every
        self._chosen: list[Item] = []
        self._recent: deque[Item] = deque(maxlen=_BEFORE_A_REPEAT)

    def next_question(self) -> Question:
        self._recent.append(item := self._next_item())
        if not item.hands:
            return deal_insurance(self._coach, self._pupil.rng)
        # Until it is mastered, only hands that show whether the cell's first choice is known.
        chart = self._coach.chart
        telling = [
            hand for hand in item.hands if hand.best is chart.first_choice(chart.cell(hand.spot))
        ]
        is_mastered = self._pupil.memory[item.cell].is_mastered
        hands = item.hands if is_mastered and self._was_asked(item) else telling or item.hands
        return deal(self._coach.rules, hands, self._pupil.rng)

    def _next_item(self) -> Item:
        memory = self._pupil.memory
        self._since_a_repeat += 1
        missed = [item for item in self._items if memory[item.cell].is_wrong]
        missed = [item for item in missed if self._was_asked(item) and item not in self._recent]
        if missed and self._since_a_repeat >= self._repeats_every:
            self._since_a_repeat = 0
            return max(missed, key=lambda item: item.cost)
        self._chosen = self._chosen or self._choose()
        return self._chosen.pop(0)

    def _choose(self) -> list[Item]:
        memory, rng = self._pupil.memory, self._pupil.rng
        student = Student(self._items, memory, self._pupil.settings.level or PLAYS)
        waiting = [item for item in self._items if not self._was_asked(item)]
        if not waiting:
            others = [item for item in self._items if item not in self._recent] or self._items
            return rng.choices(others, [student.at_stake(item) ** 0.5 + 1e-9 for item in others])
        waiting.sort(key=lambda item: -urgency(item, student.chance_of_a_miss(item)))
        chosen = rng.sample(waiting[:_AT_A_TIME], min(len(waiting), _AT_A_TIME))
        return sorted(chosen, key=lambda item: not memory[item.cell].is_due(memory.today))

    def _was_asked(self, item: Item) -> bool:
        return self._pupil.memory[item.cell].was_asked(self._pupil.memory.today)
