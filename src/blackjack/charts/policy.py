"""The exact value of any way of playing that goes by the hand in play and the upcard."""

from collections.abc import Callable
from functools import partial

import numpy as np

from blackjack.charts.best import solve
from blackjack.charts.chart import Spot
from blackjack.engine.actions import HIT, SPLIT, STAND, Action, open_moves
from blackjack.engine.cards import VALUES
from blackjack.engine.rules import Rules
from blackjack.solver.column import ROW, Column
from blackjack.solver.hands import KIND, KINDS, OPENINGS, Ints, hand_of
from blackjack.solver.tables import holding

Choose = Callable[[Spot], Action]
"""It must give one of the spot's moves."""


def policy_value(rules: Rules, choose: Choose) -> float:
    return sum(chance * _column_value(column, choose) for chance, column in solve(rules).columns)


def _column_value(column: Column, choose: Choose) -> float:
    tables, upcard = column.tables, column.upcard
    stops = dict(zip(KIND.tolist(), tables.stops.tolist(), strict=True))
    by_kind = [
        choose(Spot(*kind, upcard, (STAND, HIT))) if kind.cards > 2 and not stops[number] else STAND
        for number, kind in enumerate(KINDS)
    ]
    moves = np.array([ROW[move] for move in by_kind], np.int8)[KIND]
    first = [
        choose(Spot.holding(holding(*values), upcard, legal)) if legal else STAND
        for values, legal in zip(OPENINGS, column.first_moves, strict=True)
    ]
    return column.round_value(first, moves, partial(_split_value, column, choose, moves))


def _split_value(column: Column, choose: Choose, longer: Ints, pair: int) -> float:
    """A policy that does not split a pair again stays at two hands, and plays the pair on."""
    moves = longer.copy()
    again = False
    for second in VALUES:
        hand = holding(pair, second, from_split=True)
        move = SPLIT
        for hands in (2, column.rules.split_hands):
            if move is SPLIT:
                legal = open_moves(column.rules, hand, column.upcard, hands)
                move = choose(Spot.holding(hand, column.upcard, legal)) if legal else STAND
                again |= move is SPLIT
        moves[hand_of((pair, second))] = ROW[move]
    return column.split(pair, moves, again=again)
