"""The exact expected value of each move for one hand, typed as text or met in play."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.analysis.solver.sets import CardSets, First
from blackjack.analysis.solver.splits import Split, split_firsts, weighted_splits
from blackjack.analysis.solver.typed import typed_view
from blackjack.analysis.solver.valuation import TIE, Valuation
from blackjack.engine.actions import (
    DECLINE,
    INSURE,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
    SWITCH,
    Action,
    open_moves,
)
from blackjack.engine.cards import TEN, Cards
from blackjack.engine.deck import Counts
from blackjack.engine.events import View, house_shown
from blackjack.engine.graph import Graph, graph_of
from blackjack.engine.hand import Hand, copy_of, switch_cards
from blackjack.engine.payout import insurance_rate
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.engine.state import HandState
from blackjack.errors import InputError, ShoeTooSmallError
from blackjack.report.parts import Bars, Part, Table


@dataclass(frozen=True)
class HandValue:
    """The expected value of each legal move for one hand (`ev`, for a bet of 1), and the `best`.

    `house_chances` is the probability of each dealer result if the player stands: a total, "bust"
    or "blackjack". Where a 22 pushes, it counts as a total. For two hands at Switch, the moves are
    to switch and to decline, and each EV is per bet.
    """

    best: Action
    ev: dict[Action, float]
    house_chances: dict[str, float]

    def _repr_html_(self) -> str:
        from blackjack.report.html import as_html  # only a notebook needs it

        return as_html(self._report())

    def _report(self) -> list[Part]:
        moves = sorted(self.ev, key=lambda move: -self.ev[move])
        values = [100 * self.ev[move] for move in moves]
        table = Table(["Move", ">Value"], [[move, f"{self.ev[move]:+.2%}"] for move in moves])
        return [table, Bars("The value of each move", range(len(moves)), values, moves, "%")]


def hand_value(
    cards: Cards,
    upcard: Cards,
    rules: Rules | str = "standard",
    *,
    seen: Cards = "",
    doubles: int = 0,
    free: bool = False,
) -> HandValue:
    """The exact value of each move, with these cards and those `seen` out of a fresh shoe.

    `upcard` is two cards where the dealer shows both. At Switch, `cards` may be both hands, as in
    "T 6, 5 T". `doubles` is how many of the last cards came by doubling, and `free` is whether a
    free split made the hand.
    """
    return value_of(typed_view(cards, upcard, as_rules(rules), seen, doubles, free=free))


def value_of(view: View) -> HandValue:
    """The EV of each move for the hand in `view`, given exactly the cards not yet seen."""
    if view.other_hand:
        kept, switched = (_mean_value(views) for views in either_way(view))
        ev = {DECLINE: kept, SWITCH: switched}
        return HandValue(best_of(ev), ev, {})
    choice = _choice_at(view)
    ev = choice.values()
    return HandValue(best_of(ev), ev, choice.house())


def either_way(view: View) -> tuple[list[View], list[View]]:
    """What the player would see when playing each Switch hand: (if not switched, if switched)."""
    assert view.other_hand
    switched = copy_of(view.hand), copy_of(view.other_hand)
    switch_cards(*switched)

    def to_play(hand: Hand) -> View:
        moves = open_moves(view.rules, hand, view.upcard.card_value) or (STAND,)
        return replace(view, hand=hand, legal_actions=moves, moves=moves, other_hand=None)

    return [to_play(view.hand), to_play(view.other_hand)], list(map(to_play, switched))


def _mean_value(views: list[View]) -> float:
    return sum(max(_choice_at(view).values().values()) for view in views) / len(views)


def view_values(view: View) -> dict[Action, float]:
    """The EV of each legal action in `view`, given exactly the cards not yet seen."""
    if INSURE in view.legal_actions:
        return {INSURE: insurance_value(view.unseen[TEN - 1] / sum(view.unseen)), DECLINE: 0.0}
    if view.other_hand:
        return value_of(view).ev
    values = _choice_at(view).values()
    if DECLINE in view.legal_actions:
        return {SURRENDER: values.pop(SURRENDER), DECLINE: max(values.values())}
    return values


def insurance_value(ten_chance: float) -> float:
    won, lost = float(insurance_rate(True)), float(insurance_rate(False))
    return ten_chance * won + (1 - ten_chance) * lost


def best_of(values: dict[Action, float]) -> Action:
    """The action with the highest value. A tie goes to the first."""
    top = max(values.values())
    return next(action for action, value in values.items() if value > top - TIE)


class _Question(NamedTuple):
    """Everything that the EVs of one playing decision depend on, as a cache key."""

    rules: Rules
    state: HandState
    values: tuple[int, ...]
    shown: tuple[int, ...]
    unseen: Counts
    moves: tuple[Action, ...]
    hands_held: int
    peeked: bool


def _choice_at(view: View) -> "_Choice":
    rules = without_stakes(view.rules)
    shown = tuple(sorted(card.card_value for card in house_shown(view)))
    question = _Question(
        rules,
        HandState.of(rules, view.hand),
        tuple(card.card_value for card in view.hand.cards),
        shown,
        tuple(view.unseen),
        tuple(view.moves),
        view.hand_count,
        peeked=graph_of(rules).peeked[shown] and DECLINE not in view.legal_actions,
    )
    return _choice(question)


class _Choice:
    """Computes the EV of each move for one hand, against the dealer's face-up cards."""

    def __init__(self, question: _Question) -> None:
        self._question = question
        if not any(question.unseen):
            raise _too_small(0)
        graph = graph_of(question.rules)
        if question.state not in graph.numbers:
            graph = Graph(question.rules, also=question.state)
        own = First(question.values, graph.numbers[question.state])
        splits = [Split.of(graph, own.node, question.hands_held)] if SPLIT in question.moves else []
        hands = CardSets(graph, graph.hands, [own, *split_firsts(graph, splits)])
        on_the_table = np.bincount([*question.values, *question.shown], minlength=TEN + 1)[1:]
        shoe = np.add(question.unseen, on_the_table, dtype=float)
        self._valuation = valuation = Valuation(hands, shoe, (question.shown,))
        self._hand = hand = hands.find(own)
        self._chance = float(valuation.chance[hand, 0])
        self._blackjack = float(valuation.blackjack[hand, 0]) / self._chance
        if question.peeked and self._blackjack > 1 - TIE:
            has = "has" if len(question.shown) > 1 else "has, with any card left,"
            raise InputError(f"the dealer {has} a blackjack, so there is no move.")

        self._weighted = {STAND: float(valuation.standing[hand, 0])}
        if hand < hands.open:
            self._weighted = dict(zip(MOVES, valuation.best[:, hand, 0].tolist(), strict=True))
        if splits:
            by_split = weighted_splits(valuation, splits, valuation.best_moves)
            self._weighted[SPLIT] = float(by_split[0, 0])

    def values(self) -> dict[Action, float]:
        values = {move: self._value(self._weighted[move]) for move in self._question.moves}
        if any(map(math.isnan, values.values())):
            raise _too_small(sum(self._question.unseen))
        return values

    def house(self) -> dict[str, float]:
        house, hands = self._valuation.house, self._valuation.hands
        if house.sets.runs_out(house.shoe - hands.held[[self._hand]]).any():
            return {}  # only a hand that the dealer need not draw against gets here
        odds = house.drawn_for(hands.cards[[self._hand]])[:, 0] / self._chance
        endings = zip(house.sets.endings, odds.tolist(), strict=True)
        chances = {str(ending.score): chance for ending, chance in endings if chance}
        chances["bust"] = max(0.0, 1 - self._blackjack - float(odds.sum()))
        if self._question.peeked:
            return {end: chance / (1 - self._blackjack) for end, chance in chances.items()}
        return chances | ({"blackjack": self._blackjack} if self._blackjack else {})

    def _value(self, weighted: float) -> float:
        if self._question.peeked:
            value = weighted / self._chance / (1 - self._blackjack)
        else:
            at_the_peek = self._valuation.at_the_peek(np.array([self._hand]))
            value = (weighted + float(at_the_peek[0, 0])) / self._chance
        return round(value, 14) + 0.0  # so that a surrender is exactly -0.5, and no zero is -0.0


_choice = lru_cache(maxsize=8)(_Choice)
"""Cached, since the coach asks about one choice several times."""


def _too_small(left: int) -> ShoeTooSmallError:
    return ShoeTooSmallError(f"the shoe is too small to finish the hand: {left} left unseen.")
