"""A rule that is changed in the engine alone is followed by the solver and the simulator."""

import subprocess
import sys
from itertools import permutations

import pytest

from blackjack import (
    Dealer,
    DealersHand,
    Deck,
    InputError,
    Outcome,
    Rules,
    best_chart,
    define_side_bet,
    hand_value,
    plan,
    side_bet_value,
)
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine import actions, graph, payout
from blackjack.engine import round as a_round
from tests.analysis.simulator.test_kernel import compare
from tests.analysis.solver.brute_force import BruteForce, all_but
from tests.support import ROOT, cards, forget_the_solvers_work

TABLE = Rules(decks=1)


def four_card_20_pays_triple(patch):
    usual = payout._win  # noqa: SLF001

    def win(rules, hand, outcome):
        if (hand.cards, hand.score) == (4, 20):
            return payout.Payout(Outcome.WIN, 3 * hand.stake)
        return usual(rules, hand, outcome)

    patch.setattr(payout, "_win", win)


def three_card_11_may_double(patch):
    usual = actions._why_not_double  # noqa: SLF001

    def why_not_double(rules, hand):
        may_double = (hand.cards, hand.score, hand.doubles) == (3, 11, 0)
        return None if may_double else usual(rules, hand)

    patch.setattr(actions, "_why_not_double", why_not_double)


@pytest.fixture
def patch(monkeypatch):
    yield monkeypatch
    forget_the_solvers_work()


@pytest.mark.parametrize("change", [four_card_20_pays_triple, three_card_11_may_double])
def test_both_back_ends_follow(patch, change):
    hand, upcard, unseen = "3 4", "6", "4 4 9 9 3 T T T T T T"

    def answers():
        forget_the_solvers_work()
        ev = hand_value(hand, upcard, TABLE, seen=all_but(hand, upcard, unseen)).ev
        assert ev == pytest.approx(BruteForce(TABLE, hand, upcard, unseen).values(ev), abs=1e-12)
        rounds = compare(Scenario.of(TABLE, count="hi-lo"), shoes=60)
        return ev["hit"], sum(net for _, _, net, _ in rounds), best_chart(TABLE).as_dict()

    hit, won, chart = answers()
    change(patch)
    new_hit, new_won, new_chart = answers()
    assert new_hit > hit
    assert new_won != won
    assert "by_cards" in new_chart.keys() - chart.keys()


def test_all_follow_a_change_in_who_peeks(patch):
    """With no look under an ace, a second bet against one can be lost to a blackjack."""

    def answers():
        forget_the_solvers_work()
        rounds = compare(Scenario.of(TABLE, count="hi-lo"), shoes=150)
        return hand_value("6 5", "A", TABLE).ev["double"], sum(net for _, _, net, _ in rounds)

    doubled, won = answers()
    assert best_chart(TABLE).as_dict()["hard"]["11"]["A"] == "Dh"
    for module in (actions, graph, a_round):
        patch.setattr(module, "house_peeks", lambda _rules, upcard: upcard == 10)
    new_doubled, new_won = answers()
    # Of the 49 cards unseen, 16 make a blackjack, which takes both bets.
    assert new_doubled == pytest.approx((33 * doubled - 16 * 2) / 49)
    assert best_chart(TABLE).as_dict()["hard"]["11"]["A"] == "H"
    assert new_won != won


@pytest.fixture
def seventeen():
    def wins(hand):
        return None if hand.score != 17 else "long" if len(hand.values) > 2 else "short"

    return define_side_bet("Dealer 17", {"long": 7, "short": 4}, wins, depends_on=DealersHand)


def test_all_follow_a_new_bet_on_the_dealers_hand(seventeen):
    shoe, rules = cards("As 5s 6s 7s Ts Th 9s"), Rules(decks=1, side_bets=[seventeen])
    dealer, won = Dealer("1D, dealer 17"), []
    dealer.player.tokens = 10**6
    for order in permutations(shoe, 5):
        hole, up, *draws = order
        dealer.deck.arrange([*cards("Ac"), hole, *cards("Kc"), up, *draws])
        dealer.place_bet(1, side=[1])
        dealer.deal()
        while dealer.legal_actions:
            dealer.act("decline")
        dealer.settle()
        won.append(dealer.result.side_bets)
    gone = [card for card in Deck().order()[0] if card not in shoe]
    assert side_bet_value(seventeen, rules, seen=gone).ev == pytest.approx(sum(won) / len(won))

    # Shoes that are dealt at random have on average the value of a fresh one.
    table = Rules(side_bets=[seventeen])
    (counted,) = plan(table, bankroll=1000, rounds=10_000, seed=1, indices="none").side_bets
    mean = sum(at.frequency * at.ev for at in counted.by_count)
    assert mean == pytest.approx(side_bet_value(seventeen).ev, abs=0.002)


@pytest.mark.parametrize(
    ("title", "pays", "cause"),
    [
        ("Buster", {"a": 1}, "new words"),
        ("a:1", {"a": 1}, "new words"),
        ("Mine", {}, "dict of pays"),
    ],
)
def test_a_bad_bet_of_ones_own_is_refused(title, pays, cause):
    with pytest.raises(InputError, match=cause):
        define_side_bet(title, pays, lambda _hand: None, depends_on=DealersHand)


def test_the_example_defines_a_bet_and_plays_it():
    done = subprocess.run([sys.executable, ROOT / "examples" / "side_bet.py"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"five or more cards, and wins 200" in done.stdout
