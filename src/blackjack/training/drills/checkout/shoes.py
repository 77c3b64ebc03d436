"""Picks shoes rich in index plays for a counting test.

Left to chance, a quarter of two-shoe tests would have too few index plays.
"""

from random import Random
from typing import TYPE_CHECKING

from blackjack.analysis.counting.company import CountersTable
from blackjack.engine.dealer import Dealer
from blackjack.engine.players import Player
from blackjack.training.drills.checkout.grading import Doubt, is_an_index_play

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_TRIED_A_SHOE = 10


def telling_seeds(coach: "Coach", others: int, shoes: int, rng: Random) -> tuple[int, ...]:
    """Return a shuffle seed for each shoe: of several tried, the one with the most index plays."""
    tries = _TRIED_A_SHOE if coach.strategy.listed(coach.rules) else 1
    tried = [[rng.getrandbits(32) for _ in range(tries)] for _ in range(shoes)]
    return tuple(max(seeds, key=lambda seed: _index_plays(coach, others, seed)) for seeds in tried)


def _index_plays(coach: "Coach", others: int, seed: int) -> int:
    """Count the index plays that a flawless counter would meet in the shoe with this seed."""
    rules, counter = coach.rules, coach.counter
    dealer, plays = Dealer(rules, Player(""), seed=seed), 0
    table = CountersTable(dealer, others, counter, coach.strategy, coach.chart)
    while not dealer.shuffle_due:
        unseen = dealer.unseen
        count = counter.betting_count(unseen, counter.system.running(unseen, rules), rules)
        for view, _ in table.play_round(rules.min_bet, coach.bets.at(count).hands):
            plays += is_an_index_play(coach, view, Doubt().counts(coach, view.unseen))
    return plays
