"""A seat: a player's place with one dealer, from round to round."""

from blackjack.engine.hand import Hand
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens


class Seat:
    """Who sits there, and what they will bet at the next deal on each of their boxes."""

    def __init__(self, player: Player, rules: Rules) -> None:
        self.player = player
        self.bet: Tokens = 0
        self.side: tuple[Tokens, ...] = ()
        self.boxes = 1
        self._rules = rules
        player.rules = rules
        if player.hand.box is not None:  # those cards belong to another table's round
            player.hands = [Hand(box=0)]
        self._hands = player.hands

    def put_before(self, hands: list[Hand]) -> None:
        """Make these the hands that the player's `cards`, `handscore` and the like speak of."""
        if self.player.hands is not self._hands:  # the player has been at another table
            self.player.rules = self._rules
        self.player.hands = hands
        self._hands = hands
