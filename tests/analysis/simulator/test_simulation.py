import math
import os
import re
import shlex
import signal
import threading
from itertools import combinations_with_replacement

import numpy as np
import pytest

from blackjack import InputError, Rules, read_chart, simulate, table_value
from blackjack.analysis.counting.ramps import as_ramp
from blackjack.analysis.simulator.bets import best_ramp
from blackjack.analysis.simulator.risk import bankroll_quantile
from blackjack.analysis.simulator.totals import ALL_COUNTS, Totals, bets_of
from blackjack.engine.rules import PRESETS
from blackjack.report.figures import with_error
from tests.support import DATA, exit_code, in_terminal, reference, run, run_apart

RAMP = "2:2,3:4,4:6,5:8"
TABLES = PRESETS | {
    "22 pushes": Rules(house_22_pushes=True, resplit_aces=True),
    "early ten": Rules(decks=1, surrender="early-ten"),
    "odd": Rules(decks=2, surrender="early-ten", peek=False, house_22_pushes=True, charlie=6),
}


@pytest.mark.parametrize("table", TABLES)
def test_off_the_top_the_value_is_the_solvers(table):
    rules = TABLES[table].replace(penetration=0)
    result = simulate(rules, 3_000_000, seed=1)
    assert abs(result.flat_ev - table_value(rules).chart_ev) < 3.5 * result.flat_stderr
    assert result.flat_stderr < 4e-5
    assert result.ev == pytest.approx(result.mean_bet * result.flat_ev)
    assert result.mean_bet == (2 if rules.switch else 1)


@pytest.mark.parametrize("table", ["atlantic-city", "early ten", "odd"])
def test_so_it_is_with_the_luck_left_in(table):
    rules = TABLES[table].replace(penetration=0)
    raw = simulate(rules, 20_000_000, seed=1, raw=True)
    assert abs(raw.ev - table_value(rules).chart_ev) < 3.5 * raw.stderr < 0.0012


def test_a_users_chart_is_worth_what_the_solver_says(tmp_path):
    path = tmp_path / "timid.txt"
    path.write_text("12+ S S S S S S S S S S\nT,T P P P P P P P P P P\n")
    rules = Rules(penetration=0, hit_split_aces=True, resplit_aces=True, peek=False)
    chart = read_chart(path, rules=rules).chart
    result = simulate(rules, 5_000_000, chart=chart, seed=1)
    assert abs(result.ev - table_value(rules, chart).chart_ev) < 3.5 * result.stderr < 0.0005


@pytest.mark.parametrize(("rounds", "raw"), [(150_000_000, True), (6_000_000, False)])
def test_the_figures_are_freebjs(rounds, raw):
    """FreeBJ (kevin-lesenechal/freebj), over 600 million rounds of the standard table."""
    result = simulate(rounds=rounds, count="hi-lo", ramp=RAMP, seed=1, bankroll=1000, raw=raw)
    assert abs(result.flat_ev + 0.004287) < 3 * math.hypot(result.flat_stderr, 0.000047) < 0.0004
    assert abs(result.ev - 0.00404) < 3 * math.hypot(result.stderr, 0.0001) < 0.0008
    assert (result.sd, result.mean_bet) == pytest.approx((2.2908, 1.4584), rel=0.002)
    assert result.n0 == pytest.approx((result.sd / result.ev) ** 2)
    assert result.score == pytest.approx(1e6 / result.n0)
    assert result.risk_of_ruin == pytest.approx(math.exp(-2000 * result.ev / result.sd**2))


def flags_of(row):
    return [
        str(DATA / word) if word.endswith(".csv") else word for word in shlex.split(row["flags"])
    ]


@pytest.mark.parametrize("row", reference("full-table.csv"), ids=lambda row: row["flags"])
def test_full_tables_as_an_independent_simulator_found_them(row):
    result = run("simulate", *flags_of(row), "--rounds", "4M", "--seed", 1, "--json").json
    assert abs(result["ev"] - float(row["ev"])) < 3 * math.hypot(
        result["stderr"], float(row["stderr"])
    )
    assert result["stderr"] < float(row["stderr"])
    for key in ("sd", "mean_bet", "played"):
        assert result[key] == pytest.approx(float(row[key]), rel=0.003)
    if row["trip_rounds"]:
        # That simulator played on until nothing was left, and a trip ends once the least bet is not
        # covered. Results come in halves, so the two stop together if a trip brings this much more.
        least_bet = 3 if "-99:3x1" in row["flags"] else 1
        bankroll = int(row["trip_bankroll"]) + least_bet - 0.25
        trip = ["--hours", int(row["trip_rounds"]) / 100, "--bankroll", bankroll]
        trip += ["--rounds-per-hour", 100]
        ruin = run("trip", *flags_of(row), *trip, "--bet", 1, "--seed", 1, "--json").json
        assert ruin["chance_of_ruin"] == pytest.approx(float(row["chance_of_ruin"]), abs=0.01)


@pytest.mark.parametrize(
    "game",
    [
        {"rules": "downtown", "deviations": True, "ramp": RAMP},
        {"rules": "1D 90% ES", "count": "ko", "indices": "top:30", "ramp": "2:4,4:8"},
    ],
    ids=["hi-lo", "ko"],
)
def test_with_a_count_it_meets_the_plain_average(game):
    clean = simulate(rounds=2_000_000, seed=1, **game)
    raw = simulate(rounds=40_000_000, seed=2, raw=True, **game)
    assert abs(clean.ev - raw.ev) < 3 * math.hypot(clean.stderr, raw.stderr) < 0.006
    assert clean.sd == pytest.approx(raw.sd, rel=0.003)
    edges = {at.count: at for at in raw.by_count}
    for at in clean.by_count:
        if at.frequency > 0.02:
            other = edges[at.count]
            assert abs(at.ev - other.ev) < 4 * math.hypot(at.stderr, other.stderr)
            assert at.frequency == pytest.approx(other.frequency, rel=0.02)


@pytest.mark.parametrize(
    "game",
    [{"raw": True}, {}, {"others": 2, "indices": "i18", "leave_at": -2, "estimate": "half"}],
    ids=["raw", "alone", "in company"],
)
def test_the_error_is_as_large_as_the_scatter_between_seeds(game):
    results = [simulate("downtown", 150_000, ramp=RAMP, seed=seed, **game) for seed in range(24)]
    for figure, error in (("ev", "stderr"), ("mean_bet", "mean_bet_stderr")):
        scatter = np.std([getattr(result, figure) for result in results], ddof=1)
        assert 0.65 < scatter / np.mean([getattr(result, error) for result in results]) < 1.4


def test_two_hands_vary_as_published():
    """The Wizard of Odds: a variance of 1.312 a hand, and a covariance of 0.487."""
    result = simulate("H17 LS RSA CSM", 4_000_000, ramp={-99: "2x1"}, seed=1)
    (at,) = result.by_count
    assert (at.hands, result.hands, result.mean_bet) == (2, {-99: 2}, 2)
    assert at.variance == pytest.approx(2 * 1.312 + 2 * 0.487, rel=0.006)
    assert at.ev == pytest.approx(result.ev / 2)


def test_among_others_a_watched_round_has_no_value():
    result = simulate(rounds=200_000, ramp="-99:0,1:1", others=1, seed=1)
    watched = [at for at in result.by_count if at.count < 1]
    assert {(at.hands, at.ev, at.variance) for at in watched} == {(0, None, None)}
    assert result.played == pytest.approx(1 - sum(at.frequency for at in watched))
    assert result.flat_ev is None


def test_a_ramp_bets_from_each_count_upward():
    bets = dict(zip(ALL_COUNTS, bets_of(as_ramp("2:2, 5: 2 x $1,000,6:9")), strict=True))
    assert [bets[count] for count in (-9, 1, 2, 4, 5, 99)] == [1, 1, 2, 2, 1000, 9]


def test_a_ramp_in_money_shows_its_lowest_bet():
    args = ["simulate", "--ramp", "1:30,2:60", "--rounds", "100k", "--seed", 1]
    ran = run(*args)
    assert "Bets: 1 below +1, 30 from +1, 60 from +2." in ran.words
    assert "spread of 1 to 60" in ran.err
    ran = run(*args, "--min-bet", 15)
    assert ("Bets: 15 below +1" in ran.words, ran.err) == (True, "")
    in_money = run(*args, "--min-bet", 15, "--json").json
    in_units = simulate(rounds=100_000, ramp="1:2,2:4", seed=1)
    assert (in_money["ev"], in_money["lowest_bet"]) == (pytest.approx(15 * in_units.ev), 15)


def test_the_table_by_count_leaves_no_round_out():
    out = run("simulate", "--ramp", RAMP, "--rounds", "5M", "--seed", 1).out
    rows = re.findall(r"^ *([-+]?\d+(?: and \w+)?) +([\d.]+)% .* ([-+]\d+)%$", out, re.MULTILINE)
    assert (rows[0][0].endswith("and below"), rows[-1][0].endswith("and above")) == (True, True)
    assert sum(float(share) for _, share, _ in rows) == pytest.approx(100, abs=0.5)
    assert sum(int(won) for *_, won in rows) == pytest.approx(100, abs=4)


def test_certain_ruin_is_said_to_take_for_ever():
    words = run("simulate", "--bankroll", 100, "--rounds", "100k").words
    assert "Risk of ruin 100% of 100, if you play for ever" in words


def test_deviations_leave_a_users_wrong_cells_wrong(text_file):
    chart = text_file("hard 16 S S S S S S S S S S\nhard 13 H H H H H H H H H H\n")
    flags = ["--rounds", "500k", "--seed", 1, "--deviations", "--penetration", 0]
    cost = sum(m["cost"] for m in run("edge", "--chart", chart, "--json").json["mistakes"])
    mine, best = (run("simulate", *flags, *own, "--json").json for own in (["--chart", chart], []))
    assert best["ev"] - mine["ev"] == pytest.approx(cost, rel=0.06)
    assert "in the cells that it has right" in run("simulate", *flags, "--chart", chart).words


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
    assert merit(
        bets_of(best_ramp(Totals(rounds[None], wins[None], squares[None]), 6))[at]
    ) == pytest.approx(best)


def test_sums_are_exact_at_a_hundred_billion_rounds():
    rounds, wins = np.zeros((2, 100, len(ALL_COUNTS)))
    rounds[:, 0] = 1_000_000_000
    rounds[0, 0] += 1
    wins[0, 0] = 1
    totals, bets = Totals(rounds, wins, rounds), bets_of(as_ramp({-999: 1000}))
    assert totals.win(bets).mean == pytest.approx(1000 / (10**11 + 1), rel=1e-12)
    assert totals.square(bets).mean == pytest.approx(1000**2, rel=1e-12)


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
    for seed in range(4):
        out = run("simulate", *flags, "--seed", seed, "--bankroll", 10).out
        assert "±" not in out
        assert "no figure" in out or "too few rounds" in out


def test_what_has_no_value_is_null():
    flags = ["--rounds", "1M", "--rules", "classic", "--json"]
    answer = run("simulate", *flags).json
    assert [answer[key] for key in ("n0", "score", "risk_of_ruin", "ramp")] == [None] * 4
    assert run("simulate", *flags, "--bankroll", 100).json["risk_of_ruin"] == 1


def test_the_report_in_an_ascii_terminal():
    args = ["--rounds", "2M", "--ramp", "1:20", "--bankroll", 5000, "--seed", 1]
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
        ("--ramp", "2:4x5", "1 to 3"),
        ("--leave-at", "0", "every shoe at once"),
        ("--ace-side-count", "nan", "ace side count"),
        ("--indices", "i81", 'Did you mean "i18"'),
        ("--estimate", "rough", "quarter"),
        ("--threads", "0", "threads must"),
    ],
)
def test_bad_options(flag, value, word):
    assert run("simulate", flag, value).refused(word)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--others 6 --ramp 2:2x2", "7 boxes"),
        ("--min-bet 15 --ramp 2:2", "minimum of 15"),
        ("--max-bet 5 --ramp 2:8", "maximum of 5"),
        ("--count ko --indices i18", "top:18"),
        ("--deviations --indices i18", "only one"),
    ],
)
def test_options_that_do_not_go_together(flags, words):
    assert run("simulate", *flags.split()).refused(words)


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
