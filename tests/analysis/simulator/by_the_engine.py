"""Shoes that a kernel has dealt, played again by the engine."""

import math
from fractions import Fraction

from blackjack import Action, Dealer, Indices, Play, Player, Shuffled, best_chart
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.counting.systems import SYSTEMS, as_system
from blackjack.analysis.simulator.replay import SameOrder
from blackjack.engine.deck import count_values
from blackjack.engine.rules import full_shoe, new_deck

RANKS = ["A", *map(str, range(2, 11))]
STEPS = {"exact": None, "quarter": Fraction(1, 4), "half": Fraction(1, 2), "full": 1}
ROUNDINGS = {"floor": math.floor, "truncate": int, "round": lambda x: (2 * x + 1) // 2}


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


def wild_counter(rng, rules, *, has_indices):
    """A count, its indices, and a value that it often has."""
    count = rng.choice([*SYSTEMS, "-9 5 6 8 11 6 4 0 -3 -7", "0.5 1 1 1 1 1 1 0 0 -1"])
    system = as_system(count)
    middle = 0 if system.is_balanced(rules) else system.first_step(rules) // system.scale // 2
    indices = wild_indices(rng, middle) if has_indices and not why_no_indices(rules) else "none"
    return count, indices, middle


def count_of(game, unseen, aces=0):
    """As the manual defines it, in exact fractions. The player misses no card, or every card."""
    deck = 48 if game.rules.spanish_decks else 52
    step = STEPS[game.counter.estimate] or Fraction(1, deck)
    decks = step * max(math.floor(Fraction(sum(unseen), deck) / step + Fraction(1, 2)), 1)
    running = game.system.running(full_shoe(game.rules) if game.miss_rate else unseen, game.rules)
    rounded = ROUNDINGS[game.system.rounding]
    running += Fraction(aces) * (unseen[0] - 4 * decks)
    return rounded(running / decks) if game.system.is_balanced(game.rules) else math.floor(running)


def engine_rounds(game, dealt):
    """Each round of one shoe: its first card's place, the count, the net, and if cards ran out."""
    rules, me = game.rules, Player("Ann")
    players = [*(Player(f"Bot {number}") for number in range(game.seated)), me]
    dealer = Dealer(rules, players[0])
    for player in players[1:]:
        dealer.seat(player)
    for side in (*players, dealer.house):
        side.tokens = 10**9
    dealer.deck = new_deck(rules, SameOrder(dealt))
    dealer.deck.shuffle()
    assert count_values(dealer.deck.order()[0]) == full_shoe(rules)
    while not dealer.shuffle_due:
        start = dealer.deck.cards_dealt
        count = max(-255, min(count_of(game, dealer.unseen, game.counter.ace_side_count), 255))
        if game.counter.leave_at is not None and count <= game.counter.leave_at:
            return
        for player in players[:-1]:
            assert dealer.place_bet(1, player)
        assert dealer.place_bet(1, me, boxes=game.ramp.at(count).hands or int(not game.seated))
        events = dealer.deal()
        while player := dealer.to_act:
            view = dealer.view_for(player)
            if player is me:
                events += dealer.act(game.strategy.decide(view, count_of(game, view.unseen)))
            else:
                events += dealer.act(best_chart(rules).decide(view))
        events += dealer.settle()
        result = dealer.result_for(me)
        yield start, count, float(result.net) if result else 0, Shuffled(mid_round=True) in events
