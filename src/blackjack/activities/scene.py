"""The table as the events so far have shown it."""

from dataclasses import dataclass, field

from blackjack.engine.actions import DOUBLE, INSURE, SPLIT
from blackjack.engine.events import Acted, Dealt, Event, Settled, Turned
from blackjack.engine.hand import Hand
from blackjack.engine.results import Result


@dataclass
class Scene:
    """`house` holds only the cards that are face up."""

    bet: int = 0
    hands: list[Hand] = field(default_factory=lambda: [Hand()])
    house: Hand = field(default_factory=Hand)
    face_down: bool = False
    in_play: int = 0
    insured: bool = False
    result: Result | None = None

    def apply(self, event: Event) -> None:
        match event:
            case Dealt(None, _):
                self.face_down = True
            case Dealt(card, None) if card:
                self.house.cards.append(card)
            case Dealt(card, int(number)) if card:
                self.hands[number].cards.append(card)
                self.in_play = number
            case Acted(action, number):
                self.hands[number].doubled |= action is DOUBLE
                self.insured |= action is INSURE
                if action is SPLIT:
                    self.hands.insert(number + 1, Hand([self.hands[number].cards.pop()]))
            case Turned(card):
                self.house.cards.insert(0, card)
                self.face_down = False
            case Settled(result):
                self.result = result
