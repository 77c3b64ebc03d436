"""Charts laid out with one cell a line: a hand, an upcard and a move."""

from blackjack.charts.chart import HARD, PAIRS, SOFT
from blackjack.charts.reading.blocks import Block, Found, Heading, Row
from blackjack.charts.reading.labels import names_a_hand
from blackjack.charts.reading.words import NO, YES, plain, read_code, read_heading, read_upcard
from blackjack.engine.cards import TEN
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet

_COLUMN_NAMES = {
    "count": ("truecount", "runningcount", "index", "tc", "rc"),
    SOFT: ("soft", "usable"),
    PAIRS: ("pair", "cansplit"),
    "upcard": ("dealer", "upcard", "up", "house", "against", "vs"),
    "move": ("action", "move", "play", "decision", "strategy", "code", "choice"),
    "table": ("type", "kind", "table", "category", "section"),
    "hand": ("player", "hand", "total", "cards"),
}
_LATEST_HEADER = 20
Columns = dict[str | None, int]
"""Which of a line's fields has each role."""


def read_listing(sheet: Sheet, heading: Heading) -> Found | None:
    """A chart with one cell a line, if the sheet is one."""
    if _has_rows(sheet):
        return None
    for number, line in enumerate(sheet.lines[:_LATEST_HEADER]):
        columns = {_column_role(text): field for field, text in enumerate(line.cells.values())}
        below = sheet.lines[number + 1 :]
        if {"hand", "upcard"} <= set(columns) and len(line.cells) < TEN and _are_short(below):
            return _Listing(sheet, line, columns, heading).read_under_header(number)
    bare = [line for line in sheet.lines if _is_hand_upcard_move(line)]
    if 2 * len(bare) > len(sheet.lines):
        return _Listing(sheet, bare[0], {"hand": 0, "upcard": 1, "move": 2}, heading).read(
            sheet.lines
        )
    return None


def _is_hand_upcard_move(line: Line) -> bool:
    texts = list(line.cells.values())
    return len(texts) == 3 and bool(read_upcard(texts[1]) and read_code(texts[2]))


def _has_rows(sheet: Sheet) -> bool:
    """Whether some line holds a grid's row of moves."""
    return any(
        sum(read_code(text) is not None for text in line.cells.values()) >= TEN
        for line in sheet.lines
    )


def _are_short(lines: list[Line]) -> bool:
    return 2 * sum(2 <= len(line.cells) < TEN for line in lines) > len(lines) or not lines


class _Listing:
    """`model` is a line whose cells stand in the listing's columns."""

    def __init__(self, sheet: Sheet, model: Line, columns: Columns, heading: Heading) -> None:
        self._sheet = sheet
        self._model = model
        self._columns = columns
        self._heading = heading
        self._block = Block()
        self._found = Found("one cell a line", [self._block])

    def read_under_header(self, header: int) -> Found:
        names = list(self._model.cells.values())
        if fault := _header_fault(names, self._columns):
            self._block.fault = f"{self._sheet.place(self._model)}: {fault}"
            return self._found
        used = {field for role, field in self._columns.items() if role}
        for field, name in enumerate(names):
            if field not in used:
                self._found.notes.append(f"Ignored the column {quoted(name)}.")
        self._found.other_lines = self._sheet.lines[:header]
        below = self._sheet.lines[header:]
        return self.read([line for line in below if line.cells != self._model.cells])

    def read(self, lines: list[Line]) -> Found:
        places, hand = list(self._model.cells), self._columns["hand"]
        for line in lines:
            texts = _fields(line, places, hand, self._sheet.has_columns)
            fields = {role: texts[field] for role, field in self._columns.items()}
            if len(line.cells) == 1 and (kind := read_heading(line.text)):
                self._heading = Heading(kind)
            elif names_a_hand(fields["hand"]) or read_code(fields["move"]):
                self._add_row(fields, self._sheet.place(line))
            else:
                self._found.other_lines.append(line)
        return self._found

    def _add_row(self, fields: dict[str | None, str], place: str) -> None:
        try:
            row = _row(fields, self._heading, place)
        except InputError as error:
            self._block.fault = self._block.fault or f"{place}: {error}"
            row = Row(fields["hand"], self._heading, [(0, fields["move"])], place)
        self._block.rows.append(row)


def _header_fault(names: list[str], columns: Columns) -> str | None:
    # A first column named "index" only numbers the lines.
    if "count" in columns and (columns["count"] > 0 or plain(names[0]) != "index"):
        fault = f"the column {quoted(names[columns['count']])} makes this a list of indices"
        return f"{fault}. A chart has one move for each hand, at any count."
    return None if "move" in columns else "there is no column of moves."


def _column_role(text: str) -> str | None:
    name = plain(text).replace(" ", "")
    if name == "count":
        return name
    if "hard" in name:  # such as "hard/soft", which holds words and not yes or no
        return "table"
    for role, words in _COLUMN_NAMES.items():
        if any(_is_named(name, word) for word in words):
            return role
    return None


def _is_named(name: str, word: str) -> bool:
    if word == "play":
        name = name.replace("player", "")
    return name == word or (len(word) > 2 and word in name)


def _fields(line: Line, places: list[int], hand: int, has_columns: bool) -> list[str]:
    """A line's text under each column. One more than fits is a pair's comma without quotes."""
    texts = list(line.cells.values())
    if len(texts) == len(places) + 1 and read_upcard(texts[hand + 1]):
        return [*texts[:hand], f"{texts[hand]},{texts[hand + 1]}", *texts[hand + 2 :]]
    if has_columns:
        return [line.cells.get(place, "") for place in places]
    return texts + [""] * len(places)


def _is_true(text: str) -> bool:
    answer = {"1": YES, "0": NO, "": NO, "NA": NO}.get(text) or read_code(text)
    if answer not in (YES, NO):
        raise InputError(f"{quoted(text)} is not yes or no.")
    return answer == YES


def _row(fields: dict[str | None, str], heading: Heading, place: str) -> Row:
    label = fields["hand"]
    if kind := fields.get("table"):
        heading = Heading(read_heading(kind))
        if not heading.kind:
            raise InputError(f"{quoted(kind)} is not hard, soft, pair or surrender.")
    if SOFT in fields and _is_true(fields[SOFT]):
        heading = Heading(SOFT)
    elif SOFT in fields and heading.kind == SOFT:
        heading = Heading(HARD)
    if PAIRS in fields and _is_true(fields[PAIRS]) and label.isdecimal():
        label = "A,A" if heading.kind == SOFT else f"{label}d"  # a pair, by its total
    if not (upcard := read_upcard(fields["upcard"])):
        raise InputError(f"{quoted(fields['upcard'])} is not an upcard.")
    if not fields["move"]:
        raise InputError("the line has no move.")
    return Row(label, heading, [(min(upcard, TEN), fields["move"])], place)
