"""A file of any tabular kind, as numbered lines of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import NamedTuple

from blackjack.errors import InputError, quoted

MOST_LINES = 5000
MOST_CELLS = 100_000
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_WORD = re.compile(r"[^\s|│┃║]+")


class Line(NamedTuple):
    """`cells` holds those that are not empty, by column, or by offset in text with spaces."""

    number: int
    cells: dict[int, str]

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


@dataclass(frozen=True)
class Sheet:
    kind: str
    lines: list[Line]
    name: str = ""
    has_columns: bool = True
    turned: bool = False

    def place(self, line: Line) -> str:
        word = "column" if self.turned else "row" if self.name else "line"
        return f"sheet {quoted(self.name)}, " * bool(self.name) + f"{word} {line.number}"


def lines_of(rows: Iterable[tuple[int, Iterable[tuple[int, str]]]]) -> list[Line]:
    """Keep what is not blank, and stop as soon as there is far too much."""
    lines, total = [], 0
    for number, row in rows:
        if cells := {place: text.strip() for place, text in row if text.strip()}:
            lines.append(Line(number, cells))
        total += len(cells)
        if len(lines) > MOST_LINES or total > MOST_CELLS:
            raise InputError("there are far too many lines or cells for a chart.")
    return lines


def split_text(text: str, is_wanted: Callable[[str], bool]) -> Sheet:
    """Split text in whichever way yields the most wanted cells."""
    text = _COLOUR_CODE.sub("", text)
    if re.search(r"<tr[\s>]", text, re.IGNORECASE):
        table = _HtmlTable()
        table.feed(text)
        return Sheet("HTML", lines_of((number, enumerate(row)) for number, row in table.rows))
    numbered = enumerate(text.split("\n"), start=1)
    words = (
        (n, ((word.start(), word[0]) for word in _WORD.finditer(line))) for n, line in numbered
    )
    sheets = [
        Sheet(f"text with {name}", lines_of(_separated(text, separator)))
        for separator, name in _SEPARATORS.items()
        if separator in text
    ]
    sheets.append(Sheet("text with spaces", lines_of(words), has_columns=False))

    def fit(sheet: Sheet) -> float:
        # Spaces also split cells of several words, so they must do clearly better to be chosen.
        wanted = sum(is_wanted(text) for line in sheet.lines for text in line.cells.values())
        return wanted if sheet.has_columns else wanted / 2.5

    return max(sheets, key=fit)


def _separated(text: str, separator: str) -> Iterator[tuple[int, Iterable[tuple[int, str]]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error:  # a stray quote must not swallow the lines after it
        rows = [(n, line.split(separator)) for n, line in enumerate(text.split("\n"), start=1)]
    return ((number, enumerate(row)) for number, row in rows)


class _HtmlTable(HTMLParser):
    """The rows of all tables. A heading or a caption is a row of one cell."""

    _TITLES = ("caption", "h1", "h2", "h3", "h4")

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[str]]] = []
        self._in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr" or tag in self._TITLES:
            self.rows.append((self.getpos()[0], []))
        if tag in ("td", "th", *self._TITLES) and self.rows:
            self.rows[-1][1].append("")
            self._in_cell = True

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table", *self._TITLES):
            self._in_cell = False

    def handle_data(self, data: str) -> None:
        if self._in_cell and self.rows[-1][1]:
            self.rows[-1][1][-1] += data
