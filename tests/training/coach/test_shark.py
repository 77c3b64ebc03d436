import subprocess
import sys

import pytest

from blackjack import Card, Dealer, Rules, Shark
from tests.support import cards, run


def shark_with(hand, rules=None):
    shark = Shark("Shark")
    if rules:
        Dealer(rules, shark)
    shark.cards = cards(hand)
    return shark


@pytest.mark.parametrize(
    ("hand", "upcard", "hits", "doubles"),
    [
        ("T 6", "10", True, False),
        ("T 3", "6", False, False),
        ("6 5", "6", True, True),
        ("2 4 5", "6", True, False),
        ("A 7", "4", False, True),
        ("T 6 T", "10", False, False),
    ],
)
def test_the_shark_goes_by_the_upcard(hand, upcard, hits, doubles):
    shark = shark_with(hand, "standard")
    assert (shark.will_hit(Card("♠", upcard)), shark.will_double(Card("♠", upcard))) == (
        hits,
        doubles,
    )


@pytest.mark.parametrize(
    ("hand", "hits"), [("5 6", True), ("T 7", False), ("A 6", True), ("A 9", False)]
)
def test_without_an_upcard_the_shark_goes_by_its_total(hand, hits):
    assert shark_with(hand).will_hit() is hits


def test_the_sharks_strategy_is_its_tables():
    six = Card("♠", "6")
    assert shark_with("A 2 3 4").will_hit(six)
    assert not shark_with("A 2 3 4", "standard").will_hit(six)
    assert not shark_with("6 5", "classic").will_double(six)


@pytest.mark.parametrize(
    ("script", "rules", "net"),
    [
        ("8 T 8 7 T T", Rules(), 20),
        ("T T 6 T", Rules(surrender="late"), -5),
        ("T K 6 A", Rules(surrender="early"), -5),
        ("T K T A", Rules(), -10),
    ],
)
def test_the_shark_splits_and_surrenders_but_never_insures(script, rules, net):
    assert Dealer(rules, Shark("Shark"), cards=script).play_round(10).net == net


def test_watching_the_shark():
    assert "Shark doubles." in run("watch", "--player", "shark", "--cards", "6 T 5 6").out


def test_numpy_waits_until_a_shark_must_think():
    code = (
        "import sys; from blackjack import Dealer, Shark; Dealer(player=Shark('S')).deal();"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
