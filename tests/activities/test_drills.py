import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from blackjack import Action, Rules
from blackjack.activities.drills.count import CountedShoe
from blackjack.activities.drills.deviations import DeviationQuestions
from blackjack.activities.drills.strategy import StrategyQuestions
from blackjack.counting.index_sets import as_index_set
from blackjack.counting.systems import SYSTEMS, as_system
from blackjack.store.recall import Recall
from tests.support import play_saved, reference, run, stats

RULES = Rules(surrender="late")
PUBLISHED = {(r["table"], r["hand"]): r for r in reference("charts.csv")[:36]}
MOVES = {"H": ["hit"], "S": ["stand"], "P": ["split"], "D": ["double"], "R": ["surrender"]}
HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys([*"AJQK", "10"], -1)


def name(card):
    return "10" if card.card_value == 10 else card.rank


def cell(question):
    hand = question.hand
    if hand.pair:
        return "pairs", name(hand.cards[0]), name(question.upcard)
    return "soft" if hand.soft else "hard", str(hand.score), name(question.upcard)


def published(question):
    table, hand, upcard = cell(question)
    moves = (MOVES[letter.upper()][0] for letter in PUBLISHED[table, hand][upcard])
    return Action(next(move for move in moves if move in question.legal))


def test_the_published_move_is_right_and_close_calls_come_most():
    drill, asked = StrategyQuestions(RULES, Random(1), Recall()), Counter()
    for _ in range(600):
        question = drill.ask()
        assert drill.answer(published(question)).right
        asked[cell(question)[:2]] += 1
    assert asked["hard", "16"] > 5 * asked["hard", "19"]
    assert asked["pairs", "10"] < 600 * (4 / 13) ** 2 / 2  # under half as often as it is dealt
    assert len(asked) > 25


def test_a_missed_hand_comes_back_at_growing_intervals():
    drill = StrategyQuestions(RULES, Random(2), Recall())
    first = drill.ask()
    feedback = drill.answer(Action.STAND if first.hand.score < 12 else Action.DOUBLE)
    assert not feedback.right
    assert "costs" in feedback.text
    returns = []
    for number in range(1, 90):
        question = drill.ask()
        returns += [number] * (cell(question) == cell(first))
        drill.answer(published(question))
    assert returns == [3, 11, 31, 81]


def test_a_miss_at_the_table_comes_first_in_the_drill():
    play_saved("9 9 9 6 T", "10 h")
    assert re.search(r"9 .+9 \(18\) against .+6\.", run("train", typed="q").out)


def test_a_miss_is_remembered_between_drills():
    missed = re.search(r"Wrong\. (.+?):", run("train", "--seed", 2, typed="s").out)[1]
    assert missed in run("train", "--seed", 9, "--rounds", 3, typed="s s s").out
    assert run("stats", "--json").json["choices"] == 4


def test_a_seed_repeats_a_drill():
    outs = [run("train", "--guest", "--seed", seed, typed="h s h s").out for seed in (1, 1, 2)]
    assert outs[0] == outs[1] != outs[2]


def test_a_chart_drills_only_its_wrong_cells(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("10 Dh Dh Dh Dh Dh Dh Dh H H H\n5,5 Dh Dh Dh Dh Dh Dh Dh Dh H H\n")
    out = run("train", "--chart", path, typed="d d d d").out
    assert out.count("Right. Hard 10 against 9: double.") == 4
    run("chart", "--output", path := tmp_path / "best.csv")
    assert "nothing to drill" in run("train", "--chart", path).out


def test_deviations_are_asked_on_both_sides_of_the_index():
    indices = as_index_set("top:25").indices(Rules(), as_system("hi-lo"))
    drill, seen = DeviationQuestions(Rules(), as_system("hi-lo"), Random(1), indices), set()
    known = {("hard", "16", "10"): (0, "stand"), ("hard", "12", "3"): (2, "stand")}
    for _ in range(400):
        question = drill.ask()
        lesson = (3, "insure") if "insure" in question.legal else known.get(cell(question))
        if lesson:
            above = int(question.setting.split()[-1]) >= lesson[0]
            assert drill.answer(Action(lesson[1])).right == above
            seen.add((lesson, above))
    assert len(seen) == 6


def test_the_deviations_drill_line_by_line():
    out = run("train", "deviations", "--decks", 1, "--rounds", 2, typed="x s n s n").out
    assert out.count("True count") == 2
    assert "of 2 right" in out


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_count_carries_through_a_shoe(system):
    tags = dict(zip([*"A23456789", "10"], SYSTEMS[system].split(), strict=True))
    drill, shoes = CountedShoe(Rules(decks=2), as_system(system), Random(1), 20), 0
    for _ in range(9):
        run_of_cards = drill.deal()
        if run_of_cards.new_shoe:
            count, shoes = -4 * (system == "ko"), shoes + 1
        count += sum(Fraction(tags[name(card)]) for card in run_of_cards.cards)
        assert drill.check_running(run_of_cards, count).right
        assert not drill.check_running(run_of_cards, count + 1).right
    assert shoes == 3


def test_a_wrong_count_replays_the_cards():
    args = ["train", "count", "--seed", 3, "--decks", 1, "--length", 26, "--rounds", 1]
    ranks = re.findall("\ufe0e(\\w+)", run(*args).out)
    count = sum(HI_LO[rank] for rank in ranks)
    assert "2 of 2 right" in run(*args, typed=["many", count, 2 * count]).out
    out = run(*args, typed=[count + 1, 2 * count + 1]).out
    replayed = [int(number) for number in re.findall(r"makes (\S+)", out)]
    assert replayed == [sum(HI_LO[rank] for rank in ranks[: n + 1]) for n in range(26)]
    assert "0 of 2 right" in out


def by_the_chart(questions, times):
    cells = []
    for _ in range(times):
        question = questions.ask()
        cells.append(cell(question))
        assert questions.answer(published(question)).right
    return cells


def test_every_cell_that_matters_is_asked_before_any_comes_again():
    questions = StrategyQuestions(RULES, Random(1), Recall())
    assert questions.goal == "0 of 280 hands mastered"
    cells = by_the_chart(questions, 280)
    assert len(set(cells)) == 280
    assert ("pairs", "9", "7") in cells
    assert questions.goal == "280 of 280 hands mastered"


@pytest.mark.parametrize("topic", ["hard", "soft", "pairs"])
def test_a_drill_can_be_narrowed(topic):
    questions = StrategyQuestions(RULES, Random(1), Recall(), topic=topic)
    assert {table for table, *_ in by_the_chart(questions, 60)} == {topic}
    assert "hands mastered" in run("train", "--only", topic, typed="q").out


def test_a_wrong_answer_gets_its_cost_its_reason_and_its_rule(text_file):
    out = run("train", "--chart", text_file("13 S S S H S H H H H H\n"), typed="h").words
    assert "Wrong. Hard 13 against 5: stand. Hitting costs" in out
    assert "With a 5 showing, the house busts 4" in out
    assert "Rule of thumb: With hard 13 to 16, stand against 2 to 6" in out


def test_a_habit_that_is_cured_goes_away(text_file):
    play_saved("T 9 3 5 T", "10 h")
    assert (len(stats()["habits"]), stats()["mastered"], stats()["recent_accuracy"]) == (1, 0, 0)
    chart = text_file("13 S S S H S H H H H H\n")
    run("train", "--chart", chart, typed="s")
    assert (len(stats()["habits"]), stats()["mastered"]) == (1, 0)
    run("train", "--chart", chart, typed="s " * 100)
    after = stats()
    assert (after["habits"], after["mastered"], after["recent_accuracy"]) == ([], 1, 1)
    assert after["mistake_cost"] > 0


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("count --only soft", "--only goes with the strategy drill"),
        ("--by pairs", "count or countdown"),
        ("bets", "plan --bankroll"),
        ("true --count ko", "no true count"),
        ("exam --rounds 5000", "1,000"),
    ],
)
def test_options_that_do_not_suit_the_drill(args, words):
    assert run("train", *args.split()).refused(words)
