"""The solver and the simulator take their payouts from the engine's one function."""

import pytest

from blackjack import InputError, Outcome, Rules
from blackjack.engine.payout import Finished, Payout, payout
from blackjack.sim.answers import ENDINGS
from blackjack.sim.lanes.payouts import pay_table
from blackjack.solver.hands import hand_of
from blackjack.solver.payouts import PAY_ROW, Payouts

HANDS = [Finished(20, 2), Finished(25, 3)]


def varied(when, rate):
    """The engine's payouts, but for one case at tables where the house wins ties."""

    def pays(rules, hand, house):
        if rules.ties == "house" and when(hand, house):
            return Payout(Outcome.PUSH, rate)
        return payout(rules, hand, house)

    return pays


def test_a_new_payout_reaches_both():
    pays = varied(lambda hand, house: hand.score == 20 and house.score == 17, 0)
    rules = Rules(ties="house")
    assert Payouts(rules, pays).saved[PAY_ROW[hand_of([10, 10])], 17:20].tolist() == [1, 0, 0]
    assert pay_table(rules, HANDS, pays)[0, 17:20].tolist() == [0, 2, 2]
    assert [ending.score for ending in ENDINGS[17:20]] == [17, 18, 19]


def test_one_that_a_back_end_cannot_follow_is_refused_by_name():
    rules = Rules(decks=2, ties="house")
    with pytest.raises(InputError, match="the solver cannot follow the rule ties"):
        Payouts(rules, varied(lambda hand, house: min(hand.score, house.score) > 21, 0))
    with pytest.raises(InputError, match="the simulator cannot follow the rule ties"):
        pay_table(rules, HANDS, varied(lambda hand, house: hand.score == 20, 3))
