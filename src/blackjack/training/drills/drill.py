"""A drill, a lesson or an exam is a generator of steps, and a `Drill` is the activity that runs it.

A script yields an `Ask` and is sent the answer, or yields some `Work` and is sent its result. So it
reads as what happens, from top to bottom, and knows nothing of screens, threads or saved files.
"""

import sqlite3
import textwrap
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, NamedTuple

from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.games import game_of
from blackjack.engine.rules import Rules
from blackjack.errors import InputError
from blackjack.training.activity import (
    CATCH_UP,
    GLOSSARY,
    LEAVE,
    PATIENCE,
    WORDS,
    SaveQueue,
    Scheduler,
    as_answer,
    refusal,
)
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.keys import read_count, yes_or_no
from blackjack.training.progress.words import Link
from blackjack.training.state import Choice, Entry, Felt, Moment, Notice, State, Tone
from blackjack.training.store.database import Database, Store
from blackjack.training.store.profiles import Profile, ensure_profile
from blackjack.training.store.recall import Answer, Recall, read_recall, save_choice
from blackjack.training.store.training import (
    Exercise,
    OpenExam,
    read_known_indices,
    read_lessons,
    read_open_exams,
    save_exercise,
)

_PREPARING = "Working out the table's best play"
_LEAST_STREAK_SHOWN = 3
_TOLD_EVERY = 10
_LINE = 79
_MOST_TO_REMEMBER = 10


class Heading(NamedTuple):
    """Starts a drill or a lesson, with a new score. `goal` says how far the pupil has got."""

    title: str
    about: str = ""
    goal: Callable[[], str] = str
    dwells: bool = False
    """Whether a right answer too stays in sight, with its reason, until the pupil goes on."""


class Ask(NamedTuple):
    """`read` makes an answer of what was typed, or raises an `InputError` that says why not."""

    state: State
    read: Callable[[str], Any] = str


class Feedback(NamedTuple):
    """On the last answer. `why` explains the `text`, and `felt` is what to look at again, if that
    is not the question. The `verdict` on a hand is saved, and so is an `exercise`."""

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
    missed: list[str] = field(default_factory=list)

    def note(self, feedback: Feedback) -> None:
        self.asked += 1
        self.right += feedback.right
        self.streak = self.streak + 1 if feedback.right else 0
        if not feedback.right and feedback.verdict:
            self.missed.append(feedback.text)

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} right" if self.asked else ""


@dataclass
class Pupil:
    """Whom a script is for: their table, how they count, and how far they have got."""

    rules: Rules
    counter: CardCounter
    rng: Random
    recall: Recall = field(default_factory=Recall)
    lessons: set[str] = field(default_factory=set)
    known_indices: set[str] = field(default_factory=set)
    open_exams: list[OpenExam] = field(default_factory=list)
    score: Score = field(default_factory=Score)


class Work(NamedTuple):
    """It is done in the background."""

    do: Callable[[], Any]


class Save(NamedTuple):
    """`write` is given the saved progress, and the pupil's profile in it."""

    write: Callable[[sqlite3.Connection, int], None]


class Summary(NamedTuple):
    """What is said when it ends. A script may yield its own, in place of the score."""

    title: str = ""
    lines: tuple[str, ...] = ()
    to_remember: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()


Steps = Generator[Heading | Ask | Feedback | Work | Save | Summary | Moment, Any, None]
Script = Callable[[Pupil], Steps]


def ask_number(
    prompt: str, felt: Felt, said: str = "", read: Callable[[str], Any] = read_count
) -> Ask:
    felt = felt._replace(caption=Notice(f"{prompt}?", Tone.CALL))
    entry = Entry("Answer", characters="0123456789+-.,/x")
    return Ask(State(felt=felt, situation=said, prompt=prompt, entry=entry), read)


def pause(felt: Felt, said: str = "") -> Ask:
    """Something to look at until the pupil goes on."""
    return Ask(State(felt=felt, situation=said, choices=(Choice("", "Go on", "enter"),)))


def page(*paragraphs: str, links: tuple[Link, ...] = ()) -> Ask:
    said = "\n\n".join([*(_filled(paragraph) for paragraph in paragraphs), *map(str, links)])
    return pause(Felt(paragraphs=paragraphs, links=links), f"\n{said}")


def _filled(paragraph: str) -> str:
    return "\n".join(textwrap.fill(line, _LINE) for line in paragraph.splitlines())


class Drill:
    """It ends with its script, or after so many `rounds`. Each of the `asides` starts another."""

    def __init__(
        self,
        script: Script,
        pupil: Pupil,
        profile: Profile,
        scheduler: Scheduler,
        *,
        rounds: int | None = None,
        asides: Mapping[Choice, Script] | None = None,
        greeting: str = "",
    ) -> None:
        self.pupil = pupil
        self._scheduler = scheduler
        self._rounds_left = rounds
        self._asides = asides or {}
        self._heading = Heading("")
        self._summary: Summary | None = None
        self._asked: Ask | None = None
        self._work: Future[Any] | None = None
        self._notices = [Notice(greeting, Tone.FAINT)] if greeting else []
        self._told = [Moment(greeting)] if greeting else []
        self._is_over = False
        self._state = State()
        self._steps = script(pupil)
        self._name = profile.name
        self._database: Database | None = None
        self._saves = SaveQueue(scheduler)
        self._saves.add(partial(self._sit_down, profile.store))
        self._saves.flush(is_opening=True)
        self._update()

    def state(self) -> State:
        return self._state

    def send(self, command: str) -> list[Moment]:
        self._scheduler.start()
        try:
            if command != CATCH_UP:
                self._answer(as_answer(command))
        except InputError as error:
            if self._saves:
                return [refusal(error)]
            self._told.append(refusal(error))
            self._notices = [notice for notice in self._notices if notice.tone is not Tone.CALL]
            self._notices.append(Notice(self._told[-1].said or "", Tone.CALL))
        self._update()
        if self._saves:
            return []
        told, self._told = self._told, []
        return told

    def listen(self, listener: Callable[[], object]) -> None:
        self._scheduler.listen(listener)

    def summary(self) -> Summary:
        if self._summary or not self.pupil.score.asked:
            return self._summary or Summary()
        goal = self._heading.goal()
        missed = tuple(dict.fromkeys(self.pupil.score.missed))[-_MOST_TO_REMEMBER:]
        return Summary(f"Answers: {self.pupil.score}", (f"{goal}.",) if goal else (), missed)

    def close(self) -> None:
        self._scheduler.stop()
        if self._database:
            self._database.close()

    def _sit_down(self, store: Store) -> None:
        self._database = self._database or store.open(writable=True, patience=PATIENCE)
        with self._database.transaction(write=True) as sql:
            self._profile = profile = ensure_profile(sql, self._name)
            self.pupil.recall = read_recall(sql, profile, game_of(self.pupil.rules))
            self.pupil.lessons = read_lessons(sql, profile)
            self.pupil.known_indices = read_known_indices(sql, profile)
            self.pupil.open_exams = read_open_exams(sql, profile)
        self._advance()

    def _answer(self, answer: str) -> None:
        scripts = [
            script for aside, script in self._asides.items() if answer in (aside.command, aside.key)
        ]
        if trouble := self._saves.trouble:
            if answer == LEAVE or not yes_or_no(answer):
                raise trouble
            self._saves.clear()
            if self._database:
                self._database.close()
            self._database = None
            if not self._heading.title:
                self._advance()
        elif answer == LEAVE:
            self._is_over = True
        elif self._is_over or self._saves:
            return
        elif answer in (GLOSSARY.key, GLOSSARY.command):
            self._told.append(WORDS)
        elif scripts:
            self._steps, self._work, self._notices = scripts[0](self.pupil), None, []
            self._advance()
        elif self._asked:
            value = self._asked.read(answer)
            self._notices = []
            self._advance(value)

    def _advance(self, value: object = None) -> None:
        """Run the script until it waits, for the pupil or for some work."""
        answered, self._asked = self._asked, None
        while not (self._asked or self._work or self._is_over):
            try:
                step, value = self._steps.send(value), None
            except StopIteration:
                self._is_over = True
                return
            match step:
                case Ask():
                    self._asked = step
                case Work(do):
                    self._work = self._scheduler.run(do)
                case Feedback():
                    self._mark(step, answered.state.felt if answered else Felt())
                case Save(write):
                    self._save(write)
                case Heading():
                    self._heading, self.pupil.score = step, Score()
                case Summary():
                    self._summary = step
                case Moment():
                    self._told.append(step)

    def _mark(self, feedback: Feedback, asked: Felt) -> None:
        recall = self.pupil.recall
        if verdict := feedback.verdict:
            is_telling = verdict.tests_chart or verdict.taken is verdict.better
            if verdict.cell and is_telling and verdict.game == recall.game:
                recall.note(Answer(verdict.cell.general, verdict.is_mistake, tests_chart=True))
            self._save(partial(save_choice, verdict=verdict))
        if exercise := feedback.exercise:
            self._save(partial(save_exercise, exercise=exercise))
        if feedback.ends_round and self._rounds_left is not None:
            self._rounds_left -= 1
            self._is_over = self._rounds_left == 0
        if feedback.is_told:
            self.pupil.score.note(feedback)
            self._tell(feedback, asked)

    def _tell(self, feedback: Feedback, asked: Felt) -> None:
        """A reason stays with its cards, or else says that it is about the question before."""
        said = f"{'Right' if feedback.right else 'Wrong'}. {feedback.text}"
        self._told.append(Moment("\n".join([said, *feedback.why])))
        if self._is_over or self._heading.dwells or not feedback.right:
            notices = (
                Notice(said, Tone.GOOD if feedback.right else Tone.BAD),
                *map(Notice, feedback.why),
            )
            felt = (feedback.felt or asked)._replace(caption=Notice())
            self._told.append(
                Moment(None, felt, hold="Finish" if self._is_over else "Go on", notices=notices)
            )
        else:
            self._notices = [Notice(f"The one before was right. {feedback.text}", Tone.GOOD)]
            self._notices += [Notice(f"Why it was: {line}", Tone.FAINT) for line in feedback.why]
        if self._heading.goal() and self.pupil.score.asked % _TOLD_EVERY == 0:
            self._told.append(Moment(tip=f"[{self._progress}]"))

    def _save(self, write: Callable[[sqlite3.Connection, int], None]) -> None:
        def in_one_transaction(database: Database) -> None:
            with database.transaction(write=True) as sql:
                write(sql, self._profile)

        if self._database:
            self._saves.add(partial(in_one_transaction, self._database))

    @property
    def _progress(self) -> str:
        streak = (
            f"{self.pupil.score.streak} in a row"
            if self.pupil.score.streak >= _LEAST_STREAK_SHOWN
            else ""
        )
        return " · ".join(filter(None, [self._heading.goal(), str(self.pupil.score), streak]))

    def _update(self) -> None:
        while self._saves.flush() and self._work and self._work.done():
            work, self._work = self._work, None
            self._advance(work.result())
        if self._saves:
            self._state = self._saves.held_up(self._state)._replace(
                is_over=self._is_over and not self._saves.trouble
            )
            return
        state = self._asked.state if self._asked else State()
        if self._work:
            state = State(
                felt=Felt(caption=Notice(_PREPARING, Tone.FAINT)), waiting=f"{_PREPARING}."
            )
        self._state = state._replace(
            status=(Notice(self._heading.title),),
            progress=self._progress,
            about=self._heading.about,
            notices=tuple(self._notices),
            asides=(*self._asides, GLOSSARY, Choice(LEAVE, "Stop", "q")),
            is_over=self._is_over,
        )
