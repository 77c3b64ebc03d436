"""Now and then, between rounds, a counter is asked the running count."""

from random import Random

from blackjack.activities.table.game import Game
from blackjack.activities.table.people import Person

_ROUNDS_BETWEEN = (4, 8)


class CountChecks:
    """`asked` is whoever has yet to answer. People are asked in turn."""

    def __init__(self, seed: int | None) -> None:
        self.asked: Person | None = None
        self._rng = Random(seed)
        self._rounds_to_go = self._rng.randint(*_ROUNDS_BETWEEN)
        self._checks = 0

    def after_round(self, game: Game, counters: list[Person]) -> None:
        """There is no count to keep just before a shuffle, so then it waits."""
        self._rounds_to_go -= 1
        if self._rounds_to_go <= 0 and not game.dealer.shuffle_due:
            self.asked = counters[self._checks % len(counters)]
            self._checks += 1
            self._rounds_to_go = self._rng.randint(*_ROUNDS_BETWEEN)
