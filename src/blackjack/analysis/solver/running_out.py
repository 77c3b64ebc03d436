"""Whether the hands of a split and the dealer together may need more cards than the shoe holds.

A split is valued one hand at a time, which cannot detect that. This search tries every order of the
cards, and prunes any in which more pips are left than all the hands could still take.
"""

from collections.abc import Iterator
from functools import cache
from operator import mul

import numpy as np

from blackjack.analysis.solver.sets import DRAWS, SURRENDER, CardSets, Flags, Ints
from blackjack.analysis.solver.valuation import Valuation
from blackjack.engine.cards import TEN, VALUES
from blackjack.engine.deck import Counts
from blackjack.engine.hand import TWENTY_ONE

_MOST_PIPS = TWENTY_ONE + TEN


def can_run_out(valuation: Valuation, first: int, pair: int, most: int, moves: Ints) -> Flags:
    """Whether splitting `pair` into up to `most` hands can empty the shoe, by dealer's upcard(s).
    `first` is the index of the one-card hand that the split leaves."""
    house = valuation.house
    runs_out = np.zeros(len(house.sets.starts), bool)
    if house.shoe @ VALUES - 2 * pair - 2 * TEN > (most + 1) * _MOST_PIPS:
        return runs_out
    for column, start in enumerate(house.sets.starts):
        left = house.shoe - house.sets.start_held[column] - 2 * (np.array(VALUES) == pair)
        if left.min() >= 0 and (left == left.round()).all():  # a made-up shoe has parts of cards
            counts = tuple(left.astype(int).tolist())
            search = _Search(valuation.hands, first, pair, moves[:, column], start, counts)
            runs_out[column] = search.player(first, 1, most - 2, False, counts)
    return runs_out


class _Search:
    def __init__(
        self,
        hands: CardSets,
        first: int,
        pair: int,
        moves: Ints,
        start: tuple[int, ...],
        shoe: Counts,
    ) -> None:
        self._hands = hands
        self._first = first
        self._pair = pair
        self._moves = moves
        self._house = hands.graph.house
        self._shown = hands.graph.house_node(start)
        self._face_down = 2 - len(start)
        self._kinds = {v: hands.graph.kind_with(v) for v in reversed(VALUES) if shoe[v - 1]}
        self._after = cache(self._find_after)
        self._most_taken = cache(self._find_most_taken)
        self._most_drawn = cache(self._find_most_drawn)
        self._house_runs_out = cache(self._try_house)
        self.player = cache(self._try_player)

    def _try_player(self, hand: int, waiting: int, spare: int, is_live: bool, left: Counts) -> bool:
        """Whether the cards `left` can run out in playing `hand` and `waiting` more split hands,
        with `spare` resplits allowed. `is_live` means an earlier hand needs the dealer to draw."""
        another = self._most_taken(self._first)
        spare = min(spare, left[self._pair - 1])
        later = waiting * another + spare * (another + self._pair) + self._most_drawn(self._shown)
        if _pips(left) >= self._most_taken(hand) + later:
            return False
        if not self._after(hand):
            is_live = is_live or self._needs_house(hand)
            if waiting:
                return self.player(self._first, waiting - 1, spare, is_live, left)
            return is_live and self._house_runs_out(self._shown, left)
        if sum(left) <= self._face_down:
            return True
        for value, rest in self._each_card(left):
            if hand == self._first and value == self._pair and spare:
                runs_out = self.player(hand, waiting + 1, spare - 1, is_live, rest)
            else:
                runs_out = self.player(self._after(hand)[value], waiting, spare, is_live, rest)
            if runs_out:
                return True
        return False

    def _try_house(self, node: int, left: Counts) -> bool:
        if _pips(left) >= self._most_drawn(node):
            return False
        if not any(left):
            return True
        after = self._house[node].hit
        return any(
            self._house_runs_out(after[self._kinds[value]], rest)
            for value, rest in self._each_card(left)
        )

    def _find_after(self, hand: int) -> dict[int, int]:
        """Map each card value to the hand that drawing it makes. Empty if `hand` does not draw."""
        if hand >= self._hands.open or self._moves[hand] not in DRAWS:
            return {}
        after = self._hands.after[int(self._moves[hand])][hand].tolist()
        return {value: after[kind] for value, kind in self._kinds.items()}

    def _needs_house(self, hand: int) -> bool:
        surrenders = hand < self._hands.open and self._moves[hand] == SURRENDER
        return not surrenders and self._hands.nodes[self._hands.node[hand]].needs_house

    def _find_most_taken(self, hand: int) -> int:
        """The most pips that a hand can still draw."""
        after = self._after(hand).items()
        return max((value + self._most_taken(then) for value, then in after), default=0)

    def _find_most_drawn(self, node: int) -> int:
        after = self._house[node].hit
        kinds = self._kinds.items() if after else ()
        return max((value + self._most_drawn(after[kind]) for value, kind in kinds), default=0)

    def _each_card(self, left: Counts) -> Iterator[tuple[int, Counts]]:
        for value in self._kinds:
            if copies := left[value - 1]:
                yield value, (*left[: value - 1], copies - 1, *left[value:])


def _pips(cards: Counts) -> int:
    return sum(map(mul, cards, VALUES))
