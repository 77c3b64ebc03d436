"""Gathering the solver's figures for a reason."""

from blackjack.charts.best import solve
from blackjack.charts.chart import PAIRS, Spot, fallback
from blackjack.coach.advice import Why
from blackjack.coach.thumbs import short_list
from blackjack.engine.actions import DECLINE, INSURE, SPLIT, SURRENDER, Action
from blackjack.engine.events import View
from blackjack.solver.values import best_of, value_of, view_values


def why_of(view: View, move: Action | None = None) -> Why:
    """For a move, or else for the best. To decline a surrender is to make the best other move."""
    if INSURE in view.legal_actions:
        values = view_values(view)
        return Why(view, move or best_of(values), values, {})
    value = value_of(view)
    if move is DECLINE:
        move = best_of(
            {other: worth for other, worth in value.ev.items() if other is not SURRENDER}
        )
    move = move or value.best
    chart, rules = solve(view.rules).chart, short_list(view.rules)
    cell = chart.cell(Spot.of(view))
    thumbs = rules.covering(cell)
    if cell.table == PAIRS and move is not SPLIT:
        thumbs += rules.covering(cell.as_total)
    is_given_up = SURRENDER in view.moves and (move is SURRENDER or cell in rules.surrenders)
    longer = fallback(chart.code(cell)) if cell.cards and chart.differs(cell) else None
    surrenders = rules.surrenders if is_given_up else ()
    charted = chart.move(Spot.of(view))
    return Why(view, move, value.ev, value.house_chances, thumbs, surrenders, longer, charted)
