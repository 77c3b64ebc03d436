"""How rounds come out, and the log of each one."""

import json
import statistics
from collections import Counter

import pytest

from tests.support import run


@pytest.mark.parametrize(
    ("sign", "shares"),
    [("standard", (0.4335, 0.0877, 0.4788)), ("LS RSA", (0.4242, 0.0848, 0.4910))],
)
def test_the_shares_are_an_independent_simulators(sign, shares):
    """Alan Krigman publishes 42.4%, 8.5% and 49.1% for the second."""
    flags = ["simulate", "--rules", sign, "--rounds", "5M", "--seed", 1]
    found = run(*flags, "--json").json["outcomes"]
    assert (found["win"], found["push"], found["lose"]) == pytest.approx(shares, abs=0.0008)
    assert found["nets"]["1.5"] == pytest.approx(0.0453, abs=0.0004)  # a blackjack that is paid
    words = run(*flags).words
    assert f"{found['win']:.1%} win" in words
    assert "How rounds come out" in words


@pytest.mark.parametrize(
    "game",
    [
        "",
        "--rules 6:5,1D,95% --others 5 --ramp=-99:0,0:1.5,2:2x4 --indices i18",
        "--rules 2D,H17,pitch --others 2 --count red-7 --leave-at -7 --indices top:20",
        "--rules switch --ramp=-99:0,1:3",
        "--rules spanish-21,CSM,min10",
    ],
)
def test_the_log_has_each_round_of_the_run(game, tmp_path):
    log, flags = (
        tmp_path / "log",
        ["simulate", *game.split(), "--rounds", 2500, "--seed", 1, "--raw"],
    )
    log.write_text("an older log\n")
    found = run(*flags, "--log", log, "--json").json
    rounds = [json.loads(line) for line in log.read_text().splitlines()]
    assert (found, len(rounds)) == (run(*flags, "--json").json, 2500)
    assert statistics.fmean(it["net"] for it in rounds) == pytest.approx(found["ev"])
    assert rounds[-1]["bankroll"] == pytest.approx(2500 * found["ev"])
    counts = {at["count"]: round(2500 * at["frequency"]) for at in found["by_count"]}
    assert Counter(it["count"] for it in rounds) == (counts or {None: 2500})
    played = [it["net"] for it in rounds if it["bet"]]
    assert sum(net > 0 for net in played) / len(played) == pytest.approx(found["outcomes"]["win"])


def test_its_lines_are_as_those_of_play(tmp_path):
    run("play", "--seed", 1, "--cards", "T 9 T T", "--log", tmp_path / "played", typed="10 s q")
    run("simulate", "--raw", "--rounds", 1, "--log", tmp_path / "dealt")
    played, dealt = (json.loads((tmp_path / name).read_text()) for name in ("played", "dealt"))
    assert [*dealt] == [*played, "count"]


@pytest.mark.parametrize("flags", ["", "--raw --rounds 2M", "--raw --ramp best"])
def test_a_log_that_cannot_be_made_is_refused(flags, tmp_path):
    assert run("simulate", *flags.split(), "--log", tmp_path / "log").refused("--log goes with")
    assert not (tmp_path / "log").exists()
