"""A player who knows the table's basic strategy."""

from collections.abc import Set
from functools import lru_cache

from blackjack.charts.chart import CellChart, Spot
from blackjack.engine.actions import DOUBLE, HIT, STAND, Action, open_moves
from blackjack.engine.cards import Card
from blackjack.engine.events import View
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.errors import as_text, expect


class Shark(Player):
    """Plays the best chart for the table where it sits, and sees only the face-up card."""

    def will_hit(self, upcard: Card | None = None) -> bool:
        """Whether to hit or to stay. Without an upcard, by what is best over all of them."""
        if HIT not in open_moves(self.rules, self.hand, None, len(self.hands)):
            return False
        if upcard is None:
            return (*self.hand.total, len(self.cards)) not in _blind_stands(self.rules)
        spot = Spot.holding(self.hand, _value_of(upcard), (HIT, STAND))
        return _chart(self.rules).move(spot) is HIT

    def will_double(self, upcard: Card) -> bool:
        moves = open_moves(self.rules, self.hand, _value_of(upcard), len(self.hands))
        if DOUBLE not in moves:
            return False
        return _chart(self.rules).move(Spot.holding(self.hand, _value_of(upcard), moves)) is DOUBLE

    def decide(self, view: View) -> Action:
        return _chart(expect(view, View, "the view").rules).decide(view)


def _value_of(upcard: Card | str) -> int:
    return Card.parse(as_text(upcard)).card_value


# The solver is imported only here, so that `import blackjack` loads neither NumPy nor Numba.


@lru_cache(maxsize=32)
def _chart(rules: Rules) -> CellChart:
    from blackjack.charts.best import solve

    return solve(rules).chart


@lru_cache(maxsize=32)
def _blind_stands(rules: Rules) -> Set[tuple[int, bool, int]]:
    from blackjack.charts.best import blind_stands

    return blind_stands(rules)
