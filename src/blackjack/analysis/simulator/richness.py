"""A shoe's richness, and typical shoes at several levels of it for variance reduction.

Richness is the running count less its pivot, divided by the number of unseen cards.
"""

import math

import numpy as np

from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.simulator.layout import ACE, LEVELS, RANKS, SAMPLES, Array, Record

_DEVIATIONS = 3.5
"""How far the levels reach each way, in standard deviations at the cut card."""
_KINDS_AT = np.array([-0.71, 0, 0.53, 1.1, 1.9])
"""Each kind's richness, in standard deviations. Most are rich, where the bets are large."""
_FEWEST_LEFT = 13
_LEAST_SHARE = 0.1
"""The least share of a rank's usual cards that a sample shoe has."""
_SAMPLE_OF_RANK = np.array([0, 1, 1, 2, 2, 3, 4, 5, 6, 7])
"""The sample shoe that has more of each rank. 2 and 3 are alike and share one, as do 4 and 5."""
_MORE = 0.02


def set_levels(table: Record) -> None:
    """Store in `table` the start and scale of the bins for richness, the count per unseen card."""
    size, cut_card = int(table["size"]), int(table["cut_card"])
    mean, variance = moments(table)
    reach = _DEVIATIONS * math.sqrt(variance * (1 / max(size - cut_card, _FEWEST_LEFT) - 1 / size))
    # A fresh shoe lies in the middle of a level, so that no machine's rounding moves it to another.
    table["lowest_richness"] = mean - reach * (1 + 1 / LEVELS)
    table["levels_per_richness"] = LEVELS / (2 * reach)


def moments(table: Record) -> tuple[float, float]:
    """The (mean, variance) over a full shoe of a card's negated tag, with any ace side count."""
    adds, chances = _adds(table), table["full_shoe"][:RANKS] / table["size"]
    mean = float(adds @ chances)
    return mean, max(float((adds - mean) ** 2 @ chances), 1e-6)


def at_levels(table: Record, levels: Array) -> Array:
    return np.asarray(table["lowest_richness"] + levels / table["levels_per_richness"])


def counts_at(table: Record, richness: Array, unseen: int) -> Array:
    """The betting count for each `richness` (count per unseen card), with `unseen` cards left."""
    steps = richness * unseen + table["last_count"] - table["usual_aces"][unseen]
    # A running count is whole, so half a step below a count is as good as that count.
    counts = (steps + 0.5) * table["per_step"][unseen]
    counts = np.floor(counts + table["nudges"][(counts < 0).astype(int)])
    return np.asarray(counts.clip(-WIDEST_COUNT, WIDEST_COUNT).astype(int))


def sample_shoes(table: Record) -> tuple[Array, Array]:
    """Typical shoes for variance reduction, as (each one's chance of each rank, its betting count).

    Both arrays are indexed by kind (five grades from low count to high), then by shoe. It also sets
    `table["kind"]`, the kind for each bin of the count per unseen card, and `table["mixing"]`, the
    weights that express any shoe as a mix of one kind's shoes.
    """
    levels = LEVELS / 2 * (1 + _KINDS_AT / _DEVIATIONS) + 0.5
    table["kind"] = np.abs(np.arange(LEVELS)[:, None] + 0.5 - levels).argmin(axis=1)
    richness = at_levels(table, levels)
    mean, variance = moments(table)
    shares = np.maximum(1 + np.outer(richness - mean, _adds(table) - mean) / variance, _LEAST_SHARE)
    usual = _as_chances(table["full_shoe"][:RANKS] * shares)
    is_of_sample = _SAMPLE_OF_RANK[:, None] == np.arange(SAMPLES)
    samples = (1 - _MORE) * usual[:, None] + _MORE * _as_chances(usual[:, None] * is_of_sample.T)
    of_the_usual = (1 - _MORE) * usual @ is_of_sample
    table["mixing"][:, :RANKS] = (is_of_sample - of_the_usual[:, None]) / _MORE
    counts = counts_at(table, richness, _usually_unseen(table))
    return samples, np.repeat(counts[:, None], SAMPLES, axis=1)


def _as_chances(cards: Array) -> Array:
    return np.asarray(cards / cards.sum(axis=-1, keepdims=True))


def _usually_unseen(table: Record) -> int:
    return int(table["size"] - 2 * table["cut_card"] // 3)


def _adds(table: Record) -> Array:
    return np.asarray(table["ace_steps"] * (np.arange(RANKS) == ACE) - table["mean_tags"])
