"""The value of a whole round, from the weighted EVs of its first two cards.

With one box that is just their sum. At Switch the boxes are dealt a, b and c, d, and each hand is
played for its own cards and the other's first two. With K for a hand's weighted EV as dealt
and S once it is switched, each beside the other's cards, a bet's EV is

    sum over a, b, c, d of max(K(ab | cd) + K(cd | ab), S(ad | cb) + S(cb | ad)) / 2

and what the peek takes. That needs a solved table for each of the 55 other hands. A rough value
makes do with one, by taking a hand's value to be the same beside any other.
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
    """The weighted EVs of every two-hand deal at Switch, with the cards `kept` and `switched`.

    Both arrays sum the hands (a, b) and (c, d), and are indexed [a, b, c, d, start]. `beside` is
    one hand's weighted EV, indexed [kept or switched, its two cards, the other's values, start].
    """

    def __init__(self, table: SolvedTable, beside: Floats) -> None:
        hands = self._hands = table.hands
        kept, switched = beside[:, :, :, hands.ranks][:, :, :, :, hands.ranks]
        self._shares = np.multiply.outer(hands.dealt_shares, hands.dealt_shares)[..., None]
        self._at_the_peek = hands.orders @ table.at_the_peek(hands.openings)
        self.kept, self.switched = _both_hands(kept, switched)

    def value(self, points: Floats | None = None) -> Floats:
        """The weighted EV of each bet, by start. The cards are switched when that is best or, given
        `points`, when it adds to the two hands' points."""
        switches = self.switched > self.kept
        if points is not None:
            ranks = self._hands.ranks
            switches = by_points(points[:, ranks][:, :, ranks])
        played = self._shares * np.where(switches, self.switched, self.kept)
        return np.asarray(played.sum(axis=(0, 1, 2, 3)) / 2 + self._at_the_peek)


def by_points(points: Floats) -> Flags:
    """Whether switching raises the two hands' total points, indexed [the four cards, start].

    `points` scores one hand, and is indexed [as dealt or switched, first card, second card, start].
    """
    kept, switched = _both_hands(*points[:, :, :, None, None])
    return switched > kept


def _both_hands(kept: Floats, switched: Floats) -> tuple[Floats, Floats]:
    """Add up a per-hand amount over the hands (a, b) and (c, d), as dealt and after a switch.

    All arrays are indexed [a, b, c, d, start]. In the arguments, (c, d) is the other hand.
    """
    return (
        kept + np.einsum("cdabs->abcds", kept),
        np.einsum("adcbs->abcds", switched) + np.einsum("cbads->abcds", switched),
    )


def exact_deals(table: SolvedTable, plays: Sequence[Play]) -> list[Deals]:
    """The exact `Deals` for each way of playing."""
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
    """A round's weighted EV by start, given each hand's in `played`. Exact except at Switch."""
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
