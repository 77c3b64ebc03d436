"""Rules of thumb in words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from blackjack.analysis.charts.chart import PAIRS, ROWS, Cell, CellChart, Spot
from blackjack.engine.actions import DOUBLE, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE
from blackjack.engine.columns import EVERY_COLUMN, UPCARDS, house_total
from blackjack.engine.hand import TWENTY_ONE
from blackjack.errors import listed
from blackjack.report.figures import as_sentence
from blackjack.training.coach.rules_of_thumb import (
    AS_TOTAL,
    Thumb,
    row_codes,
    rows_like,
    surrenders,
)
from blackjack.training.coach.verdicts import Why

_MOVES = {
    "P": "split",
    "Dh": "double",
    "Ds": "double",
    "S": "stand",
    "H": "hit",
    AS_TOTAL: "do not split",
}
"""The verb for each chart code, in the order in which a rule names them."""


def rule_for(why: Why) -> str:
    """Return the rule of thumb for the move that `why` explains, as text, or "" for insurance."""
    if INSURE in why.values:
        return ""
    chart, spot, moves = why.chart, Spot.of(why.view), (why.move, why.rival)
    cell = chart.cell(spot)
    if spot.hands:
        return f"Rule of thumb: {_by_points(chart, spot, why.move)}"
    if cell.is_doubled:
        return f"Rule of thumb: {_after_a_double(chart, cell, spot)}"
    rules = []
    given_up = surrenders(chart)
    if SURRENDER in moves and cell.as_total.hand in {other.as_total.hand for other in given_up}:
        rules.append(surrender_text(given_up))
    if SPLIT in moves and why.move is not SURRENDER:
        rules.append(row_text(chart, cell))
    if why.move not in (SPLIT, SURRENDER):
        rules.append(row_text(chart, chart.cell(spot._replace(pair=0)).as_total))
    if cell.cards and chart.differs(cell):
        rules.append(
            f"But with {len(why.view.hand.cards)} cards and this total, {chart.move(spot)}."
        )
    if cell.towards and chart.differs(cell):
        rules.append(f"But with these two cards towards a bonus, {chart.move(spot)}.")
    is_by_total = why.move in (SPLIT, SURRENDER) or why.move is chart.move(spot._replace(pair=0))
    if why.move is not chart.move(spot) or not is_by_total:
        rules.append("Just these cards are an exception.")
    return f"Rule of thumb: {' '.join(rules)}"


def _by_points(chart: CellChart, spot: Spot, move: Action) -> str:
    a, b, c, d = (chart.points[cell] for cell in spot.hands)
    said = (
        f"Switch if that adds to the chart's points. These hands have {a} and {b}, or {a + b} in "
        f"all. Switched, they have {c} and {d}, or {c + d}."
    )
    return said if move is chart.move(spot) else f"{said} Just these cards are an exception."


def _after_a_double(chart: CellChart, cell: Cell, spot: Spot) -> str:
    moves = {upcard: chart.move(spot._replace(upcard=upcard)) for upcard in chart.columns}
    parts = []
    for move, name in ((DOUBLE, "double again"), (SURRENDER, "rescue")):
        if upcards := [upcard for upcard in moves if moves[upcard] is move]:
            parts.append(
                name if len(upcards) == len(moves) else f"{name} against {_upcards(upcards)}"
            )
    if STAND in moves.values():
        parts.append("and otherwise stand" if parts else "always stand")
    return f"With a {cell.row_name}, {', '.join(parts)}."


def row_text(chart: CellChart, cell: Cell) -> str:
    """State the rule for a cell's row of the chart, and for the rows that are played alike.

    For example, "With soft 13 or 14, double against 5 or 6, and otherwise hit."
    """
    table, hands = cell.table, rows_like(chart, cell.table, cell.hand)
    codes = row_codes(chart, table, cell.hand)
    *named, rest = sorted(set(codes), key=list(_MOVES).index)
    parts = []
    for code in named:
        upcards = [
            upcard for upcard, other in zip(chart.columns, codes, strict=True) if other == code
        ]
        parts.append(f"{_MOVES[code]} against {_upcards(upcards)}")
    if not named:
        parts = ["never split" if rest == AS_TOTAL else f"always {_MOVES[rest]}"]
    elif rest != AS_TOTAL:
        parts.append(f"and otherwise {_MOVES[rest]}")
    if any(other.table == table and other.hand in hands for other in surrenders(chart)):
        parts.append("unless you surrender")
    instead = " Where you may not double, stand." if "Ds" in codes else ""
    return f"With {_hands(table, hands)}, {', '.join(parts)}.{instead}"


def thumb_text(thumb: Thumb) -> str:
    if thumb.code == thumb.otherwise and not thumb.hit:
        play = "never split" if thumb.code == AS_TOTAL else f"always {_MOVES[thumb.code]}"
        if thumb.exceptions:
            play = _MOVES[thumb.code]
    else:
        play = f"{_MOVES[thumb.code]} against {_upcards(thumb.upcards)}"
        if thumb.hit:
            play += f", hit against {_upcards(thumb.hit)}"
        if thumb.otherwise != AS_TOTAL:
            play += f", and otherwise {_MOVES[thumb.otherwise]}"
    instead = " Where you may not double, stand." if "Ds" in (thumb.code, thumb.otherwise) else ""
    return f"With {_hands(thumb.table, thumb.hands)}, {play}.{instead}"


def exceptions_text(thumb: Thumb) -> str:
    parts = []
    for code in dict.fromkeys(code for _, code in thumb.exceptions):
        cells = [cell for cell, other in thumb.exceptions if other == code]
        where = _cells(cells, name_rows=len(thumb.hands) > 1)
        on = " on" if code in ("S", "Ds") and len(thumb.hands) > 1 else ""
        parts.append(f"{_MOVES[code]}{on} {where}")
    return f"But {'; '.join(parts)}." if parts else ""


def surrender_text(cells: Sequence[Cell]) -> str:
    """Say which hands to surrender. A pair is named only if it differs from its total."""
    named = [c for c in cells if c.table != PAIRS or c.as_total not in cells]
    pairs = (Cell(PAIRS, card, upcard) for card in ROWS[PAIRS] for upcard in EVERY_COLUMN)
    kept = [pair for pair in pairs if pair not in cells and pair.as_total in cells]
    text = as_sentence(f"surrender {_cells(named, name_rows=True)}.")
    return f"{text} But not {_cells(kept, name_rows=True)}." if kept else text


def _cells(cells: Iterable[Cell], *, name_rows: bool) -> str:
    by_row = groupby(cells, key=lambda cell: (cell.table, cell.hand))
    rows = [(*row, _upcards([cell.upcard for cell in group])) for row, group in by_row]
    parts = []
    for (table, upcards), alike in groupby(rows, key=lambda row: (row[0], row[2])):
        hands = _hands(table, [hand for _, hand, _ in alike])
        parts.append(f"{hands} against {upcards}" if name_rows else f"against {upcards}")
    return ("; " if len(parts) > 2 else ", and ").join(parts)


def _hands(table: str, hands: Sequence[int]) -> str:
    if table == PAIRS:
        pairs = listed(["aces" if card == ACE else f"{card}s" for card in hands], "or")
        return f"a pair of {pairs}"
    rows = ROWS[Cell(table, 0, 0).paid.table]
    text = _runs(hands, rows, str) if len(hands) > 1 else str(hands[0])
    if len(hands) > 2 and tuple(hands) == rows[-len(hands) :]:
        text = f"{hands[0]} or more"
    elif len(hands) > 2 and tuple(hands) == rows[: len(hands)]:
        text = f"{hands[-1]} or less"
    return f"{table} {text}"


def _upcards(upcards: Sequence[int]) -> str:
    totals = [total for total in map(house_total, upcards) if total]
    if not totals:
        return _runs(upcards, UPCARDS, lambda card: "ace" if card == ACE else str(card))
    parts = []
    for kind, is_soft in (("", False), ("soft ", True)):
        if scores := [score for score, soft in totals if soft == is_soft]:
            parts.append(kind + _runs(scores, range(TWENTY_ONE + 1), str))
    return ", or ".join(parts)


def _runs(values: Sequence[int], order: Sequence[int], name: Callable[[int], str]) -> str:
    """List values in words, with consecutive ones as ranges, such as "2 to 6, 8 or 9"."""
    parts = []
    for is_in, group in groupby(order, key=lambda value: value in values):
        names = [name(value) for value in group]
        if is_in:
            parts += [f"{names[0]} to {names[-1]}"] if len(names) > 2 + ("ace" in names) else names
    return listed(parts, "or")
