"""What the drills ask. These are apart from the drills so that they load without the solver."""

from dataclasses import dataclass
from typing import Protocol

from blackjack.coach.advice import Verdict
from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.hand import Hand


@dataclass(frozen=True)
class Question:
    """A hand to play. `setting` is what else must be known, such as the count."""

    hand: Hand
    upcard: Card
    legal: tuple[Action, ...]
    setting: str = ""


@dataclass(frozen=True)
class Feedback:
    """`verdict` is what is saved of it, if anything is."""

    right: bool
    text: str
    verdict: Verdict | None = None


class Questions(Protocol):
    """A source of hands to play. One that has none is false."""

    def ask(self) -> Question: ...

    def answer(self, action: Action) -> Feedback:
        """Judge an answer to the last question."""
