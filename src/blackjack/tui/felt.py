"""The green of the table: the house's cards above, the player's below, and a line between."""

import textwrap
from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from blackjack.activities.scene import Scene
from blackjack.engine.cards import Card
from blackjack.engine.events import Dealt
from blackjack.engine.payout import HALF
from blackjack.engine.tokens import show_tokens
from blackjack.tui.canvas import (
    BAD,
    FAINT,
    GOLD,
    GOOD,
    INK,
    LARGE,
    SMALL,
    Canvas,
    CardSize,
    best_fit,
    fan_width,
)
from blackjack.wording.results import outcome, total

_LABEL_WIDTH = 15
_HOUSE_LABEL_WIDTH = 11
_LINES_OF_TEXT = 3  # the line between, and two under each hand


class Felt(Widget):
    """Draws a `scene`. The card of the event `arriving` is drawn `progress` of the way there."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = Scene()
        self.banner: tuple[str, str] = ("", INK)
        self.arriving: Dealt | None = None
        self.progress = 1.0

    def render(self) -> Text:
        width, height = self.size
        canvas, scene = Canvas(width, height), self.scene
        sizes = [LARGE, SMALL] if height >= 2 * LARGE.height + _LINES_OF_TEXT else [SMALL]
        tall = sizes[0].height
        gap = min(2, max(0, height - 2 * tall - _LINES_OF_TEXT) // 2)
        top = max(0, height - 2 * tall - _LINES_OF_TEXT - 2 * gap) // 2
        if height < 2 * tall + _LINES_OF_TEXT:  # too low for drawn cards: one line for each side
            sizes, tall, gap, top = [], 1, 0, max(0, height - 2 - _LINES_OF_TEXT) // 2

        house: list[Card | None] = [None] * scene.face_down + [*scene.house.cards]
        canvas.centre(canvas.middle, top + tall + gap, *self.banner)
        (span,) = self._draw_side(canvas, top, tall, sizes, [house], is_house=True)
        for line, text in enumerate(self._house_label(tall), start=top + (tall - 1) // 2):
            canvas.write(span.start - 2 - len(text), line, text, f"bold {INK}")
        y, mine = top + 1 + tall + 2 * gap, [hand.cards for hand in scene.hands]
        for number, span in enumerate(
            self._draw_side(canvas, y, tall, sizes, mine, is_house=False)
        ):
            for line, label in enumerate(self._labels(number), start=y + tall):
                canvas.centre(span[len(span) // 2], line, *label)
        return canvas.text()

    def _draw_side(
        self,
        canvas: Canvas,
        y: int,
        tall: int,
        sizes: Sequence[CardSize],
        hands: Sequence[Sequence[Card | None]],
        *,
        is_house: bool,
    ) -> list[range]:
        """Draw hands side by side, and return the columns that each takes."""
        counts = [max(len(cards), 2) for cards in hands]  # room for two, so the first stays put
        room = max(canvas.width - (2 * _HOUSE_LABEL_WIDTH if is_house else 2), len(hands))
        if not (fit := best_fit(counts, _LABEL_WIDTH, room, sizes)):
            return self._write_side(canvas, y, tall, room, hands)
        size, step = fit
        widths = [max(fan_width(count, size, step), _LABEL_WIDTH) for count in counts]
        gap = min(6, (room - sum(widths)) // max(len(hands) - 1, 1))
        left, spans = (canvas.width - sum(widths) - gap * (len(hands) - 1)) // 2, []
        y += (tall - size.height) // 2
        moving = None
        for number, (cards, count, width) in enumerate(zip(hands, counts, widths, strict=True)):
            x = left + (width - fan_width(len(cards) if len(hands) > 1 else count, size, step)) // 2
            for place in range(2 if not cards else 0):
                canvas.outline(x + place * step, y, size, "#2f7050")
            for place, card in enumerate(cards):
                last = place == len(cards) - 1
                if last and self.arriving and self.arriving.hand == (None if is_house else number):
                    moving = x + place * step, card
                else:
                    canvas.card(x + place * step, y, card, size, 0 if last else step)
            spans.append(range(left, left + width))
            left += width + gap
        if moving:  # from the shoe, at the top right
            to_go = (1 - self.progress) ** 2
            x = round(moving[0] + (canvas.width - size.width - moving[0]) * to_go)
            canvas.card(x, round(y * (1 - to_go)), moving[1], size)
        return spans

    def _write_side(
        self, canvas: Canvas, y: int, tall: int, room: int, hands: Sequence[Sequence[Card | None]]
    ) -> list[range]:
        share, left = room // len(hands), (canvas.width - room) // 2
        spans = [range(left + n * share, left + (n + 1) * share) for n in range(len(hands))]
        for span, cards in zip(spans, hands, strict=True):
            names = " ".join(card.rank + card.suit[0] if card else "??" for card in cards)
            for line, text in enumerate(textwrap.wrap(names, max(share - 1, 3))[:tall], start=y):
                canvas.centre(span[share // 2], line, text, f"bold {INK}")
        return spans

    def _house_label(self, lines: int) -> list[str]:
        house, has = self.scene.house, ""
        if house.cards and not self.arriving:
            has = f"shows {house.cards[0].rank}" if self.scene.face_down else total(house)
        has += " bust" * bool(has and house.busted)
        return ["House", has] if lines > 1 else [has]

    def _labels(self, number: int) -> list[tuple[str, str]]:
        """Under a hand: its total and bet, then its result."""
        scene, hand = self.scene, self.scene.hands[number]
        if not hand.cards:
            return []
        parts = ["" if self.arriving and self.arriving.hand == number else total(hand)]
        parts += [f"bet {show_tokens(scene.bet * hand.bets)}"] * bool(scene.bet)
        first = " · ".join(filter(None, parts))
        if scene.result:
            result = scene.result.hands[number]
            colour = GOOD if result.net > 0 else BAD if result.net < 0 else INK
            return [(first, f"bold {INK}"), (outcome(result), f"bold {colour}")]
        if len(scene.hands) > 1:
            playing = number == scene.in_play and scene.face_down
            note = "▲ your move" if playing else "bust" if hand.busted else ""
            return [(first, f"bold {GOLD}" if playing else FAINT), (note, GOLD if playing else BAD)]
        insured = f"insured for {show_tokens(scene.bet * HALF)}" if scene.insured else ""
        return [(first, f"bold {INK}"), (insured, FAINT)]
