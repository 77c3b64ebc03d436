"""A chart's codes and rows in words, and how it is laid out wherever it is shown."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from blackjack.analysis.charts.chart import (
    CODES,
    HARD,
    HIGH_ACE,
    ROWS,
    SOFT,
    TOWARDS,
    Cell,
    CellChart,
    rows_of,
)
from blackjack.engine.columns import column_name
from blackjack.engine.rules import Rules
from blackjack.engine.state import LONGEST
from blackjack.report.figures import percent

MEANINGS = {code: ", else ".join(moves) for code, moves in CODES.items()}


class Line(NamedTuple):
    """One line of a printed chart: a single chart row, or several `rows` with the same moves."""

    label: str
    rows: tuple[Cell, ...]


class Block(NamedTuple):
    """One table of a printed chart. It holds move codes, or Switch hand ratings if `has_points`."""

    title: str
    columns: tuple[int, ...]
    lines: list[Line]
    has_points: bool = False

    @property
    def heads(self) -> list[str]:
        return list(map(column_name, self.columns))

    @property
    def is_further(self) -> bool:
        """Whether this is an extra table of the chart, beyond hard, soft and pairs."""
        return self.has_points or self.title.lower() not in ROWS

    def cells(self, line: Line, marked: Cell | None = None) -> list[Cell]:
        """The chart cells to print on a line, one per column. If the line merges several rows, they
        come from the row of the cell `marked` if that is among them, or else from the first."""
        is_marked = marked and marked.against(line.rows[0].upcard) in line.rows
        row = marked if marked and is_marked else line.rows[0]
        return [row.against(column) for column in self.columns]

    def text(self, chart: CellChart, cell: Cell) -> str:
        return str(chart.points[cell]) if self.has_points else chart.code(cell)


def row_label(row: Cell) -> str:
    if row.table not in (HARD, SOFT) or row.is_finer:
        return row.row_name
    return f"A,{row.hand - HIGH_ACE}" if row.table == SOFT else str(row.hand)


def used_codes(chart: CellChart) -> list[str]:
    return [code for code in MEANINGS if code in chart.codes.values()]


def chart_notes(rules: Rules) -> list[str]:
    """The notes needed to read a variant's chart."""
    notes = {
        "The columns are the dealer's total. A2 is an ace and a 2.": rules.house_shows == 2,
        "A double of two cards of hard 9 to 11 is free.": rules.free_doubles,
        "A split is free, but for 10s. The new hand is a free hand.": rules.free_splits,
        "After a double, to surrender is to rescue.": rules.rescue,
        "Add up the points of your two hands, and switch if that would give more.": rules.switch,
    }
    return [note for note, applies in notes.items() if applies]


def points_cost(cost: float) -> str:
    share = percent(cost, 4, sign=False)
    return f"Switching by the points costs {share} of each bet, against the exact choice."


def laid_out(chart: CellChart) -> list[Block]:
    """The chart as tables to print: hard, soft and pairs, and then any that its rules add."""

    def place(row: Cell) -> tuple[str, object]:
        """(title of the row's printed table, merge key). Adjacent rows equal in both are merged."""
        codes = [chart.code(row.against(upcard)) for upcard in chart.columns]
        if row.is_doubled:
            return "After a double", (row.table, codes)
        if row.is_free and not row.is_finer:
            return "A free hand", (row.table, codes)
        if row.is_finer:
            return "More cards" if row.cards else "Towards a bonus", (row.general, codes)
        return row.table.capitalize(), row

    rows = chart.rows()
    longer = sorted(row for row in rows if row.cards)
    tables: dict[str, list[Line]] = {}
    for (title, _), alike in groupby([row for row in rows if not row.cards] + longer, place):
        tables.setdefault(title, []).extend(_joined(tuple(alike)))
    blocks = [Block(title, chart.columns, lines) for title, lines in tables.items()]
    if chart.points:
        lines = [Line(row.row_name, (row,)) for row in rows_of(chart.points)]
        blocks.append(Block("Points", chart.columns, lines, has_points=True))
    return blocks


def blocks_of(cells: Sequence[Cell]) -> list[Block]:
    """Group whole rows of chart cells into tables to print: hard, soft, pairs and so on."""
    columns = tuple(dict.fromkeys(cell.upcard for cell in cells))
    return [
        Block(table.capitalize(), columns, [Line(row_label(row), (row,)) for row in rows])
        for table, rows in groupby(rows_of(cells), lambda row: row.table)
    ]


def narrowed(blocks: list[Block], widest: int) -> list[Block]:
    """The chart's printed tables, with any of more than `widest` columns cut into equal parts."""
    parts = []
    for block in blocks:
        count = len(block.columns)
        width = math.ceil(count / math.ceil(count / widest))
        parts += [
            block._replace(columns=block.columns[at : at + width]) for at in range(0, count, width)
        ]
    return parts


def _joined(rows: tuple[Cell, ...]) -> list[Line]:
    first, last = rows[0], rows[-1]
    name, is_run = first.general.row_name, len(rows) > 1
    if is_run and last.hand - first.hand == len(rows) - 1:
        return [Line(f"{name}-{last.hand}", rows)]
    if is_run and last.cards - first.cards == len(rows) - 1:
        to = "+" if last.cards == LONGEST else f"-{last.cards}"
        return [Line(f"{name} ({first.cards}{to} cards)", rows)]
    if first.towards and len(rows) == len(TOWARDS):
        return [Line(f"{name} (any bonus cards)", rows)]
    return [Line(row_label(row), (row,)) for row in rows]


def house_edge(ev: float) -> str:
    side = "house" if ev <= 0 else "player"
    return f"{side} edge {percent(abs(ev), sign=False)}"


def quick_edge(rules: Rules, ev: float) -> str:
    """An EV as text, such as "house edge 0.43%". At Switch it is an estimate, so adds "about"."""
    return house_edge(ev).replace("edge", "edge about" if rules.switch else "edge")
