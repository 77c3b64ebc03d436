"""Letting people in: opening their accounts, holding their profiles, and taking up their rounds."""

from blackjack.training.activity import Scheduler
from blackjack.training.store.profiles import key_of
from blackjack.training.table.recorder import Recorder
from blackjack.training.table.rounds import Rounds
from blackjack.training.table.screen import Screen
from blackjack.training.table.seating import Person, Seating


class Accounts:
    """Whoever has been away may have played elsewhere since, so their account is read afresh."""

    def __init__(self, seating: Seating, recorder: Recorder, scheduler: Scheduler) -> None:
        self._seating = seating
        self._recorder = recorder
        self._ledger = recorder.ledger
        self._scheduler = scheduler

    def open(self, person: Person) -> None:
        """In practice, everyone starts with what they last had saved."""
        first = person.buy_in if person.is_friend else None
        is_practice = self._ledger.database.path is None
        account = self._ledger.open_account(
            person.name, person.saved_tokens if is_practice else first
        )
        person.load(account)
        if person.is_friend:
            self._seating.call(person, account.shown_name or person.player.name)
            self._ledger.save_friend(person.profile, person.player.name)
        elif key_of(person.player.name) == key_of(account.name):  # with the capitals as saved
            self._seating.call(person, account.name)

    def restore_seats(self, host: Person) -> None:
        """Friends keep their seats, as if they had just stepped away."""
        for profile, sits_out in self._recorder.read_seats(host).items():
            if (person := self._person(profile)) not in self._seating.seated:
                self._seating.seated.append(person)
            person.is_sitting_out = sits_out

    def hold(self, person: Person, rounds: Rounds) -> None:
        """Take their profile, and read it afresh unless their round is in play here."""
        if not person.profile:
            self.open(person)
        company = rounds.company_of(person) or [person]
        were_elsewhere = [self._ledger.take(other.profile) for other in company]
        if any(were_elsewhere):
            rounds.forget(person)
        if person not in rounds.playing:
            for other in company:
                other.load(self._ledger.account(other.profile))

    def resume(self, deal: int, rounds: Rounds, screen: Screen) -> None:
        """All who have a bet in it are held for it, whether they are here or not."""
        left = self._ledger.open_round(deal)
        seats: list[Person | None] = [None] * len(left.seats)
        for seat, profile in enumerate(left.seats):
            if profile is not None:
                self._ledger.take(profile)
                person = seats[seat] = self._person(profile)
                rounds.forget(person)
                person.load(self._ledger.account(profile))
        rounds.resume(left, seats, screen)
        for person in filter(None, seats):
            person.open_deals.remove(deal)

    def _person(self, profile: int) -> Person:
        account = self._ledger.account(profile)
        known = (person for person in self._seating.everyone if person.profile == profile)
        if not (person := next(known, None) or self._seating.find(account.name)):
            called = account.shown_name or account.name
            person = self._seating.add(account.name, called, 0, is_friend=account.is_friend)
            person.away_since = self._scheduler.now()
        if not person.profile:
            person.load(account)
        if person.profile != profile:
            raise self._ledger.database.damaged("two people in it have one name")
        return person
