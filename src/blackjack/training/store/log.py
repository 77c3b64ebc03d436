"""The `--log` file: one line of JSON for each person's round."""

import json
from collections.abc import Sequence

from blackjack.engine.actions import Action
from blackjack.engine.cards import cards_text
from blackjack.engine.results import Result
from blackjack.engine.tokens import Tokens, as_number
from blackjack.files.writing import Output


class RoundLog:
    def __init__(self, output: Output) -> None:
        self._output = output
        output.append(b"")  # so that an unwritable file is refused before any bet

    def write(
        self, result: Result, moves: Sequence[Action], bankroll: Tokens, player: str | None
    ) -> None:
        """Append one round. `player` is named only where several people share the log."""
        named = {} if player is None else {"player": player}
        self._output.append(log_line(result, moves, bankroll, **named))


def log_line(result: Result, moves: Sequence[Action], bankroll: Tokens, **more: object) -> bytes:
    hands = [
        {
            "cards": cards_text(hand.cards).split(),
            "stake": as_number(hand.stake),
            **({"free_stake": as_number(hand.free_stake)} if hand.free_stake else {}),
            "outcome": hand.outcome,
            "net": as_number(hand.net),
        }
        for hand in result.hands
    ]
    line = {
        "bet": as_number(result.bet),
        "hands": hands,
        "house_cards": cards_text(result.house_cards).split(),
        "moves": moves,
        "insurance": as_number(result.insurance),
        "side_bets": as_number(result.side_bets),
        "net": as_number(result.net),
        "bankroll": as_number(bankroll),
    }
    return f"{json.dumps(line | more)}\n".encode()
