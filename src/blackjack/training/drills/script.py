"""The building blocks of a script: a generator that defines a drill, a lesson or an exam.

A script yields an `Ask` and is sent the answer, or yields some `Work` and is sent its result. So it
reads from top to bottom, and knows nothing of displays, threads or saved files.
"""

import sqlite3
import textwrap
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from blackjack.analysis.charts.chart import Cell
from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.rules import Rules
from blackjack.errors import InputError
from blackjack.report.parts import Report
from blackjack.training.coach.memory import Memory
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.keys import read_count, yes_or_no
from blackjack.training.pictures import PICTURES
from blackjack.training.progress.words import Link
from blackjack.training.state import Choice, Entry, Felt, Moment, Notice, State, Tone, Tray
from blackjack.training.store.checkouts import Attempt, Debrief
from blackjack.training.store.days import Days
from blackjack.training.store.facts import today
from blackjack.training.store.settings import Settings
from blackjack.training.store.training import Exercise, OpenExam
from blackjack.training.tray import tray_picture

HOW_TO_STOP = "Type q to stop, or g for the glossary."
_LINE = 79


class Heading(NamedTuple):
    """The start of a new part of a drill. The count of right answers starts again from 0.

    `goal()` returns the progress so far in words, such as "59 to go".
    """

    title: str
    about: str = ""
    goal: Callable[[], str] = str
    dwells: bool = False
    """Whether a right answer too stays in sight, with its reason, until the pupil goes on."""
    is_a_test: bool = False
    """Whether the chart is kept out of reach."""


class Ask(NamedTuple):
    """A question that a drill yields, to be sent the parsed answer. `state` is what to display.

    `read` parses the typed answer, or raises an `InputError` that says why it cannot. `rules` are
    set for a question about a hand, so that the learner can open the matching strategy chart.
    """

    state: State
    read: Callable[[str], Any] = str
    rules: Rules | None = None


class Feedback(NamedTuple):
    """Whether an answer was right, with a message (`text`) and its reasons (`why`). `felt` has any
    cards to show in place of the question's. Any `verdict` or `exercise` is saved as progress."""

    right: bool
    text: str
    why: tuple[str, ...] = ()
    verdict: Verdict | None = None
    exercise: Exercise | None = None
    felt: Felt | None = None
    ends_round: bool = True
    is_told: bool = True


@dataclass
class Score:
    asked: int = 0
    right: int = 0
    streak: int = 0
    missed: list[Feedback] = field(default_factory=list)

    def note(self, feedback: Feedback) -> None:
        self.asked += 1
        self.right += feedback.right
        self.streak = self.streak + 1 if feedback.right else 0
        if not feedback.right:
            self.missed.append(feedback)

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} right" if self.asked else ""


@dataclass
class Pupil:
    """The person taking a drill or lesson: their rules, how they count, and their progress."""

    rules: Rules
    counter: CardCounter
    rng: Random
    settings: Settings = field(default_factory=Settings)
    memory: Memory[Cell] = field(default_factory=lambda: Memory(today()))
    indices: Memory[str] = field(default_factory=lambda: Memory(today()))
    days: Days = field(default_factory=lambda: Days(today()))
    lessons: set[str] = field(default_factory=set)
    lesson: str = ""
    """The name of the one that was last opened."""
    open_exams: list[OpenExam] = field(default_factory=list)
    checkouts: list[Debrief] = field(default_factory=list)
    """The latest few, newest first."""
    open_checkouts: list[Attempt] = field(default_factory=list)
    score: Score = field(default_factory=Score)


class Work(NamedTuple):
    """A background task that a drill yields. If it `simulates`, its function must be picklable."""

    do: Callable[[], Any]
    simulates: bool = False
    doing: str = "Working out the table's best play"


class Save(NamedTuple):
    """A database write that a drill yields. `write` gets the connection and the profile id."""

    write: Callable[[sqlite3.Connection, int], None]


class Change(NamedTuple):
    """A change to the saved settings, yielded by a drill. `settings` maps names to new values."""

    settings: dict[str, Any]


class Summary(NamedTuple):
    """The closing message of a drill or lesson. If none is yielded, the score is shown."""

    title: str = ""
    lines: tuple[str, ...] = ()
    to_remember: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    report: Report = ()


Step = Heading | Ask | Feedback | Work | Save | Change | Summary | Moment
Steps = Generator[Step, Any, Any]
Script = Callable[[Pupil], Steps]

_DROP_IT = "Drop your answers so far, and start over?"
START_OVER = Ask(
    State(
        felt=Felt(paragraphs=(_DROP_IT,)),
        prompt=_DROP_IT,
        choices=(Choice("yes", "Start over", "y"), Choice("no", "Go on with it", "n")),
    ),
    yes_or_no,
)


def ask_number(
    prompt: str, felt: Felt, said: str = "", read: Callable[[str], Any] = read_count
) -> Ask:
    felt = felt._replace(caption=Notice(f"{prompt}?", Tone.CALL))
    entry = Entry("Answer", characters="0123456789+-.,/x")
    return Ask(State(felt=felt, situation=said, prompt=prompt, entry=entry), read)


def pause(felt: Felt, said: str = "") -> Ask:
    """Return a prompt that shows the cards or text in `felt` until the learner presses Enter."""
    return Ask(State(felt=felt, situation=said, choices=(Choice("", "Go on", "enter"),)))


def page(*paragraphs: str, links: tuple[Link, ...] = ()) -> Ask:
    """Return a prompt that shows paragraphs of text until the learner presses Enter."""
    felt = Felt(paragraphs=paragraphs, links=links)
    return pause(felt, in_lines(felt))


def pick(felt: Felt, answers: Sequence[str]) -> Ask:
    """Return a multiple-choice question, whose answer is an index into `answers`."""
    keys = "abcdef"[: len(answers)]

    def read(answer: str) -> int:
        if answer not in list(keys):
            raise InputError(f"Pick an answer from a to {keys[-1]}.")
        return keys.index(answer)

    lines = [f"{key}) {answer}" for key, answer in zip(keys, answers, strict=True)]
    asked = State(
        felt=felt._replace(answers=tuple(map(Choice, keys, answers, keys))),
        situation="\n".join([in_lines(felt), *lines]),
        prompt="Which?",
        choices=tuple(Choice(key, key.upper(), key) for key in keys),
    )
    return Ask(asked, read)


def first_rounds(rounds: int, steps: Steps) -> Steps:
    """Run an endless drill for `rounds` rounds, without its heading, greeting or summary."""
    answer = None
    with suppress(StopIteration):
        while rounds > 0:
            step = steps.send(answer)
            is_a_greeting = isinstance(step, Moment) and step.tip and step.said
            answer = None if is_a_greeting or isinstance(step, Heading | Summary) else (yield step)
            rounds -= isinstance(step, Feedback) and step.ends_round


def tray_in_lines(tray: Tray) -> str:
    return "\n".join(["", *(line.rstrip() for line in tray_picture(*tray))])


def in_lines(felt: Felt) -> str:
    """Render the paragraphs, example hands, chart rows and picture in `felt` as plain text."""
    parts = [*map(_filled, felt.paragraphs), *map(str, felt.links)]
    if felt.examples:
        hands = [" ".join(str(card or "??") for card in hand.cards) for hand in felt.examples]
        labels = [hand.total for hand in felt.examples]
        parts.append("\n".join(map("  {}  {}".format, hands, labels)))
    if felt.rows:
        width = max(len(label) for label, _ in felt.rows.lines)
        lines = [("", felt.rows.heads), *felt.rows.lines]
        rows = [f"{label:>{width}}  {' '.join(f'{c:<2}' for c in codes)}" for label, codes in lines]
        parts.append("\n".join(map(str.rstrip, rows)))
    if felt.picture:
        parts.append(PICTURES[felt.picture].drawing)
    return "\n" + "\n\n".join(parts)


def _filled(paragraph: str) -> str:
    return "\n".join(textwrap.fill(line, _LINE) for line in paragraph.splitlines())
