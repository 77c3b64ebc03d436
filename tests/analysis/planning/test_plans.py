import math
import re
import threading
from itertools import combinations_with_replacement

import numpy as np
import pytest

from blackjack import plan
from blackjack.analysis.counting.ramps import as_ramp
from blackjack.analysis.planning.best_bets import Bounds, best_bets
from blackjack.analysis.simulator.run_cache import RunCache
from blackjack.analysis.simulator.totals import ALL_COUNTS, Totals, bets_of
from tests.support import play_saved, run, stats

GAME = ["--rules", "H17 LS RSA", "--others", 3, "--indices", "i18+fab4", "--estimate", "half"]
LIMITS = ["--min-bet", 15, "--max-bet", 150]
QUICK = ["--rounds", "500k", "--seed", 1, *LIMITS]


def test_it_beats_the_plan_to_beat_and_its_bets_bear_that_out():
    """An independent simulator's plan for this game wins 39.28 ± 0.12 an hour, at a 1.9% risk."""
    aim = ["--bankroll", "20,000", "--risk", "2%", "--two-hands-at", 2, "--chip", 5]
    aim += ["--rounds-per-hour", 100]
    plan = run("plan", *GAME, *aim, "--min-bet", 15, "--max-bet", 150, "--seed", 1, "--json").json
    assert plan["win_per_hour"] > 39.28
    assert plan["win_stderr"] < 0.01 * plan["win_per_hour"]
    assert plan["meets_risk"]
    assert plan["risk_of_ruin"] <= 0.02
    assert plan["bankroll_needed"] <= 20_000

    first, *higher = plan["bets"]
    totals = [step["hands"] * step["bet"] for step in plan["bets"]]
    assert totals == sorted(totals)
    assert all(step["hands"] == 1 + (step["count"] >= 2) for step in plan["bets"])
    assert all(step["bet"] in range(15, 151, 5) for step in plan["bets"])
    steps = [f"{step['count']}:{step['hands']}x{step['bet']}" for step in higher]
    ramp = ",".join([f"-99:{first['bet']}", *steps])
    again = ["--rounds", "5M", "--seed", 2, "--bankroll", 20_000, "--json"]
    afresh = run("simulate", *GAME, f"--ramp={ramp}", *again).json
    error = math.hypot(100 * afresh["stderr"], plan["win_stderr"])
    assert 100 * afresh["ev"] == pytest.approx(plan["win_per_hour"], abs=3 * error)
    assert 10 * afresh["sd"] == pytest.approx(plan["sd_per_hour"], rel=0.005)
    assert afresh["risk_of_ruin"] == pytest.approx(plan["risk_of_ruin"], rel=0.06)


@pytest.mark.parametrize("seed", range(12))
def test_no_rising_bets_do_much_better(seed):
    rng, at = np.random.default_rng(seed), np.searchsorted(ALL_COUNTS, range(5))
    rounds, wins, squares = np.zeros((3, 1, len(ALL_COUNTS)))
    rounds[0, at] = [7000, 1200, 800, 500, 500]
    wins[0, at] = rounds[0, at] * (np.linspace(-0.006, 0.03, 5) + rng.normal(0, 0.002, 5))
    squares[0, at] = rounds[0, at] * 1.3
    bounds = Bounds(rng.integers(2000, 12000), 0.05, 10, 100, 5)

    def figures(bets):
        win = bets @ wins[0, at] / 10_000
        return win, np.exp(
            -2 * win * bounds.bankroll / (bets**2 @ squares[0, at] / 10_000 - win**2)
        )

    all_wins, risks = figures(np.array(list(combinations_with_replacement(range(10, 101, 5), 5))))
    win, risk = figures(
        bets_of(best_bets(Totals(rounds, wins, squares), as_ramp("-99:10"), bounds))[at]
    )
    if risks.min() <= 0.05:
        assert risk <= 0.05
        assert win >= 0.99 * all_wins[risks <= 0.05].max()
    else:
        assert risk == pytest.approx(risks.min())


def test_a_risk_out_of_reach_is_said_with_the_bankroll_that_would_meet_it():
    short = run("plan", *QUICK, "--bankroll", 2000, "--json").json
    needed = short["bankroll_needed"]
    assert (short["meets_risk"], short["risk_of_ruin"] > 0.05) == (False, True)
    assert f"a bankroll of {needed:,} would do it" in run("plan", *QUICK, "--bankroll", 2000).words
    assert run("plan", *QUICK, "--bankroll", needed, "--json").json["meets_risk"]
    assert not run("plan", *QUICK, "--bankroll", 0.99 * needed, "--json").json["meets_risk"]


@pytest.mark.parametrize("table", ["6:5", "CSM"])
def test_a_game_that_cannot_be_beaten(home, table):
    args = ["plan", *QUICK, "--rules", table, "--bankroll", 10**6]
    assert "cannot be beaten" in run(*args).out
    plan = run(*args, "--json").json
    assert [plan[key] for key in ("meets_risk", "bankroll_needed", "n0")] == [False, None, None]
    assert plan["win_per_hour"] < 0
    assert run(*args, "--save").refused("nothing was saved")
    assert not home.exists()


@pytest.mark.parametrize("others", [0, 2])
def test_watching_until_a_count(others):
    plan = run(
        "plan", *QUICK, "--bankroll", 20_000, "--enter-at", 2, "--others", others, "--json"
    ).json
    assert plan["bets"][0] == {"count": 1, "hands": 0, "bet": 0}
    flat = run("simulate", *QUICK, "--others", others, "--ramp=-99:0,2:15", "--raw", "--json").json
    high = sum(at["frequency"] for at in flat["by_count"] if at["count"] >= 2)
    assert plan["played"] == pytest.approx(high, rel=0.04)


def test_a_count_that_never_comes():
    args = ["plan", *QUICK, "--bankroll", 100, "--enter-at", 99]
    assert "Too few rounds were played" in run(*args).out
    assert run(*args, "--json").json["played"] == 0


def test_a_saved_plan_is_what_other_commands_play():
    flags = ["--rounds", "2M", "--seed", 1, *LIMITS, "--count", "zen", "--bankroll", 30_000]
    plan = run("plan", *flags, "--save", "--json").json
    assert run("settings", "--json").json["ramp"] == plan["ramp"]
    ran = run("trip", "--hours", 1, "--seed", 1)
    assert "Count Zen" in ran.out
    won = float(re.search(r"you win ([\d.]+) on average", ran.words)[1])
    assert won == pytest.approx(plan["win_per_hour"], abs=0.5 + 3 * plan["win_stderr"])
    assert "Count Zen" not in run("trip", "--bet", 15).out


def test_a_saved_plan_seats_you_with_its_bankroll():
    assert run("plan", *QUICK, "--bankroll", "20,000", "--save").code == 0
    assert "Bankroll: 20,000 tokens." in run("play", typed="q").out


def test_who_has_played_keeps_their_tokens_and_can_buy_in_for_the_plan():
    play_saved("T 9 T T", "10 s")
    assert run("plan", *QUICK, "--bankroll", "20,000", "--save").code == 0
    out = run("play", "--judge", "count", typed="b q").out
    assert out.index("you can buy in") < out.index("Bankroll: 110 tokens.")
    assert stats()["bankroll"] == 20_000


def test_a_side_bet_is_priced_apart():
    args = ["plan", *QUICK, "--bankroll", 20_000, "--json"]
    with_one, without = (run(*args, "--rules", sign).json for sign in ("6D lucky ladies", "6D"))
    assert with_one | {"side_bets": []} == without
    assert [bet["trigger"] for bet in with_one["side_bets"]] == [6]


def test_a_run_that_is_stopped_again_and_again_ends_as_one_that_never_was():
    game, kept = {"bankroll": 9000, "rounds": 600_000, "seed": 1, "indices": "i18"}, RunCache()
    rounds = [0]
    while rounds[-1] < 600_000:
        stop = threading.Event()

        def progress(done, stop=stop):
            if done >= rounds[-1] + 200_000:
                stop.set()

        found = plan("min 10", **game, kept=kept, stop=stop, progress=progress, threads=2)
        rounds.append(found.rounds)
    assert (len(rounds), found) == (4, plan("min 10", **game))

    dealt, poorer = [], game | {"bankroll": 4000, "spread": 6}
    assert plan("min 5", **poorer, kept=kept, progress=dealt.append) == plan("min 5", **poorer)
    assert dealt == []


@pytest.mark.parametrize(
    ("decks", "cut", "count", "trigger", "figures"),
    [
        (6, 234, "hi-lo", 6, (0.0138, 0.050, 0.069)),
        (2, 78, "hi-lo", 8, (0.0308, 0.100, 0.309)),
        (6, 266, "0 1 1 1 1 1 1 1 1 -2", 9, (0.0295, 0.132, 0.391)),
    ],
)
def test_counting_lucky_ladies(decks, cut, count, trigger, figures):
    """By an independent simulator whose player only hits and stands, so a twentieth is allowed."""
    table = ["--decks", decks, "--penetration", f"{cut / 52 / decks - 0.001:.4f}", "--count", count]
    found = run("side-bet", "lucky-ladies", *table, "--seed", 1, "--json").json
    assert found["trigger"] == trigger
    assert (found["made"], found["edge"], found["win_per_100"]) == pytest.approx(figures, rel=0.05)
    assert found["perfect_win_per_100"] > found["win_per_100"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "--bankroll"),
        ("--bankroll 0", "above 0"),
        ("--bankroll 9 --risk 0", "not a risk"),
        ("--bankroll 9 --risk 100%", "not a risk"),
        ("--bankroll 9 --chip 0", "--chip"),
        ("--bankroll 20000 --min-bet 10 --max-bet 200 --chip 500", "with chips of 500"),
        ("--bankroll 9 --two-hands-at 2 --others 6", "7 boxes"),
    ],
)
def test_bad_options(flags, words):
    assert run("plan", *flags.split()).refused(words)
