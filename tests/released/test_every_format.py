"""What each format's own code said of a save is still said of it, however it comes in."""

import json
import shutil

import pytest

from blackjack.training.store.database import Database
from tests.support import DATA, holds, in_the_save, run, stats

SAVES = ("v2", "v3-rich", "v4", "v5", "v6")


@pytest.fixture(params=["as it was", "migrated", "merged into nothing"])
def opened(request, home):
    def open_(save):
        file = DATA / f"progress-{save}.sqlite"
        if request.param == "merged into nothing":
            assert run("progress", "merge", file).code == 0
            return
        home.mkdir()
        shutil.copy(file, home / "progress.sqlite")
        if request.param == "migrated":
            Database(home / "progress.sqlite", writable=True).close()

    return open_


@pytest.mark.parametrize("save", SAVES)
def test_each_profile_has_its_figures_settings_and_rounds(opened, save, tmp_path):
    opened(save)
    for name, outputs in json.loads((DATA / f"progress-{save}.json").read_text()).items():
        for command, then in outputs.items():
            (then.get("plan") or {}).pop("last_session", None)  # a number that was one copy's own
            now = run(command, "--json", "--profile", name).json
            assert holds(now, then), (name, command)
    run("stats", "--export", tmp_path / "rounds.csv")
    assert (tmp_path / "rounds.csv").read_text() == (DATA / f"progress-{save}.csv").read_text()


@pytest.mark.parametrize("save", ["v2", "v4", "v5", "v6"])
def test_its_open_round_is_played_on(opened, save):
    opened(save)
    before = stats()["rounds"]
    run("play", typed="n s s q")
    assert (stats()["rounds"], in_the_save("SELECT * FROM open_rounds")) == (before + 1, [])


@pytest.mark.parametrize("save", ["v4", "v5", "v6"])
def test_its_half_done_exam_goes_on(opened, save):
    opened(save)
    assert "goes on from hand 4 of 50" in run("train", "exam", typed="q").out


def test_a_plan_still_goes_by_the_sessions_since_it_was_made(opened):
    """It was for 20,000. Ann had won 40 earlier that day, and then lost 900."""
    opened("v6")
    assert "bankroll is 19,100" in run("sessions", "--profile", "Ann").words


def with_old_settings(home, **keys):
    """A format-6 save, whose first profile has these settings in the place of its own."""
    home.mkdir()
    shutil.copy(DATA / "progress-v6.sqlite", home / "progress.sqlite")
    in_the_save("UPDATE profiles SET settings = ? WHERE key = 'default'", json.dumps(keys))


def test_a_saved_0_for_the_other_players_was_never_given(home):
    with_old_settings(home, others=0)
    assert "100 rounds an hour" in run("trip", "--hours", 0.1).words


def test_an_old_plan_keeps_its_speed_and_gets_its_real_risk(home):
    """exp(-2 x 20 x 2,000 / 600²) is 80%."""
    plan = {"win_per_hour": 20, "sd_per_hour": 600, "rounds_per_hour": 100, "bankroll": 2000}
    with_old_settings(home, others=3, ramp="-99:1,2:8", plan=plan | {"risk": 0.05})
    assert (
        "at 100 rounds an hour. It is for 2,000, and its risk of ruin is 80%" in run("card").words
    )
    assert "3 other players, 100 rounds an hour" in run("trip", "--hours", 0.1).words


def test_old_bets_for_kiss_keep_the_start_that_they_were_made_with(home):
    with_old_settings(home, count="kiss-3", ramp="-2:2,2:8")
    assert "it starts at -10. Bets by the running count: 1 below -2" in run("card").words
