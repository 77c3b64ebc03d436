"""Indices as people list them, one row each, and their conversion to index plays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from blackjack.analysis.charts.chart import CODES, HARD, PAIRS, ROWS, SOFT, Cell, CellChart
from blackjack.analysis.counting.deviations import NO_INDICES, QUESTIONS, Indices, Play
from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.counting.systems import signed
from blackjack.engine.actions import DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE, TEN, value_name
from blackjack.errors import whole

_IN_TURN = (*QUESTIONS, HIT)


class IndexRow(NamedTuple):
    """An index play as published: make `move` from the count `at` up or, if not `rising`, below.

    `cell` is the hand and upcard, or None for insurance. `otherwise` is the other move, if given.
    """

    cell: Cell | None
    move: Action
    at: int
    rising: bool = True
    otherwise: Action | None = None

    @property
    def question(self) -> Action:
        """The move that this index decides: surrender, split, double, or stand (versus hit)."""
        return next((move for move in QUESTIONS if move in (self.move, self.otherwise)), STAND)


def _hard(move: Action, *plays: tuple[int, int, int]) -> list[IndexRow]:
    return [IndexRow(Cell(HARD, total, upcard), move, index) for total, upcard, index in plays]


# Don Schlesinger's, for Hi-Lo in a shoe game, from Blackjack Attack: total, upcard and index.
ILLUSTRIOUS_18 = (
    IndexRow(None, INSURE, 3),
    *_hard(STAND, (16, TEN, 0), (15, TEN, 4), (16, 9, 5), (13, 2, -1), (13, 3, -2)),
    *_hard(STAND, (12, 2, 3), (12, 3, 2), (12, 4, 0), (12, 5, -2), (12, 6, -1)),
    *_hard(DOUBLE, (11, ACE, 1), (10, TEN, 4), (10, ACE, 4), (9, 2, 1), (9, 7, 3)),
    IndexRow(Cell(PAIRS, TEN, 5), SPLIT, 5),
    IndexRow(Cell(PAIRS, TEN, 6), SPLIT, 4),
)
FAB_4 = (*_hard(SURRENDER, (14, TEN, 3), (15, TEN, 0), (15, 9, 2), (15, ACE, 1)),)


def row_as_json(row: IndexRow) -> list[object]:
    """An index play as a JSON list. Its chart cell omits the bonus field, which no index uses."""
    return [row.cell and row.cell[:4], *row[1:]]


def row_from_json(saved: list[Any]) -> IndexRow:
    place, move, at, rising, otherwise = saved
    cell = None
    if place is not None:
        table, hand, upcard, _ = place
        most = TEN if table == PAIRS else ROWS[table][-1]
        cell = Cell(table, whole(hand, "a hand", ACE, most), whole(upcard, "an upcard", ACE, TEN))
    index = whole(at, "an index", -WIDEST_COUNT, WIDEST_COUNT)
    return IndexRow(cell, Action(move), index, bool(rising), otherwise and Action(otherwise))


def usual_move(cell: Cell) -> Action:
    """The move that an index given as a bare number implies for a hand, such as stand for 16."""
    if cell.table == PAIRS:
        return DOUBLE if cell.hand == 5 else SPLIT
    if cell.table == SOFT:
        return STAND if cell.hand == 18 and cell.upcard in (9, TEN, ACE) else DOUBLE
    return STAND if cell.hand >= 12 else DOUBLE


def in_words(rows: Sequence[IndexRow]) -> list[str]:
    """Index plays as text, one line for each hand, such as "hard 16 against 10: stand from 0"."""
    by_hand: dict[str, list[str]] = {}
    for cell, move, at, rising, otherwise in rows:
        against = f"against {value_name(cell.upcard if cell else ACE)}"
        words = f"{against}: {move} {'from' if rising else 'below'} {signed(at)}"
        if otherwise:
            words += f", else {otherwise}"
        by_hand.setdefault(cell.row_name if cell else "any hand", []).append(words)
    return [f"{hand} {'; '.join(plays)}" for hand, plays in by_hand.items()]


def indices_of(rows: Sequence[IndexRow], chart: CellChart) -> Indices:
    """Convert rows to `Indices`. The `chart` supplies any move that a row leaves out."""
    insurance = next((row.at for row in rows if not row.cell), None)
    plays = []
    for row in rows:
        if not (cell := row.cell):
            continue
        charted = CODES[chart.code(cell)] + CODES[chart.code(cell.as_total)]
        answered = [other.question for other in rows if other.cell == cell and other != row]
        others = [row.otherwise] if row.otherwise else _other_moves(row, cell, charted, answered)
        for other in others:
            action, below = (row.move, other) if row.rising else (other, row.move)
            upcard = value_name(cell.upcard)
            plays.append(Play(cell.table, cell.hand_name, upcard, action, row.at, below, 0.0))
    return replace(NO_INDICES, insurance=insurance, plays=tuple(plays))


def _other_moves(
    row: IndexRow, cell: Cell, charted: Sequence[Action], answered: Sequence[Action]
) -> list[Action]:
    """The moves to make at the counts where `row.move` does not apply, if the row names none.

    `charted` is the chart's moves for the hand, and `answered` the moves that other rows decide.
    Moves rank in the order surrender, split, double, stand, hit. The row can override a charted
    move that ranks before its own, unless that move is in `answered`.
    """
    turn = _IN_TURN.index(row.move)
    earlier = [move for move in _IN_TURN[:turn] if move in charted and move not in answered]
    later = [move for move in charted if _IN_TURN.index(move) > turn]
    # "Stand on 16" is for when it is not surrendered, and "stand on 11" when it is not doubled.
    replaced = [move for move in earlier if move is not SURRENDER]
    if row.rising and row.move is STAND and STAND not in charted:
        replaced = [move for move in replaced if move is SPLIT]
    elif not replaced and (not row.rising or (row.move in charted and row.at > 0)):
        replaced = earlier
    usual = usual_move(cell)
    if not replaced and row.move in (HIT, STAND) and not row.rising and usual is not row.move:
        return [] if usual in answered else [usual]
    if row.move is HIT:
        return replaced or [STAND]
    if replaced and row.move in charted:  # the chart itself falls back on this move
        return replaced
    return [*replaced, later[0] if later else HIT]
