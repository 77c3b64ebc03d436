"""What the drills ask. These are apart from the drills so that they load without the solver."""

from dataclasses import dataclass
from typing import Protocol

from blackjack.activities.state import LooseCard
from blackjack.coach.advice import Verdict
from blackjack.engine.actions import DECLINE, SURRENDER, Action, open_moves, surrenders_early
from blackjack.engine.cards import Card
from blackjack.engine.deck import count_values, full_shoe
from blackjack.engine.events import View
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules


@dataclass(frozen=True)
class Question:
    """A hand to play. `setting` is what else must be known, such as the count."""

    hand: Hand
    upcard: Card
    legal: tuple[Action, ...]
    setting: str = ""

    def view(self, rules: Rules) -> View:
        """As it would be met off the top of a shoe."""
        out = count_values([*self.hand.cards, self.upcard])
        unseen = tuple(full - gone for full, gone in zip(full_shoe(rules.decks), out, strict=True))
        moves = (
            open_moves(rules, self.hand, self.upcard.card_value)
            if DECLINE in self.legal
            else self.legal
        )
        is_early = SURRENDER in moves and surrenders_early(rules, self.upcard.card_value)
        legal = (SURRENDER, DECLINE) if is_early and DECLINE not in self.legal else self.legal
        return View(rules, self.hand, self.upcard, legal, moves, 1, unseen)


@dataclass(frozen=True)
class Feedback:
    """`why` explains the `text`. What is saved is the `verdict` on a hand, or else the kind of
    `exercise`, with the `seconds` that it took."""

    right: bool
    text: str
    verdict: Verdict | None = None
    why: tuple[str, ...] = ()
    exercise: str = ""
    seconds: float | None = None
    cards: tuple[LooseCard, ...] = ()
    """To look at again, each with the count that it made."""


class Questions(Protocol):
    """A source of hands to play. One that has none is false."""

    @property
    def goal(self) -> str:
        """What there is to reach, and how far the pupil has got."""

    def ask(self) -> Question: ...

    def answer(self, action: Action) -> Feedback:
        """Judge an answer to the last question."""
