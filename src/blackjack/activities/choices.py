"""The choices that a hand has, at the table and in a drill."""

from collections.abc import Callable, Collection

from blackjack.activities.state import Choice
from blackjack.engine.actions import DECLINE, INSURE, SURRENDER, Action, table_moves
from blackjack.engine.rules import Rules
from blackjack.wording.keys import MOVE_KEYS


def hand_choices(
    rules: Rules, legal: Collection[Action], why_not: Callable[[Action], str | None]
) -> tuple[Choice, ...]:
    """Yes and no for an offer. Otherwise each move that the table has, on or off."""
    if DECLINE in legal:
        offer = INSURE if INSURE in legal else SURRENDER
        return Choice(offer, offer.capitalize(), "y"), Choice(DECLINE, "No thanks", "n")
    moves = [move for move in MOVE_KEYS if move in table_moves(rules)]
    return tuple(
        Choice(move, move.capitalize(), MOVE_KEYS[move], why_not(move) or "") for move in moves
    )
