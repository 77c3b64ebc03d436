"""Prints the rounds of a computer player against the dealer."""

from itertools import zip_longest

from blackjack.engine.actions import STAND
from blackjack.engine.dealer import Dealer
from blackjack.engine.events import Acted, Dealt, Event, Peeked, Shuffled, Switched, Turned
from blackjack.engine.hand import Hand
from blackjack.engine.players import Player
from blackjack.engine.result_words import does, hand_and_total, outcome, why
from blackjack.engine.rule_words import heading
from blackjack.engine.tokens import Tokens, as_amount, in_tokens
from blackjack.errors import expect, printable, whole
from blackjack.ui.plain.lines import say

_COLUMN = 38


def play_blackjack(dealer: Dealer | None = None, *, bet: Tokens = 10, rounds: int = 1) -> None:
    """Play rounds at the dealer's table, or at a new one, and print them as they go."""
    dealer = Dealer() if dealer is None else expect(dealer, Dealer, "the dealer")
    bet = as_amount(bet)
    rounds = whole(rounds, "rounds", 0)
    say(f"{heading(dealer.rules)}.\n")
    for number in range(1, rounds + 1):
        if reason := dealer.why_not_bet(bet):
            say(f"{printable(reason)}, so the game stops.")
            break
        dealer.place_bet(bet)
        say(f"=== Round {number}: {_name(dealer.player)} bets {in_tokens(bet)} ===")
        _Readout(dealer).play()
    sides = (*dealer.players, dealer.house)
    say(" ".join(f"{_name(side)} has {in_tokens(side.tokens)}." for side in sides))


class _Readout:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer

    def play(self) -> None:
        dealer, house = self._dealer, self._dealer.house
        dealt = dealer.deal()
        self._describe()
        if dealer.rules.switch:
            boxes = {
                event.box: event.hands[0]
                for event in dealt
                if isinstance(event, Dealt) and event.hand == 0
            }
            say(f"The boxes hold {' and '.join(map(hand_and_total, boxes.values()))}.")
        while player := dealer.to_act:
            self._narrate(dealer.turn(player), player)
        for player in dealer.players:
            self._record_stays(player)
        while house.may_hit:
            self._narrate(dealer.turn(house), house)
        self._narrate(dealer.settle(), house)
        self._describe()
        self._explain()
        say(dealer.award() + "\n")

    def _record_stays(self, player: Player) -> None:
        """Mark as stood, and announce, a player's hands that needed no decision, such as a 21."""
        was_open = player.may_hit
        self._dealer.turn(player)
        if was_open:
            say(f"{_name(player)} stays on {player.handscore}.")

    def _describe(self) -> None:
        say()
        *others, last = self._dealer.players
        for player in others:
            say("".join(f"  {line}\n" for line in str(player).splitlines()))
        sides = (str(side).splitlines() for side in (last, self._dealer.house))
        for left, right in zip_longest(*sides, fillvalue=""):
            unprinted = left.count("\ufe0e")
            say(f"  {left:<{_COLUMN + unprinted}} {right}")
        say("  " + self._dealer.deck.description.replace("\n", ", ") + "\n")

    def _explain(self) -> None:
        """Print the results of split hands and other players' hands, and explain special outcomes.

        An outcome is special if a rule decided it rather than the totals, as with a bonus.
        """
        for player in self._dealer.players:
            result = self._dealer.result_for(player)
            if not result:
                continue
            for number, hand in enumerate(result.hands, start=1):
                if len(result.hands) > 1 or player is not self._dealer.player:
                    cards = hand_and_total(Hand(list(hand.cards)))
                    say(f"{_name(player)} (hand {number}): {cards}, {outcome(hand).lower()}.")
                if reason := why(hand, result, self._dealer.rules):
                    say(reason)

    def _narrate(self, events: list[Event], player: Player) -> None:
        for event in events:
            match event:
                case Acted(action, hand):
                    verb = "stays" if action is STAND else does(action)
                    say(f"{self._who(player, hand, event.box)} {verb}.")
                case Dealt(card, hand):
                    say(f"{self._who(player, hand, event.box)} is dealt {card}.")
                case Switched():
                    say(f"The hands are now {' and '.join(map(hand_and_total, event.hands))}.")
                case Turned(card):
                    say(f"House turns {card}.")
                case Peeked():
                    say("House checks for a blackjack.")
                case Shuffled():
                    say("The shoe is empty, so the discards are shuffled.")

    def _who(self, player: Player, hand: int | None, box: int) -> str:
        places = [f"box {box + 1}"] if hand is not None and self._dealer.rules.switch else []
        if hand is not None and len(player.hands) > 1:
            places.append(f"hand {hand + 1}")
        return f"{_name(player)} ({', '.join(places)})" if places else _name(player)


def _name(player: Player) -> str:
    return printable(player.name)
