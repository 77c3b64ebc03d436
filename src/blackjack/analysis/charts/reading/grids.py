"""Charts laid out as grids: a row for each hand, under a header of upcards."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from blackjack.analysis.charts.chart import PAIRS, SOFT
from blackjack.analysis.charts.reading.entries import Block, Caption, Row, SheetContents
from blackjack.analysis.charts.reading.labels import names_a_hand
from blackjack.analysis.charts.reading.words import (
    JACK,
    KING,
    is_filler,
    is_number,
    plain,
    read_code,
    read_heading,
    read_hint,
    read_upcard,
)
from blackjack.engine.cards import TEN, value_name
from blackjack.engine.columns import UPCARDS
from blackjack.errors import InputError
from blackjack.files.sheets import Line, Sheet
from blackjack.files.workbook import UNSAVED

_LONGEST_LABEL = 6  # words
_MOST_LABELS = 50
_MOST_OF_A_ROW = 7
"""A line with this many upcards or moves is meant as a header or a row."""
Token = tuple[int, str]
"""A cell's column and text."""
CellTest = Callable[[str], bool]


@dataclass
class _Header:
    """A chart grid's header line: its upcards by column, and the `block` collecting its rows."""

    upcards: dict[int, int]
    heading: Caption
    corner: str = ""
    fault: str = ""
    block: Block | None = field(default=None, compare=False)
    is_over: bool = False
    """Whether other text has come since its last row, so that what follows may not be a row."""


def read_grids(
    sheet: Sheet, heading: Caption, is_index: CellTest = lambda _: False
) -> SheetContents:
    """Find the hand-by-upcard grids on a sheet: stacked, side by side, transposed or mirrored. A
    grid's cells are moves, or text that `is_index` accepts as a count index."""
    sheet = _without_empty_columns(_without_line_numbers(sheet))
    if sheet.has_columns and not _has_header(sheet):
        turned = _without_empty_columns(sheet.turn())
        if _has_header(turned):
            return _Grids(turned, heading, "a grid with a hand in each column", is_index).read()
    if _labels_come_last(sheet):
        sheet = sheet.mirror()
    return _Grids(sheet, heading, "a grid", is_index).read()


def _without_line_numbers(sheet: Sheet) -> Sheet:
    """Drop a first column that numbers the rows from 0, as a saved data frame has."""
    rows = sheet.lines[1:]
    is_numbered = all(line.cells.get(0) == str(number) for number, line in enumerate(rows))
    if not rows or not is_numbered or any(read_code(line.cells.get(1, "H")) for line in rows):
        return sheet
    lines = [Line(n, {at: text for at, text in cells.items() if at}) for n, cells, _ in sheet.lines]
    return sheet.holding([line for line in lines if line.cells])


def _without_empty_columns(sheet: Sheet) -> Sheet:
    """The sheet, less any numbers in a header that stand above empty columns. An array saved to a
    file may number all its columns, even the unused ones."""

    def numbers_columns(line: Line) -> bool:
        return sheet.has_columns and sum(map(str.isdecimal, line.written.values())) > TEN

    used = {at for line in sheet.lines if not numbers_columns(line) for at in line.cells}
    lines = []
    for line in sheet.lines:
        kept = {at: text for at, text in line.cells.items() if at in used}
        is_trimmed = numbers_columns(line) and len(kept) >= TEN
        lines.append(line._replace(cells=kept) if is_trimmed else line)
    return sheet.holding(lines)


def _labels_come_last(sheet: Sheet) -> bool:
    lines = [[read_code(text) for text in line.cells.values()] for line in sheet.lines]
    rows = [codes for codes in lines if len(codes) - codes.count(None) >= TEN]
    return bool(rows) and _has_header(sheet) and all(row[0] and not row[-1] for row in rows)


def _has_header(sheet: Sheet) -> bool:
    return any(map(is_header, sheet.lines))


def is_header(line: Line) -> bool:
    """Whether a line is a header of upcards, as opposed to a list of hands such as pairs."""
    tokens = list(line.written.items())
    if not (runs := list(_headers(tokens))):
        return False
    others = tokens[: runs[0].start] + tokens[runs[-1].stop :]
    return sum(names_a_hand(text) for _, text in others[:_MOST_LABELS]) < _MOST_OF_A_ROW


def _headers(tokens: list[Token]) -> Iterator[slice]:
    """Yield each slice of a line's cells that names every upcard once, with or without J, Q, K."""
    cards = [read_upcard(text) for _, text in tokens]
    start = 0
    while start + TEN <= len(cards):
        for width in (KING, TEN):
            if cards[start] and set(cards[start : start + width]) == set(range(1, width + 1)):
                yield slice(start, start + width)
                start += width - 1
                break
        start += 1


class _Grids:
    def __init__(self, sheet: Sheet, heading: Caption, layout: str, is_index: CellTest) -> None:
        self._sheet = sheet
        self._is_index = is_index
        self._contents = SheetContents(layout, has_header=_has_header(sheet))
        self._headers: list[_Header] = []
        self._no_header = _Header({}, heading)
        self._headings_above: dict[int, Caption] = {0: heading}  # by column, for the next headers
        self._unused_heading: Line | None = None

    def read(self) -> SheetContents:
        for line in self._sheet.lines:
            self._read_line(line)
        last = self._unused_heading
        if last and self._contents.blocks and read_heading(last.text) in (SOFT, PAIRS):
            self._contents.stray_heading = last
        return self._contents

    def _read_line(self, line: Line) -> None:
        if not line.text.strip("-: "):  # a ruled line, though a dash alone may mean "no"
            return
        tokens = self._tokens(line)
        start = 0
        for run in _headers(tokens):
            corner = self._take_rows(line, tokens[start : run.start])
            upcards = {at: read_upcard(text) or 0 for at, text in tokens[run]}
            self._add_header(upcards, _joined(corner))
            start = run.stop
        rest = self._take_rows(line, tokens[start:])
        if start or not rest:
            return
        if upcards := _few_upcards(rest):
            self._add_header(upcards, _joined(rest[: -len(upcards)]))
        elif fault := _header_fault(rest):
            self._add_header({at: 0 for at, _ in rest}, "", f"{self._sheet.place(line)}: {fault}")
        elif self._add_headings(rest):
            self._unused_heading = line
        elif any(char.isalnum() for _, text in rest for char in text):
            if len(rest) == len(tokens) and not is_filler(line.text):
                self._add_title(rest)
            self._contents.other_lines.append(Line(line.number, dict(rest)))

    def _tokens(self, line: Line) -> list[Token]:
        """The line's cells as (column, text). A move merged across several upcards is repeated for
        each, and other merged text appears once."""
        if not line.copies:
            return list(line.cells.items())
        tokens: list[Token] = []
        follows_a_hand = spreads = False
        for at, text in line.cells.items():
            header = self._header_at(at)
            is_under_upcard = at in header.upcards or not self._contents.has_header
            if at in line.copies or at + 1 in line.copies:  # across upcards, it goes without saying
                text = re.sub(r"(?i)^always ", "", text)
            if at not in line.copies:
                is_in_a_table = is_under_upcard and not header.is_over
                spreads = follows_a_hand and is_in_a_table and read_code(text) is not None
                follows_a_hand = follows_a_hand or names_a_hand(text)
                tokens.append((at, text))
            elif spreads and is_under_upcard:
                tokens.append((at, text))
        return tokens

    # Headers and headings

    def _add_header(self, upcards: dict[int, int], corner: str, fault: str = "") -> None:
        first, last = min(upcards), max(upcards)
        replaced = [h for h in self._headers if min(h.upcards) <= last and first <= max(h.upcards)]
        # A header that is only repeated leaves the heading as it was.
        headings = [
            older.heading
            for older in replaced
            if older.corner == corner or is_filler(corner) or not older.block
        ]
        for column in [column for column in self._headings_above if column <= last]:
            headings.append(self._headings_above.pop(column))
        headings.append(heading_of(corner))
        heading = next((heading for heading in reversed(headings) if heading.kind), Caption())
        self._headers = [header for header in self._headers if header not in replaced]
        self._headers.append(_Header(upcards, heading, corner, fault))
        if fault:
            self._block_of(self._headers[-1])

    def _add_headings(self, tokens: list[Token]) -> bool:
        """Record a line's cells as a table heading, such as "Soft", or as one for each of several
        grids side by side. Return False if they are not headings."""
        if kind := read_heading(_joined(tokens)):
            kinds = {tokens[0][0]: kind}
        else:
            kinds = {at: kind for at, text in tokens if (kind := read_heading(text))}
            if len(kinds) < len(tokens) or all(read_code(text) for _, text in tokens):
                return False
        for column, kind in kinds.items():
            self._start_section(column, Caption(kind))
        return True

    def _add_title(self, tokens: list[Token]) -> None:
        """Handle a line of free text: end the tables above, and note any table type it hints at."""
        for header in (*self._headers, self._no_header):
            if header.block:
                header.heading = Caption()
                header.block = None
                header.is_over = True
        if len(tokens) > 1 and read_code(tokens[0][1]):  # a legend, such as "P  Split"
            return
        titles = tokens if self._sheet.has_columns else [(tokens[0][0], _joined(tokens))]
        for column, text in titles:
            is_named = self._headings_above.get(column, Caption()).kind and self._unused_heading
            if not is_named and (heading := heading_of(text)).kind:
                self._start_section(column, Caption(heading.kind, text))

    def _start_section(self, column: int, heading: Caption) -> None:
        self._headings_above[column] = heading
        header = self._header_at(column)
        header.heading = heading
        header.block = None
        header.is_over = False

    def _header_at(self, column: int) -> _Header:
        """The header of the grid that a column is in, or else of the next grid to its right."""
        from_the_left = sorted(self._headers, key=lambda header: max(header.upcards))
        for header in from_the_left:
            if column <= max(header.upcards):
                return header
        return from_the_left[-1] if from_the_left else self._no_header

    def _block_of(self, header: _Header) -> Block:
        if not header.block:
            header.block = Block(fault=header.fault, headless=not header.upcards)
            self._contents.blocks.append(header.block)
        return header.block

    # Rows

    def _take_rows(self, line: Line, tokens: list[Token]) -> list[Token]:
        """Record the chart rows at the start of a line's cells, and return the cells left over."""
        while tokens and (taken := self._take_row(line, tokens)):
            tokens = tokens[taken:]
        return tokens

    def _take_row(self, line: Line, tokens: list[Token]) -> int:
        """Record the chart row that starts `tokens`, a line's cells. Return the number of cells
        used, or 0 if no row starts there."""
        header = self._header_at(tokens[0][0])
        size = _label_size(tokens, self._is_index)
        if size is None:
            return 0
        if size > 1 and (kind := read_heading(tokens[0][1])):
            header.heading = Caption(kind)  # a name in the first column holds for the rows below
        block, place = self._block_of(header), self._sheet.place(line)
        header.is_over = False
        self._unused_heading = None
        self._headings_above.clear()
        try:
            cells, taken = self._cells(line, tokens[size:], header)
        except InputError as fault:
            block.fault = block.fault or f"{place}: {fault}"
            cells, taken = [(0, text) for _, text in tokens[size:]], len(tokens)
        block.rows.append(Row(_joined(tokens[:size]), header.heading, cells, place))
        return size + taken

    def _cells(
        self, line: Line, tokens: list[Token], header: _Header
    ) -> tuple[list[tuple[int, str]], int]:
        """A chart row's (upcard, text) pairs, and how many of the cells in `tokens` they used."""
        moves = _leading_moves(tokens, self._is_index)
        upcards = list(header.upcards.values())
        if not upcards:
            faces = range(JACK, KING + 1) if moves == KING else ()
            upcards = [*UPCARDS[:-1], *faces, UPCARDS[-1]]
        texts = [text for _, text in tokens[: len(upcards)]]
        taken = len(texts)
        if self._is_in_columns(line, tokens, header, moves):  # so a blank cell can be seen
            last = max(header.upcards)
            by_column = dict(tokens)
            texts = [by_column.get(column, "") for column in header.upcards]
            taken = sum(column <= last for column in by_column)
            if last + 1 not in by_column:  # what stands past a gap is no part of the row
                moves = min(moves, taken)
        is_too_long = moves > len(upcards) and not _label_size(tokens[taken:], self._is_index)
        if len(texts) < len(upcards) or is_too_long:
            raise InputError(f"the row has {moves} moves, but there are {len(upcards)} upcards.")
        return [(min(up, TEN), text) for up, text in zip(upcards, texts, strict=True)], taken

    def _is_in_columns(self, line: Line, tokens: list[Token], header: _Header, moves: int) -> bool:
        """Whether a row's cells line up with the header's upcards. A comma in the label, as in 8,8,
        or a header with no cell above the labels can shift them."""
        if not self._sheet.has_columns or not header.upcards:
            return False
        first, start = min(header.upcards), tokens[0][0]
        if start == first:
            return True
        return moves < len(header.upcards) and first not in line.cells and start in header.upcards


def heading_of(title: str) -> Caption:
    if kind := read_heading(title):
        return Caption(kind)
    return Caption(read_hint(title), title)


def _few_upcards(tokens: list[Token]) -> dict[int, int]:
    """Parse a header with only a few upcards, as a surrender table may have, into {column: upcard}.
    Return {} if the cells are no such header."""
    cards = [read_upcard(text) or 0 for _, text in tokens]
    corner = max((at + 1 for at, card in enumerate(cards) if not card), default=0)
    upcards = cards[corner:]
    in_order = [card for card in UPCARDS if card in upcards]
    could_be = corner <= 1 and 2 <= len(upcards) < _MOST_OF_A_ROW and upcards == in_order
    if not could_be or names_a_hand(_joined(tokens[:corner])):
        return {}
    return {at: card for (at, _), card in zip(tokens[corner:], upcards, strict=True)}


def _header_fault(tokens: list[Token]) -> str | None:
    """What is wrong with a line that looks like a header but is not a valid one."""
    texts = [text for _, text in tokens]
    if sum(bool(re.fullmatch(r"\d+-(\d+|[at])", plain(text))) for text in texts[1:]) > 1:
        return "the header groups upcards. Give each upcard a column of its own."
    cards = {read_upcard(text) for text in texts} - {None}
    if len(cards) >= _MOST_OF_A_ROW and len(tokens) < min(2 * len(cards), KING + 3):
        missing = [value_name(card) for card in UPCARDS if card not in cards]
        return f"the header needs each upcard once. Check {', '.join(missing) or 'them'}."
    return None


def _label_size(tokens: list[Token], is_index: CellTest) -> int | None:
    """How many of a line's leading cells make up a hand's label, or None if they start no row. A
    label ends before a move, or before text short enough to be a misspelt move."""
    sure, unsure = [], []
    for size in range(1, min(_LONGEST_LABEL + 1, len(tokens))):
        cells = [text for _, text in tokens[size : size + TEN]]
        moves = sum(read_code(text) is not None or text == UNSAVED for text in cells)
        if moves == TEN and len(set(cells)) < _MOST_OF_A_ROW:
            return size
        # A row of calculations ends with its numbers, or it would run into a chart beside it.
        is_calculation = len(cells) == TEN and all(map(is_number, cells))
        is_mostly_moves = 2 * (moves + sum(map(is_index, cells))) > len(cells)
        if is_calculation or (is_mostly_moves and (read_code(cells[0]) or is_index(cells[0]))):
            sure.append(size)
        if read_code(cells[0]) or (is_calculation and names_a_hand(_joined(tokens[:size]))):
            break
        if moves > TEN // 2 or (len(cells) == TEN and all(len(text) <= 3 for text in cells)):
            unsure.append(size)
    for size in (*sure, *reversed(unsure)):
        if names_a_hand(_joined(tokens[:size])):
            return size
    # So many moves make a row whatever stands before them, unless no two are alike: a legend.
    for size in range(min(_LONGEST_LABEL + 1, len(tokens))):
        cells_after = tokens[size : size + _MOST_OF_A_ROW]
        kinds = len({text for _, text in cells_after})
        if _leading_moves(cells_after, is_index) == _MOST_OF_A_ROW > kinds:
            return size
    return None


def _leading_moves(tokens: list[Token], is_index: CellTest) -> int:
    for count, (_, text) in enumerate(tokens):
        if not (read_code(text) or is_index(text)):
            return count
    return len(tokens)


def _joined(tokens: list[Token]) -> str:
    return " ".join(text for _, text in tokens)
