"""Spreadsheets in .xlsx files."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator

from blackjack.errors import InputError
from blackjack.files.sheets import MOST_LINES, Sheet, lines_of

_MOST_UNPACKED = 5_000_000
_MOST_SLOTS = 2_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_OLD_EXCEL):
        raise InputError("this is an old or a locked Excel file. Save it as .xlsx or .csv.")
    import openpyxl  # slow to import, and seldom needed

    try:
        # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED:
                raise InputError("the spreadsheet unpacks to over 5 MB, too large for a chart.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for page in book.worksheets:
                if page.sheet_state == "visible":
                    page.reset_dimensions()
                    rows = _rows(page.iter_rows(values_only=True))
                    sheets.append(Sheet("a spreadsheet", lines_of(rows), page.title))
            return sheets
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError("this is not a sound .xlsx file. Save it again, or as .csv.") from None


def _rows(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    slots = 0
    for number, row in enumerate(rows, start=1):
        slots += len(row) + 1
        cells = [(column, _text(value)) for column, value in enumerate(row) if value is not None]
        if slots > _MOST_SLOTS or (cells and number > MOST_LINES):
            raise InputError("the spreadsheet has far too many rows or columns for a chart.")
        yield number, cells


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"date {value:%Y-%m-%d}"
    return f"{value:g}" if isinstance(value, float) else str(value)
