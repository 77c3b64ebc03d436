import math
import re
from contextlib import closing
from random import Random
from statistics import NormalDist

import pytest

from blackjack import Rules, find_indices, simulate
from blackjack.activities.course.course import Course
from blackjack.activities.course.lessons import LESSONS
from blackjack.activities.drills.drill import Pupil
from blackjack.files.paths import progress_path
from blackjack.wording.glossary import GLOSSARY
from tests.support import exit_code, in_terminal, run, said, send, stats

EXPLAINED_IN = {
    "cards": "total, bust, soft, hard",
    "round": "house, upcard, hit, stand, push, blackjack",
    "hit": "chart",
    "double": "double",
    "split": "split",
    "extras": "surrender, insurance, side bet",
    "table": "house edge, shoe",
    "manners": "chip, bankroll",
    "counting": "counting",
    "running": "running count",
    "true": "discard tray, true count",
    "betting": "ramp",
    "indices": "index",
}


def any_answer(state, rng):
    if state.entry:
        return str(rng.randint(1, 5))
    return rng.choice([choice.command for choice in state.choices if not choice.why_not])


def take(course, rng):
    """All that is told or shown in each lesson, by its title."""
    lessons, moments = {}, send(course)
    while not (state := course.state()).menu:
        shown = [state.situation, state.prompt, state.felt.caption.text, *state.felt.paragraphs]
        shown += [choice.label for choice in state.choices]
        title = state.status[0].text.partition(": ")[2]
        lessons[title] = " ".join([lessons.get(title, ""), said(moments), *shown])
        moments = send(course, any_answer(state, rng))
    return lessons


@pytest.mark.parametrize(
    "table", ["standard", "atlantic-city", "european", "single-deck", "classic"]
)
def test_the_whole_course_uses_no_word_before_it_is_explained(table):
    with closing(Course(Rules.preset(table), Random(1), pupil=Pupil(progress_path()))) as course:
        lessons = take(course, Random(1))
    assert list(lessons) == [lesson.title for lesson in LESSONS]
    unexplained = set(GLOSSARY)
    for lesson in LESSONS:
        text = re.sub("blackjack (train|plan|play)|double deck", "", lessons[lesson.title].lower())
        for word in filter(None, EXPLAINED_IN.get(lesson.name, "").split(", ")):
            assert word in text
            unexplained.remove(word)
        assert [word for word in unexplained if re.search(rf"\b{word.lower()}", text)] == [], (
            lesson.name
        )
        assert lesson.name == "round" or "right." in text or "wrong." in text
    assert len(stats()["lessons"]) == len(LESSONS)
    assert "14 of 14 lessons done" in run("learn").out


def test_it_remembers_where_you_are_and_any_lesson_can_be_opened():
    out = run("learn", typed=["", 12, 14, 20, 25, "", 17, 16, "soft 17"]).out
    assert "a king is worth 10" in out
    assert "7 of 7 right" in out
    assert "Lesson 2 of 14" in run("learn").out
    assert "Lesson 1 of 14" in run("learn", "--profile", "Bo").out
    assert "Lesson 6 of 14" in run("learn", "soft").out
    out = run("learn", typed=["l", "99", "11"]).out
    assert re.search(r"Cards and totals \(done\).*not a lesson.*Lesson 11 of 14", out, re.DOTALL)
    assert run("learn", "poker").refused("1 to 14")


@pytest.mark.parametrize("args", ["learn", "play", "train", "train exam", "train decks"])
def test_the_glossary_is_one_key_away(args):
    assert "Bust: To go over 21." in run(*args.split(), typed="g").out


def test_what_it_says_of_counting_is_what_the_simulator_finds():
    ramp = "-99:10,2:20,3:40,4:60,5:80"
    result = simulate(rounds=4_000_000, ramp=ramp, indices="i18", seed=1)
    assert 0 < result.ev / result.mean_bet < 0.01
    assert (100 * result.ev, 10 * result.sd) == pytest.approx((7, 200), rel=0.2)
    assert NormalDist().cdf(-result.ev / result.sd * math.sqrt(50_000)) == pytest.approx(
        0.25, abs=0.04
    )
    indices = find_indices(ramp=ramp)
    first = [
        p for p in indices.plays if (p.table, p.upcard) == ("hard", "10") and p.hand in ("15", "16")
    ]
    everything = indices.insurance_worth + sum(play.worth for play in indices.plays)
    assert 0.4 < (indices.insurance_worth + sum(play.worth for play in first)) / everything < 0.5


def test_on_a_terminal_the_quick_round_points_to_the_course():
    assert not run("--cards", "A 9 K 9").err
    child = in_terminal("--cards", "A 9 K 9")
    assert exit_code(child) == 0
    assert re.search("You win!.*blackjack learn.*blackjack play", child.before, re.DOTALL)
