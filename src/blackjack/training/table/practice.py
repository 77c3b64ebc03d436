"""A wrapper of `Table` that deals the rounds in lessons, daily practice and counting tests."""

from dataclasses import replace

from blackjack.analysis.counting.index_sets import NONE, as_index_set
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.training.activity import CATCH_UP, Scheduler
from blackjack.training.state import Moment, State
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import Profile
from blackjack.training.store.settings import Settings
from blackjack.training.table.game import Game
from blackjack.training.table.table import Setup, Table


class PracticeTable:
    """A table for practice, with no background work, no coach's remarks and no saved bankroll.

    The same `seed` and commands always give the same cards. The chart for its rules should be
    solved already, or the first deal waits for that.
    """

    def __init__(self, settings: Settings, seed: int, cards: str = "") -> None:
        quiet = Settings(rules=settings.table, others=settings.others, pace=settings.pace)
        quiet = replace(quiet, buy_in=MOST_TOKENS, indices=as_index_set(NONE))
        setup = Setup(Profile(Store()), quiet, seed=seed, cards=cards, is_muted=True)
        self._table = Table(setup, Scheduler())
        self._table.enter(self._table.host)
        self._table.host.send(CATCH_UP)  # its welcome

    @property
    def game(self) -> Game:
        return self._table.game

    def send(self, command: str) -> list[Moment]:
        return self._table.host.send(command)

    def watch(self) -> list[Moment]:
        """Have a round dealt to the computer players alone."""
        self._table.deal_to_the_others()
        return self.send(CATCH_UP)

    def state(self) -> State:
        """Return the cards and question to display, without the bankroll line or shoe gauge."""
        state = self._table.host.state()
        situation = state.situation if self.game.in_round else ""
        return state._replace(situation=situation, waiting="", shoe=None, question_id="")

    def close(self) -> None:
        self._table.close()
