"""What the drills ask. These are apart from the drills so that they load without the solver."""

from dataclasses import dataclass, field
from typing import Protocol

from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.hand import Hand
from blackjack.errors import StorageError


@dataclass(frozen=True)
class Question:
    """A hand to play. `setting` is what else must be known, such as the count."""

    hand: Hand
    upcard: Card
    legal: tuple[Action, ...]
    setting: str = ""


@dataclass(frozen=True)
class Feedback:
    right: bool
    text: str


class HandDrill(Protocol):
    trouble: StorageError | None
    """Why answers are no longer saved, until the front end has said so."""

    def ask(self) -> Question: ...

    def answer(self, action: Action) -> Feedback:
        """Judge an answer to the last question."""


@dataclass
class Score:
    asked: int = 0
    right: int = 0
    streak: int = 0
    missed: list[str] = field(default_factory=list)

    def note(self, feedback: Feedback) -> None:
        self.asked += 1
        self.right += feedback.right
        self.missed += [] if feedback.right else [feedback.text]
        self.streak = self.streak + 1 if feedback.right else 0

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} right"
