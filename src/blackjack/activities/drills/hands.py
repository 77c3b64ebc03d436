"""The hands that a drill can deal for each cell of a chart."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from blackjack.activities.drills.questions import Question
from blackjack.charts.best import solve, weights
from blackjack.charts.chart import Cell, Spot
from blackjack.charts.moves import moves_of
from blackjack.engine.actions import open_moves
from blackjack.engine.cards import TEN, TEN_RANKS, VALUES, Card, value_name
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules
from blackjack.solver import kernels
from blackjack.solver.hands import CARDS, HELD, OPENINGS
from blackjack.solver.tables import holding


class Candidate(NamedTuple):
    """`margin` is how far its best move is ahead of the next."""

    values: tuple[int, ...]
    spot: Spot
    chance: float
    margin: float


def candidates(rules: Rules) -> dict[Cell, list[Candidate]]:
    """By cell, each hand of up to three cards, or up to one short of a Charlie."""
    solution = solve(rules)
    found: dict[Cell, list[Candidate]] = defaultdict(list)
    hands = np.flatnonzero((CARDS >= 2) & (max(rules.charlie, 4) > CARDS)).tolist()
    held = {hand: holding(*np.repeat(VALUES, HELD[hand]).tolist()) for hand in hands}
    for chance, column in solution.columns:
        charted = moves_of(solution.chart, column)
        met = weights(charted, column)
        for hand in hands:
            if met[hand] and (legal := open_moves(rules, held[hand], column.upcard)):
                spot = Spot.holding(held[hand], column.upcard, legal)
                values = tuple(card.card_value for card in held[hand].cards)
                worth = sorted(
                    column.options(OPENINGS.index(values), column.best, None).values()
                    if len(values) == 2
                    else column.best[[kernels.STAND, kernels.HIT], hand]
                )
                candidate = Candidate(values, spot, chance * met[hand], worth[-1] - worth[-2])
                found[solution.chart.cell(spot)].append(candidate)
    return dict(found)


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
