"""Rules of thumb, each of which sums up one or more strategy chart rows that are played alike."""

from typing import NamedTuple

from blackjack.analysis.charts.chart import CODES, PAIRS, ROWS, Cell, CellChart, code_of, fallback
from blackjack.engine.actions import SURRENDER

AS_TOTAL = "N"
"""In a rule of thumb, the code of a pair that is not split."""


class Thumb(NamedTuple):
    """A rule of thumb for some rows (`hands`) of a chart's hard, soft or pairs `table`.

    Play the chart code `code` against the `upcards`, hit against those in `hit`, and play
    `otherwise` against the rest. `exceptions` lists (cell, code) where the best chart differs.
    """

    table: str
    hands: tuple[int, ...]
    code: str
    upcards: tuple[int, ...]
    otherwise: str
    hit: tuple[int, ...] = ()
    exceptions: tuple[tuple[Cell, str], ...] = ()

    def code_against(self, upcard: int) -> str:
        if upcard in self.hit:
            return "H"
        return self.code if upcard in self.upcards else self.otherwise


def played_on(code: str) -> str:
    """Return the chart code to play when surrender is not allowed, such as "H" for "Rh"."""
    return code_of(fallback(code)) if SURRENDER in CODES[code] else code


def surrenders(chart: CellChart) -> list[Cell]:
    cells = [
        Cell(table, hand, up) for table in ROWS for hand in ROWS[table] for up in chart.columns
    ]
    return [cell for cell in cells if SURRENDER in CODES[chart.code(cell)]]


def row_codes(chart: CellChart, table: str, hand: int) -> list[str]:
    """Return a chart row's moves by upcard, without surrender. A pair's are "P" (split) or "N"."""
    codes = [played_on(chart.code(Cell(table, hand, upcard))) for upcard in chart.columns]
    return [code if table != PAIRS or code == "P" else AS_TOTAL for code in codes]


def rows_like(chart: CellChart, table: str, hand: int) -> list[int]:
    """Return the rows of `table` with the same moves as row `hand`, which is included.

    For pairs, these are all such rows. For totals, they are the unbroken run around `hand`.
    """
    codes = row_codes(chart, table, hand)
    alike = [
        other
        for other in ROWS[Cell(table, hand, 0).paid.table]
        if row_codes(chart, table, other) == codes
    ]
    if table == PAIRS:
        return alike
    lowest = highest = hand
    while lowest - 1 in alike:
        lowest -= 1
    while highest + 1 in alike:
        highest += 1
    return list(range(lowest, highest + 1))
