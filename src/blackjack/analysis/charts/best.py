"""Basic strategy: the best chart for a table, and its value."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from blackjack.analysis.charts.chart import CellChart, Chart, as_chart
from blackjack.analysis.charts.fitting import fit_chart
from blackjack.analysis.charts.points import fit_points, points_by_cards
from blackjack.analysis.charts.strategies import strategy_of
from blackjack.analysis.solver.rounds import exact_deals, rough_value
from blackjack.analysis.solver.sets import HIT, STAND, Floats
from blackjack.analysis.solver.table import SolvedTable
from blackjack.engine.graph import graph_of
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules


@dataclass(frozen=True)
class TableValue:
    """The EV of a shoe's first round, for a bet of 1 and without insurance: minus the house edge.

    `player_ev` is with the best play for the exact cards held, and `chart_ev` with a chart. At
    Switch both are per box, and the chart decides a switch by its ratings of two-card hands.
    """

    player_ev: float
    chart_ev: float


class Solution:
    def __init__(self, rules: Rules) -> None:
        self.table = SolvedTable(rules)
        self.chart, self._splits = fit_chart(self.table)
        if rules.switch:
            self.chart = replace(self.chart, points=fit_points(self.table, self._played))

    @cached_property
    def value(self) -> TableValue:
        return TableValue(*self._at_switch[:2]) if self.table.rules.switch else self.quick_value

    @cached_property
    def quick_value(self) -> TableValue:
        """A round's EV with best play and by the chart. Approximate at Switch, to save seconds."""
        table = self.table
        by_chart = rough_value(table, self._played, _points(self.chart, table))
        return TableValue(float(rough_value(table, table.best_play()).sum()), float(by_chart.sum()))

    @property
    def cost_of_points(self) -> float:
        """The EV lost at Switch by deciding switches from the chart's hand ratings, not exactly."""
        _, by_points, by_exact_choice = self._at_switch
        return by_exact_choice - by_points

    @cached_property
    def _played(self) -> Floats:
        return self.table.play_by(strategy_of(self.table, self.chart.move), self._splits)

    @cached_property
    def _at_switch(self) -> list[float]:
        """A Switch round's exact EV: [best play, by the chart, by chart with perfect switches]."""
        from blackjack.files.cache import cached  # it would slow the start of `hand`

        return list(cached("switch", self.table.rules.replace(penetration=0), self._solve_switch))

    def _solve_switch(self) -> list[float]:
        table = self.table
        by_chart = partial(SolvedTable.play_by, strategy=strategy_of(table, self.chart.move))
        best, chart = exact_deals(table, [SolvedTable.best_play, by_chart])
        by_start = best.value(), chart.value(_points(self.chart, table)), chart.value()
        return [float(each.sum()) for each in by_start]


def solve(rules: Rules) -> Solution:
    return solve_play(without_stakes(rules))


solve_play = lru_cache(maxsize=4)(Solution)


def best_chart(rules: Rules | str = "standard") -> Chart:
    """The table's basic strategy."""
    return solve(as_rules(rules)).chart


def table_value(rules: Rules | str = "standard", chart: Chart | None = None) -> TableValue:
    """The exact value of a round. `chart_ev` is for the given chart, or else for the best one."""
    solution = solve(as_rules(rules))
    if chart is None:
        return solution.value
    table, played = solution.table, played_at(as_chart(chart), solution.table.rules)
    if table.rules.switch:
        strategy = strategy_of(table, played.move)
        (deals,) = exact_deals(table, [partial(SolvedTable.play_by, strategy=strategy)])
        by_start = deals.value(_points(played, table))
    else:
        by_start = chart_values(played, table)
    return TableValue(solution.value.player_ev, float(by_start.sum()))


def played_at(chart: CellChart, rules: Rules) -> CellChart:
    """A chart adapted to `rules`. At Switch, missing hand ratings come from the best chart."""
    played = chart.at(graph_of(without_stakes(rules)))
    if rules.switch and not played.points:
        return replace(played, points=solve(rules).chart.points)
    return played


def chart_values(chart: CellChart, table: SolvedTable) -> Floats:
    """A round's EV by the chart, split by the dealer's face-up cards. Approximate at Switch."""
    played = played_at(chart, table.rules)
    return rough_value(
        table, table.play_by(strategy_of(table, played.move)), _points(played, table)
    )


def _points(chart: CellChart, table: SolvedTable) -> Floats | None:
    return points_by_cards(chart, table.rules) if table.rules.switch else None


def blind_stands(rules: Rules) -> set[tuple[int, bool, int]]:
    """The hands that do better to stand than to hit, on average over all the dealer's upcards.
    Each is (total, is soft, number of cards)."""
    table = solve(rules).table
    hands = table.hands
    gains = hands.every_order * (table.best[STAND] - table.best[HIT]) * table.legal[HIT]
    by_kind: dict[tuple[int, bool, int], float] = defaultdict(float)
    for hand, gain in enumerate(gains.sum(axis=1).tolist()):
        state = hands.nodes[hands.node[hand]].state
        by_kind[state.score, state.soft, int(hands.size[hand])] += gain
    return {kind for kind, gain in by_kind.items() if gain > 0}
