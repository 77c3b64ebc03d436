"""The coach's notes on a sitting, which arrive some time after each round."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from blackjack.coach.advice import Verdict
from blackjack.coach.review import Review
from blackjack.engine.actions import Action
from blackjack.engine.deck import Counts
from blackjack.engine.tokens import Tokens


@dataclass
class Played:
    """A round, the shoe before its deal, and the coach's verdict on each move."""

    bet: int
    shoe: Counts
    moves: list[Action] = field(default_factory=list)
    verdicts: list[Future[Verdict]] = field(default_factory=list)
    net: Tokens = 0
    saved_as: int | None = None


class Notebook:
    """`save` is given a saved round's number, its expected value and its verdicts."""

    def __init__(self, save: Callable[[int, float, list[Verdict]], None]) -> None:
        self._save = save
        self._waiting: deque[tuple[Played, Future[float]]] = deque()
        self._total = Review()

    def add(self, played: Played, expected: Future[float]) -> None:
        self._waiting.append((played, expected))

    def collect(self, *, wait: bool = False) -> bool:
        """Take in what the coach has finished, and say whether that was everything."""
        while self._waiting:
            played, expected = self._waiting[0]
            if not wait and not (expected.done() and all(v.done() for v in played.verdicts)):
                return False
            self._note(played, expected.result(), [verdict.result() for verdict in played.verdicts])
            self._waiting.popleft()
        return True

    def review(self) -> Review:
        self.collect(wait=True)
        return self._total

    def _note(self, played: Played, expected: float, verdicts: list[Verdict]) -> None:
        self._total = self._total.with_round(played.net, expected, verdicts)
        if played.saved_as:
            self._save(played.saved_as, expected, verdicts)
