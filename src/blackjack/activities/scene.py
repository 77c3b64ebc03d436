"""The table as the events so far have shown it."""

from dataclasses import dataclass, field

from blackjack.engine.actions import DOUBLE, INSURE, SPLIT
from blackjack.engine.events import Acted, Dealt, Event, Settled, Turned
from blackjack.engine.hand import Hand
from blackjack.engine.showdown import HandResult, Outcome, Result
from blackjack.engine.tokens import show_tokens

_OUTCOMES = {
    Outcome.BLACKJACK: "Blackjack",
    Outcome.CHARLIE: "Charlie",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Loss",
    Outcome.BUST: "Bust",
    Outcome.SURRENDER: "Surrender",
}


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


def total(hand: Hand) -> str:
    return f"soft {hand.score}" if hand.soft and hand.score < 21 else str(hand.score)


def cards_and_total(hand: Hand) -> str:
    return f"{' '.join(map(str, hand.cards))} ({total(hand)})"


def outcome(hand: HandResult) -> str:
    return _OUTCOMES[hand.outcome] + (f" {show_tokens(hand.net, sign=True)}" if hand.net else "")


def verdict_of(result: Result) -> str:
    """The round's result, to the player."""
    amount = show_tokens(max(result.net, -result.net))
    text = f"You win {amount}" if result.net > 0 else f"You lose {amount}"
    if not result.net:
        text = "Push" if len(result.hands) == 1 and not result.insurance else "You break even"
    if result.insurance:
        text += f" in all, with insurance {show_tokens(result.insurance, sign=True)}"
    return f"{text}."
