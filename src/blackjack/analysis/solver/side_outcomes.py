"""A side bet's outcomes, and their chances from any shoe. There is a class for each thing that a
bet may depend on."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from blackjack.analysis.solver.draws import falling
from blackjack.analysis.solver.sets import HIT, CardSets, First, Floats, Reached
from blackjack.engine.cards import TEN, VALUES, Card, TypedCard
from blackjack.engine.deck import ONE_DECK
from blackjack.engine.graph import graph_of
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.side_bet_kinds import Deal, DealersHand
from blackjack.engine.side_bets import SideBet
from blackjack.engine.state import is_blackjack
from blackjack.engine.tokens import as_number
from blackjack.errors import InputError, ShoeTooSmallError

CARDS_IN_A_DEAL = 4
CARD_VALUES = np.array([card.card_value for card in ONE_DECK])
_NUMBER_OF = {card: number for number, card in enumerate(ONE_DECK)}


def card_counts(cards: Iterable[Card]) -> Floats:
    """How many there are of each of the 52 cards."""
    numbers = np.array([_NUMBER_OF[card] for card in cards], int)
    return np.bincount(numbers, minlength=len(ONE_DECK)).astype(float)


class _Outcomes:
    """Base class that numbers a side bet's outcomes, in the order of `pays` (name to net win)."""

    def __init__(self, bet: SideBet) -> None:
        self._bet = bet
        self.pays: dict[str, float] = {}
        self._numbers: dict[str, int] = {}

    @property
    def rates(self) -> Floats:
        return np.array(list(self.pays.values()), float)

    @property
    def order(self) -> list[str]:
        """The outcomes' names, highest payout first. Ties keep the pay table's order."""
        lines = [*self._bet.pay_table, *self.pays]
        return sorted(self.pays, key=lambda name: (-self.pays[name], lines.index(name)))

    def _number(self, seen: Deal | DealersHand) -> int:
        outcome = self._bet.outcome(seen)
        if outcome not in self._numbers:
            self._numbers[outcome] = len(self._numbers)
            self.pays[outcome] = as_number(self._bet.rate(seen))
        return self._numbers[outcome]


class Deals(_Outcomes):
    """The outcomes of a side bet on the initial deal. `usually` (no dealer blackjack) and
    `with_blackjack` hold the outcome's number, by [player's first card, second card, upcard]."""

    def __init__(self, bet: SideBet, naturals: bool) -> None:
        super().__init__(bet)
        table = Rules(naturals=naturals)
        self._makes_blackjack = np.array(
            [[is_blackjack(table, Hand([hole, up])) for hole in ONE_DECK] for up in ONE_DECK], float
        )
        """By upcard and face-down card."""
        size = len(ONE_DECK)
        self.usually = np.zeros((size, size, size), np.uint8)
        self.with_blackjack = self.usually.copy()
        may_have_one = [any(row) for row in self._makes_blackjack]
        for a, b in combinations_with_replacement(range(size), 2):
            usually = [self._number(Deal(ONE_DECK[a], ONE_DECK[b], up)) for up in ONE_DECK]
            with_blackjack = [
                self._number(Deal(ONE_DECK[a], ONE_DECK[b], up, True)) if may else number
                for up, may, number in zip(ONE_DECK, may_have_one, usually, strict=True)
            ]
            self.usually[a, b] = self.usually[b, a] = usually
            self.with_blackjack[a, b] = self.with_blackjack[b, a] = with_blackjack

    def chances(self, shoe: Floats) -> Floats:
        """The probability of each side bet outcome, in the order of `self.pays`. `shoe` counts each
        of the 52 cards. Other players' cards are unknown, so they do not affect the odds."""
        size = shoe.sum()
        if size < CARDS_IN_A_DEAL:
            raise ShoeTooSmallError(f"the shoe is too small for a deal: {size:g} left.")
        same = np.eye(len(shoe))
        first = shoe[:, None, None]
        second = (shoe - same)[:, :, None]
        upcard = shoe - same[:, None, :] - same[None, :, :]
        chance = first * second * upcard / (size * (size - 1) * (size - 2))
        makes = self._makes_blackjack
        face_down = makes @ shoe - makes.T[:, None, :] - makes.T[None, :, :]
        with_blackjack = chance * face_down / (size - 3)
        outcomes = len(self.pays)
        usual = np.bincount(self.usually.ravel(), (chance - with_blackjack).ravel(), outcomes)
        rest = np.bincount(self.with_blackjack.ravel(), with_blackjack.ravel(), outcomes)
        return np.asarray(usual + rest + 0.0)

    def check_suit(self, typed: TypedCard) -> None:
        """Refuse a card typed without its suit, if the suit could change an outcome."""
        could_be = [number for card, number in _NUMBER_OF.items() if typed.could_be(card)]
        for outcomes in (self.usually, self.with_blackjack):
            for axis in (0, 2):
                alike = outcomes.take(could_be, axis)
                if (alike != alike.take([0], axis)).any():
                    example = f"{typed.ranks[0]}h"
                    raise InputError(
                        f'{self._bet.name} depends on suits, so "{typed}" needs one: {example}.'
                    )


class DealersHands(_Outcomes):
    """The outcome of a side bet on the dealer's hand, for every set of cards it can finish with.

    The players' cards are unknown when the bet is made, so a set's probability is that of drawing
    it off the top of the shoe, in any of its `orders`.
    """

    def __init__(self, bet: SideBet, rules: Rules) -> None:
        super().__init__(bet)
        graph, start = graph_of(rules), First((), 0)
        sets = CardSets(graph, graph.house, [start])
        empty = Reached(np.zeros(1, int), np.array([sets.find(start)]), np.ones((1, 1)))
        _, hands, orders = sets.reach(empty, {HIT: np.ones((sets.open, 1), bool)})
        is_finished = hands >= sets.open
        self.held, self.orders = sets.held[hands[is_finished]], orders[is_finished, 0]
        finished = (DealersHand(tuple(np.repeat(VALUES, held).tolist())) for held in self.held)
        self.outcomes = np.array([self._number(hand) for hand in finished])

    def chances(self, shoe: Floats) -> Floats:
        """The probability of each outcome, in the order of `pays`, for counts of the 52 cards."""
        by_value, sizes = shoe @ np.equal.outer(CARD_VALUES, VALUES), self.held.sum(axis=1)
        ways = self.orders * falling(by_value)[np.arange(TEN), self.held].prod(axis=1)
        chances = ways / np.maximum(falling(np.array(shoe.sum()))[sizes], 1)
        if not np.isclose(chances.sum(), 1):
            raise ShoeTooSmallError(f"the dealer could run out of cards: {shoe.sum():g} left.")
        return np.asarray(np.bincount(self.outcomes, chances, len(self.pays)), float)

    def check_suit(self, typed: TypedCard) -> None:
        """Accept any typed card, since suits do not affect a bet on the dealer's hand."""


def outcomes_of(bet: SideBet, rules: Rules) -> Deals | DealersHands:
    if bet.is_on_the_dealers_hand:
        return _dealers_hands(bet, without_stakes(rules))
    return _deals(bet, rules.naturals)


_deals, _dealers_hands = lru_cache(maxsize=8)(Deals), lru_cache(maxsize=8)(DealersHands)
