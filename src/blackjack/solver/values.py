"""The solver's answers: for a typed hand, for a choice at the table, and for a whole round."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from blackjack.engine.actions import (
    DECLINE,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    open_moves,
    surrenders_early,
)
from blackjack.engine.cards import TEN, VALUES, Card, Cards, TypedCard, read_cards
from blackjack.engine.deck import Counts, count_values, from_new_shoe, full_shoe
from blackjack.engine.events import View
from blackjack.engine.hand import Hand
from blackjack.engine.payout import insurance_rate
from blackjack.engine.rules import Rules, is_blackjack
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, ShoeTooSmallError
from blackjack.solver.column import ROW, TIE, Column
from blackjack.solver.hands import Floats, hand_of


@dataclass(frozen=True)
class HandValue:
    """`ev` is the value of each legal move, for a bet of 1. `house_chances` is by how the house
    ends: a score, "bust" or "blackjack" if the player stands. Where a 22 pushes, it is a score."""

    best: Action
    ev: dict[Action, float]
    house_chances: dict[str, float]


def hand_value(
    cards: Cards, upcard: str | Card, rules: Rules | str = "standard", *, seen: Cards = ""
) -> HandValue:
    """The exact value of each move, with these cards and those `seen` out of a fresh shoe."""
    return value_of(typed_view(cards, upcard, as_rules(rules), seen))


def typed_view(cards: Cards, upcard: str | Card, rules: Rules, seen: Cards) -> View:
    """What a player with these cards would know at their first choice about them."""
    mine, theirs, gone = map(_of_any_suit, (cards, upcard, seen))
    if len(mine) < 2:
        raise InputError('a hand has two cards or more, such as "T 6".')
    if len(theirs) != 1:
        raise InputError("the house shows exactly one card, such as T.")
    out = from_new_shoe(mine + theirs + gone, rules.decks)
    hand, shown = Hand(out[: len(mine)]), out[len(mine)]
    if hand.busted:
        raise InputError(f"the hand is bust at {hand.score}, so it has no move.")
    unseen = tuple(np.subtract(full_shoe(rules.decks), count_values(out)).tolist())
    moves = open_moves(rules, hand, shown.card_value) or (STAND,)
    before_the_peek = len(mine) == 2 and surrenders_early(rules, shown.card_value)
    legal = (SURRENDER, DECLINE) if before_the_peek else moves
    return View(rules, hand, shown, legal, moves, 1, unseen)


def value_of(view: View) -> HandValue:
    """The value of each of the hand's moves, for the cards really unseen."""
    choice = _Choice.at(view)
    ev = choice.values(view.moves, view.hand_count)
    return HandValue(best_of(ev), ev, choice.house())


def view_values(view: View) -> dict[Action, float]:
    """The exact value of each legal action at the table, for the cards really unseen."""
    if INSURE in view.legal_actions:
        return {INSURE: insurance_value(view.unseen[TEN - 1] / sum(view.unseen)), DECLINE: 0.0}
    values = _Choice.at(view).values(view.moves, view.hand_count)
    if DECLINE in view.legal_actions:
        return {SURRENDER: values.pop(SURRENDER), DECLINE: max(values.values())}
    return values


def insurance_value(ten_chance: float) -> float:
    won, lost = float(insurance_rate(True)), float(insurance_rate(False))
    return ten_chance * won + (1 - ten_chance) * lost


def best_of(values: dict[Action, float]) -> Action:
    """Of moves that tie, the first."""
    top = max(values.values())
    return next(action for action, value in values.items() if value > top - TIE)


def columns(rules: Rules, counts: Counts | Floats | None = None) -> Iterator[tuple[float, Column]]:
    """Each upcard's chance and column, for a fresh shoe or for these cards."""
    shoe = np.array(full_shoe(rules.decks) if counts is None else counts, float)
    return (column_of(rules, upcard, shoe) for upcard in VALUES if shoe[upcard - 1] > 0)


def column_of(rules: Rules, upcard: int, shoe: Floats) -> tuple[float, Column]:
    rest = shoe - np.eye(TEN)[upcard - 1]
    return float(shoe[upcard - 1] / shoe.sum()), Column(rules, upcard, rest)


def round_value(rules: Rules, counts: Counts | None = None) -> float:
    """The value of a round with the best play for the cards held, without insurance."""
    return sum(chance * column.round_value() for chance, column in columns(rules, counts))


class _Choice:
    """One hand against one upcard, as the player meets it: after the peek, if `peeked`."""

    def __init__(
        self, rules: Rules, hand: Hand, upcard: Card, unseen: Floats, peeked: bool
    ) -> None:
        values = [card.card_value for card in hand.cards]
        self._hand = hand
        self._peeked = peeked
        self._left = int(unseen.sum())
        if not self._left:
            raise _too_small(0)
        self._number = np.array([hand_of(values)])
        root = hand_of(values[:1] if hand.pair else values)
        self._column = Column(rules, upcard.card_value, unseen + count_values(hand.cards), root)
        self._blackjack = float(self._column.blackjack_chance(self._number)[0])
        if peeked and self._blackjack == 1:
            raise InputError("every card left gives the house a blackjack, so there is no move.")

    @classmethod
    def at(cls, view: View) -> "_Choice":
        peeked = view.rules.peek and DECLINE not in view.legal_actions
        return cls(view.rules, view.hand, view.upcard, np.array(view.unseen, float), peeked)

    def values(self, moves: Sequence[Action], hands: int = 1) -> dict[Action, float]:
        values = {move: self._value(move, hands) for move in moves}
        if any(map(math.isnan, values.values())):
            raise _too_small(self._left)
        return values

    def house(self) -> dict[str, float]:
        odds = self._column.house_odds(int(self._number[0]))
        if np.isnan(odds).any():  # only a hand that the house need not draw against gets here
            return {}
        chances = {str(score): float(odds[score]) for score in np.flatnonzero(odds)}
        chances["bust"] = max(0.0, 1 - self._blackjack - float(odds.sum()))
        if self._peeked:
            return {end: chance / (1 - self._blackjack) for end, chance in chances.items()}
        return chances | ({"blackjack": self._blackjack} if self._blackjack else {})

    def _value(self, move: Action, hands: int) -> float:
        column, blackjack = self._column, self._blackjack
        if is_blackjack(column.rules, self._hand):
            chance = np.array(0.0 if self._peeked else blackjack)
            return float(column.tables.payouts.blackjack.value(chance))
        if move is SPLIT:
            value = column.split(self._hand.cards[0].card_value, hands_held=hands)
        elif move is SURRENDER:
            value = float(column.surrender(self._number)[0])
        else:
            value = float(column.best[ROW[move], self._number[0]])
        if self._peeked:
            value /= 1 - blackjack
        else:
            value -= float(column.lost_at_the_peek(np.array(blackjack)))
        return round(value, 15) + 0.0  # so that a surrender is exactly -0.5, and no zero is -0.0


def _of_any_suit(cards: Cards) -> list[TypedCard]:
    """Suits make no difference to a value, so it is no fault to name one card twice."""
    return [typed._replace(suit=None) for typed in read_cards(cards)]


def _too_small(left: int) -> ShoeTooSmallError:
    return ShoeTooSmallError(f"the shoe is too small to finish the hand: {left} left unseen.")
