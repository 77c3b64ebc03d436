"""Draws one betting box (a player's hands, name and chips) as large as its space allows."""

from collections.abc import Iterator, Sequence

from blackjack.training.money import show_money
from blackjack.training.state import Note, ShownBox, ShownHand
from blackjack.ui.tui.canvas import CardSize, Drawing, first_that_fits
from blackjack.ui.tui.cards import TINY, fan, tiles
from blackjack.ui.tui.colours import CHIPS, FAINT, GOLD, INK, TONES

_NARROWEST_SPLIT_HAND = 13
_WIDEST_SPLIT_HAND = 34
_MOST_CHIPS = 6
_ROOM_FOR_A_BET = 14
Line = list[tuple[str, str]]


def draw_box(
    box: ShownBox, sizes: Sequence[CardSize], width: int, height: int, marks_turn: bool
) -> Drawing:
    """Draw a betting box at the largest size that fits, or at the smallest if none does.

    With `marks_turn`, the hand being played is highlighted.
    """
    notes = [[(_note_text(note, width), TONES[note.tone])] for note in box.notes]
    name = [_name_line(box, width)] if box.name else []
    for hands in _hand_drawings(box, sizes, width, marks_turn):
        drawing = Drawing()
        for line in name:
            drawing.add_line(*line)
        drawing.add(hands)
        if drawing.height + len(notes) <= height:
            break
    stake, free = sum(hand.stake for hand in box.hands), sum(hand.free for hand in box.hands)
    if len(box.hands) == 1 and drawing.words and not drawing.words[-1].text:
        drawing.height -= 1  # the chips lie where the hand's result will go
    if stake and drawing.height + len(notes) < height:
        drawing.add_line(*_chips(stake, free, width))
    for line in notes:
        drawing.add_line(*line)
    return drawing


def _hand_drawings(
    box: ShownBox, sizes: Sequence[CardSize], width: int, marks_turn: bool
) -> Iterator[Drawing]:
    """Yield each drawing of a betting box's hands that fits `width`, from the largest down."""
    for size in sizes:
        if drawing := _side_by_side(box.hands, size, width, marks_turn):
            yield drawing
    fans = [fan(hand.cards, TINY, width, number) for number, hand in enumerate(box.hands)]
    small = [tiles(hand.cards, width, number) for number, hand in enumerate(box.hands)]
    yield _one_above_another(box.hands, [a or b for a, b in zip(fans, small, strict=True)], width)
    yield _one_above_another(box.hands, small, width)
    yield _a_line_each(box.hands, width)


def _side_by_side(
    hands: Sequence[ShownHand], size: CardSize, width: int, marks_turn: bool
) -> Drawing | None:
    share = width
    if len(hands) > 1:
        share = min(width // len(hands), _WIDEST_SPLIT_HAND)
        if share < _NARROWEST_SPLIT_HAND:
            return None
    room = share - 1 if len(hands) > 1 else share
    whole = Drawing()
    for number, hand in enumerate(hands):
        drawing = fan(hand.cards, size, room, number)
        if not drawing:
            return None
        is_marked = hand.in_play and marks_turn
        label = _total_and_bet(hand, room) if room >= _ROOM_FOR_A_BET else hand.total
        drawing.add_line((label, f"bold {GOLD if is_marked else INK}"))
        if is_marked:
            drawing.add_line((first_that_fits(room, "▲ to play", "▲"), GOLD))
        else:
            drawing.add_line((_note_text(hand.note, room), f"bold {TONES[hand.note.tone]}"))
        whole.add(drawing, round((number - (len(hands) - 1) / 2) * share), 0)
    return whole


def _one_above_another(hands: Sequence[ShownHand], cards: list[Drawing], width: int) -> Drawing:
    drawing = Drawing()
    for hand, drawn in zip(hands, cards, strict=True):
        drawing.add(drawn)
        mark = "▲ " if hand.in_play else ""
        if hand.note.text:
            brief = f"{hand.brief} {hand.note.amount or hand.note.name}"
            text = first_that_fits(width, f"{hand.total} {hand.note.text}", brief)
        else:
            text = mark + _total_and_bet(hand, width - len(mark))
        drawing.add_line((text, f"bold {_colour_of(hand)}"))
    return drawing


def _a_line_each(hands: Sequence[ShownHand], width: int) -> Drawing:
    """Draw each hand as one line of ranks, such as "8 3 9=20"."""
    drawing = Drawing()
    for hand in hands:
        ranks = [card.rank.replace("10", "T") if card else "?" for card in hand.cards]
        mark = "▲" if hand.in_play else ""
        end = f"={hand.brief}" if hand.brief else ""
        ways = (f"{mark}{' '.join(ranks)}{end}", f"{mark}{''.join(ranks)}{end}", f"{mark}…{end}")
        drawing.add_line((first_that_fits(width, *ways), f"bold {_colour_of(hand)}"))
    return drawing


def _name_line(box: ShownBox, width: int) -> Line:
    name = first_that_fits(width - 2, box.name)
    if any(hand.in_play for hand in box.hands):
        return [(f" {name} ", f"bold reverse {GOLD}")]
    return [(name, FAINT if box.is_computer else f"bold {INK}")]


def _total_and_bet(hand: ShownHand, width: int) -> str:
    if not (hand.stake or hand.free) or not hand.total:
        return first_that_fits(width, hand.total, hand.brief)
    stake, brief = show_money(hand.stake), hand.brief
    if hand.free:
        free = show_money(hand.free)
        bet, chips = (f"bet {stake} + ", f"●{stake}") if hand.stake else ("", "")
        ways = f"{hand.total} · {bet}free {free}", f"{brief} {chips}◇{free}", f"{brief} ◇", brief
        return first_that_fits(width, *ways)
    if width < _ROOM_FOR_A_BET:
        return first_that_fits(width, f"{brief} ●{stake}", brief)
    return first_that_fits(width, f"{hand.total} · bet {stake}", f"{brief} ●{stake}", brief)


def _note_text(note: Note, width: int) -> str:
    """Shorten a note to fit: "Perfect Pairs: mixed +30", then "PP +30", then "+30"."""
    shorter = [f"{name} {note.amount}".strip() for name in (note.name, note.initials) if name]
    return first_that_fits(width, note.text, *shorter, note.amount or note.name)


def _chips(stake: float, free: float, width: int) -> Line:
    amount, marker = f" {show_money(stake)}", f" ◇ {show_money(free)} free" if free else ""
    marker = marker if len(amount + marker) < width else ""
    room = min(_MOST_CHIPS, width - len(amount + marker))
    chips: Line = []
    left = int(stake)
    for value, colour in CHIPS.items():
        count, left = divmod(left, value)
        chips += [("●", colour)] * min(count, room - len(chips))
    return [*chips, (amount, FAINT), (marker, f"bold {GOLD}")]


def _colour_of(hand: ShownHand) -> str:
    return GOLD if hand.in_play else TONES[hand.note.tone]
