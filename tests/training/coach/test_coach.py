from dataclasses import replace

import pytest

from blackjack import Action, Card, Rules
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.solver.rounds import round_value
from blackjack.engine.seats import Wager
from blackjack.training.coach.coach import Coach
from blackjack.training.coach.verdicts import Grade
from tests.support import dealt

RANKS = ["A", *map(str, range(2, 11))]
FULL = (24,) * 9 + (96,)


@pytest.fixture(scope="module")
def coach():
    return Coach(Rules(), CardCounter())


def without(view, **gone):
    """The view with more cards out: `v5=3` takes three fives."""
    unseen = [n - gone.get(f"v{value}", 0) for value, n in enumerate(view.unseen, start=1)]
    return replace(view, unseen=tuple(unseen))


def test_a_move_by_the_chart_is_never_a_mistake(coach):
    rich = without(dealt("T 9 6 T").view, v4=15, v5=15)
    assert coach.advise(rich).verdict.taken == "stand"
    assert coach.judge(rich, Action.HIT, 10).grade is Grade.BY_THE_CHART


def test_a_move_that_is_right_for_the_cards_is_no_mistake(coach):
    view = dealt("T 9 2 4").view  # hands.csv has hitting ahead, and the chart stands
    assert coach.judge(view, Action.HIT, 10).grade is Grade.BY_THE_CARDS


def test_a_move_by_the_index_is_no_mistake(coach):
    view = without(dealt("T 9 6 T").view, v6=6)  # the count is up, but sixes would bust anyway
    assert coach.advise(view).verdict.taken == "hit"
    assert coach.judge(view, Action.STAND, 10).grade is Grade.BY_THE_INDEX


def test_a_mistake_costs_the_difference_in_tokens(coach):
    verdict = coach.judge(dealt("8 9 8 T").view, Action.STAND, 50)
    assert (verdict.grade, verdict.better) == (Grade.MISTAKE, "split")
    assert verdict.cost == pytest.approx(50 * (0.536853299238 - 0.474893750825))


def test_insurance_goes_by_the_tens_left(coach):
    view = dealt("9 9 7 A").view
    assert coach.judge(view, Action.INSURE, 10).cost == pytest.approx(5 * (1 - 3 * 96 / 309))
    assert not coach.judge(without(view, v7=15, v8=15), Action.INSURE, 10).is_mistake


def test_with_too_few_cards_a_full_shoe_stands_in(coach):
    advice = coach.advise(replace(dealt("T 9 6 T").view, unseen=(0, 2, *[0] * 8)))
    assert not advice.exact
    assert advice.values["hit"] == pytest.approx(-0.534675562453)


def test_what_is_expected_follows_the_shoe(coach):
    def expected(counts, bet):
        shoe = [Card("S", rank) for rank, n in zip(RANKS, counts, strict=True) for _ in range(n)]
        return coach.expect(shoe, Wager(0, bet), 1).play

    assert expected(FULL, 100) == pytest.approx(-0.4028702361)
    rich = (22, 18, 18, 18, 18, 18, 21, 21, 21, 88)
    assert expected(rich, 1) == pytest.approx(round_value(Rules(), rich), abs=0.001)
    assert expected(rich, 1) > 0.005
