"""The questions of the counting drill: cards go by, to be counted."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from blackjack.activities.drills.questions import Feedback
from blackjack.activities.state import LooseCard
from blackjack.counting.systems import System, signed
from blackjack.engine.cards import DECK_SIZE, Card
from blackjack.engine.deck import Deck
from blackjack.engine.rules import Rules


@dataclass(frozen=True)
class Run:
    """Some cards from the shoe, with the running count before the first and after each."""

    cards: list[Card]
    before: Fraction
    counts: list[Fraction]
    new_shoe: bool
    cards_left: int

    @property
    def decks_left(self) -> Fraction:
        """To a tenth, as the user is told it."""
        return max(round(Fraction(self.cards_left, DECK_SIZE), 1), Fraction(1, 10))

    @property
    def true_question(self) -> str:
        return f"True count, rounded down, with {float(self.decks_left):g} decks left"

    @property
    def opening(self) -> str:
        start = "A new shoe. The count starts at" if self.new_shoe else "The count carries on from"
        return f"{start} {signed(self.before)}."


class CountedShoe:
    """The count carries on through a shoe, as it does at a table."""

    def __init__(self, rules: Rules, system: System, rng: Random, length: int) -> None:
        self.system = system
        self._deck = Deck(rules.decks, rng=rng)
        self._start = self._running = system.start(rules.decks)
        self._cut_card = max(rules.cut_card, self._deck.cards_remaining // 2)
        self._length = min(length, self._deck.cards_remaining - 1)

    def deal(self) -> Run:
        deck = self._deck
        new_shoe = not 0 < deck.cards_dealt < self._cut_card or deck.cards_remaining <= self._length
        if new_shoe:
            deck.shuffle()
            self._running = self._start
        before = self._running
        cards, counts = [], []
        for _ in range(self._length):
            cards.append(deck.draw_card())
            self._running += self.system.tags[cards[-1].card_value - 1]
            counts.append(self._running)
        return Run(cards, before, counts, new_shoe, deck.cards_remaining)

    def check_running(self, run: Run, answer: Fraction) -> Feedback:
        text = f"The running count is {signed(run.counts[-1])}."
        if answer == run.counts[-1]:
            return Feedback(True, text)
        again = tuple(map(LooseCard, run.cards, map(signed, run.counts)))
        return Feedback(False, text, cards=again)

    def check_true(self, run: Run, answer: Fraction) -> Feedback:
        """Right by the cards left, or by the rounded decks that the user was told."""
        running = run.counts[-1]
        told = math.floor(running / run.decks_left)
        exact = self.system.convert(running, run.cards_left)
        division = f"{signed(running)} / {float(run.decks_left):g} decks"
        return Feedback(
            math.floor(answer) in (told, exact),
            f"{division} rounds down to {signed(told)}.",
            exercise="true",
        )
