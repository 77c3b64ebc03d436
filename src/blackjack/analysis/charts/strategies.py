"""Turn a chart, or any function that picks moves, into the solver's arrays of moves by hand."""

from collections.abc import Callable

import numpy as np

from blackjack.analysis.charts.chart import Spot
from blackjack.analysis.solver import sets
from blackjack.analysis.solver.rounds import rough_value
from blackjack.analysis.solver.splits import Split
from blackjack.analysis.solver.table import SolvedTable, Strategy
from blackjack.engine.actions import MOVES, SPLIT, Action
from blackjack.engine.cards import VALUES
from blackjack.engine.graph import Node
from blackjack.engine.state import HandState

Choose = Callable[[Spot], Action]
"""A policy. It must return one of the spot's moves."""


def strategy_of(table: SolvedTable, choose: Choose, *, by_size: bool = False) -> Strategy:
    """Tabulate the move that the function `choose` picks for every hand and upcard. Hands in the
    same state (`Graph` node) share one answer. With `by_size`, each number of cards has its own."""
    hands = table.hands
    nodes, sizes = hands.node[: hands.open], hands.size[: hands.open]
    _, samples, kinds = np.unique(
        nodes + by_size * sizes * len(hands.nodes), return_index=True, return_inverse=True
    )
    columns, of_start = np.unique(table.columns, return_inverse=True)
    answers = []
    for hand in samples.tolist():
        node = hands.nodes[nodes[hand]]
        state = node.state._replace(cards=int(sizes[hand])) if by_size else node.state
        answers.append([_answer(choose, node, state, column) for column in columns.tolist()])
    first, unsplit = np.array(answers)[:, of_start].transpose(2, 0, 1)[:, kinds]
    return Strategy(unsplit, first == sets.SPLIT)


def policy_value(table: SolvedTable, choose: Choose) -> float:
    """The EV of a round when the function `choose` picks every move. If it declines to resplit a
    pair, that split stays at two hands."""
    hands, strategy = table.hands, strategy_of(table, choose, by_size=True)
    once, again = (table.weighted_splits(strategy.moves, once=pairs) for pairs in (VALUES, ()))
    splits = [Split.of(hands.graph, node) for node in hands.node[hands.pairs]]
    second_pairs = [hands.find(split.second_pair(hands.graph)) for split in splits]
    resplits = [pair < hands.open and strategy.splits[pair] for pair in second_pairs]
    for row, does in enumerate(resplits):
        once[row] = np.where(does, again[row], once[row])
    return float(rough_value(table, table.play_by(strategy, once)).sum())


def _answer(choose: Choose, node: Node, state: HandState, upcard: int) -> tuple[int, int]:
    """The move that `choose` picks, and its pick if it may not split, as indices into `MOVES`."""
    legal = node.moves_against(upcard)
    first = unsplit = choose(Spot.holding(state, upcard, legal)) if len(legal) > 1 else legal[0]
    if first is SPLIT:
        legal = node.moves_against(upcard, node.most_hands)
        unsplit = choose(Spot.holding(state, upcard, legal)) if len(legal) > 1 else legal[0]
    return MOVES.index(first), MOVES.index(unsplit)
