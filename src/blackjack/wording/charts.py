"""A chart's codes and rows in words."""

from blackjack.charts.chart import PAIRS, SOFT, Cell, CellChart

MEANINGS = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
_HIGH_ACE = 11


def row_label(row: Cell) -> str:
    if row.table == PAIRS or row.cards:
        return row.row_name
    return f"A,{row.hand - _HIGH_ACE}" if row.table == SOFT else str(row.hand)


def used_codes(chart: CellChart) -> list[str]:
    return [code for code in MEANINGS if code in chart.codes.values()]
