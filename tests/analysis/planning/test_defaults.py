"""What is said of someone's money when they give no more than they must."""

import math
import re

import pytest

from blackjack import Dealer, Shark, compare, load_rules, plan, simulate, trip
from blackjack.analysis.counting.edges import can_be_beaten
from blackjack.analysis.counting.systems import HI_LO, as_system
from tests.support import DATA, run

QUICK = ["--rounds", "500k", "--seed", 1]
PLAN = ["plan", "--bankroll", 20_000, "--min-bet", 10, *QUICK]
KILBY = [209, 139, 105, 84, 70, 60, 52]


@pytest.mark.parametrize(("others", "speed"), [(None, 100), *enumerate(KILBY)])
def test_the_speed_goes_by_the_players(others, speed):
    game = {"bankroll": 9000, "rounds": 20_000, "seed": 1, "others": others, "indices": "none"}
    usual, told = plan("min 10", **game), plan("min 10", **game, rounds_per_hour=50)
    assert (usual.rounds_per_hour, told.rounds_per_hour) == (speed, 50)
    assert usual.win_per_hour / told.win_per_hour == pytest.approx(speed / 50)
    assert f" {speed} rounds an hour" in usual.assumed


def test_trips_comparisons_and_sessions_have_the_same_speed():
    assert trip(hours=2, others=6, seed=1).rounds == 104
    cases = compare(others=[0, 6], rounds=20_000, seed=1).cases
    assert {it.name: it.rounds_per_hour for it in cases} == {"0 others": 209, "6 others": 52}
    session = ["sessions", "add", "--hours", 1, "--net", 0, "--bet", 10]
    run(*session)
    run("settings", "--others", 6)
    run(*session)
    run("settings", "--others", "any")
    run(*session)
    first, full, last = (it["sd"] for it in run("sessions", "--json").json["sessions"])
    assert (full / first, last) == (pytest.approx(math.sqrt(0.52), rel=0.005), first)


def test_leaving_a_shoe_takes_time():
    """An independent simulator wins 0.04670 ± 0.00052, and leaves before 11.88% of rounds."""
    game = {"ramp": "1:2,2:4,3:8,4:12", "indices": DATA / "illustrious-18-fab-4.csv", "seed": 1}
    found = simulate("LS", 3_000_000, leave_at=-1, **game)
    assert found.ev == pytest.approx(0.04670, abs=3 * math.hypot(0.00052, found.stderr))
    assert (found.sd, found.mean_bet) == pytest.approx((4.965, 2.888), rel=0.005)
    assert found.shoes_left == pytest.approx(0.1188, abs=0.001)
    assert found.rounds_per_hour == pytest.approx(60 / (0.6 + 5 * 0.1188), abs=0.3)
    at_once = simulate("LS", 3_000_000, leave_at=-1, move_minutes=0, **game)
    assert (at_once.ev, at_once.rounds_per_hour) == (found.ev, 100)
    assert trip("LS", hours=2, leave_at=-1, **game).rounds == pytest.approx(100, abs=1)


def test_a_plan_plays_the_best_22_within_a_spread_of_12_and_says_where_that_binds():
    usual = run(*PLAN, "--json").json
    assert usual == run(*PLAN, "--indices", "top:22", "--spread", 12, "--json").json
    assert usual["bets"][-1]["bet"] == 120
    assert "The spread of 12 caps the top bet" in run(*PLAN).words
    assert "caps" not in run(*PLAN, "--max-bet", 100).words
    assert "caps" not in run(*PLAN, "--spread", 1000).words
    assert run(*PLAN, "--rules", "double-exposure").code == 0


def test_a_side_count_of_aces_is_only_for_counts_that_leave_the_ace_out():
    counts = ["compare", "--count", "hi-lo", "--count", "hi-opt-2", *QUICK]
    plain, with_aces = (
        {it["name"]: it["score"] for it in run(*counts, *flags, "--json").json["cases"]}
        for flags in ([], ["--ace-side-count", 2])
    )
    assert with_aces["hi-lo"] == plain["hi-lo"]
    assert with_aces["hi-opt-2"] > plain["hi-opt-2"]
    assert "only for Hi-Opt II" in run(*counts, "--ace-side-count", 2).words


def test_what_is_saved_for_one_count_gives_it_no_lead_over_another():
    counts = ["compare", "--count", "hi-lo", "--count", "zen", *QUICK]
    before = run(*counts).out
    run("settings", "--indices", "i18", "--leave-at", -1)
    assert run(*counts).out == before


def test_what_is_saved_and_printed_has_the_risk_that_the_bets_really_have():
    flags = ["--bankroll", 2000, "--min-bet", 25, "--indices", "i18", "--rounds", "2M", "--seed", 1]
    found = run("plan", *flags, "--save", "--json").json
    risk = math.exp(-2 * found["win_per_hour"] * 2000 / found["sd_per_hour"] ** 2)
    assert risk == pytest.approx(0.81, abs=0.02)
    for command in ("card", "settings"):
        assert f"its risk of ruin is {risk:.0%}, which is more than you asked" in run(command).words
    assert run("settings", "--json").json["plan"]["risk_of_ruin"] == pytest.approx(risk)


@pytest.mark.parametrize(
    ("change", "undone", "named"),
    [
        ("--others 2", "--others any", "other players and speed"),
        ("--decks 8", "--decks 6", "table"),
        ("--indices none", "--indices top:22", "indices"),
        ("--count ko", None, "count and bets"),
    ],
)
def test_a_plan_whose_game_is_changed_is_kept_as_out_of_date(change, undone, named):
    found = run(*PLAN, "--save", "--json").json
    assert f"out of date: you have changed its {named}." in run("settings", *change.split()).words
    card = run("card").words
    assert ("out of date" in card, "risk of ruin" in card) == (True, False)
    assert "out of date" in run("sessions", "add", "--hours", 1, "--net", 0).words
    assert run("sessions", "--json").json["expected"] == pytest.approx(found["win_per_hour"])
    if undone:
        assert "its risk of ruin is" in run("settings", *undone.split()).words


@pytest.mark.parametrize("sign", ["6D H17 6:5 CSM $15", "8D H17 6:5 50% $15", "6D min 15 max 20"])
def test_a_game_that_cannot_be_beaten_gets_no_rising_bets(sign):
    assert "Bets: flat, 15 a round. Counting does not beat" in run("card", "--rules", sign).words
    assert "does not beat" in str(run("train", "bets", "--rules", sign, typed="q"))


@pytest.mark.parametrize("sign", ["6D H17", "2D H17 6:5 50%", "1D H17 6:5 75%", "spanish-21"])
def test_the_rough_test_of_that_agrees_with_the_simulator(sign):
    found = plan(sign, bankroll=10**6, rounds=2_000_000, seed=1)
    assert can_be_beaten(load_rules(sign), HI_LO) == (found.win_per_hour > 0)


def test_bets_are_not_said_to_leave_the_edge_alone_where_they_go_to_two_hands():
    one, two = (run("simulate", "--ramp", ramp, *QUICK).words for ramp in ("2:4", "2:2x4"))
    assert ("do not change it" in one, "do not change it" in two) == (True, False)


def test_a_side_bet_is_not_to_be_made_from_a_count_that_hardly_comes():
    for name in ("21+3", "perfect-pairs", "royal-match", "match-the-dealer"):
        found = run("side-bet", name, "--count", "hi-lo", "--decks", 2, "--seed", 1, "--json").json
        assert found["trigger"] is None or found["made"] > 0.001


def test_an_amount_is_the_same_wherever_it_is_typed():
    run("sessions", "add", "--hours", 1, "--net", "1.200", "--bet", "1.200")
    (session,) = run("sessions", "--json").json["sessions"]
    assert (session["net"], session["game"][-11:]) == (1200, "flat, 1,200")
    assert run("rules", "--rules", "min 1.200", "--json").json["min_bet"] == 1200
    assert run("trip", "--hours", "1.250", "--bet", "1,2k", "--json").json["rounds"] == 125


def test_the_house_can_always_pay_but_at_charlie():
    dealer = Dealer("standard", Shark("Ann"), cards="6 T 5 8 9")
    dealer.player.tokens = 1_000_000
    assert (dealer.play_round(5000).net, dealer.house.tokens) == (10_000, -9000)
    charlie = Dealer()
    charlie.player.tokens = 1_000_000
    assert not charlie.place_bet(5000)


@pytest.mark.parametrize(("decks", "start"), [(1, 18), (2, 17), (4, 14), (6, 10), (8, 6)])
def test_kiss_starts_where_renzey_has_it(decks, start):
    assert as_system("kiss-3").start(load_rules(f"{decks}D")) == start


def test_another_start_moves_every_count_and_no_figure():
    game = {"count": "ko", "indices": "top:10", "rounds": 300_000, "seed": 1}
    usual = simulate(ramp={-4: 2, 4: 8}, leave_at=-25, **game)
    moved = simulate(ramp={16: 2, 24: 8}, leave_at=-5, start=0, **game)
    assert moved.ev == pytest.approx(usual.ev)
    assert [at.count - 20 for at in moved.by_count] == [at.count for at in usual.by_count]
    assert run("simulate", "--count", "hi-lo", "--start", 5).refused("must start at 0")


def test_saved_bets_follow_a_new_start():
    bets = run(*PLAN, "--count", "ko", "--save", "--json").json["bets"]
    shown = run("settings", "--start", 0).words
    assert f"from {bets[1]['count'] + 20:+}," in shown
    assert "out of date" not in shown
    assert "it starts at 0" in run("card").words
    assert "changed its table." in run("settings", "--decks", 8).words
    assert run("settings", "--leave-at", 0).refused("would leave every shoe at once")
    assert "Start" not in run("settings", "--count", "hi-lo").words


def test_the_timed_deck_names_one_start():
    words = run("train", "countdown", "--count", "red-7", typed="q").words
    assert set(re.findall(r"starts? (?:at|from) ([-+]?\d+)", words, re.I)) == {"0"}


@pytest.mark.parametrize("cards", ["A 7", "7 A"])
def test_a_free_soft_18_hits_a_nine_in_either_order(cards):
    assert run("hand", cards, 9, "--rules", "free-bet", "--free", "--json").json["best"] == "hit"
