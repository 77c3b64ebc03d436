"""Gathers the figures that explain a move: expected values, and the dealer's outcome chances."""

from blackjack.analysis.charts.chart import CellChart
from blackjack.analysis.solver.values import best_of, either_way, value_of, view_values
from blackjack.engine.actions import DECLINE, INSURE, SURRENDER, SWITCH, Action
from blackjack.engine.events import View
from blackjack.training.coach.verdicts import Why


def explain(view: View, chart: CellChart, move: Action, rival: Action | None = None) -> Why:
    """Return the figures that compare a move with a `rival`, by default the next best move."""
    if INSURE in view.legal_actions:
        other = DECLINE if move is INSURE else INSURE
        return Why(view, move, other, view_values(view), {}, chart)
    value = value_of(view)
    if view.other_hand:
        ways = {
            choice: [each.hand for each in views]
            for choice, views in zip((DECLINE, SWITCH), either_way(view), strict=True)
        }
        return Why(view, move, _best_but(value.ev, move), value.ev, {}, chart, ways)
    # To decline a surrender is to make the best other move.
    if move is DECLINE:
        move = _best_but(value.ev, SURRENDER) or move
    if rival is None or rival is DECLINE:
        rival = _best_but(value.ev, move, SURRENDER)
    if rival is None and view.hand.doubled:
        rival = _best_but(value.ev, move)
    return Why(view, move, rival, value.ev, value.house_chances, chart)


def _best_but(values: dict[Action, float], *left_out: Action) -> Action | None:
    others = {move: value for move, value in values.items() if move not in left_out}
    return best_of(others) if others else None
