"""From chart files to a chart."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from blackjack.analysis.charts.chart import ROWS, TABLES, CellChart, Chart, code_of, fallback
from blackjack.analysis.charts.reading.assemble import Assembly
from blackjack.analysis.charts.reading.entries import CellEntry, read_tables
from blackjack.analysis.charts.reading.grids import heading_of, read_grids
from blackjack.analysis.charts.reading.legend import Legend
from blackjack.analysis.charts.reading.listing import read_listing
from blackjack.analysis.charts.reading.nested import read_json
from blackjack.analysis.charts.reading.sifting import Page, Sifting
from blackjack.analysis.charts.reading.words import (
    BARE_SURRENDER,
    NO,
    SURRENDERS,
    YES,
    read_code,
    read_upcard,
)
from blackjack.engine.columns import UPCARDS
from blackjack.engine.games import game_of, game_title
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, printable, quoted
from blackjack.files.paths import as_path
from blackjack.files.tabular import read_sheets
from blackjack.files.text import naming, read_bytes
from blackjack.program import command


@dataclass(frozen=True)
class ChartReading:
    """A user's chart, and `notes` on how it was read and what had to be assumed."""

    chart: Chart
    notes: tuple[str, ...]


def read_chart(*files: str | os.PathLike[str], rules: Rules | str = "standard") -> ChartReading:
    """Read one chart from one or more files, for play at a table with these rules."""
    table = as_rules(rules)
    if not files or not all(isinstance(file, str | os.PathLike) for file in files):
        raise InputError("name one or more chart files, each as an argument of its own.")
    if table.house_shows > 1 or table.free_splits or table.switch:
        game = game_title(game_of(table))
        raise InputError(f"a chart of your own is read for the classic game, but not for {game}.")
    contents = []
    for path in map(as_path, files):
        with naming(path):
            contents.append((path, read_bytes(path)))
    try:
        return _read(contents, table)
    except InputError as error:
        way_out = f"You can also edit the file that {command('chart --output mine.csv')} writes."
        raise InputError(f"{error} {way_out}") from None


def _read(contents: list[tuple[Path, bytes]], rules: Rules) -> ChartReading:
    pages = [page for path, data in contents for page in _pages(path, data)]
    Sifting(pages).check()
    for file in dict.fromkeys(page.file for page in pages):
        if not any(page.used for page in pages if page.file == file):
            example = 'A row is a hand and ten moves, like "16 S S S S S H H H H H".'
            raise InputError(f"{file}: there is no chart in it. {example}")

    from blackjack.analysis.charts.best import solve  # a bad file is refused before NumPy loads

    best = solve(rules).chart
    entries: list[CellEntry] = []
    notes: list[str] = []
    for page in pages:
        notes += _how_it_was_read(page)
        headless = [e for table in page.used if table.block.headless for e in table.entries]
        headed = [e for table in page.used if not table.block.headless for e in table.entries]
        if headless:
            headless, note = _order_columns(headless, best)
            notes.append(note)
        entries += [e._replace(place=f"{page.file}: {e.place}") for e in headless + headed]
    chart, assumed = Assembly(entries, rules, best).chart()
    return ChartReading(chart, (*notes, *assumed, *_doubts(entries, best)))


def _pages(path: Path, data: bytes) -> list[Page]:
    pages = []
    with naming(path):
        sheets = read_sheets(data, _belongs_in_a_chart, read_json)
        legend = Legend(sheets)
        for sheet in map(legend.apply, sheets):
            heading = heading_of(sheet.name)
            if not heading.kind:
                heading = heading_of(path.stem)
            contents = read_listing(sheet, heading) or read_grids(sheet, heading)
            pages.append(Page(printable(path), sheet, contents, read_tables(contents.blocks)))
        if legend.fault and any(page.contents.has_header or page.tables for page in pages):
            raise InputError(legend.fault)
    pages[0].notes += legend.notes
    return pages


def _belongs_in_a_chart(cell: str) -> bool:
    return bool(read_code(cell) or read_upcard(cell))


def _how_it_was_read(page: Page) -> list[str]:
    sheet = page.sheet
    if not page.used:
        if not (sheet.lines or sheet.unread):
            return page.notes
        why = sheet.unread or "it holds no part of the chart"
        return [f"Skipped the sheet {quoted(sheet.name)}: {why}.", *page.notes]
    rows = {
        (SURRENDERS if entry.surrenders else entry.cell.table, entry.cell.hand)
        for table in page.used
        for entry in table.entries
    }
    sizes = Counter(kind for kind, _ in rows)
    counted = ", ".join(f"{sizes[kind]} {kind}" for kind in (*TABLES, SURRENDERS) if sizes[kind])
    name = f"{page.file} ({printable(sheet.name)})" if sheet.name else page.file
    assumed = dict.fromkeys(note for table in page.used for note in table.notes)
    return [
        f"Read {name} as {sheet.kind}, {page.contents.layout}. Rows: {counted}.",
        *page.contents.notes,
        *assumed,
        *page.notes,
    ]


def _doubts(entries: list[CellEntry], best: CellChart) -> list[str]:
    """A warning if over a quarter of the moves are wrong, which suggests a misreading."""
    moves = [
        entry
        for entry in entries
        if entry.cell.hand in ROWS.get(entry.cell.table, ())
        and not entry.surrenders
        and not entry.code.startswith((NO, BARE_SURRENDER))
    ]
    wrong = len(moves) - _agreement(moves, best)
    if wrong <= len(moves) / 4:
        return []
    differ = f"{wrong} of {len(moves)} moves differ from the best chart"
    return [f"Warning: {differ}. Was it read right?"]


def _order_columns(entries: list[CellEntry], best: CellChart) -> tuple[list[CellEntry], str]:
    """Put a headerless chart's ace column first or last, whichever agrees more with the `best`
    chart. Return (the cells in that order, a note for the user)."""
    shifted = dict(zip(UPCARDS, (UPCARDS[-1], *UPCARDS[:-1]), strict=True))
    ace_first = [e._replace(cell=e.cell.against(shifted[e.cell.upcard])) for e in entries]
    if _agreement(ace_first, best) > _agreement(entries, best):
        return ace_first, "It has no header. The moves fit best with the columns as A, 2 to 10."
    return entries, "It has no header. The columns were taken as 2 to 10, A."


def _agreement(entries: list[CellEntry], best: CellChart) -> int:
    """The number of cells read from a file that agree with the `best` chart. A cell agrees if its
    first move is either move of the best code, so "H" agrees with "Dh"."""
    agreeing = 0
    for entry in entries:
        code = best.code(entry.cell)
        first = "P" if entry.code.startswith(YES) else entry.code[0]
        agreeing += first in (code[0], code_of(fallback(code)))
    return agreeing
