"""The people at the table."""

import re
from dataclasses import dataclass, field

from blackjack.activities.table.bets import Bet, read_bet
from blackjack.coach.review import Review
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens
from blackjack.errors import InputError, printable
from blackjack.store.ledger import Account
from blackjack.store.profiles import FIRST_BANKROLL

_LONGEST_NAME = 20
_LEAST_BETS_IN_A_BUY_IN = 10
_FRIEND = re.compile(r"(.*) \(friend [0-9a-f]+\)", re.DOTALL)


def friends_profile(name: str, mark: str) -> str:
    """The `mark` is theirs alone, so no name that a friend types can open anyone else's profile."""
    return f"{name} (friend {mark})"


@dataclass(eq=False)
class Person:
    """Someone at the table. `name` is their profile's, and `profile` is None in practice."""

    name: str
    player: Player
    saved_tokens: Tokens
    """What they had when all was last saved."""
    profile: int | None = None
    buy_in: int | None = None
    last_bet: Bet | None = None
    is_muted: bool = False
    review: Review = field(default_factory=Review)

    @classmethod
    def guest(cls, name: str, tokens: Tokens) -> "Person":
        friend = _FRIEND.fullmatch(name)
        shown = printable(friend[1] if friend else name)
        if len(shown) > _LONGEST_NAME:
            shown = f"{shown[: _LONGEST_NAME - 1]}…"
        player = Player(shown)
        player.tokens = tokens
        return cls(name, player, tokens)

    @classmethod
    def of(cls, account: Account) -> "Person":
        person = cls.guest(account.name, account.bankroll)
        person.profile = account.profile
        person.buy_in = account.buy_in
        try:
            person.last_bet = read_bet(account.last_bet or "")
        except InputError:
            person.last_bet = None
        return person

    @property
    def is_friend(self) -> bool:
        """Whether they came by an invitation, and so are not held to the host's way of counting."""
        return _FRIEND.fullmatch(self.name) is not None

    @property
    def tokens(self) -> Tokens:
        return self.player.tokens

    def fresh_bankroll(self, rules: Rules) -> int:
        """What a top-up brings them to: their buy-in, if it is enough for this table."""
        chosen = self.buy_in or FIRST_BANKROLL
        return chosen if chosen >= rules.min_bet else _LEAST_BETS_IN_A_BUY_IN * rules.min_bet
