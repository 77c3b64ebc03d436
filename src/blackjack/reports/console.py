"""Printing with Rich."""

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with an error


def console(*, stderr: bool = False) -> Console:
    # No markup, so that a user's file name with brackets stays text.
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def show(*parts: RenderableType | None) -> None:
    """Print the parts that there are, with a blank line between them."""
    out = console()
    for number, part in enumerate(part for part in parts if part is not None):
        if number:
            out.print()
        out.print(part)


def table(*headers: str) -> Table:
    """A plain table. A header that starts with ">" is over a column of figures."""
    titled = any(header.lstrip(">") for header in headers)
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=titled)
    for header in headers:
        made.add_column(header.lstrip(">"), justify="right" if header.startswith(">") else "left")
    return made
