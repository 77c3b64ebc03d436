"""Spreadsheets in .xlsx files."""

import datetime
import io
import posixpath
import re
import warnings
import zipfile
from typing import Any

from blackjack.errors import InputError
from blackjack.files.sheets import USUAL_SIZE, LineCollector, Sheet, TooLargeError

UNSAVED = "=formula"
"""Stands for a formula whose value is not in the file."""
UNSAVED_FAULT = "its formulas have no saved values. Open it as a spreadsheet and save it again."
HIDDEN, TOO_LARGE = "it is hidden", "it is far too large"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_KIND = "a spreadsheet"
_LINK_ID = "string(@*[local-name()='id'])"
# A small file can stand for any amount of work, so each kind of work has its limit.
_MOST_UNPACKED = 5_000_000
_MOST_PARTS = 300
_MOST_SHEETS = 50
_MOST_TAGS_AT_OPENING = 30_000
_MOST_TAGS_IN_SHEETS = 100_000
_MOST_SLOTS = 1_000_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_OLD_EXCEL):
        raise InputError("this is an old or a locked Excel file. Save it as .xlsx or .csv.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            return _Workbook(archive).sheets(data)
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError("this is not a sound .xlsx file. Save it again, or as .csv.") from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        entries = archive.infolist()
        # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
        if sum(entry.file_size for entry in entries) > _MOST_UNPACKED or len(entries) > _MOST_PARTS:
            raise InputError("the spreadsheet unpacks to over 5 MB, which is too large.")
        self._parts = {entry.filename: archive.read(entry) for entry in entries}
        self._tags_left = _MOST_TAGS_IN_SHEETS
        self._slots_left = _MOST_SLOTS
        self._cells_left = USUAL_SIZE.cells

    def sheets(self, data: bytes) -> list[Sheet]:
        from openpyxl import load_workbook  # slow to import, and seldom needed

        self._check_cost_of_opening()
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        xml, sheets = self._xml_by_sheet(), {}
        if len(xml) < len(book.sheetnames):
            raise ValueError("two sheets have one name")
        # The smallest first, so that a large sheet cannot use up the limits before the chart.
        for page in sorted(book.worksheets, key=lambda page: len(xml[page.title])):
            sheets[page] = self._sheet(page, xml[page.title])
        return [sheets[page] for page in book.worksheets]

    def _xml_by_sheet(self) -> dict[str, bytes]:
        """Each worksheet's XML from the .xlsx archive, by the worksheet's name."""
        book = self._links("")["officeDocument"]
        links = self._links(book)
        return {
            sheet.get("name"): self._parts.get(links.get(sheet.xpath(_LINK_ID), ""), b"")
            for sheet in _parse(self._parts[book]).iter("{*}sheet")
        }

    def _links(self, part: str) -> dict[str, str]:
        """The paths of the files in the .xlsx archive that the file `part` links to.

        Each path is stored under two keys: the link's id and the link's type.
        """
        folder, name = posixpath.split(part)
        links = {}
        for link in _parse(self._parts[posixpath.join(folder, "_rels", f"{name}.rels")]):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
            links[link.get("Id")] = links[posixpath.basename(link.get("Type"))] = target
        return links

    def _check_cost_of_opening(self) -> None:
        """Raise if the archive is not an .xlsx, or would be too slow to open.

        On opening a file, openpyxl parses everything except the cells.
        """
        if "mimetype" in self._parts or "[Content_Types].xml" not in self._parts:
            raise InputError("this is an archive, but not an .xlsx file. Save it as .xlsx or .csv.")
        sheets = tags = longest_start = 0
        for name, part in self._parts.items():
            if name.endswith(("calcChain.xml", ".png", ".jpeg", ".bin")) or "/theme/" in name:
                continue
            start, has_cells, _ = part.partition(b"sheetData")
            if b"<!DOCTYPE" in start.replace(b"\0", b""):
                raise ValueError("no spreadsheet has one, and it could define any amount of text")
            sheets += part.count(b"sheetId")
            if has_cells and "worksheets/" in name:
                longest_start = max(longest_start, start.count(b"<"))
            else:
                tags += part.count(b"<")
        if sheets > _MOST_SHEETS or tags + sheets * longest_start > _MOST_TAGS_AT_OPENING:
            raise InputError("the spreadsheet has far too many sheets, styles or texts.")

    def _sheet(self, page: Any, xml: bytes) -> Sheet:
        if page.sheet_state != "visible":
            return Sheet(_KIND, [], page.title, unread=HIDDEN)
        try:
            return Sheet(_KIND, self._grid(page, xml).lines(), page.title)
        except TooLargeError:
            return Sheet(_KIND, [], page.title, unread=TOO_LARGE)

    def _grid(self, page: Any, xml: bytes) -> LineCollector:
        from openpyxl.utils import coordinate_to_tuple
        from openpyxl.worksheet.cell_range import CellRange

        if xml.count(b"<") > self._tags_left:
            raise TooLargeError
        self._tags_left -= xml.count(b"<")
        # openpyxl's fast reader leaves out merged cells and formulas, so the XML is asked.
        root = _parse(xml)
        filled = [row for row in root.iter("{*}row") if row.find("{*}c/*") is not None]
        last_row = max((int(row.get("r", 0)) for row in filled), default=0)
        if last_row > USUAL_SIZE.lines:
            raise TooLargeError
        unsaved = [cell.get("r", "A1") for cell in root.iter("{*}c") if _is_unsaved(cell)]
        texts = dict.fromkeys(map(coordinate_to_tuple, unsaved), UNSAVED)
        page.reset_dimensions()
        rows = page.iter_rows(max_row=last_row or None)
        for row, cells in enumerate(rows, start=1):
            self._slots_left -= len(cells) + 1
            if self._slots_left < 0:
                raise TooLargeError
            for column, cell in enumerate(cells, start=1):
                if cell.value is not None:
                    texts[row, column] = _currency(cell) + _text(cell.value)

        areas = [CellRange(merged.get("ref", "")) for merged in root.iter("{*}mergeCell")]
        spans = {(a.min_row, a.min_col): (a.size["rows"], a.size["columns"]) for a in areas}
        grid = LineCollector()
        for (row, column), text in sorted(texts.items()):
            if not grid.covers(row, column - 1):  # some programs keep what a merged cell hides
                down, across = spans.get((row, column), (1, 1))
                self._cells_left -= grid.put(row, column - 1, text, down=down, across=across)
            if self._cells_left < 0:
                raise TooLargeError
        return grid


def _parse(xml: bytes) -> Any:
    from lxml import etree

    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _is_unsaved(cell: Any) -> bool:
    """Whether a cell has a formula but no saved value."""
    value = cell.findtext("{*}v")
    is_saved = bool(value) or (value is not None and cell.get("t") == "str")
    return not is_saved and cell.find("{*}f") is not None


def _currency(cell: Any) -> str:
    """The currency symbol in a numeric cell's format, or ""."""
    if not isinstance(cell.value, int | float):
        return ""
    found = re.search(r"(?<!\[)[$€£¥]|USD|EUR|GBP|CAD|AUD|CHF", cell.number_format or "")
    return found[0] if found else ""


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() != datetime.time():
        return f"date {value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, datetime.timedelta):  # the unit tells it from a time of day
        return f"{value} h"
    if isinstance(value, datetime.date):
        return f"date {value:%Y-%m-%d}"
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.15g}"
    is_like_thousands = len(text.partition(".")[2]) == 3  # as 1.250 is, in much of Europe
    return f"{text}0" if is_like_thousands else text
