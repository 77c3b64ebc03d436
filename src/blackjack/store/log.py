"""The `--log` file: one line of JSON for each round."""

import json
from pathlib import Path

from blackjack.engine.actions import Action
from blackjack.engine.cards import cards_text
from blackjack.engine.showdown import Result
from blackjack.engine.tokens import Tokens, as_number
from blackjack.errors import StorageError
from blackjack.files.text import reason
from blackjack.store.database import refuse_if_progress


class RoundLog:
    def __init__(self, path: Path) -> None:
        refuse_if_progress(path)
        self._path = path
        self._append("")  # so that an unwritable file is refused before any bet

    def write(self, result: Result, moves: list[Action], bankroll: Tokens) -> None:
        hands = [
            {
                "cards": cards_text(hand.cards).split(),
                "stake": as_number(hand.stake),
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
            "net": as_number(result.net),
            "bankroll": as_number(bankroll),
        }
        self._append(json.dumps(line) + "\n")

    def _append(self, text: str) -> None:
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise StorageError(f"cannot write the log {self._path}: {reason(error)}.") from None
