import re
from collections import Counter
from fractions import Fraction

import pytest

from blackjack import Action, Rules
from blackjack.analysis.counting.counter import as_counter
from blackjack.analysis.counting.systems import SYSTEMS
from tests.support import clock_at, play_saved, reference, run, said, send, stats
from tests.training.drilling import drill, is_right, question_in

pytestmark = pytest.mark.usefixtures("hands_solved_once")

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


def by_the_chart(activity, times):
    cells = []
    for _ in range(times):
        question = question_in(activity)
        cells.append(cell(question))
        assert is_right(activity, published(question))
    return cells


def test_the_published_move_is_right_and_close_calls_come_most():
    with drill("strategy", RULES, saved=False) as hands:
        asked = Counter(cell[:2] for cell in by_the_chart(hands, 600))
    assert asked["hard", "16"] > 5 * asked["hard", "19"]
    assert asked["pairs", "10"] < 600 * (4 / 13) ** 2 / 2  # under half as often as it is dealt
    assert len(asked) > 25


def test_a_missed_hand_soon_comes_back_and_then_waits_for_another_day():
    with drill("strategy", RULES, 2, saved=False) as hands:
        first = question_in(hands)
        wrong = "hit" if published(first) == "stand" else "stand"
        assert "costs" in said(hands.send(wrong))
        cells = by_the_chart(hands, 89)
    assert [n for n, asked in enumerate(cells, start=1) if asked == cell(first)] == [3]


def test_a_reason_under_the_next_hand_says_that_it_is_of_the_one_before():
    with drill("strategy", RULES, saved=False) as hands:
        by_the_chart(hands, 1)
        first, why = (notice.text for notice in hands.state().notices)
    assert first.startswith("The one before was right.")
    assert why.startswith("Why it was: ")


def test_a_miss_at_the_table_comes_first_in_the_drill():
    play_saved("9 9 9 6 T", "10 h")
    assert re.search(r"9 .+9 \(18\) against .+6\.", run("train", typed="q").out)


def test_a_miss_is_remembered_between_drills():
    missed = re.search(r"Wrong\. (.+?):", run("train", "--seed", 2, typed="h").out)[1]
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
    known = {("hard", "16", "10"): (0, "stand"), ("hard", "12", "3"): (2, "stand")}
    seen = set()
    with drill("deviations", saved=False) as hands:
        for _ in range(400):
            question = question_in(hands)
            lesson = (3, "insure") if "insure" in question.legal else known.get(cell(question))
            if not lesson:
                hands.send("hit")
                continue
            above = int(re.search(r"count (\S+)\.", hands.state().situation)[1]) >= lesson[0]
            assert is_right(hands, lesson[1]) == above
            seen.add((lesson, above))
    assert len(seen) == 6


def test_a_wrong_answer_at_a_count_gets_the_reason_against_it(text_file):
    counter = as_counter(Rules(), indices=text_file("hand,upcard,move,index\n15,10,stand,4\n"))
    with drill("deviations", counter=counter) as hands:
        while "+3" not in hands.state().situation:
            hands.send("hit")
        assert "too few tens left for standing to pay" in said(hands.send("stand"))


def test_the_indices_known_are_remembered():
    with drill("deviations") as hands:
        for _ in range(30):
            hands.send(question_in(hands).legal[0])
        known = hands.state().progress.partition(" · ")[0]
    assert not known.startswith("0 ")
    with drill("deviations") as hands:
        assert hands.state().progress == known


def test_the_deviations_drill_line_by_line():
    out = run("train", "deviations", "--decks", 1, "--rounds", 2, typed="x s n s n").out
    assert out.count("True count") == 2
    assert "of 2 right" in out


STARTS = {"ko": -4, "red-7": -4, "kiss-3": 17}
BY_COLOUR = {("red-7", "7"): "♥♦", ("kiss-3", "2"): "♠♣"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_count_carries_through_a_shoe(system):
    tags = dict(zip([*"A23456789", "10"], SYSTEMS[system].split(), strict=True))
    rules, shoes = Rules(decks=2), 0

    def tag(card):
        if (system, name(card)) in BY_COLOUR:
            return card.suit[0] in BY_COLOUR[system, name(card)]
        return Fraction(tags[name(card)])

    with drill("count", rules, counter=as_counter(rules, count=system), length=20) as counted:
        moments = send(counted)
        for number in range(9):
            if "A new shoe" in said(moments):
                count, shoes = STARTS.get(system, 0), shoes + 1
            cards = [moment.felt.loose[0].card for moment in moments if moment.is_timed]
            count += sum(tag(card) for card in cards)
            moments = send(counted, str(float(count + number % 2)))
            assert said(moments).startswith("Right") == (number % 2 == 0)
            if counted.state().prompt.startswith("True"):
                moments = send(counted, "0")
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


def test_every_cell_that_matters_is_asked_before_any_comes_again():
    with drill("strategy", RULES, saved=False) as hands:
        cells = by_the_chart(hands, 280)
    assert len(set(cells)) == 280
    assert ("pairs", "9", "7") in cells


def test_a_hand_is_mastered_when_it_is_right_on_two_days():
    for day, mastered in (("01", 0), ("01", 0), ("02", 80)):
        with clock_at(f"2027-03-{day}T19:00Z"), drill("strategy", RULES, only="soft") as hands:
            by_the_chart(hands, 80)
            assert hands.state().progress.startswith(f"{mastered} of 80 hands mastered")


@pytest.mark.parametrize("topic", ["hard", "soft", "pairs"])
def test_a_drill_can_be_narrowed(topic):
    with drill("strategy", RULES, only=topic) as hands:
        assert {table for table, *_ in by_the_chart(hands, 60)} == {topic}
    assert "hands mastered" in run("train", "--only", topic, typed="q").out


def test_there_is_no_surrender_to_drill_at_a_table_without_it():
    assert "lets no hand surrender" in run("train", "--only", "surrender").out


def test_a_wrong_answer_gets_its_cost_its_reason_and_its_rule(text_file):
    out = run("train", "--chart", text_file("13 S S S H S H H H H H\n"), typed="h").words
    assert "Wrong. Hard 13 against 5: stand. Hitting costs" in out
    assert "With a 5 showing, the dealer busts 4" in out
    assert "Rule of thumb: With hard 13 to 16, stand against 2 to 6" in out


def test_a_habit_that_is_cured_goes_away(text_file):
    chart = text_file("13 S S S H S H H H H H\n")
    with clock_at("2025-03-01T19:00Z"):
        play_saved("T 9 3 5 T", "10 h")
        assert (len(stats()["habits"]), stats()["recent_accuracy"]) == (1, 0)
        run("train", "--chart", chart, typed="s")
    assert (len(stats()["habits"]), stats()["mastered"]) == (1, 0)
    run("train", "--chart", chart, typed="s " * 100)
    after = stats()
    assert (after["habits"], after["mastered"], after["recent_accuracy"]) == ([], 1, 1)
    assert after["mistake_cost"] > 0


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("count --only soft", "--only goes with the strategy or exam drill"),
        ("--by pairs", "count or countdown"),
        ("true --count ko", "no true count"),
        ("exam --rounds 5000", "1,000"),
    ],
)
def test_options_that_do_not_suit_the_drill(args, words):
    assert run("train", *args.split()).refused(words)
