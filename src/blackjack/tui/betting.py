"""Choosing a bet with digits or arrows."""

from blackjack.engine.tokens import MOST_TOKENS
from blackjack.session.session import Session
from blackjack.tui.frame import Choice

_FIRST_BET = 10
_STEPS = (1, 2, 5, *(step * 10**power for power in range(11) for step in (10, 15, 20, 25, 50, 75)))


class Betting:
    """It starts at the last bet, or at all that is left if that is less."""

    hint = "Type a bet or use the arrows. Enter deals."

    def __init__(self, session: Session) -> None:
        self._session = session
        self._chosen: int | None = None
        self._typing = False

    @property
    def amount(self) -> int:
        if self._chosen is None:
            return min(self._session.last_bet or _FIRST_BET, self._session.top_bet)
        return self._chosen

    def press(self, key: str) -> None:
        amount, typed = self.amount, key.isascii() and key.isdigit()
        if typed:
            self._chosen = min(amount * 10 * self._typing + int(key), MOST_TOKENS)
        elif key == "backspace":
            self._chosen = amount // 10
        elif key in ("up", "right", "+", "="):
            self._chosen = min([step for step in _STEPS if step > amount] + [self._session.top_bet])
        elif key in ("down", "left", "-"):
            self._chosen = min(
                max([step for step in _STEPS if step < amount] + [1]), self._session.top_bet
            )
        self._typing = typed or key == "backspace"

    def choices(self) -> list[Choice]:
        amount = self.amount
        return [
            Choice("down", "Less", amount > 1),
            Choice("enter", f"Bet {amount:,}", 1 <= amount <= self._session.top_bet),
            Choice("up", "More", amount < self._session.top_bet),
        ]
