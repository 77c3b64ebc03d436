"""A log of sessions, as people keep one in a spreadsheet. It is read rightly or not at all."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from blackjack.errors import InputError, quoted, with_tip
from blackjack.files.sheets import USUAL_SIZE, Line, Sheet, Size
from blackjack.files.tabular import read_sheets
from blackjack.files.text import naming
from blackjack.files.workbook import TOO_LARGE
from blackjack.sessions import dates
from blackjack.sessions.columns import Column, doubts, has_length, is_amount, is_blackjack, role_of
from blackjack.sessions.headings import (
    AMOUNTS,
    CASINO,
    DATE,
    END,
    IGNORE,
    LENGTH,
    NET,
    NOTE,
    START,
    TIME,
    UNITS,
    role_by,
    same_heading,
)
from blackjack.sessions.rows import Cells, date_in, read_length, read_net, read_session
from blackjack.sessions.session import NO_DATE, Session

LARGEST = Size(lines=50_000, cells=1_000_000, cell_length=2000, megabytes=50)
_SUMS = re.compile(
    r"(grand |sub ?)?totals?\b|sum\b|average|avg\b|overall|ytd\b|year to date|lifetime|all.time",
    re.IGNORECASE,
)
_NO_LOG = (
    "there is no log of sessions in it. "
    "A log has a column for the hours, and one for the net or two for the buy-in and cash-out."
)
_CLOSE_ENOUGH = 0.005
_MOST_NAMED = 10


class Settled(NamedTuple):
    """What the user has said of a log: the `order` of its dates, the `roles` of some columns, and
    `where` a row must have some text to be wanted. The last two are pairs with a heading."""

    order: str | None = None
    roles: Sequence[tuple[str, str]] = ()
    where: Sequence[tuple[str, str]] = ()


@dataclass
class Log:
    """`notes` say how it was read, and what was skipped. If there is `trouble` it has no sessions,
    but still has its columns, so that the user can settle them."""

    columns: list[Column] = field(default_factory=list)
    sessions: list[Session] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    trouble: InputError | None = None


class _Table(NamedTuple):
    """A header, by column, and the lines under it."""

    sheet: Sheet
    headings: dict[int, str]
    lines: list[Line]


class _Row(NamedTuple):
    place: str
    cells: Cells
    date: str
    is_wanted: bool


def read_log(data: bytes, settled: Settled = Settled()) -> Log:  # noqa: B008 (it is immutable)
    log = Log()
    try:
        _read_into(log, data, settled)
    except InputError as error:
        log.sessions, log.trouble = [], error
    if len(log.notes) > _MOST_NAMED + 1:
        log.notes[_MOST_NAMED:] = [f"There are {len(log.notes) - _MOST_NAMED:,} more such notes."]
    return log


def _read_into(log: Log, data: bytes, settled: Settled) -> None:
    tables = _tables(data, settled, log.notes)
    found = [(table, _columns(table, settled)) for table in tables]
    log.columns = list({it.heading.lower(): it for _, its in found for it in its.values()}.values())
    _check_headings(log.columns, settled)
    can_be_read = [pair for pair in found if has_length(list(pair[1].values()))] or found
    blocks = []
    for table, columns in found:
        if (table, columns) not in can_be_read:
            log.notes.append(f"Skipped the table at {_place(table)}, which has no hours.")
            continue
        wanted = [line for line in table.lines if _is_wanted(line, table, settled)]
        kept = {at: it._replace(cells=_cells(wanted, at)) for at, it in columns.items()}
        if wanted and (doubt := next(doubts(list(kept.values())), None)):
            raise doubt
        blocks.append(list(_rows(table, columns, settled, log.notes)))
    rows = _without_summaries(blocks, log.notes)
    if left_out := sum(not row.is_wanted for row in rows):
        log.notes.insert(0, f"Took {len(rows) - left_out:,} of its {len(rows):,} rows.")
    if not (rows := [row for row in rows if row.is_wanted]):
        raise InputError("none of its rows is one of those asked for." if left_out else _NO_LOG)
    dated = [row for row in rows if row.date.lower() not in ("", NO_DATE)]
    for row in dated:
        with naming(row.place):
            dates.readings(row.date)
    if order := dates.order_of([row.date for row in dated], settled.order):
        log.notes.insert(0, f"Its dates were read {order}.")
    for row in rows:
        with naming(row.place):
            log.sessions.append(read_session(row.cells, row.date, order or dates.DAY_FIRST))


# Finding the tables


def _tables(data: bytes, settled: Settled, notes: list[str]) -> list[_Table]:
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
    tables: list[_Table] = []
    for sheet in sheets:
        if not any(map(is_header, sheet.lines)):
            if sheet.name and (sheet.lines or sheet.unread):
                notes.append(
                    f"Skipped sheet {quoted(sheet.name)}: {sheet.unread or 'it has no log'}."
                )
            continue
        table = None
        for line in sheet.lines:
            if not is_header(line):
                if table and not _is_no_session(line, table, settled):
                    table.lines.append(line)
                else:
                    notes.append(f"Skipped {sheet.place(line)}: {quoted(line.text)}.")
            elif not table or table.headings != line.written:
                tables.append(table := _Table(sheet, line.written, []))
    if not (tables := [table for table in tables if table.lines]):
        raise InputError(_NO_LOG)
    return tables


def _role_named(heading: str, settled: Settled) -> str:
    return _role_given(heading, settled) or (role_by(heading) if len(heading) < 100 else "")


def _role_given(heading: str, settled: Settled) -> str:
    return next((role for name, role in settled.roles[::-1] if same_heading(name, heading)), "")


def _is_header(line: Line, settled: Settled) -> bool:
    """It names an amount, and when or how long."""
    if any(map(is_amount, line.written.values())):
        return False
    roles = {_role_named(text, settled) for text in line.written.values()}
    return bool(roles & set(AMOUNTS) and roles & {DATE, START, END, LENGTH, TIME, *UNITS})


def _above_amounts(sheet: Sheet) -> Iterator[Line]:
    """Where no heading is known: the lines of words that stand above a line with an amount."""
    for line, below in zip(sheet.lines, sheet.lines[1:], strict=False):
        is_words = len(line.written) > 1 and not re.search(r"\d", line.text)
        if is_words and any(map(is_amount, below.written.values())):
            yield line


def _is_like(line: Line, header: Line | None) -> bool:
    return header is not None and line.written == header.written


def _is_no_session(line: Line, table: _Table, settled: Settled) -> bool:
    """A row of totals, a heading such as a month's name, or a form's row that is not filled in."""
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


def _place(table: _Table) -> str:
    return table.sheet.place(table.lines[0])


# Their columns


def _cells(lines: Sequence[Line], at: int) -> list[str]:
    return [line.cells[at] for line in lines if at in line.cells]


def _columns(table: _Table, settled: Settled) -> dict[int, Column]:
    columns, lines = {}, table.lines
    for at, heading in table.headings.items():
        cells, given = _cells(lines, at), _role_given(heading, settled)
        role = given or role_of(heading, cells, list(table.headings.values()))
        is_picked = any(same_heading(name, heading) for name, _ in settled.where)
        columns[at] = Column(heading, role or IGNORE * is_picked, cells, bool(given), is_picked)
    if (numbers := _cells(lines, 0)) and 0 not in columns and role_of("", numbers, []) == IGNORE:
        columns[0] = Column("", IGNORE, numbers)
    return _with_running_totals(columns, lines)


def _with_running_totals(columns: dict[int, Column], lines: Sequence[Line]) -> dict[int, Column]:
    """A column of no known heading is skipped if each step in it is its row's net or hours."""

    def steps_by(at: int, amounts: list[float | None]) -> bool:
        totals = [_tried(read_net, {NET: [line.cells.get(at, "")]}) for line in lines]
        for order in (1, -1):  # the latest may come first
            pairs = zip(totals[::order], totals[::order][1:], amounts[::order][1:], strict=False)
            if len(lines) > 2 and all(_adds_up([one, step], other) for one, other, step in pairs):
                return True
        return False

    if unknown := [at for at, column in columns.items() if not column.role]:
        rows = [_by_role(line, columns) for line in lines]
        nets, hours = zip(*map(_figures, rows), strict=True)
        for at in unknown:
            if steps_by(at, list(nets)) or steps_by(at, list(hours)):
                columns[at] = columns[at]._replace(role=IGNORE)
    return columns


def _check_headings(columns: Sequence[Column], settled: Settled) -> None:
    for name, _ in (*settled.roles, *settled.where):
        if not any(same_heading(name, column.heading) for column in columns):
            headings = ", ".join(quoted(column.heading) for column in columns)
            raise InputError(f"it has no column {quoted(name)}. Its columns are {headings}.")


# Their rows


def _is_wanted(line: Line, table: _Table, settled: Settled) -> bool:
    """Of several texts for one column, any will do. Blackjack is wanted by any of its names."""
    for at, heading in table.headings.items():
        cell = line.cells.get(at, "")
        texts = [text for name, text in settled.where if same_heading(name, heading)]
        is_named = any(text.lower() in ("bj", "blackjack") for text in texts) and is_blackjack(cell)
        if texts and not is_named and not any(same_heading(text, cell) for text in texts):
            return False
    return True


def _by_role(line: Line, columns: dict[int, Column]) -> Cells:
    cells = defaultdict(list)
    for at, text in line.cells.items():
        if at in columns:
            cells[columns[at].role].append(text)
    return dict(cells)


def _rows(
    table: _Table, columns: dict[int, Column], settled: Settled, notes: list[str]
) -> Iterator[_Row]:
    """A row with no date among rows that have one is their total, or else of the same day."""
    rows = [(line, _by_role(line, columns)) for line in table.lines]
    has_dates = any(date_in(cells) for _, cells in rows)
    date, everything, since_a_total = "", _Sum(), _Sum()
    for line, cells in rows:
        place, figures = table.sheet.place(line), _figures(cells)
        with naming(place):
            if strays := [text for at, text in line.written.items() if at not in columns]:
                raise InputError(f"{quoted(strays[0])} is under no heading.")
            may_be_a_total = not date_in(cells) and (has_dates or line is table.lines[-1])
            sums = [it for it in (everything, since_a_total) if may_be_a_total and it.is_(figures)]
            if any(it.rows > 1 for it in sums):
                notes.append(f"Skipped {place}, which is a total.")
                since_a_total = _Sum()
                continue
            if has_dates and not date_in(cells) and (sums or not date):
                raise InputError("it has no date, and may be a session or a total.")
        date = date_in(cells) or date
        everything, since_a_total = everything.plus(figures), since_a_total.plus(figures)
        yield _Row(place, cells, date, _is_wanted(line, table, settled))


def _without_summaries(blocks: list[list[_Row]], notes: list[str]) -> list[_Row]:
    """Beside a log with dates, a table with none may count the same sessions again."""

    def net(rows: list[_Row]) -> float:
        return math.fsum(_figures(row.cells)[0] or 0 for row in rows)

    dated = [row for rows in blocks for row in rows if row.date]
    for rows in (rows for rows in blocks if dated and rows and not rows[0].date):
        if not _adds_up([net(dated)], net(rows)):
            error = InputError(f"{rows[0].place}: it has no date, and may be part of a summary.")
            raise with_tip(error, "Save the log by itself.")
        notes.append(f"Skipped the table at {rows[0].place}, which sums up the log.")
    return dated or [row for rows in blocks for row in rows]


# Telling a total


_Figures = tuple[float | None, float | None]


class _Sum(NamedTuple):
    """Of the nets and the hours of some rows."""

    rows: int = 0
    net: float = 0
    hours: float = 0

    def plus(self, figures: _Figures) -> "_Sum":
        net, hours = figures
        return _Sum(self.rows + 1, self.net + (net or 0), self.hours + (hours or 0))

    def is_(self, figures: _Figures) -> bool:
        """Whether a row has just these figures. A total may leave out its hours."""
        net, hours = figures
        is_as_long = hours is None or abs(hours - self.hours) < 0.051
        return bool(self.rows) and _adds_up([self.net], net) and is_as_long


def _figures(cells: Cells) -> _Figures:
    """A row's net and hours, or None for what cannot be read."""
    return _tried(read_net, cells), _tried(partial(read_length, day=None, order=""), cells)


def _tried(read: Callable[[Cells], float], cells: Cells) -> float | None:
    with suppress(InputError):
        return read(cells)
    return None


def _adds_up(parts: Sequence[float | None], total: float | None) -> bool:
    known = [part for part in parts if part is not None]
    return (
        total is not None and len(known) == len(parts) and abs(sum(known) - total) < _CLOSE_ENOUGH
    )
