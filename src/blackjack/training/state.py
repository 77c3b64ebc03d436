"""The data that a table or drill gives a front end to display, chiefly `State` and `Moment`.

None of it holds the dealer's face-down card, nor anything that depends on it.
"""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from blackjack.analysis.charts.chart import ROWS, SWITCHES, Cell, CellChart
from blackjack.analysis.charts.words import MEANINGS, row_label
from blackjack.engine.cards import Card
from blackjack.engine.columns import column_name
from blackjack.report.figures import as_sentence
from blackjack.training.progress.words import Link


class Tone(StrEnum):
    """The tone of a message, such as good or bad. A front end may give each a colour."""

    PLAIN = "plain"
    FAINT = "faint"
    CALL = "call"
    GOOD = "good"
    BAD = "bad"


class Notice(NamedTuple):
    text: str = ""
    tone: Tone = Tone.PLAIN


class Choice(NamedTuple):
    """A command that the user can pick, such as a button or a menu item.

    `key` is its shortcut, `why_not` says why it is disabled, and `brief` is its short label.
    """

    command: str
    label: str
    key: str = ""
    why_not: str = ""
    brief: str = ""


class BetParts(NamedTuple):
    """A suggested bet's amount, boxes and side bets, with its limits, for betting with chips."""

    amount: int
    boxes: int
    side: tuple[tuple[str, int], ...]
    """Each of the table's side bets, by its title."""
    least: int
    most: int
    most_boxes: int


class Entry(NamedTuple):
    """A text input field, whose content is sent unchanged as the command.

    The field starts filled with `suggested`. `characters` are those allowed, and "" allows any.
    `steps` are the values for stepping up and down. A line-by-line front end does not fill the
    field in, but sends `default` if the user just presses Enter.
    """

    label: str
    default: str = ""
    suggested: str = ""
    characters: str = ""
    steps: tuple[int, ...] = ()
    hint: str = ""
    parts: BetParts | None = None
    boxes_a_bet: int = 1


class Note(NamedTuple):
    """How a hand, a side bet or insurance stands, such as "Win +10" or "21+3: flush +25"."""

    name: str = ""
    amount: str = ""
    tone: Tone = Tone.PLAIN
    outcome: str = ""
    initials: str = ""

    @property
    def text(self) -> str:
        name = f"{self.name}:" if self.initials else self.name
        return " ".join(filter(None, [name, self.outcome, self.amount]))


class ShownHand(NamedTuple):
    """A hand as it is displayed. A card that is None lies face down.

    `brief` is the total where there is little room. `stake` is the player's own bet, and `free` is
    what the house has put up beside it.
    """

    cards: tuple[Card | None, ...] = ()
    total: str = ""
    stake: float = 0
    note: Note = Note()
    in_play: bool = False
    brief: str = ""
    free: float = 0


class ShownBox(NamedTuple):
    """A betting box as it is displayed, with its hands.

    `notes` label its insurance and side bets. `is_friend` marks a person on another device.
    """

    hands: tuple[ShownHand, ...]
    name: str = ""
    is_computer: bool = False
    notes: tuple[Note, ...] = ()
    is_friend: bool = False


class LooseCard(NamedTuple):
    """A card that is in no hand, and what is written under it."""

    card: Card
    label: str = ""


class Tray(NamedTuple):
    """The discard tray: its capacity in `decks`, and how many decks have been `dealt` into it."""

    decks: int
    dealt: float


class ChartRows(NamedTuple):
    """Some rows of a strategy chart. Each line is (label, codes), with a code per column head."""

    heads: tuple[str, ...]
    lines: tuple[tuple[str, tuple[str, ...]], ...]

    @classmethod
    def of(cls, chart: CellChart, table: str, hands: Iterable[int]) -> "ChartRows":
        lines = []
        for row in (Cell(table, hand, 0) for hand in hands):
            codes = tuple(chart.code(row.against(column)) for column in chart.columns)
            lines.append((row_label(row) if table in ROWS else str(row.hand), codes))
        return cls(tuple(map(column_name, chart.columns)), tuple(lines))

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Each code that is used, with its meaning."""
        used = {code for _, codes in self.lines for code in codes}
        return [(code, meaning) for code, meaning in MEANINGS.items() if code in used]


class Felt(NamedTuple):
    """What the main display area shows: usually the dealer's and players' cards, and a caption.

    It may instead hold `paragraphs`, multiple-choice `answers` or a discard `tray`. Text may come
    with `examples` (hands labelled by their `total`), strategy chart `rows` or a named `picture`.
    """

    house: ShownHand | None = None
    boxes: tuple[ShownBox, ...] = ()
    loose: tuple[LooseCard, ...] = ()
    caption: Notice = Notice()
    paragraphs: tuple[str, ...] = ()
    answers: tuple[Choice, ...] = ()
    tray: Tray | None = None
    links: tuple[Link, ...] = ()
    examples: tuple[ShownHand, ...] = ()
    rows: ChartRows | None = None
    picture: str = ""


class Gauge(NamedTuple):
    """A shoe's progress bar: its size, the cards dealt, the cut card's position, and a label."""

    size: int
    dealt: int
    cut_card: int
    words: str


class State(NamedTuple):
    """All that a front end displays for a table or drill now, including the next question.

    A full-screen front end draws `status`, `about`, `shoe`, `felt` (the cards) and `notices`. One
    that prints line by line prints only `situation` before the question.
    """

    status: tuple[Notice, ...] = ()
    progress: str = ""
    about: str = ""
    count_line: str = ""
    """The count, for someone who has asked to keep it in sight."""
    printed: tuple[str, ...] = ()
    """The rules that a casino prints on its felt."""
    shoe: Gauge | None = None
    felt: Felt = Felt()
    notices: tuple[Notice, ...] = ()

    question_id: str = ""
    """For a question that is saved, and so is asked again after a restart."""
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
    """Until an answer is late, or a shared table goes on without it."""
    is_over: bool = False


class Motion(Enum):
    """A kind of animation that a screen may play. The user can always skip it."""

    NONE = auto()
    DEALT = auto()
    TURNED = auto()
    SWITCHED = auto()
    SHUFFLED = auto()


class Place(NamedTuple):
    """A hand's position on the table: the index of its box, and its index in that box."""

    box: int
    hand: int


class TextPage(NamedTuple):
    """A page of text to read. Each of the `entries` is (heading, text); a heading may be empty."""

    title: str
    entries: tuple[tuple[str, str], ...]


class ChartPage(NamedTuple):
    chart: CellChart
    marked: Cell | None = None
    notes: tuple[str, ...] = ()
    """A counter's bets and indices."""
    instead: str = ""
    """What a counter's index now says of the marked cell, if that is not the chart's move."""
    how_to_read: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        if not self.marked:
            return "The best chart for this table"
        if self.marked.table == SWITCHES:
            return "Switch if that adds to the points of your two hands"
        return (
            f"{as_sentence(self.marked)}: {self.instead or MEANINGS[self.chart.code(self.marked)]}"
        )


class Moment(NamedTuple):
    """One event for a front end to show, such as a card being dealt or a message.

    `said` is the event in words, and `felt` is the cards to draw for it. Either may be None.
    """

    said: str | None = None
    felt: Felt | None = None
    motion: Motion = Motion.NONE
    dealt_to: Place | None = None
    """The hand whose last card has just come, or None for the house's."""
    seconds: float = 0.0
    """How long it lasts."""
    is_timed: bool = False
    """Whether it must last that long and no longer, as a card to be counted must."""
    hold: str = ""
    """If a screen must keep it in sight until the user goes on: the word for going on."""
    ends_line: bool = True
    page: TextPage | ChartPage | None = None
    """Something to read, which covers the felt until it is closed."""
    notices: tuple[Notice, ...] = ()
    """What is read beside a felt that is held."""
    tip: str = ""
    """What to type, for a front end that has no buttons."""
