"""Reads a tabular file (CSV, Excel, HTML, Markdown or plain text), detecting its format."""

import csv
import io
import re
from collections.abc import Callable
from functools import cache, partial

from blackjack.errors import InputError
from blackjack.files.markup import read_html, read_markdown
from blackjack.files.sheets import USUAL_SIZE, LineCollector, Sheet, Size, TooLargeError
from blackjack.files.text import check_size, decode
from blackjack.files.workbook import is_workbook, read_workbook

_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_WORD = re.compile(r"[^\s|│┃║]+")
_HTML_ROW = re.compile(r"<tr[\s>]", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"-:? *\| *:?-")
_FEWEST_WANTED = 10
_SPACES_HANDICAP = 2.5
"""Divides the score of a table parsed at spaces, which also split cells of several words."""


def read_sheets(
    data: bytes,
    is_wanted: Callable[[str], bool],
    read_first: Callable[[str], Sheet | None] = lambda _text: None,
    *,
    largest: Size = USUAL_SIZE,
    needs_columns: bool = False,
) -> list[Sheet]:
    """Detect a file's format, and return its tables as `Sheet`s of text cells.

    A text file is first given to `read_first`, the caller's own parser. If that returns None, each
    likely format is tried, and the one with the most cells that pass `is_wanted` is used. With
    `needs_columns`, splitting at spaces is tried only when no other format is possible.
    """
    check_size(data, USUAL_SIZE.megabytes if is_workbook(data) else largest.megabytes)
    if data.startswith(_PICTURES):
        raise InputError("this is a picture or a PDF, and only text can be read.")
    if is_workbook(data):
        return read_workbook(data)
    text = decode(data)
    if not text.strip():
        raise InputError("the file is empty.")
    return [read_first(text) or _split_text(text, cache(is_wanted), largest, needs_columns)]


def _split_text(
    text: str, is_wanted: Callable[[str], bool], largest: Size, needs_columns: bool
) -> Sheet:
    """Parse text as a table in each likely format. Return the one with most `is_wanted` cells."""
    text = _COLOUR_CODE.sub("", text)
    if text.count("\n") > 10 * largest.lines:
        raise TooLargeError(largest)
    readers: list[Callable[[str], Sheet]] = []
    if _HTML_ROW.search(text):
        readers.append(read_html)
    if _MARKDOWN_RULE.search(text):
        readers.append(read_markdown)
    marks = [mark for mark in _SEPARATORS if mark in text]
    readers += [partial(_split_at, separator=mark, largest=largest) for mark in marks]
    if not (needs_columns and readers):
        readers.append(_split_at_spaces)

    sheets, refusal = [], None
    for read in readers:
        try:
            sheets.append(read(text))
        except InputError as error:
            refusal = refusal or error
    marked_up = [sheet for sheet in sheets if sheet.kind in ("HTML", "Markdown")]
    in_tables = {line.number for sheet in marked_up for line in sheet.lines if len(line.cells) > 1}
    scores = [
        _score(sheet, is_wanted, set() if sheet in marked_up else in_tables) for sheet in sheets
    ]
    if refusal and max(scores, default=0) < _FEWEST_WANTED:
        raise refusal
    return sheets[scores.index(max(scores))]


def _score(sheet: Sheet, is_wanted: Callable[[str], bool], in_tables: set[int]) -> float:
    """Score one way of parsing a file, by counting the cells that pass `is_wanted`.

    `in_tables` holds the line numbers of any HTML or Markdown tables in the file.
    """
    score = 0
    for line in sheet.lines:
        wanted = sum(map(is_wanted, line.cells.values()))
        # Neither the words within a table's cells, nor the prose around it, make a better table.
        is_taken = line.number in in_tables and not sheet.has_columns
        is_prose = bool(in_tables) and 2 * wanted <= len(line.cells)
        if len(line.cells) > 1 and not is_taken and not is_prose:
            score += wanted
    return score if sheet.has_columns else score / _SPACES_HANDICAP


def _split_at(text: str, separator: str, largest: Size) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error:  # a stray quote must not swallow the lines after it
        rows = list(enumerate((line.split(separator) for line in text.split("\n")), start=1))
    grid = LineCollector(largest)
    for number, row in rows:
        for column, cell in enumerate(row):
            if cell:
                grid.put(number, column, cell)
    return Sheet(f"text with {_SEPARATORS[separator]}", grid.lines())


def _split_at_spaces(text: str) -> Sheet:
    grid = LineCollector()
    for number, line in enumerate(text.split("\n"), start=1):
        for word in _WORD.finditer(line):
            grid.put(number, word.start(), word[0])
    return Sheet("text with spaces", grid.lines(), has_columns=False)
