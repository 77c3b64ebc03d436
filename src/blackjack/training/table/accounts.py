"""Opens players' accounts, locks their profiles, and resumes their unfinished rounds."""

from blackjack.training.activity import Scheduler
from blackjack.training.store.profiles import key_of
from blackjack.training.table.recorder import Recorder
from blackjack.training.table.rounds import Rounds
from blackjack.training.table.screen import Screen
from blackjack.training.table.seating import Person, Seating


class Accounts:
    """Loads people's saved bankrolls and unfinished rounds, and locks their profiles.

    A person is reloaded each time that they return, as they may have played elsewhere meanwhile.
    """

    def __init__(self, seating: Seating, recorder: Recorder, scheduler: Scheduler) -> None:
        self._seating = seating
        self._recorder = recorder
        self._ledger = recorder.ledger
        self._scheduler = scheduler

    def open(self, person: Person) -> None:
        """Create or load a person's account. A practice game starts from their saved bankroll."""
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
        """Seat the friends who were saved as being at the host's table, marked as away."""
        for profile, sits_out in self._recorder.read_seats(host).items():
            if (person := self._person(profile)) not in self._seating.seated:
                self._seating.seated.append(person)
            person.is_sitting_out = sits_out

    def hold(self, person: Person, rounds: Rounds) -> None:
        """Lock a person's profile against other games, and reload it unless they are mid-round."""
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
        """Resume a saved round. It locks the profile of everyone in it, present or not."""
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
