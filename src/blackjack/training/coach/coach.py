"""`Coach`, which grades all moves and bets: at the table, and in drills, exams and lessons.

It is given only a `View` (what the player can see), so it cannot use a face-down card.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from blackjack.analysis.charts.best import solve
from blackjack.analysis.charts.chart import Cell, Spot
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.deviations import NO_INDICES, Deviations
from blackjack.analysis.counting.index_sets import USUAL
from blackjack.analysis.counting.indices import indices_against
from blackjack.analysis.counting.ramps import Ramp
from blackjack.analysis.solver.rounds import round_value
from blackjack.analysis.solver.side_bets import side_bet_ev
from blackjack.analysis.solver.valuation import TIE
from blackjack.analysis.solver.values import best_of, value_of, view_values
from blackjack.engine.actions import DECLINE, INSURE, Action
from blackjack.engine.cards import TEN, Card
from blackjack.engine.deck import Counts, count_values
from blackjack.engine.events import View, off_the_top
from blackjack.engine.games import game_of
from blackjack.engine.rules import Rules, boxes_a_bet, full_shoe, without_stakes
from blackjack.engine.seats import Wager, side_stakes
from blackjack.engine.tokens import Tokens
from blackjack.errors import ShoeTooSmallError
from blackjack.files.cache import cached
from blackjack.training.coach.hands import Candidate, candidates, unlike_blackjack
from blackjack.training.coach.review import Expected
from blackjack.training.coach.verdicts import (
    CARDS,
    CHART,
    COUNT,
    BetVerdict,
    Grade,
    Recommendation,
    Verdict,
    Why,
)
from blackjack.training.coach.why import explain


class Coach:
    """Grades moves and bets. `judge` picks the standard: "chart", "count" or "cards" (exact play).

    A move is accepted if, given the unseen cards, its expected value is at least that of the
    standard's move. Under "count", a missed index play is a mistake even then, but costs 0.
    """

    def __init__(self, rules: Rules, counter: CardCounter, judge: str = CHART) -> None:
        self.rules = rules
        self.counter = counter
        self._judge = judge
        solution = solve(rules)
        self.chart = solution.chart
        self.value = solution.quick_value

    @cached_property
    def strategy(self) -> Deviations:
        return self.counter.strategy(self.rules)

    @cached_property
    def bets(self) -> Ramp:
        return self.counter.bets(self.rules)

    @cached_property
    def hands(self) -> dict[Cell, list[Candidate]]:
        return candidates(without_stakes(self.rules))

    @cached_property
    def differences(self) -> dict[Cell, list[Candidate]]:
        return unlike_blackjack(without_stakes(self.rules))

    def prepare(self) -> None:
        """Precompute the slow results that a drill needs."""
        _ = self.differences, self.strategy

    # Moves

    def advise(self, view: View) -> Recommendation:
        valued = self._with_enough_cards(view)
        values = view_values(valued)
        verdict = self.judge(view, best_of(values), 1)
        move = verdict.better if self._judge == COUNT else verdict.taken
        return Recommendation(values, valued is view, verdict, self.why(valued, move))

    def judge(self, view: View, taken: Action, bet: float, count: int | None = None) -> Verdict:
        """Grade the move `taken`. If a drill gives the `count`, the unseen cards are ignored."""
        cell = None if INSURE in view.legal_actions else self.chart.cell(Spot.of(view))
        is_given = count is not None
        if count is None:
            count = self.counter.playing_count(view.unseen, self.rules)
        charted = right = _move_by(Deviations(self.chart, NO_INDICES), view, count, taken)
        verdict = Verdict(cell, taken, Grade.BY_THE_CHART, charted, game=game_of(self.rules))
        if self._judge == COUNT:
            right = _move_by(self.strategy, view, count, taken)
            index = self.strategy.deciding(view, right, charted if taken is right else taken)
            verdict = replace(verdict, better=right, count=count, index=index)
        if taken is not right and view.other_hand and self._is_a_tie(view):
            return replace(verdict, better=taken, tests_chart=False)
        if taken is not right or self._judge == CARDS:
            if is_given:
                return replace(verdict, grade=Grade.MISTAKE, tests_chart=False)
            verdict = self._by_the_cards(view, verdict, bet, count)
        if verdict.is_mistake:
            return replace(verdict, tests_chart=verdict.better is charted)
        if taken is not charted:
            grade = Grade.BY_THE_INDEX if verdict.grade is Grade.BY_THE_CHART else verdict.grade
            return replace(verdict, grade=grade, tests_chart=False)
        # Hitting three cards does not show that one knows to double two.
        is_first_choice = not cell or view.other_hand or taken is self.chart.first_choice(cell)
        return replace(verdict, tests_chart=bool(is_first_choice))

    def why(self, view: View, move: Action, rival: Action | None = None) -> Why:
        return explain(view, self.chart, move, rival)

    def _by_the_cards(self, view: View, verdict: Verdict, bet: float, count: int) -> Verdict:
        valued, taken = self._with_enough_cards(view), verdict.taken
        values = view_values(valued) if _answers_offer(view, taken) else value_of(valued).ev
        right = best_of(values) if self._judge == CARDS else verdict.better
        cost = (values[right] - values[taken]) * (2 if view.other_hand else 1)
        if cost < TIE and verdict.index and taken is not verdict.better:
            return replace(verdict, grade=Grade.MISTAKE)  # no counter could have known the cards
        if cost < TIE:
            return (
                verdict if taken is verdict.better else replace(verdict, grade=Grade.BY_THE_CARDS)
            )
        if self._judge == CHART and taken is _move_by(self._allowed(view), view, count, taken):
            return replace(verdict, grade=Grade.BY_THE_INDEX)
        why = self.why(valued, right, taken)
        return replace(verdict, grade=Grade.MISTAKE, better=right, cost=bet * cost, why=why)

    def _is_a_tie(self, view: View) -> bool:
        """Whether all actions have one value, as when a switch would swap a 10 for a jack."""
        values = view_values(self._with_enough_cards(view)).values()
        return max(values) - min(values) < TIE

    def _allowed(self, view: View) -> Deviations:
        """Return the index plays that are also accepted from a player graded on basic strategy.

        These are the player's index set. For the default set, return every index against this
        upcard instead, since those are ten times faster to compute.
        """
        if self.counter.indices.at(self.rules) != USUAL:
            return self.strategy
        rules, upcard = without_stakes(self.rules), view.upcard.card_value
        return Deviations(self.chart, indices_against(rules, self.counter.system, upcard))

    def _with_enough_cards(self, view: View) -> View:
        """Return `view`, but with a full shoe if too few cards are left to compute exact values."""
        try:
            view_values(view)
        except ShoeTooSmallError:
            return off_the_top(view)
        return view

    # Bets

    def judge_bet(
        self, shoe: Counts, placed: float, tokens: Tokens, running: Fraction | None = None
    ) -> BetVerdict:
        """Grade a bet against the ramp's, limited by the table and by the bankroll (`tokens`)."""
        if running is None:
            running = self.counter.system.running(shoe, self.rules)
        count = self.counter.betting_count(shoe, running, self.rules)
        boxes = boxes_a_bet(self.rules)
        planned = max(min(self.bets.at(count).total, int(tokens) // boxes), self.rules.min_bet)
        return BetVerdict(count, placed, planned, self._edge(shoe), boxes)

    def expect(self, shoe: list[Card], wager: Wager, boxes: int) -> Expected:
        """Return the expected value of a bet that is dealt from these cards."""
        side = 0.0
        for side_bet, stake in side_stakes(self.rules, wager.side):
            side += float(stake) * side_bet_ev(side_bet, self.rules, shoe)
        return Expected(boxes * float(wager.bet) * self._edge(count_values(shoe)), boxes * side)

    def _edge(self, shoe: Counts) -> float:
        """Estimate the player's edge with best play from this shoe.

        Solving each shoe would be slow. So this is a full shoe's edge plus the effect of removal of
        each card that is gone, scaled up as the shoe gets smaller.
        """
        full = np.array(full_shoe(self.rules))
        gone = full - shoe
        if not gone.any():
            return self.value.player_ev
        effects = removal_effects(without_stakes(self.rules))
        shift = gone @ effects * (full.sum() - 1) / sum(shoe)
        return self.value.player_ev + float(shift)


def _answers_offer(view: View, taken: Action) -> bool:
    """Whether `taken` answers a pending offer, such as insurance. A drill may skip the offer."""
    return DECLINE in view.legal_actions and taken in view.legal_actions


def _move_by(strategy: Deviations, view: View, count: int, taken: Action) -> Action:
    if _answers_offer(view, taken):
        return strategy.decide(view, count)
    return strategy.move(Spot.of(view), count)


@lru_cache(maxsize=16)
def removal_effects(rules: Rules) -> list[float]:
    """Return the effects of removal, indexed by card value less 1, so the ace is first.

    The result is cached, and ignores resplits for speed.
    """
    rules = rules.replace(split_hands=min(rules.split_hands, 2), penetration=0)

    def compute() -> list[float]:
        full, ones = np.array(full_shoe(rules)), np.eye(TEN, dtype=int)
        values = [round_value(rules, tuple(full - one), is_rough=True) for one in ones]
        return [value - float(np.average(values, weights=full)) for value in values]

    return list(cached("removal", rules, compute))
