"""How well a count's tags follow what matters, as Peter Griffin measured it on a single deck."""

import math
from collections import defaultdict
from statistics import NormalDist

import numpy as np

from blackjack.charts.best import chart_value, solve
from blackjack.charts.chart import HARD, CellChart
from blackjack.counting.gains import Question, gains_in
from blackjack.engine.actions import DOUBLE, STAND
from blackjack.engine.cards import DECK_SIZE, TEN
from blackjack.engine.deck import full_shoe
from blackjack.engine.rules import Rules
from blackjack.solver.column import Column
from blackjack.solver.hands import Floats
from blackjack.solver.values import columns, insurance_value

_DECK = np.array(full_shoe(1), float)
_ONE_OF_EACH = np.eye(TEN)
FOR_INSURANCE = -_ONE_OF_EACH[TEN - 1]
"""Only the tens matter to it."""
_CARDS_LEFT = 20
_PLAYS = {DOUBLE: (10, 11), STAND: (12, 13, 14, 15, 16)}
"""The hard totals that published playing efficiencies go by, beside insurance."""


def correlation(tags: Floats, effects: Floats) -> float:
    covariance = np.cov(tags, effects, aweights=_DECK)
    return float(covariance[0, 1] / math.sqrt(covariance[0, 0] * covariance[1, 1] or 1))


def measure(rules: Rules, tags: Floats) -> tuple[Floats, float]:
    """What taking out each card adds to the chart's value, and the tags' playing efficiency.

    That is the share which they get of all that could be gained by leaving the chart.
    """
    rules = rules.replace(decks=1)
    solution = solve(rules)
    removal = []
    gains: dict[Question, list[float]] = defaultdict(list)
    for one in _ONE_OF_EACH:
        solved = list(columns(rules, _DECK - one))
        removal.append(chart_value(solution.chart, solved) - solution.value.chart_ev)
        for question, (_, gain) in _questions(solved, solution.chart).items():
            gains[question].append(gain)

    faced = _questions(solution.columns, solution.chart)
    plays = [(faced[q][0], np.array(gains[q])) for q in faced if len(gains[q]) == TEN]
    if rules.insurance and rules.naturals:
        tens = (_DECK - _ONE_OF_EACH)[:, TEN - 1] / (DECK_SIZE - 1)
        plays.append((_DECK[0] / DECK_SIZE, np.array([insurance_value(t) for t in tens])))
    ours = sum(chance * _gained(gain, abs(correlation(tags, gain))) for chance, gain in plays)
    perfect = sum(chance * _gained(gain, 1) for chance, gain in plays)
    return np.array(removal), ours / perfect


def _questions(
    solved: list[tuple[float, Column]], chart: CellChart
) -> dict[Question, tuple[float, float]]:
    """How often each is faced, and what a yes gains."""
    found = {}
    for chance, column in solved:
        for (cell, move), _, weight, gain in gains_in(column, chart):
            if cell.table == HARD and cell.hand in _PLAYS.get(move, ()):
                found[cell, move] = chance * weight.sum(), gain @ weight / weight.sum()
    return found


def _gained(without_each_card: Floats, closeness: float) -> float:
    """By changing a play whenever a count of this correlation says so. The gain is normal."""
    mean = np.average(without_each_card, weights=_DECK)
    variance = np.average((without_each_card - mean) ** 2, weights=_DECK)
    gone = DECK_SIZE - _CARDS_LEFT
    spread = closeness * math.sqrt(variance * (DECK_SIZE - 1) * gone / _CARDS_LEFT)
    if not spread:
        return 0.0
    behind = abs(mean) / spread
    return float(spread * (NormalDist().pdf(behind) - behind * NormalDist().cdf(-behind)))
