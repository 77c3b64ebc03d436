"""A count's correlations and playing efficiency, as Peter Griffin defined them for one deck."""

import math
from collections import defaultdict
from statistics import NormalDist
from typing import Any

import numpy as np

from blackjack.analysis.charts.best import solve
from blackjack.analysis.charts.chart import HARD
from blackjack.analysis.charts.strategies import strategy_of
from blackjack.analysis.counting.frequencies import Frequencies
from blackjack.analysis.counting.gains import Question, Questions
from blackjack.analysis.counting.systems import System
from blackjack.analysis.solver.rounds import rough_value
from blackjack.analysis.solver.sets import Floats
from blackjack.analysis.solver.table import SolvedTable
from blackjack.analysis.solver.values import insurance_value
from blackjack.engine.actions import DOUBLE, STAND
from blackjack.engine.cards import TEN, VALUES, value_name
from blackjack.engine.deck import count_values
from blackjack.engine.rules import Rules, one_deck

_ONE_OF_EACH = np.eye(TEN)
_FOR_INSURANCE = -_ONE_OF_EACH[TEN - 1]
"""The effects of removal for insurance: only the tens matter."""
_CARDS_LEFT = 20
_PLAYS = {DOUBLE: (10, 11), STAND: (12, 13, 14, 15, 16)}
"""The hard totals that published playing efficiencies include, besides insurance."""


def measures(rules: Rules, system: System) -> dict[str, Any]:
    """A system's betting and insurance correlations, playing efficiency and effects of removal,
    keyed by the field names of `Indices`."""
    tags = Frequencies(rules, system).centred_tags
    removal, playing = _removal_and_efficiency(rules, tags)
    return {
        "betting_correlation": _correlation(tags, removal, rules),
        "insurance_correlation": _correlation(tags, _FOR_INSURANCE, rules),
        "playing_efficiency": playing,
        "effects_of_removal": dict(zip(map(value_name, VALUES), removal.tolist(), strict=True)),
    }


def _correlation(tags: Floats, effects: Floats, rules: Rules) -> float:
    covariance = np.cov(tags, effects, aweights=count_values(one_deck(rules)))
    return float(covariance[0, 1] / math.sqrt(covariance[0, 0] * covariance[1, 1] or 1))


def _removal_and_efficiency(rules: Rules, tags: Floats) -> tuple[Floats, float]:
    """A pair for one deck: (each card value's effect of removal, the `tags`' playing efficiency).
    Playing efficiency is the share of the gain from perfect deviations that the count gets."""
    rules = rules.replace(decks=1)
    solution = solve(rules)
    deck = solution.table.house.shoe
    strategy = strategy_of(solution.table, solution.chart.move)
    questions = Questions(solution.table, solution.chart, _is_published)
    removal = []
    gains: dict[Question, list[float]] = defaultdict(list)
    for one in _ONE_OF_EACH:
        table = SolvedTable(rules, deck - one)
        removal.append(rough_value(table, table.play_by(strategy)).sum() - solution.value.chart_ev)
        for question, stats in questions.stats(table, tags).items():
            gains[question].append(stats.gain)

    full_deck = questions.stats(solution.table, tags)
    plays = [(full_deck[q].chance, np.array(gains[q])) for q in full_deck if len(gains[q]) == TEN]
    if rules.insurance and rules.naturals:
        tens = (deck - _ONE_OF_EACH)[:, TEN - 1] / (deck.sum() - 1)
        plays.append((deck[0] / deck.sum(), np.array([insurance_value(t) for t in tens])))
    ours = perfect = 0.0
    for chance, gain in plays:
        ours += chance * _gained(gain, abs(_correlation(tags, gain, rules)), deck)
        perfect += chance * _gained(gain, 1, deck)
    return np.array(removal), float(ours / perfect)


def _is_published(question: Question) -> bool:
    cell, move = question
    return cell.table == HARD and cell.hand in _PLAYS.get(move, ())


def _gained(without_each_card: Floats, correlation: float, deck: Floats) -> float:
    """The expected gain from making one deviation by a count, in Griffin's normal approximation.

    `without_each_card` is the move's gain with one card of each value removed from the `deck`, and
    `correlation` is the count's correlation with those gains.
    """
    mean = np.average(without_each_card, weights=deck)
    variance = np.average((without_each_card - mean) ** 2, weights=deck)
    gone = deck.sum() - _CARDS_LEFT
    sd = correlation * math.sqrt(variance * (deck.sum() - 1) * gone / _CARDS_LEFT)
    if not sd:
        return 0.0
    z = abs(mean) / sd
    return float(sd * (NormalDist().pdf(z) - z * NormalDist().cdf(-z)))
