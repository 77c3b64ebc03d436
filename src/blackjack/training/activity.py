"""`Activity`, the interface that front ends use to run a table or a drill, and its helpers."""

from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import Future
from typing import TYPE_CHECKING, Protocol, TypeVar

from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    SURRENDER,
    SWITCH,
    Action,
    is_free,
    offer_in,
    table_moves,
)
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules
from blackjack.engine.state import HandState
from blackjack.errors import OutputError, StorageError, tip_of
from blackjack.report.figures import as_sentence
from blackjack.training.glossary import glossary
from blackjack.training.keys import MOVE_KEYS
from blackjack.training.state import Choice, Felt, Moment, Notice, State, TextPage, Tone
from blackjack.training.store.database import BusyError, DiskError

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_T = TypeVar("_T")
CATCH_UP = "\n"
"""The command that only takes in what has become ready. Nobody can type it as a line."""
LEAVE = "quit"
GLOSSARY = Choice("words", "Glossary", "g")
WORDS = Moment(page=TextPage("Glossary", glossary()))
PATIENCE = 0.1
"""The seconds that one try waits for a busy saved file."""
_RETRY_BUSY, _RETRY_FAILED = 0.2, 3
_GIVE_UP_AFTER = 120


class Activity(Protocol):
    """The interface between a front end and something to play, such as a table or a drill.

    A front end draws `state()`, passes the user's commands to `send`, and shows the text and
    animations returned. It sends `CATCH_UP` at the start, and whenever its listener is called.
    """

    def state(self) -> State: ...

    def send(self, command: str) -> list[Moment]:
        """Run a command, and return the text and animations to show, or why it was refused."""

    def listen(self, listener: Callable[[], object]) -> None:
        """Have `listener` called, perhaps from another thread, when there may be more to show."""


class Scheduler:
    """A clock and a background worker, so that tables and drills need no threads of their own.

    Front ends subclass it. In this base class the time is always 0, urgent work runs at once, and
    other work never runs.
    """

    def now(self) -> float:
        return 0

    def run(self, work: Callable[[], _T], *, urgent: bool = True) -> Future[_T]:
        """Start `work` in the background, and return its future. Call the listeners when done."""
        answer: Future[_T] = Future()
        if urgent:  # the rest is only for a review
            answer.set_result(work())
        return answer

    def simulate(self, work: Callable[[], _T]) -> Future[_T]:
        """Start a simulation in the background. The phone app pickles `work` for another worker."""
        return self.run(work)

    def wake_in(self, seconds: float) -> None:
        """Call the listeners after `seconds`, unless they are due to be called sooner."""

    def listen(self, listener: Callable[[], object]) -> None:
        """Have `listener` called whenever some work is done."""

    def start(self) -> None:
        """Let background work begin. Call this once the first screen is drawn."""

    def stop(self) -> None:
        """Drop the work that has not begun."""


class SaveQueue:
    """An ordered queue of database writes. A game shows no result until all of them are done.

    A write that fails is tried again, until it works or the user gives it up.
    """

    def __init__(self, scheduler: Scheduler) -> None:
        self.trouble: StorageError | None = None
        self._scheduler = scheduler
        self._writes: deque[Callable[[], object]] = deque()
        self._failing_since: float | None = None

    def __bool__(self) -> bool:
        return bool(self._writes)

    def add(self, write: Callable[[], object]) -> None:
        """Queue a database write, or any function that must run after the earlier writes."""
        self._writes.append(write)

    def clear(self) -> None:
        self._writes.clear()
        self.trouble = self._failing_since = None

    def flush(self, *, is_opening: bool = False) -> bool:
        """Run the queued writes, and return whether all are done.

        A write that fails with a `StorageError` stays queued, to be retried. An `OutputError` is
        raised instead. If the game `is_opening`, so is any error other than a `DiskError`.
        """
        while self._writes:
            try:
                self._writes[0]()
            except StorageError as error:
                if isinstance(error, OutputError) or (
                    is_opening and not isinstance(error, DiskError)
                ):
                    raise
                self._try_later(error)
                return False
            self._writes.popleft()
            self.trouble = self._failing_since = None
        return True

    def held_up(self, state: State) -> State:
        """Return what to display while a save is stuck: a message, or an offer to play unsaved."""
        if not self.trouble:
            waiting = "Another program is using your saved progress. Waiting for it to finish."
            return standing_still(state, waiting)
        question = "Carry on in practice, with nothing saved?"
        return standing_still(state, "")._replace(
            felt=Felt(caption=Notice(question, Tone.CALL)),
            notices=(Notice(as_sentence(self.trouble), Tone.BAD),),
            situation=as_sentence(self.trouble),
            prompt=question,
            choices=(Choice("yes", "Practise", "y"), Choice("no", "Leave", "n")),
        )

    def _try_later(self, error: StorageError) -> None:
        now = self._scheduler.now()
        if self._failing_since is None:
            self._failing_since = now
        if not isinstance(error, BusyError) or now - self._failing_since > _GIVE_UP_AFTER:
            self.trouble = error
        self._scheduler.wake_in(_RETRY_FAILED if self.trouble else _RETRY_BUSY)


def as_answer(command: str) -> str:
    answer = command.strip().lstrip("\ufeff").lower()
    return LEAVE if answer == "q" else answer


def standing_still(state: State, waiting: str) -> State:
    """Return a copy of the display `state` that takes no input, with a `waiting` message."""
    return state._replace(
        question_id="",
        situation="",
        prompt="",
        choices=(),
        entry=None,
        menu=(),
        asides=(),
        waiting=waiting,
    )


def refusal(error: Exception) -> Moment:
    return Moment(as_sentence(error), tip=tip_of(error))


def new_coach(rules: Rules, counter: CardCounter, judge: str) -> "Coach":
    """Build a coach. This is slow: even importing the solver would hold up the first screen."""
    from blackjack.training.coach.coach import Coach

    return Coach(rules, counter, judge)


def hand_choices(
    rules: Rules, hand: Hand, legal: Collection[Action], why_not: Callable[[Action], str | None]
) -> tuple[Choice, ...]:
    """Return a hand's buttons: yes/no for an offer such as insurance, or every move in `rules`."""
    if offer := offer_in(legal):
        no = "Decline" if offer is SWITCH else "No thanks"
        return Choice(offer, offer.capitalize(), "y"), Choice(DECLINE, no, "n")
    moves = [move for move in MOVE_KEYS if move in table_moves(rules)]
    state, choices = HandState.of(rules, hand), []
    for move in moves:
        label = move.capitalize()
        if move in legal and is_free(rules, state, move):
            label = f"Free {move}"
        elif move in legal and hand.doubled:
            label = {DOUBLE: "Redouble", SURRENDER: "Rescue"}.get(move, label)
        choices.append(Choice(move, label, MOVE_KEYS[move], why_not(move) or ""))
    return tuple(choices)
