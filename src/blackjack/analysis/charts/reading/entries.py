"""The tables found in a chart file, and their parsing into a move code for each hand and upcard."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from blackjack.analysis.charts.chart import HARD, HIGH_ACE, PAIRS, SOFT, Cell
from blackjack.analysis.charts.reading.labels import POSSIBLE, Label, read_label, try_label
from blackjack.analysis.charts.reading.words import NO, SURRENDERS, YES, is_number, plain, read_code
from blackjack.engine.cards import value_name
from blackjack.engine.hand import TWENTY_ONE
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import USUAL_SIZE, Line, TooLargeError
from blackjack.files.workbook import UNSAVED, UNSAVED_FAULT

UNKNOWN_ROW = Cell("unknown", 0, 0)
"""Stands for the rows of a label that cannot be read."""
_CODE_HELP = "Use H, S, P, Dh, Ds, Rh, Rs or Rp, or Y and N for a pair."
_LABEL_HELP = "Label rows like 16, 13-16, A,7, soft 18 or 8,8."
_SPLITS = ("P", YES)
_PLAYS = ("H", "S", "D", "P")


class Caption(NamedTuple):
    """The type of table (hard, soft...) that a title in a chart file announces. `hinted_by` is the
    title's text, if it only hints at that type."""

    kind: str | None = None
    hinted_by: str = ""


class Row(NamedTuple):
    """An unparsed row of a chart file: its hand label, and its text for each upcard."""

    label: str
    heading: Caption
    cells: list[tuple[int, str]]
    place: str


@dataclass
class Block:
    """The unparsed rows of one table in a chart file. `fault` is a message giving the first error
    in their layout and where it is, or ""."""

    rows: list[Row] = field(default_factory=list)
    fault: str = ""
    headless: bool = False


@dataclass
class SheetContents:
    """What was found on one sheet of a chart file: tables, other lines, and notes for the user.
    `stray_heading` is a soft or pairs heading with no rows under it, perhaps meant for those above.
    """

    layout: str
    blocks: list[Block] = field(default_factory=list)
    other_lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stray_heading: Line | None = None
    has_header: bool = False


class CellEntry(NamedTuple):
    """One chart cell's move code as read from a file, and its `place` there. With `surrenders`, the
    code is only a yes or no to surrender."""

    cell: Cell
    code: str
    place: str
    surrenders: bool = False
    was_blank: bool = False


@dataclass
class ChartTable:
    """One table of a chart file, parsed into a move code for each cell. `rows` holds the chart rows
    that its labels name, even if it has a `fault` (an error message)."""

    block: Block
    entries: list[CellEntry] = field(default_factory=list)
    rows: set[Cell] = field(default_factory=set)
    fault: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def has_moves(self) -> bool:
        return any(read_code(text) for row in self.block.rows for _, text in row.cells)

    @property
    def has_only_numbers(self) -> bool:
        return all(is_number(text) or not text for row in self.block.rows for _, text in row.cells)


def read_tables(blocks: list[Block]) -> list[ChartTable]:
    """Parse the raw tables from one sheet of a chart file into move codes by hand and upcard."""
    # The tables that labels name with no help from a heading, as "A,7" does.
    texts = [row.label for block in blocks for row in block.rows]
    labels = [try_label(text) for text in texts if not plain(text).isdecimal()]
    spelt_out = {label.table for label in labels if label}
    tables = []
    for block in blocks:
        table = ChartTable(block, fault=block.fault)
        sections: dict[Caption, list[Row]] = defaultdict(list)
        for row in block.rows:
            sections[row.heading].append(row)
        for heading, rows in sections.items():
            _read_section(rows, _kind_under(heading, rows, spelt_out, table), table)
        tables.append(table)
    return tables


def _kind_under(
    heading: Caption, rows: list[Row], spelt_out: set[str], table: ChartTable
) -> str | None:
    """The kind of hand (hard, soft...) that bare numbers under a heading mean, or None. A heading
    that only hints at a kind counts only if the rows' labels and moves agree with it."""
    if not heading.hinted_by or heading.kind in (None, HARD):
        return heading.kind
    totals = [int(row.label) for row in rows if re.fullmatch(r"\d\d?", row.label, re.ASCII)]
    codes = [read_code(text) or "" for row in rows for _, text in row.cells]
    if heading.kind == SURRENDERS:
        fits = not any(code.startswith(_PLAYS) for code in codes)
    elif heading.kind == PAIRS:
        fits = PAIRS not in spelt_out and any(code.startswith(_SPLITS) for code in codes)
    else:
        # A soft hand has 12 or more, and one under 16 never stands.
        low_rows = [row for row in rows if row.label in ("13", "14", "15")]
        stands = any(read_code(text) == "S" for row in low_rows for _, text in row.cells)
        fits = SOFT not in spelt_out and not (stands and min(totals) < POSSIBLE[SOFT][0])
    if not fits:
        return None
    if totals:
        table.notes.append(f"By {quoted(heading.hinted_by)}, its bare numbers are {heading.kind}.")
    return heading.kind


def _read_section(rows: list[Row], kind: str | None, table: ChartTable) -> None:
    by_totals = are_totals([plain(row.label) for row in rows], kind)
    impossible = []
    for row in rows:
        try:
            label = _label_of(row, kind, by_totals)
        except InputError as error:
            table.rows.add(UNKNOWN_ROW)
            table.fault = table.fault or f"{row.place}: {error}"
            continue
        named = rows_of(label)
        table.rows.update(named)
        if not named:
            impossible.append(row.label)
        elif len(table.entries) > USUAL_SIZE.cells:
            raise TooLargeError
        elif not table.fault:
            try:
                table.entries += _entries(row, label, named)
            except InputError as error:
                table.fault = f"{row.place}: {error}"
    if impossible:
        listed = quoted(", ".join(dict.fromkeys(impossible)), 60)
        table.notes.append(f"Skipped totals that are never played: {listed}.")


def _label_of(row: Row, kind: str | None, by_totals: bool) -> Label:
    if label := read_label(row.label, kind, by_totals=by_totals):
        return label
    if UNSAVED in row.label:
        raise InputError(UNSAVED_FAULT)
    fault = f"{quoted(row.label)} is not a hand" if row.label else "the row has no label"
    raise InputError(f"{fault}. {_LABEL_HELP}")


def rows_of(label: Label) -> list[Cell]:
    """The chart rows that a label names, less impossible hands, each as a `Cell` with upcard 0."""
    hands = [hand for hand in label.hands if hand in POSSIBLE[label.table]]
    kinds = product(hands, label.cards, label.towards)
    return [Cell(label.table, hand, 0, cards, towards) for hand, cards, towards in kinds]


def are_totals(labels: list[str], kind: str | None) -> bool:
    """Whether the numbers in these labels are all totals, as opposed to cards."""
    numbers = {int(found[1]) for label in labels if (found := re.fullmatch(r"(\d\d?)", label))}
    pairs = {
        int(found[1] or found[2])
        for label in labels
        if (found := re.fullmatch(r"(?:pairs?|split|p) ?(\d\d?)|(\d\d?) ?p", label))
    }
    if kind == PAIRS:
        pairs |= numbers
    if any(HIGH_ACE < number < TWENTY_ONE for number in pairs):
        return True
    if kind == SOFT:
        return any(number > HIGH_ACE for number in numbers)
    return kind != PAIRS and TWENTY_ONE in numbers and not {88, 99} & numbers


def _entries(row: Row, label: Label, named: list[Cell]) -> list[CellEntry]:
    codes = [read_code(text) for _, text in row.cells if text]
    # A title such as "Late surrender" over ordinary rows does not make them yes-or-no rows.
    surrenders = label.surrenders and not any(code and code.startswith(_PLAYS) for code in codes)
    marks_only_splits = label.table == PAIRS and all(c and c.startswith(_SPLITS) for c in codes)
    entries = []
    for upcard, text in row.cells:
        if text == UNSAVED:
            raise InputError(UNSAVED_FAULT)
        code = read_code(text)
        if not text and (surrenders or marks_only_splits):
            code = NO
        if not code:
            fault = f"{quoted(text)} is not a move" if text else "the cell is empty"
            raise InputError(f"against {value_name(upcard)}, {fault}. {_CODE_HELP}")
        for cell in named:
            entries.append(CellEntry(cell.against(upcard), code, row.place, surrenders, not text))
    return entries
