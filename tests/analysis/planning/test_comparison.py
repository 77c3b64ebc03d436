import pytest

from tests.support import run

QUICK = ["--rounds", "1M", "--seed", 1]


def test_a_deeper_deal_is_clearly_better_and_six_to_five_is_not_beaten():
    flags = [
        "--rules",
        "6:5",
        "--rules",
        "standard",
        "--penetration",
        "60%",
        "--penetration",
        "5/6",
    ]
    cases = run("compare", *flags, *QUICK, "--json").json["cases"]
    names = [case["name"] for case in cases]
    assert names[:2] == ["standard, 83.3% dealt", "standard, 60% dealt"]
    assert cases[0]["clearly_above"] == names[1:]
    assert cases[-1]["score"] is None
    words = run("compare", *flags, *QUICK).words
    assert "#1 beats #2 by more than the error" in words
    assert "#4 cannot be beaten with this spread" in words


def test_the_same_game_twice_is_within_the_error():
    ran = run("compare", "--count", "hi-lo", "--count", "-1 1 1 1 1 1 0 0 0 -1", *QUICK)
    assert "#1 and #2 are within the error of each other" in ran.words


def test_a_game_that_barely_wins_is_clearly_above_one_that_loses():
    tables = ["--rules", "6D H17 6:5 $15", "--rules", "1D H17 6:5 NDAS $10"]
    for seed in (1, 2, 3):
        words = run("compare", *tables, "--rounds", "1M", "--seed", seed).words
        assert "within the error" not in words
    first, second = run("compare", *tables, "--rounds", "2M", "--seed", 1, "--json").json["cases"]
    assert first["win_per_hour"] > 0 > second["win_per_hour"]
    assert first["clearly_above"] == ["6D H17 6:5 $15"]


def test_each_number_of_other_players_is_a_case():
    cases = run("compare", "--others", 0, "--others", 3, *QUICK, "--json").json["cases"]
    assert {case["name"] for case in cases} == {"0 others", "3 others"}


def test_where_a_flag_cannot_be_repeated_that_is_said():
    ran = run("simulate", "--others", 0, "--others", 3, "--rounds", 1)
    assert "--others is repeated, and only the last counts" in ran.err
    assert "3 other players" in ran.words


def test_with_a_bankroll_each_case_has_its_own_plan():
    tables = ["2D 70% min 25 max 200", "6D H17 min 100 max 1000"]
    aim = ["--bankroll", 30_000, "--risk", "5%", *QUICK]
    first, second = run("compare", "--rules", tables[0], "--rules", tables[1], *aim, "--json").json[
        "cases"
    ]
    plan = run("plan", "--rules", tables[0], *aim, "--json").json
    assert (first["ramp"], first["win_per_hour"]) == (plan["ramp"], plan["win_per_hour"])
    assert second["bankroll_needed"] > 30_000


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--count ko", "2 to 24 cases"),
        ("--count hi-lo --count zen --start 3", "must start at 0"),
        ("--count ko --count zen --risk 1%", "goes with --bankroll"),
        ("--count ko --count hi-lo --indices i18", "top:18"),
        ("--penetration 2 --penetration 0.5", "penetration must"),
    ],
)
def test_bad_options(flags, words):
    assert run("compare", *flags.split()).refused(words)


def test_each_game_has_its_own_players_and_speed():
    signs = ["6D min 10, 2 others, 50 an hour", "6D min 10, 2 others, 200 an hour"]
    flags = ["--rules", signs[0], "--rules", signs[1], "--bankroll", 30_000, "--spread", 12]
    fast, slow = run("compare", *flags, *QUICK, "--json").json["cases"]
    assert [slow["name"], fast["name"]] == signs
    assert fast["sd_per_hour"] / slow["sd_per_hour"] == pytest.approx(2, rel=0.1)
    assert fast["win_per_hour"] / slow["win_per_hour"] == pytest.approx(4, rel=0.25)
