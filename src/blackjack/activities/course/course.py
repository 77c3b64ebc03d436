"""The course, as an activity."""

import sqlite3
from concurrent.futures import Future
from functools import partial
from random import Random

from blackjack.activities.course.basics import page
from blackjack.activities.course.lessons import LAST_ON_PLAYING, LESSONS, Lesson
from blackjack.activities.drills.drill import GUEST, Pupil, Score, Summary
from blackjack.activities.drills.hand_drill import PREPARING
from blackjack.activities.drills.tasks import TaskDrill, Tasks
from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, Entry, Felt, Notice, State, Tone
from blackjack.engine.rules import Rules
from blackjack.errors import InputError, quoted
from blackjack.program import command
from blackjack.store.training import read_lessons, save_lesson

_CONTENTS = Choice("lessons", "Lessons", "l")


def find_lesson(typed: str) -> Lesson:
    """By its number or its name."""
    for number, lesson in enumerate(LESSONS, start=1):
        if typed.strip().lower() in (str(number), lesson.name, lesson.title.lower()):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise InputError(
        f"{quoted(typed)} is not a lesson. Give 1 to {len(LESSONS)}, or one of {names}."
    )


class Course(TaskDrill):
    """It opens at the `first` lesson, or else at the first that the pupil has not finished."""

    def __init__(
        self, rules: Rules, rng: Random, first: Lesson | None = None, pupil: Pupil = GUEST
    ) -> None:
        self.finished: set[str] = set()
        self._rules = rules
        self._rng = rng
        self._lesson = first
        self._has_begun = False
        self._solving: Future[Rules] | None = None
        super().__init__("Lessons", "", iter(()), pupil=pupil)

    @property
    def next_lesson(self) -> Lesson | None:
        return next((lesson for lesson in LESSONS if lesson.name not in self.finished), None)

    def summary(self) -> Summary:
        done = sum(lesson.name in self.finished for lesson in LESSONS)
        return Summary((f"{done} of {len(LESSONS)} lessons done.",))

    def _begin(self) -> None:
        self._tell(Moment("At any question: l lists the lessons, g explains the words, q stops."))

    def _read_progress(self, sql: sqlite3.Connection) -> None:
        super()._read_progress(sql)
        self.finished = read_lessons(sql, self._profile)

    def _catch_up(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._open_lesson(self._lesson or self.next_lesson)
        if self._lesson and self._solving and self._solving.done():
            self._start(self._lesson, self._solving.result())

    def _answer(self, answer: str) -> None:
        if answer in (_CONTENTS.key, _CONTENTS.command):
            self._open_lesson(None)
        elif not self._lesson:
            self._open_lesson(find_lesson(answer) if answer else self.next_lesson)
        elif self._task:
            super()._answer(answer)
            if not self._task:
                self._open_lesson(self._after(self._lesson))

    def _open_lesson(self, lesson: Lesson | None) -> None:
        """None opens the list of them."""
        self._lesson = lesson
        self._task = self._solving = None
        self._notices = []
        self.score = Score()
        if not lesson:
            self._title = "Lessons"
            return
        self._title = f"Lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.title}"
        self._tell(Moment(f"\n{self._title}"))
        if lesson.table:
            self._solving = self._background.run(partial(_solved, lesson.table(self._rules)))
        else:
            self._start(lesson, self._rules)

    def _start(self, lesson: Lesson, rules: Rules) -> None:
        self._solving = None
        self._tasks = self._whole(lesson, rules)
        self._next_task()

    def _whole(self, lesson: Lesson, rules: Rules) -> Tasks:
        yield from lesson.tasks(rules, self._rng)
        self.finished.add(lesson.name)
        self._write(partial(save_lesson, name=lesson.name))
        lines = [
            f"That is the end of this lesson{f', with {self.score}' if self.score.asked else ''}."
        ]
        if lesson.name == LAST_ON_PLAYING:
            lines.append(
                f"You now know how to play. To learn every hand, use {command('train')}, and to "
                f"see if you are ready, {command('train exam')}. The lessons after this are for "
                "those who want to beat the game."
            )
        if after := self._after(lesson):
            lines.append(f"Next is lesson {LESSONS.index(after) + 1}.")
        else:
            lines.append(
                f"To go on, find your own bets with {command('plan')}, and then have the coach "
                f"hold you to them: {command('play --judge count')}"
            )
        yield page(tuple(lines))

    @staticmethod
    def _after(lesson: Lesson) -> Lesson | None:
        later = LESSONS[LESSONS.index(lesson) + 1 :]
        return later[0] if later else None

    def _describe(self) -> State:
        state = super()._describe()
        state = state._replace(asides=(_CONTENTS, *state.asides))
        if not self._has_begun:
            return state
        if self._solving:
            felt = Felt(caption=Notice(PREPARING, Tone.FAINT))
            return state._replace(felt=felt, waiting=f"{PREPARING}.")
        if self._lesson:
            return state
        menu = []
        for number, lesson in enumerate(LESSONS, start=1):
            done = " (done)" if lesson.name in self.finished else ""
            menu.append(Choice(str(number), f"{lesson.title}{done}"))
        entry = Entry("Lesson", characters="0123456789", hint="Pick a lesson.")
        return state._replace(prompt="Lesson", menu=tuple(menu), entry=entry)


def _solved(rules: Rules) -> Rules:
    from blackjack.activities.course.hands import prepare  # Numba is slow to import

    prepare(rules)
    return rules
