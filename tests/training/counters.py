"""Scripted counters, who sit a checkout as a person would.

Each counts the cards on its screen. To know its hand and what it is due, it follows the game at a
`Dealer` of its own, which the checkout has no part in.
"""

import math
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from blackjack import Dealer, Player, best_chart
from blackjack.engine.rules import deck_size, shoe_size
from blackjack.training.activity import CATCH_UP
from blackjack.training.drills.catalogue import Options
from blackjack.training.drills.script import Pupil
from blackjack.training.drills.starting import new_drill
from tests.support import ByHand
from tests.training.drilling import cards_in


def open_checkout(settings, whose, seed=1, clock=None, name="checkout", **options):
    pupil = Pupil(settings.table, settings.counter, Random(seed), settings)
    return closing(new_drill(name, Options(**options), pupil, whose, clock or ByHand()))


def amount_in(note):
    return Fraction(note.amount.replace(",", "").replace("$", "") or 0)


@dataclass
class Scripted:
    """With no faults given, it is flawless. Each is how often, or how far, it goes wrong."""

    settings: object
    seed: int = 1
    misses: float = 0
    uses_indices: bool = True
    calls_errors: bool = True
    always_calls: bool = False
    bets_flat: bool = False
    divides_wrong: int = 0
    decks_out: float = 0
    aces_out: int = 0
    never_doubles: bool = False
    side: str = ""

    def __post_init__(self):
        self.rules, self.counter = self.settings.table, self.settings.counter
        self.system, self.rng = self.counter.system, Random(self.seed)
        self.chart, self.strategy = best_chart(self.rules), self.counter.strategy(self.rules)
        self.ramp = self.counter.bets(self.rules)
        self.dealer, self.shoes, self.errors_seen = None, 0, 0

    def sit(self, whose, seed=1, **options):
        """Take a whole checkout, and return its debrief."""
        self.dealer, self.shoes = None, 0
        with open_checkout(self.settings, whose, seed, **options) as activity:
            self.answer(activity)
            return activity.pupil.checkouts[0]

    def answer(self, activity, most=math.inf, before_each=lambda: None):
        activity.send(CATCH_UP)
        while most and not (state := activity.state()).is_over:
            before_each()
            self.attempt = next(iter(activity.pupil.open_checkouts), None)
            activity.send(str(self.answer_to(state)))
            assert activity.state().question_id != state.question_id or not state.question_id
            most -= 1

    def answer_to(self, state):
        if not state.question_id:
            assert [choice.command for choice in state.choices] == [""], state
            return ""
        if state.prompt == "Bet":
            return self._bet(state)
        if state.entry:
            return float(self._check(state))
        self._count(state.felt)
        if state.choices[-1].command == "error":
            return self._call(state.felt)
        view = self._view()
        move = self.strategy.decide(view, self._true_count(self._left() - self.on_felt.total()))
        if not self.uses_indices:
            move = self.chart.decide(view)
        if self.never_doubles and move == "double":
            move = "stand"
        self.dealer.act(move)
        return move

    def _bet(self, state):
        if "A new shoe" in state.felt.caption.text:
            self.running, self.seen, self.aces = self.system.start(self.rules), 0, 0
            self.shoes, self.dealer = self.shoes + 1, None
        self.on_felt = Counter()
        cards = self._judged(self._left())
        aces_left = 4 * self.rules.decks - self.aces - self.aces_out
        spare = aces_left - Fraction(4 * cards, deck_size(self.rules))
        running = self.running + Fraction(self.counter.ace_side_count) * spare
        count = self.system.convert(running, cards, self.rules) + self.divides_wrong
        self.step = self.ramp.used[0] if self.bets_flat else self.ramp.at(count)
        self.is_dealt = False
        return f"{self.step}{self.side}" if self.step.hands else "0"

    def _deal(self, attempt):
        if not self.dealer:
            players = [Player("") for _ in range(attempt.others + 1)]
            self.me = players[-1]
            self.dealer = Dealer(self.rules, players[0], seed=attempt.seeds[self.shoes - 1])
            for player in players:
                player.tokens = 10**9
                if player is not players[0]:
                    self.dealer.seat(player)
                self.dealer.place_bet(self.rules.min_bet, player)
        bet, side = self.step.bet or self.rules.min_bet, map(int, self.side.split("+")[1:])
        assert self.dealer.place_bet(bet, self.me, boxes=self.step.hands, side=[*side])
        self.dealer.deal()
        self.is_dealt = True

    def _view(self):
        """Its own view, once the others have played, or None when the players are done."""
        if not self.is_dealt:
            self._deal(self.attempt)
        while (player := self.dealer.to_act) and player is not self.me:
            self.dealer.act(self.chart.decide(self.dealer.view_for(player)))
        return player and self.dealer.view_for(player)

    def _count(self, felt):
        now = Counter(cards_in(felt))
        for card in (now - self.on_felt).elements():
            self.aces += card.card_value == 1
            self.running += self.system.tag_of(card) * (self.rng.random() >= self.misses)
        self.on_felt = now

    def _call(self, felt):
        assert not self._view()
        self.dealer.settle()
        self.seen += self.on_felt.total()
        result = self.dealer.result_for(self.me)
        shown = [hand for box in felt.boxes if not box.is_computer for hand in box.hands]
        is_wrong = [amount_in(hand.note) for hand in shown] != [
            hand.net for hand in (result.hands if result else ())
        ]
        self.errors_seen += is_wrong
        return "e" if self.always_calls or (is_wrong and self.calls_errors) else ""

    def _check(self, state):
        if state.prompt.startswith("Decks"):
            decks = Fraction(self._judged(self._left()), deck_size(self.rules))
            self.decks = min(round(decks, 2), self.rules.decks)
            return self.decks
        if state.prompt.startswith("Aces"):
            return self.aces + self.aces_out
        if state.prompt.startswith("True"):
            return self.system.rounded(self.running / self.decks) + self.divides_wrong
        return self.running

    def _left(self):
        return shoe_size(self.rules) - self.seen

    def _judged(self, cards):
        return self.counter.judged(round(cards * (1 + self.decks_out)), self.rules)

    def _true_count(self, cards):
        count = self.system.convert(self.running, self._judged(cards), self.rules)
        return count + self.divides_wrong
