"""The pictures in the lessons. Each has its words, and a drawing for the terminal.

The browser draws its own by the same names, in `templates/parts/pictures.html`.
"""

from typing import NamedTuple


class Picture(NamedTuple):
    words: str
    drawing: str


def _picture(words: str, *lines: str) -> Picture:
    return Picture(words, "\n".join(lines))


PICTURES = {
    "chips": _picture(
        "A white chip of 1, a red of 5, a green of 25 and a black of 100",
        "( 1 )   ( 5 )   ( 25 )   (100)",
        "white    red    green    black",
    ),
    "bet": _picture(
        "One stack of chips in the circle, between you and your cards",
        "  [10][ 6]   your cards",
        "   .----.",
        "  | (25) |   your bet",
        "   '----'",
    ),
    "hit": _picture(
        "One finger taps the table, behind the bet",
        "  [10][ 2]",
        "    (25)   * *",
        "            |     tap, tap",
        "           [_]",
    ),
    "stand": _picture(
        "A flat hand waves from side to side, over the bet",
        "  [10][ 9]",
        "    (25)",
        "<-- \\||||/ -->   wave",
        "     [__]",
    ),
    "double": _picture(
        "A second stack beside the first, and one finger",
        "  [ 6][ 5]",
        "  (25)(25)   |    one finger",
        "            [_]",
    ),
    "split": _picture(
        "A second stack beside the first, and two fingers",
        "  [ 8][ 8]",
        "  (25)(25)  \\ /   two fingers",
        "            [_]",
    ),
    "surrender": _picture(
        "One finger draws a line behind the bet",
        "  [10][ 6]",
        "    (25)",
        "  --------->|    a line",
        "           [_]",
    ),
}
