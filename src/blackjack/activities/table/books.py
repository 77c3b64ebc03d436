"""The table's bookkeeping: what is saved, logged and reviewed, and in which order."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackjack.activities.activity import PATIENCE
from blackjack.activities.table.coaching import Played
from blackjack.activities.table.game import Game
from blackjack.activities.table.people import Person
from blackjack.activities.table.setup import Setup
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens
from blackjack.errors import StorageError
from blackjack.store.database import Database
from blackjack.store.ledger import Ledger, OpenRound, Share

Queue = Callable[[Callable[[], object]], None]


class Books:
    """Every write goes into the activity's `queue`, which shows nothing until it is done.

    A move is saved on its own before its round's result is. That first write is the same whatever
    card came, so not even its failing can tell a player anything that they could still escape.
    """

    def __init__(self, setup: Setup, queue: Queue) -> None:
        self.people: list[Person] = []
        self._setup = setup
        self._queue = queue
        self._ledger: Ledger | None = None
        self._open_rounds: list[int] = []
        self._brought_back: list[Person] = []
        self._unreviewed: deque[Played] = deque()

    @property
    def is_practice(self) -> bool:
        return self._ledger is None

    @property
    def is_reviewed(self) -> bool:
        return not self._unreviewed

    @property
    def has_open_round(self) -> bool:
        return bool(self._open_rounds)

    def sit_down(self) -> None:
        """Open the saved progress, and take each person's profile."""
        path = self._setup.saved_in
        if not path:
            self.practise()
            return
        if not self._ledger:
            self._ledger = Ledger(Database(path, writable=True, patience=PATIENCE))
        accounts = [self._ledger.sit_down(name) for name in self._setup.names]
        self.people = [Person.of(account) for account in accounts]
        numbers = [account.open_round for account in accounts]
        self._open_rounds = [number for number in dict.fromkeys(numbers) if number is not None]

    def admit(self, name: str, buy_in: int) -> Person:
        """Take the profile of someone who comes later. One who is new starts with the `buy_in`."""
        person = next((back for back in self._brought_back if back.name == name), None)
        if not person and self._ledger:
            account = self._ledger.sit_down(name, buy_in)
            person = Person.of(account)
            if account.open_round is not None and account.open_round not in self._open_rounds:
                self._open_rounds.append(account.open_round)
        person = person or Person.guest(name, buy_in)
        person.buy_in = buy_in
        self.people.append(person)
        return person

    def let_go(self) -> None:
        if self._ledger:
            self._ledger.let_go()

    def take_back(self) -> bool:
        return not self._ledger or self._ledger.take_back()

    def practise(self) -> None:
        """Save nothing from now on. Everyone goes back to what they had at the last save."""
        self.close()
        self._open_rounds = []
        self._brought_back = []
        for person in self.people:
            person.player.tokens = person.saved_tokens
        for name in () if self.people else self._setup.names:
            self.people.append(Person.guest(name, self._setup.bankroll))
            self.people[-1].buy_in = self._setup.buy_in

    def close(self) -> None:
        if self._ledger:
            self._ledger.close()
        self._ledger = None

    def next_open_round(self) -> tuple[list[Person | None], OpenRound] | None:
        """A round that somebody here left unfinished, and who sat in each of its seats.

        Those who have a bet in it are brought back for it, even if they did not sit down today.
        """
        if not self._ledger or not self._open_rounds:
            return None
        left = self._ledger.open_round(self._open_rounds[0])
        with_a_bet = {wager.seat for wager in left.record.wagers}
        here = {person.profile: person for person in self.people}
        seats: list[Person | None] = []
        for number, profile in enumerate(left.seats):
            if profile is None:
                seats.append(None)
            elif profile in here:
                seats.append(here[profile])
            elif number in with_a_bet:
                self._brought_back.append(Person.of(self._ledger.take(profile)))
                seats.append(self._brought_back[-1])
            else:
                seats.append(replace(Person.guest("Sitting out", 0), profile=profile))
        self._open_rounds.pop(0)
        return seats, left

    def damaged(self, fault: str) -> StorageError:
        assert self._ledger
        return self._ledger.database.damaged(fault)

    def save_moves(self, game: Game) -> None:
        if ledger := self._ledger:
            profiles = [person.profile if person else None for person in game.seats]
            playing = OpenRound(profiles, game.dealer.record())
            self._queue(lambda: ledger.save_open_round(playing))

    def save_round(self, game: Game) -> None:
        """Save a settled round for everyone in it at once. Only then is it logged and reviewed."""
        shares = []
        for played in game.played:
            person, result = played.person, game.dealer.result_for(played.person.player)
            assert result
            played.net = result.net
            shares.append(
                Share(
                    person.profile or 0,
                    result,
                    played.moves,
                    played.bet.boxes,
                    person.tokens,
                    str(played.bet),
                )
            )
        self._queue(lambda: self._write_round(game, shares))
        if log := self._setup.log:
            for played, share in zip(game.played, shares, strict=True):
                name = played.person.name if len(game.people) > 1 else None
                self._queue(partial(log.write, share.result, played.moves, share.bankroll, name))

    def top_up(self, person: Person, bankroll: int) -> None:
        amount = bankroll - person.tokens
        person.player.did_win(amount)
        self._queue(lambda: self._write_top_up(person, amount))

    def save_table(self, rules: Rules, others: int) -> None:
        if ledger := self._ledger:
            self._queue(lambda: ledger.save_table(self._setup.settings_of, rules, others))

    def save_count_check(self, person: Person, is_right: bool) -> None:
        if self._ledger and person.profile:
            self._queue(partial(self._ledger.save_count_check, person.profile, is_right))

    def collect_reviews(self) -> None:
        """Take in each round that the coach has finished with."""
        while self._unreviewed and self._unreviewed[0].is_reviewed:
            played = self._unreviewed.popleft()
            person, expected = played.person, played.expected.result()
            verdicts = [verdict.result() for verdict in played.verdicts]
            person.review = person.review.with_round(played.net, expected, verdicts)
            if self._ledger and person.profile and played.saved_as:
                write = self._ledger.save_review
                self._queue(partial(write, person.profile, played.saved_as, expected, verdicts))

    def _write_round(self, game: Game, shares: list[Share]) -> None:
        if self._ledger:
            numbers = self._ledger.save_round(game.rules, shares)
            for played, number in zip(game.played, numbers, strict=True):
                played.saved_as = number
                if played.person not in self.people:
                    self._ledger.release(played.person.profile or 0)
        self._brought_back = []
        for played in game.played:
            played.person.saved_tokens = played.person.tokens
        self._unreviewed += game.played

    def _write_top_up(self, person: Person, amount: Tokens) -> None:
        if self._ledger and person.profile:
            self._ledger.save_top_up(person.profile, amount, person.tokens)
        person.saved_tokens = person.tokens
