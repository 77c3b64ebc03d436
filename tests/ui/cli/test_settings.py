"""A table from its sign, and settings that are remembered."""

import pytest

from blackjack import Rules, load_rules
from tests.support import in_the_save, run, stats

SIGN = "6 to 5, dealer hits soft 17, $15 minimum, 21+3"
MY_TABLE = Rules(blackjack_pays="6:5", hit_soft_17=True, min_bet=15, side_bets=["21+3"])


@pytest.mark.parametrize(
    ("sign", "keys"),
    [
        (
            "6D H17 DAS LS RSA 6:5 4.5/6",
            {
                "hit_soft_17": True,
                "surrender": "late",
                "resplit_aces": True,
                "blackjack_pays": "6:5",
            },
        ),
        (
            "2d s17 ndas d9 65%",
            {"decks": 2, "double_after_split": False, "double": "9-11", "penetration": 0.65},
        ),
        (
            "8D D10 ES HSA",
            {"decks": 8, "double": "10-11", "surrender": "early", "hit_split_aces": True},
        ),
        ("ENHC ES10 SP2", {"peek": False, "surrender": "early-ten", "split_hands": 2}),
        ("Blackjack pays 3 to 2. Dealer must draw to 16 and stand on all 17's", {}),
        ("Dealer must stand on 17 and draw to 16. No mid-shoe entry", {"mid_shoe_entry": False}),
        ("eight deck shoe, 6-5 blackjack", {"decks": 8, "blackjack_pays": "6:5"}),
        ("table minimum $15, 500 dollar maximum", {"min_bet": 15, "max_bet": 500}),
        ("double after split allowed, double on 10 or 11 only", {"double": "10-11"}),
        ("continuous shuffler, 21 + 3", {"penetration": 0, "side_bets": ["21+3"]}),
        ("$25 - $20,000", {"min_bet": 25, "max_bet": 20_000}),
        ("vegas-strip H17", {"decks": 4, "hit_soft_17": True}),
        ("21+3:9,9,9,9,9, perfect pairs", {"side_bets": ["21+3:9,9,9,9,9", "perfect-pairs"]}),
    ],
)
def test_a_sign_is_read(sign, keys):
    assert load_rules(sign) == Rules(**keys)


@pytest.mark.parametrize(
    ("sign", "words"),
    [
        ("6D H17 DSA", ['"dsa"']),
        ("6D 5", ["single quotes"]),
        ("", ["a preset"]),
        ("H17 S17", ['"h17"', '"s17"']),
        ("9D", ["Decks", "1 to 8"]),
    ],
)
def test_what_is_wrong_with_a_sign_is_named(sign, words):
    assert run("edge", "--rules", sign).refused(*words)


def test_flags_take_amounts_as_people_type_them():
    flags = ["--penetration", "5/6", "--blackjack-pays", "6 to 5", "--max-bet", "$20,000"]
    saved = run("settings", *flags, "--buy-in", "1,500", "--json").json
    assert Rules(**saved["rules"]) == Rules(penetration=5 / 6, blackjack_pays="6:5", max_bet=20_000)
    assert saved["buy_in"] == 1500


@pytest.fixture
def my_table():
    assert run("settings", "--rules", SIGN, "--buy-in", 300).code == 0


@pytest.mark.parametrize(
    "args",
    [
        ["play"],
        ["train"],
        ["train", "deviations"],
        ["hand", "T 6", "T"],
        ["chart"],
        ["edge"],
        ["indices"],
        ["simulate", "--rounds", "1000"],
    ],
    ids=" ".join,
)
def test_a_command_for_people_uses_the_saved_table_and_says_so(my_table, args):
    ran = run(*args)
    assert "Using your saved table" in ran.words
    assert "dealer hits soft 17, blackjack pays 6:5" in ran.words
    assert "saved table" not in run(*args, "--rules", "classic").words


@pytest.mark.parametrize(
    "args",
    [
        ["--seed", 1],
        ["watch", "--seed", 1],
        ["chart", "--json"],
        ["hand", "A 7", "2", "--json"],
    ],
    ids=lambda args: args[0],
)
def test_scripts_do_not_change(args):
    before = run(*args, typed="s")
    run("settings", "--rules", SIGN)
    assert run(*args, typed="s") == before


def test_mine_asks_for_the_saved_table_by_name():
    assert run("chart", "--rules", "mine").refused("no table is saved")
    run("settings", "--rules", SIGN)
    assert run("chart", "--json", "--rules", "mine").json["hard"]["11"]["A"] == "Dh"
    assert run("chart", "--json").json["hard"]["11"]["A"] == "H"


def test_a_flag_changes_only_its_own_setting(my_table):
    saved = run("settings", "--decks", 2, "--others", 3, "--json").json
    assert Rules(**saved["rules"]) == MY_TABLE.replace(decks=2)
    assert (saved["others"], saved["buy_in"]) == (3, 300)


def test_the_buy_in_is_the_first_bankroll_and_reset_keeps_what_was_played(my_table):
    assert "Bankroll: 300 tokens" in run("play", "--no-coach", typed="15 n s q").out
    played = stats()
    run("settings", "--buy-in", 900)
    assert set(run("settings", "--reset", "--json").json.values()) == {"default", None}
    assert stats() == played
    assert played["bankroll"] == 300 + played["net"]


@pytest.mark.parametrize("flags", [["--others", 7], ["--count", "nope"], ["--rules", "XYZ"]])
def test_a_bad_setting_saves_nothing(home, flags):
    assert run("settings", *flags).refused()
    assert not home.exists()


@pytest.mark.parametrize(
    "name", ["../../x", "C:\\y", "Zoë 🂡", "'; DROP TABLE rounds", "\x1b[2J[b]", "n" * 999]
)
def test_a_name_is_any_text_and_never_a_path(home, tmp_path, name):
    assert run("settings", "--profile", name, "--buy-in", 250).code == 0
    ran = run("play", "--profile", name, "--no-coach", typed="q")
    assert "250 tokens" in ran.out
    assert "\x1b" not in ran.out + run("settings").out
    assert (stats("--profile", name)["bankroll"], stats()["bankroll"]) == (250, 100)
    made = [path.name for path in tmp_path.rglob("*") if path.is_file()]
    assert all(made_name.startswith("progress") for made_name in made)


def test_capitals_make_no_second_profile():
    run("settings", "--profile", "Zoë", "--others", 2)
    assert run("settings", "--profile", "ZOE\u0308", "--json").json["others"] == 2
    assert run("play", "--players", "Ann,ann").refused("twice")


def test_a_damaged_save_does_not_stop_the_analysis(my_table):
    in_the_save("UPDATE settings SET value = '['")
    ran = run("hand", "T 6", "T")
    assert (ran.code, "-53.47%" in ran.out) == (0, True)
    assert "without saved settings" in ran.err
