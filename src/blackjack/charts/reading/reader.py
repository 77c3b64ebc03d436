"""From chart files to a chart."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from blackjack.charts.chart import CODES, HARD, PAIRS, ROWS, SOFT, UPCARDS, Cell, CellChart, Chart
from blackjack.charts.reading.assemble import Assembly
from blackjack.charts.reading.entries import Entry, Found
from blackjack.charts.reading.grids import read_grids
from blackjack.charts.reading.legend import apply_legend
from blackjack.charts.reading.listing import read_listing
from blackjack.charts.reading.words import read_code, read_heading
from blackjack.engine.rules import Rules, as_rules
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet, lines_of, split_text
from blackjack.files.text import decode, naming, read_bytes
from blackjack.files.workbook import is_workbook, read_workbook

_MOST_QUOTED = 4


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
    read = [(str(file), *found) for file in files for found in _read_file(Path(file))]

    from blackjack.charts.best import solve  # a bad file is refused before Numba loads

    best, entries, notes = solve(table).chart, [], []
    for name, sheet, found in read:
        notes.append(f"Read {name}{f' ({sheet.name})' if sheet.name else ''} {_how(sheet, found)}.")
        notes += found.notes + _ignored(sheet, found.skipped)
        if found.headless:
            notes.append(_order_columns(found, best))
        entries += [entry._replace(place=f"{name}: {entry.place}") for entry in found.entries]
    chart, assumed = Assembly(entries, table, best).chart()
    return ChartReading(chart, (*notes, *assumed, *_doubts(entries, best)))


def _read_file(path: Path) -> list[tuple[Sheet, Found]]:
    with naming(path):
        data, read = read_bytes(path), []
        for sheet in read_workbook(data) if is_workbook(data) else [_text_sheet(decode(data))]:
            heading = read_heading(sheet.name) or read_heading(path.stem)
            usual, notes = apply_legend(sheet)
            found = read_listing(usual, heading) or read_grids(usual, heading)
            found.notes += notes
            if found.entries:
                read.append((sheet, found))
        if not read:
            example = 'A row is a hand and ten moves, like "16 S S S S S H H H H H".'
            raise InputError(
                f"there is no chart in it. {example}" if data else "the file is empty."
            )
        return read


def _text_sheet(text: str) -> Sheet:
    if not text.lstrip().startswith("{"):
        return split_text(text, lambda cell: read_code(cell) is not None)
    try:
        tables = json.loads(text)
        groups = {"": tables} | {f" ({n} cards)": t for n, t in tables.pop("by_cards", {}).items()}
        rows = [
            [f"{table} {hand}{cards}", upcard, str(code)]
            for cards, group in groups.items()
            for table, hands in group.items()
            for hand, row in hands.items()
            for upcard, code in row.items()
        ]
    except (ValueError, AttributeError, RecursionError):
        raise InputError("this is not a chart in the JSON of blackjack chart --json.") from None
    return Sheet("JSON", lines_of(enumerate(map(enumerate, rows), start=1)))


def _how(sheet: Sheet, found: Found) -> str:
    rows = {
        (e.label.table, e.label.surrenders, hand) for e in found.entries for hand in e.label.hands
    }
    sizes = {name: sum(row[:2] == (name, False) for row in rows) for name in (HARD, SOFT, PAIRS)}
    sizes["surrender"] = sum(row[1] for row in rows)
    counted = ", ".join(f"{size} {name}" for name, size in sizes.items() if size)
    return f"as {sheet.kind}, {found.layout}. Rows: {counted}"


def _ignored(sheet: Sheet, lines: list[Line]) -> list[str]:
    notes = [f"Ignored {sheet.place(line)}: {quoted(line.text, 50)}" for line in lines]
    more = ", ".join(str(line.number) for line in lines[_MOST_QUOTED:][:20])
    return notes[:_MOST_QUOTED] + [f"Ignored {len(notes) - _MOST_QUOTED} more: {more}"] * bool(more)


def _doubts(entries: list[Entry], best: CellChart) -> list[str]:
    """A chart that is mostly wrong is more likely misread than meant."""
    said = [e for e in entries if not e.label.surrenders and e.code[0] not in "NR"]
    cells = sum(hand in ROWS[e.label.table] for e in said for hand in e.label.hands)
    if (wrong := cells - _agreement(said, best)) <= cells / 4:
        return []
    return [f"Warning: {wrong} of {cells} moves differ from the best chart. Was it read right?"]


def _order_columns(found: Found, best: CellChart) -> str:
    """Without a header, the ace's column is last or first: whichever makes sense of the moves."""
    shifted = dict(zip(UPCARDS, (UPCARDS[-1], *UPCARDS[:-1]), strict=True))
    ace_first = [entry._replace(upcard=shifted[entry.upcard]) for entry in found.entries]
    if _agreement(ace_first, best) > _agreement(found.entries, best):
        found.entries = ace_first
        return "It has no header. The moves fit best with the columns as A, 2 to 10."
    return "It has no header. The columns were taken as 2 to 10, A."


def _agreement(entries: list[Entry], best: CellChart) -> int:
    def right(entry: Entry, hand: int) -> bool:
        code = best.code(Cell(entry.label.table, hand, entry.upcard))
        return entry.code[0].replace("Y", "P") in (code[0], CODES[code][-1][0].upper())

    return sum(
        right(e, hand) for e in entries for hand in e.label.hands if hand in ROWS[e.label.table]
    )
