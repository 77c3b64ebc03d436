"""The exact value of a side bet, from every deal that the cards left can give."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from blackjack.engine.cards import Card, Cards, TypedCard, cards_text, read_cards
from blackjack.engine.deck import ONE_DECK, take
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules, new_shoe, one_deck
from blackjack.engine.side_bets import Deal, SideBet, read_side_bet
from blackjack.engine.sign import as_rules
from blackjack.engine.state import is_blackjack
from blackjack.engine.tokens import as_number
from blackjack.errors import InputError, ShoeTooSmallError, expect

_Floats = NDArray[np.float64]
_NUMBER_OF = {card: number for number, card in enumerate(ONE_DECK)}
_CARDS_IN_A_DEAL = 4


@dataclass(frozen=True)
class SideOutcome:
    """`pays` is what it wins for a stake of 1, which for the "loss" is -1."""

    name: str
    chance: float
    pays: float


@dataclass(frozen=True)
class SideBetValue:
    """For a stake of 1. The house edge is the negative of `ev`.

    `removal` is by card, such as "Qh": what taking one more of it out would add to `ev`.
    """

    name: str
    ev: float
    sd: float
    outcomes: tuple[SideOutcome, ...]
    removal: dict[str, float]


def side_bet_value(name: str, rules: Rules | str = "standard", *, seen: Cards = "") -> SideBetValue:
    """The exact value of a side bet, with the cards `seen` out of a fresh shoe.

    A bare name has the table's pays if the table offers that bet, and else the usual ones.
    """
    rules = as_rules(rules)
    bet = side_bet_at(rules, name)
    deals = _deals(bet, rules.naturals)
    typed = read_cards(seen)
    for typed_card in typed:
        deals.check_is_enough(typed_card)
    cards = new_shoe(rules)
    take(cards, typed, rules.decks, one_deck(rules))
    shoe = card_counts(cards)
    chances = deals.chances(shoe)
    ev = float(chances @ deals.rates)
    removal = {}
    if shoe.sum() > _CARDS_IN_A_DEAL:
        for card, one in zip(ONE_DECK, np.eye(len(ONE_DECK)), strict=True):
            if shoe @ one:
                removal[cards_text([card])] = float(deals.chances(shoe - one) @ deals.rates) - ev
    outcomes = [
        SideOutcome(outcome, float(chance), pays)
        for (outcome, pays), chance in zip(deals.pays.items(), chances, strict=True)
    ]
    outcomes.sort(key=lambda outcome: deals.order.index(outcome.name))
    sd = math.sqrt(max(float(chances @ deals.rates**2) - ev**2, 0))
    return SideBetValue(str(bet), ev, sd, tuple(outcomes), removal)


def side_bet_at(rules: Rules, name: str) -> SideBet:
    bet = read_side_bet(expect(name, str, "a side bet"))
    offered = () if ":" in name else map(read_side_bet, rules.side_bets)
    bet = next((own for own in offered if own.name == bet.name), bet)
    bet = bet.for_shoe(rules.decks, rules.spanish_decks)
    if bet.why_no_pays:
        raise InputError(f"{bet.why_no_pays}.")
    return bet


def pay_tables(bet: SideBet, rules: Rules) -> tuple[_Floats, _Floats]:
    """By the first card, the second and the upcard: without a house blackjack, and with one."""
    deals = _deals(bet, rules.naturals)
    return deals.rates[deals.usually], deals.rates[deals.with_blackjack]


def side_bet_ev(bet: SideBet, rules: Rules, cards: Iterable[Card]) -> float:
    """What a stake of 1 wins on average, dealt from these cards."""
    deals = _deals(bet, rules.naturals)
    return float(deals.chances(card_counts(cards)) @ deals.rates)


def card_counts(cards: Iterable[Card]) -> _Floats:
    numbers = np.array([_NUMBER_OF[card] for card in cards], int)
    return np.bincount(numbers, minlength=len(ONE_DECK)).astype(float)


class _Deals:
    """The engine's outcome for every first card, second card and upcard, by its number in `pays`.

    There are two such arrays: without a house blackjack, and with one.
    """

    def __init__(self, bet: SideBet, naturals: bool) -> None:
        self._bet = bet
        self.pays: dict[str, float] = {}
        self._numbers: dict[str, int] = {}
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
        self.rates = np.array(list(self.pays.values()), float)

    @property
    def order(self) -> list[str]:
        """The outcomes, highest first. Those that pay alike stay as the pay table has them."""
        lines = [*self._bet.pay_table, *self.pays]
        return sorted(self.pays, key=lambda name: (-self.pays[name], lines.index(name)))

    def chances(self, shoe: _Floats) -> _Floats:
        """By outcome. Cards that go to other boxes in between change nothing, being unknown."""
        size = shoe.sum()
        if size < _CARDS_IN_A_DEAL:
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

    def check_is_enough(self, typed: TypedCard) -> None:
        """Refuse a card typed without its suit, unless all that it could be come to the same."""
        could_be = [number for card, number in _NUMBER_OF.items() if typed.could_be(card)]
        for outcomes in (self.usually, self.with_blackjack):
            for axis in (0, 2):
                alike = outcomes.take(could_be, axis)
                if (alike != alike.take([0], axis)).any():
                    example = f"{typed.ranks[0]}h"
                    raise InputError(
                        f'{self._bet.name} goes by suits, so "{typed}" needs one, as in {example}.'
                    )

    def _number(self, deal: Deal) -> int:
        outcome = self._bet.outcome(deal)
        if outcome not in self._numbers:
            self._numbers[outcome] = len(self._numbers)
            self.pays[outcome] = as_number(self._bet.rate(deal))
        return self._numbers[outcome]


_deals = lru_cache(maxsize=8)(_Deals)
