"""What one screen has of the table beyond the cards: its notices, and its own coach's words."""

from collections.abc import Callable

from blackjack.activities.moments import Moment
from blackjack.activities.state import Notice, Tone
from blackjack.activities.table.asides import Asides
from blackjack.activities.table.game import Game
from blackjack.activities.table.journal import Journal


class Screen:
    """People at one keyboard share a screen. At a shared table each has their own, which is told
    things `only_for` their profile."""

    def __init__(
        self, asides: Asides, tell: Callable[[Moment], None], only_for: str | None = None
    ) -> None:
        self.asides = asides
        self.journal = Journal()
        self.notices: list[Notice] = []
        self._tell = tell
        self._only_for = only_for

    @property
    def is_waiting(self) -> bool:
        return self.journal.is_waiting or self.asides.is_waiting

    def tell(self, *moments: Moment) -> None:
        for moment in moments:
            self._tell(moment._replace(only_for=self._only_for))

    def notify(self, text: str, tone: Tone = Tone.CALL) -> None:
        """Say something, and keep it in sight until the notices are cleared."""
        self.notices.append(Notice(text, tone))
        self.tell(Moment(text))

    def refuse(self, reason: str) -> None:
        self.notices = [notice for notice in self.notices if notice.tone is not Tone.CALL]
        self.notify(reason)

    def move_on(self) -> None:
        self.notices = []
        self.asides.move_on()

    def catch_up(self, game: Game) -> None:
        self.tell(*self.journal.catch_up(), *self.asides.catch_up(game))

    def shown(self, game: Game) -> tuple[Notice, ...]:
        return self.asides.over([*self.journal.notices(), *self.notices], game)
