"""The engine's answers about every kind of hand, as arrays. Both kernels are built from them."""

from typing import NamedTuple

import numpy as np

from blackjack.charts.chart import Spot
from blackjack.counting.deviations import Deviations
from blackjack.engine.actions import HIT, MOVES, STAND, SURRENDER, Action, open_moves
from blackjack.engine.cards import TEN, VALUES
from blackjack.engine.hand import Hand
from blackjack.engine.payout import HOUSE_BLACKJACK, OTHER_BUST, Ending, Finished, needs_the_house
from blackjack.engine.rules import Rules, house_hits
from blackjack.sim import kernel
from blackjack.sim.hands import house_hands, player_hands
from blackjack.sim.kernel import Array

ENDINGS = [*map(Ending, range(OTHER_BUST.score + 1)), HOUSE_BLACKJACK]
"""The kernels number them in this order."""
SURRENDERED = Finished(16, 2, surrendered=True)


class Answers(NamedTuple):
    """Hands are numbered, and 0 is an empty one."""

    hands: list[Hand]
    finished: list[Finished]
    hand_after: Array  # [hand, rank]
    split_hand: Array  # [rank]
    needs_house: Array  # [hand]
    house_after: Array  # [house, rank]
    house_hits: Array  # [house]
    house_ending: Array  # [house]


def ask_the_engine(rules: Rules) -> Answers:
    player, house = player_hands(rules), house_hands(rules)
    finished = [Finished.of(rules, hand) for hand in player.samples]
    endings = [ENDINGS.index(Ending.of(rules, hand)) for hand in house.samples]
    return Answers(
        hands=player.samples,
        finished=finished,
        hand_after=np.array(player.after, np.uint16),
        split_hand=np.array(VALUES, np.uint16),
        needs_house=np.array([needs_the_house(rules, hand) for hand in finished]),
        house_after=np.array(house.after, np.uint16),
        house_hits=np.array([house_hits(rules, *h.total, len(h.cards)) for h in house.samples]),
        house_ending=np.array(endings, np.uint8),
    )


def counts_that_matter(strategy: Deviations) -> range:
    """From just under its lowest index to its highest."""
    indices = [play.index for play in strategy.indices.plays] + [strategy.indices.insurance]
    known = [index for index in indices if index is not None]
    return range(min(known) - 1, max(known) + 1) if known else range(1)


def moves_by_count(rules: Rules, hands: list[Hand], strategy: Deviations, counts: range) -> Array:
    """By count, upcard, hand and case: how many other hands its box holds, or `DECLINED`."""
    moves = np.full((len(counts), TEN, len(hands), kernel.DECLINED + 1), kernel.STAND, np.uint8)
    for number, hand in enumerate(hands):
        for upcard in VALUES if hand.cards else ():
            for case, legal in _cases(rules, hand, upcard):
                spot = Spot.holding(hand, upcard, legal or (STAND,))
                changes = {play.index for play in strategy.plays_for(spot) if play}
                for count in sorted({counts[0], *changes}):
                    move = strategy.move(spot, count) if len(hand.cards) > 1 else HIT
                    moves[count - counts[0] :, upcard - 1, number, case:] = MOVES.index(move)
    return moves


def _cases(rules: Rules, hand: Hand, upcard: int) -> list[tuple[int, tuple[Action, ...]]]:
    """Each case from which the hand has other legal moves, and those moves."""
    first = open_moves(rules, hand, upcard)
    if SURRENDER in first:
        return [(0, first), (kernel.DECLINED, tuple(m for m in first if m is not SURRENDER))]
    if hand.pair and hand.from_split:
        held = range(rules.split_hands)
        return [(others, open_moves(rules, hand, upcard, others + 1)) for others in held]
    return [(0, first)]
