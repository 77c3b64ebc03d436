"""What was found on a sheet, before the meaning of its rows is worked out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.files.sheets import Line


class Heading(NamedTuple):
    """What kind of table a title announces. `hinted_by` is the title, if it only mentions that."""

    kind: str | None = None
    hinted_by: str = ""


class Row(NamedTuple):
    """A label, and the text that stands against each upcard."""

    label: str
    heading: Heading
    cells: list[tuple[int, str]]
    place: str


@dataclass
class Block:
    """The rows of one table. `fault` is the first thing wrong with their layout, and its place."""

    rows: list[Row] = field(default_factory=list)
    fault: str = ""
    headless: bool = False


@dataclass
class Found:
    """A sheet's tables, the lines that belong to none, and notes on how it was read.

    `stray_heading` is one that comes after all the rows, so that it may be meant for them.
    """

    layout: str
    blocks: list[Block] = field(default_factory=list)
    other_lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stray_heading: Line | None = None
    has_header: bool = False
