"""One person's place at a shared table. To a front end, it is an activity like any other."""

from collections.abc import Callable

from blackjack.activities.activity import CATCH_UP
from blackjack.activities.moments import Moment
from blackjack.activities.state import State
from blackjack.activities.table.people import Person
from blackjack.activities.table.screen import Screen


class Chair:
    """`pass_on` gives a command to the table, which answers through `show`."""

    def __init__(
        self, person: Person, screen: Screen, pass_on: Callable[["Chair", str], None]
    ) -> None:
        self.person = person
        self.screen = screen
        self.is_present = False
        """Whether they are looking at the table."""
        self.away_since: float | None = None
        self.is_sitting_out = False
        """They said so, or let their time run out. Nobody waits for them until they answer."""
        self.has_left = False
        self._pass_on = pass_on
        self._state = State()
        self._told: list[Moment] = []
        self._listener: Callable[[], object] = lambda: None

    @property
    def is_watching(self) -> bool:
        return self.is_present and not self.has_left

    @property
    def is_awaited(self) -> bool:
        return self.is_watching and not self.is_sitting_out

    def state(self) -> State:
        return self._state

    def send(self, command: str) -> list[Moment]:
        if command == CATCH_UP or not self.has_left:
            self._pass_on(self, command)
        told, self._told = self._told, []
        return told

    def listen(self, listener: Callable[[], object]) -> None:
        self._listener = listener

    def wake(self) -> None:
        self._listener()

    def show(self, state: State, moments: list[Moment]) -> None:
        """What happens while nobody looks is not kept for later."""
        self._state = state._replace(is_over=self.has_left)
        if self.is_watching:
            self._told += moments
