"""A chart, or anything else that goes cell by cell, as tables for a page."""

from collections.abc import Callable
from typing import NamedTuple

from blackjack.charts.chart import ROWS, UPCARDS, Cell, CellChart
from blackjack.coach.mastery import Mastery
from blackjack.engine.cards import value_name
from blackjack.wording.charts import MEANINGS, row_label, used_codes


class Mark(NamedTuple):
    """What is written in a cell, the class that colours it, and what that means."""

    text: str
    look: str
    meaning: str


class Grid(NamedTuple):
    title: str
    rows: list[tuple[str, list[tuple[Cell, Mark]]]]


class Grids(NamedTuple):
    grids: list[Grid]
    legend: list[Mark]
    marked: Cell | None = None
    upcards: tuple[str, ...] = tuple(map(value_name, UPCARDS))


_MASTERED = Mark("✓", "mastered", "mastered")
_MISSED = Mark("!", "missed", "missed lately")
_UNMET = Mark("·", "unmet", "not yet met")


def of_chart(chart: CellChart, marked: Cell | None = None) -> Grids:
    rows = {table: [Cell(table, hand, 0) for hand in hands] for table, hands in ROWS.items()}
    rows["more cards"] = [row for row in chart.rows() if row.cards]
    grids = _grids(rows, lambda cell: _code(chart.code(cell)))
    return Grids(grids, [_code(code) for code in used_codes(chart)], marked)


def of_mastery(mastery: Mastery, cells: list[Cell]) -> Grids:
    def mark(cell: Cell) -> Mark:
        if cell not in mastery.owed:
            return _UNMET
        return _MASTERED if mastery.has(cell) else _MISSED

    firsts = [cell for cell in cells if cell.upcard == UPCARDS[0]]
    rows = {table: [row for row in firsts if row.table == table] for table in ROWS}
    return Grids(_grids(rows, mark), [_MASTERED, _MISSED, _UNMET])


def _grids(rows: dict[str, list[Cell]], mark: Callable[[Cell], Mark]) -> list[Grid]:
    def line(row: Cell) -> tuple[str, list[tuple[Cell, Mark]]]:
        cells = [row.against(upcard) for upcard in UPCARDS]
        return row_label(row), [(cell, mark(cell)) for cell in cells]

    return [Grid(title.capitalize(), list(map(line, its))) for title, its in rows.items() if its]


def _code(code: str) -> Mark:
    return Mark(code, f"code-{code[0].lower()}", MEANINGS[code])
