"""Text whose cells stand between separators or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from blackjack.errors import InputError
from blackjack.files.markup import read_html, read_markdown
from blackjack.files.sheets import MOST_LINES, Grid, Sheet, TooLargeError

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_WORD = re.compile(r"[^\s|│┃║]+")
_HTML_ROW = re.compile(r"<tr[\s>]", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"-:? *\| *:?-")
_FEWEST_WANTED = 10
_SPACES_HANDICAP = 2.5
"""Spaces also split cells of several words, so they must do clearly better to be chosen."""


def split_text(text: str, is_wanted: Callable[[str], bool]) -> Sheet:
    """Read the text in each way that it might be meant, and keep what has most wanted cells."""
    text = _COLOUR_CODE.sub("", text)
    if text.count("\n") > 10 * MOST_LINES:
        raise TooLargeError
    readers: list[Callable[[str], Sheet]] = []
    if _HTML_ROW.search(text):
        readers.append(read_html)
    if _MARKDOWN_RULE.search(text):
        readers.append(read_markdown)
    readers += [partial(_split_at, separator=mark) for mark in _SEPARATORS if mark in text]
    readers.append(_split_at_spaces)

    sheets, refusal = [], None
    for read in readers:
        try:
            sheets.append(read(text))
        except InputError as error:
            refusal = refusal or error
    scores = [_fit(sheet, is_wanted) for sheet in sheets]
    if refusal and max(scores, default=0) < _FEWEST_WANTED:
        raise refusal
    return sheets[scores.index(max(scores))]


def _fit(sheet: Sheet, is_wanted: Callable[[str], bool]) -> float:
    rows = (line for line in sheet.lines if len(line.cells) > 1)
    texts = Counter(text for line in rows for text in line.cells.values())
    wanted = sum(times for text, times in texts.items() if is_wanted(text))
    return wanted if sheet.has_columns else wanted / _SPACES_HANDICAP


def _split_at(text: str, separator: str) -> Sheet:
    grid = Grid()
    for number, row in _rows(text, separator):
        for column, cell in enumerate(row):
            if cell:
                grid.put(number, column, cell)
    return Sheet(f"text with {_SEPARATORS[separator]}", grid.lines())


def _rows(text: str, separator: str) -> Iterable[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, row) for row in reader]
    except csv.Error:  # a stray quote must not swallow the lines after it
        return enumerate((line.split(separator) for line in text.split("\n")), start=1)


def _split_at_spaces(text: str) -> Sheet:
    grid = Grid()
    for number, line in enumerate(text.split("\n"), start=1):
        for word in _WORD.finditer(line):
            grid.put(number, word.start(), word[0])
    return Sheet("text with spaces", grid.lines(), has_columns=False)
