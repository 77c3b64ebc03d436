import math
import re
from fractions import Fraction

import pytest

from blackjack import Rules
from blackjack.analysis.counting.counter import CardCounter, as_counter
from tests.support import ByHand, run, said, send, stats
from tests.training.drilling import drill, is_right

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys([*"AJQK", "10"], -1)


def count_of(text):
    return sum(TAGS[rank] for rank in re.findall("[♠♥♦♣]\ufe0e?(\\w+)", text))


@pytest.mark.parametrize(("by", "at_once"), [("cards", 1), ("pairs", 2), ("tables", 12)])
def test_cards_come_singly_in_pairs_or_as_tables(by, at_once):
    with drill("count", by=by, length=24) as counted:
        moments = send(counted)
        assert [len(m.said.split()) for m in moments if m.is_timed] == [at_once] * (24 // at_once)
        assert "Right." in said(send(counted, str(count_of(said(moments)))))
    assert stats()["counting"][by] == {"asked": 1, "recent": 1, "right": 1, "seconds": None}


def test_a_deck_is_timed_and_only_a_right_count_sets_a_best_time():
    clock = ByHand()
    with drill("countdown", by="pairs", clock=clock) as timed:
        for error in (0, 1):
            seen = ""
            send(timed, "")
            clock.wait(20 if error else 41.5)
            while not timed.state().entry:
                seen += f" {timed.state().situation}"
                send(timed, "")
            assert len(seen.split()) == 49
            out = said(send(timed, str(count_of(seen) + error)))
            assert ("Wrong" in out) == error
    assert stats()["counting"]["countdown-pairs"]["seconds"] == 41.5
    assert "countdown" not in stats()["counting"]
    assert "timed deck in pairs 1/2 (best 42 s)" in run("stats").words


def decks_left_by_eye(picture, decks):
    """The tray is as high as the whole shoe."""
    column = [line[2] for line in picture[:-2]]
    return decks * (1 - sum(" ▁▂▃▄▅▆▇█".index(mark) for mark in column) / (8 * len(column)))


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_tray_shows_enough_to_judge_it(decks):
    with drill("decks", Rules(decks=decks)) as judged:
        send(judged)
        step = 0.5 if decks > 2 else 0.25
        for _ in range(20):
            left = decks_left_by_eye(judged.state().situation.splitlines()[1:], decks)
            assert "Right" in said(send(judged, str(step * max(round(left / step), 1))))
        left = decks_left_by_eye(judged.state().situation.splitlines()[1:], decks)
        far_out = left - 2 * step if left > decks / 2 else left + 2 * step
        assert "Wrong" in said(send(judged, f"{far_out:.2f}"))


def test_the_true_count_goes_by_the_pupils_own_estimate():
    with drill("true", seed=2, counter=CardCounter(estimate="half")) as judged:
        for _ in range(10):
            send(judged, "0.5")
            running = int(re.search(r"count is (\S+), with 0.5", judged.state().situation)[1])
            assert "Right" in said(send(judged, str(2 * running)))
    skills = stats()["counting"]
    assert (skills["decks"]["right"], skills["true"]["right"]) == (0, 10)


def test_bets_are_drilled_by_the_saved_plan():
    run("settings", "--ramp=-99:0,1:25,3:2x50")
    args = ["train", "bets", "--seed", 1, "--rounds", 12]
    asked = re.findall(r"count is (\S+), with (\S+) decks", run(*args, typed="1 " * 12).out)
    counts = [math.floor(int(running) / Fraction(decks)) for running, decks in asked]
    answers = ["2x50" if count >= 3 else "25" if count >= 1 else "0" for count in counts]
    assert set(answers) == {"0", "25", "2x50"}
    assert "12 of 12 right" in run(*args, typed=["lots", *answers]).out


def test_someone_with_no_ramp_is_drilled_in_the_usual_one():
    out = run("train", "bets", "--rounds", 1, typed=["", "1"]).words
    assert re.search("learn the usual one: 1 below.*of 1 right", out)


def test_the_counting_drill_shows_a_miss_rate_too():
    with drill("count", length=52) as counted:
        for _ in range(8):
            send(counted, "99", "0")
    assert run("simulate", "--miss-rate", "mine", "--rounds", "10k").code == 0


def test_the_drill_of_aces_asks_both_counts_and_their_bet():
    """Hi-Opt I is Hi-Lo without the 2s and the aces."""
    counter = as_counter(Rules(), count="hi-opt-1", ace_side_count=1, ramp="1:2,2:4,3:8")
    with drill("aces", counter=counter, length=52) as aces:
        ranks = re.findall("[♠♥♦♣](\\w+)", said(send(aces)))
        running = sum(TAGS[rank] for rank in ranks if rank not in ("A", "2"))
        spare = 24 - ranks.count("A") - 4 * 5
        bet = [1, 2, 4, 8][min(max((running + spare) // 5, 0), 3)]
        for answer in (running, ranks.count("A"), bet):
            assert is_right(aces, answer)


def test_the_coach_follows_a_side_count_of_aces():
    """With the four aces of one deck gone, a count of +3 is worth no raise."""
    game = ["play", "--plain", "--decks", 1, "--count", "hi-opt-1", "--judge", "count"]
    game += ["--cards", "A 3 A 4 A 5 A 6 3 4 T", "--ramp", "2:10"]
    typed = "1 h h s 1"
    assert "your ramp bets 10" in run(*game, typed=typed).out
    assert "your ramp bets" not in run(*game, "--ace-side-count", 2, typed=typed).out


@pytest.mark.parametrize(
    "command",
    [["card"], ["train", "count"], ["train", "bets"], ["plan", "--bankroll", 2000, "--seed", 1]],
)
def test_an_unbalanced_count_names_its_start_key_count_and_pivot(command):
    """Vancura and Fuchs start KO at -20 with six decks, and have its pivot at +4."""
    told = run(*command, "--count", "ko").words
    start, key, pivot = re.search(
        r"starts at (\S+)\. .* rise, is (\S+)\. .* is (\S+)\.", told
    ).groups()
    assert (start, pivot[:2]) == ("-20", "+4")
    assert -8 <= int(key) <= 0  # theirs is -4
    assert "The pivot, where the edge is the same at any depth, is +24." in (
        run(*command, "--count", "ko", "--start", 0).words
    )


def test_the_drill_of_payouts_has_every_kind_of_error():
    with drill("payouts", Rules(min_bet=5)) as payouts:
        told = said(send(payouts, *["e"] * 150))
    for kind in ("a short pay", "a long pay", "a push that was taken", "a wrong total"):
        assert f"Right. That was {kind}" in told
    assert "Wrong. That was paid rightly" in told
