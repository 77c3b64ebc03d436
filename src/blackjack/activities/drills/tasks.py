"""Tasks: things to answer or to read, one after another, of which drills and lessons are made."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from blackjack.activities.drills.drill import GUEST, Drill, Pupil
from blackjack.activities.drills.questions import Feedback
from blackjack.activities.drills.showing import framed
from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, Entry, Felt, Notice, State, Tone

GO_ON = Choice("", "Go on", "enter")
NUMBER = Entry("Answer", characters="0123456789+-.,/x")


class Task(NamedTuple):
    """`check` gives None for what is not marked, and raises an `InputError` for no answer."""

    asked: State
    check: Callable[[str], Feedback | None]
    ends_round: bool = True


Tasks = Iterator[Task | Moment]
"""A generator goes on only once its task is answered, so it can follow the answer."""


def typed(prompt: str, felt: Felt, check: Callable[[str], Feedback], situation: str = "") -> Task:
    """A question whose answer is a number."""
    felt = felt._replace(caption=Notice(f"{prompt}?", Tone.CALL))
    return Task(State(felt=felt, situation=situation, prompt=prompt, entry=NUMBER), check)


def pause(felt: Felt, said: str = "") -> Task:
    """Something to look at until the pupil goes on."""
    state = State(felt=felt, situation=said, choices=(GO_ON,))
    return Task(state, lambda _answer: None, ends_round=False)


class TaskDrill(Drill):
    def __init__(
        self,
        title: str,
        about: str,
        tasks: Tasks,
        *,
        rounds: int | None = None,
        pupil: Pupil = GUEST,
    ) -> None:
        super().__init__(title, about, rounds, pupil)
        self._tasks = tasks
        self._task: Task | None = None
        self._begin()
        self._open()

    def _begin(self) -> None:
        self._tell(Moment(f"{self._about}. Type q to stop, or g for the words."))
        self._next_task()

    def _next_task(self) -> None:
        self._task = None
        for step in self._tasks:
            if isinstance(step, Task):
                self._task = step
                return
            self._tell(step)

    def _answer(self, answer: str) -> None:
        if not (task := self._task):
            return
        if feedback := task.check(answer):
            self._judge(feedback)
            self._tell(*(Moment(f"  {card!s:<6}makes {label}") for card, label in feedback.cards))
        else:
            self._notices = []
        if task.ends_round:
            self._end_round()
        if feedback and (self._is_over or not feedback.right):  # it stays in sight, with its answer
            felt = Felt(loose=feedback.cards) if feedback.cards else task.asked.felt
            hold = "Finish" if self._is_over else "Go on"
            self._tell(Moment(felt=felt._replace(caption=Notice()), hold=hold))
        if not self._is_over:
            self._next_task()

    def _describe(self) -> State:
        return framed(self._task.asked if self._task else State(), self._frame())
