"""Choosing a bet with digits or arrows."""

from contextlib import suppress

from blackjack.activities.session import Session
from blackjack.errors import InputError
from blackjack.tui.frame import Choice
from blackjack.wording.keys import read_bet

_FIRST_BET = 10
_STEPS = (1, 2, 5, *(step * 10**power for power in range(11) for step in (10, 15, 20, 25, 50, 75)))
_LONGEST = 17


class Betting:
    """It starts at the last bet, or at all that is left if that is less."""

    hint = "Type a bet or use the arrows. Enter deals."

    def __init__(self, session: Session) -> None:
        self._session = session
        self._text: str | None = None
        self._typing = False

    @property
    def text(self) -> str:
        if self._text is None:
            return str(min(self._session.last_bet or _FIRST_BET, self._session.top_bet))
        return self._text

    def press(self, key: str) -> None:
        amount, top = self._amount(), self._session.top_bet
        # A point or a minus is shown and then refused, so that 2.5 cannot become 25 or 5.
        if len(key) == 1 and key in "0123456789.,-":
            self._text, self._typing = (self.text * self._typing + key)[:_LONGEST], True
        elif key == "backspace":
            self._text, self._typing = self.text[:-1], True
        elif key in ("up", "right"):
            self._choose(min([step for step in _STEPS if step > amount] + [top]))
        elif key in ("down", "left"):
            self._choose(min(max([step for step in _STEPS if step < amount] + [1]), top))

    def start_over(self) -> None:
        """The next digit begins a new number."""
        self._typing = False

    def choices(self) -> list[Choice]:
        amount, top = self._amount(), self._session.top_bet
        return [
            Choice("down", "Less", amount > 1),
            Choice("enter", f"Bet {self.text}", 1 <= amount <= top),
            Choice("up", "More", amount < top),
        ]

    def _choose(self, amount: int) -> None:
        self._text, self._typing = str(amount), False

    def _amount(self) -> int:
        with suppress(InputError):
            return read_bet(self.text)
        return 0
