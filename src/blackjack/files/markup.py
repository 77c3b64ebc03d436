"""Reads Markdown and HTML tables as rows of cells. Each line of other text is a one-cell row."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from blackjack.errors import InputError
from blackjack.files.sheets import (
    MOST_COLUMNS,
    USUAL_SIZE,
    LineCollector,
    Sheet,
    TooLargeError,
)

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_LONGEST_MARKDOWN = 200_000
_MOST_TAGS = 3 * USUAL_SIZE.cells
_IGNORED_TAGS = ("head", "script", "style", "template", "sup")
"""Tags whose text is skipped. A superscript only points to a footnote."""
_INLINE_TAGS = {
    "a",
    "abbr",
    "b",
    "code",
    "em",
    "font",
    "i",
    "kbd",
    "mark",
    "small",
    "span",
    "strong",
}


def read_markdown(text: str) -> Sheet:
    from markdown_it import MarkdownIt

    bars = [line.count("|") + 1 for line in text.split("\n") if line.strip()]
    # The parser fills out each row of a table to the width of its header.
    if (
        len(text) > _LONGEST_MARKDOWN
        or len(bars) > USUAL_SIZE.lines
        or len(bars) * max(bars) > USUAL_SIZE.cells
    ):
        raise TooLargeError
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "reference"])
    grid = LineCollector()
    row = 0
    column: int | None = None  # outside a table's row
    for token in parser.parse(text):
        if token.map:
            row = token.map[0] + 1
        if token.type == "tr_open":
            column = 0
        elif token.type == "tr_close":
            column = None
        elif token.type == "inline" and column is not None:
            grid.put(row, column, token.content)
            column += 1
        else:
            for number, line in enumerate(token.content.split("\n"), start=row):
                grid.put(number, 0, line)
    return Sheet("Markdown", grid.lines())


def read_html(text: str) -> Sheet:
    from lxml import etree

    if text.count("<") > _MOST_TAGS:
        raise TooLargeError
    # A tag's attributes are compared with each other, so very many would take minutes.
    if max(len(tag.partition(">")[0].split()) for tag in text.split("<")) > MOST_COLUMNS:
        raise TooLargeError
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None or parser.error_log.filter_from_fatals():
        raise InputError("its HTML is too broken to read. Copy the table into a spreadsheet.")
    etree.strip_elements(root, *_IGNORED_TAGS, with_tail=False)
    page = _Page()
    page.add_text_of(root)
    page.end_line()
    return Sheet("HTML", page.grid.lines())


class _Page:
    """Collects an HTML page's text and tables into one grid of cells, in reading order."""

    def __init__(self) -> None:
        self.grid = LineCollector()
        self._row = 0
        self._words = ""
        self._line_number = 1
        self._spanned = 0

    def add_text_of(self, element: "Element") -> None:
        if element.tag not in _INLINE_TAGS:
            self.end_line()
            self._line_number = element.sourceline or self._line_number
        if element.tag == "tr" and element.find(".//tr") is None:  # a row with no table around it
            self._add_rows([element])
            return
        # A table with another inside it only lays out the page.
        if element.tag == "table" and element.find(".//table") is None:
            for caption in element.iter("caption"):
                self.add_text_of(caption)
            self._add_rows(list(element.iter("tr")))
            return
        self._words += element.text or ""
        for child in element:
            self.add_text_of(child)
            self._words += child.tail or ""
        if element.tag not in _INLINE_TAGS:
            self.end_line()

    def end_line(self) -> None:
        self.grid.put(self._row, 0, " ".join(self._words.split()))
        self.grid.name_row(self._row, self._line_number)
        self._row += 1
        self._words = ""

    def _add_rows(self, rows: list["Element"]) -> None:
        busy_until: dict[int, int] = {}  # by column, the row at which a cell from above ends
        end = self._row + len(rows)
        for row in rows:
            column = 0
            for cell in row.iterchildren("td", "th"):
                while busy_until.get(column, 0) > self._row:
                    column += 1
                across = min(_span(cell, "colspan") or 1, MOST_COLUMNS)
                down = min(_span(cell, "rowspan") or len(rows), end - self._row)
                text = " ".join("".join(_text_of(cell)).split())
                self.grid.put(self._row, column, text, down=down, across=across)
                if down > 1:
                    self._spanned += across * down
                    busy_until |= dict.fromkeys(range(column, column + across), self._row + down)
                if self._spanned > USUAL_SIZE.cells:
                    raise TooLargeError
                column += across
            self.grid.name_row(self._row, row.sourceline or self._line_number)
            self._row += 1


def _text_of(element: "Element") -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag not in _INLINE_TAGS:
            yield " "
        yield from _text_of(child)
        yield child.tail or ""


def _span(cell: "Element", attribute: str) -> int:
    """An HTML cell's "colspan" or "rowspan", or 1 by default. 0 means all the remaining rows."""
    typed = cell.get(attribute, "1").strip()
    return int(typed) if typed.isdecimal() and len(typed) < 9 else 1
