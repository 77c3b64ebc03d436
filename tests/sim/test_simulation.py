import math
import os
import signal
import threading
from itertools import combinations_with_replacement

import numpy as np
import pytest

from blackjack import InputError, Rules, read_chart, simulate, table_value
from blackjack.engine.rules import PRESETS
from blackjack.sim import kernel
from blackjack.sim.bets import ALL_COUNTS, best_ramp, bets_of
from blackjack.sim.outlook import bankroll_quantile
from blackjack.sim.payouts import outcome_values
from blackjack.sim.statistics import Totals
from blackjack.wording.figures import with_error
from tests.support import exit_code, in_terminal, run, run_apart

RAMP = "2:2,3:4,4:6,5:8"


@pytest.mark.parametrize("preset", PRESETS)
def test_off_the_top_the_value_is_the_solvers(preset):
    rules = Rules.preset(preset).replace(penetration=0)
    result = simulate(rules, 20_000_000, seed=1)
    assert abs(result.ev - table_value(rules).chart_ev) < 3.5 * result.stderr < 0.0012


@pytest.mark.parametrize(
    "rules",
    [
        Rules(house_22_pushes=True, resplit_aces=True),
        Rules(decks=1, surrender="early-ten"),
        Rules(decks=2, surrender="early-ten", peek=False, house_22_pushes=True, charlie=6),
    ],
)
def test_so_it_is_with_early_ten_and_a_22_that_pushes(rules):
    rules = rules.replace(penetration=0)
    result = simulate(rules, 20_000_000, seed=1)
    assert abs(result.ev - table_value(rules).chart_ev) < 3.5 * result.stderr < 0.0012


def test_a_users_chart_is_worth_what_the_solver_says(tmp_path):
    path = tmp_path / "timid.txt"
    path.write_text("12+ S S S S S S S S S S\nT,T P P P P P P P P P P\n")
    rules = Rules(penetration=0, hit_split_aces=True, resplit_aces=True, peek=False)
    chart = read_chart(path, rules=rules).chart
    result = simulate(rules, 5_000_000, chart=chart, seed=1)
    assert abs(result.ev - table_value(rules, chart).chart_ev) < 3.5 * result.stderr < 0.004


def test_the_figures_are_freebjs():
    """FreeBJ (kevin-lesenechal/freebj), over 600 million rounds of the standard table."""
    result = simulate(rounds=150_000_000, count="hi-lo", ramp=RAMP, seed=1, bankroll=1000)
    assert abs(result.flat_ev + 0.004287) < 3 * math.hypot(result.flat_stderr, 0.000047) < 0.0004
    assert abs(result.ev - 0.00404) < 3 * math.hypot(result.stderr, 0.0001) < 0.0008
    assert (result.sd, result.mean_bet) == pytest.approx((2.2908, 1.4584), rel=0.002)
    assert result.n0 == pytest.approx((result.sd / result.ev) ** 2)
    assert result.score == pytest.approx(1e6 / result.n0)
    assert result.risk_of_ruin == pytest.approx(math.exp(-2000 * result.ev / result.sd**2))


def test_the_error_is_as_large_as_the_scatter_between_seeds():
    results = [simulate("downtown", 200_000, ramp=RAMP, seed=seed) for seed in range(16)]
    scatter = np.std([result.mean_bet for result in results], ddof=1)
    assert 0.6 < scatter / np.mean([result.mean_bet_stderr for result in results]) < 1.6


def test_threads_change_nothing():
    runs = [simulate(rounds=1_234_567, ramp="best", seed=7, threads=n) for n in (1, 2, 5)]
    assert runs[0] == runs[1] == runs[2] != simulate(rounds=1_234_567, ramp="best", seed=8)
    assert runs[0].rounds == 1_234_567


def test_watched_rounds_count_with_a_bet_of_zero():
    result = simulate(rounds=500_000, ramp="-99:0,1:1", seed=1)
    played = [at for at in result.by_count if at.count >= 1]
    assert result.mean_bet == pytest.approx(sum(at.frequency for at in played))
    assert result.ev == pytest.approx(sum(at.frequency * at.ev for at in played))


@pytest.mark.parametrize("seed", range(5))
def test_no_rising_ramp_beats_the_best(seed):
    rng, at = np.random.default_rng(seed), np.searchsorted(ALL_COUNTS, range(-1, 5))
    rounds, wins, squares = np.zeros((3, len(ALL_COUNTS)))
    rounds[at] = rng.integers(1000, 9000, len(at))
    wins[at] = rounds[at] * (np.linspace(-0.01, 0.03, len(at)) + rng.normal(0, 0.008, len(at)))
    squares[at] = rounds[at] * rng.uniform(1.2, 1.5, len(at))

    def merit(bets):
        mean = bets @ wins[at] / rounds.sum()
        return mean / math.sqrt(bets**2 @ squares[at] / rounds.sum() - mean**2)

    best = max(
        merit(np.array(bets)) for bets in combinations_with_replacement(range(1, 7), len(at))
    )
    assert merit(bets_of(best_ramp(rounds, wins, squares, 6))[at]) == pytest.approx(best)


def test_sums_are_exact_at_a_hundred_billion_rounds():
    tallies = np.zeros((100, kernel.COUNTS, kernel.OUTCOMES), np.int64)
    tallies[:, 0, kernel.EVEN + 2] = tallies[:, 0, kernel.EVEN - 2] = 500_000_000
    tallies[0, 0, kernel.EVEN + 2] += 1
    result = Totals(tallies, outcome_values(Rules())).summary(0, {-999: 1000}, None, counted=False)
    assert result.rounds == 10**11 + 1
    assert (result.ev, result.sd) == pytest.approx((1000 / (10**11 + 1), 1000), rel=1e-12)


def test_the_outlook_allows_for_ruin():
    rng = np.random.default_rng(1)
    paths = 30 + rng.normal(0.02, 1, (4000, 1500)).cumsum(axis=1)
    ends = np.where(paths.min(axis=1) <= 0, 0, paths[:, -1])
    for share in (0.1, 0.5, 0.9):
        assert bankroll_quantile(0.02, 1, 30, 1500, share) == pytest.approx(
            np.quantile(ends, share), abs=3
        )


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (0.0040412, 0.00031, "0.0040 ± 0.0003"),
        (0.0040412, 0.00012, "0.00404 ± 0.00012"),
        (321456, 41000, "320,000 ± 40,000"),
    ],
)
def test_no_more_digits_than_the_error_supports(value, error, text):
    assert with_error(value, error) == text


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [("1", 1), ("2e3", 2000), ("1.5k", 1500), ("1,000", 1000), ("0.01M", 10000)],
)
def test_rounds_as_people_write_them(typed, rounds):
    assert run("simulate", "--rounds", typed, "--json").json["rounds"] == rounds
    assert f"{rounds:,} rounds" in run("simulate", "--rounds", typed, "--ramp", "best").out


@pytest.mark.parametrize("flags", [["--rounds", 2], ["--rounds", 5000, "--ramp=-99:0"]])
def test_no_figure_is_given_with_an_error_of_zero(flags):
    for seed in range(8):
        out = run("simulate", *flags, "--seed", seed, "--bankroll", 10).out
        assert "±" not in out
        assert "no figure" in out or "too few rounds" in out


def test_what_has_no_value_is_null():
    flags = ["--rounds", "1M", "--rules", "classic", "--json"]
    answer = run("simulate", *flags).json
    assert [answer[key] for key in ("n0", "score", "risk_of_ruin", "ramp")] == [None] * 4
    assert run("simulate", *flags, "--bankroll", 100).json["risk_of_ruin"] == 1


def test_the_report_in_an_ascii_terminal():
    args = ["--rounds", "10M", "--ramp", "1:20", "--bankroll", 5000, "--seed", 1]
    out = run_apart("simulate", *args, PYTHONIOENCODING="ascii").out
    for words in ("Win an hour", "SCORE", "Risk of ruin", "At flat bets", "by true count", "hours"):
        assert words in out
    assert "?" not in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("flag", "value", "word"),
    [
        ("--rounds", "0", "whole number"),
        ("--rounds", "1,5", "whole number"),
        ("--rounds", "1e30", "rounds must"),
        ("--ramp", "2-4", "count:units"),
        ("--ramp", "2:-1", "count:units"),
        ("--ramp", "2:2,2:3", "two bets"),
        ("--count", "hilo", 'Did you mean "hi-lo"'),
        ("--count", "1 2 3", "ten tags"),
        ("--count", "0 0 0 0 0 0 0 0 0 0", "all the same"),
        ("--spread", "4", "--ramp best"),
        ("--bankroll", "nan", "above 0"),
        ("--threads", "0", "threads must"),
    ],
)
def test_bad_options(flag, value, word):
    assert run("simulate", flag, value).refused(word)


def test_the_library_refuses_bad_arguments():
    with pytest.raises(InputError):
        simulate(rounds=1.5)


def test_a_stop_keeps_the_rounds_done():
    stop = threading.Event()
    result = simulate(rounds=10**12, progress=lambda done: done and stop.set(), stop=stop)
    assert 0 < result.rounds < 10**12


def test_ctrl_c_reports_the_rounds_done():
    child = in_terminal("simulate", "--rounds", "1e12")
    child.expect("1,000,000,000,000 rounds")  # the progress bar
    os.kill(child.pid, signal.SIGINT)
    assert exit_code(child) == 130
    assert "Stopped after" in child.before
    assert "Value a round" in child.before
