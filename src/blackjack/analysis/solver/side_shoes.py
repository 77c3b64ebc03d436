"""A side bet's exact value for each of many shoes at once.

Take a bet on the initial deal, and a shoe of N cards with n[a] of each kind a. Let T[a, b, c] be
the payout if the first three cards are a, b and c, and [b = a] be 1 if true or else 0. The value is

    sum over a, b, c of T[a, b, c] n[a] (n[b] - [b = a]) (n[c] - [c = a] - [c = b])

divided by N (N - 1) (N - 2). That is a cubic in n, and so a product of matrices. Any extra payout
for a dealer blackjack has one more factor: the chance that the face-down card makes the blackjack.
"""

import numpy as np

from blackjack.analysis.solver.draws import falling
from blackjack.analysis.solver.sets import Floats
from blackjack.analysis.solver.side_outcomes import (
    CARD_VALUES,
    CARDS_IN_A_DEAL,
    DealersHands,
    Deals,
    card_counts,
    outcomes_of,
)
from blackjack.engine.cards import ACE, TEN, VALUES
from blackjack.engine.deck import ONE_DECK
from blackjack.engine.pay_tables import LOSES
from blackjack.engine.rules import Rules, new_shoe
from blackjack.engine.side_bets import SideBet

_AT_ONCE = 2000
_NEXT_TO_NO_WAY = 1e-30


def shoe_values(bet: SideBet, rules: Rules, *, by_card: bool) -> "OnTheDeal | OnTheDealersHand":
    """An object whose `of(shoes)` gives the side bet's EV for many shoes at once.

    With `by_card`, a shoe is counts of the 52 cards. Otherwise it is counts of the ten values, and
    the EV is averaged over the suits and faces that those could have.
    """
    outcomes = outcomes_of(bet, rules)
    if isinstance(outcomes, DealersHands):
        return OnTheDealersHand(outcomes, by_card=by_card)
    return OnTheDeal(outcomes, rules, by_card=by_card)


class OnTheDealersHand:
    """Computes the EV of a side bet on the dealer's final hand, for many shoes at once.

    A hand's probability is a product, so its logarithm is a sum, and one matrix multiplication does
    all the sums. `cost` is the work for one shoe, where a side bet on the initial deal costs 1.
    """

    fewest_cards, cost = 12, 20

    def __init__(self, hands: DealersHands, *, by_card: bool) -> None:
        gains = (hands.rates - LOSES)[hands.outcomes]
        held, self._gains = hands.held[gains > 0], (gains * hands.orders)[gains > 0]
        counts = np.column_stack([held, held.sum(axis=1)])
        self._most = int(counts.max(initial=0)) + 1
        signs = np.array([*[1] * TEN, -1])[:, None]
        takes = (counts[..., None] == np.arange(self._most)) * signs
        self._takes = takes.reshape(len(held), (TEN + 1) * self._most).T.astype(float)
        self._values = np.equal.outer(CARD_VALUES, VALUES) if by_card else np.eye(TEN)

    def of(self, shoes: Floats) -> Floats:
        parts = np.array_split(shoes @ self._values, len(shoes) * self.cost // _AT_ONCE + 1)
        return np.concatenate([self._of(part.astype(float)) for part in parts])

    def _of(self, shoes: Floats) -> Floats:
        ways = falling(np.column_stack([shoes, shoes.sum(axis=1)]), self._most)
        ways[:, TEN] = ways[:, TEN].clip(min=1)  # a set that is larger than the shoe has no ways
        logarithms = np.log(ways.clip(min=_NEXT_TO_NO_WAY)).reshape(len(shoes), len(self._takes))
        return np.asarray(np.exp(logarithms @ self._takes) @ self._gains + LOSES)


class OnTheDeal:
    fewest_cards, cost = CARDS_IN_A_DEAL, 1

    def __init__(self, deals: Deals, rules: Rules, *, by_card: bool) -> None:
        usual, with_blackjack = deals.rates[deals.usually], deals.rates[deals.with_blackjack]
        tables, values = [usual, with_blackjack - usual], CARD_VALUES
        if not by_card:
            tables, values = [_by_value(table, rules) for table in tables], np.array(VALUES)
        self._usual = _Cubic(tables[0])
        self._blackjacks = []
        for upcard, hole in ((ACE, TEN), (TEN, ACE)):
            added, makes = tables[1] * (values == upcard), (values == hole).astype(float)
            if added.any():
                held = np.add.outer(makes, makes)[..., None]
                self._blackjacks.append((makes, _Cubic(added), _Cubic(added * held)))

    def of(self, shoes: Floats) -> Floats:
        parts = np.array_split(shoes, len(shoes) // _AT_ONCE + 1)
        return np.concatenate([self._of(part.astype(float)) for part in parts])

    def _of(self, shoes: Floats) -> Floats:
        size, sums = shoes.sum(axis=1), self._usual.of(shoes)
        for makes, added, less_held in self._blackjacks:
            sums += (shoes @ makes * added.of(shoes) - less_held.of(shoes)) / (size - 3)
        return np.asarray(sums / (size * (size - 1) * (size - 2)))


class _Cubic:
    """Sums `table[a, b, c]`, a payout, over every ordered three-card deal from each of many shoes.
    Cards whose payouts are all 0 are skipped."""

    def __init__(self, table: Floats) -> None:
        self._linear = 2 * np.einsum("aaa->a", table)
        self._square = -sum(np.einsum(f"{twice}->ab", table) for twice in ("aab", "aba", "baa"))
        self._kinds = [np.flatnonzero(table.any(axis=rest)) for rest in ((1, 2), (0, 2), (0, 1))]
        self._cube = table[np.ix_(*self._kinds)]

    def of(self, shoes: Floats) -> Floats:
        first, second, third = (shoes[:, kinds] for kinds in self._kinds)
        two_cards = np.tensordot(third, self._cube, (1, 2))
        cubic = np.einsum("sa,sa->s", first, (two_cards @ second[..., None])[..., 0])
        return np.asarray(cubic + ((shoes @ self._square + self._linear) * shoes).sum(axis=1))


def _by_value(table: Floats, rules: Rules) -> Floats:
    """Average a 52x52x52 payout table into 10x10x10 by card value, weighted as in a full shoe."""
    shoe, same = card_counts(new_shoe(rules)), np.eye(len(ONE_DECK))
    ways = shoe[:, None, None] * (shoe - same)[:, :, None] * (shoe - same[:, None] - same[None])
    of_value = np.equal.outer(CARD_VALUES, VALUES).astype(float)

    def added_up(amounts: Floats) -> Floats:
        return np.asarray(np.einsum("abc,ai,bj,ck->ijk", amounts, *[of_value] * 3, optimize=True))

    return added_up(ways * table) / added_up(ways)
