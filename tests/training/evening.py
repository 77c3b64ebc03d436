"""A shared table, whose clock moves only when it is told to."""

from blackjack import Rules
from blackjack.training.activity import CATCH_UP
from blackjack.training.table.seating import Patience
from tests.support import ByHand, finish, said, table


def profile_of(name):
    return f"{name} (friend)"


class Evening:
    def __init__(self, cards="", *friends, rules=None, has_host=True, **setup):
        self.clock = ByHand()
        self.table = table(
            cards,
            rules or Rules(),
            saved=True,
            scheduler=self.clock,
            patience=Patience(),
            is_entered=False,
            **setup,
        )
        self.told = {}
        self.host = self.arrive(self.table.host) if has_host else self.table.host
        self.friends = [self.invite(friend) for friend in friends]

    def invite(self, name):
        return self.arrive(self.table.join(profile_of(name), name))

    def arrive(self, screen):
        self.told.setdefault(screen, [])
        self.table.enter(screen)
        self.send(screen, CATCH_UP)
        return screen

    def send(self, screen, *commands):
        """Send each, and return what this screen was told."""
        before = len(self.told[screen])
        for command in commands:
            self.told[screen] += screen.send(command)
            self._catch_up()
        return said(self.told[screen][before:])

    def wait(self, seconds):
        for _ in range(seconds):
            self.clock.wait(1)
            self._catch_up()

    def close(self):
        finish(self.table)
        self.table.close()

    def _catch_up(self):
        for screen in self.told:
            self.told[screen] += screen.send(CATCH_UP)


def moves(screen):
    return [choice.command for choice in screen.state().choices if not choice.why_not]


def notices(screen):
    return " ".join(notice.text for notice in screen.state().notices)
