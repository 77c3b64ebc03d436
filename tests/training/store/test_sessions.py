"""Real sessions: their log, its export, and the verdict."""

import csv
import datetime
import io
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from blackjack import load_rules, simulate
from blackjack.analysis.planning.trip import trip
from blackjack.analysis.sessions.session import Expectation, Session
from blackjack.analysis.sessions.verdict import path_of
from blackjack.training.progress.sessions import verdict
from blackjack.training.store.sessions import add_sessions
from blackjack.training.store.settings import SavedPlan, Settings
from tests.support import DATA, in_the_save, profile, run, run_apart, stats
from tests.training.store.logs import CLEAN, READ, logged, take_in


def test_an_export_of_thousands_comes_back_whole(text_file, tmp_path):
    rng, start = Random(1), datetime.date(2015, 1, 1).toordinal()
    notes = ["", "25", "-5", "Total", "a, b; c", "=1+1", "'quoted'", "漢" * 299, "two\nlines"]
    played = [
        Session(
            datetime.date.fromordinal(start + number // 2) if number % 50 else None,
            rng.choice([1 / 3, 2, 4.5]),
            rng.choice([-1200.5, 0, 50, 1.234e6]),
            *rng.choices(notes, k=2),
            Expectation("6 decks, bets of 10 to 100", rng.uniform(-30, 30), rng.uniform(99, 999)),
        )
        for number in range(3800)
    ]
    add_sessions(profile(saved=True), played)
    run("sessions", "--export", out := tmp_path / "out.csv")
    assert run("sessions", "import", out, "--profile", "Bo").code == 0
    ours, theirs = (run("sessions", "--json", *who).json for who in ([], ["--profile", "Bo"]))
    assert len(ours["sessions"]) == 3800
    assert theirs["sessions"] == [pytest.approx(it, abs=1e-6) for it in ours["sessions"]]
    assert "3,800" in run("sessions", "import", out).out
    assert len(logged()) == 3800


def test_an_export_has_nothing_that_a_terminal_would_obey(tmp_path):
    take_in(DATA / "logs" / "rebuys.csv")
    in_the_save("UPDATE sessions SET note = ?", "\x1b[2Jgone")  # as release 1.2.0 could save it
    run("sessions", "--export", out := tmp_path / "out.csv")
    assert "?[2Jgone" in out.read_text()


def test_two_imports_at_once_add_each_session_once(text_file):
    file = text_file(CLEAN)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: run_apart("sessions", "import", file, "--bet", 5), "ab"))
    assert ([ran.code for ran in runs], logged()) == ([0, 0], READ)


def test_notes_stay_text_through_an_export_and_back(tmp_path):
    note = '=HYPERLINK("x") [bold]a, b'
    run("sessions", "add", "--hours", 2, "--net", -50, "--bet", 10, "--note", note)
    assert "[bold]a," in run("sessions").out
    run("sessions", "--export", tmp_path / "out.csv")
    (row,) = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text()))
    assert row["note"] == f"'{note}"
    assert "Removed" in run("sessions", "remove", 1).out
    assert run("sessions", "remove", 1).refused("there is no session 1")
    take_in(tmp_path / "out.csv")
    assert run("sessions", "--json").json["sessions"][0]["note"] == note


def test_a_format_3_file_takes_sessions_and_keeps_the_rest(format_3, text_file):
    before = stats()
    take_in(text_file(CLEAN))
    assert (logged(), stats()) == (READ, before)


def test_the_verdict_in_words():
    """4,000 is expected, and 12,000 below that is 1.46 swings of 8,200: one in 14."""
    day = datetime.date(2025, 3, 4)
    plan = SavedPlan(Settings(), 40, 820, 100, 20_000, 0.1, day=day.toordinal())
    played = Session(day, 100, -8000, expectation=Expectation("", 40, 820))
    earlier = played._replace(date=datetime.date(2019, 1, 1))
    assert "Your bankroll is 20,000" in verdict([earlier], plan)[3]
    lines = verdict([played], plan)
    assert (
        lines[0] == "8,000 down after 100 hours, or worse, happens to 1 in 14 who play this plan."
    )
    assert "about 1,700 hours to tell skill from luck" in lines[2]
    assert "has become 12,000. Its risk is now 24%" in lines[3]


def test_one_career_in_ten_falls_below_its_band():
    rules, game = load_rules("6D min 10"), {"count": "hi-lo", "ramp": "2:40,3:80,4:120", "seed": 1}
    a_round = simulate(rules, 2_000_000, **game)
    hourly = Expectation("", 100 * a_round.ev, 10 * a_round.sd)
    end = path_of([Session(None, 4, 0, expectation=hourly)] * 10)[-1]
    careers = trip(rules, hours=40, bet=10, **game)
    # A point in a hundred, at the edge of the band, is a twentieth of a deviation.
    assert (careers.low, careers.high) == pytest.approx((end.low, end.high), abs=careers.sd / 20)
