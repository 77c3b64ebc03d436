"""A grid of styled characters, and drawings that can be placed on it."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from blackjack.engine.cards import Card


class Canvas:
    """A grid of characters, each with a style. What is written outside it is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str) -> None:
        if not 0 <= y < self.height:
            return
        row = self._rows[y]
        for char in text:
            size = 1 if char.isascii() else cell_len(char)  # a name's letters may be two wide
            if size and 0 <= x <= self.width - size:
                row[x : x + size] = [(char, style), ("", style)][:size]
            x += size

    def text(self) -> Text:
        lines = []
        for row in self._rows:
            line = Text()
            for style, cells in groupby(row, key=lambda cell: cell[1]):
                line.append("".join(char for char, _ in cells), style)
            lines.append(line)
        return Text("\n", no_wrap=True, end="").join(lines)


class CardSize(NamedTuple):
    """A card's size in characters. `steps` are the allowed offsets between cards, widest first."""

    width: int
    height: int
    steps: tuple[int, ...]


class PlacedCard(NamedTuple):
    """A card at a position. `showing` is how many of its columns are uncovered, or 0 for all."""

    x: int
    y: int
    card: Card | None
    size: CardSize
    showing: int
    hand: int


class Lettering(NamedTuple):
    x: int
    y: int
    text: str
    style: str


@dataclass
class Drawing:
    """Cards and words, laid out from the top down around the middle column, which is 0."""

    height: int = 0
    cards: list[PlacedCard] = field(default_factory=list)
    words: list[Lettering] = field(default_factory=list)

    def add_line(self, *parts: tuple[str, str]) -> None:
        """Add a centred line of some texts, each with its style."""
        x = -(sum(cell_len(text) for text, _ in parts) // 2)
        for text, style in parts:
            self.words.append(Lettering(x, self.height, text, style))
            x += cell_len(text)
        self.height += 1

    def add(self, other: "Drawing", x: int = 0, y: int | None = None) -> None:
        """Copy in `other`, centred on column `x`, from row `y` (by default, below all so far)."""
        top = self.height if y is None else y
        self.cards += [card._replace(x=card.x + x, y=card.y + top) for card in other.cards]
        self.words += [words._replace(x=words.x + x, y=words.y + top) for words in other.words]
        self.height = max(self.height, top + other.height)


def first_that_fits(width: int, *texts: str) -> str:
    """Return the first text that fits the width, or else the last one cut short."""
    for text in texts:
        if cell_len(text) <= width:
            return text
    cut = Text(texts[-1])
    cut.truncate(max(width, 1), overflow="ellipsis")
    return cut.plain
