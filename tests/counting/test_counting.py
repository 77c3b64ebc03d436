from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from blackjack import Rules, best_chart, find_indices, simulate
from blackjack.counting.deviations import Deviations
from blackjack.counting.indices import betting_correlation
from blackjack.counting.systems import as_system
from tests.support import dealt, run, run_apart

# Don Schlesinger's Illustrious 18 and Fab 4.
ILLUSTRIOUS = {
    ("hard", "stand"): "16 10 0, 15 10 4, 16 9 5, 12 2 3, 12 3 2, 12 4 0, 12 5 -2, 12 6 -1, "
    "13 2 -1, 13 3 -2",
    ("hard", "double"): "11 A 1, 10 10 4, 10 A 4, 9 2 1, 9 7 3",
    ("pairs", "split"): "10 5 5, 10 6 4",
}
FAB = {("hard", "surrender"): "14 10 3, 15 10 0, 15 9 2, 15 A 2"}


@pytest.mark.parametrize(("surrender", "published"), [("none", ILLUSTRIOUS), ("late", FAB)])
def test_hi_los_indices_are_within_one_of_the_published(surrender, published, tmp_path):
    answer = run("indices", "--surrender", surrender, "--json").json
    found = {(p["table"], p["action"], p["hand"], p["upcard"]): p["index"] for p in answer["plays"]}
    for kind, plays in published.items():
        for hand, upcard, index in map(str.split, plays.split(", ")):
            assert abs(found[*kind, hand, upcard] - int(index)) <= 1, (kind, hand, upcard)
    assert answer["insurance"] == 3
    worths = [play["worth"] for play in answer["plays"]]
    assert worths == sorted(worths, reverse=True)
    # With Numba's import made to fail, only the cache can answer.
    (tmp_path / "numba.py").write_text("raise SystemExit(9)")
    again = run_apart("indices", "--surrender", surrender, PYTHONPATH=str(tmp_path))
    assert "Betting correlation: 0.97" in again.out


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("hi-lo", 0.97),
        ("ko", 0.98),
        ("hi-opt-1", 0.88),
        ("hi-opt-2", 0.91),
        ("omega-2", 0.92),
        ("zen", 0.96),
        ("halves", 0.99),
    ],
)
def testbetting_correlations(name, published):
    tags = np.array(as_system(name).tags, float)
    assert betting_correlation(Rules(), tags) == pytest.approx(published, abs=0.01)


def test_indices_gain_what_they_are_said_to_be_worth():
    rules = Rules(decks=1, penetration=0.6)
    indices = find_indices(rules, "hi-opt-2")
    promised = indices.insurance_worth + sum(play.worth for play in indices.plays)
    with_them, without = (
        simulate(rules, 30_000_000, count="hi-opt-2", deviations=on, seed=1) for on in (True, False)
    )
    assert with_them.ev - without.ev == pytest.approx(promised, rel=0.25)


def test_a_damaged_cache_is_worked_out_again(tmp_path):
    first = find_indices("classic")
    assert first.insurance is None
    for harm in ("[1", '"index": "x", "was": ', '"index": 77, "was": '):
        (cached,) = (tmp_path / "cache").rglob("*.json")
        cached.write_text(cached.read_text().replace('"index": ', harm, 1))
        assert find_indices("classic") == first


def test_a_cache_folder_that_is_a_file_stops_nothing(tmp_path):
    (tmp_path / "cache").write_text("")
    assert find_indices("classic").plays


def test_the_true_count_is_floored_and_leaves_out_the_face_down_card():
    dealer, hi_lo = dealt("T 5 K 9", decks=1), as_system("hi-lo")
    assert hi_lo.running(dealer.unseen, 1) == -2
    assert hi_lo.count(dealer.unseen, 1) == -3  # -2 * 52 / 49


def test_ko_goes_by_a_running_count_that_starts_low():
    assert as_system("ko").count(dealt("7 5 2 9").unseen, 6) == 4 - 4 * 6 + 2


def test_a_users_own_tags():
    assert as_system("-1,.5,1,1,3/2,1,0.5,0,-0.5,-1") == replace(as_system("halves"), name="custom")
    assert as_system([-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]).tags[1] == Fraction(1, 2)


def test_the_action_is_taken_at_the_index_and_above():
    strategy = Deviations(best_chart("downtown"), find_indices("downtown"))
    (play,) = (
        p for p in strategy.indices.plays if (p.hand, p.upcard, p.below) == ("15", "10", "hit")
    )
    view = dealt("T 9 5 T", decks=2).view
    assert [strategy.decide(view, play.index + n) for n in (-1, 0, 9)] == ["hit", "stand", "stand"]
