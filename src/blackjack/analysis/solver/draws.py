"""The chance that the player is dealt one set of cards and the dealer another.

Take a shoe of N cards, with n[r] of each value r. The chance of dealing the player's set h and the
dealer's set D, in any one order, is

    product over r of falling(n[r], h[r] + D[r]) / falling(N, |h| + |D|)

where falling(n, k) = n (n - 1) ... (n - k + 1). This is nearly all of the solver's work: a table
has about 3,000 sets h and 1,700 sets D. So the product is cut in two: aces and twos, and the other
values. Many sets h share a half, and only the few hundred distinct halves are worked out. The
divisor is worked out once for each number of cards, and the sum over D is a matrix product.
"""

from typing import NamedTuple

import numpy as np

from blackjack.analysis.solver.sets import Floats, Ints
from blackjack.engine.cards import TEN

MOST_CARDS = 64
"""More than two hands can hold together."""
SIZE = TEN
"""A set's size is counted in a column after its values."""
_HALVES = ((0, 1), (2, 3, 4, 5, 6, 7, 8, 9))
_CACHED_NUMBERS = 26_000
"""A block of this size fits in the CPU's cache, and is too small for BLAS to start threads."""


class Draws(NamedTuple):
    """Sets of cards that the dealer may hold.

    `counts[set]` is the number of cards of each value, then the set's size.
    `orders[set, upcard(s)]` is the number of orders in which the set can be dealt with those cards
    face up.
    """

    counts: Ints
    orders: Floats


class Divisors(NamedTuple):
    """Lookup tables of 1 / (the number of ways to deal k cards from the shoe, in order).

    `factors` is indexed [table, t, k]. Of the k cards that the player and dealer hold, t have the
    value `ranks[table]` + 1. Table 0 is for unsplit hands, and ignores t. Each other table is for
    splitting a pair of that value, and allows for the cards dealt to the split's other hands.
    """

    ranks: Ints
    factors: Floats

    def place(self, ways: Ints, counts: Ints, sets: Ints) -> Ints:
        """The flat index into the lookup tables `factors` for each player hand in `sets` (rows of
        the card `counts`). `ways` says which table each hand uses."""
        of_rank = counts[sets, self.ranks[ways]]
        return np.asarray((ways * MOST_CARDS + of_rank) * MOST_CARDS + counts[sets, SIZE])

    def against(self, places: Ints, counts: Ints) -> tuple[Floats, Ints]:
        """Look up 1 / (ways to deal that many cards) for each player hand with each dealer hand.

        `places` are the player's hands, from `place`, and `counts` the dealer's. Return (table,
        rows), where `table[rows[i], dealer hand]` is the factor for `places[i]`.
        """
        is_used = np.zeros(self.factors.size, bool)
        is_used[places] = True
        distinct = np.flatnonzero(is_used)
        further = counts[:, self.ranks].T * MOST_CARDS + counts[:, SIZE]
        table = self.factors.take(distinct[:, None] + further[distinct // MOST_CARDS**2])
        rows = np.empty(self.factors.size, int)
        rows[distinct] = np.arange(len(distinct))
        return table, rows[places]


def with_size(held: Ints) -> Ints:
    return np.column_stack([held, held.sum(axis=1)])


def falling(counts: Floats, below: int = MOST_CARDS) -> Floats:
    """The falling factorials n (n - 1) ... (n - k + 1) of `counts`, indexed [..., k < `below`]."""
    steps = np.maximum(counts[..., None] - np.arange(below - 1), 0)
    return np.concatenate([np.ones((*counts.shape, 1)), steps.cumprod(axis=-1)], axis=-1)


class Halves:
    """The card counts of many player hands, each cut in two: aces and twos, and the other cards.
    Many hands share a half, so work is done once for each distinct half."""

    def __init__(self, held: Ints) -> None:
        self.counts = with_size(held)
        self.rows: list[Ints] = []
        """For each half: which of the `distinct` each set has."""
        self.distinct: list[Ints] = []
        for columns in _HALVES:
            keys = self.counts[:, columns] @ MOST_CARDS ** np.arange(len(columns), dtype=np.int64)
            _, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
            self.rows.append(rows)
            self.distinct.append(self.counts[firsts])


class Pairing:
    """Computes the joint probabilities of the player's card sets and the dealer's, in one shoe."""

    def __init__(self, shoe: Floats, sets: Halves, draws: Draws) -> None:
        factors = falling(shoe)
        self._sets = sets
        self._draws = draws
        self._tables = []
        for columns, distinct in zip(_HALVES, sets.distinct, strict=True):
            table = np.ones((len(distinct), len(draws.counts)))
            for column in columns:
                own = distinct[:, column]
                together = np.arange(own.max(initial=0) + 1)[:, None] + draws.counts[:, column]
                table *= factors[column].take(together).take(own, axis=0)
            self._tables.append(table)

    def chances(self, sets: Ints, ways: Ints, divisors: Divisors) -> Floats:
        """The probability that the player gets a set of cards, in one order, and the dealer gets
        any of the constructor's `draws`. Indexed [position in `sets`, dealer's upcard(s)]."""
        counts, orders = self._draws
        halves = zip(self._tables, self._sets.rows, strict=True)
        parts = [(table, rows[sets]) for table, rows in halves]
        parts.append(divisors.against(divisors.place(ways, self._sets.counts, sets), counts))

        chances = np.empty((len(sets), orders.shape[1]))
        at_once = _CACHED_NUMBERS // max(orders.shape)
        (first_table, first_rows), *rest = parts
        for start in range(0, len(sets), at_once):
            block = slice(start, start + at_once)
            product = first_table.take(first_rows[block], axis=0)
            for table, rows in rest:
                product *= table.take(rows[block], axis=0)
            chances[block] = product @ orders
        return chances
