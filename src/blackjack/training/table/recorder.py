"""Saves and logs a table's moves, results and the coach's grades, in a safe order."""

from collections import deque
from collections.abc import Callable
from functools import partial

from blackjack.engine.rules import boxes_a_bet
from blackjack.engine.tokens import Tokens
from blackjack.training.activity import PATIENCE, SaveQueue
from blackjack.training.store.database import Store
from blackjack.training.store.ledger import Ledger, Share
from blackjack.training.store.log import RoundLog
from blackjack.training.store.open_rounds import save_review
from blackjack.training.store.training import Exercise, save_exercise
from blackjack.training.table.game import Game, PlayedRound
from blackjack.training.table.seating import Person


class Recorder:
    """Queues a table's database writes in `saves`. Nothing is shown until that queue is empty.

    A move is saved before its round's result, in a write that is the same whatever card came. So a
    player cannot learn the outcome from a failed write and then quit to avoid it.
    """

    def __init__(self, store: Store, saves: SaveQueue, log: RoundLog | None) -> None:
        self.ledger = Ledger(store, PATIENCE)
        self.saves = saves
        self._log = log
        self._unreviewed: deque[PlayedRound] = deque()
        self._seats: dict[int, bool] = {}

    @property
    def is_reviewed(self) -> bool:
        return not self._unreviewed

    def save_moves(self, game: Game) -> None:
        self.saves.add(partial(self.ledger.save_open_round, game.open_round))

    def save_round(self, game: Game) -> None:
        """Save a settled round for everyone in it at once. Only then is it logged and reviewed."""
        shares = []
        for person, played in game.played.items():
            result = game.dealer.result_for(person.player)
            assert result
            played.net = result.net
            boxes, typed = played.bet.boxes * boxes_a_bet(game.rules), str(played.bet)
            shares.append(Share(person.profile, result, played.moves, boxes, person.tokens, typed))
        self.saves.add(partial(self._write_round, game, shares))
        if self._log:
            has_company = len(game.seats) - game.seats.count(None) > 1
            for person, share in zip(game.played, shares, strict=True):
                name = person.player.name if has_company else None
                self.saves.add(
                    partial(self._log.write, share.result, share.moves, share.bankroll, name)
                )

    def top_up(self, person: Person, bankroll: int) -> None:
        amount = bankroll - person.tokens
        person.player.did_win(amount)
        self.saves.add(partial(self._write_top_up, person, amount))

    def save_exercise(self, person: Person, kind: str, is_right: bool) -> None:
        self._write(save_exercise, person.profile, Exercise(kind, is_right))

    def read_seats(self, host: Person) -> dict[int, bool]:
        self._seats = self.ledger.seats_at(host.profile)
        return self._seats

    def save_seats(self, host: Person, seated: list[Person]) -> None:
        seats = {person.profile: person.is_sitting_out for person in seated if person.is_friend}
        if seats != self._seats:
            self._seats = seats
            self.saves.add(partial(self.ledger.save_seats, host.profile, seats))

    def collect_reviews(self) -> None:
        """Add each fully graded round to its player's statistics, and queue its grades to save."""
        while self._unreviewed:
            played = self._unreviewed[0]
            if not (played.expected.done() and all(verdict.done() for verdict in played.verdicts)):
                return
            self._unreviewed.popleft()
            person, expected = played.person, played.expected.result()
            verdicts = [verdict.result() for verdict in played.verdicts]
            person.review = person.review.with_round(played.net, expected, verdicts)
            self._write(save_review, person.profile, played.saved_as, expected, verdicts)

    def _write(self, writer: Callable[..., object], *more: object) -> None:
        self.saves.add(partial(self.ledger.database.write, writer, *more))

    def _write_round(self, game: Game, shares: list[Share]) -> None:
        stamps = self.ledger.save_round(game.deal_id, game.rules, shares)
        for played, stamp in zip(game.played.values(), stamps, strict=True):
            played.saved_as = stamp
            played.person.saved_tokens = played.person.tokens
            self._unreviewed.append(played)

    def _write_top_up(self, person: Person, amount: Tokens) -> None:
        self.ledger.save_top_up(person.profile, amount, person.tokens)
        person.saved_tokens = person.tokens
