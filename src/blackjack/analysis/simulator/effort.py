"""How much work the simulator spends on the rounds at each count.

Most of a counter's variance is in the few rounds with large bets. So the work at each count is in
proportion to its bet (Neyman allocation).
"""

import numpy as np

from blackjack.analysis.counting.frequencies import Frequencies, usual_ramp
from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.totals import ALL_COUNTS, bets_of, hands_of
from blackjack.engine.rules import without_stakes

_MEAN_EFFORT = 0.7
_LEAST, _MOST = 0.125, 12


def effort_by_count(scenario: Scenario) -> Array:
    """An array of how much simulation work each of `ALL_COUNTS` gets.

    Below 1 it is the share of rounds that get variance reduction. Above 1 it is how many times each
    round is played.
    """
    rules, system, ramp = without_stakes(scenario.rules), scenario.system, scenario.ramp
    if not system or not rules.penetration:
        return np.ones(len(ALL_COUNTS))
    # Bets that are still to be found will be much like the usual ones, whatever the limits.
    bets = usual_ramp(rules, system) if scenario.bets else ramp
    amounts = bets_of(bets) * np.sqrt(hands_of(ramp))
    if np.ptp(amounts) == 0:
        return np.ones(len(ALL_COUNTS))
    frequencies = Frequencies(rules, system)
    places = frequencies.bet_counts.clip(-WIDEST_COUNT, WIDEST_COUNT) + WIDEST_COUNT
    mean = float(frequencies.shares() @ amounts[places]) or 1
    return np.asarray((_MEAN_EFFORT * amounts / mean).clip(_LEAST, _MOST))
