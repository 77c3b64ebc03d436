import math
import re
from fractions import Fraction

import pytest

from blackjack import Rules
from blackjack.analysis.counting.counter import CardCounter
from tests.support import ByHand, run, said, send, stats
from tests.training.drilling import drill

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
