"""Shoes from poor to rich, as the kernel's levels of richness tell them apart."""

import math

import numpy as np

from blackjack.sim.layout import (
    ACE,
    LEVELS,
    LEVELS_A_GUESS,
    RANKS,
    WIDEST_COUNT,
    Array,
    Record,
)

_DEVIATIONS = 3.5
"""How far the levels reach each way, at the cut card."""
_HAIR = 1.234e-6
_FEWEST_LEFT = 13
_LEAST_SHARE = 0.1
"""Of a rank's usual cards, in a sample shoe."""
_MIDDLE_CARDS = np.array([-2.1, -0.6, -0.9, -0.9, -0.6, 0.5, 1.5, 1.6, 1, 0.1])
"""After its richness, this is what changes the worth of a shoe's cards most."""
_MIX_FROM, _MIXES = 0.6, (-1.2, 0, 1.2)
"""In deviations: where the outer mixes start, and where each is sampled."""


def mark_out(table: Record) -> None:
    """Give the table its levels of richness."""
    size, cut_card = int(table["size"]), int(table["cut_card"])
    mean, variance = moments(table)
    reach = _DEVIATIONS * math.sqrt(variance * (1 / max(size - cut_card, _FEWEST_LEFT) - 1 / size))
    # A fresh shoe lies in the middle of a guess's levels. That is between two of them, so a hair
    # settles which it is in, and not the rounding of some machine.
    table["lowest_richness"] = mean - reach * (1 + LEVELS_A_GUESS / LEVELS + _HAIR)
    table["levels_per_richness"] = LEVELS / (2 * reach)
    usual_swing = math.sqrt(1 / _usually_unseen(table) - 1 / size) or 1
    table["middle_cards"][:RANKS] = _middle_cards(table) / (_MIX_FROM * usual_swing)


def moments(table: Record) -> tuple[float, float]:
    """The mean and the variance of what one card adds to the richness of a full shoe."""
    adds, chances = _adds(table), table["full_shoe"][:RANKS] / table["size"]
    mean = float(adds @ chances)
    return mean, max(float((adds - mean) ** 2 @ chances), 1e-6)


def at_levels(table: Record, levels: Array) -> Array:
    return np.asarray(table["lowest_richness"] + levels / table["levels_per_richness"])


def counts_at(table: Record, richness: Array, unseen: int) -> Array:
    """The count for bets, with so many cards unseen."""
    steps = richness * unseen + table["last_count"] - table["usual_aces"][unseen]
    # A running count is whole, so half a step below a count is as good as that count.
    counts = (steps + 0.5) * table["per_step"][unseen]
    counts = np.floor(counts + table["nudges"][(counts < 0).astype(int)])
    return np.asarray(counts.clip(-WIDEST_COUNT, WIDEST_COUNT).astype(int))


def sample_shoes(table: Record) -> tuple[Array, Array]:
    """By richness and mix: the chance of each rank in such a shoe, and its count."""
    richness = at_levels(table, np.arange(0, LEVELS, LEVELS_A_GUESS) + LEVELS_A_GUESS / 2)
    mean, variance = moments(table)
    unseen = _usually_unseen(table)
    usual_swing = math.sqrt(1 / unseen - 1 / table["size"])
    by_richness = np.outer(richness - mean, _adds(table) - mean) / variance
    by_mix = np.outer(_MIXES, _middle_cards(table)) * usual_swing
    shares = np.maximum(1 + by_richness[:, None] + by_mix, _LEAST_SHARE)
    cards = table["full_shoe"][:RANKS] * shares
    counts = counts_at(table, richness, unseen)
    return cards / cards.sum(axis=2, keepdims=True), np.repeat(counts[:, None], len(_MIXES), axis=1)


def _usually_unseen(table: Record) -> int:
    return int(table["size"] - 2 * table["cut_card"] // 3)


def _adds(table: Record) -> Array:
    return np.asarray(table["ace_steps"] * (np.arange(RANKS) == ACE) - table["mean_tags"])


def _middle_cards(table: Record) -> Array:
    """The part of `_MIDDLE_CARDS` that the richness does not tell, with a variance of 1."""
    chances = table["full_shoe"][:RANKS] / table["size"]
    mean, variance = moments(table)
    adds = _adds(table) - mean
    middle = _MIDDLE_CARDS - _MIDDLE_CARDS @ chances
    middle -= adds * (middle * adds @ chances) / variance
    return np.asarray(middle / math.sqrt(max(middle**2 @ chances, 1e-6)))
