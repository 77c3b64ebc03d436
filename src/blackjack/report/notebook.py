"""Small HTML tables, for showing results in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

_WIDEST_BAR = 120


class Html(str):
    """Text that is already HTML, and is not escaped."""

    __slots__ = ()


def table(
    heads: Sequence[str], rows: Iterable[Sequence[object]], colours: Mapping[str, str] | None = None
) -> str:
    """An HTML table with each row's first cell as its heading.

    `colours` maps a cell's first letter to its background.
    """
    lines = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
    for name, *cells in rows:
        drawn = "".join(_cell(cell, colours or {}) for cell in cells)
        lines.append(f"<th>{escape(str(name))}</th>{drawn}")
    style = "display: inline-table; margin-right: 1em; vertical-align: top"
    return f'<table style="{style}">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def bar(value: float, most: float) -> Html:
    width = round(_WIDEST_BAR * abs(value) / (most or 1))
    colour = "#8fd99a" if value > 0 else "#f5a3a3"
    return Html(f'<div style="width: {width}px; height: 1em; background: {colour}"></div>')


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _cell(cell: object, colours: Mapping[str, str]) -> str:
    if isinstance(cell, Html):
        return f"<td>{cell}</td>"
    colour = colours.get(str(cell)[:1])
    style = f' style="background: {colour}; color: #000; text-align: center"' if colour else ""
    return f"<td{style}>{escape(str(cell))}</td>"
