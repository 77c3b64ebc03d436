"""A chart in the terminal."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from rich.text import Text

from blackjack.charts.chart import HARD, PAIRS, ROWS, SOFT, UPCARDS, Cell, CellChart
from blackjack.engine.cards import value_name
from blackjack.wording.charts import MEANINGS, row_label, used_codes

COLOURS = {"H": "#e8e8e8", "S": "#f5d76e", "P": "#8fd99a", "D": "#8ec5f5", "R": "#f5a3a3"}
"""By a code's first letter. All are light, for black letters on any terminal or on paper."""
Paint = Callable[[Cell], Text]
_LABEL, _CELL = 6, 3


def code_style(code: str) -> str:
    return f"#000000 on {COLOURS[code[0]]}"


def grid(paint: Paint) -> Text:
    """The three tables in 76 columns by 21 lines, with each cell as `paint` draws it."""

    def table(name: str) -> list[Text]:
        rows = (Cell(name, hand, 0) for hand in ROWS[name])
        return [_header(name.capitalize(), _LABEL), *(_row(row, paint, _LABEL) for row in rows)]

    gap = Text(" " * (_LABEL + _CELL * len(UPCARDS)))
    halves = zip_longest(table(HARD), table(SOFT) + table(PAIRS), fillvalue=gap)
    return Text("\n", no_wrap=True).join(left + "    " + right for left, right in halves)


def chart_parts(chart: CellChart, marked: Cell | None = None) -> list[Text]:
    """The grid, the rows for longer hands if there are any, and the legend."""
    longer = longer_hands(chart, marked)
    return [chart_grid(chart, marked), *([longer] if longer else []), legend(used_codes(chart))]


def chart_grid(chart: CellChart, marked: Cell | None = None) -> Text:
    return grid(lambda cell: _code(chart.code(cell), marked=cell == marked))


def longer_hands(chart: CellChart, marked: Cell | None = None) -> Text | None:
    """The rows that change with the number of cards, with the changed cells in colour."""

    def paint(cell: Cell) -> Text:
        text = _code(chart.code(cell), marked=cell == marked)
        return text if chart.differs(cell) or cell == marked else Text(text.plain, "dim")

    if not (rows := [row for row in chart.rows() if row.cards]):
        return None
    width = max(len(row_label(row)) for row in rows) + 1
    return Text("\n").join([_header("More cards", width), *(_row(r, paint, width) for r in rows)])


def legend(codes: Iterable[str]) -> Text:
    lines = [Text()]
    for code in codes:
        item = Text.assemble((f"{code:^3}", code_style(code)), f" {MEANINGS[code]}  ")
        if len(lines[-1]) + len(item) > 80:
            lines.append(Text())
        lines[-1] += item
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def _code(code: str, *, marked: bool) -> Text:
    if marked:  # the arrow marks it where there is no colour
        return Text(f">{code:<2}", "bold #ffffff on #c2185b")
    return Text(f" {code:<2}", code_style(code))


def _header(title: str, width: int) -> Text:
    return Text(f"{title:<{width}}" + "".join(f" {value_name(up):<2}" for up in UPCARDS), "bold")


def _row(row: Cell, paint: Paint, width: int) -> Text:
    cells = (paint(row.against(upcard)) for upcard in UPCARDS)
    return Text.assemble((f"{row_label(row):>{width - 1}} ", "bold"), *cells)
