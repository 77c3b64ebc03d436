"""What every drill has: a score, feedback on each answer, a record of it, and an end."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from blackjack.activities.activity import GLOSSARY, LEAVE, PATIENCE, Activity
from blackjack.activities.drills.questions import Feedback
from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, Notice, State, Tone
from blackjack.store.database import Database
from blackjack.store.profiles import DEFAULT_PROFILE, ensure_profile
from blackjack.store.recall import Recall, read_recall, save_answer
from blackjack.store.training import save_exercise

_LEAST_STREAK_SHOWN = 3


class Pupil(NamedTuple):
    """Whose answers they are, and the file that they are saved in, if any."""

    saved_in: Path | None = None
    profile: str = DEFAULT_PROFILE


GUEST = Pupil()


@dataclass
class Score:
    asked: int = 0
    right: int = 0
    streak: int = 0
    missed: list[str] = field(default_factory=list)

    def note(self, feedback: Feedback) -> None:
        self.asked += 1
        if feedback.right:
            self.right += 1
            self.streak += 1
        else:
            self.missed.append(feedback.text)
            self.streak = 0

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} right"


class Summary(NamedTuple):
    """What is said when a drill ends."""

    verdict: tuple[str, ...]
    to_remember: tuple[str, ...] = ()


class Drill(Activity):
    """It ends after so many `rounds`, if there is a limit."""

    def __init__(self, title: str, about: str, rounds: int | None, pupil: Pupil) -> None:
        super().__init__()
        self.score = Score()
        self._notices: list[Notice] = []
        self._title = title
        self._about = about
        self._rounds_left = rounds
        self._recall = Recall()
        self._database: Database | None = None
        self._profile = 0
        if pupil.saved_in:
            self._save(partial(self._sit_down, pupil.saved_in, pupil.profile))

    def summary(self) -> Summary:
        return Summary((f"Answers: {self.score}.",) if self.score.asked else ())

    def greet(self, text: str) -> None:
        """Say something before the first question."""
        self._notices.append(Notice(text, Tone.FAINT))
        self._told.insert(0, Moment(text))

    def close(self) -> None:
        super().close()
        self._stop_saving()

    def _notify(self, text: str, tone: Tone = Tone.CALL) -> None:
        """Say something, and keep it in sight until the notices are cleared."""
        self._notices.append(Notice(text, tone))
        self._tell(Moment(text))

    def _refuse(self, reason: str) -> None:
        self._notices = [notice for notice in self._notices if notice.tone is not Tone.CALL]
        self._notify(reason)

    def _sit_down(self, path: Path, name: str) -> None:
        if not self._database:
            self._database = Database(path, writable=True, patience=PATIENCE)
        with self._database.transaction(write=True) as sql:
            self._profile = ensure_profile(sql, name)
            self._read_progress(sql)

    def _read_progress(self, sql: sqlite3.Connection) -> None:
        self._recall = read_recall(sql, self._profile)

    def _start_practice(self, unsaved: list[Moment]) -> None:
        super()._start_practice(unsaved)
        self._stop_saving()

    def _stop_saving(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _write(self, write: Callable[[sqlite3.Connection, int], None]) -> None:
        """Queue a write for the pupil's profile, if there is a file."""
        if database := self._database:

            def in_one_transaction() -> None:
                with database.transaction(write=True) as sql:
                    write(sql, self._profile)

            self._save(in_one_transaction)

    def _record(self, feedback: Feedback) -> None:
        self.score.note(feedback)
        if verdict := feedback.verdict:
            self._write(lambda sql, profile: save_answer(sql, profile, self._recall, verdict))
        if kind := feedback.exercise:
            self._write(
                partial(save_exercise, kind=kind, is_right=feedback.right, seconds=feedback.seconds)
            )

    def _judge(self, feedback: Feedback) -> None:
        self._record(feedback)
        self._notices = []
        if feedback.right:
            self._notify(f"Right. {feedback.text}", Tone.GOOD)
        else:
            self._notify(f"Wrong. {feedback.text}", Tone.BAD)
        for line in feedback.why:
            self._notify(line, Tone.PLAIN)

    def _end_round(self) -> None:
        if self._rounds_left is not None:
            self._rounds_left -= 1
            self._is_over = self._rounds_left == 0

    def _frame(self, goal: str = "") -> State:
        """All of the state but the question."""
        parts = [goal, str(self.score) if self.score.asked else ""]
        if self.score.streak >= _LEAST_STREAK_SHOWN:
            parts.append(f"{self.score.streak} in a row")
        return State(
            status=(Notice(self._title),),
            progress=" · ".join(filter(None, parts)),
            about=self._about,
            notices=tuple(self._notices),
            asides=(GLOSSARY, Choice(LEAVE, "Stop", "q")),
        )
