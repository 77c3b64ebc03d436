"""The exact value of a side bet, over every deal of the cards left."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from blackjack.analysis.solver.side_outcomes import card_counts, outcomes_of
from blackjack.engine.cards import Card, Cards, cards_text, read_cards
from blackjack.engine.deck import ONE_DECK, take
from blackjack.engine.rules import Rules, new_shoe, one_deck
from blackjack.engine.side_bets import SideBet, read_side_bet
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, ShoeTooSmallError, expect


@dataclass(frozen=True)
class SideOutcome:
    """One outcome of a side bet. `pays` is what a stake of 1 wins, which for the "loss" is -1."""

    name: str
    chance: float
    pays: float


@dataclass(frozen=True)
class SideBetValue:
    """A side bet's expected value, standard deviation and outcomes, for a stake of 1. The house
    edge is -`ev`. `removal` maps a card, such as "Qh", to the change in `ev` if one is removed."""

    name: str
    ev: float
    sd: float
    outcomes: tuple[SideOutcome, ...]
    removal: dict[str, float]


def side_bet_value(name: str, rules: Rules | str = "standard", *, seen: Cards = "") -> SideBetValue:
    """A side bet's exact EV and outcomes, with the cards `seen` out of a fresh shoe.

    `name` may give payouts after a colon. Otherwise the table's payouts are used, or the bet's
    usual ones if `rules` does not offer the bet.
    """
    rules = as_rules(rules)
    bet = side_bet_at(rules, name)
    deals = outcomes_of(bet, rules)
    typed = read_cards(seen)
    for typed_card in typed:
        deals.check_suit(typed_card)
    cards = new_shoe(rules)
    take(cards, typed, rules.decks, one_deck(rules))
    shoe = card_counts(cards)
    chances = deals.chances(shoe)
    ev = float(chances @ deals.rates)
    removal = {}
    with suppress(ShoeTooSmallError):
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


def side_bet_ev(bet: SideBet, rules: Rules, cards: Iterable[Card]) -> float:
    """A side bet's EV for a stake of 1, dealt from `cards`. If they may be too few to settle the
    bet, the EV is for a full shoe, since the discards would be shuffled in."""
    deals = outcomes_of(bet, rules)
    try:
        return float(deals.chances(card_counts(cards)) @ deals.rates)
    except ShoeTooSmallError:
        return float(deals.chances(card_counts(new_shoe(rules))) @ deals.rates)
