"""Draws a report in the terminal, with Rich."""

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as RichTable

from blackjack.report.parts import Bars, Curve, Figures, Part, Table


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with an error


def console(*, stderr: bool = False) -> Console:
    # No markup, so that a user's file name with brackets stays text.
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def drawn(part: Part | RenderableType) -> RenderableType:
    """Convert a part of a report to a Rich renderable."""
    if isinstance(part, Curve | Bars):
        from blackjack.report.terminal_plots import TerminalPlot  # plotext is slow to import

        return TerminalPlot(part)
    if isinstance(part, Table | Figures):
        result = table(*part.heads) if isinstance(part, Table) else table("", "", "")
        for row in part.rows:
            result.add_row(*row)
        return result
    return part


def table(*headers: str) -> RichTable:
    """An empty Rich table with these headers. A leading ">" right-aligns a header's column."""
    titled = any(header.lstrip(">") for header in headers)
    result = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=titled)
    for header in headers:
        result.add_column(header.lstrip(">"), justify="right" if header.startswith(">") else "left")
    return result
