"""The geometry of the things on the table: cards, chips and stacks."""

from blackjack.engine.cards import Card
from blackjack.ui.web.speech import SUIT_NAMES

CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25000)
_IN_THE_RACK = 4
_TALLEST_STACK = 6
_LEFT, _MIDDLE, _RIGHT = 38.5, 50, 61.5
_HEIGHT = 140
_PIPS = {
    "2": ((), (36, 104)),
    "3": ((), (36, 70, 104)),
    "4": ((36, 104), ()),
    "5": ((36, 104), (70,)),
    "6": ((36, 70, 104), ()),
    "7": ((33, 70, 107), (51.5,)),
    "8": ((33, 70, 107), (51.5, 88.5)),
    "9": ((29, 54, 86, 111), (70,)),
    "10": ((27, 58, 82, 113), (42.5, 97.5)),
}
"""By rank: how far down the pips of the two outer columns are, and those of the middle one."""
_OUTLINES = {
    "spades": "m0-10c3 5 9 8 9 13 0 5-6 6-8 2 0 2 1 4 3 5h-8c2-1 3-3 3-5-2 4-8 3-8-2 0-5 6-8 9-13z",
    "hearts": "m0 10c-3-5-9-9-9-14 0-7 8-7 9-1 1-6 9-6 9 1 0 5-6 9-9 14z",
    "diamonds": "m0-10.5q3.5 6 8 10.5-4.5 4.5-8 10.5-3.5-6-8-10.5 4.5-4.5 8-10.5z",
    "clubs": "m-2.5-1.5a4.6 4.6 0 115 0 4.6 4.6 0 11-1.5 6c0 2.5 1 4.5 3 5.5h-8c2-1 3-3 3-5.5"
    "a4.6 4.6 0 11-1.5-6z",
}
"""SVG paths, each from the middle of its shape."""

Place = tuple[float, float]


def pips(rank: str) -> tuple[list[Place], list[Place]]:
    """Return the (x, y) positions of a rank's pips: the upright ones, then the inverted ones."""
    outer, middle = _PIPS.get(rank, ((), ()))
    places = [(x, y) for y in outer for x in (_LEFT, _RIGHT)] + [(_MIDDLE, y) for y in middle]
    upright = [(x, y) for x, y in places if y <= _HEIGHT / 2]
    return upright, [place for place in places if place not in upright]


def outlines(suit: str, size: float, places: list[Place]) -> str:
    """Return one SVG path that, once scaled by `size`, has the suit's shape at each place."""
    return "".join(f"M{x / size:.4g} {y / size:.4g}{_OUTLINES[suit]}" for x, y in places)


def face_of(card: Card | None) -> str:
    """Return the name of a card's drawing, or "back" for a face-down card (None)."""
    return "back" if card is None else f"{SUIT_NAMES[card.suit]}-{card.rank}"


def stack_of(amount: float) -> list[int]:
    """Return the chip values to draw for a bet of `amount`, largest first, and six at most."""
    stack: list[int] = []
    left = int(amount)
    for chip in reversed(CHIPS):
        number = min(left // chip, _TALLEST_STACK - len(stack))
        stack += [chip] * number
        left -= chip * number
    return stack


def rack_for(least: int, has_side_bets: bool) -> tuple[int, ...]:
    """Return the chip denominations to offer at a table whose minimum bet is `least`.

    They start from the largest chip, up to 500, that is below the minimum and divides it, or from
    1. With side bets they include 1, since a side bet may be that small.
    """
    fitting = [chip for chip in CHIPS if chip == 1 or (chip < least and least % chip == 0)]
    first = min(CHIPS.index(fitting[-1]), len(CHIPS) - _IN_THE_RACK)
    rack = CHIPS[first : first + _IN_THE_RACK]
    if has_side_bets and 1 not in rack:
        return (1, *rack[:-1])
    return rack
