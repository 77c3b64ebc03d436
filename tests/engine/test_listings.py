"""Tables as casino listings write them."""

import re

import pytest

from blackjack import Rules, load_rules
from blackjack.analysis.planning.signs import games_in
from blackjack.engine.sign import as_rules, name_on
from tests.support import run, run_apart

QUICK = ["--rounds", "200k", "--seed", 1]
H17 = Rules(hit_soft_17=True)
LISTED = """
Aria: 6D s17,ds,ls,rsa, cut 1.5, $100
Bally's: 8D h17,ds, cut 2, $15

Café 21: 2D h17,nm, cut 0.8, $25
"""


@pytest.mark.parametrize(
    ("listing", "rules"),
    [
        ("6D h17,ds,ls,rsa, cut 1.5", H17.replace(surrender="late", resplit_aces=True)),
        ("6D H17, DS, CUT 1", H17.replace(penetration=5 / 6)),
        ("2D h17, cut .5", H17.replace(decks=2, double_after_split=False)),
        ("h17,nrs", H17.replace(split_hands=2, double_after_split=False)),
        ("h17,ds,nm", H17.replace(mid_shoe_entry=False)),
        ("h17,ds,da,ddd", H17.replace(double_any_cards=True, redoubles=2)),
        ("s17,ds,all", Rules(peek=False)),
        ("s17,ds,21w,22p", Rules(blackjack_ties="player", house_22_pushes=True)),
        ("de", Rules.preset("double-exposure")),
        ("h17 da", H17),  # no listing, so it keeps the meaning of a sign
        ("Mirage: 6D h17,ds 6:5", H17.replace(blackjack_pays="6:5")),
        ("Downtown Grand: h17,ds", H17),
        ("h17,ds $25/$5000", H17.replace(min_bet=25, max_bet=5000)),
        ("Casino 888: h17,ds", H17),
    ],
)
def test_a_listing_is_read(listing, rules):
    assert load_rules(listing) == rules


@pytest.mark.parametrize("sign", ["6D 6:5", "6D 21+3:9,9,9,9,9", "6D min: 15"])
def test_a_colon_of_the_signs_own_is_no_name(sign):
    assert not name_on(sign)
    assert as_rules(sign) != Rules()


@pytest.mark.parametrize(
    ("listing", "words"),
    [
        ("6D h17,ds, pen 1.5", ["cut off or the decks dealt", "cut 1.5"]),
        ("2D h17,ds, cut 2", ["the shoe has 2"]),
        ("6D ds, cut 1, 75%", ["not both"]),
        ("Mirage H17: 6D", ["after the name's colon"]),
        ("Mirage: 6D ds,xyz", ["xyz"]),
        ("Mirage 6D ds", ["name needs a colon"]),
    ],
)
def test_what_is_in_doubt_is_refused(listing, words):
    assert run("rules", listing).refused(*words)


@pytest.mark.parametrize(("sign", "says"), [("6D h17", ", double"), ("6D h17,nm", "no double")])
def test_the_table_as_read_says_whether_a_split_hand_may_double(sign, says):
    assert f"{says} after split" in run("chart", "--rules", sign).words


@pytest.mark.parametrize(
    "pasted",
    [
        "Las Vegas Strip, Dec 2026\n\nAria: 6D s17,ds\r\n2D h17 $10 - $500",
        "Casino\tDecks\tRules\nAria\t6D\ts17,ds\n2D\th17 $10 - $500",
        "1. Aria - 6D s17,ds\n2) 2D h17 $10 - $500",
        " • Aria:  6D s17,ds\n - 2D h17 $10 - $500",
    ],
)
def test_a_list_is_read_however_it_was_laid_out(pasted):
    assert games_in(pasted) == ["Aria: 6D s17,ds", "2D h17 $10 - $500"]


@pytest.mark.parametrize("first", ["Aria: 6Dx", "Aria 6D purple", "mine.toml", "3 others"])
def test_a_first_line_that_may_be_a_table_is_never_taken_for_a_title(first):
    assert games_in(f"{first}\n2D") == [first, "2D"]


def test_pasted_lines_are_ranked_under_their_names():
    flags = ["compare", "--rules", "-", "--bankroll", 50_000, *QUICK]
    in_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    cases = run_apart(*flags, "--json", typed=LISTED.encode(), **in_ascii).json["cases"]
    assert {case["name"] for case in cases} == {"Aria", "Bally's", "Café 21"}
    told = run_apart(*flags, typed=LISTED.encode()).words
    assert re.search(r"#\d is 2 decks, [^#]*no double after split", told)


@pytest.mark.parametrize(
    "command", [["simulate", "--ramp", "-99:0,1:2"], ["plan", "--bankroll", 1000, "--enter-at", 1]]
)
def test_with_no_mid_shoe_entry_nobody_watches_and_then_bets(command):
    assert run(*command, "--rules", "6D ds,nm", *QUICK).refused("mid-shoe entry")
    assert run(*command, "--rules", "6D ds", *QUICK).code == 0
