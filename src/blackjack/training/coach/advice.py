"""Advice on one decision: the best move, each move's expected value, and the reason in words."""

from dataclasses import dataclass

from blackjack.analysis.charts.best import solve
from blackjack.analysis.solver.values import HandValue, best_of, value_of, view_values
from blackjack.engine.actions import Action
from blackjack.engine.events import View
from blackjack.errors import IllegalMoveError, expect
from blackjack.report.parts import Part
from blackjack.training.coach.reasons import reason
from blackjack.training.coach.thumb_words import rule_for
from blackjack.training.coach.why import explain


@dataclass(frozen=True)
class Advice(HandValue):
    why: str
    rule_of_thumb: str

    def _report(self) -> list[Part]:
        return [*super()._report(), f"{self.why} {self.rule_of_thumb}"]


def advise(view: View) -> Advice:
    """Return the best action for the hand in `view`, each action's expected value, and why."""
    if not expect(view, View, "the view").legal_actions:
        raise IllegalMoveError("There is no choice to advise on.")
    return _advice(view, view_values(view))


def advise_on_moves(view: View) -> Advice:
    """Like `advise`, but skip an offer of insurance or early surrender, and rank the hand's moves.

    Early surrender is ranked as one of those moves.
    """
    return _advice(view, value_of(view).ev)


def _advice(view: View, values: dict[Action, float]) -> Advice:
    best = best_of(values)
    why = explain(view, solve(view.rules).chart, best)
    return Advice(best, values, why.house, reason(why), rule_for(why))
