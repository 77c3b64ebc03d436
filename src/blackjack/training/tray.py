"""The discard tray, drawn in characters."""

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_TRAY_LINES = 9
_STACK = 8


def tray_picture(decks: int, dealt: float) -> tuple[str, ...]:
    """Return the lines of a picture of the discard tray, with `dealt` decks in it.

    The tray is as high as the whole shoe, and has one deck beside it for scale.
    """
    lines = []
    for line in reversed(range(_TRAY_LINES)):
        tray, deck = (_stack(height / decks, line) for height in (dealt, 1))
        lines.append(f"│{tray}│    {deck}" if decks > 1 else f"│{tray}│")
    names = "Discards      One deck" if decks > 1 else "Discards"
    return (*lines, f"└{'─' * _STACK}┘", f" {names}")


def _stack(share: float, line: int) -> str:
    eighths = round(share * _TRAY_LINES * 8) - 8 * line
    return _EIGHTHS[min(max(eighths, 0), 8)] * _STACK
