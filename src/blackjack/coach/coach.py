"""The coach. It is given only a `View`, so it cannot use the face-down card."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from blackjack.charts.best import solve
from blackjack.charts.chart import Spot
from blackjack.coach.advice import Advice, BetVerdict, Grade, Verdict
from blackjack.coach.why import why_of
from blackjack.counting.deviations import Deviations, Indices
from blackjack.counting.index_cache import ranking_for
from blackjack.counting.index_sets import usual_indices
from blackjack.counting.indices import indices_against
from blackjack.counting.learner import CARDS, CHART, COUNT, Learner
from blackjack.engine.actions import INSURE, Action
from blackjack.engine.cards import TEN
from blackjack.engine.deck import Counts, count_values, full_shoe
from blackjack.engine.events import View
from blackjack.engine.rules import Rules
from blackjack.errors import ShoeTooSmallError
from blackjack.solver.column import TIE
from blackjack.solver.values import best_of, round_value, view_values


class Coach:
    def __init__(self, rules: Rules, learner: Learner) -> None:
        self._rules = rules
        self._learner = learner
        solution = solve(rules)
        self.chart = solution.chart
        self.value = solution.value

    def advise(self, view: View) -> Advice:
        valued = self._with_enough_cards(view)
        values = view_values(valued)
        best = best_of(values)
        return Advice(values, best, self.chart.decide(view), valued is view, why_of(valued, best))

    def judge(self, view: View, taken: Action, bet: float) -> Verdict:
        cell = None if INSURE in view.legal_actions else self.chart.cell(Spot.of(view))
        charted = self.chart.decide(view)
        knows_cell = taken is charted and (not cell or taken is self.chart.first_choice(cell))
        count = self._learner.count_for_moves(view.unseen, self._rules.decks)
        judge = self._learner.judge
        right = self._by_indices(view, count) if judge == COUNT else charted
        if taken is right and judge != CARDS:
            grade = Grade.BY_THE_CHART if taken is charted else Grade.BY_THE_INDEX
            return Verdict(cell, taken, grade, charted, tests_chart=knows_cell)

        valued = self._with_enough_cards(view)
        values = view_values(valued)
        if judge == CARDS:
            right = best_of(values)
        if judge != COUNT and values[taken] > values[right] - TIE:
            grade = Grade.BY_THE_CHART if taken is charted else Grade.BY_THE_CARDS
            return Verdict(cell, taken, grade, charted, tests_chart=knows_cell)
        if judge == CHART:
            if taken is self._by_indices(view, count):
                return Verdict(cell, taken, Grade.BY_THE_INDEX, charted, tests_chart=False)
            right = best_of(values)
        return Verdict(
            cell,
            taken,
            Grade.MISTAKE,
            right,
            cost=bet * max(values[right] - values[taken], 0),
            tests_chart=judge == CHART or right is charted,
            count=count if judge == COUNT and right is not charted else None,
            why=why_of(valued, right),
        )

    def judge_bet(self, shoe: Counts, running: Fraction, placed: float, unit: int) -> BetVerdict:
        """By the learner's ramp, or else by a usual one of 1 to 8 times the `unit`."""
        count = self._learner.count_for_bets(shoe, running)
        if ramp := self._learner.ramp:
            planned = ramp.at(count).total
        else:
            usual = ranking_for(self._rules, self._learner.system).usual_ramp()
            planned = unit * usual.at(count).total
        return BetVerdict(count, placed, planned, self.expect(shoe, 1))

    def _by_indices(self, view: View, count: int) -> Action:
        indices = self._own_indices
        if indices is None:
            indices = indices_against(self._rules, self._learner.system, view.upcard.card_value)
        return Deviations(self.chart, indices).decide(view, count)

    @cached_property
    def _own_indices(self) -> Indices | None:
        """None where any of the count's own will do."""
        learner = self._learner
        known = learner.indices
        if known is None and learner.judge == COUNT:
            known = usual_indices(learner.system)
        return None if known is None else known.indices(self._rules, learner.system, learner.ramp)

    def _with_enough_cards(self, view: View) -> View:
        """The view itself, or else one with a full shoe in place of a nearly empty one."""
        try:
            view_values(view)
        except ShoeTooSmallError:
            on_table = count_values([*view.hand.cards, view.upcard])
            fresh = tuple(np.subtract(full_shoe(self._rules.decks), on_table).tolist())
            return replace(view, unseen=fresh)
        return view

    def expect(self, shoe: Counts, bet: float) -> float:
        """What best play is expected to bring from this shoe.

        Solving each shoe would be slow. So this is a full shoe's value, plus the effect of
        removing each card that is gone, which counts for more as the shoe gets smaller.
        """
        full = np.array(full_shoe(self._rules.decks))
        gone = full - shoe
        if not gone.any():
            return bet * self.value.player_ev
        shift = gone @ _removal_effects(self._rules) * (full.sum() - 1) / sum(shoe)
        return bet * (self.value.player_ev + float(shift))


@lru_cache(maxsize=16)
def _removal_effects(rules: Rules) -> list[float]:
    """It takes ten solves, so every coach at a table shares it."""
    full = np.array(full_shoe(rules.decks))
    values = [round_value(rules, tuple(full - one)) for one in np.eye(TEN, dtype=int)]
    return [value - float(np.average(values, weights=full)) for value in values]
