"""The people at a table: who has a seat, who is away, and what each has bet on the next round."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.seats import MOST_BOXES, least_stake, most_bets
from blackjack.engine.tokens import Tokens
from blackjack.errors import InputError, printable
from blackjack.training.coach.review import Review
from blackjack.training.coach.verdicts import CHART
from blackjack.training.store.ledger import Account
from blackjack.training.store.profiles import key_of
from blackjack.training.store.settings import FIRST_BANKROLL
from blackjack.training.table.bets import Bet, BetLimits, read_bet

_LONGEST_NAME = 20
_LEAST_BETS_IN_A_BUY_IN = 10
_TABLES_OWN_NAMES = ("You", "Dealer", *(f"Bot {number + 1}" for number in range(MOST_BOXES)))


class Patience(NamedTuple):
    """How many seconds a table waits for someone, while others are kept waiting."""

    bet: float = 15
    """For a bet, counted from the round's first bet."""
    move: float = 30
    absent: float = 5
    """For a move by someone who is away, or has let their time run out before."""
    seat: float = 120
    """For someone who is away, before their box is free for another."""


@dataclass(eq=False)
class Person:
    """A human player at the table.

    `name` is their profile's name, and `player.name` is the one shown. `is_friend` marks someone
    who joined by invitation, and does not use the host's counting settings.
    """

    name: str
    player: Player
    is_friend: bool = False
    profile: int = 0
    saved_tokens: Tokens = 0
    """Their bankroll at the last save."""
    buy_in: int | None = None
    usual_bet: int | None = None
    last_bet: Bet | None = None
    open_deals: list[int] = field(default_factory=list)
    """The ids of their unfinished rounds that are still to be resumed."""
    counter: CardCounter = field(default_factory=CardCounter)
    judge: str = CHART
    review: Review = field(default_factory=Review)
    is_muted: bool = False
    is_here: bool = False
    away_since: float = 0
    has_left: bool = False
    is_sitting_out: bool = False
    """They said so, or let their time run out. Nobody waits for them until they answer."""

    @property
    def tokens(self) -> Tokens:
        return self.player.tokens

    @property
    def is_awaited(self) -> bool:
        return self.is_here and not self.is_sitting_out

    def load(self, account: Account) -> None:
        self.profile = account.profile
        self.player.tokens = self.saved_tokens = account.bankroll
        self.open_deals = account.open_deals
        self.buy_in = self.buy_in or account.buy_in
        try:
            self.last_bet = read_bet(account.last_bet or "")
        except InputError:
            self.last_bet = None

    def fresh_bankroll(self, rules: Rules) -> int:
        """Return the bankroll after a top-up: normally the person's buy-in.

        If the buy-in cannot cover one minimum bet, return enough for 10 of them.
        """
        chosen = self.buy_in or FIRST_BANKROLL
        least = least_stake(rules)
        return chosen if chosen >= least else _LEAST_BETS_IN_A_BUY_IN * least


class Seating:
    """Tracks who is at a table, who has a seat, and their `bets` on the next round.

    `everyone` lists all the people who have joined, and `seated` those who have a box.
    """

    def __init__(self, patience: Patience) -> None:
        self.everyone: list[Person] = []
        self.seated: list[Person] = []
        self.bets: dict[Person, Bet] = {}
        self.patience = patience

    def find(self, name: str) -> Person | None:
        return next((one for one in self.everyone if key_of(one.name) == key_of(name)), None)

    def add(self, name: str, called: str, tokens: Tokens, *, is_friend: bool) -> Person:
        person = Person(name, Player(""), is_friend, saved_tokens=tokens)
        person.player.tokens = tokens
        self.call(person, called)
        self.everyone.append(person)
        return person

    def call(self, person: Person, name: str) -> None:
        """Set a person's shown name. A friend whose name is taken gets a number after it."""
        name = printable(name)
        if len(name) > _LONGEST_NAME:
            name = f"{name[: _LONGEST_NAME - 1]}…"
        others = [other.player.name for other in self.everyone if other is not person]
        taken = {key_of(other) for other in (*_TABLES_OWN_NAMES, *others)}
        person.player.name, number = name, 1
        while person.is_friend and key_of(person.player.name) in taken:
            number += 1
            person.player.name = f"{name} {number}"

    def reseat(
        self, rules: Rules, others: int, playing: Collection[Person], now: float
    ) -> list[Person | None]:
        """Return the next round's seats, with None for a computer player.

        Friends replace computer players, but never take a box that has a bet in it. Those who are
        `playing` a round keep their seats.
        """

        def keeps_seat(person: Person) -> bool:
            if not person.is_friend or person.is_here or person in playing:
                return True
            return not person.has_left and now - person.away_since < self.patience.seat

        free = most_bets(rules) - sum(bet.boxes - 1 for bet in self.bets.values())
        self.seated = [person for person in self.seated if keeps_seat(person)][:free]
        coming = [one for one in self.everyone if one.is_here and one not in self.seated]
        self.seated += coming[: free - len(self.seated)]
        return [*[None] * min(others, free - len(self.seated)), *self.seated]

    def limits_of(self, person: Person, rules: Rules, computers: int) -> BetLimits:
        """Return a person's bet limits. A box is kept for each other person who has yet to bet."""
        others = [other for other in self.seated if other is not person]
        taken = sum(self.bets[other].boxes if other in self.bets else 1 for other in others)
        return BetLimits(rules, person.tokens, most_bets(rules) - computers - taken)
