"""The totals that the saved file keeps up to date are what its rows add up to."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import accumulate

import pytest

from blackjack import Rules
from blackjack.training.store.database import Database
from tests.support import add_exercise, in_the_save, play_saved, run


def check_rounds(profile):
    def select(columns, table, order):
        query = f"SELECT {columns} FROM {table} WHERE profile = ? ORDER BY {order}"
        return in_the_save(query, profile)

    nets = [net for (net,) in select("net", "rounds", "time, id")]
    assert dict(select("net, times", "nets", "net")) == Counter(nets)
    so_far = list(accumulate(map(Fraction, nets), initial=0))
    assert [0] + [won for (won,) in select("won", "curve", "number")[1:]] == pytest.approx(so_far)
    reviews = select("expected, side_expected", "reviews", "time")
    totals = [(len(reviews), *map(sum, zip(*reviews, strict=True)))] if reviews else []
    kept = select("reviewed, expected, side_expected", "expectations", "profile")
    assert kept == list(map(pytest.approx, totals))


def check_choices():
    key, alike = "profile, kind, hand, upcard, taken", defaultdict(list)
    for *spot, better, review, cost, tests_chart in in_the_save(
        f"SELECT {key}, better, review, cost, tests_chart FROM choices"
    ):
        alike[*spot, better or "", review is not None].append((cost, tests_chart))
    rows = in_the_save(f"SELECT {key}, better, at_table, times, cost, tests_chart FROM tallies")
    assert len(rows) == len(alike) > 0
    for *spot, times, cost, tests_chart in rows:
        costs, tests = zip(*alike[*spot], strict=True)
        assert (times, cost, tests_chart) == (len(costs), pytest.approx(sum(costs)), max(tests))


def check_exercises():
    asked, best = Counter(), {}
    for *skill, is_right, seconds in in_the_save(
        "SELECT profile, kind, is_right, seconds FROM exercises"
    ):
        asked[*skill] += 1
        if is_right and seconds is not None:
            best[*skill] = min(seconds, best.get(tuple(skill), seconds))
    assert set(in_the_save("SELECT profile, kind, asked, seconds FROM skills")) == {
        (*skill, times, best.get(skill)) for skill, times in asked.items()
    }


def check_all():
    for (profile,) in in_the_save("SELECT id FROM profiles"):
        check_rounds(profile)
    check_choices()
    check_exercises()


@pytest.mark.parametrize("release", ["format_1", "format_3"])
def test_after_a_migration_and_after_more_play(request, release):
    Database(request.getfixturevalue(release), writable=True).close()
    check_all()
    ((rounds_before,),) = in_the_save("SELECT count(*) FROM rounds")

    rules = Rules(side_bets=["perfect-pairs"])
    for _ in range(2):  # the same mistakes and results twice
        play_saved("T T 9 6 6 T 5 T", "10+5 5 d h", rules, names=("Zoë", "Cy"))
    assert run("train", "--rounds", 5, "--seed", 1, typed="h n " * 5).code == 0
    assert run("train", "decks", "--rounds", 3, "--seed", 1, typed="3 3 3").code == 0
    for is_right, seconds in ((1, 40), (0, 0.0001), (1, 0.001), (1, 35)):
        add_exercise("countdown", is_right, seconds)

    assert in_the_save("SELECT count(*) FROM rounds") == [(rounds_before + 4,)]
    check_all()
