"""The expected value of every hand that the rules allow, for one shoe."""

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
from blackjack.analysis.solver.splits import Split, weighted_splits
from blackjack.analysis.solver.valuation import Valuation
from blackjack.engine.columns import Starts, column_of
from blackjack.engine.deck import Counts
from blackjack.engine.graph import Graph, graph_of
from blackjack.engine.rules import Rules, full_shoe

RARE = 1e-7
"""The weight of a hand that a strategy never leads to. It decides only where no other can."""


class Strategy(NamedTuple):
    """A playing strategy, as two arrays indexed [unfinished hand, dealer's upcard(s)]. `splits` is
    whether the hand is split, and `moves` is its move otherwise."""

    moves: Ints
    splits: Flags


class TableHands(CardSets):
    """Every player hand that can occur in a round under the rules.

    `openings` are the indices of the two-card hands, and `orders` how many ways each can be dealt.
    `pairs` are the openings that may be split.
    """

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
        """Each two-card hand's index, by [first card, second card] as numbered in `graph.cards`."""
        return np.asarray(self.after[HIT][self.after[HIT][self._empty]])

    @cached_property
    def switched(self) -> Ints:
        """The index of each two-card hand made by a switch, by [first card, second card]."""
        hands = [self.find(first) for first in _switched_firsts(self.graph)]
        return np.reshape(hands, self.dealt.shape)

    @cached_property
    def dealt_shares(self) -> Floats:
        """The chance that the first two cards have given suits, once their values are known.
        Indexed [first card, second card], and 1 unless suits matter to the rules."""
        one_card = self.after[HIT][self._empty]
        return np.asarray(self.shares[self._empty, :, None] * self.shares[one_card])

    def unsplit(self, draws: dict[int, Flags], splits: Flags | None = None) -> Floats:
        """The number of card sequences that reach each hand without a split, by [hand, strategy].

        `draws[hit or double]` and `splits` say whether that move is made, by [unfinished hand,
        strategy]. Hands on a free bet are an exception, since only a split makes them: given
        `splits`, each is counted as often as the pair that makes it is split.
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
        """The one-card hands that a free split puts on a free bet, as (pair's index, hand's index,
        weight). The weight is the number of ways to deal the pair, times the chance of drawing the
        hand's card from a full shoe. That chance stands in for the pair's other card."""
        graph, free_hands = self.graph, []
        shoe = full_shoe(graph.rules)
        for pair in self.pairs.tolist():
            split = Split.of(graph, self.node[pair])
            other_card = self.orders[self.openings == pair][0] * shoe[split.value - 1] / sum(shoe)
            for first, share in split.firsts(graph, split.empty[-1]):
                if graph.hands[first.node].state.free:
                    free_hands.append((pair, self.find(first), share * other_card))
        return free_hands

    @cached_property
    def every_order(self) -> Floats:
        """The number of card sequences that reach each unfinished hand without a split, if every
        hit and double is taken. The array has one column."""
        draws = {move: self.after[move][:, :1] >= 0 for move in DRAWS}
        return self.unsplit(draws, np.ones((self.open, 1), bool))[: self.open]


def _switched_firsts(graph: Graph) -> list[First]:
    """Every two-card hand that a switch can make, ordered by first card and then by second."""
    firsts = []
    for first, one_card in zip(graph.cards, graph.hands[0].hit, strict=True):
        for second, node in zip(graph.cards, graph.hands[one_card].hit, strict=True):
            values = first.card_value, second.card_value
            firsts.append(First(values, graph.hands[node].switched[0]))
    return firsts


table_hands: Callable[[Rules], TableHands] = lru_cache(maxsize=4)(TableHands)


class SolvedTable(Valuation):
    """The probability-weighted EVs of every hand under the rules, for a fresh shoe or for `cards`.
    `starts` lists the dealer's face-up cards to solve for. The default is all of them."""

    hands: TableHands

    def __init__(
        self, rules: Rules, cards: Counts | Floats | None = None, starts: Starts | None = None
    ) -> None:
        shoe = np.array(full_shoe(rules) if cards is None else cards, float)
        hands = table_hands(rules)
        super().__init__(hands, shoe, starts or hands.graph.starts)
        self.rules = rules
        self.columns = [column_of(rules, start) for start in self.house.sets.starts]
        """Each start's column in a chart."""

    def weighted_splits(self, moves: Ints, *, once: Collection[int] = ()) -> Floats:
        """The probability-weighted EV of splitting each pair, indexed [pair, dealer's upcard(s)].
        The split hands play `moves`. Pairs whose card value is in `once` are not resplit."""
        hands = self.hands
        splits = [Split.of(hands.graph, node) for node in hands.node[hands.pairs]]
        splits = [split._replace(hands=2) if split.value in once else split for split in splits]
        distinct = list(dict.fromkeys(splits))
        return weighted_splits(self, distinct, moves)[list(map(distinct.index, splits))]

    @cached_property
    def best_with_splits(self) -> Floats:
        """The probability-weighted EV of each move, opening splits included, with best play after.

        Indexed [move, unfinished hand, dealer's upcard(s)]. A split hand plays what is best for its
        own cards and stake, ignoring the other hands, and resplits whenever it may. For the usual
        rules, that is the convention known in blackjack analysis as CDZ-.
        """
        weighted = self.best.copy()
        weighted[SPLIT, self.hands.pairs] = self.weighted_splits(self.best_moves)
        return weighted

    def best_play(self) -> Floats:
        """The probability-weighted EV of the best play for the cards held, by [hand, upcard(s)]."""
        played = np.where(self.legal, self.best_with_splits, -np.inf).max(axis=0)
        return np.concatenate([played, self.standing[self.hands.open :]])

    def play_by(self, strategy: Strategy, splits: Floats | None = None) -> Floats:
        """The probability-weighted EV of playing a strategy, indexed [hand, dealer's upcard(s)].
        `splits` is the result of `weighted_splits(strategy.moves)`, if already computed."""
        pairs = self.hands.pairs
        if splits is None:
            splits = self.weighted_splits(strategy.moves)
        played = np.take_along_axis(self.weighted_evs(strategy.moves), strategy.moves[None], 0)[0]
        played[pairs] = np.where(strategy.splits[pairs], splits, played[pairs])
        return np.concatenate([played, self.standing[self.hands.open :]])

    def by_column(self, amounts: Floats, columns: Sequence[int]) -> Floats:
        """Sum the last axis of `amounts`, the dealer's upcard(s), into strategy chart `columns`."""
        return np.asarray(amounts @ np.equal.outer(self.columns, columns))

    def orders_of(self, strategy: Strategy) -> Floats:
        """The number of card sequences by which a strategy reaches each hand without a split,
        indexed [unfinished hand, dealer's upcard(s)]. A hand never reached gets a tiny number."""
        draws = {move: (strategy.moves == move) & ~strategy.splits for move in DRAWS}
        return (
            self.hands.unsplit(draws, strategy.splits)[: self.hands.open]
            + RARE * self.hands.every_order
        )
