"""A result, split into what was to be expected, what mistakes cost, and luck."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from blackjack.coach.advice import Verdict
from blackjack.engine.tokens import Tokens


class Habit(NamedTuple):
    """One kind of mistake. The verdict's cost is that of all the `times` together."""

    verdict: Verdict
    times: int


@dataclass(frozen=True)
class Review:
    """Some rounds' result in three parts that add up to it: `expected - cost + luck == net`."""

    rounds: int = 0
    net: Tokens = 0
    expected: float = 0.0
    habits: list[Habit] = field(default_factory=list)
    """Costliest first."""

    @property
    def cost(self) -> float:
        return sum((habit.verdict.cost for habit in self.habits), 0.0)

    @property
    def luck(self) -> float:
        return float(self.net) - self.expected + self.cost

    def with_round(self, net: Tokens, expected: float, verdicts: Iterable[Verdict]) -> "Review":
        habits = {replace(habit.verdict, cost=0): habit for habit in self.habits}
        for verdict in verdicts:
            if verdict.is_mistake:
                kind = replace(verdict, cost=0)
                so_far, times = habits.get(kind, Habit(kind, 0))
                habits[kind] = Habit(replace(kind, cost=so_far.cost + verdict.cost), times + 1)
        ranked = sorted(habits.values(), key=lambda habit: -habit.verdict.cost)
        return Review(self.rounds + 1, self.net + net, self.expected + expected, ranked)
