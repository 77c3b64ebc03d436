"""Every hand of a table, valued for one shoe."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.analysis.solver.sets import (
    DRAWS,
    HIT,
    SPLIT,
    CardSets,
    First,
    Flags,
    Floats,
    Ints,
    Reached,
    add_up,
)
from blackjack.analysis.solver.splits import Split, split_worths
from blackjack.analysis.solver.valuation import Valuation
from blackjack.engine.columns import Starts, column_of
from blackjack.engine.deck import Counts
from blackjack.engine.graph import Graph, graph_of
from blackjack.engine.rules import Rules, full_shoe

RARE = 1e-7
"""The weight of a hand that a strategy never leads to. It decides only where no other can."""


class Strategy(NamedTuple):
    """By open hand and start: whether it `splits`, and its move if it does not."""

    moves: Ints
    splits: Flags


class TableHands(CardSets):
    """All that a round can lead to. `openings` are the first two cards, with their `orders`.
    `pairs` are those of them that may split."""

    def __init__(self, rules: Rules) -> None:
        graph = graph_of(rules)
        split_hands = {empty for node in graph.hands for empty in node.split}
        firsts = [First((), node) for node in {0, *split_hands}]
        switched = _switched_firsts(graph) if rules.switch else []
        super().__init__(graph, graph.hands, firsts + switched)
        self._empty = self.find(First((), 0))
        dealt = self.unsplit({HIT: self.size[: self.open, None] < 2})[:, 0]
        self.openings = np.flatnonzero(dealt * (self.size == 2))
        self.orders = dealt[self.openings]
        self.pairs = self.openings[[bool(graph.hands[n].split) for n in self.node[self.openings]]]

    @cached_property
    def dealt(self) -> Ints:
        """By its first card and its second, as the graph numbers those: the hand."""
        return np.asarray(self.after[HIT][self.after[HIT][self._empty]])

    @cached_property
    def switched(self) -> Ints:
        """The same, if a switch has brought them together."""
        hands = [self.find(first) for first in _switched_firsts(self.graph)]
        return np.reshape(hands, self.dealt.shape)

    @cached_property
    def dealt_shares(self) -> Floats:
        """Of the two cards of those values, the share that are of those kinds."""
        one_card = self.after[HIT][self._empty]
        return np.asarray(self.shares[self._empty, :, None] * self.shares[one_card])

    def unsplit(self, draws: dict[int, Flags], splits: Flags | None = None) -> Floats:
        """By hand and column: the orders that lead to it from the deal.

        A free hand is never dealt. So it counts as often as the pairs that make one, if `splits`
        says by open hand and column that they do.
        """
        hands, orders = [self._empty], [np.ones(draws[HIT].shape[1])]
        for pair, hand, share in self._free_hands if splits is not None else ():
            hands.append(hand)
            orders.append(share * np.asarray(splits)[pair])
        firsts = Reached(np.zeros(len(hands), int), np.array(hands), np.array(orders))
        reached = self.reach(firsts, draws)
        return add_up(reached.orders, reached.hand, len(self))

    @cached_property
    def _free_hands(self) -> list[tuple[int, int, float]]:
        """Each pair, a free hand of one card that it makes, and the chance of its other card."""
        graph, found = self.graph, []
        shoe = full_shoe(graph.rules)
        for pair in self.pairs.tolist():
            split = Split.of(graph, self.node[pair])
            other_card = self.orders[self.openings == pair][0] * shoe[split.value - 1] / sum(shoe)
            for first, share in split.firsts(graph, split.empty[-1]):
                if graph.hands[first.node].state.free:
                    found.append((pair, self.find(first), share * other_card))
        return found

    @cached_property
    def every_order(self) -> Floats:
        """The same by open hand, for a player who makes every move that draws."""
        draws = {move: self.after[move][:, :1] >= 0 for move in DRAWS}
        return self.unsplit(draws, np.ones((self.open, 1), bool))[: self.open]


def _switched_firsts(graph: Graph) -> list[First]:
    """For each first card in turn, and each second."""
    firsts = []
    for first, one_card in zip(graph.cards, graph.hands[0].hit, strict=True):
        for second, node in zip(graph.cards, graph.hands[one_card].hit, strict=True):
            values = first.card_value, second.card_value
            firsts.append(First(values, graph.hands[node].switched[0]))
    return firsts


table_hands: Callable[[Rules], TableHands] = lru_cache(maxsize=4)(TableHands)


class SolvedTable(Valuation):
    """For a fresh shoe or for these `cards`, against every start of the house or just some."""

    hands: TableHands

    def __init__(
        self, rules: Rules, cards: Counts | Floats | None = None, starts: Starts | None = None
    ) -> None:
        shoe = np.array(full_shoe(rules) if cards is None else cards, float)
        hands = table_hands(rules)
        super().__init__(hands, shoe, starts or hands.graph.starts)
        self.rules = rules
        self.columns = [column_of(rules, start) for start in self.house.sets.starts]
        """By start: its column of a chart."""

    def split_worths(self, moves: Ints, *, once: Collection[int] = ()) -> Floats:
        """By each of the hands' `pairs`, if the split hands play `moves`. Pairs of some values may
        be split only `once`."""
        hands = self.hands
        splits = [Split.of(hands.graph, node) for node in hands.node[hands.pairs]]
        splits = [split._replace(hands=2) if split.value in once else split for split in splits]
        distinct = list(dict.fromkeys(splits))
        return split_worths(self, distinct, moves)[list(map(distinct.index, splits))]

    @cached_property
    def best_with_splits(self) -> Floats:
        """As `best`, with the first two cards' splits. A split hand plays as is best for its own
        cards and stake alone, which for the usual rules is the convention called CDZ-."""
        worths = self.best.copy()
        worths[SPLIT, self.hands.pairs] = self.split_worths(self.best_moves)
        return worths

    def best_play(self) -> Floats:
        """By hand and start: its worth, with the best play for the cards held."""
        played = np.where(self.legal, self.best_with_splits, -np.inf).max(axis=0)
        return np.concatenate([played, self.standing[self.hands.open :]])

    def play_by(self, strategy: Strategy, splits: Floats | None = None) -> Floats:
        """The same for a strategy. `splits` are its `split_worths`."""
        pairs = self.hands.pairs
        if splits is None:
            splits = self.split_worths(strategy.moves)
        played = np.take_along_axis(self.worths(strategy.moves), strategy.moves[None], 0)[0]
        played[pairs] = np.where(strategy.splits[pairs], splits, played[pairs])
        return np.concatenate([played, self.standing[self.hands.open :]])

    def by_column(self, amounts: Floats, columns: Sequence[int]) -> Floats:
        """Amounts whose last axis is the start, added up by column."""
        return np.asarray(amounts @ np.equal.outer(self.columns, columns))

    def orders_of(self, strategy: Strategy) -> Floats:
        """By open hand and start: the orders in which a strategy meets it unsplit, and a trace
        for those that it never leads to."""
        draws = {move: (strategy.moves == move) & ~strategy.splits for move in DRAWS}
        return (
            self.hands.unsplit(draws, strategy.splits)[: self.hands.open]
            + RARE * self.hands.every_order
        )
