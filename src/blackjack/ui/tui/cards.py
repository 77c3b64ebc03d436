"""Playing cards, drawn at each size."""

from collections.abc import Sequence

from blackjack.engine.cards import Card
from blackjack.ui.tui.canvas import Canvas, CardSize, Drawing, Lettering, PlacedCard
from blackjack.ui.tui.colours import LINE

LARGE = CardSize(13, 9, (14, 6, 5, 4))
SMALL = CardSize(7, 5, (8, 4, 3, 2))
NARROW = CardSize(5, 4, (5, 4, 3, 2))
TINY = CardSize(5, 3, (5, 4, 3))
TILE = CardSize(3, 1, (4,))
"""Just a rank and a suit on white."""
SLIM_TILE = CardSize(2, 1, (3, 2))
_PAPER = "on #fbfaf4"
_EDGE = f"#8b8b84 {_PAPER}"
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


def fan(cards: Sequence[Card | None], size: CardSize, width: int, hand: int = 0) -> Drawing | None:
    """Draw cards in a row, overlapping as little as `width` allows, or return None if too wide.

    Room is kept for two cards, so that the first does not move when the second is dealt.
    """
    count = max(len(cards), 1 if size.height == 1 else 2)
    step = next((step for step in size.steps if size.width + step * (count - 1) <= width), None)
    if step is None:
        return None
    left = -((size.width + step * (count - 1)) // 2)
    drawing = Drawing(size.height)
    for place, card in enumerate(cards):
        is_covered = place < len(cards) - 1 and step < size.width
        showing = step if is_covered else 0
        drawing.cards.append(PlacedCard(left + place * step, 0, card, size, showing, hand))
    for place in range(count if not cards and size.height > 1 else 0):
        for y, line in enumerate(_outline(size)):
            drawing.words.append(Lettering(left + place * step, y, line, LINE))
    return drawing


def tiles(cards: Sequence[Card | None], width: int, hand: int = 0) -> Drawing:
    """Draw cards at their smallest, as just a rank and suit, on as many lines as they need."""
    if drawing := fan(cards, TILE, width, hand) or fan(cards, SLIM_TILE, width, hand):
        return drawing
    drawing = Drawing()
    on_a_line = max(width // SLIM_TILE.width, 1)
    for start in range(0, len(cards), on_a_line):
        drawing.add(
            fan(cards[start : start + on_a_line], SLIM_TILE, max(width, 2), hand) or Drawing()
        )
    return drawing


def paint(canvas: Canvas, placed: PlacedCard) -> None:
    x, y, card, size = placed.x, placed.y, placed.card, placed.size
    if card is None:
        lines = _outline(size, "░") if size.height > 1 else ["░" * size.width]
        for row, line in enumerate(lines):
            canvas.write(x, y + row, line, _BACK)
        return
    for row, line in enumerate(_outline(size) if size.height > 1 else ()):
        canvas.write(x, y + row, line, _EDGE)
    colour = "#c4161c" if card.suit[0] in "♥♦" else "#16161a"
    for across, down, text in _face(card, size, placed.showing):
        canvas.write(x + across, y + down, text, f"bold {colour} {_PAPER}")


def _face(card: Card, size: CardSize, showing: int) -> list[tuple[int, int, str]]:
    """Return the texts printed on a card, each as (column, row, text)."""
    suit, rank = card.suit[0], card.rank
    slim_rank = rank.replace("10", "T")
    if size.height == 1:
        return [(0, 0, f"{rank + suit:>3}" if size is TILE else slim_rank + suit)]
    if size is TINY:
        return [(1, 1, (slim_rank if 0 < showing < 4 else rank) + suit)]
    if showing or size is NARROW:
        return [(1, 1, slim_rank if showing == 2 else rank), (1, 2, suit)]
    corners = [(1, 1, rank), (size.width - 1 - len(rank), size.height - 2, rank)]
    if size is SMALL or rank == "A":
        return [*corners, (size.width // 2, size.height // 2, suit)]
    if rank in _PIPS:
        lines = [" ".join(row).replace("1", suit).replace("0", " ") for row in _PIPS[rank].split()]
    else:
        lines = ["╭───╮", f"│ {suit} │", f"│ {rank} │", f"│ {suit} │", "╰───╯"]
    return corners + [(4, down, line) for down, line in enumerate(lines, start=2)]


def _outline(size: CardSize, filling: str = " ") -> list[str]:
    inner = size.width - 2
    return [f"╭{'─' * inner}╮", *[f"│{filling * inner}│"] * (size.height - 2), f"╰{'─' * inner}╯"]
