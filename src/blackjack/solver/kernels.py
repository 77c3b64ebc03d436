"""The solver's inner loops. They know no rules: those come in as tables.

They stand in one file because Numba's cache does not notice a change in another.
A value of NaN means that the shoe can run out before the hand is finished.
"""

import numpy as np

from blackjack.solver.hands import Flags, Floats, Ints
from blackjack.solver.jit import compiled

STAND, HIT, DOUBLE, BEST = range(4)
"""What to do with a hand. They also index the rows of a table of values, where BEST is the value
of the move that is played."""

RANKS = 10
_TWENTY_ONE = 21
SCORES = _TWENTY_ONE + 2
"""The house's last scores that may have a prize: 0 to 21, and a bust with just 22."""
MOST_OF_A_RANK = _TWENTY_ONE + 1
LANES = 128
"""Shoes worked on side by side, so that the innermost loops become vector instructions."""
_OUT_OF_CARDS = 1e200  # not NaN, which a chance of 0 would not cancel


@compiled
def meet(held: Ints, after: Ints, shoe: Floats, moves: Ints, met: Floats, stands: Flags) -> None:
    """Spread the chance of meeting each hand to those it leads to; mark where play may end."""
    size = 0.0
    for rank in range(RANKS):
        size += shoe[rank]
    for hand in range(len(met)):
        if met[hand] == 0:
            continue
        move = moves[hand]
        stands[hand] |= move in (STAND, BEST)
        if move == STAND:
            continue
        left = size
        for rank in range(RANKS):
            left -= held[hand, rank]
        for rank in range(RANKS):
            copies, then = shoe[rank] - held[hand, rank], after[hand, rank]
            if copies > 0 and then >= 0:
                if move == DOUBLE:
                    stands[then] = True
                else:
                    met[then] += met[hand] * copies / left


@compiled
def house_worth(
    depths: Ints,
    edge_ends: Ints,
    edges: Ints,
    held: Ints,
    shoe: Floats,
    hands: Ints,
    prizes: Floats,
    prize_rows: Ints,
    worth: Floats,
) -> None:
    """For the shoe less each of `hands`: the expected prize, by the score the house stands on.

    The house's hands that must draw are nodes, with the upcard first. An edge is the place that a
    card leads to (a score, or SCORES + a node) and the row of `copies` that counts such cards.
    Edges come in twos, which halves the stores. A bust with no prize needs no edge.
    """
    nodes, deepest = len(depths), 0
    for node in range(nodes):
        deepest = max(deepest, depths[node])
    value = np.empty((SCORES + nodes) * LANES)
    copies = np.empty(RANKS * MOST_OF_A_RANK * LANES)
    share, stuck = np.empty((deepest + 1) * LANES), np.empty((deepest + 1) * LANES)
    size, total = np.empty(LANES), np.empty(LANES)
    for first in range(0, len(hands), LANES):
        # Unsigned indices spare Numba a test for negative ones, which would stop vectorising.
        lanes = np.uint64(min(LANES, len(hands) - first))
        width = (lanes + np.uint64(15)) & ~np.uint64(15)
        for lane in range(np.int64(width)):
            job = min(first + lane, len(hands) - 1)
            hand, prize_row, cards = hands[job], prize_rows[job], 0.0
            for rank in range(RANKS):
                count = shoe[rank] - held[hand, rank]
                copies[rank * MOST_OF_A_RANK * LANES + lane] = count
                cards += count
            size[lane] = cards
            for score in range(SCORES):
                value[score * LANES + lane] = prizes[prize_row, score]
        for depth in range(deepest + 1):
            row = np.uint64(depth * LANES)
            for at in range(width):
                share[row + at] = 1 / (size[at] - depth) if size[at] > depth else 0.0
                stuck[row + at] = 0.0 if size[at] > depth else _OUT_OF_CARDS
        for rank in range(RANKS):
            full = np.uint64(rank * MOST_OF_A_RANK * LANES)
            for drawn in range(1, min(deepest, _TWENTY_ONE // (rank + 1)) + 1):
                row = full + np.uint64(drawn * LANES)
                for at in range(width):
                    copies[row + at] = max(copies[full + at] - drawn, 0.0)
        for node in range(nodes - 1, -1, -1):
            for at in range(width):
                total[at] = 0.0
            for edge in range(edge_ends[node], edge_ends[node + 1], 2):
                to_a, row_a = np.uint64(edges[edge, 0]), np.uint64(edges[edge, 1])
                to_b, row_b = np.uint64(edges[edge + 1, 0]), np.uint64(edges[edge + 1, 1])
                for at in range(width):
                    total[at] += (
                        copies[row_a + at] * value[to_a + at]
                        + copies[row_b + at] * value[to_b + at]
                    )
            here, row = np.uint64((SCORES + node) * LANES), np.uint64(depths[node] * LANES)
            for at in range(width):
                value[here + at] = total[at] * share[row + at] + stuck[row + at]
        for lane in range(np.int64(lanes)):
            expected = value[SCORES * LANES + lane]
            worth[first + lane] = expected if expected < _OUT_OF_CARDS**0.5 else np.nan


@compiled
def work_back(
    held: Ints,
    after: Ints,
    shoe: Floats,
    moves: Ints,
    met: Floats,
    blackjack_rank: int,
    values: Floats,
) -> None:
    """From the values of standing, fill in those of hitting, doubling and the move played.

    Rounds in which the face-down card is of `blackjack_rank` count as 0, so a bust costs less.
    """
    size = 0.0
    for rank in range(RANKS):
        size += shoe[rank]
    for hand in range(len(met) - 1, -1, -1):
        if met[hand] == 0:
            continue
        move = moves[hand]
        if move == STAND:
            values[BEST, hand] = values[STAND, hand]
            continue
        left = size
        for rank in range(RANKS):
            left -= held[hand, rank]
        blackjack_cards = 0.0
        if blackjack_rank >= 0:
            blackjack_cards = shoe[blackjack_rank] - held[hand, blackjack_rank]
        hit = double = 0.0
        for rank in range(RANKS):
            copies, then = shoe[rank] - held[hand, rank], after[hand, rank]
            if copies <= 0:
                continue
            if left < 2:  # the last card is the face-down one
                hit = double = np.nan
                continue
            safe = 1 - (blackjack_cards - (rank == blackjack_rank)) / (left - 1)
            if safe > 0:
                hit += copies * (values[BEST, then] if then >= 0 else -safe)
                double += copies * (values[STAND, then] if then >= 0 else -safe)
        hit /= left
        values[HIT, hand] = hit
        values[DOUBLE, hand] = 2 * double / left
        if move == BEST:
            stand = values[STAND, hand]
            values[BEST, hand] = hit if hit > stand or np.isnan(hit) else stand
        else:
            values[BEST, hand] = values[move, hand]
