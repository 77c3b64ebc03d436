"""What an activity shows. A `State` is frozen, and `as_json` makes it fit for JSON.

None of it holds the face-down card, nor anything that depends on it.
"""

from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.cards import Card


class Tone(StrEnum):
    """How something is meant. A front end may give each a colour."""

    PLAIN = "plain"
    FAINT = "faint"
    CALL = "call"
    GOOD = "good"
    BAD = "bad"


class Notice(NamedTuple):
    text: str = ""
    tone: Tone = Tone.PLAIN


class Choice(NamedTuple):
    """Something that can be sent. `key` is its shortcut, and `why_not` says why it is off."""

    command: str
    label: str
    key: str = ""
    why_not: str = ""


class Stakes(NamedTuple):
    """A bet in its parts, for a screen that has chips: the one suggested, and what it may be."""

    amount: int
    boxes: int
    side: tuple[tuple[str, int], ...]
    """Each of the table's side bets, by name."""
    least: int
    most: int
    most_boxes: int


class Entry(NamedTuple):
    """An answer that is typed, and sent as it is.

    `default` is what an empty answer stands for. A field starts with `suggested`, takes only the
    `characters` (or any, if there are none), and may be stepped through the `steps`.
    """

    label: str
    default: str = ""
    suggested: str = ""
    characters: str = ""
    steps: tuple[int, ...] = ()
    hint: str = ""
    stakes: Stakes | None = None


class ShownHand(NamedTuple):
    """A card that is None lies face down."""

    cards: tuple[Card | None, ...] = ()
    total: str = ""
    stake: float = 0
    note: Notice = Notice()
    in_play: bool = False


class ShownBox(NamedTuple):
    """`notes` tell of its insurance and side bets. A friend plays on another screen."""

    hands: tuple[ShownHand, ...]
    name: str = ""
    is_computer: bool = False
    notes: tuple[Notice, ...] = ()
    seat: int = 0
    is_friend: bool = False


class LooseCard(NamedTuple):
    """A card that is in no hand, and what is written under it."""

    card: Card
    label: str = ""


class Tray(NamedTuple):
    """The discard tray, which is as high as a shoe of so many decks."""

    decks: int
    cards: int


class Felt(NamedTuple):
    """The cards in sight, and a caption between them.

    In place of a table there may be `paragraphs` to read, with `answers` to pick from, or a `tray`.
    """

    house: ShownHand | None = None
    boxes: tuple[ShownBox, ...] = ()
    loose: tuple[LooseCard, ...] = ()
    caption: Notice = Notice()
    paragraphs: tuple[str, ...] = ()
    answers: tuple[Choice, ...] = ()
    tray: Tray | None = None


class Gauge(NamedTuple):
    """How far the shoe is dealt, in cards, and what that means."""

    size: int
    dealt: int
    cut_card: int
    words: str


class State(NamedTuple):
    """All that a front end needs, to show where an activity stands and to ask what comes next.

    A screen shows the `status`, `about`, `shoe`, `felt` and `notices`. Line by line, those were
    told as they happened, so only the `situation` is said before the question.
    """

    status: tuple[Notice, ...] = ()
    progress: str = ""
    about: str = ""
    printed: tuple[str, ...] = ()
    """The rules that a casino prints on its felt."""
    shoe: Gauge | None = None
    felt: Felt = Felt()
    notices: tuple[Notice, ...] = ()

    situation: str = ""
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    entry: Entry | None = None
    menu: tuple[Choice, ...] = ()
    """Choices that are too many for buttons. They take the felt's place."""
    asides: tuple[Choice, ...] = ()
    """What may be asked for at any time, without answering."""

    waiting: str = ""
    """Why something that the user is owed has yet to come. `CATCH_UP` fetches it."""
    seconds_left: int | None = None
    """Until a shared table goes on without an answer."""
    is_over: bool = False


def as_json(shown: object) -> object:
    """A state, or any part of one, as dicts and lists."""
    if isinstance(shown, Card):
        return {"suit": shown.suit, "rank": shown.rank}
    if not isinstance(shown, tuple):
        return shown
    parts = [as_json(part) for part in shown]
    names = getattr(shown, "_fields", None)
    return parts if names is None else dict(zip(names, parts, strict=True))
