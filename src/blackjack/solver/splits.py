"""The exact value of a split with resplits, from the values of single split hands.

The recurrences are Eric Farmer's. Two facts carry them: cards dealt unseen to other hands do not
change a hand's value, and knowing that such a card was not of the pair's rank can be undone by
subtracting the case in which it was.
"""

from collections.abc import Callable
from functools import cache

from blackjack.engine.cards import VALUES
from blackjack.solver import kernels
from blackjack.solver.hands import AFTER, BUST, PIPS, Flags, Floats, Ints, hand_of


def split_value(
    one_hand: Callable[[int], tuple[float, float]], size: float, pairs: float, hands: int
) -> float:
    """The value of splitting to at most so many `hands`, whenever a pair card comes.

    Of `size` cards left, `pairs` are of the pair's rank. `one_hand(a)` is the value of one hand
    that is not split again, with `a` more of those gone, and the same given that it draws one.
    """

    if hands == 2:
        return 2 * one_hand(0)[0]

    def pair_chance(a: int, b: int) -> float:
        return (pairs - a) / (size - a - b) if pairs > a else 0.0

    def unless_pair(anyway: float, chance: float, given_pair: Callable[[], float]) -> float:
        return (anyway - chance * given_pair()) / (1 - chance) if chance else anyway

    @cache
    def any_card(a: int, b: int) -> float:
        """One hand's value, with `a` pair cards and `b` other cards known to be gone."""
        if b == 0:
            return one_hand(a)[0]
        chance = pair_chance(a, b - 1)
        return unless_pair(any_card(a, b - 1), chance, lambda: any_card(a + 1, b - 1))

    @cache
    def no_pair(a: int, b: int) -> float:
        """The same, given that its own second card is not a pair card."""
        if b == 0:
            return unless_pair(one_hand(a)[0], pair_chance(a, 0), lambda: one_hand(a)[1])
        return unless_pair(no_pair(a, b - 1), pair_chance(a, b), lambda: no_pair(a + 1, b - 1))

    def deal(a: int, b: int, chance: float) -> float:
        """Follow the second cards: so far `a` made another hand, and `b` did not."""
        made = 2 + a
        if made in (hands, b):
            settled = b * no_pair(a, b - 1) if b else 0.0
            return chance * (settled + ((made - b) * any_card(a, b) if made > b else 0.0))
        if size - a - b < 1:
            return float("nan")
        pair = pair_chance(a, b)
        again = deal(a + 1, b, chance * pair) if pair > 0 else 0.0
        return again + (deal(a, b + 1, chance * (1 - pair)) if pair < 1 else 0.0)

    return deal(0, 0, 1.0)


def can_run_out(
    shoe: Floats, pair: int, hands: int, moves: Ints, upcard: int, house_hits: Flags, won: Flags
) -> bool:
    """Whether the split hands and the house together may need more cards than `shoe` holds.

    `split_value` looks at one hand at a time, so it would not notice. `won` marks the hands that
    the house does not draw against.
    """
    start, most_pips = hand_of([pair]), kernels.SCORES - 1 + max(VALUES)
    if float(shoe @ VALUES) > (hands + 1) * most_pips:
        return False

    def draws(left: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        return [(v, (*left[: v - 1], left[v - 1] - 1, *left[v:])) for v in VALUES if left[v - 1]]

    @cache
    def appetite(hand: int, is_house: bool = False) -> int:
        """The most pips that a hand can still take."""
        if hand == BUST or not (house_hits[hand] if is_house else moves[hand] != kernels.STAND):
            return 0
        if not is_house and moves[hand] == kernels.DOUBLE:
            return max(VALUES)
        return max(v + appetite(int(AFTER[hand, v - 1]), is_house) for v in VALUES)

    def pips(left: tuple[int, ...]) -> int:
        return sum(value * count for value, count in zip(VALUES, left, strict=True))

    @cache
    def house(hand: int, left: tuple[int, ...]) -> bool:
        if pips(left) >= appetite(hand, True):
            return False
        return not any(left) or any(house(int(AFTER[hand, v - 1]), rest) for v, rest in draws(left))

    @cache
    def player(
        hand: int, over: bool, waiting: int, spare: int, live: bool, left: tuple[int, ...]
    ) -> bool:
        to_come = waiting + min(spare, left[pair - 1])
        need = (0 if over else appetite(hand)) + to_come * (appetite(start) + int(PIPS[start]))
        if pips(left) >= need + appetite(hand_of([upcard]), True):
            return False
        if over or hand == BUST or moves[hand] == kernels.STAND:
            live = live or not (hand == BUST or won[hand])
            if waiting:
                return player(start, False, waiting - 1, spare, live, left)
            return live and house(hand_of([upcard]), left)
        doubled = bool(moves[hand] == kernels.DOUBLE)
        return sum(left) < 2 or any(
            player(start, False, waiting + 1, spare - 1, live, rest)
            if hand == start and value == pair and spare
            else player(int(AFTER[hand, value - 1]), doubled, waiting, spare, live, rest)
            for value, rest in draws(left)
        )

    return player(start, False, 1, hands - 2, False, tuple(int(count) for count in shoe))
