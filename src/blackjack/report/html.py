"""Draws a report as HTML, for a page or a notebook. All its text is escaped."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape

from blackjack.report.parts import Aside, Figures, Part, Report, Table, Tip
from blackjack.report.svg import as_svg


class Reported(ABC):
    """The base of results that have a report, which a notebook shows as HTML."""

    @abstractmethod
    def report(self) -> Report:
        """The result as a sequence of paragraphs, tables and plots."""

    def _repr_html_(self) -> str:
        return as_html(self.report())


def as_html(report: Report) -> str:
    return "\n".join(_part_html(part) for part in report if not isinstance(part, Tip))


def _part_html(part: Part) -> str:
    if isinstance(part, Aside):
        return f'<p class="faint small">{escape(part)}</p>'
    if isinstance(part, str):
        return f"<p>{escape(part)}</p>"
    if isinstance(part, Table):
        heads = "".join(f'<th scope="col">{escape(head.lstrip(">"))}</th>' for head in part.heads)
        return _table([heads, *(_row(row) for row in part.rows)])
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


def _row(cells: Sequence[str]) -> str:
    name, *figures = map(escape, cells)
    return f'<th scope="row">{name}</th>' + "".join(f"<td>{cell}</td>" for cell in figures)


def _table(rows: Sequence[str]) -> str:
    return '<table class="figures">' + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
