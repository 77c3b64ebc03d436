"""A strategy as an array for the simulator: a move for each count, hand and chart column."""

import numpy as np

from blackjack.analysis.charts.chart import Spot
from blackjack.analysis.counting.deviations import Deviations
from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.layout import Array
from blackjack.engine.actions import MOVES, STAND, SURRENDER, Action
from blackjack.engine.columns import column_of
from blackjack.engine.graph import Graph, Node


def counts_that_matter(strategy: Deviations) -> range:
    """The counts over which play changes: from one below the lowest index to the highest."""
    indices = [play.index for play in strategy.indices.plays] + [strategy.indices.insurance]
    known = [index for index in indices if index is not None]
    return range(min(known) - 1, max(known) + 1) if known else range(1)


def kernel_columns(graph: Graph) -> list[int]:
    """The strategy chart's columns (what the dealer shows), sorted. For one upcard, ace first."""
    return sorted({column_of(graph.rules, start) for start in graph.starts})


def moves_by_count(graph: Graph, strategy: Deviations, counts: range) -> Array:
    """The strategy as an array of indices into `MOVES`, by [count, hand, chart column, case].

    The case is the number of splits so far, or `DECLINED` once the player has declined surrender.
    """
    columns = kernel_columns(graph)
    moves = np.zeros((len(counts), len(graph.hands), len(columns), layout.DECLINED + 1), np.uint8)
    for number, node in enumerate(graph.hands):
        if len(node.moves) < 2:
            moves[:, number] = MOVES.index(node.moves[0] if node.moves else STAND)
            continue
        for place, upcard in enumerate(columns):
            for case, legal in _cases(node, upcard):
                spot = Spot.holding(node.state, upcard, legal)
                changes = {play.index for play in strategy.plays_for(spot) if play}
                for count in sorted({counts[0], *changes}):
                    move = MOVES.index(strategy.move(spot, count))
                    moves[count - counts[0] :, number, place, case:] = move
    return moves


def _cases(node: Node, upcard: int) -> list[tuple[int, tuple[Action, ...]]]:
    """A hand's legal moves in each case that applies to it, as a list of (case, moves) pairs.

    The cases are: before any split, at the split limit, and after declining surrender. Each is
    given as the index where it starts on the last axis of the `moves_by_count` array.
    """
    first = node.moves_against(upcard)
    cases = [(0, first)]
    if node.split:
        cases.append((node.most_hands - 1, node.moves_against(upcard, node.most_hands)))
    if node.split or SURRENDER in first:
        may_give_up = node.state.doubles > 0
        cases.append(
            (layout.DECLINED, tuple(m for m in first if m is not SURRENDER or may_give_up))
        )
    return cases
