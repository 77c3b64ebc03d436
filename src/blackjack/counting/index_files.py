"""Reading a user's table of indices, by the meaning of its headings and cells."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from blackjack.charts.chart import PAIRS, SOFT, Cell
from blackjack.charts.reading.labels import POSSIBLE, read_label
from blackjack.charts.reading.words import YES, plain, read_code, read_heading, read_upcard
from blackjack.counting.deviations import QUESTIONS
from blackjack.counting.index_rows import Row
from blackjack.counting.ramps import WIDEST_COUNT
from blackjack.engine.actions import DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import TEN
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet
from blackjack.files.tabular import read_sheets
from blackjack.files.workbook import UNSAVED

_HEADINGS = {
    # The first that fits is meant, so "basic move" is no move and "hand type" no hand.
    "other": r"basic|\bbs\b|normal|usual|default|worth|\bgain|note|comment|rank|^(no|nr|id|n)$",
    "otherwise": r"^(below( it)?|otherwise|else)$",
    "kind": r"type|kind|table|category",
    "is_soft": r"^(is )?soft\??$",
    "is_pair": r"^(is )?pair\??$",
    "side": r"direction|operator|compar|^(op|sign|condition|when)$",
    "index": r"inde?x|indices|count|\btc\b|\brc\b|threshold|^from$",
    "upcard": r"dealer|up ?card|house|against|^(up|vs?|versus)$",
    "hand": r"hand|player|total|situation|scenario|cards|^you",
    "move": r"action|move|deviation|decision|play|^do$",
}
_MOVES = {"H": HIT, "S": STAND, "D": DOUBLE, "P": SPLIT, "R": SURRENDER}
_AGAINST = re.compile(r"(.+?) ?(?:vs?\.?|versus|against) ?(\w+)")
_NUMBER = r"[-+]? ?\d{1,6}(?:[.,]\d{1,9})?"
_SIDES = (
    # The words around the number, whether the move is made above it, and whether at it too.
    (
        r"(?:>=|at least |from )?#(?: ?\+| (?:or|and|&) (?:more|up|over|above|higher|greater))?",
        True,
        True,
    ),
    (r"(?:>|over |above )#", True, False),
    (
        r"(?:<=|at most |at or below )#|#(?: ?-| (?:or|and|&) (?:less|under|below|lower))",
        False,
        True,
    ),
    (r"(?:<|under |below )#", False, False),
)
_EXAMPLE = 'Head its columns hand, upcard, count and move, with rows like "16, 10, 0, stand".'
_MOST_NOTED = 6


class IndexReading(NamedTuple):
    rows: tuple[Row, ...]
    notes: tuple[str, ...]


def read_indices(data: bytes) -> IndexReading:
    found: dict[tuple[Cell | None, Action], tuple[Row, str]] = {}
    notes: list[str] = []
    for sheet in read_sheets(data, _belongs_in_the_table):
        for place, row in _rows_of(sheet, notes):
            question = next(
                (move for move in QUESTIONS if move in (row.move, row.otherwise)), STAND
            )
            first, first_place = found.setdefault((row.cell, question), (row, place))
            if first != row:
                what = row.cell or "insurance"
                raise InputError(f"{place}: {what} already has another index, at {first_place}.")
    if not found:
        raise InputError(f"there are no indices in it. {_EXAMPLE}")
    notes = list(dict.fromkeys(notes))
    if len(notes) > _MOST_NOTED:
        notes[_MOST_NOTED:] = [f"There are {len(notes) - _MOST_NOTED} more such lines."]
    return IndexReading(tuple(row for row, _ in found.values()), tuple(notes))


def _belongs_in_the_table(cell: str) -> bool:
    is_heading = len(cell) < 20 and not re.search("[,;|\t]", cell) and _role_of(cell)
    return bool(is_heading or read_code(cell) or re.fullmatch(_NUMBER, plain(cell)))


def _role_of(heading: str) -> str | None:
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:60]))
    return next((role for role, said in _HEADINGS.items() if re.search(said, words)), None)


def _rows_of(sheet: Sheet, notes: list[str]) -> Iterator[tuple[str, Row]]:
    roles: dict[int, str] = {}
    for line in sheet.lines:
        place = sheet.place(line)
        if headed := _header(line):
            roles = headed
            continue
        if UNSAVED in line.cells.values():
            raise InputError(f"{place}: its formulas have no saved values. Save the file again.")
        cells = _by_role(line, roles, has_columns=sheet.has_columns)
        if not _is_meant_as_a_row(line, cells, bool(roles)):
            if re.search(r"\w", line.text):
                notes.append(f"Ignored {place}: {quoted(line.text, 50)}")
            continue
        try:
            for row in _read_row(cells, notes):
                yield place, row
        except InputError as error:
            raise InputError(f"{place}: {error}") from None


def _header(line: Line) -> dict[int, str]:
    """The role of each column, if the line heads a table."""
    roles = {at: role for at, text in line.written.items() if (role := _role_of(text))}
    moves = [at for at, role in roles.items() if role == "move"]
    if len(moves) > 1 and "hand" not in roles.values():  # as in "Play, Index, Action"
        roles[moves[0]] = "hand"
    named = [role for role in roles.values() if role != "other"]
    if not {"index", "move", "hand"} <= set(named) or any(map(read_code, line.cells.values())):
        return {}
    if twice := [role for role in named if named.count(role) > 1]:
        raise InputError(f"line {line.number}: two columns could be the {twice[0]}. Remove one.")
    return roles


def _by_role(line: Line, roles: dict[int, str], *, has_columns: bool) -> dict[str, str]:
    if roles and has_columns:
        return {role: line.cells[at] for at, role in roles.items() if at in line.cells}
    texts = list(line.cells.values())
    if roles and len(texts) == len(roles):
        return dict(zip(roles.values(), texts, strict=True))
    # With nothing to go by, the hand and the upcard come first, and then the others in any order.
    if len(texts) < 3:
        return {}
    *situation, one, other = texts
    move, index = (one, other) if _is_a_move(one) else (other, one)
    if _AGAINST.fullmatch(plain(" ".join(situation))) or len(situation) == 1:
        return {"hand": " ".join(situation), "move": move, "index": index}
    return {"hand": " ".join(situation[:-1]), "upcard": situation[-1], "move": move, "index": index}


def _is_a_move(text: str) -> bool:
    return bool(read_code(text)) or "insur" in plain(text)


def _is_meant_as_a_row(line: Line, cells: dict[str, str], is_under_a_header: bool) -> bool:
    """A title or a note is not. Anything that could be is read, or else refused."""
    if _is_a_move(cells.get("move", "")) and re.search(r"\d", cells.get("index", "")):
        return True
    is_hand = re.search(r"\d|insur|^[at],? ?[at]$", plain(cells.get("hand", "")))
    has_parts = len(line.written) > 1 and any(map(_is_a_move, line.cells.values()))
    is_short = len(cells.get("hand", "")) < 20
    return is_under_a_header and bool(has_parts or (is_hand and is_short and len(line.written) > 1))


def _read_row(cells: dict[str, str], notes: list[str]) -> list[Row]:
    if "index" not in cells:
        raise InputError("the count is missing.")
    index, rising, is_bare = _read_index(f"{cells.get('side', '')} {cells['index']}")
    if any("insur" in plain(cells.get(role, "")) for role in ("hand", "move", "kind")):
        if not rising:
            raise InputError("insurance is taken from a count up. Give that count.")
        return [Row(None, INSURE, index)]
    places = _read_cells(cells)
    move = _read_move(cells.get("move", ""), places[0])
    otherwise = _read_move(cells["otherwise"], places[0]) if "otherwise" in cells else None
    if move is otherwise:
        raise InputError(f"it says {move} on both sides of the index.")
    if move is HIT and is_bare and not otherwise:
        rising = False
        notes.append("A hit is made below its index, as in published lists.")
    return [Row(cell, move, index, rising, otherwise) for cell in places]


def _read_index(text: str) -> tuple[int, bool, bool]:
    """The lowest count above the line, whether the move is made there, and if that was unsaid."""
    words = re.sub(r"\b(true count|running count|tc|rc|if|when)\b", "", plain(text)).strip()
    words = re.sub(r"(?<=[<>=]) |^at (?=[-+\d])", "", words)
    if found := re.search(_NUMBER, words):
        number = float(found[0].replace(" ", "").replace(",", "."))
        around = words.replace(found[0], "#", 1)
        for pattern, rising, includes in _SIDES:
            if re.fullmatch(pattern, around) and abs(number) < WIDEST_COUNT:
                index = math.ceil(number) if rising == includes else math.floor(number) + 1
                return index, rising, around == "#"
    raise InputError(f'{quoted(text.strip())} is not a count. Write it like 3, -1 or "<0".')


def _read_cells(cells: dict[str, str]) -> list[Cell]:
    hand, upcard = cells.get("hand", ""), cells.get("upcard", "")
    if not upcard and (found := _AGAINST.fullmatch(plain(hand))):
        hand, upcard = found.groups()
    if not hand or not upcard:
        raise InputError(f"the {'upcard' if hand else 'hand'} is missing.")
    kind = read_heading(cells.get("kind", ""))
    for role, its_kind in (("is_soft", SOFT), ("is_pair", PAIRS)):
        if read_code(cells.get(role, "")) == YES or cells.get(role) == "1":
            kind = its_kind
    is_total = kind == PAIRS and hand.isdecimal() and len(hand) == 2 and int(hand) > TEN + 1
    label = read_label(hand, kind, by_totals=is_total)
    if not label or label.cards != (0,) or not set(label.hands) <= set(POSSIBLE[label.table]):
        raise InputError(f"{quoted(hand)} is not a hand. Write it like 16, A,8, soft 19 or T,T.")
    if not (value := read_upcard(upcard)):
        raise InputError(f"{quoted(upcard)} is not an upcard. Write 2 to 10, T or A.")
    return [Cell(label.table, number, min(value, TEN)) for number in label.hands]


def _read_move(text: str, cell: Cell) -> Action:
    move = _MOVES.get((read_code(text) or " ")[0])
    if not move:
        what = f"{quoted(text)} is not a move." if text else "the move is missing."
        raise InputError(f"{what} Write hit, stand, double, split or surrender.")
    if move is SPLIT and cell.table != PAIRS:
        raise InputError(f"{cell.row_name} cannot be split. Name the pair, like T,T.")
    return move
