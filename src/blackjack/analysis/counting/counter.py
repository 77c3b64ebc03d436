"""A card counter's choices: counting system, bet ramp and indices.

The drills, the coach, the printed indices and the simulator all use one `CardCounter`, so none of
them can teach what another would call a mistake.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from blackjack.analysis.charts.chart import CellChart
from blackjack.analysis.counting.deviations import Deviations
from blackjack.analysis.counting.index_rows import indices_of
from blackjack.analysis.counting.index_sets import USUAL, IndexSet, IndexSetLike, as_index_set
from blackjack.analysis.counting.ramps import WIDEST_COUNT, Ramp, RampLike, as_ramp
from blackjack.analysis.counting.systems import FLOOR, HI_LO, System, as_system, signed
from blackjack.engine.deck import Counts
from blackjack.engine.graph import graph_of
from blackjack.engine.rules import Rules, deck_size, full_shoe, shoe_size
from blackjack.errors import InputError, expect, number_in, unknown, whole

EXACT = "exact"
ESTIMATES: Mapping[str, Fraction] = {
    EXACT: Fraction(0),
    "quarter": Fraction(1, 4),
    "half": Fraction(1, 2),
    "full": Fraction(1),
}
"""Each precision of deck estimation, with its step in decks."""

_MOST_FOR_AN_ACE = 20


@dataclass(frozen=True)
class CardCounter:
    """A card counter's method: counting system, indices and bet ramp (None for a typical one).

    `ace_side_count` is added to the running count, for betting, for each surplus ace unseen.
    `leave_at` is the count at or below which they move to a fresh shoe.
    """

    system: System = HI_LO
    indices: IndexSet = USUAL
    ramp: Ramp | None = None
    estimate: str = EXACT
    leave_at: int | None = None
    ace_side_count: float = 0

    def __post_init__(self) -> None:
        self.indices.check_count(self.system)
        if expect(self.estimate, str, "the estimate") not in ESTIMATES:
            raise unknown("estimate", self.estimate, ESTIMATES)
        if self.leave_at is not None:
            whole(self.leave_at, "the count to leave at", -WIDEST_COUNT, WIDEST_COUNT)
        number_in(self.ace_side_count, "the ace side count", -_MOST_FOR_AN_ACE, _MOST_FOR_AN_ACE)

    def check_leave_at(self, rules: Rules) -> None:
        """Raise InputError if `leave_at` would make the counter leave even a fresh shoe."""
        first = self.system.count(full_shoe(rules), rules)
        if self.leave_at is not None and self.leave_at >= first:
            raise InputError(
                f"a fresh shoe has a count of {signed(first)}, so leaving at "
                f"{signed(self.leave_at)} would leave every shoe at once."
            )

    def judged(self, cards: int, rules: Rules) -> int:
        """The counter's estimate of the `cards` left: the nearest multiple of their precision,
        such as half a deck. Ties round up, and the result is never 0."""
        step = int(ESTIMATES[self.estimate] * deck_size(rules)) or 1
        return step * max((2 * cards + step) // (2 * step), 1)

    def playing_count(self, unseen: Counts, rules: Rules) -> int:
        running = self.system.running(unseen, rules)
        return self.system.convert(running, self.judged(sum(unseen), rules), rules)

    def betting_count(self, unseen: Counts, running: Fraction, rules: Rules) -> int:
        cards = self.judged(sum(unseen), rules)
        return self.system.convert(self.with_aces(running, unseen[0], cards, rules), cards, rules)

    def with_aces(self, running: Fraction, aces: int, cards: int, rules: Rules) -> Fraction:
        """The running count adjusted by the ace side count, with `aces` among the `cards` left."""
        spare = aces - Fraction(cards * full_shoe(rules)[0], shoe_size(rules))
        return running + Fraction(self.ace_side_count) * spare

    # The solver is imported only when it is needed, since a table must open without it.

    def bets(self, rules: Rules) -> Ramp:
        """The bet ramp to use: the counter's, or flat minimum bets if the game is unbeatable."""
        from blackjack.analysis.counting.edges import can_be_beaten

        ramp = self.ramp_at(rules)
        is_flat = len(set(ramp.used)) == 1
        if is_flat or can_be_beaten(rules, self.system, self.ramp and ramp):
            return ramp
        return Ramp((), rules.min_bet)

    def ramp_at(self, rules: Rules) -> Ramp:
        """The counter's bet ramp within the table limits, or a typical 1-8 ramp if unset."""
        from blackjack.analysis.counting.frequencies import usual_ramp

        return self.ramp.within(rules) if self.ramp else usual_ramp(rules, self.system)

    def strategy(self, rules: Rules, chart: CellChart | None = None) -> Deviations:
        """The playing strategy: the best chart, or the one given, plus the indices."""
        played = self.indices.at(rules)
        if not played.top:
            from blackjack.analysis.charts.best import played_at, solve

            best = solve(rules).chart
            indices = played.computed or indices_of(played.rows, best)
            return Deviations(played_at(chart, rules) if chart else best, indices)
        from blackjack.analysis.counting.ranking import most_valuable, ranking_for

        ranking = ranking_for(rules, self.system)
        indices = most_valuable(ranking.at(self.ramp_at(rules)), played.top)
        if not chart:
            return Deviations(ranking.chart, indices)
        from blackjack.analysis.charts.mistakes import wrong_cells

        # The indices were computed for the best chart, so they skip the cells that differ.
        return Deviations(chart.at(graph_of(rules)), indices, frozenset(wrong_cells(chart, rules)))


def as_counter(
    rules: Rules,
    *,
    count: str | Sequence[float] | None = None,
    indices: IndexSetLike | None = None,
    ramp: RampLike | None = None,
    estimate: str | None = None,
    rounding: str | None = None,
    leave_at: int | None = None,
    ace_side_count: float | None = None,
    start: int | None = None,
) -> CardCounter:
    """Build a counter from settings, flags or keyword arguments. None means the default."""
    system = as_system(HI_LO.name if count is None else count, rounding or FLOOR, start)
    if start and system.is_balanced(rules):
        raise InputError(f"{system.title} is balanced at this table, so it must start at 0.")
    return CardCounter(
        system=system,
        indices=USUAL if indices is None else as_index_set(indices),
        ramp=None if ramp is None else as_ramp(ramp, rules.min_bet),
        estimate=EXACT if estimate is None else estimate,
        leave_at=leave_at,
        ace_side_count=0 if ace_side_count is None else ace_side_count,
    )


def aces_seen(unseen: Counts, rules: Rules) -> int:
    """The number of aces seen since the shuffle, given the `unseen` cards by value."""
    return full_shoe(rules)[0] - unseen[0]
