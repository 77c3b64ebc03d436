"""A readout of the house playing a player who makes its own choices."""

from itertools import zip_longest

from blackjack.engine.actions import Action
from blackjack.engine.dealer import Dealer
from blackjack.engine.events import Acted, Dealt, Event, Peeked, Shuffled, Turned
from blackjack.engine.tokens import Tokens, as_amount, in_tokens
from blackjack.errors import expect, whole
from blackjack.plain.lines import say
from blackjack.wording.rules import heading

_COLUMN = 38


def play_blackjack(dealer: Dealer | None = None, *, bet: Tokens = 10, rounds: int = 1) -> None:
    """Play rounds at the dealer's table, or at a new one, and print them as they go."""
    dealer = Dealer() if dealer is None else expect(dealer, Dealer, "the dealer")
    player, house, bet = dealer.player, dealer.house, as_amount(bet)
    say(f"{heading(dealer.rules)}.\n")
    for number in range(1, whole(rounds, "rounds", 0) + 1):
        if not dealer.place_bet(bet):
            say(f"{dealer._why_not_bet(bet)}, so the game stops.")
            break
        say(f"=== Round {number}: {player.name} bets {in_tokens(bet)} ===")
        dealer.deal()
        _describe(dealer)
        while dealer.legal_actions:
            _narrate(dealer, dealer.turn(player))
        while not house.stayed and not house.busted and not house.blackjack:
            _narrate(dealer, dealer.turn(house))
        _narrate(dealer, dealer.settle())
        _describe(dealer)
        say(dealer.award() + "\n")
    say(f"{player.name} has {in_tokens(player.tokens)}. House has {in_tokens(house.tokens)}.")


def _describe(dealer: Dealer) -> None:
    say()
    sides = (str(side).splitlines() for side in (dealer.player, dealer.house))
    for left, right in zip_longest(*sides, fillvalue=""):
        unprinted = left.count("\ufe0e")
        say(f"  {left:<{_COLUMN + unprinted}} {right}")
    say("  " + dealer.deck.description.replace("\n", ", ") + "\n")


def _narrate(dealer: Dealer, events: list[Event]) -> None:
    for event in events:
        match event:
            case Acted(action, hand):
                verb = "stays" if action is Action.STAND else f"{action}s"
                say(f"{_who(dealer, hand)} {verb}.")
            case Dealt(card, hand):
                say(f"{_who(dealer, hand)} is dealt {card}.")
            case Turned(card):
                say(f"House turns {card}.")
            case Peeked():
                say("House checks for a blackjack.")
            case Shuffled():
                say("The shoe is empty, so the discards are shuffled.")


def _who(dealer: Dealer, hand: int | None) -> str:
    if hand is None:
        return "House"
    name = dealer.player.name
    return f"{name} (hand {hand + 1})" if len(dealer.player.hands) > 1 else name
