"""Every drill's name, title and options, for any front end to offer."""

from typing import NamedTuple

from blackjack.analysis.charts.chart import CellChart
from blackjack.training.coach.topics import DIFFERENCES, TOPICS

GROUPS = {"cards": 1, "pairs": 2, "tables": 12}
"""How many cards are seen at once."""


class Listing(NamedTuple):
    """A drill's menu entry. `options` names the fields of `Options` that the menu offers."""

    title: str
    about: str
    options: tuple[str, ...] = ()
    is_for_counters: bool = True


DRILLS = {
    "strategy": Listing(
        "Strategy drill", "Hands to play, until you have mastered the chart", ("only",), False
    ),
    "exam": Listing(
        "Exam", "A test that says what your play would cost an hour", ("bet", "only"), False
    ),
    "checkout": Listing(
        "Checkout",
        "Whole shoes against the clock, and what your slips cost",
        ("shoes", "seconds"),
    ),
    "replay": Listing("Replay", "Any round of your last checkout, card by card"),
    "count": Listing("Counting drill", "The running count of cards that go by", ("by", "speed")),
    "countdown": Listing("Timed deck", "A whole deck, against the clock", ("by",)),
    "decks": Listing("Decks left", "The decks left, from the discard tray"),
    "true": Listing("True count", "The true count, by your own estimate of the decks"),
    "aces": Listing("Side count of aces", "The aces and the count, and their bet", ("by", "speed")),
    "bets": Listing("Bets", "The bet at each count, by your ramp"),
    "deviations": Listing("Deviations drill", "The moves that change with the count"),
    "payouts": Listing("Payouts", "The dealer's errors, to spot and call"),
}


USUAL_OPTIONS: dict[str, tuple[str | float | None, ...]] = {
    "only": (None, *TOPICS),
    "bet": (None, 5, 10, 15, 25, 50, 100),
    "by": tuple(GROUPS),
    "speed": (1.5, 0.5, 1, 2, 3, 5),
    "shoes": (2, 1, 3, 4, 6),
    "seconds": (8, 4, 6, 12, 20),
}
"""The first of each is the default."""


ONLY_IN_AN_EXAM = (None, DIFFERENCES)


class Options(NamedTuple):
    """The options for all drills. Each drill reads only the fields that apply to it."""

    rounds: int | None = None
    chart: CellChart | None = None
    only: str | None = None
    bet: int | None = None
    by: str = "cards"
    speed: float = 1.5
    length: int = 12
    shoes: int = 2
    seconds: float = 8
