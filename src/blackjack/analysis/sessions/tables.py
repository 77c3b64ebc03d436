"""Finding the tables of sessions in a file, among its titles, totals and other sheets."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from blackjack.analysis.sessions.columns import is_amount, is_blackjack, is_something_else
from blackjack.analysis.sessions.headings import (
    AMOUNTS,
    CASINO,
    DATE,
    END,
    IGNORE,
    LENGTH,
    NOTE,
    START,
    TIME,
    UNITS,
    role_by,
    same_heading,
)
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import USUAL_SIZE, Line, Sheet, Size
from blackjack.files.tabular import read_sheets
from blackjack.files.workbook import TOO_LARGE

LARGEST = Size(lines=50_000, cells=1_000_000, cell_length=2000, megabytes=50)
_SUMS = re.compile(
    r"(grand |sub ?)?totals?\b|sum\b|average|avg\b|overall|ytd\b|year to date|lifetime|all.time"
    r"|(biggest|largest|best|worst|max|min)( (win|loss|day|session|result))?$"
    r"|(goal|target|median)$",
    re.IGNORECASE,
)
_SECTION_AT, _SECTION = -1, "Section"
NO_LOG = (
    "there is no log of sessions in it. "
    "A log has a column for the hours, and one for the net or two for the buy-in and cash-out."
)


class LogOptions(NamedTuple):
    """The user's options for reading a session log: the date `order`, such as "day-first", `roles`
    as (heading, what the column holds) pairs, and `where` row filters as (heading, text) pairs."""

    order: str | None = None
    roles: Sequence[tuple[str, str]] = ()
    where: Sequence[tuple[str, str]] = ()


class Table(NamedTuple):
    """One table in a log: its headings by column number, and the lines under them."""

    sheet: Sheet
    headings: dict[int, str]
    lines: list[Line]


def find_tables(data: bytes, settled: LogOptions, notes: list[str]) -> list[Table]:
    def belongs(text: str) -> bool:
        return bool(_role_named(text, settled)) or is_amount(text)

    sheets = read_sheets(data, belongs, largest=LARGEST, needs_columns=True)
    sheets = [sheet for sheet in sheets if sheet.has_columns]
    if large := next((sheet for sheet in sheets if sheet.unread == TOO_LARGE), None):
        most = f"{USUAL_SIZE.lines:,} rows or {USUAL_SIZE.cells:,} cells"
        raise InputError(f"sheet {quoted(large.name)} has over {most}. Save it as CSV.")
    is_header = partial(_is_header, settled=settled)
    if not any(is_header(line) for sheet in sheets for line in sheet.lines):
        unknown = next((line for sheet in sheets for line in _above_amounts(sheet)), None)
        is_header = partial(_is_like, header=unknown)
    tables: list[Table] = []
    sections: list[tuple[Line, str]] = []
    for sheet in sheets:
        if not any(map(is_header, sheet.lines)):
            if sheet.name and (sheet.lines or sheet.unread):
                notes.append(
                    f"Skipped sheet {quoted(sheet.name)}: {sheet.unread or 'it has no log'}."
                )
            continue
        table, section = None, sheet.name
        for line in sheet.lines:
            if not is_header(line):
                if table and not _is_no_session(line, table, settled):
                    table.lines.append(line)
                    sections.append((line, section))
                    continue
                notes.append(f"Skipped {sheet.place(line)}: {quoted(line.text)}.")
                if is_something_else(line.text) or is_blackjack(line.text):
                    section = line.text
            elif not table or table.headings != line.written:
                tables.append(table := Table(sheet, line.written, []))
    if any(is_something_else(section) for _, section in sections):
        _add_sections(tables, sections)
    if not (tables := [table for table in tables if table.lines]):
        raise InputError(NO_LOG)
    return tables


def _add_sections(tables: list[Table], sections: list[tuple[Line, str]]) -> None:
    """Add a "Section" column of each row's sheet name or title, to let rows be filtered by game."""
    for table in tables:
        table.headings[_SECTION_AT] = _SECTION
    for line, section in sections:
        line.cells[_SECTION_AT] = section or "Blackjack"


def _role_named(heading: str, settled: LogOptions) -> str:
    return role_given(heading, settled) or (role_by(heading) if len(heading) < 100 else "")


def role_given(heading: str, settled: LogOptions) -> str:
    return next((role for name, role in settled.roles[::-1] if same_heading(name, heading)), "")


def _is_header(line: Line, settled: LogOptions) -> bool:
    """Whether a line is a log's header: it has headings for money, and a date, time or duration."""
    if any(map(is_amount, line.written.values())):
        return False
    roles = {_role_named(text, settled) for text in line.written.values()}
    return bool(roles & set(AMOUNTS) and roles & {DATE, START, END, LENGTH, TIME, *UNITS})


def _above_amounts(sheet: Sheet) -> Iterator[Line]:
    """Yield the likely header rows: lines of only words, just above a line with a sum of money."""
    for line, below in zip(sheet.lines, sheet.lines[1:], strict=False):
        is_words = len(line.written) > 1 and not re.search(r"\d", line.text)
        if is_words and any(map(is_amount, below.written.values())):
            yield line


def _is_like(line: Line, header: Line | None) -> bool:
    return header is not None and line.written == header.written


def _is_no_session(line: Line, table: Table, settled: LogOptions) -> bool:
    """Whether a line is a total, a heading such as a month's name, or an unfilled row."""
    roles = {at: _role_named(table.headings.get(at, ""), settled) for at in line.written}
    texts = [(roles[at], text) for at, text in line.written.items()]
    is_dated = any(role in (DATE, START) and not _SUMS.match(text) for role, text in texts)
    is_labelled = any(
        (_SUMS.fullmatch if role in (CASINO, NOTE) else _SUMS.match)(text.rstrip(":"))
        for role, text in texts
    )
    is_blank = all(role == IGNORE or re.fullmatch(r"[-0.,:$€£ ]+", text) for role, text in texts)
    return (
        (is_labelled and not is_dated) or is_blank or (len(texts) == 1 and not is_amount(line.text))
    )
