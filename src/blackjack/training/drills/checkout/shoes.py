"""Choosing shoes that put a counter's indices to the test. A quarter of random pairs would not."""

from random import Random
from typing import TYPE_CHECKING

from blackjack.engine.dealer import Dealer
from blackjack.engine.deck import Unseen
from blackjack.engine.players import Player
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.training.drills.checkout.grading import Doubt, is_an_index_play

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_TRIED_A_SHOE = 10


def telling_seeds(coach: "Coach", others: int, shoes: int, rng: Random) -> tuple[int, ...]:
    """Return a seed for each shoe, choosing the one with the most index plays of a few tried."""
    tries = _TRIED_A_SHOE if coach.strategy.listed(coach.rules) else 1
    tried = [[rng.getrandbits(32) for _ in range(tries)] for _ in range(shoes)]
    return tuple(max(seeds, key=lambda seed: _index_plays(coach, others, seed)) for seeds in tried)


def _index_plays(coach: "Coach", others: int, seed: int) -> int:
    """Count the index plays that a flawless counter would meet in the shoe with this seed."""
    rules, counter = coach.rules, coach.counter
    first, *rest = players = [Player("") for _ in range(others + 1)]
    dealer, me, plays = Dealer(rules, first, seed=seed), players[-1], 0
    dealer.house.tokens = MOST_TOKENS
    for player in rest:
        dealer.seat(player)
    for player in players:
        player.tokens = MOST_TOKENS
        dealer.place_bet(rules.min_bet, player)
    while not dealer.shuffle_due:
        unseen = Unseen.of(dealer.deck.order()[0])
        count = counter.betting_count(unseen, counter.system.running(unseen, rules), rules)
        dealer.place_bet(rules.min_bet, me, boxes=coach.bets.at(count).hands)
        dealer.deal()
        while to_act := dealer.to_act:
            view = dealer.view_for(to_act)
            if to_act is me:
                plays += is_an_index_play(coach, view, Doubt().counts(coach, view.unseen))
                dealer.act(coach.strategy.decide(view, counter.playing_count(view.unseen, rules)))
            else:
                dealer.act(coach.chart.decide(view))
        dealer.settle()
    return plays
