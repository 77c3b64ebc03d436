"""The hands that the kernel tells apart, found by dealing cards to the engine's own."""

from collections.abc import Callable, Hashable

from blackjack.engine.cards import ACE, VALUES
from blackjack.engine.hand import Hand
from blackjack.engine.payout import Ending
from blackjack.engine.rules import Rules, house_hits
from blackjack.solver.tables import holding


class HandList:
    """One sample of each `kind` of hand that grows from the empty one or from `seeds`.

    `after[hand][rank]` is the number of the hand that a card makes.
    """

    def __init__(
        self, kind: Callable[[Hand], Hashable], grows: Callable[[Hand], bool], *seeds: Hand
    ) -> None:
        self.samples = [Hand(), *seeds]
        self.after: list[list[int]] = []
        numbers = {kind(hand): number for number, hand in enumerate(self.samples)}
        for number, hand in enumerate(self.samples):  # the list grows as it is walked
            row = [number] * len(VALUES)
            for value in VALUES if grows(hand) else ():
                longer = Hand(hand.cards + holding(value).cards, from_split=hand.from_split)
                row[value - 1] = numbers.setdefault(kind(longer), len(self.samples))
                if row[value - 1] == len(self.samples):
                    self.samples.append(longer)
            self.after.append(row)


def player_hands(rules: Rules) -> HandList:
    """Hands 1 to 10 are the single cards that a split leaves."""

    def kind(hand: Hand) -> Hashable:
        if hand.busted:
            return "bust"
        if len(hand.cards) > 2:
            return hand.total, min(len(hand.cards), max(rules.charlie, 3))
        split_ace = hand.from_split and hand.cards[0].card_value == ACE
        return hand.total, len(hand.cards), hand.pair, hand.from_split, split_ace

    split = (holding(value, from_split=True) for value in VALUES)
    return HandList(kind, lambda hand: not hand.busted, *split)


def house_hands(rules: Rules) -> HandList:
    def kind(hand: Hand) -> Hashable:
        if hand.busted:
            return Ending.of(rules, hand)
        return hand.total, min(len(hand.cards), max(rules.house_max_cards, 3))

    return HandList(kind, lambda hand: house_hits(rules, *hand.total, len(hand.cards)))
