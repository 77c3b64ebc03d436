"""Charts laid out as grids: a row for each hand, under a header of upcards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from blackjack.charts.chart import PAIRS, SOFT, UPCARDS
from blackjack.charts.reading.entries import CODE_HELP, Entry, Found
from blackjack.charts.reading.words import (
    NO,
    Label,
    is_filler,
    plain,
    read_code,
    read_heading,
    read_label,
    read_upcard,
)
from blackjack.engine.cards import TEN, value_name
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet
from blackjack.files.text import naming

_LONGEST_LABEL = 6  # words
_INSTRUCTION = re.compile(r"\b(hit|stand|double|split|surrender)\b")
_AGAINST = re.compile(r"\d.* (vs?\.?|versus|against) ")
Token = tuple[int, str]


@dataclass
class _Header:
    """The upcards over one grid, by column. Grids may stand side by side."""

    upcards: dict[int, int]
    heading: str | None
    corner: str
    has_rows: bool = False


def read_grids(sheet: Sheet, heading: str | None) -> Found:
    if sheet.has_columns and not _has_header(sheet) and _has_header(turned := _turn(sheet)):
        return replace(_Grids(turned, heading).read(), layout="a grid with a hand in each column")
    return _Grids(_mirror(sheet) if _labels_come_last(sheet) else sheet, heading).read()


def _labels_come_last(sheet: Sheet) -> bool:
    rows = [[read_code(text) for text in line.cells.values()] for line in sheet.lines]
    rows = [codes for codes in rows if sum(map(bool, codes)) >= TEN]
    return bool(rows) and _has_header(sheet) and all(row[0] and not row[-1] for row in rows)


def _mirror(sheet: Sheet) -> Sheet:
    last = max(max(line.cells) for line in sheet.lines)
    lines = [Line(n, {last - at: row[at] for at in reversed(row)}) for n, row in sheet.lines]
    return replace(sheet, lines=lines)


def _has_header(sheet: Sheet) -> bool:
    return any(next(_headers(list(line.cells.items())), None) for line in sheet.lines)


def _turn(sheet: Sheet) -> Sheet:
    columns: dict[int, dict[int, str]] = {}
    for line in sheet.lines:
        for column, text in line.cells.items():
            columns.setdefault(column, {})[line.number] = text
    lines = [Line(column + 1, columns[column]) for column in sorted(columns)]
    return replace(sheet, lines=lines, turned=True)


def _headers(tokens: list[Token]) -> Iterator[slice]:
    """Each run of tokens that names every upcard once."""
    cards, start = [read_upcard(text) for _, text in tokens], 0
    while start + TEN <= len(cards):
        for width in (13, TEN):
            if set(cards[start : start + width]) == set(range(1, width + 1)):
                yield slice(start, start + width)
                start += width - 1
                break
        start += 1


class _Grids:
    def __init__(self, sheet: Sheet, heading: str | None) -> None:
        self._sheet = sheet
        self._found = Found("a grid")
        self._headers: list[_Header] = []
        self._last_heading: Line | None = None
        self._headings: dict[int, str | None] = {0: heading}  # by column, for the next headers

    def read(self) -> Found:
        for line in self._sheet.lines:
            with naming(self._sheet.place(line)):
                self._read_line(line)
        if (last := self._last_heading) and self._found.entries:
            tables = {entry.label.table for entry in self._found.entries}
            if read_heading(last.text) in {SOFT, PAIRS} - tables:
                fault = f"{quoted(last.text)} has no rows under it. Put it above its table."
                raise InputError(f"{self._sheet.place(last)}: {fault}")
        return self._found

    def _read_line(self, line: Line) -> None:
        tokens, start = list(line.cells.items()), 0
        for run in _headers(tokens):
            self._add_header(tokens[run], self._rows(line, tokens[start : run.start]))
            start = run.stop
        rest = self._rows(line, tokens[start:])
        if start or not rest:
            return
        cards = {read_upcard(text) for _, text in rest} - {None}
        if len(cards) >= TEN - 3 and len(rest) <= 15 and len(rest) < 2 * len(cards):
            missing = [value_name(card) for card in UPCARDS if card not in cards] or ["some"]
            raise InputError(f"the header needs each upcard once. Check {', '.join(missing)}.")
        has_words = any(char.isalnum() for _, text in rest for char in text)
        if self._add_headings(rest):
            self._last_heading = line
        elif len(rest) == len(tokens) and has_words:
            self._skip(line)

    def _skip(self, line: Line) -> None:
        """Pass over a title or a note, unless it says how to play."""
        texts = list(line.cells.values())
        if sum(bool(re.fullmatch(r"\d+-(\d+|[at])", plain(text))) for text in texts[1:]) > 1:
            raise InputError("the header groups upcards. Give each upcard a column of its own.")
        words = plain(line.text)
        instructs = "deck" not in words and _INSTRUCTION.search(words)
        if instructs and self._found.entries and (_AGAINST.search(words) or read_label(texts[0])):
            raise InputError(
                f"{quoted(line.text)} is a rule in words. Write it as a row, or remove it."
            )
        self._found.skipped.append(line)
        for header in self._headers:
            if header.has_rows and not is_filler(
                line.text
            ):  # it may be the title of something else
                header.heading = None

    def _add_headings(self, tokens: list[Token]) -> bool:
        """One heading, perhaps of several words, or one over each of the grids side by side."""
        if whole := read_heading(" ".join(text for _, text in tokens)):
            headings = {tokens[0][0]: whole}
        else:
            headings = {place: kind for place, text in tokens if (kind := read_heading(text))}
            if len(headings) < len(tokens):
                return False
        self._headings |= headings
        for place, heading in headings.items():
            if header := self._header_at(place):
                header.heading, header.has_rows = heading, False
        return True

    def _add_header(self, run: list[Token], before: list[Token]) -> None:
        upcards = {place: read_upcard(text) or 0 for place, text in run}
        first, last = run[0][0], run[-1][0]
        above = [self._headings.pop(place) for place in list(self._headings) if place <= last]
        older = [h for h in self._headers if min(h.upcards) <= last and first <= max(h.upcards)]
        # A header that is only repeated leaves the heading as it was.
        corner = _joined(before)
        kept = [
            h.heading for h in older if h.corner == corner or is_filler(corner) or not h.has_rows
        ]
        headings = [*kept, *above, read_heading(corner)]
        self._headers = [header for header in self._headers if header not in older]
        self._headers.append(_Header(upcards, next(filter(None, reversed(headings)), None), corner))

    def _header_at(self, place: int) -> _Header | None:
        """The header of the grid that this column belongs to, or that its label stands before."""
        reaching = [header for header in self._headers if place <= max(header.upcards)]
        if reaching:
            return min(reaching, key=lambda header: max(header.upcards))
        return max(self._headers, key=lambda header: max(header.upcards), default=None)

    def _rows(self, line: Line, tokens: list[Token]) -> list[Token]:
        """Take the rows off the front of the tokens, and return what is left."""
        while tokens and (taken := self._row(line, tokens)):
            tokens = tokens[taken:]
        return tokens

    def _row(self, line: Line, tokens: list[Token]) -> int:
        """Read the row that the tokens start with, if they do, and say how many it took."""
        header = self._header_at(tokens[0][0])
        heading = header.heading if header else next(reversed(self._headings.values()), None)
        for size in _label_sizes(tokens):
            if label := read_label(_joined(tokens[:size]), heading):
                if header and size > 1 and (group := read_heading(tokens[0][1])):
                    header.heading = group  # a name in the first column holds for the rows below
                return size + self._take_cells(line, label, tokens[size:], header)
        codes = [read_code(text) for _, text in tokens[: _LONGEST_LABEL + TEN]]
        for start in range(len(codes) - 6):
            texts = {text for _, text in tokens[start : start + 7]}
            if all(codes[start : start + 7]) and len(texts) < 7:  # a legend repeats nothing
                fault = f"{quoted(_joined(tokens[:start]))} is not a hand" if start else "no label"
                raise InputError(f"{fault}. Label rows like 16, 13-16, A,7, soft 18 or 8,8.")
        return 0

    def _take_cells(
        self, line: Line, label: Label, tokens: list[Token], header: _Header | None
    ) -> int:
        codes = next((i for i, (_, text) in enumerate(tokens) if not read_code(text)), len(tokens))
        self._last_heading = None
        if header:
            upcards, header.has_rows = list(header.upcards.values()), True
            self._headings.clear()
        else:
            self._found.headless = True
            upcards = [*UPCARDS[:-1], *(range(11, 14) if codes == 13 else ()), UPCARDS[-1]]
        texts = [text for _, text in tokens[: len(upcards)]]
        taken = len(texts)
        if header and self._sheet.has_columns and codes < len(upcards):  # perhaps a cell is blank
            inside = [place for place, _ in tokens if place <= max(header.upcards)]
            if inside and inside[0] >= min(header.upcards) and not _pushed_over(line, header):
                texts, taken = [line.cells.get(place, "") for place in header.upcards], len(inside)
        extra = codes > len(upcards) and not self._starts_row(tokens[taken:])
        if len(texts) < len(upcards) or extra:
            raise InputError(f"the row has {codes} moves, but there are {len(upcards)} upcards.")
        may_be_blank = label.surrenders or (label.table == PAIRS and self._is_ticked(texts))
        for upcard, text in zip(upcards, texts, strict=True):
            code = read_code(text) if text else NO if may_be_blank else None
            if not code:
                fault = f"{quoted(text)} is not a move" if text else "the cell is empty"
                raise InputError(f"against {value_name(min(upcard, TEN))}, {fault}. {CODE_HELP}")
            entry = Entry(label, min(upcard, TEN), code, self._sheet.place(line))
            self._found.entries.append(entry)
        return taken

    @staticmethod
    def _is_ticked(texts: list[str]) -> bool:
        """Whether a row marks only where to split, and leaves the rest blank."""
        return all((read_code(text) or "?")[0] in "YP" for text in texts if text)

    @staticmethod
    def _starts_row(tokens: list[Token]) -> bool:
        """Such as "split 8", whose first word is also a code."""
        return len(tokens) > 1 and not read_code(tokens[1][1]) and bool(read_heading(tokens[0][1]))


def _label_sizes(tokens: list[Token]) -> list[int]:
    """How many tokens a row's label may be, likeliest first: before a code, or a misspelt one."""
    sure, unsure = [], []
    for size in range(1, min(_LONGEST_LABEL + 1, len(tokens))):
        cells = [text for _, text in tokens[size : size + TEN]]
        known = sum(read_code(text) is not None for text in cells)
        if read_code(cells[0]):
            sure += [size] * (2 * known > len(cells))
            break
        if known > TEN // 2 or (len(cells) == TEN and all(len(text) <= 3 for text in cells)):
            unsure.append(size)
    return sure + unsure[::-1]


def _pushed_over(line: Line, header: _Header) -> bool:
    """Whether a comma in the label, as in 8,8, has moved the row's cells out of their columns."""
    first = line.cells.get(min(header.upcards), "")
    return read_upcard(first) is not None


def _joined(tokens: list[Token]) -> str:
    return " ".join(text for _, text in tokens)
