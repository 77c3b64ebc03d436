"""Dealing one of a cell's hands as a question."""

from collections.abc import Sequence
from random import Random

from blackjack.activities.drills.questions import Question
from blackjack.coach.hands import Candidate
from blackjack.engine.cards import TEN, TEN_RANKS, Card, value_name
from blackjack.engine.hand import Hand


def deal(
    choices: Sequence[Candidate], rng: Random, setting: str = ""
) -> tuple[Candidate, Question]:
    """One of the hands, as often as it comes up, with suits and faces."""
    (chosen,) = rng.choices(choices, [candidate.chance for candidate in choices])
    cards: list[Card] = []
    for value in (*rng.sample(chosen.values, len(chosen.values)), chosen.spot.upcard):
        ranks = TEN_RANKS if value == TEN else [value_name(value)]
        fitting = [Card(suit, rank) for suit in Card.valid_suits() for rank in ranks]
        cards.append(rng.choice([card for card in fitting if card not in cards] or fitting))
    upcard = cards.pop()
    if len(cards) > 2:  # low cards first, as a hand that was hit would have them
        cards.sort(key=lambda card: card.card_value)
    return chosen, Question(Hand(cards), upcard, tuple(chosen.spot.moves), setting)
