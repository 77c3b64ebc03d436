"""What was found in a file, before it is made into a chart."""

from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.charts.reading.words import (
    Label,
)
from blackjack.files.sheets import Line

CODE_HELP = "Use H, S, P, Dh, Ds, Rh, Rs or Rp, or Y and N for a pair."


class Entry(NamedTuple):
    """What a file says for one label against one upcard, and where it says it."""

    label: Label
    upcard: int
    code: str
    place: str


@dataclass
class Found:
    layout: str
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    headless: bool = False
