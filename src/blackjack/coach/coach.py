"""The coach. It is given only a `View`, so it cannot use the face-down card."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from blackjack.charts.best import solve
from blackjack.charts.chart import Spot
from blackjack.coach.advice import Advice, Grade, Verdict
from blackjack.counting.deviations import Deviations, Indices
from blackjack.counting.indices import indices_against
from blackjack.counting.systems import System
from blackjack.engine.actions import INSURE, Action
from blackjack.engine.cards import TEN
from blackjack.engine.deck import Counts, count_values, full_shoe
from blackjack.engine.events import View
from blackjack.engine.rules import Rules
from blackjack.errors import ShoeTooSmallError
from blackjack.solver.column import TIE
from blackjack.solver.values import best_of, round_value, view_values


class Coach:
    """`indices` are those that the player knows. Without them, any of the count's will do."""

    def __init__(self, rules: Rules, system: System, indices: Indices | None = None) -> None:
        self._indices = indices
        self._rules = rules
        self._system = system
        solution = solve(rules)
        self.chart = solution.chart
        self.value = solution.value

    def advise(self, view: View) -> Advice:
        try:
            values, exact = view_values(view), True
        except ShoeTooSmallError:
            on_table = count_values([*view.hand.cards, view.upcard])
            fresh = tuple(np.subtract(full_shoe(self._rules.decks), on_table).tolist())
            values, exact = view_values(replace(view, unseen=fresh)), False
        return Advice(values, best_of(values), self.chart.decide(view), exact)

    def judge(self, view: View, taken: Action, bet: float) -> Verdict:
        """A move off the chart is no mistake if the cards left or the count call for it."""
        cell = None if INSURE in view.legal_actions else self.chart.cell(Spot.of(view))
        charted = self.chart.decide(view)
        if taken is charted:
            return Verdict(cell, taken, Grade.BY_THE_CHART, charted)
        advice = self.advise(view)
        if advice.values[taken] > advice.values[charted] - TIE:
            return Verdict(cell, taken, Grade.BY_THE_CARDS, charted)
        indices = self._indices or indices_against(
            self._rules, self._system, view.upcard.card_value
        )
        count = self._system.count(view.unseen, self._rules.decks)
        if taken is Deviations(self.chart, indices).decide(view, count):
            return Verdict(cell, taken, Grade.BY_THE_INDEX, charted)
        cost = bet * (advice.values[advice.best] - advice.values[taken])
        return Verdict(cell, taken, Grade.MISTAKE, advice.best, cost)

    def expect(self, shoe: Counts, bet: float) -> float:
        """What best play is expected to bring from this shoe.

        Solving each shoe would be slow. So this is a full shoe's value, plus the effect of
        removing each card that is gone, which counts for more as the shoe gets smaller.
        """
        full = np.array(full_shoe(self._rules.decks))
        gone = full - shoe
        if not gone.any():
            return bet * self.value.player_ev
        shift = gone @ self._removal_effects * (full.sum() - 1) / sum(shoe)
        return bet * (self.value.player_ev + float(shift))

    @cached_property
    def _removal_effects(self) -> list[float]:
        full = np.array(full_shoe(self._rules.decks))
        values = [round_value(self._rules, tuple(full - one)) for one in np.eye(TEN, dtype=int)]
        return [value - float(np.average(values, weights=full)) for value in values]
