from dataclasses import replace
from fractions import Fraction

import pytest

from blackjack import Rules, best_chart, find_indices, simulate
from blackjack.analysis.counting.deviations import Deviations
from blackjack.analysis.counting.efficiency import measures
from blackjack.analysis.counting.systems import SYSTEMS, as_system
from tests.support import dealt, forget_the_solvers_work, run

# Don Schlesinger's Illustrious 18 and Fab 4.
ILLUSTRIOUS = {
    ("hard", "stand"): "16 10 0, 15 10 4, 16 9 5, 12 2 3, 12 3 2, 12 4 0, 12 5 -2, 12 6 -1, "
    "13 2 -1, 13 3 -2",
    ("hard", "double"): "11 A 1, 10 10 4, 10 A 4, 9 2 1, 9 7 3",
    ("pairs", "split"): "10 5 5, 10 6 4",
}
FAB = {("hard", "surrender"): "14 10 3, 15 10 0, 15 9 2, 15 A 2"}


@pytest.mark.parametrize(("surrender", "published"), [("none", ILLUSTRIOUS), ("late", FAB)])
def test_hi_los_indices_are_within_one_of_the_published(surrender, published, monkeypatch):
    answer = run("indices", "--surrender", surrender, "--json").json
    found = {(p["table"], p["action"], p["hand"], p["upcard"]): p["index"] for p in answer["plays"]}
    for kind, plays in published.items():
        for hand, upcard, index in map(str.split, plays.split(", ")):
            assert abs(found[*kind, hand, upcard] - int(index)) <= 1, (kind, hand, upcard)
    assert answer["insurance"] == 3
    worths = [play["worth"] for play in answer["plays"]]
    assert worths == sorted(worths, reverse=True)
    # With the solver gone, only the cache on disk can answer.
    forget_the_solvers_work()
    monkeypatch.delattr("blackjack.analysis.counting.indices.compute_indices")
    monkeypatch.delattr("blackjack.analysis.counting.efficiency.measures")
    again = run("indices", "--surrender", surrender)
    assert "Betting correlation: 0.97" in again.out


@pytest.mark.parametrize(
    ("name", "betting", "playing", "insurance"),
    [
        ("hi-lo", 0.97, 0.51, 0.76),
        ("ko", 0.98, 0.55, 0.78),
        ("hi-opt-1", 0.88, 0.61, 0.85),
        ("hi-opt-2", 0.91, 0.67, 0.91),
        ("omega-2", 0.92, 0.67, 0.85),
        ("zen", 0.96, 0.63, 0.85),
        ("halves", 0.99, 0.56, 0.72),
    ],
)
def test_published_measures_of_each_count(name, betting, playing, insurance):
    """The last two are Blackjack Apprenticeship's."""
    found = measures(Rules(), as_system(name))
    assert found["betting_correlation"] == pytest.approx(betting, abs=0.01)
    assert found["playing_efficiency"] == pytest.approx(playing, abs=0.02)
    assert found["insurance_correlation"] == pytest.approx(insurance, abs=0.006)


def test_a_set_of_indices_comes_with_the_measures_of_its_count():
    answer = run("indices", "--indices", "i18", "--json").json
    assert (answer["insurance"], len(answer["plays"])) == (3, 17)
    assert answer["betting_correlation"] == pytest.approx(0.97, abs=0.01)


def test_the_effects_of_removal_are_griffins():
    published = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51]
    effects = run("indices", "--json").json["effects_of_removal"]
    assert [100 * effect for effect in effects.values()] == pytest.approx(published, abs=0.04)


def test_at_a_counters_bets_the_illustrious_18_come_out_on_top():
    plays = run("indices", "--ramp", "2:2,3:4,4:6,5:8", "--json").json["plays"][:24]
    top = {(p["table"], p["action"], p["hand"], p["upcard"]) for p in plays}
    for kind, published in ILLUSTRIOUS.items():
        assert {(*kind, *play.split()[:2]) for play in published.split(", ")} <= top


def test_indices_gain_what_they_are_said_to_be_worth_at_a_ramp():
    ramp = "1:2,2:4,3:8,4:12"
    indices = find_indices(ramp=ramp)
    promised = indices.insurance_worth + sum(play.worth for play in indices.plays)
    with_them, without = (
        simulate(rounds=2_000_000, ramp=ramp, indices=on, seed=1) for on in (indices, None)
    )
    assert with_them.ev - without.ev == pytest.approx(promised, rel=0.15)


@pytest.mark.parametrize("name", SYSTEMS)
def test_tags_with_the_ace_last_get_a_warning(name):
    ace, *rest = SYSTEMS[name].split()
    args = ["train", "count", "--count"]
    assert f'type "{SYSTEMS[name]}"' in run(*args, " ".join([*rest, ace])).err
    assert not run(*args, SYSTEMS[name]).err


def test_indices_gain_what_they_are_said_to_be_worth():
    rules = Rules(decks=1, penetration=0.6)
    indices = find_indices(rules, "hi-opt-2")
    promised = indices.insurance_worth + sum(play.worth for play in indices.plays)
    with_them, without = (
        simulate(rules, 4_000_000, count="hi-opt-2", deviations=on, seed=1) for on in (True, False)
    )
    assert promised == pytest.approx(with_them.ev - without.ev, rel=0.25)


def test_a_damaged_cache_is_worked_out_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    first = find_indices("classic")
    assert first.insurance is None
    for harm in ("[1", '"index": "x", "was": ', '"index": 77, "was": '):
        (cached,) = (tmp_path / "cache").rglob("indices-*.json")
        cached.write_text(cached.read_text().replace('"index": ', harm, 1))
        assert find_indices("classic") == first


def test_a_cache_folder_that_is_a_file_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "cache").write_text("")
    assert find_indices("classic").plays


def test_the_true_count_is_floored_and_leaves_out_the_face_down_card():
    dealer, hi_lo = dealt("T 5 K 9", decks=1), as_system("hi-lo")
    assert hi_lo.running(dealer.unseen, dealer.rules) == -2
    assert hi_lo.count(dealer.unseen, dealer.rules) == -3  # -2 * 52 / 49


def test_ko_goes_by_a_running_count_that_starts_low():
    assert as_system("ko").count(dealt("7 5 2 9").unseen, Rules()) == 4 - 4 * 6 + 2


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
