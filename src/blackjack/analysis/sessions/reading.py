"""Reading a log of sessions from a spreadsheet. Anything ambiguous is refused, never guessed."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.analysis.sessions import dates
from blackjack.analysis.sessions.columns import Column, doubts, has_length, is_blackjack, role_of
from blackjack.analysis.sessions.headings import CASINO, IGNORE, NET, same_heading
from blackjack.analysis.sessions.rows import Cells, date_in, read_net, read_session
from blackjack.analysis.sessions.session import NO_DATE, Session
from blackjack.analysis.sessions.sums import Sum, adds_up, figures_of, tried
from blackjack.analysis.sessions.tables import NO_LOG, LogOptions, Table, find_tables, role_given
from blackjack.errors import InputError, quoted, with_tip
from blackjack.files.sheets import Line
from blackjack.files.text import naming

_A_PERIOD = re.compile(
    r"(jan|feb|mar|apr|may|june?|july?|aug|sep|oct|nov|dec)(t?ember|r?uary|ch|il|ust|ober)?( \d+)?"
    r"|(week|month|trip|q)\b.*|q[1-4]",
    re.IGNORECASE,
)
_MOST_NAMED = 10


@dataclass
class Log:
    """A casino session log as read from a file. `notes` say how it was read, and what was skipped.

    If reading failed, `trouble` is the error and `sessions` is empty. Any `columns` found are kept,
    so that the user can correct what each is taken to hold.
    """

    columns: list[Column] = field(default_factory=list)
    sessions: list[Session] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    trouble: InputError | None = None


class _Row(NamedTuple):
    place: str
    cells: Cells
    date: str
    is_wanted: bool


def read_log(data: bytes, settled: LogOptions) -> Log:
    log = Log()
    try:
        _read_into(log, data, settled)
    except InputError as error:
        log.sessions, log.trouble = [], error
    if len(log.notes) > _MOST_NAMED + 1:
        log.notes[_MOST_NAMED:] = [f"There are {len(log.notes) - _MOST_NAMED:,} more such notes."]
    return log


def _read_into(log: Log, data: bytes, settled: LogOptions) -> None:
    tables = find_tables(data, settled, log.notes)
    described = [(table, _columns(table, settled)) for table in tables]
    every_column = [column for _, columns in described for column in columns.values()]
    log.columns = list({column.heading.lower(): column for column in every_column}.values())
    _check_headings(log.columns, settled)
    can_be_read = [pair for pair in described if has_length(list(pair[1].values()))] or described
    blocks = []
    for table, columns in described:
        if (table, columns) not in can_be_read:
            place = table.sheet.place(table.lines[0])
            log.notes.append(f"Skipped the table at {place}, which has no hours.")
            continue
        wanted = [line for line in table.lines if _is_wanted(line, table, settled)]
        kept = {at: column._replace(cells=_cells(wanted, at)) for at, column in columns.items()}
        if wanted and (doubt := next(doubts(list(kept.values())), None)):
            raise doubt
        blocks.append(list(_rows(table, columns, settled, log.notes)))
    rows = _without_summaries(blocks, log.notes)
    if left_out := sum(not row.is_wanted for row in rows):
        log.notes.insert(0, f"Took {len(rows) - left_out:,} of its {len(rows):,} rows.")
    if not (rows := [row for row in rows if row.is_wanted]):
        raise InputError("none of its rows is one of those asked for." if left_out else NO_LOG)
    dated = [row for row in rows if row.date.lower() not in ("", NO_DATE)]
    for row in dated:
        with naming(row.place):
            dates.readings(row.date)
    if order := dates.order_of([row.date for row in dated], settled.order):
        log.notes.insert(0, f"Its dates were read {order}.")
    for row in rows:
        with naming(row.place):
            log.sessions.append(read_session(row.cells, row.date, order or dates.DAY_FIRST))


# Columns


def _cells(lines: Sequence[Line], at: int) -> list[str]:
    return [line.cells[at] for line in lines if at in line.cells]


def _columns(table: Table, settled: LogOptions) -> dict[int, Column]:
    columns, lines = {}, table.lines
    for at, heading in table.headings.items():
        cells, given = _cells(lines, at), role_given(heading, settled)
        role = given or role_of(heading, cells, list(table.headings.values()))
        is_picked = any(same_heading(name, heading) for name, _ in settled.where)
        columns[at] = Column(heading, role or IGNORE * is_picked, cells, bool(given), is_picked)
    if (numbers := _cells(lines, 0)) and 0 not in columns and role_of("", numbers, []) == IGNORE:
        columns[0] = Column("", IGNORE, numbers)
    return _with_running_totals(columns, lines)


def _with_running_totals(columns: dict[int, Column], lines: Sequence[Line]) -> dict[int, Column]:
    """The columns, with each unknown one marked "ignore" if it is cumulative wins or hours."""

    def steps_by(at: int, amounts: list[float | None]) -> bool:
        totals = [tried(read_net, {NET: [line.cells.get(at, "")]}) for line in lines]
        for order in (1, -1):  # the latest may come first
            pairs = zip(totals[::order], totals[::order][1:], amounts[::order][1:], strict=False)
            if len(lines) > 2 and all(adds_up([one, step], other) for one, other, step in pairs):
                return True
        return False

    if unknown := [at for at, column in columns.items() if not column.role]:
        rows = [_by_role(line, columns) for line in lines]
        nets, hours = zip(*map(figures_of, rows), strict=True)
        for at in unknown:
            if steps_by(at, list(nets)) or steps_by(at, list(hours)):
                columns[at] = columns[at]._replace(role=IGNORE)
    return columns


def _check_headings(columns: Sequence[Column], settled: LogOptions) -> None:
    for name, _ in (*settled.roles, *settled.where):
        if not any(same_heading(name, column.heading) for column in columns):
            headings = ", ".join(quoted(column.heading) for column in columns)
            raise InputError(f"it has no column {quoted(name)}. Its columns are {headings}.")


# Rows


def _is_wanted(line: Line, table: Table, settled: LogOptions) -> bool:
    """Whether a log's row passes the user's (heading, text) filters, `settled.where`. A filtered
    column must match one of its texts. All names for blackjack count as equal."""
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
    table: Table, columns: dict[int, Column], settled: LogOptions, notes: list[str]
) -> Iterator[_Row]:
    """Yield a log table's session rows, skipping totals. An undated one takes the date above it."""
    rows = [(line, _by_role(line, columns)) for line in table.lines]
    has_dates = any(date_in(cells) for _, cells in rows)
    last_dated = max((at for at, (_, cells) in enumerate(rows) if date_in(cells)), default=0)
    shares_dates = not all(date_in(cells) for _, cells in rows[:last_dated])
    date, everything, since_a_total = "", Sum(), Sum()
    for at, (line, cells) in enumerate(rows):
        place, figures = table.sheet.place(line), figures_of(cells)
        with naming(place):
            if strays := [text for at, text in line.written.items() if at not in columns]:
                raise InputError(f"{quoted(strays[0])} is under no heading.")
            may_be_a_total = not date_in(cells) and (has_dates or line is table.lines[-1])
            may_be_a_total |= any(map(_A_PERIOD.fullmatch, line.written.values()))
            sums = [s for s in (everything, since_a_total) if may_be_a_total and s.matches(figures)]
            if any(total.rows > 1 for total in sums):
                notes.append(f"Skipped {place}, which is a total.")
                since_a_total = Sum()
                continue
            is_a_footer = at > last_dated and not shares_dates and _stands_apart(rows[: at + 1])
            if has_dates and not date_in(cells) and (sums or not date or is_a_footer):
                raise InputError("it has no date, and may be a session or a total.")
        date = date_in(cells) or date
        everything, since_a_total = everything.plus(figures), since_a_total.plus(figures)
        yield _Row(place, cells, date, _is_wanted(line, table, settled))


def _stands_apart(rows: list[tuple[Line, Cells]]) -> bool:
    """Whether the last row looks like a summary. It does if its casino cell has text that no
    earlier row has there, or if its net win equals an earlier row's."""
    *earlier, last = (cells for _, cells in rows)
    is_labelled = CASINO in last and all(last[CASINO] != row.get(CASINO) for row in earlier)
    return is_labelled or tried(read_net, last) in (tried(read_net, row) for row in earlier)


def _without_summaries(blocks: list[list[_Row]], notes: list[str]) -> list[_Row]:
    """Join the tables' rows into one list, dropping undated tables that only sum the dated ones."""

    def net(rows: list[_Row]) -> float:
        return math.fsum(figures_of(row.cells)[0] or 0 for row in rows)

    dated = [row for rows in blocks for row in rows if row.date]
    for rows in (rows for rows in blocks if dated and rows and not rows[0].date):
        if not adds_up([net(dated)], net(rows)):
            error = InputError(f"{rows[0].place}: it has no date, and may be part of a summary.")
            raise with_tip(error, "Save the log by itself.")
        notes.append(f"Skipped the table at {rows[0].place}, which sums up the log.")
    return dated or [row for rows in blocks for row in rows]
