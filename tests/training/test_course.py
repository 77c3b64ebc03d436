import re
from contextlib import closing
from random import Random

import pytest

from blackjack import Rules
from blackjack.analysis.counting.counter import CardCounter
from blackjack.training.course.course import find_lesson, new_course
from blackjack.training.course.lessons import LESSONS, table_to_teach
from blackjack.training.drills.script import Pupil
from blackjack.training.glossary import GLOSSARY
from tests.support import ByHand, exit_code, in_terminal, profile, run, said, send, stats
from tests.training.drilling import drill, guess, question_in, right_answer

pytestmark = pytest.mark.usefixtures("hands_solved_once")

EXPLAINED_IN = {
    "cards": "total, bust, soft, hard",
    "round": "dealer, upcard, hit, stand, push, blackjack",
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
    "free-bet": "free stake",
    "spanish-21": "bonus, rescue",
    "pitch": "pitch",
    "switch": "switch, box",
}


def open_course(rules, lesson="1"):
    pupil = Pupil(rules, CardCounter(), Random(1))
    return closing(new_course(find_lesson(lesson), pupil, profile(saved=True), ByHand()))


def take(course, rng):
    """All that is told or shown in each lesson, by its title."""
    lessons, moments = {}, send(course)
    while not (state := course.state()).menu:
        shown = [state.situation, state.prompt, state.felt.caption.text, *state.felt.paragraphs]
        shown += [choice.label for choice in state.choices]
        title = state.status[0].text.partition(": ")[2]
        lessons[title] = " ".join([lessons.get(title, ""), said(moments), *shown])
        moments = send(course, guess(state, rng))
    return lessons


@pytest.mark.parametrize("table", ["standard", "atlantic-city", "classic"])
def test_the_whole_course_uses_no_word_before_it_is_explained(table):
    with open_course(Rules.preset(table)) as course:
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
    assert "19 of 19 lessons done" in run("learn").out


def test_it_remembers_where_you_are_and_any_lesson_can_be_opened():
    out = run("learn", typed=["", "", "", 12, 14, 20, 25, "", "", 17, 16, "soft 17"]).out
    assert "a king is worth 10" in out
    assert "7 of 7 right" in out
    assert "Lesson 2 of 19" in run("learn").out
    assert "Lesson 1 of 19" in run("learn", "--profile", "Bo").out
    assert "Lesson 6 of 19" in run("learn", "soft").out
    out = run("learn", typed=["l", "99", "11"]).out
    assert re.search(r"Cards and totals \(done\).*not a lesson.*Lesson 11 of 19", out, re.DOTALL)
    assert run("learn", "poker").refused("1 to 19")


@pytest.mark.parametrize("args", ["learn", "play", "train", "train exam", "train decks"])
def test_the_glossary_is_one_key_away(args):
    assert "Bust: To go over 21." in run(*args.split(), typed="g").out


def test_a_hand_that_is_missed_in_a_lesson_comes_first_in_the_drill():
    with open_course(Rules(), "hit") as course:
        send(course, *[""] * 4)
        missed = question_in(course)
        is_weak = missed.upcard.card_value in range(3, 7) or missed.hand.score == 17
        assert "Wrong" in said(send(course, "hit" if is_weak else "stand"))
    with drill("strategy") as hands:
        asked = []
        for _ in range(4):
            question = question_in(hands)
            asked.append((question.hand.score, question.upcard.card_value))
            hands.send("stand")
    assert (missed.hand.score, missed.upcard.card_value) in asked


@pytest.mark.parametrize(("wrong", "asked_again"), [(2, 0), (3, 3), (8, 8)])
def test_a_lesson_is_passed_at_three_in_four_and_else_teaches_and_asks_again(wrong, asked_again):
    with open_course(Rules(), "hit") as course:
        send(course, *[""] * 4)
        for number in range(8):
            right = right_answer(course, Rules(double="none"))
            send(course, ({"hit", "stand"} - {right}).pop() if number < wrong else right)
        assert stats()["lessons"] == ([] if asked_again else ["hit"])
        pages = 0
        while "You have passed" not in course.state().situation:
            pages += bool(course.state().felt.examples)
            send(course, right_answer(course, Rules(double="none")))
        assert (pages, course.pupil.score.asked) == (asked_again, 8 + asked_again)
    assert stats()["lessons"] == ["hit"]


def test_surrenders_are_not_mastered_at_a_table_that_has_none():
    out = run("learn", "extras", typed=["", "", "", *["r"] * 12]).words
    assert "Right. Hard 16 against 10: surrender." in out
    assert "Surrender hard 15 against 10, and hard 16 against 9, 10 or ace." in out
    assert stats()["mastered"] == 0


def test_the_course_shows_the_chart_and_the_ramp_that_it_asks_about():
    assert "Hard 13 against 5: stand" in run("learn", "hit", typed=[*[""] * 4, *["s"] * 8]).words
    assert "Your ramp: 10 below +2, 20 from +2" in run("learn", "betting", typed=["", ""]).words


def test_on_a_terminal_the_quick_round_points_to_the_course():
    assert not run("--cards", "A 9 K 9").err
    child = in_terminal("--cards", "A 9 K 9")
    assert exit_code(child) == 0
    assert re.search("You win!.*blackjack learn.*blackjack play", child.before, re.DOTALL)


def test_a_table_with_a_rare_rule_is_not_the_one_that_is_taught():
    assert table_to_teach(Rules(decks=2)).decks == 2
    assert table_to_teach(Rules(decks=2, spanish_decks=True)) == Rules()
