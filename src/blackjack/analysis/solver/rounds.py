"""The expected value (EV) of a whole round, from the probability-weighted EVs of two-card hands.

With one box that is just their sum. At Blackjack Switch the boxes are dealt a, b and c, d, and each
hand is played knowing its own cards and the other's first two. With K for a hand's weighted EV as
dealt and S once it is switched, each given the other's cards, a bet's EV is

    sum over a, b, c, d of max(K(ab | cd) + K(cd | ab), S(ad | cb) + S(cb | ad)) / 2

plus the EV of rounds that end at the dealer's peek. That needs the game solved for each of the 55
other hands. A rough value solves it once, taking a hand's EV to be the same beside any other.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from blackjack.analysis.solver.sets import Flags, Floats
from blackjack.analysis.solver.table import SolvedTable
from blackjack.engine.cards import TEN
from blackjack.engine.deck import Counts
from blackjack.engine.rules import Rules

Play = Callable[[SolvedTable], Floats]
"""A way of playing. It returns the weighted EV of each hand against each start."""


class Deals:
    """The probability-weighted EV of every deal of two hands, (a, b) and (c, d), at Switch.

    `kept` and `switched` sum both hands, and are indexed [a, b, c, d, upcard]. They are built from
    `beside`, the weighted EV of one hand given the other. That is indexed [0 as dealt or 1
    switched, first card, second card, each of the other hand's two values - 1, upcard].
    """

    def __init__(self, table: SolvedTable, beside: Floats) -> None:
        hands = self._hands = table.hands
        kept, switched = beside[:, :, :, hands.ranks][:, :, :, :, hands.ranks]
        self._shares = np.multiply.outer(hands.dealt_shares, hands.dealt_shares)[..., None]
        self._at_the_peek = hands.orders @ table.at_the_peek(hands.openings)
        self.kept, self.switched = _both_hands(kept, switched)

    def value(self, points: Floats | None = None) -> Floats:
        """Each upcard's contribution to the EV of one bet at Switch. The player switches when that
        is best or, given `points` (a rating of each hand), when it raises the total points."""
        switches = self.switched > self.kept
        if points is not None:
            ranks = self._hands.ranks
            switches = by_points(points[:, ranks][:, :, ranks])
        played = self._shares * np.where(switches, self.switched, self.kept)
        return np.asarray(played.sum(axis=(0, 1, 2, 3)) / 2 + self._at_the_peek)


def by_points(points: Floats) -> Flags:
    """Whether switching raises two hands' total rating at Switch, by [the four cards, upcard].

    `points` rates one hand, and is indexed [as dealt or switched, first card, second card, upcard].
    """
    kept, switched = _both_hands(*points[:, :, :, None, None])
    return switched > kept


def _both_hands(kept: Floats, switched: Floats) -> tuple[Floats, Floats]:
    """Sum a per-hand amount over the Switch hands (a, b) and (c, d), giving (as dealt, switched).
    Arrays are indexed [a, b, c, d, upcard]. The arguments are for (a, b), dealt beside (c, d)."""
    return (
        kept + np.einsum("cdabs->abcds", kept),
        np.einsum("adcbs->abcds", switched) + np.einsum("cbads->abcds", switched),
    )


def exact_deals(table: SolvedTable, plays: Sequence[Play]) -> list[Deals]:
    """The exact probability-weighted EVs of all deals at Switch, for each strategy in `plays`."""
    hands, shoe = table.hands, table.house.shoe
    beside = np.zeros((len(plays), 2, *hands.dealt.shape, TEN, TEN, len(table.columns)))
    for c, d in combinations_with_replacement(range(TEN), 2):
        chance = shoe[c] * (shoe[d] - (c == d)) / (shoe.sum() * (shoe.sum() - 1))
        rest = SolvedTable(table.rules, shoe - np.bincount([c, d], minlength=TEN))
        for for_play, play in zip(beside, plays, strict=True):
            weighted = chance * play(rest)[[hands.dealt, hands.switched],]
            for_play[:, :, :, c, d] = for_play[:, :, :, d, c] = weighted
    return [Deals(table, for_play) for for_play in beside]


def rough_deals(table: SolvedTable, played: Floats) -> Deals:
    hands, house = table.hands, table.house
    left = house.shoe - hands.held[hands.dealt][:, :, None] - house.sets.start_held
    cards = left.sum(axis=3)[..., None, None]
    other_hand = left[..., None] * (left[..., None, :] - np.eye(TEN)) / (cards * (cards - 1))
    weighted = played[[hands.dealt, hands.switched],]
    return Deals(table, np.einsum("wabs,abscd->wabcds", weighted, other_hand))


def rough_value(table: SolvedTable, played: Floats, points: Floats | None = None) -> Floats:
    """A round's EV, split by the dealer's face-up cards. Exact except at Switch. `played` is the
    probability-weighted EV by [hand, upcard(s)]."""
    if table.rules.switch:
        return rough_deals(table, played).value(points)
    openings = table.hands.openings
    return np.asarray(table.hands.orders @ (played[openings] + table.at_the_peek(openings)))


def round_value(rules: Rules, counts: Counts | None = None, *, is_rough: bool = False) -> float:
    """The value of a round with the best play for the cards held, without insurance."""
    table = SolvedTable(rules, counts)
    if rules.switch and not is_rough:
        return float(exact_deals(table, [SolvedTable.best_play])[0].value().sum())
    return float(rough_value(table, table.best_play()).sum())
