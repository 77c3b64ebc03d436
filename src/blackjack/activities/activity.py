"""An activity: the one controller behind every front end."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Protocol

from blackjack.activities.background import Background
from blackjack.activities.moments import Moment, TextPage
from blackjack.activities.state import Choice, Felt, Notice, State, Tone
from blackjack.errors import IllegalMoveError, InputError, OutputError, StorageError
from blackjack.store.database import BusyError, DiskError
from blackjack.wording.glossary import glossary_lines
from blackjack.wording.keys import as_sentence, yes_or_no

CATCH_UP = "\n"
"""The command that only takes in what has become ready. Nobody can type it as a line."""
LEAVE = "quit"
GLOSSARY = Choice("words", "Words", "g")
"""Every activity answers this aside."""
PATIENCE = 0.1
"""The seconds that one try waits for a busy saved file."""
_RETRY_AFTER = 0.2
_GIVE_UP_AFTER = 120
_PRACTICE_CHOICES = (Choice("yes", "Practise", "y"), Choice("no", "Leave", "n"))


class Playable(Protocol):
    """All that a front end uses of an activity. A chair at a shared table has it too."""

    def state(self) -> State: ...

    def send(self, command: str) -> list[Moment]: ...

    def listen(self, listener: Callable[[], object]) -> None: ...


def as_answer(command: str) -> str:
    return command.strip().lstrip("\ufeff").lower()


def standing_still(state: State) -> State:
    """The same sight, with nothing asked."""
    return state._replace(situation="", prompt="", choices=(), entry=None, menu=(), asides=())


class Activity(ABC):
    """A front end draws `state()`, passes on what the user does to `send`, and shows the moments
    that come back. It sends `CATCH_UP` once it is on screen, and whenever its listener is called.

    A subclass answers commands and describes itself. It may `_tell` and `_save` in any order:
    nothing that it tells is let out, and the state stands still, until all is saved.
    """

    def __init__(self) -> None:
        self._background = Background()
        self._told: list[Moment] = []
        self._unsaved: deque[Callable[[], object]] = deque()
        self._busy_since: float | None = None
        self._trouble: StorageError | None = None
        self._is_trouble_told = False
        self._is_over = False
        self._state = State()

    def state(self) -> State:
        return self._state

    def send(self, command: str) -> list[Moment]:
        """Do what a key, a button or a typed line says. What cannot be done is told, not raised."""
        answer = as_answer(command)
        self._background.start()
        if self._is_over:
            return []
        if self._trouble:
            return self._answer_trouble(None if command == CATCH_UP else answer)
        if answer in ("q", LEAVE):
            self._is_over = True
        elif answer in (GLOSSARY.key, GLOSSARY.command):
            self._reply(Moment(page=TextPage("The game's words.", glossary_lines())))
        elif command != CATCH_UP and not self._unsaved:
            try:
                self._answer(answer)
            except (InputError, IllegalMoveError) as refusal:
                self._refuse(as_sentence(refusal))
        return self._publish()

    def listen(self, listener: Callable[[], object]) -> None:
        """Have `listener` called, from another thread, when `CATCH_UP` may bring something."""
        self._background.listen(listener)

    def close(self) -> None:
        self._background.stop()

    # What a subclass does

    @abstractmethod
    def _answer(self, answer: str) -> None:
        """Act on a command, or raise an `InputError` or an `IllegalMoveError` that says why not."""

    @abstractmethod
    def _refuse(self, reason: str) -> None:
        """Say why a command was not carried out."""

    @abstractmethod
    def _describe(self) -> State: ...

    def _catch_up(self) -> None:  # noqa: B027 (not every activity has work in the background)
        """Take in what the background has finished."""

    def _start_practice(self, unsaved: list[Moment]) -> None:
        """Go on with nothing saved. `unsaved` is what was told since the last save that worked."""
        self._told += unsaved

    # What it may call

    def _open(self) -> None:
        """End the constructor. A saved file that nothing can be done about is raised from here."""
        try:
            self._flush(raising=True)
            self._update_state()
        except BaseException:
            self.close()
            raise

    def _tell(self, *moments: Moment) -> None:
        self._told += moments

    def _reply(self, moment: Moment) -> None:
        """Tell it to whoever sent the command."""
        self._tell(moment)

    def _save(self, write: Callable[[], object]) -> None:
        """Queue a write, or something that must wait for those before it."""
        self._unsaved.append(write)

    # How it is all let out

    def _publish(self) -> list[Moment]:
        while self._flush():
            self._catch_up()
            if not self._unsaved:
                break
        self._update_state()
        if self._trouble:
            return self._tell_trouble(self._trouble)
        if self._unsaved:
            return []
        told, self._told = self._told, []
        return told

    def _flush(self, *, raising: bool = False) -> bool:
        """Do the queued writes, and say whether all are done."""
        while self._unsaved and not self._trouble:
            try:
                self._unsaved[0]()
            except BusyError as error:
                self._wait_for_the_file(error)
                return False
            except StorageError as error:
                if isinstance(error, OutputError) or (raising and not isinstance(error, DiskError)):
                    raise
                self._trouble = error
            else:
                self._unsaved.popleft()
                self._busy_since = None
        return not self._trouble

    def _wait_for_the_file(self, error: BusyError) -> None:
        self._busy_since = self._busy_since or time.monotonic()
        if time.monotonic() - self._busy_since > _GIVE_UP_AFTER:
            self._trouble = error
        else:
            self._background.wake_in(_RETRY_AFTER)

    def _update_state(self) -> None:
        still = standing_still(self._state)
        if self._trouble:
            self._state = still._replace(
                felt=Felt(caption=Notice("Carry on in practice, with nothing saved?", Tone.CALL)),
                notices=(Notice(as_sentence(self._trouble), Tone.BAD),),
                prompt="Carry on in practice, with nothing saved?",
                choices=_PRACTICE_CHOICES,
                waiting="",
            )
        elif self._unsaved:
            waiting = "Another program is using your saved progress. Waiting for it to finish."
            self._state = still._replace(waiting=waiting, is_over=self._is_over)
        else:
            self._state = self._describe()._replace(is_over=self._is_over)

    def _tell_trouble(self, trouble: StorageError) -> list[Moment]:
        if self._is_over:
            raise trouble
        was_told, self._is_trouble_told = self._is_trouble_told, True
        return [] if was_told else [Moment(as_sentence(trouble))]

    def _answer_trouble(self, answer: str | None) -> list[Moment]:
        trouble = self._trouble
        assert trouble
        if answer is None:
            return self._tell_trouble(trouble)
        try:
            goes_on = answer not in ("q", LEAVE) and yes_or_no(answer)
        except InputError as refusal:
            return [Moment(str(refusal))]
        if not goes_on:
            raise trouble
        unsaved, self._told = self._told, []
        self._trouble = None
        self._unsaved.clear()
        self._start_practice(unsaved)
        return self._publish()
