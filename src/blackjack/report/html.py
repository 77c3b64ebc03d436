"""Draws a report as HTML, for a page or a notebook. All its text is escaped."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from html import escape

from blackjack.report.parts import Aside, Figures, Part, Report, Table, Tip
from blackjack.report.svg import as_svg

_PRINTED = """
@page { margin: 12mm }
body { font: 11pt/1.3 system-ui, sans-serif; max-width: 180mm; margin: auto;
  print-color-adjust: exact; -webkit-print-color-adjust: exact }
h1 { font-size: 16pt; margin: 0 }
table { border-collapse: collapse }
th, td { border: 1px solid #888; text-align: center; padding: 1px; white-space: nowrap }
small { display: block }
"""


class Reported(ABC):
    """The base of results that have a report, which a notebook shows as HTML."""

    @abstractmethod
    def report(self) -> Report:
        """The result as a sequence of paragraphs, tables and plots."""

    def _repr_html_(self) -> str:
        return as_html(self.report())


def as_html(report: Report) -> str:
    return "\n".join(_part_html(part) for part in report if not isinstance(part, Tip))


def printed_page(title: str, style: str, *body: str) -> str:
    """A whole page of HTML to print, with its own CSS. The `body` is HTML already."""
    head = f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>'
    lines = head, f"<style>{_PRINTED}{style}</style>", f"<h1>{title}</h1>", *body, "</html>\n"
    return "\n".join(lines)


def _part_html(part: Part) -> str:
    if isinstance(part, Aside):
        return f'<p class="faint small">{escape(part)}</p>'
    if isinstance(part, str):
        return f"<p>{escape(part)}</p>"
    if isinstance(part, Table):
        heads = "".join(f'<th scope="col">{escape(head.lstrip(">"))}</th>' for head in part.heads)
        return _table([heads, *(_row(row, part.colours or {}) for row in part.rows)])
    if isinstance(part, Figures):
        return _table(
            [
                f'<th scope="row">{escape(name)} <small>{escape(meaning)}</small></th>'
                f"<td><b>{escape(value)}</b></td>"
                for name, value, meaning in part.rows
            ]
        )
    caption = f'<figcaption class="faint small">{escape(part.title)}.</figcaption>'
    return f"<figure>{as_svg(part)}{caption}</figure>"


def _row(cells: Sequence[str], colours: Mapping[str, str]) -> str:
    row = f'<th scope="row">{escape(cells[0])}</th>'
    for cell in cells[1:]:
        text, *further = escape(cell).split("\n")
        colour = colours.get(cell[:1])
        style = f' style="background: {colour}; color: #000"' if colour else ""
        row += f"<td{style}>{text}{''.join(f'<small>{line}</small>' for line in further)}</td>"
    return row


def _table(rows: Sequence[str]) -> str:
    return '<table class="figures">' + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
