"""Plain terminal input and output: printing text and reports, and prompting for a line."""

import sys
from typing import TYPE_CHECKING

from blackjack.report.charset import STAND_INS

if TYPE_CHECKING:
    from rich.console import RenderableType

    from blackjack.report.parts import Part


def say(text: str = "", end: str = "\n") -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, STAND_INS).decode(encoding), end=end, flush=True)


def ask(question: str) -> str | None:
    """Print a question, and return the typed line, or None if the input has ended."""
    say(question, end="")
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not (sys.stdin.isatty() and sys.stdout.isatty()):
        say()  # no terminal has echoed the end of the line
    return line.strip().lstrip("\ufeff") if line else None


def show(*parts: "Part | RenderableType | None") -> None:
    """Print the parts of a report with a blank line between them, skipping any None."""
    from blackjack.report.terminal import console, drawn  # Rich is slow to import

    out = console()
    for number, part in enumerate(part for part in parts if part is not None):
        if number:
            out.print()
        out.print(drawn(part))
