"""How well a count's tags follow what matters, as Peter Griffin measured it on a single deck."""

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
"""Only the tens matter to it."""
_CARDS_LEFT = 20
_PLAYS = {DOUBLE: (10, 11), STAND: (12, 13, 14, 15, 16)}
"""The hard totals that published playing efficiencies go by, beside insurance."""


def measures(rules: Rules, system: System) -> dict[str, Any]:
    """By the names that they have in `Indices`."""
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
    """What taking out each card adds to the chart's value, and the tags' playing efficiency.

    That is the share which they get of all that could be gained by leaving the chart.
    """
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
        for question, faced in questions.faced(table, tags).items():
            gains[question].append(faced.gain)

    met = questions.faced(solution.table, tags)
    plays = [(met[q].chance, np.array(gains[q])) for q in met if len(gains[q]) == TEN]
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


def _gained(without_each_card: Floats, closeness: float, deck: Floats) -> float:
    """By changing a play whenever a count of this correlation says so. The gain is normal."""
    mean = np.average(without_each_card, weights=deck)
    variance = np.average((without_each_card - mean) ** 2, weights=deck)
    gone = deck.sum() - _CARDS_LEFT
    spread = closeness * math.sqrt(variance * (deck.sum() - 1) * gone / _CARDS_LEFT)
    if not spread:
        return 0.0
    behind = abs(mean) / spread
    return float(spread * (NormalDist().pdf(behind) - behind * NormalDist().cdf(-behind)))
