"""Draws a strategy chart as coloured text for the terminal."""

from collections.abc import Callable, Iterable
from itertools import chain, zip_longest

from rich.text import Text

from blackjack.analysis.charts.chart import COLOURS, SWITCHES, Cell, CellChart
from blackjack.analysis.charts.words import MEANINGS, Block, laid_out, narrowed, used_codes
from blackjack.engine.columns import UPCARDS

Paint = Callable[[Block, Cell], Text]
_LABEL, _CELL, _WIDEST = 6, 3, 79
_NEW_LINE = Text("\n", no_wrap=True)


def code_style(code: str) -> str:
    return f"#000000 on {COLOURS[code[0]]}"


def grid(blocks: list[Block], paint: Paint, marked: Cell | None = None) -> list[Text]:
    """Return a strategy chart's tables (`blocks`) as text, with each cell drawn by `paint`.

    The hard, soft and pair tables go side by side if they fit, and any extra tables below. An extra
    table that holds the `marked` cell comes first.
    """
    usual = [_lines(block, paint, _LABEL) for block in blocks if not block.is_further]
    further = [block for block in blocks if block.is_further]
    parts = [_NEW_LINE.join(lines) for lines in usual]
    if len(blocks[0].columns) == len(UPCARDS):
        gap = Text(" " * (_LABEL + _CELL * len(UPCARDS)))
        halves = zip_longest(usual[0], chain(*usual[1:]), fillvalue=gap)
        parts = [_NEW_LINE.join(left + "    " + right for left, right in halves)]
    labels = [
        text for block in further for text in (block.title, *(line.label for line in block.lines))
    ]
    width = 1 + max(map(len, labels), default=0)
    for block in narrowed(further, (_WIDEST - width) // _CELL):
        is_marked = any(marked in block.cells(line, marked) for line in block.lines)
        is_marked |= block.has_points and marked is not None and marked.table == SWITCHES
        parts.insert(
            0 if is_marked else len(parts), _NEW_LINE.join(_lines(block, paint, width, marked))
        )
    return parts


def chart_parts(chart: CellChart, marked: Cell | None = None) -> list[Text]:
    """Return a chart's tables and its legend."""

    def paint(block: Block, cell: Cell) -> Text:
        if block.has_points:
            return Text(f"{chart.points[cell]:>4}", "green" if chart.points[cell] > 0 else "")
        text = _code(chart.code(cell), marked=cell == marked)
        is_as_usual = cell.is_finer and not chart.differs(cell) and cell != marked
        return Text(text.plain, "dim") if is_as_usual else text

    return [*grid(laid_out(chart), paint, marked), legend(used_codes(chart))]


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


def _lines(block: Block, paint: Paint, width: int, marked: Cell | None = None) -> list[Text]:
    heads = "".join(f"{head:>4}" if block.has_points else f" {head:<2}" for head in block.heads)
    lines = [Text(f"{block.title:<{width}}{heads}", "bold")]
    for line in block.lines:
        cells = (paint(block, cell) for cell in block.cells(line, marked))
        lines.append(Text.assemble((f"{line.label:>{width - 1}} ", "bold"), *cells))
    return lines
