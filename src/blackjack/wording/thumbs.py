"""Rules of thumb in words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from blackjack.charts.chart import PAIRS, ROWS, UPCARDS, Cell
from blackjack.coach.advice import AS_TOTAL, Thumb, Why
from blackjack.engine.actions import SURRENDER
from blackjack.engine.cards import ACE
from blackjack.wording.keys import as_sentence

_MOVES = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double",
    "Ds": "double (or stand, if you may not)",
    AS_TOTAL: "do not split",
}


def rule_for(why: Why) -> str:
    """The rules that cover a hand, with their exceptions. There are none for insurance."""
    rules = [surrender_text(why.surrenders)] if why.surrenders else []
    if why.move is not SURRENDER:
        rules += [thumb_text(thumb) for thumb in why.thumbs]
    if why.longer:
        rules.append(f"But with {len(why.view.hand.cards)} cards and this total, {why.longer}.")
    if why.charted and why.charted is not why.move:
        rules.append("Just these cards are an exception.")
    return f"Rule of thumb: {' '.join(rules)}" if rules else ""


def thumb_text(thumb: Thumb, *, with_exceptions: bool = True) -> str:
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
    text = f"With {_hands(thumb.table, thumb.hands)}, {play}."
    if with_exceptions and thumb.exceptions:
        text += f" {exceptions_text(thumb)}"
    return text


def exceptions_text(thumb: Thumb) -> str:
    parts = []
    for code in dict.fromkeys(code for _, code in thumb.exceptions):
        cells = [cell for cell, its_code in thumb.exceptions if its_code == code]
        where = _cells(cells, name_rows=len(thumb.hands) > 1, name_table=False)
        on = " on" if code in ("S", "Ds") and len(thumb.hands) > 1 else ""
        parts.append(f"{_MOVES[code].split(' (')[0]}{on} {where}")
    return f"But {'; '.join(parts)}." if parts else ""


def surrender_text(cells: Sequence[Cell]) -> str:
    """A pair that surrenders just as its total does goes without saying."""
    named = [c for c in cells if c.table != PAIRS or c.as_total not in cells]
    pairs = (Cell(PAIRS, card, upcard) for card in ROWS[PAIRS] for upcard in UPCARDS)
    kept = [pair for pair in pairs if pair not in cells and pair.as_total in cells]
    text = as_sentence(f"surrender {_cells(named, name_rows=True, name_table=True)}.")
    return f"{text} Not {_cells(kept, name_rows=True, name_table=True)}." if kept else text


def _cells(cells: Iterable[Cell], *, name_rows: bool, name_table: bool) -> str:
    by_row = groupby(cells, key=lambda cell: (cell.table, cell.hand))
    rows = [(*row, _upcards([cell.upcard for cell in found])) for row, found in by_row]
    parts = []
    for (table, upcards), alike in groupby(rows, key=lambda row: (row[0], row[2])):
        hands = _hands(table, [hand for _, hand, _ in alike], name_table=name_table)
        parts.append(f"{hands} against {upcards}" if name_rows else f"against {upcards}")
    return ", and ".join(parts)


def _hands(table: str, hands: Sequence[int], *, name_table: bool = True) -> str:
    if table == PAIRS:
        pairs = _either(["aces" if card == ACE else f"{card}s" for card in hands])
        return f"a pair of {pairs}" if name_table else pairs
    rows = ROWS[table]
    text = _runs(hands, rows, str) if len(hands) > 1 else str(hands[0])
    if not name_table:
        return text
    if len(hands) > 2 and tuple(hands) == rows[-len(hands) :]:
        text = f"{hands[0]} or more"
    elif len(hands) > 2 and tuple(hands) == rows[: len(hands)]:
        text = f"{hands[-1]} or less"
    return f"{table} {text}"


def _upcards(upcards: Sequence[int]) -> str:
    return _runs(upcards, UPCARDS, lambda card: "ace" if card == ACE else str(card))


def _runs(values: Sequence[int], order: Sequence[int], name: Callable[[int], str]) -> str:
    """Such as "2 to 6, 8 or 9"."""
    parts = []
    for is_in, found in groupby(order, key=lambda value: value in values):
        names = [name(value) for value in found]
        if is_in:
            parts += [f"{names[0]} to {names[-1]}"] if len(names) > 2 + ("ace" in names) else names
    return _either(parts)


def _either(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} or {parts[-1]}" if len(parts) > 1 else parts[0]
