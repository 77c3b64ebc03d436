"""The kernel and the engine, given the same shoes, agree in every round."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from blackjack import (
    Action,
    Card,
    Dealer,
    Deck,
    Indices,
    Play,
    Player,
    Rules,
    Shuffled,
    best_chart,
    find_indices,
)
from blackjack.counting.deviations import NO_INDICES, Deviations
from blackjack.counting.systems import SYSTEMS, as_system
from blackjack.sim import kernel
from blackjack.sim.bets import ALL_COUNTS, bets_of
from blackjack.sim.game import build_game
from blackjack.sim.payouts import outcome_values
from blackjack.sim.runner import new_lanes, play_chunk
from blackjack.sim.statistics import Totals
from tests.support import random_rules

RANKS = ["A", *map(str, range(2, 11))]
RAMP = {-3: 0, 0: 1, 1: 2, 3: 5}


class SameOrder(Random):
    """Shuffles the engine's cards into the order in which the kernel dealt its own."""

    def __init__(self, values):
        self.values = values

    def shuffle(self, cards):
        order, self.values = self.values[: len(cards)], self.values[len(cards) :]
        assert Counter(order) == Counter(card.card_value for card in cards)
        cards[:] = [Card("♠", RANKS[value - 1]) for value in reversed(order)]


def engine_rounds(rules, strategy, system, values, discards_due):
    """Each round of one shoe: where it starts, the count before it, and its result."""
    dealer = Dealer(rules, Player("Ann"))
    dealer.player.tokens = dealer.house.tokens = 10**9
    dealer.deck = Deck(rules.decks, rng=SameOrder(values))
    dealer.deck.shuffle()
    while not dealer.shuffle_due:
        start, count = dealer.deck.cards_dealt, system.count(dealer.unseen, rules.decks)
        dealer.place_bet(1)
        events = dealer.deal()
        while dealer.legal_actions:
            view = dealer.view
            events += dealer.act(strategy.decide(view, system.count(view.unseen, rules.decks)))
        events += dealer.settle()
        discards_due.append(Shuffled(mid_round=True) in events)
        yield start, count, float(dealer.result.net)


def wild_indices(rng, middle):
    """Indices near the middle count for every kind of play, so that all of them come up."""

    def play(table, hand, upcard, *moves):
        action, below = rng.sample([Action(move) for move in moves], 2)
        return Play(table, str(hand), upcard, action, middle + rng.randint(-4, 4), below, 0)

    totals = [("hard", n) for n in range(8, 19)] + [("soft", n) for n in range(13, 22)]
    plays = [
        play(table, hand, upcard, move, "hit")
        for table, hand in totals + [("pairs", rank) for rank in RANKS]
        for upcard in RANKS
        for move in (
            ("split", "surrender") if table == "pairs" else ("stand", "double", "surrender")
        )
        if rng.random() < (0.1 if move == "surrender" else 0.5)
    ]
    return Indices(middle + rng.randint(-2, 2), 0, 0, tuple(plays))


def compare(rules, strategy, system, seed, lanes_to_check):
    game = build_game(rules, strategy, system)
    lanes = new_lanes(game, np.random.SeedSequence(seed), log=True)
    played = kernel.play(game, lanes, 1, 0)
    assert played == np.count_nonzero(lanes.log)
    shoes, values = lanes.shoes.reshape(-1, kernel.LANES) + 1, outcome_values(rules)
    ran_out, everything = [], []
    for lane in range(lanes_to_check):
        records = [int(record) for record in lanes.log[:, lane] if record]
        dealt = sorted(
            (r >> kernel.RECORD_START & 511, values[r % kernel.OUTCOMES]) for r in records
        )
        rounds = list(engine_rounds(rules, strategy, system, shoes[:, lane].tolist(), ran_out))
        assert dealt == [(start, pytest.approx(net)) for start, _, net in rounds]
        everything += rounds
    if lanes_to_check == kernel.LANES:
        tally = lanes.tally.reshape(1, kernel.COUNTS, kernel.OUTCOMES)
        tally[..., kernel.GOES_ON] = 0
        result = Totals(tally, values).summary(seed, RAMP, None, counted=True)
        counts = Counter(max(-255, min(count, 255)) for _, count, _ in everything)
        assert {c.count: round(c.frequency * played) for c in result.by_count} == counts
        bets = [next((RAMP[at] for at in reversed(RAMP) if c >= at), 1) for _, c, _ in everything]
        wins = np.array(bets) * [net for _, _, net in everything]
        assert (result.ev, result.sd) == pytest.approx((wins.mean(), wins.std()))
        assert result.mean_bet == pytest.approx(np.mean(bets))
    return sum(ran_out)


@pytest.mark.parametrize("seed", range(32))
def test_at_random_tables(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    system = as_system(rng.choice([*SYSTEMS, "-9 5 6 8 11 6 4 0 -3 -7", "0.5 1 1 1 1 1 1 0 0 -1"]))
    middle = 0 if system.balanced else system.first_step(rules.decks) // system.scale // 2
    indices = wild_indices(rng, middle) if seed % 4 else NO_INDICES
    lanes = kernel.LANES if rules.cut_card < 100 else 12
    compare(rules, Deviations(best_chart(rules), indices), system, seed, lanes)


@pytest.mark.parametrize("count", ["hi-lo", "ko"])
def test_when_shoes_run_out(count):
    rules = Rules(decks=1, penetration=0.95, resplit_aces=True, surrender="late")
    strategy = Deviations(best_chart(rules), wild_indices(Random(1), 0))
    assert compare(rules, strategy, as_system(count), 1, kernel.LANES) > 10


def test_with_a_real_counts_indices():
    rules = Rules(decks=2, surrender="late")
    strategy = Deviations(best_chart(rules), find_indices(rules))
    compare(rules, strategy, as_system("hi-lo"), 1, kernel.LANES)


def test_shoes_played_one_by_one_give_what_they_give_side_by_side():
    rules = Rules(decks=2)
    game = build_game(rules, Deviations(best_chart(rules), NO_INDICES), as_system("hi-lo"))
    together = new_lanes(game, np.random.SeedSequence(4))
    rounds = kernel.play(game, together, 1, 0)
    expected = together.tally.reshape(kernel.COUNTS, kernel.OUTCOMES)[:, 1:]
    assert (play_chunk(game, np.random.SeedSequence(4), rounds)[:, 1:] == expected).all()


def test_the_kernels_shuffle_is_uniform():
    rules = Rules(decks=1, penetration=0.95)
    game = build_game(rules, Deviations(best_chart(rules), NO_INDICES), None)
    seen, deals = np.zeros((52, 10)), 200
    for seed in range(deals):  # each from the same new order, where a bias would show most
        lanes = new_lanes(game, np.random.SeedSequence(seed))
        kernel.play(game, lanes, 1, 0)
        np.add.at(seen, (np.arange(52)[:, None], lanes.shoes.reshape(-1, kernel.LANES)[:52]), 1)
    expected = deals * kernel.LANES * np.array([1] * 9 + [4]) / 13
    assert abs(((seen - expected) ** 2 / expected).sum() - 52 * 9) < 125  # four deviations


def test_a_ramp_bets_from_each_count_upward():
    bets = dict(zip(ALL_COUNTS, bets_of({2: 2, 5: 8}), strict=True))
    assert [bets[count] for count in (-9, 1, 2, 4, 5, 99)] == [1, 1, 2, 2, 8, 8]
