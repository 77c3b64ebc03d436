import math
from collections import defaultdict

import numpy as np
import pytest

from blackjack import load_rules, simulate, trip
from blackjack.analysis.planning.progressions import PROGRESSIONS, Limits, Walk, as_progression
from tests.support import run


@pytest.mark.parametrize(
    ("name", "results", "bets"),
    [
        ("Martingale", "LLPLWL", [1, 2, 4, 4, 8, 1]),
        ("paroli", "WWWWLW", [1, 2, 4, 1, 2, 1]),
        ("1-3-2-6", "WWWWWLW", [1, 3, 2, 6, 1, 3, 1]),
        ("d'Alembert", "LLWWWL", [1, 2, 3, 2, 1, 1]),
        ("fibonacci", "LLLLWWL", [1, 1, 2, 3, 5, 2, 1]),
        ("Oscar's Grind", "LLLWWWL", [1, 1, 1, 1, 2, 1, 1]),
    ],
)
def test_each_bets_as_the_books_have_it(name, results, bets):
    walk, wagered, one = Walk(1, as_progression(name), Limits(1)), [0], np.ones((1, 1))
    for result in results:
        walk.play(one * {"W": 1, "P": 0, "L": -1}[result], one, one)
        wagered.append(walk.wagered[0])
    assert np.diff(wagered).tolist() == bets


def martingale_stepped(win, loss, rounds, bankroll, goal):
    """The chance of each sum that is left, where every round wins, loses or pushes one bet."""
    chances = {(bankroll, 1): 1.0}
    for _ in range(rounds):
        after = defaultdict(float)
        for (left, wanted), chance in chances.items():
            bet = min(wanted, left) if left < bankroll + goal else 0
            after[left + bet, 1] += chance * win
            after[left - bet, min(2 * wanted, 2 * bankroll + goal)] += chance * loss
            after[left, wanted] += chance * (1 - win - loss)
        chances = after
    ends = defaultdict(float)
    for (left, _), chance in chances.items():
        ends[left] += chance
    return ends


def test_a_martingale_at_the_classic_table_is_as_its_chances_stepped_exactly():
    rules = load_rules("classic").replace(penetration=0)
    flat = simulate(rules, 2_000_000, seed=1)
    decided = flat.sd**2 + flat.ev**2
    ends = martingale_stepped((decided + flat.ev) / 2, (decided - flat.ev) / 2, 100, 63, 20)
    found = trip(rules, hours=1, bet=1, bankroll=63, goal=20, progression="martingale", seed=1)
    assert found.chance_of_ruin == pytest.approx(ends[0], abs=0.005)
    assert found.chance_of_goal == pytest.approx(ends[83], abs=0.005)
    mean = sum(left * chance for left, chance in ends.items()) - 63
    assert found.mean_result == pytest.approx(mean, abs=0.4)


@pytest.mark.parametrize("name", [*PROGRESSIONS, "1-3-2-6"])
def test_no_progression_changes_the_edge(name):
    """At this table the dealer has 1.9%, which is many times the error."""
    rules = load_rules("6D H17 6:5 max 500").replace(penetration=0)
    found = trip(rules, hours=1, bet=10, bankroll=1000, progression=name, goal=300, seed=1)
    edge = -run("edge", "--rules", "6D H17 6:5", "--json").json["chart_ev"]
    error = found.sd / math.sqrt(found.trips)
    assert error < 0.15 * edge * found.wagered
    assert found.mean_result == pytest.approx(-edge * found.wagered, abs=3.5 * error)


def test_the_words_set_it_beside_flat_betting():
    flags = ["--hours", 0.2, "--bet", 10, "--bankroll", 500, "--goal", 100, "--seed", 1]
    words = run("trip", *flags, "--progression", "martingale").words
    assert "You reach your goal" in words
    assert "changes how you lose, and not the edge" in words


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--progression martingail", "martingale"),
        ("--progression 1-0-2", "whole units"),
        ("--progression paroli --ramp 2:4", "takes no ramp"),
        ("--progression paroli --hours 900", "20,000 rounds at most"),
    ],
)
def test_bad_progressions(flags, cause):
    assert run("trip", *flags.split()).refused(cause)
