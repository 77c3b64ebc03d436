"""Draws the table top: the dealer's cards above, the players' below, and a caption between."""

import textwrap
from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from blackjack.training.pictures import PICTURES
from blackjack.training.state import (
    ChartRows,
    Felt,
    LooseCard,
    Moment,
    Motion,
    Notice,
    ShownHand,
    Tone,
)
from blackjack.training.tray import tray_picture
from blackjack.ui.chart import code_style
from blackjack.ui.tui.boxes import draw_box
from blackjack.ui.tui.canvas import (
    Canvas,
    CardSize,
    Drawing,
    Lettering,
    PlacedCard,
    first_that_fits,
)
from blackjack.ui.tui.cards import LARGE, NARROW, SMALL, TILE, TINY, fan, paint, tiles
from blackjack.ui.tui.colours import FAINT, INK, TONES

_SIZES = (LARGE, SMALL, NARROW, TINY)
_HOUSE_LABEL_WIDTH = 11
_LINES_UNDER_A_HAND = 2
_LINES_FOR_A_FULL_BOX = 9
"""Enough for a name, and four split hands at their smallest."""
_WIDEST_BOX = 44
_DEEPEST_ARC = 3
_LONGEST_LINE = 76
_MOST_SMALL_CARDS = 6
_SPARE_FOR_GAPS = 5
_LINES_FOR_A_RULE = 4


class FeltView(Widget):
    """The widget that draws the table top, and animates each card from the shoe to its hand."""

    def __init__(self) -> None:
        super().__init__()
        self.printed: Sequence[str] = ()
        """A variant's own rules, for the corner."""
        self._felt = Felt()
        self._moment: Moment | None = None
        self._progress = 1.0

    def show(self, felt: Felt, moment: Moment | None = None, progress: float = 1.0) -> None:
        self._felt = felt
        self._moment = moment
        self._progress = progress
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        if self._felt.house:
            drawing, arriving = self._table(self._felt, self._felt.house, width, height)
        else:
            drawing, arriving = _loose_cards(self._felt, width, height), None
        canvas = Canvas(width, height)
        for y, rule in enumerate(self.printed[: height // _LINES_FOR_A_RULE]):
            canvas.write(1, y, rule.upper(), FAINT)
        placed = Drawing()
        placed.add(drawing, width // 2, max(height - drawing.height, 0) // 2)
        for words in placed.words:
            canvas.write(*words)
        for number, card in enumerate(placed.cards):
            if number != arriving:
                paint(canvas, card)
        if arriving is not None:
            paint(canvas, self._on_its_way(placed.cards[arriving], width))
        return canvas.text()

    def _table(
        self, felt: Felt, house: ShownHand, width: int, height: int
    ) -> tuple[Drawing, int | None]:
        """Return the table's drawing, and the index of the card that is being dealt."""
        boxes = len(felt.boxes)
        share = min(width // boxes, _WIDEST_BOX) if boxes > 1 else width
        sizes = _sizes_for(boxes, share - 1, height)
        # The dealer's cards are as large as leaves room for the boxes, however those are split.
        lines = sizes[0].height + _LINES_UNDER_A_HAND if sizes else _LINES_UNDER_A_HAND + 1
        needed = max(lines + 2, _LINES_FOR_A_FULL_BOX) if boxes > 1 else lines
        fitting = [size for size in _SIZES if size.height + 1 + needed <= height]
        above = _house(house, fitting, width)
        gap = 1 if height - above.height - 1 - needed >= _SPARE_FOR_GAPS else 0
        drawing = Drawing(gap)
        drawing.add(above)
        arriving = self._last_card(drawing, None)
        drawing.height += gap
        drawing.add(_caption(felt.caption, width))
        top = drawing.height + gap
        room = height - top
        depth = min(max(room - needed - 2, 0), _DEEPEST_ARC) if boxes > 2 else 0
        marks_turn = sum(len(box.hands) for box in felt.boxes) > 1
        for number, box in enumerate(felt.boxes):
            from_middle = number - (boxes - 1) / 2
            drop = round(depth * (1 - (2 * from_middle / max(boxes - 1, 1)) ** 2))
            drawn = draw_box(box, sizes, share - 1, room - drop, marks_turn)
            if (index := self._last_card(drawn, number)) is not None:
                arriving = len(drawing.cards) + index
            drawing.add(drawn, round(from_middle * share), top + drop)
        # Its height does not follow the boxes', so that nothing jumps as they are played.
        drawing.height = height if boxes > 1 else min(height, top + needed + 2)
        return drawing, arriving

    def _last_card(self, drawing: Drawing, box: int | None) -> int | None:
        """Return the index of the card being dealt to a box, or to the dealer if `box` is None."""
        moment = self._moment
        if not moment or moment.motion is not Motion.DEALT or self._progress >= 1:
            return None
        to_box, to_hand = moment.dealt_to or (None, 0)
        numbers = [number for number, card in enumerate(drawing.cards) if card.hand == to_hand]
        return numbers[-1] if numbers and to_box == box else None

    def _on_its_way(self, card: PlacedCard, width: int) -> PlacedCard:
        """Return a card moved part of the way from the shoe, which is at the top right."""
        to_go = (1 - self._progress) ** 2
        x = round(card.x + (width - card.size.width - card.x) * to_go)
        return card._replace(x=x, y=round(card.y * (1 - to_go)))


def _sizes_for(boxes: int, width: int, height: int) -> list[CardSize]:
    """Return the card sizes, largest first, at which three cards fit a betting box of `width`."""
    sizes = []
    for size in _SIZES:
        lines = 2 * size.height + 1 + _LINES_UNDER_A_HAND + (2 if boxes > 1 else 0)
        if lines <= height and size.width + 2 * size.steps[1] - 2 <= width + 1:
            sizes.append(size)
    return sizes


def _house(house: ShownHand, sizes: list[CardSize], width: int) -> Drawing:
    room = width - 2 * (_HOUSE_LABEL_WIDTH + 1)
    fans = (fan(house.cards, size, room) for size in sizes)
    drawing = next(filter(None, fans), None) or tiles(house.cards, room)
    drawing.height = max(drawing.height, sizes[0].height if sizes else 1)
    left = min([card.x for card in drawing.cards] + [words.x for words in drawing.words], default=0)
    lines = ["Dealer", house.total] if drawing.height > 1 else [house.total]
    for y, text in enumerate(lines, start=(drawing.height - 1) // 2):
        drawing.words.append(Lettering(left - 2 - len(text), y, text, f"bold {INK}"))
    return drawing


def _caption(caption: Notice, width: int) -> Drawing:
    drawing = Drawing()
    text = first_that_fits(width - 4, caption.text)
    if caption.tone in (Tone.CALL, Tone.FAINT) or not text:
        drawing.add_line((text, f"bold {TONES[caption.tone]}"))
    else:
        drawing.add_line((f"  {text}  ", f"bold reverse {TONES[caption.tone]}"))
    return drawing


def _loose_cards(felt: Felt, width: int, height: int) -> Drawing:
    """Draw a lesson or drill that has no dealer: its text, discard tray, or labelled cards."""
    drawing = Drawing()
    measure = min(width - 4, _LONGEST_LINE)
    for paragraph in (*felt.paragraphs, *map(str, felt.links)):
        lines = [
            part for line in paragraph.splitlines() for part in textwrap.wrap(line, max(measure, 1))
        ]
        is_alone = len(felt.paragraphs) == len(lines) == 1  # then it is centred
        _add_block(drawing, lines, len(paragraph) if is_alone else measure)
    if felt.examples:
        drawing.add(_examples(felt.examples, width, height - drawing.height - len(felt.answers)))
    if felt.rows:
        _add_rows(drawing, felt.rows)
    if felt.picture:
        lines = PICTURES[felt.picture].drawing.splitlines()
        _add_block(drawing, lines, max(map(len, lines)))
    block: Sequence[str] = [f"{answer.key}) {answer.label}" for answer in felt.answers]
    if felt.tray:
        block = tray_picture(*felt.tray)
    if block:
        _add_block(drawing, block, max(map(len, block)))
    if len(felt.loose) == 1:
        size = LARGE if height > LARGE.height + 3 else SMALL
        # From side to side, so that two cards alike are still seen to be two.
        shift = 3 if sum(map(ord, felt.loose[0].label)) % 2 else -3
        drawing.add(_row(felt.loose, size, size.width), shift)
    elif felt.loose:
        size = NARROW if len(felt.loose) * (NARROW.width + 1) <= width else TILE
        if len(felt.loose) <= _MOST_SMALL_CARDS:
            size = SMALL
        step = max(size.width, NARROW.width) + 1
        on_a_line = max(width // step, 1)
        for start in range(0, len(felt.loose), on_a_line):
            drawing.add(_row(felt.loose[start : start + on_a_line], size, step))
            drawing.height += 1
    drawing.add(_caption(felt.caption, width))
    return drawing


def _examples(hands: tuple[ShownHand, ...], width: int, height: int) -> Drawing:
    """Draw a lesson's example hands side by side, each above its label."""
    size, share = SMALL if height > SMALL.height + 1 else TINY, min(width // len(hands), 24)
    drawing = Drawing()
    for number, hand in enumerate(hands):
        drawn = fan(hand.cards, size, share - 2) or tiles(hand.cards, share - 2)
        drawn.add_line((hand.total, f"bold {INK}"))
        drawing.add(drawn, round((number - (len(hands) - 1) / 2) * share), 0)
    drawing.height = size.height + 1
    return drawing


def _add_rows(drawing: Drawing, rows: ChartRows) -> None:
    width = max(len(label) for label, _ in rows.lines)
    drawing.add_line((" " * (width + 1) + "".join(f" {head:<2}" for head in rows.heads), INK))
    for label, codes in rows.lines:
        cells = [(f" {code:<2}", code_style(code)) for code in codes]
        drawing.add_line((f"{label:>{width}} ", f"bold {INK}"), *cells)
    drawing.add_line(("   ".join(f"{code} {meaning}" for code, meaning in rows.legend), FAINT))


def _add_block(drawing: Drawing, lines: Sequence[str], width: int) -> None:
    for line in lines:
        drawing.add_line((line.ljust(width), INK))
    drawing.height += 1


def _row(cards: tuple[LooseCard, ...], size: CardSize, step: int) -> Drawing:
    drawing = Drawing(size.height + 1)
    for number, loose in enumerate(cards):
        x = number * step - len(cards) * step // 2
        drawing.cards.append(PlacedCard(x, 0, loose.card, size, 0, 0))
        under = x + (size.width - len(loose.label)) // 2
        drawing.words.append(Lettering(under, size.height, loose.label, f"bold {INK}"))
    return drawing
