"""Builds the strategy chart that a `Player` follows."""

from dataclasses import replace
from random import Random

from blackjack.analysis.charts.best import played_at, solve
from blackjack.analysis.charts.chart import CODES, Cell, CellChart, Chart, code_of
from blackjack.engine.actions import DOUBLE, SPLIT, STAND, SURRENDER, Action, as_action
from blackjack.engine.events import View
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.errors import IllegalMoveError, expect
from blackjack.training.coach.examples import dealt_view
from blackjack.training.coach.hands import Candidate, candidates


def chart_of(player: Player, rules: Rules | str = "standard") -> Chart:
    """Return a player's strategy as a `Chart`, by asking how they play each cell's commonest hand.

    A chart goes by totals, so any use of a count or of random choice is lost. The result never
    insures, and at Blackjack Switch it swaps cards as basic strategy does.
    """
    expect(player, Player, "the player")
    table, rng = as_rules(rules), Random(0)
    hands, best = candidates(without_stakes(table)), solve(table).chart
    codes: dict[Cell, str] = {}
    for cell in best.codes:
        if in_cell := hands.get(cell) or hands.get(cell.general):
            commonest = min(in_cell, key=_shortest_and_commonest)
            codes[cell] = _code(player, dealt_view(table, commonest, rng))
        else:  # no such hand is ever asked, or else it is a pair that may not be split
            codes[cell] = "S"
    unsplit = {cell: codes.get(cell.as_total, "H") for cell in codes if cell.general not in hands}
    return played_at(CellChart(codes | unsplit), table)


def _shortest_and_commonest(hand: Candidate) -> tuple[int, float]:
    return len(hand.values), -hand.chance


def _code(player: Player, view: View) -> str:
    """Return the chart code for the player's move, as in "Dh" (double if allowed, else hit)."""
    first = _ask(player, view, ())
    if first not in (DOUBLE, SURRENDER):
        return code_of(first)
    barred = (DOUBLE, SURRENDER, SPLIT) if first is DOUBLE else (DOUBLE, SURRENDER)
    moves = first, _ask(player, view, (first,) if view.hand.doubled else barred)
    return code_of(*moves) if moves in CODES.values() else code_of(first, STAND)


def _ask(player: Player, view: View, barred: tuple[Action, ...]) -> Action:
    moves = tuple(move for move in view.moves if move not in barred)
    move = as_action(player.decide(replace(view, legal_actions=moves, moves=moves)))
    if move not in moves:
        cards = " ".join(map(str, view.hand.cards))
        raise IllegalMoveError(f"{player.name} may not {move} with {cards} against {view.upcard}.")
    return move
