"""The classic game: one round of hit or stand, with no bet."""

from blackjack.engine.actions import HIT, STAND, Action
from blackjack.engine.dealer import Dealer
from blackjack.engine.events import Dealt, Event, Turned
from blackjack.ui.plain.lines import ask, say

_ANSWERS = {"h": HIT, "hit": HIT, "s": STAND, "stand": STAND}
_ENDINGS = {"player": "You win!", "house": "Dealer wins.", "push": "It's a tie. Nobody wins."}


def play_classic(dealer: Dealer) -> None:
    player, house = dealer.player, dealer.house
    _announce(dealer.deal())
    say(f"Players score: {player.handscore}")
    while dealer.legal_actions:
        action = _ask_move()
        if not action:
            say("You left before the round was over.")
            return
        _announce(dealer.act(action))
        say(f"Players score: {player.handscore}")

    if player.busted:
        say(f"That is over 21. {_ENDINGS[dealer.winner()]}")
    _announce(dealer.settle())
    if player.busted:
        say("Bust! Game over...")
    else:
        say(f"Dealers score: {house.handscore}")
        say("Bust! You win!" if house.busted else _ENDINGS[dealer.winner()])


def _ask_move() -> Action | None:
    """Ask for hit or stand. Return None if the user leaves."""
    while True:
        answer = ask("Hit or stand (H/S): ")
        if answer is None or answer.lower() in ("q", "quit"):
            return None
        if answer.lower() in _ANSWERS:
            return _ANSWERS[answer.lower()]
        say("Invalid input: type H to hit or S to stand.")


def _announce(events: list[Event]) -> None:
    for event in events:
        if isinstance(event, Dealt) and event.hand is not None:
            say(f"Player was dealt {event.card}")
        elif isinstance(event, Dealt | Turned) and event.card:
            say(f"Dealer was dealt {event.card}")
