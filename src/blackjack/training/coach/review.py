"""Breaks a player's net win down into expected value, the cost of mistakes, and luck."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from blackjack.engine.tokens import Tokens
from blackjack.training.coach.verdicts import Verdict


class Habit(NamedTuple):
    """One kind of mistake and how many `times` it was made. `verdict.cost` is the total cost."""

    verdict: Verdict
    times: int


class Expected(NamedTuple):
    """The expected value of some bets: the hands with best play, and the side bets."""

    play: float = 0.0
    side_bets: float = 0.0


class ErrorTally(NamedTuple):
    times: int = 0
    cost: float = 0.0

    def and_one(self, cost: float) -> "ErrorTally":
        return ErrorTally(self.times + 1, self.cost + cost)


@dataclass(frozen=True)
class Review:
    """The result of some rounds, broken down as `expected`, less `cost`, plus `luck`."""

    rounds: int = 0
    net: Tokens = 0
    expected: Expected = field(default_factory=Expected)
    habits: list[Habit] = field(default_factory=list)
    """Costliest first."""
    bets_off: ErrorTally = field(default_factory=ErrorTally)
    counts_off: ErrorTally = field(default_factory=ErrorTally)
    """A counter's wrong bets and counts. They are not in the sum, which takes the bets as made."""

    @property
    def cost(self) -> float:
        return sum((habit.verdict.cost for habit in self.habits), 0.0)

    @property
    def luck(self) -> float:
        return float(self.net) - sum(self.expected) + self.cost

    def with_round(self, net: Tokens, expected: Expected, verdicts: Iterable[Verdict]) -> "Review":
        habits = {replace(habit.verdict, cost=0): habit for habit in self.habits}
        for verdict in verdicts:
            if verdict.is_mistake:
                kind = replace(verdict, cost=0)
                so_far, times = habits.get(kind, Habit(kind, 0))
                habits[kind] = Habit(replace(kind, cost=so_far.cost + verdict.cost), times + 1)
        ranked = sorted(habits.values(), key=lambda habit: -habit.verdict.cost)
        total = Expected(
            self.expected.play + expected.play, self.expected.side_bets + expected.side_bets
        )
        return replace(
            self, rounds=self.rounds + 1, net=self.net + net, expected=total, habits=ranked
        )
