"""A chart's column as the solver takes it: a move for every set of cards."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from blackjack.charts.chart import CODES, PAIRS, UPCARDS, CellChart, Spot
from blackjack.charts.chart import SOFT as SOFT_TABLE
from blackjack.engine.actions import DOUBLE, SPLIT, SURRENDER, Action
from blackjack.engine.hand import TWENTY_ONE
from blackjack.solver import kernels
from blackjack.solver.column import ROW, Column
from blackjack.solver.hands import CARDS, COUNT, OPENING_HANDS, SCORE, SOFT, Floats, Ints
from blackjack.solver.tables import FIRST_HANDS, Tables

_SCORES = TWENTY_ONE + 1


class ColumnMoves(NamedTuple):
    """`first` is the action on each opening. In `moves`, two cards are a split hand's."""

    first: list[Action]
    moves: Ints

    def value(self, column: Column) -> float:
        return column.round_value(self.first, self.moves)

    def met(self, column: Column) -> Floats:
        """How often each hand comes up unsplit."""
        moves = self.moves.copy()
        moves[OPENING_HANDS] = [ROW.get(action, kernels.STAND) for action in self.first]
        return column.met(moves)


class Layout:
    """What every chart's column has in common, against one upcard at one table."""

    def __init__(self, tables: Tables, upcard: int) -> None:
        self.layers = max(tables.rules.charlie - 2, 2)
        """How many hand sizes, from two cards up, are told apart."""
        self.size = self.layers * 2 * _SCORES
        self.totals: Ints = (np.clip(CARDS - 2, 0, self.layers - 1) * 2 + SOFT) * _SCORES + SCORE
        """By hand: one number for its size, softness and score, to look up or add up by."""
        first_moves = tables.first_moves(upcard)
        self.openings = [
            Spot.holding(hand, upcard, moves)
            for hand, moves in zip(FIRST_HANDS, first_moves, strict=True)
        ]
        self.allows = {move: np.zeros(COUNT, bool) for move in (DOUBLE, SPLIT, SURRENDER)}
        for move, allowed in self.allows.items():
            allowed[OPENING_HANDS] = [move in moves for moves in first_moves]

    def by_total(self, numbers: Floats) -> list[list[list[float]]]:
        """Add up a number for each hand, by layer, softness and score."""
        sums: Any = np.bincount(self.totals, numbers, self.size)  # NumPy's types say int
        return list(sums.reshape(self.layers, 2, _SCORES).tolist())


_layout = lru_cache(maxsize=4 * len(UPCARDS))(Layout)


def layout_of(column: Column) -> Layout:
    return _layout(column.tables, column.upcard)


def moves_of(chart: CellChart, column: Column) -> ColumnMoves:
    tables, layout = column.tables, layout_of(column)
    hit_or_stand = np.full((layout.layers, 2, _SCORES), kernels.HIT, np.int8)
    doubles = np.zeros(hit_or_stand.shape, bool)
    cells = [cell for cell in chart.codes if cell.upcard == column.upcard and cell.table != PAIRS]
    # Cells for longer hands come last, so that they overwrite their total's.
    for cell in sorted(cells, key=lambda cell: cell.cards):
        if cell.cards and cell.cards >= tables.rules.charlie:
            continue
        moves = CODES[chart.codes[cell]]
        layers = slice(cell.cards - 2, cell.cards - 1) if cell.cards else slice(None)
        soft = int(cell.table == SOFT_TABLE)
        hit_or_stand[layers, soft, cell.hand] = ROW[moves[-1]]
        doubles[layers, soft, cell.hand] = DOUBLE in moves
    played = hit_or_stand.ravel()[layout.totals]
    played[tables.stops] = kernels.STAND
    played[doubles.ravel()[layout.totals] & tables.doubles_after_split] = kernels.DOUBLE
    return ColumnMoves([chart.move(spot) for spot in layout.openings], played)
