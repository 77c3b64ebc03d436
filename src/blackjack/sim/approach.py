"""How someone plays, whatever the table and the bets."""

from collections.abc import Sequence
from dataclasses import dataclass

from blackjack.charts.chart import Chart, as_chart
from blackjack.counting.index_sets import IndexSet, strategy_for
from blackjack.counting.ramps import Ramp, check_limits
from blackjack.counting.systems import System, as_system
from blackjack.engine.rules import Rules
from blackjack.sim.game import Game


@dataclass(frozen=True)
class Approach:
    """Its fields are named as the arguments of `simulate` are."""

    count: str | Sequence[float] | None = None
    indices: IndexSet | None = None
    chart: Chart | None = None
    others: int = 0
    estimate: str = "exact"
    leave_at: int | None = None
    ace_side_count: float = 0

    def system(self, *, has_ramp: bool) -> System | None:
        """Hi-Lo, if something needs a count and none is named."""
        if self.count is not None:
            return as_system(self.count)
        if has_ramp or self.indices or self.leave_at is not None or self.ace_side_count:
            return as_system("hi-lo")
        return None

    def game(self, rules: Rules, ramp: Ramp, *, is_to_be_fitted: bool = False) -> Game:
        """`is_to_be_fitted`: the ramp gives only the hands, and the bets will follow the run."""
        check_limits(ramp, rules)
        system = self.system(has_ramp=is_to_be_fitted or bool(ramp.steps))
        chart = None if self.chart is None else as_chart(self.chart)
        ranked_by = ramp if ramp.steps and not is_to_be_fitted else None
        return Game(
            rules=rules,
            strategy=strategy_for(rules, system, self.indices, ranked_by, chart),
            system=system,
            ramp=ramp,
            others=self.others,
            estimate=self.estimate,
            leave_at=self.leave_at,
            ace_side_count=self.ace_side_count,
        )
