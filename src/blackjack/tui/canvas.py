"""Drawing cards on a grid of characters."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from blackjack.engine.cards import Card

FELT = "#0c4a2f"
INK = "#e9f2ea"
FAINT = "#8fb9a1"
GOLD = "#ffd75f"
GOOD = "#9ff0a8"
BAD = "#ffaaa0"
PAPER = "on #fbfaf4"
_EDGE = f"#8b8b84 {PAPER}"
_BACK = "#c9d8ff on #27458f"
# By rank: the pips of a large card, in five rows of three.
_PIPS = {
    "2": "010 000 000 000 010",
    "3": "010 000 010 000 010",
    "4": "101 000 000 000 101",
    "5": "101 000 010 000 101",
    "6": "101 000 101 000 101",
    "7": "101 010 101 000 101",
    "8": "101 010 101 010 101",
    "9": "101 101 010 101 101",
    "10": "101 101 101 101 101",
}


class CardSize(NamedTuple):
    width: int
    height: int
    step: int
    """How much of a card shows from under the next, where there is room."""


SMALL, LARGE = CardSize(7, 5, 4), CardSize(13, 9, 6)
TIGHTEST_STEP = 2


class Canvas:
    """What is drawn outside it is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.middle = (width - 1) // 2
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = INK) -> None:
        for at, char in enumerate(text, start=x):
            if 0 <= at < self.width and 0 <= y < self.height:
                self._rows[y][at] = char, style

    def centre(self, middle: int, y: int, text: str, style: str = INK) -> None:
        self.write(middle - len(text) // 2, y, text, style)

    def outline(self, x: int, y: int, size: CardSize, style: str, filling: str = " ") -> None:
        inner = size.width - 2
        for row in range(size.height):
            parts = "╭─╮" if row == 0 else "╰─╯" if row == size.height - 1 else f"│{filling}│"
            self.write(x, y + row, parts[0] + parts[1] * inner + parts[2], style)

    def card(self, x: int, y: int, card: Card | None, size: CardSize, showing: int = 0) -> None:
        """None is face down. `showing` is how many columns the next card will leave in sight."""
        if card is None:
            self.outline(x, y, size, _BACK, "░")
            return
        self.outline(x, y, size, _EDGE)
        suit, ink = card.suit[0], f"bold {colour_of(card)} {PAPER}"
        rank = "T" if showing == TIGHTEST_STEP and card.rank == "10" else card.rank
        covered = 0 < showing < size.width
        self.write(x + 1, y + 1, rank, ink)
        if not covered:
            self.write(x + size.width - 1 - len(rank), y + size.height - 2, rank, ink)
        if covered:
            self.write(x + 1, y + 2, suit, ink)
        elif size is SMALL or rank == "A":
            self.write(x + size.width // 2, y + size.height // 2, suit, ink)
        elif rank in _PIPS:
            for row, pips in enumerate(_PIPS[rank].split(), start=2):
                self.write(x + 4, y + row, " ".join(pips).replace("1", suit).replace("0", " "), ink)
        else:
            self.outline(x + 4, y + 2, CardSize(5, 5, 0), ink)
            for row, char in enumerate((suit, rank, suit), start=3):
                self.write(x + 6, y + row, char, ink)

    def text(self) -> Text:
        text = Text(no_wrap=True, end="")
        for number, row in enumerate(self._rows):
            text.append("\n" if number else "")
            for style, cells in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(char for char, _ in cells), style)
        return text


def colour_of(card: Card) -> str:
    return "#c4161c" if card.suit[0] in "♥♦" else "#16161a"


def fan_width(cards: int, size: CardSize, step: int) -> int:
    return size.width + step * (max(cards, 1) - 1)


def best_fit(
    counts: Sequence[int], least: int, width: int, sizes: Sequence[CardSize]
) -> tuple[CardSize, int] | None:
    """The largest cards and widest step at which hands of so many cards fit side by side, each
    at `least` so wide."""
    for size in sizes:
        tightest = TIGHTEST_STEP if size is SMALL else SMALL.step
        for step in (size.width + 1, *range(size.step, tightest - 1, -1)):
            if sum(max(fan_width(n, size, step), least) + 2 for n in counts) - 2 <= width:
                return size, step
    return None
