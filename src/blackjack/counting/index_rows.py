"""Indices as people list them, a row for each, and the plays that such rows come to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from blackjack.charts.chart import CODES, HARD, PAIRS, ROWS, Cell, CellChart
from blackjack.counting.deviations import NO_INDICES, QUESTIONS, Indices, Play
from blackjack.counting.ramps import WIDEST_COUNT
from blackjack.engine.actions import DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE, TEN, value_name
from blackjack.errors import whole

_IN_TURN = (*QUESTIONS, HIT)


class Row(NamedTuple):
    """Make the move from the count `at` up, or if it is not `rising`, under that count.

    `cell` is None for insurance. `otherwise` is what to do on the other side, if the row says.
    """

    cell: Cell | None
    move: Action
    at: int
    rising: bool = True
    otherwise: Action | None = None


def _hard(move: Action, *plays: tuple[int, int, int]) -> list[Row]:
    return [Row(Cell(HARD, total, upcard), move, index) for total, upcard, index in plays]


# Don Schlesinger's, for Hi-Lo in a shoe game, from Blackjack Attack: total, upcard and index.
ILLUSTRIOUS_18 = (
    Row(None, INSURE, 3),
    *_hard(STAND, (16, TEN, 0), (15, TEN, 4), (16, 9, 5), (13, 2, -1), (13, 3, -2)),
    *_hard(STAND, (12, 2, 3), (12, 3, 2), (12, 4, 0), (12, 5, -2), (12, 6, -1)),
    *_hard(DOUBLE, (11, ACE, 1), (10, TEN, 4), (10, ACE, 4), (9, 2, 1), (9, 7, 3)),
    Row(Cell(PAIRS, TEN, 5), SPLIT, 5),
    Row(Cell(PAIRS, TEN, 6), SPLIT, 4),
)
FAB_4 = (*_hard(SURRENDER, (14, TEN, 3), (15, TEN, 0), (15, 9, 2), (15, ACE, 1)),)


def row_from_json(saved: list[Any]) -> Row:
    place, move, at, rising, otherwise = saved
    cell = None
    if place is not None:
        table, hand, upcard, _ = place
        most = TEN if table == PAIRS else ROWS[table][-1]
        cell = Cell(table, whole(hand, "a hand", ACE, most), whole(upcard, "an upcard", ACE, TEN))
    index = whole(at, "an index", -WIDEST_COUNT, WIDEST_COUNT)
    return Row(cell, Action(move), index, bool(rising), otherwise and Action(otherwise))


def indices_of(rows: Sequence[Row], chart: CellChart) -> Indices:
    """The `chart` tells what a row leaves unsaid."""
    insurance = next((row.at for row in rows if not row.cell), None)
    plays = [play for row in rows if row.cell for play in _plays(row, row.cell, chart)]
    return replace(NO_INDICES, insurance=insurance, plays=tuple(plays))


def _plays(row: Row, cell: Cell, chart: CellChart) -> list[Play]:
    """A play answers one question. A row may also say no to one that the chart asks earlier."""
    charted = CODES[chart.code(cell)] + CODES[chart.code(cell.as_total)]
    turn = _IN_TURN.index(row.move)
    others = [row.otherwise] if row.otherwise else []
    if not others:
        earlier = [move for move in charted if _IN_TURN.index(move) < turn]
        later = [move for move in charted if _IN_TURN.index(move) > turn]
        # "Stand on 16" is for when it is not surrendered. "Stand on 8,8" replaces the split.
        if row.rising:
            others = [SPLIT] if SPLIT in earlier else []
        elif SURRENDER in earlier and len(set(earlier)) > 1:
            others = [move for move in earlier if move is not SURRENDER][:1]
        else:
            others = earlier[:1]
        if row.move is not HIT:
            others.append(later[0] if later else HIT)
        others = others or [STAND]
    plays = []
    for other in others:
        action, below = (row.move, other) if row.rising else (other, row.move)
        plays.append(
            Play(cell.table, cell.hand_name, value_name(cell.upcard), action, row.at, below, 0.0)
        )
    return plays
