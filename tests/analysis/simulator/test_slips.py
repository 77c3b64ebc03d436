"""A counter who misses cards, in the simulator and in all that is planned with it."""

import math

import pytest

from blackjack import InputError, compare, plan, simulate
from tests.support import DATA, run

GAME = {"ramp": "1:2,2:4,3:8,4:12", "indices": DATA / "illustrious-18-fab-4.csv"}
PLAN = {"bankroll": 20_000, "rounds": 1_000_000, "seed": 1}


@pytest.mark.parametrize(
    ("miss_rate", "ev", "error", "sd", "mean_bet"),
    [(0, 0.02107, 0.0002, 3.841, 2.090), (0.1, 0.01759, 0.00016, 3.877, 2.094)],
)
def test_the_figures_are_an_independent_simulators(miss_rate, ev, error, sd, mean_bet):
    found = simulate("LS", 5_000_000, miss_rate=miss_rate, seed=1, **GAME)
    assert abs(found.ev - ev) < 3 * math.hypot(error, found.stderr) < 0.001
    assert (found.sd, found.mean_bet) == pytest.approx((sd, mean_bet), rel=0.005)


@pytest.mark.parametrize(
    "game",
    [
        {"rules": "downtown", "deviations": True},
        {"rules": "1D pitch", "count": "ko", "indices": "top:20", "others": 2},
    ],
    ids=["hi-lo", "ko at pitch"],
)
def test_with_slips_it_meets_the_plain_average(game):
    game |= {"ramp": "2:4,4:8", "miss_rate": 0.25}
    clean = simulate(rounds=2_000_000, seed=1, **game)
    raw = simulate(rounds=30_000_000, seed=2, raw=True, **game)
    assert abs(clean.ev - raw.ev) < 3 * math.hypot(clean.stderr, raw.stderr) < 0.003
    flawless = simulate(rounds=2_000_000, seed=1, **game | {"miss_rate": 0})
    assert flawless.ev - clean.ev > 0.003


def test_a_rate_of_0_changes_nothing():
    assert simulate(rounds=50_000, seed=1, miss_rate=0, **GAME) == simulate(
        rounds=50_000, seed=1, **GAME
    )


def test_a_plan_gives_both_figures_and_can_be_sized_for_either():
    sized, unsized = (
        plan("6D LS min 10", miss_rate=0.15, size_for_slips=is_sized, spread=40, **PLAN)
        for is_sized in (True, False)
    )
    assert unsized.ramp == plan("6D LS min 10", spread=40, **PLAN).ramp != sized.ramp
    assert unsized.flawless.win_per_hour == pytest.approx(unsized.win_per_hour)
    assert sized.as_played.win_per_hour == pytest.approx(sized.win_per_hour)
    assert sized.as_played.risk_of_ruin <= sized.risk < unsized.as_played.risk_of_ruin
    assert sized.as_played.win_per_hour < 0.85 * sized.flawless.win_per_hour


def test_other_slips_take_their_share_of_each_bet():
    made = plan("6D LS min 10", slip_cost=0.001, size_for_slips=False, **PLAN)
    wagered = simulate("6D LS min 10", ramp=made.ramp, indices="top:22", seed=1).mean_bet * 100
    lost = made.flawless.win_per_hour - made.as_played.win_per_hour
    assert lost == pytest.approx(0.001 * wagered, rel=0.02)


def test_a_simple_count_kept_well_beats_a_strong_one_kept_badly():
    def order(*rates):
        ranked = compare(count=["hi-lo", "halves"], miss_rate=rates, rounds=2_000_000, seed=1)
        assert ranked.cases[0].clearly_above
        return [case.name for case in ranked.cases]

    assert order(0, 0) == ["halves", "hi-lo"]
    assert order(0.01, 0.15) == ["hi-lo, missing 1%", "halves, missing 15%"]


@pytest.mark.parametrize("command", [["simulate", "--rounds", "50k"], ["trip", "--ramp", "2:4"]])
def test_a_result_names_the_rate_that_it_assumed(command):
    ran = run(*command, "--miss-rate", "5%", "--seed", 1)
    assert "5% of the cards missed" in ran.words


@pytest.mark.parametrize("rate", ["-1", "150%", "nan", "often"])
def test_a_rate_that_is_no_share_is_refused(rate):
    assert run("simulate", "--miss-rate", rate).refused("miss")


def test_rates_and_counts_must_pair_up():
    with pytest.raises(InputError, match="one for each of the 3 counts"):
        compare(count=["hi-lo", "ko", "zen"], miss_rate=[0.1, 0.2])
