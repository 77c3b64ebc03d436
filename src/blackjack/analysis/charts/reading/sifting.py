"""Separating a chart from what is beside it: notes, other tables and calculations.

A part of a file may be unreadable, or contradict the chart. If the chart does not need that part,
it is skipped with a note. Otherwise the file is refused, since the part could change the answer.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.analysis.charts.chart import HARD, PAIRS, SOFT, Cell
from blackjack.analysis.charts.reading.entries import (
    UNKNOWN_ROW,
    CellEntry,
    ChartTable,
    SheetContents,
    rows_of,
)
from blackjack.analysis.charts.reading.labels import try_label
from blackjack.analysis.charts.reading.words import plain, read_heading
from blackjack.engine.cards import ACE
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet
from blackjack.files.workbook import TOO_LARGE, UNSAVED, UNSAVED_FAULT

_ROWS_OF_A_WHOLE_CHART = {
    *(Cell(HARD, total, 0) for total in range(9, 17)),
    *(Cell(SOFT, total, 0) for total in range(13, 19)),
    *(Cell(PAIRS, card, 0) for card in (2, 3, 6, 7, 8, 9, ACE)),
}
"""Charts often leave out the other rows, whose moves are obvious."""
_INSTRUCTION = re.compile(r"\b(hit|stand|double|split|surrender)\b")
_HAND_AGAINST = re.compile(
    r"((?:hard |soft )?[\datjqk][\datjqks,-]{0,4}) (?:vs?\.?|versus|against) "
)
_MOST_QUOTED = 4


@dataclass
class Page:
    """One sheet of a chart file. `tables` are all those found on it, `used` are the ones taken
    into the chart, and `notes` tell the user what was skipped."""

    file: str
    sheet: Sheet
    contents: SheetContents
    tables: list[ChartTable]
    used: list[ChartTable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Source(NamedTuple):
    entry: CellEntry
    file: str
    table: ChartTable


class Sifting:
    """Chooses which tables in the chart files to use, and fills in each `Page`'s `used` list and
    its notes for the user."""

    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages
        self._entries: dict[tuple[Cell, bool], _Source] = {}
        sound = [(page, table) for page in pages for table in page.tables if not table.fault]
        for page, table in sorted(sound, key=lambda pair: -len(pair[1].entries)):
            self._take(page, table)
        self._given = {cell.against(0) for cell, surrenders in self._entries if not surrenders}
        self.is_whole = self._given >= _ROWS_OF_A_WHOLE_CHART

    def check(self) -> None:
        """Raise for a fault in anything that the chart needs, and note the other faults."""
        for page in self._pages:
            for table in page.tables:
                if table.fault:
                    self._skip_table(page, table)
            if page.sheet.unread == TOO_LARGE and not self.is_whole:
                raise InputError(f"{page.file}: sheet {quoted(page.sheet.name)}: {TOO_LARGE}.")
            self._skip_lines(page)

    def _take(self, page: Page, table: ChartTable) -> None:
        """Add a file's table to the chart, unless it contradicts itself or a larger table."""
        said: dict[tuple[Cell, bool], _Source] = {}
        for entry in table.entries:
            key = entry.cell, entry.surrenders
            first = self._entries.get(key) or said.setdefault(key, _Source(entry, page.file, table))
            if first.entry.code != entry.code:
                table.fault = _contradiction(entry, page.file, first)
                # Of two charts, or of two files that the user named, neither is beside the other.
                if first.file != page.file or 2 * len(table.entries) > len(first.table.entries):
                    raise InputError(f"{page.file}: {table.fault}")
                return
        if table.entries:
            self._entries |= said
            page.used.append(table)

    def _skip_table(self, page: Page, table: ChartTable) -> None:
        if table.has_moves:
            is_spare = self.is_whole and table.rows <= self._given
        else:
            is_spare = self.is_whole or table.has_only_numbers or table.rows <= self._given
        if not (is_spare and self._entries):
            raise InputError(f"{page.file}: {table.fault}")
        if table.has_moves or not table.block.rows:
            page.notes.append(f"Skipped a table beside the chart. At {table.fault}")
        elif page.used:
            page.notes.append(f"Skipped a table with no moves, at {table.block.rows[0].place}.")

    def _skip_lines(self, page: Page) -> None:
        stray = page.contents.stray_heading
        if stray and not any(row.table == read_heading(stray.text) for row in self._given):
            fault = f"{quoted(stray.text)} has no rows under it. Put it above its table."
            raise InputError(f"{page.file}: {page.sheet.place(stray)}: {fault}")
        ignored = []
        for line in page.contents.other_lines:
            place = page.sheet.place(line)
            rows, fault = _rows_mentioned(line)
            if not (self.is_whole or rows <= self._given) and (page.used or UNKNOWN_ROW in rows):
                raise InputError(f"{page.file}: {place}: {fault}")
            words = quoted(line.text, 50)
            if rows and page.used and len(page.notes) < 2 * _MOST_QUOTED:
                page.notes.append(f"Ignored {place}, so only the rows count: {words}")
            elif page.used:
                ignored.append(line)
        page.notes += ignored_notes(page.sheet, ignored)


def ignored_notes(sheet: Sheet, lines: list[Line]) -> list[str]:
    """Notes on ignored lines. The first few are quoted, and the rest are given by number."""
    first, more = lines[:_MOST_QUOTED], [str(line.number) for line in lines[_MOST_QUOTED:]]
    notes = [f"Ignored {sheet.place(line)}: {quoted(line.text, 50)}" for line in first]
    return [*notes, f"Ignored {len(more)} more: {', '.join(more[:20])}"] if more else notes


def _contradiction(entry: CellEntry, file: str, earlier: _Source) -> str:
    first = earlier.entry
    said = f"{entry.place}: {entry.cell} is {entry.code} here, but {first.code}"
    if earlier.file != file:
        said += f" in {earlier.file}, {first.place}."
    elif first.place == entry.place:
        return f"{said} in another column."
    else:
        said += f" at {first.place}."
    if entry.cell.table == HARD:
        said += " If one is soft, label it like A,7."
    return f"{said} Give only one chart."


def _rows_mentioned(line: Line) -> tuple[set[Cell], str]:
    """The chart rows named by a line of free text, such as "16 vs 10: hit", and the error message
    to give if the chart needs those rows."""
    if UNSAVED in line.cells.values():
        return {UNKNOWN_ROW}, UNSAVED_FAULT
    words = plain(line.text)
    if "deck" in words or not _INSTRUCTION.search(words):
        return set(), ""
    texts = list(line.cells.values())
    for text in (*_HAND_AGAINST.findall(words), " ".join(texts[:2]), texts[0]):
        if not text.endswith((".", ")")) and (label := try_label(text)):
            fault = f"{quoted(line.text)} is a rule in words. Write it as a row, or remove it."
            return set(rows_of(label)), fault
    return set(), ""
