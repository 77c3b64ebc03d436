"""The values of all hands against one upcard: a column of a chart."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import fields
from functools import cache, cached_property
from math import inf, nan

import numpy as np

from blackjack.engine.actions import SPLIT, SURRENDER, Action
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.rules import Rules
from blackjack.solver import kernels
from blackjack.solver.hands import (
    AFTER,
    CARDS,
    COUNT,
    EMPTY,
    HELD,
    OPENING_HANDS,
    OPENINGS,
    Flags,
    Floats,
    Ints,
    hand_of,
)
from blackjack.solver.kernels import BEST, DOUBLE, HIT, STAND
from blackjack.solver.payouts import PAY_ROW
from blackjack.solver.splits import can_run_out, split_value
from blackjack.solver.tables import tables_for

TIE = 1e-12
"""Values this close are equal but for rounding."""
ROW = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}
# The rules that change no value of standing, and those that change no value of a split either.
_AFTER_THE_HOUSE = {"double", "double_after_split", "hit_split_aces"}
_AFTER_SPLITS = {"split_hands", "resplit_aces", "surrender", "blackjack_pays"}
_ONE = np.eye(TEN)
_CLEAR_LOSS = 0.05
_DEEP_SHOE = 40  # cards, so that a few of them cannot swing a value by a clear loss
_LOW, _HIGH = np.array(OPENINGS).T - 1


class Column:
    """`shoe` has the upcard taken out, but not the player's cards. Only hands that grow from
    `root` are valued.

    Where the house peeks, a round in which it has a blackjack counts as 0 in every value here.
    That gives the player's draws their right odds, and one division at the end removes it.
    """

    def __init__(self, rules: Rules, upcard: int, shoe: Floats, root: int = EMPTY) -> None:
        self.rules = rules
        self.upcard = upcard
        self.shoe = shoe
        self.tables = tables_for(rules)
        self._size = float(shoe.sum())
        self._blackjack_rank = self.tables.blackjack_rank(upcard)
        self._free = np.where(self.tables.stops, STAND, BEST).astype(np.int8)
        self._splits: dict[tuple[int, int, bytes | None], float] = {}
        self._stands: dict[tuple[int, int], tuple[Flags, Floats]] = {}
        self._possible, self.best = self._play(TEN, 0, self._free, root)

    def under(self, rules: Rules) -> "Column":
        """The same cards at another table, sharing whatever work still holds there."""
        changed = {
            f.name for f in fields(rules) if getattr(rules, f.name) != getattr(self.rules, f.name)
        }
        if self.upcard not in (ACE, TEN):  # it cannot be half of a blackjack
            changed -= {"naturals", "peek"}
        if not changed <= _AFTER_THE_HOUSE | _AFTER_SPLITS:
            return Column(rules, self.upcard, self.shoe)
        column = copy(self)
        column.move_to(rules, keep_splits=changed <= _AFTER_SPLITS)
        return column

    def move_to(self, rules: Rules, *, keep_splits: bool) -> None:
        """Take on rules that change no value of standing. `under` says which those are."""
        self.rules = rules
        self.tables = tables_for(rules)
        if not keep_splits:
            self._splits = {}

    @property
    def first_moves(self) -> list[tuple[Action, ...]]:
        return self.tables.first_moves(self.upcard)

    def follow(self, moves: Ints) -> Floats:
        """Like `best`, if each hand of three cards or more plays its entry of `moves`."""
        values = self.best.copy()
        moves = np.where(CARDS <= 2, self._free, moves)
        self._work_back(self.shoe, moves, self._possible, values)
        return values

    def met(self, moves: Ints) -> Floats:
        """How often each hand comes up, from the first two cards on."""
        met = np.zeros(COUNT)
        met[OPENING_HANDS] = self.openings
        kernels.meet(HELD, AFTER, self.shoe, moves, met, np.zeros(COUNT, bool))
        return met

    @cached_property
    def openings(self) -> Floats:
        """The chance of each first two cards."""
        low, high = self.shoe[_LOW], self.shoe[_HIGH]
        ways = np.where(_LOW == _HIGH, low * np.maximum(low - 1, 0), 2 * low * high)
        return np.asarray(ways / (self._size * (self._size - 1)))

    def blackjack_chance(self, hands: Ints, shoe: Floats | None = None) -> Floats:
        """The chance that the house has a blackjack, when the player holds each of `hands`."""
        shoe = self.shoe if shoe is None else shoe
        rank = self._blackjack_rank
        if rank < 0:
            return np.zeros(len(hands))
        left = np.maximum(shoe.sum() - CARDS[hands], 1)
        return np.asarray((shoe[rank] - HELD[hands, rank]) / left)

    def house_odds(self, hand: int) -> Floats:
        """By score, the chance that the house stands on it. No blackjack is in this."""
        scores = np.arange(kernels.SCORES)
        one_each = np.eye(kernels.SCORES)
        one_each[0, 0] = 0
        return self._house_worth(self.shoe, np.full(len(scores), hand), one_each, scores)

    def surrender(self, hands: Ints) -> Floats:
        blackjack = self.blackjack_chance(hands)
        return self.tables.payouts.surrender.value(blackjack) + self.lost_at_the_peek(blackjack)

    def lost_at_the_peek(self, blackjack: Floats) -> Floats:
        """What the values here leave out, given the chance of a house blackjack."""
        return blackjack if self.rules.peek else np.zeros_like(blackjack)

    def split(
        self, pair: int, moves: Ints | None = None, hands_held: int = 1, *, again: bool = True
    ) -> float:
        """The value of splitting, and playing `moves` or else what is best for unsplit cards."""
        return self._split(pair, moves, self.tables.most_hands(pair, hands_held) if again else 2)

    def options(self, index: int, values: Floats, moves: Ints | None) -> dict[Action, float]:
        """The value of each legal action on opening number `index`, to pick the best from.

        A split that comes nowhere near the best is valued without resplits, for a fifth of the
        work. That changes no choice: where one split is a clear loss, so is the next.
        """
        legal = self.first_moves[index] or (Action.STAND,)
        worth = {move: self._first(index, move, values) for move in legal if move is not SPLIT}
        if SPLIT in legal:
            pair = OPENINGS[index][0]
            rival = max(worth[Action.STAND], worth[Action.HIT], worth.get(Action.DOUBLE, -inf))
            once = self.split(pair, again=False)
            hopeless = self._size >= _DEEP_SHOE and once < rival - _CLEAR_LOSS
            worth[SPLIT] = once if hopeless else self.split(pair, moves)
        return worth

    def round_value(
        self,
        first: Sequence[Action] = (),
        moves: Ints | None = None,
        split: Callable[[int], float] | None = None,
    ) -> float:
        """The value of a round with this upcard: by the given strategy, or with best play.

        `split` values a pair, if the strategy does not play split hands by `moves`.
        """
        values = self.best if moves is None else self.follow(moves)
        worth = np.zeros(len(OPENINGS))
        for index in np.flatnonzero(self.openings).tolist():
            if not first:
                worth[index] = max(self.options(index, values, None).values())
            elif first[index] is SPLIT:
                pair = OPENINGS[index][0]
                worth[index] = split(pair) if split else self.split(pair, moves)
            else:
                worth[index] = self._first(index, first[index], values)
        blackjack = self.blackjack_chance(OPENING_HANDS)
        natural = self.tables.payouts.blackjack.value(blackjack)
        worth = np.where(self.tables.natural, natural, worth - self.lost_at_the_peek(blackjack))
        return float(worth @ self.openings)

    def _first(self, index: int, action: Action, values: Floats) -> float:
        if action is SURRENDER:
            return float(self.surrender(OPENING_HANDS[index : index + 1])[0])
        return float(values[ROW[action], OPENING_HANDS[index]])

    @cached_property
    def _hit_or_stand(self) -> Ints:
        stand, hit = self.best[STAND], self.best[HIT]
        return np.where((hit > stand + TIE) | np.isnan(hit), HIT, STAND).astype(np.int8)

    @cached_property
    def _best_moves(self) -> Ints:
        double = self.best[DOUBLE] > self.best[BEST] + TIE
        return np.where(double, DOUBLE, self._hit_or_stand).astype(np.int8)

    def _split(self, pair: int, moves: Ints | None, hands: int) -> float:
        key = pair, hands, None if moves is None else moves.tobytes()
        if key not in self._splits:
            self._splits[key] = self._value_split(pair, moves, hands)
        return self._splits[key]

    def _value_split(self, pair: int, moves: Ints | None, hands: int) -> float:
        may_hit, may_double = self.tables.after_split(pair)
        if moves is None:
            moves = np.where(may_double, self._best_moves, self._hit_or_stand)
        played = np.where(may_hit, moves, STAND).astype(np.int8)
        one_card = hand_of([pair])
        played[one_card] = HIT

        @cache
        def one_hand(gone: int) -> tuple[float, float]:
            values = self._play(pair, 1 + gone, played, one_card)[1][BEST]
            return float(values[one_card]), float(values[AFTER[one_card, pair - 1]])

        rest = self.shoe - 2 * _ONE[pair - 1]
        won = ~self.tables.payouts.needs_house
        if can_run_out(rest, pair, hands, played, self.upcard, self.tables.house_hits, won):
            return nan
        return split_value(one_hand, self._size - 2, float(rest[pair - 1]), hands)

    def _play(self, pair: int, gone: int, moves: Ints, root: int) -> tuple[Floats, Floats]:
        """The chance of each hand from `root`, and its values, with so many of `pair` gone.

        The house's odds are the cost, so they are worked out once, and only where play can end.
        """
        if (pair, gone) not in self._stands:
            self._stands[pair, gone] = np.zeros(COUNT, bool), np.zeros(COUNT)
        known, stand = self._stands[pair, gone]
        shoe = self.shoe - gone * _ONE[pair - 1]
        needed = known.copy()
        met = np.zeros(COUNT)
        met[root] = 1
        kernels.meet(HELD, AFTER, shoe, moves, met, needed)
        new = np.flatnonzero(needed & ~known)
        if len(new):
            known[new] = True
            stand[new] = self._stand(shoe, new)
        values = np.zeros((BEST + 1, COUNT))
        values[STAND] = stand
        self._work_back(shoe, moves, met, values)
        return met, values

    def _stand(self, shoe: Floats, hands: Ints) -> Floats:
        """Start from a bust of the house, and take off what each of its last scores saves it."""
        payouts = self.tables.payouts
        blackjack = self.blackjack_chance(hands, shoe)
        value = payouts.against_bust[PAY_ROW[hands]] * (1 - blackjack)
        if not self.rules.peek:
            value -= blackjack
        drawn_to = payouts.needs_house[hands]
        hands = hands[drawn_to]
        value[drawn_to] -= self._house_worth(shoe, hands, payouts.saved, PAY_ROW[hands])
        return value

    def _house_worth(self, shoe: Floats, hands: Ints, prizes: Floats, rows: Ints) -> Floats:
        worth = np.empty(len(hands))
        draws = self.tables.house_draws(self.upcard)
        kernels.house_worth(*draws, HELD, shoe, hands, prizes, rows, worth)
        return worth

    def _work_back(self, shoe: Floats, moves: Ints, met: Floats, values: Floats) -> None:
        rank = self._blackjack_rank if self.rules.peek else -1
        kernels.work_back(HELD, AFTER, shoe, moves, met, rank, values)
