"""Grades the rounds that were saved before the coach had reviewed them."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from blackjack.engine.players import Player
from blackjack.errors import BlackjackError, StorageError
from blackjack.training.activity import Scheduler
from blackjack.training.store.database import Store
from blackjack.training.store.open_rounds import Ungraded, read_ungraded, save_review
from blackjack.training.store.profiles import settings_in
from blackjack.training.store.settings import Settings
from blackjack.training.table.coaching import Coaching
from blackjack.training.table.game import Game, PlayedRound
from blackjack.training.table.seating import Person


def grade_left_over(store: Store, scheduler: Scheduler) -> list[Future[None]]:
    """Start grading the saved rounds that the coach has not graded, and return a future for each.

    Each round is graded with its player's settings. If grading fails, the statistics put that
    round's whole result down to luck until a later call grades it.
    """
    left: list[tuple[Ungraded, Settings]] = []
    with suppress(StorageError), store.transaction() as sql:
        left = [(ungraded, settings_in(sql, ungraded.profile)) for ungraded in read_ungraded(sql)]
    coaching, saves = Coaching(scheduler), []
    for ungraded, settings in left:
        with suppress(BlackjackError, LookupError):
            played = _replay(ungraded, settings, coaching)
            saves.append(scheduler.run(partial(_save, store, ungraded, played), urgent=False))
    return saves


def _replay(ungraded: Ungraded, settings: Settings, coaching: Coaching) -> PlayedRound:
    person = Person("", Player(""), counter=settings.counter, judge=settings.judged_by)
    seats = [person if profile else None for profile in ungraded.played.seats]
    game = Game(ungraded.played.record.rules, seats, coaching, lambda _game, _event: None)
    game.resume(ungraded.played)
    return game.played[person]


def _save(store: Store, ungraded: Ungraded, played: PlayedRound) -> None:
    expected, verdicts = played.expected.result(), [verdict.result() for verdict in played.verdicts]
    with suppress(StorageError), store.transaction(write=True) as sql:
        save_review(sql, ungraded.profile, ungraded.stamp, expected, verdicts)
