"""A player who knows the table's basic strategy."""

from functools import lru_cache

from blackjack.charts.chart import CellChart, Spot
from blackjack.engine.actions import DOUBLE, HIT, STAND, Action, open_moves
from blackjack.engine.cards import Card
from blackjack.engine.events import View
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules


class Shark(Player):
    """Plays the best chart for the table where it sits, and sees only the face-up card."""

    def will_hit(self, upcard: Card | None = None) -> bool:
        """Whether to hit or to stay. Without an upcard, by what is best over all of them."""
        if HIT not in self._moves():
            return False
        if upcard is None:
            return (*self.hand.total, len(self.cards)) not in _blind_stands(self.rules)
        return self._play(upcard, (HIT, STAND)) is HIT

    def will_double(self, upcard: Card) -> bool:
        return DOUBLE in self._moves() and self._play(upcard, self._moves()) is DOUBLE

    def decide(self, view: View) -> Action:
        return _chart(self.rules).decide(view)

    def _moves(self) -> tuple[Action, ...]:
        return open_moves(self.rules, self.hand, len(self.hands))

    def _play(self, upcard: Card, moves: tuple[Action, ...]) -> Action:
        return _chart(self.rules).move(
            Spot.holding(self.hand, Card.parse(str(upcard)).card_value, moves)
        )


# The solver is imported only here, so that `import blackjack` loads neither NumPy nor Numba.


@lru_cache(maxsize=32)
def _chart(rules: Rules) -> CellChart:
    from blackjack.charts.best import solve

    return solve(rules).chart


@lru_cache(maxsize=32)
def _blind_stands(rules: Rules) -> set[tuple[int, bool, int]]:
    from blackjack.charts.best import blind_stands

    return blind_stands(rules)
