"""A player who knows the table's basic strategy."""

from collections.abc import Set
from functools import lru_cache

from blackjack.analysis.charts.chart import CODES, CellChart, Spot, fallback
from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    SPLIT,
    SURRENDER,
    SWITCH,
    Action,
    open_moves,
)
from blackjack.engine.cards import Card
from blackjack.engine.columns import column_for
from blackjack.engine.events import View
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.state import HandState
from blackjack.errors import InputError, as_text, expect


class Shark(Player):
    """Plays the best chart for the table where it sits, and sees only what is face up."""

    _exposed: Card | None = None
    """The dealer's second card, while the Shark decides at a table that shows both."""

    def will_hit(self, upcard: Card | None = None) -> bool:
        """Whether basic strategy hits. With no `upcard`, go by the average over all upcards."""
        if HIT not in open_moves(self.rules, self.hand, None, len(self.hands)):
            return False
        if upcard is None:
            return (*self.hand.total, len(self.cards)) not in _blind_stands(self.rules)
        chart = _chart(self.rules)
        cell = chart.cell(self._spot(upcard))
        if SPLIT in CODES[chart.code(cell)]:
            cell = cell.as_total
        return fallback(chart.code(cell)) is HIT

    def will_double(self, upcard: Card) -> bool:
        spot = self._spot(upcard)
        return DOUBLE in spot.moves and _chart(self.rules).move(spot) is DOUBLE

    def decide(self, view: View) -> Action:
        """Return the basic strategy move. It calls `will_double` and `will_hit` for those moves."""
        charted = _chart(expect(view, View, "the view").rules).decide(view)
        if charted in (DECLINE, SPLIT, SURRENDER, SWITCH):
            return charted
        self._exposed = view.exposed
        try:
            return self._double_hit_or_stand(view)
        finally:
            self._exposed = None

    def _double_hit_or_stand(self, view: View) -> Action:
        with self._holding(view):
            if DOUBLE in view.legal_actions and self.will_double(view.upcard):
                return DOUBLE
        return super().decide(view)

    def _spot(self, upcard: Card) -> Spot:
        shown = [card for card in (self._exposed, Card.parse(as_text(upcard))) if card]
        if len(shown) < self.rules.house_shows:
            raise InputError("the dealer shows both cards here, so give decide a view.")
        value = column_for(self.rules, shown)
        moves = open_moves(self.rules, self.hand, value, len(self.hands))
        return Spot.holding(HandState.of(self.rules, self.hand), value, moves)


# The solver is imported only here, so that `import blackjack` does not load NumPy.


@lru_cache(maxsize=32)
def _chart(rules: Rules) -> CellChart:
    from blackjack.analysis.charts.best import solve

    return solve(rules).chart


@lru_cache(maxsize=32)
def _blind_stands(rules: Rules) -> Set[tuple[int, bool, int]]:
    from blackjack.analysis.charts.best import blind_stands

    return blind_stands(rules)
