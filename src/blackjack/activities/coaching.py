"""The coach, at work in the background, so that the table never waits for the solver."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from blackjack.coach.advice import Advice, Verdict
from blackjack.counting.systems import System
from blackjack.engine.actions import Action
from blackjack.engine.deck import Counts
from blackjack.engine.events import View
from blackjack.engine.rules import Rules

if TYPE_CHECKING:
    from blackjack.coach.coach import Coach

_T = TypeVar("_T")


class Coaching:
    def __init__(self, system: System) -> None:
        self._system = system
        self._coaches: dict[Rules, Future[Coach]] = {}
        # Two queues, so that an answer someone is waiting for does not stand behind the review's.
        self._urgent, self._later = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def coach(self, rules: Rules) -> "Future[Coach]":
        """The table's coach. The first call sets it to work."""
        if rules not in self._coaches:
            self._coaches[rules] = self._urgent.submit(self._hire, rules)
        return self._coaches[rules]

    def advise(self, view: View) -> Future[Advice]:
        return self._ask(self._urgent, view.rules, lambda coach: coach.advise(view))

    def judge(self, view: View, taken: Action, bet: int) -> Future[Verdict]:
        return self._ask(self._urgent, view.rules, lambda coach: coach.judge(view, taken, bet))

    def expect(self, rules: Rules, shoe: Counts, bet: int) -> Future[float]:
        return self._ask(self._later, rules, lambda coach: coach.expect(shoe, bet))

    def stop(self) -> None:
        for queue in (self._urgent, self._later):
            queue.shutdown(wait=False, cancel_futures=True)

    def _ask(
        self, queue: ThreadPoolExecutor, rules: Rules, question: "Callable[[Coach], _T]"
    ) -> Future[_T]:
        coach = self.coach(rules)
        return queue.submit(lambda: question(coach.result()))

    def _hire(self, rules: Rules) -> "Coach":
        from blackjack.coach.coach import Coach  # even importing Numba takes too long

        return Coach(rules, self._system)
