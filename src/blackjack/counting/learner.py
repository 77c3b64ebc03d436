"""What someone at a table is learning, which is what the coach judges them by."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from blackjack.counting.estimates import judged
from blackjack.counting.ramps import Ramp
from blackjack.counting.systems import System
from blackjack.engine.cards import DECK_SIZE
from blackjack.engine.deck import Counts, full_shoe

if TYPE_CHECKING:
    from blackjack.counting.index_sets import IndexSet

JUDGES = CHART, COUNT, CARDS = "chart", "count", "cards"


class Learner(NamedTuple):
    """Without `indices` or a `ramp` of their own, a counter is held to usual ones."""

    system: System
    judge: str = CHART
    indices: "IndexSet | None" = None
    ramp: Ramp | None = None
    estimate: str = "exact"
    ace_side_count: float = 0

    def count_for_moves(self, unseen: Counts, decks: int) -> int:
        running = self.system.running(unseen, decks)
        return self.system.convert(running, judged(sum(unseen), self.estimate))

    def count_for_bets(self, unseen: Counts, running: Fraction) -> int:
        cards = judged(sum(unseen), self.estimate)
        spare_aces = unseen[0] - Fraction(cards * full_shoe(1)[0], DECK_SIZE)
        return self.system.convert(running + Fraction(self.ace_side_count) * spare_aces, cards)
