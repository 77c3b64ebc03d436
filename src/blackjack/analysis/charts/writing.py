"""A chart as a file: CSV, Markdown, or a page of HTML to print."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

from blackjack.analysis.charts.chart import COLOURS, PAIRS, Cell, CellChart, rows_of
from blackjack.analysis.charts.words import MEANINGS, chart_notes, laid_out, narrowed, used_codes
from blackjack.engine.columns import column_name
from blackjack.engine.rule_words import heading
from blackjack.engine.rules import Rules

_WIDEST = 12
_LINES_ON_A_PAGE = 78
_STYLE = """
@page { margin: 12mm }
body { font: 9pt/1.25 system-ui, sans-serif; max-width: 180mm; margin: auto;
  print-color-adjust: exact; -webkit-print-color-adjust: exact }
h1 { font-size: 16pt; margin: 0 }
main { columns: 2 }
table { border-collapse: collapse; width: 100%; margin-bottom: 3mm; break-inside: avoid }
th, td { border: 1px solid #888; text-align: center; padding: 1px }
td { width: 7% }
td:has(small) { outline: 1.5px solid #000; outline-offset: -1.5px }
small { display: block; font-size: 62%; font-weight: 700 }
table:has(small) { table-layout: fixed }
table:has(small) tr > :first-child { width: 12% }
p { margin: 0 0 1.5mm }
th { white-space: nowrap }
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
    for block in laid_out(chart):
        lines = [[block.title, *block.heads], ["---", *[":-:"] * len(block.heads)]]
        for row in block.lines:
            lines.append([row.label, *(block.text(chart, cell) for cell in block.cells(row))])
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
    """A chart as one printable page of HTML. Cells may have lines `added` under their codes."""
    colours = "".join(f".{letter} {{ background: {shade} }}\n" for letter, shade in COLOURS.items())
    blocks = narrowed(laid_out(chart), _WIDEST)
    taller = {cell.against(0) for cell in added or ()}
    height, smaller = sum(len(block.lines) + 2 for block in blocks) + len(taller), ""
    if height > _LINES_ON_A_PAGE:
        size = min(8.5 * _LINES_ON_A_PAGE / height, 7)
        smaller = f"body {{ font-size: {size:.1f}pt }} table {{ break-inside: auto }}"
    page = [
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>',
        f"<style>{_STYLE}{colours}{smaller}</style>",
        f"<h1>{title}</h1>",
        *(f"<p>{escape(line)}</p>" for line in (_about(rules), *notes)),
        "<main>",
    ]
    for block in blocks:
        heads = "".join(f"<th>{text}</th>" for text in (block.title, *block.heads))
        page.append(f"<table>\n<thead><tr>{heads}</thead>")
        for row in block.lines:
            cells = ""
            for cell in block.cells(row):
                code, lines = block.text(chart, cell), (added or {}).get(cell, ())
                small = "".join(f"<small>{escape(str(line))}</small>" for line in lines)
                cells += f'<td class="{code[0]}">{code}{small}</td>'
            page.append(f"<tr><th>{row.label}</th>{cells}")
        page.append("</table>")
    keys = (f'<li><b class="{code[0]}">{code}</b> {MEANINGS[code]}' for code in used_codes(chart))
    return "\n".join([*page, "</main>\n<ul>", *keys, "</ul>\n</html>\n"])


WRITERS: Mapping[str, Callable[[CellChart, Rules], str]] = {
    ".csv": _csv,
    ".md": _markdown,
    ".html": partial(page_of, "Basic strategy"),
}
