"""Who can cover what, and the moving of tokens."""

from collections.abc import Sequence

from blackjack.engine.players import Player
from blackjack.engine.tokens import Tokens, show_tokens
from blackjack.errors import IllegalMoveError

Gains = Sequence[tuple[Player, Tokens]]
"""What each player wins from the house. A loss is below zero."""


def check_payable(house: Player, gains: Gains) -> None:
    total: Tokens = 0
    for player, gain in gains:
        _check_has(player, -gain)
        total += gain
    _check_has(house, total)


def pay(house: Player, gains: Gains) -> None:
    """Move the tokens, which `check_payable` has passed. The house collects before it pays out."""
    for player, gain in gains:
        if gain < 0:
            player.did_lose(-gain)
            house.did_win(-gain)
    for player, gain in gains:
        if gain > 0:
            house.did_lose(gain)
            player.did_win(gain)


def _check_has(payer: Player, owed: Tokens) -> None:
    if owed > payer.tokens:
        has = show_tokens(payer.tokens)
        raise IllegalMoveError(f"{payer.name} has {has} and cannot pay {show_tokens(owed)}.")
