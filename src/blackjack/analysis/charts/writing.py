"""A chart as a file: CSV, Markdown, or a page of HTML to print."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from blackjack.analysis.charts.chart import COLOURS, PAIRS, Cell, CellChart, rows_of
from blackjack.analysis.charts.words import (
    MEANINGS,
    Block,
    chart_notes,
    laid_out,
    narrowed,
    used_codes,
)
from blackjack.engine.columns import column_name
from blackjack.engine.rule_words import heading
from blackjack.engine.rules import Rules
from blackjack.report.html import as_html, printed_page
from blackjack.report.parts import Table

_WIDEST = 12
_LINES_ON_A_PAGE = 78
_STYLE = """
body { font-size: 9pt; line-height: 1.25 }
main { columns: 2 }
table { width: 100%; margin-bottom: 3mm; break-inside: avoid }
td { width: 7% }
td:has(small) { outline: 1.5px solid #000; outline-offset: -1.5px }
small { font-size: 62%; font-weight: 700; white-space: normal }
table:has(small) { table-layout: fixed }
table:has(small) tr > :first-child { width: 12% }
p { margin: 0 0 1.5mm }
li { display: inline-block; margin: 0 4mm 1mm 0 }
ul { padding: 0 }
li b { padding: 0 2mm; border: 1px solid #888 }
"""


def _csv(chart: CellChart, _rules: Rules) -> str:
    lines = [["hand", *map(column_name, chart.columns)]]
    for kind, rows, text in (
        ("", chart.rows(), chart.code),
        ("points ", rows_of(chart.points), chart.points.get),
    ):
        for row in rows:
            # Words, because a spreadsheet would make a number or a date of "8,8".
            label = f"pair {row.hand_name}{row.only_for}" if row.table == PAIRS else row.row_name
            lines.append([kind + label, *(str(text(row.against(at))) for at in chart.columns)])
    return "".join(",".join(line) + "\n" for line in lines)


def _markdown(chart: CellChart, rules: Rules) -> str:
    parts = ["# Basic strategy", _about(rules)]
    for heads, rows, _ in _tables(chart, laid_out(chart), {}):
        lines = [heads, ["---", *[":-:"] * (len(heads) - 1)], *rows]
        parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    parts.append("\n".join(f"- {code}: {MEANINGS[code]}" for code in used_codes(chart)))
    return "\n\n".join(parts) + "\n"


def _about(rules: Rules) -> str:
    return " ".join([f"{heading(rules)}.", *chart_notes(rules)])


def page_of(
    title: str,
    chart: CellChart,
    rules: Rules,
    added: Mapping[Cell, Sequence[object]] | None = None,
    notes: Sequence[str] = (),
) -> str:
    """A chart as one printable page of HTML. `added` gives extra lines to print inside cells."""
    blocks = narrowed(laid_out(chart), _WIDEST)
    taller = {cell.against(0) for cell in added or ()}
    height, style = sum(len(block.lines) + 2 for block in blocks) + len(taller), _STYLE
    if height > _LINES_ON_A_PAGE:
        size = min(8.5 * _LINES_ON_A_PAGE / height, 7)
        style += f"body {{ font-size: {size:.1f}pt }}"
    tables = as_html(list(_tables(chart, blocks, added or {})))
    keys = "".join(
        f'<li><b style="background: {COLOURS[code[0]]}">{code}</b> {MEANINGS[code]}'
        for code in used_codes(chart)
    )
    about = as_html([_about(rules), *notes])
    return printed_page(title, style, about, f"<main>{tables}</main>", f"<ul>{keys}</ul>")


def _tables(
    chart: CellChart, blocks: list[Block], added: Mapping[Cell, Sequence[object]]
) -> Iterator[Table]:
    def text(block: Block, cell: Cell) -> str:
        return "\n".join([block.text(chart, cell), *map(str, added.get(cell, ()))])

    for block in blocks:
        rows = [[line.label, *(text(block, c) for c in block.cells(line))] for line in block.lines]
        yield Table([block.title, *block.heads], rows, COLOURS)


WRITERS: Mapping[str, Callable[[CellChart, Rules], str]] = {
    ".csv": _csv,
    ".md": _markdown,
    ".html": partial(page_of, "Basic strategy"),
}
