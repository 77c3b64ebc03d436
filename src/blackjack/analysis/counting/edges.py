"""Whether counting can beat a game, judged from a rough estimate of the edge at each count."""

import numpy as np

from blackjack.analysis.counting.frequencies import Frequencies
from blackjack.analysis.counting.ramps import USUAL_SPREAD, Ramp
from blackjack.analysis.counting.ranked import cache_key
from blackjack.analysis.counting.systems import System
from blackjack.analysis.solver.rounds import rough_value
from blackjack.analysis.solver.sets import Floats
from blackjack.analysis.solver.table import SolvedTable
from blackjack.analysis.solver.values import insurance_value
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.rules import Rules, has_insurance, without_stakes
from blackjack.files.cache import cached

_EVERY_THIRD = slice(None, None, 3)
_ROUGHNESS = 0.004
"""The tolerance, in minimum bets a round, so that a plan's winning bets are never rejected."""


def can_be_beaten(rules: Rules, system: System, own: Ramp | None = None) -> bool:
    """Whether a counter has an edge with a 1-12 spread (within limits) or their `own` bet ramp."""
    if not rules.penetration:
        return False
    wins = cached("edges", cache_key(rules, system), lambda: _wins_by_count(rules, system))
    top = min(USUAL_SPREAD, (rules.max_bet or np.inf) / rules.min_bet)
    if sum(win * (top if win > 0 else 1) for _, win in wins) > 0:
        return True
    own_win = sum(win * own.at(count).total for count, win in wins) if own else -np.inf
    return bool(own_win > -_ROUGHNESS * rules.min_bet)


def _wins_by_count(rules: Rules, system: System) -> list[tuple[int, float]]:
    """Pairs of (count, its contribution to a flat bet's expected value), with the best play."""
    rules = without_stakes(rules)
    counts = Frequencies(rules, system)
    quick = rules.replace(split_hands=min(rules.split_hands, 2))
    true_counts = counts.true_counts[_EVERY_THIRD]
    edges = np.array([_edge(quick, counts.shoe_at(count)) for count in true_counts])
    wins = counts.shares_of(true_counts, edges)
    return list(zip(counts.bet_counts.tolist(), wins.tolist(), strict=True))


def _edge(rules: Rules, shoe: Floats) -> float:
    table, chances = SolvedTable(rules, shoe), shoe / shoe.sum()
    insured = max(insurance_value(chances[TEN - 1]), 0) * chances[ACE - 1] * has_insurance(rules)
    return float(rough_value(table, table.best_play()).sum() + insured)
