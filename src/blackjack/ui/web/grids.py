"""Lays out a strategy chart, or a player's mastery of its cells, as data for HTML tables."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from blackjack.analysis.charts.chart import SWITCHES, Cell, CellChart
from blackjack.analysis.charts.words import (
    MEANINGS,
    Block,
    blocks_of,
    laid_out,
    narrowed,
    used_codes,
)
from blackjack.engine.columns import house_total
from blackjack.training.coach.memory import Memory
from blackjack.training.progress.words import MEMORY_MARKS, how_remembered


class Mark(NamedTuple):
    """How a chart cell is shown: its `text`, its CSS class (`look`), and its `meaning` in words."""

    text: str
    look: str
    meaning: str


class Grid(NamedTuple):
    title: str
    heads: list[str]
    rows: list[tuple[str, list[tuple[Cell, Mark]]]]
    is_further: bool


class Grids(NamedTuple):
    grids: list[Grid]
    legend: list[Mark]
    marked: Cell | None = None
    notes: Sequence[str] = ()


_WIDEST = 12
_LOOKS = dict(zip(MEMORY_MARKS, ("mastered", "learning", "fading", "missed", "unmet"), strict=True))


def of_chart(chart: CellChart, marked: Cell | None = None, notes: Sequence[str] = ()) -> Grids:
    def mark(block: Block, cell: Cell) -> Mark:
        if not block.has_points:
            return _code(chart.code(cell))
        return Mark(
            block.text(chart, cell), "ahead" if chart.points[cell] > 0 else "behind", "points"
        )

    blocks = laid_out(chart)
    if marked and marked.table == SWITCHES:
        blocks.insert(0, blocks.pop())
    return Grids(_grids(blocks, mark, marked), list(map(_code, used_codes(chart))), marked, notes)


def of_memory(memory: Memory[Cell], cells: list[Cell], chart: CellChart | None = None) -> Grids:
    """Return chart tables coloured by how well each cell is learnt, with moves if given `chart`."""

    def mark(_block: Block, cell: Cell) -> Mark:
        state = how_remembered(memory[cell], memory.today)
        return Mark(chart.code(cell) if chart else MEMORY_MARKS[state], _LOOKS[state], state)

    legend = [Mark(sign, _LOOKS[state], state) for state, sign in MEMORY_MARKS.items()]
    return Grids(_grids(blocks_of(cells), mark), legend)


def _grids(
    blocks: list[Block], mark: Callable[[Block, Cell], Mark], marked: Cell | None = None
) -> list[Grid]:
    grids = []
    for block in narrowed(blocks, _WIDEST):
        rows = []
        for line in block.lines:
            cells = block.cells(line, None if block.has_points else marked)
            rows.append((line.label, [(cell, mark(block, cell)) for cell in cells]))
        against = "total" if house_total(block.columns[0]) else "card"
        title = f"{block.title}, against the dealer's {against}"
        grids.append(Grid(title, block.heads, rows, block.is_further))
    return grids


def _code(code: str) -> Mark:
    return Mark(code, f"code-{code[0].lower()}", MEANINGS[code])
