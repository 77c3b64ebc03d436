"""Variance reduction: correcting a simulation for counts that came up too often or too seldom.

The simulator totals how far each round moved the count per unseen card, a drift that averages
exactly 0. A rough model says how many later rounds at each count that drift brings, and those
rounds are subtracted from the results. A poor model removes less noise, but adds no bias.
"""

import numpy as np

from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.simulator.layout import COUNTS, DEPTHS, LEVELS, Array, Record
from blackjack.analysis.simulator.richness import at_levels, counts_at, moments

_CARDS_A_HAND = 2.7
_FEWEST_SHOES = 30
"""A count with too few rounds to fill this many shoes is not adjusted."""


def lucky_rounds(table: Record, drift: Array, rounds: float) -> Array:
    """The estimated surplus of rounds that chance gave each count, as [batch of rounds, count].

    `drift` sums each round's change in the count per unseen card. It is indexed [batch of rounds,
    depth in the shoe, bin of the count per unseen card before the round].
    """
    size, cut_card = int(table["size"]), int(table["cut_card"])
    width = 1 / table["levels_per_richness"]
    levels = at_levels(table, np.arange(LEVELS) + 0.5)
    mean, variance = moments(table)
    cards_a_round = _CARDS_A_HAND * (1 + table["others"] + table["boxes"][WIDEST_COUNT])
    starts = np.arange(0, cut_card, cards_a_round).astype(int)
    across_each_level = levels[:, None] + width * np.linspace(-0.45, 0.45, 10)
    counts = [counts_at(table, across_each_level, size - start) for start in starts]
    met = np.unique(counts)

    # From the last round of a shoe back to its first.
    to_come = np.zeros((LEVELS, len(met)))
    slopes = np.zeros((len(starts), LEVELS, len(met)))
    for number in reversed(range(len(starts))):
        slopes[number] = np.gradient(to_come, width, axis=0)
        shares = (counts[number][:, :, None] == met).mean(axis=1)
        stays = shares[:, met > table["leave_at"]].sum(axis=1, keepdims=True)
        to_come = shares * (met > table["leave_at"]) + stays * to_come
        if number:
            spread = variance * (1 / (size - starts[number]) - 1 / (size - starts[number - 1]))
            to_come = _blur(levels, spread) @ to_come

    a_shoe = to_come[np.abs(levels - mean).argmin()]
    is_common = rounds * a_shoe / max(a_shoe.sum(), 1) > _FEWEST_SHOES * len(starts)
    middles = (np.arange(DEPTHS) + 0.5) * table["cut_card"] / DEPTHS
    by_depth = slopes[np.abs(middles[:, None] - starts).argmin(axis=1)]
    lucky = np.zeros((len(drift), COUNTS))
    lucky[:, met + WIDEST_COUNT] = np.tensordot(drift, by_depth) * is_common
    return lucky


def _blur(levels: Array, variance: float) -> Array:
    """The chances that a round moves the count per unseen card between `levels`, as [from, to]."""
    chances = np.exp(-((levels[:, None] - levels) ** 2) / (2 * variance))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
