"""Blackjack hands, told apart by the exact cards that they hold.

A node of the engine's `Graph` of hands knows only that a hand is, say, a hard 16. Its EV also
depends on which cards have left the shoe, so the solver's hand is a node plus its card values.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.actions import MOVES
from blackjack.engine.cards import TEN
from blackjack.engine.graph import Graph, Node

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))
"""The moves as the arrays number them."""
DRAWS = (HIT, DOUBLE)

_NODE_BITS, _COUNT_BITS = 13, 5
_SHIFTS = _NODE_BITS + _COUNT_BITS * np.arange(TEN, dtype=np.int64)
_ONE_CARD = 1 << _SHIFTS
"""A hand's key packs its node and how many it holds of each value, so a card just adds to it."""
_NODE_MASK = (1 << _NODE_BITS) - 1


class First(NamedTuple):
    """A hand to start drawing from: its card values, and its state as a `Graph` node's index."""

    values: Sequence[int]
    node: int

    @property
    def key(self) -> int:
        return sum(int(_ONE_CARD[value - 1]) for value in self.values) + self.node


class Reached(NamedTuple):
    """The hands reachable from groups of starting hands, as parallel arrays. `hand[i]` is reached
    from `group[i]` by `orders[i, column]` card sequences, with a column for each strategy."""

    group: Ints
    hand: Ints
    orders: Floats


class CardSets:
    """Every hand that can be drawn from the starting hands `firsts`, numbered from 0.

    Arrays are indexed by hand, unless they say otherwise. Hands numbered below `open` still have a
    move, and `levels` slices them by number of cards. `held[hand, value - 1]` counts a hand's
    cards, and `cards` packs those counts into one integer. `after[move][hand, card]` is the hand
    made by drawing `graph.cards[card]`, or -1.
    """

    def __init__(self, graph: Graph, nodes: Sequence[Node], firsts: Iterable[First]) -> None:
        self.graph = graph
        self.nodes = nodes
        self.ranks = np.array([card.card_value - 1 for card in graph.cards])
        """By card of the graph: its value, less 1."""
        none = [-1] * len(self.ranks)
        self._links = {
            HIT: np.array([node.hit or none for node in nodes]),
            DOUBLE: np.array([node.double or none for node in nodes]),
        }
        self._has_moves = np.array([bool(node.moves) for node in nodes])
        keys, after = self._grow(list(firsts))

        is_open = self._has_moves[_node_in(keys)]
        order = np.argsort(~is_open, kind="stable")
        places = np.full(len(keys) + 1, -1)  # the last is for a link that leads nowhere
        places[order] = np.arange(len(keys))
        self._keys = keys[order]
        self.open = int(is_open.sum())
        self.after = {move: places[after[move]] for move in DRAWS}
        self.node: Ints = _node_in(self._keys)
        self.cards: Ints = self._keys - self.node
        self.held: Ints = held_in(self.cards)
        self.size: Ints = self.held.sum(axis=1)
        _, starts = np.unique(self.size[: self.open], return_index=True)
        self.levels = list(map(slice, starts.tolist(), [*starts[1:].tolist(), self.open]))

    def __len__(self) -> int:
        return len(self._keys)

    def find(self, first: First) -> int:
        return int(np.flatnonzero(self._keys == first.key)[0])

    @cached_property
    def shares(self) -> Floats:
        """The chance that a drawn card has a given suit, once its value is known.

        Indexed [unfinished hand, card in `graph.cards`]. Where suits matter to the rules, the card
        is taken from a full shoe less the hand's own cards. Otherwise every entry is 1.
        """
        graph = self.graph
        if len(self.ranks) == TEN:
            return np.ones((self.open, TEN))
        is_own = np.array([[card.suit == n.state.suit for card in graph.cards] for n in self.nodes])
        own = is_own[self.node[: self.open]] * self.held[: self.open, self.ranks]
        left = np.maximum(np.array(graph.copies) * graph.rules.decks - own, 0)
        of_value = left @ (self.ranks[:, None] == self.ranks)
        shares = np.ones(left.shape)
        np.divide(left, of_value, out=shares, where=of_value > 0)
        return shares

    def reach(self, firsts: Reached, draws: dict[int, Flags]) -> Reached:
        """Every hand reachable from the hands `firsts`, inclusive, and by how many card sequences.
        `draws[hit or double][unfinished hand, strategy]` is whether that move is made."""
        steps = [firsts]
        made = {move: np.asarray(is_made.any(axis=1)) for move, is_made in draws.items()}
        slots = np.empty((firsts.group.max() + 1) * len(self), int)
        while len(steps[-1].hand):
            group, hand, orders = steps[-1]
            open_rows = np.flatnonzero(hand < self.open)
            places, amounts = [np.zeros(0, int)], [orders[:0]]
            for move, is_made in draws.items():
                rows = open_rows[made[move][hand[open_rows]]]
                drawing = orders.take(rows, axis=0) * is_made.take(hand[rows], axis=0)
                is_met = drawing.any(axis=1)
                if len(rows := rows[is_met]):
                    after = self.after[move].take(hand[rows], axis=0)
                    places.append((group[rows, None] * len(self) + after).ravel())
                    amounts.append(self._for_each_card(hand[rows], drawing[is_met]))
            distinct, number = _distinct(np.concatenate(places), slots)
            sums = add_up(np.concatenate(amounts), number, len(distinct))
            steps.append(Reached(*np.divmod(distinct, len(self)), sums))
        return Reached(*map(np.concatenate, zip(*steps, strict=True)))

    def _for_each_card(self, hands: Ints, orders: Floats) -> Floats:
        repeated = orders.repeat(len(self.ranks), axis=0)
        if len(self.ranks) > TEN:
            repeated *= self.shares[hands].reshape(-1, 1)
        return repeated

    def _grow(self, firsts: list[First]) -> tuple[Ints, dict[int, Ints]]:
        """Return every hand that can be drawn from `firsts`, and the links between those hands.

        Each hand is packed into an integer, and the shortest come first. For a hit and for a
        double, `links[move][unfinished hand, card]` is the index of the hand that results.
        """
        keys: list[Ints] = []
        after: dict[int, list[Ints]] = {move: [] for move in DRAWS}
        drawing = np.zeros(0, np.int64)
        size = count = 0
        while len(drawing) or any(len(first.values) >= size for first in firsts):
            nodes = np.stack([self._links[move][_node_in(drawing)] for move in DRAWS])
            longer = (drawing & ~_NODE_MASK)[:, None] + _ONE_CARD[self.ranks] + nodes
            is_linked = nodes >= 0
            joining = np.array([f.key for f in firsts if len(f.values) == size], np.int64)
            level, number = np.unique(np.append(longer[is_linked], joining), return_inverse=True)
            nodes[is_linked] = count + number[: len(number) - len(joining)]
            for move, links in zip(DRAWS, nodes, strict=True):
                after[move].append(links)
            keys.append(level)
            drawing = level[self._has_moves[_node_in(level)]]
            size, count = size + 1, count + len(level)
        return np.concatenate(keys), {move: np.concatenate(after[move]) for move in DRAWS}


def _distinct(places: Ints, slots: Ints) -> tuple[Ints, Ints]:
    """The distinct `places`, unsorted, and each place's index among them. `slots` is scratch."""
    rows = np.arange(len(places))
    slots[places] = rows
    kept = slots[places]
    is_kept = kept == rows
    return places[is_kept], (is_kept.cumsum() - 1)[kept]


def _node_in(keys: Ints) -> Ints:
    """The `Graph` node index in each packed 64-bit hand, as a native int (32-bit in a browser)."""
    return (keys & _NODE_MASK).astype(int)


def held_in(cards: Ints) -> Ints:
    """Unpack `CardSets.cards` into card counts, indexed [hand, value - 1]."""
    return ((cards[:, None] >> _SHIFTS) & ((1 << _COUNT_BITS) - 1)).astype(int)


def add_up(rows: Floats, groups: Ints, count: int) -> Floats:
    """The sum of the rows in each of `count` groups."""
    width = rows.shape[1]
    places = np.arange(count * width).reshape(count, width).take(groups, axis=0)
    sums = np.bincount(places.ravel(), rows.ravel(), count * width)
    return np.asarray(sums, float).reshape(count, width)
