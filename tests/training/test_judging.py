"""The coach judges by what is being learned, and its remarks stay with their round."""

import re
from contextlib import closing

import pytest

from blackjack import Rules
from tests.support import ByHand, clock_at, play_saved, run, said, send, stats, table


def test_by_the_chart_a_counters_errors_pass_and_by_the_count_each_is_priced():
    typed = "5 h h s 5 n h"
    cards = "2 2 3 3 4 5 6 4 5 T 9 6 A T"
    args = ["play", "--decks", 1, "--cards", cards, "--min-bet", 5]
    assert "No mistakes." in run(*args, typed="5 h h s 5 n h").out
    out = run(*args, "--judge", "count", "--ramp", "2:10,4:40", typed=typed).words
    bet = re.search(
        r"count of \+10 your ramp bets 40, not 5. With you ahead by (\S+)%, that cost (\S+)", out
    )
    assert float(bet[2]) == pytest.approx(35 * float(bet[1]) / 100, abs=0.02)
    assert 4 < float(bet[1]) < 7  # about half a per cent a point
    # Of the 40 cards unseen, 15 are tens.
    assert f"your index says insure. Declining cost {2.5 * (3 * 15 / 40 - 1):.2f} tokens" in out
    assert "1 bet off your ramp cost" in out
    assert "No mistakes" not in out


def test_a_missed_index_is_a_mistake_but_says_nothing_of_the_chart():
    out = play_saved("2 2 3 3 4 5 6 4 5 T 9 6 T T", "1 h h s 8 h", Rules(decks=1), judge="count")
    assert "Hard 16 against 10: at a count of +10, your index says stand." in out
    assert [habit["hand"] for habit in stats()["habits"]] == ["16"]
    assert "16" + " ·" * 10 in run("stats", "--all").words


def test_by_the_cards_even_the_charts_move_may_be_a_mistake():
    args = ["play", "--cards", "T 9 2 4"]  # hands.csv has hitting ahead, and the chart stands
    assert "hitting was better" in run(*args, "--judge", "cards", typed="10 s").out
    assert "Coach:" not in run(*args, typed="10 s").out


def test_a_move_that_happened_to_suit_the_cards_is_not_knowing_the_cell():
    with clock_at("2025-03-01T19:00Z"):
        play_saved("T 9 2 4 T", "10 s")
    assert "right for the cards left" in play_saved("T 9 2 4 T", "10 h")
    assert (stats()["choices"], stats()["mastered"]) == (2, 0)
    play_saved("T 9 2 4 T", "10 s")
    assert stats()["mastered"] == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [(0, "That is the running count."), (60, "Yours would bet 8, not 1, which costs 0.0")],
)
def test_the_running_count_is_asked_now_and_then(answer, words):
    nothing_counts = "9 9 9 8 " * 4 + "8 8 9 9 " * 4
    with closing(table(nothing_counts, saved=True, judge="count")) as game:
        rounds = 0
        while game.host.state().prompt != "Running count" and rounds < 9:
            send(game, "1", "s")
            rounds += 1
        assert 4 <= rounds <= 8
        assert words in said(send(game, str(answer)))
        assert game.host.state().prompt == "Bet"
    assert stats()["counting"]["table"]["right"] == (answer == 0)


def notices(game):
    return " ".join(notice.text for notice in game.host.state().notices)


def test_all_of_a_rounds_remarks_stay_with_its_result_and_can_be_looked_at_again():
    with closing(table("T 9 3 6 A 4 2")) as game:
        send(game, "10", "h", "h", "s")
        assert re.search("14 against 6.*Rule of thumb.*13 against 6", notices(game))
        send(game, "10")
        assert "against 6" not in notices(game)
        (page,) = [moment.page for moment in send(game, "l") if moment.page]
    assert re.search(
        "Round 1.*You .*13 against 6.*14 against 6", " ".join(page.entries[-1]), re.DOTALL
    )


def test_a_late_remark_is_not_shown_under_the_next_hand():
    solver = ByHand(is_held=True)
    with closing(table("T 9 6 T K T 9 T 8", scheduler=solver)) as game:
        for command in ("10", "d", "10"):
            game.host.send(command)
        solver.is_held = False
        solver.work()
        assert "Doubling" not in said(send(game)) + notices(game)
        assert "earlier round" in notices(game)
        assert "Doubling cost 5.35" in send(game, "l")[0].page.entries[0][1]


def test_hitting_three_cards_is_not_knowing_to_double_two():
    play_saved("2 9 3 6 6 T", "10 h h")
    assert "11" + " ·" * 10 in run("stats", "--all").words


def test_doubling_11_against_an_ace_is_right_where_the_house_hits_soft_17():
    args = ["play", "--rules", "6D H17", "--judge", "count", "--cards", "6 8 5 A 9"]
    assert "No mistakes." in run(*args, typed="1 n d").out
    assert "made for the usual game" in run(*args, "--indices", "i18", typed="q").words


def test_a_counter_is_offered_the_bet_that_they_are_held_to():
    with closing(table("T 9 T 8", judge="count", ramp="-99:5,2:20")) as game:
        suggested = game.host.state().entry.suggested
        assert suggested == "5"
        assert "your ramp bets" not in said(send(game, suggested, "s"))


def test_a_ramp_for_another_table_is_held_to_this_ones_limits():
    with closing(
        table("T 9 T 8", Rules(min_bet=10, max_bet=50), judge="count", ramp="-99:80")
    ) as game:
        assert game.host.state().entry.suggested == "50"
        assert "your ramp bets" not in said(send(game, "50", "s"))


def test_the_chart_says_when_the_count_overrules_its_cell():
    with closing(table("T 9 5 T", Rules(surrender="late"), judge="count")) as game:
        (page,) = [moment.page for moment in send(game, "1", "c") if moment.page]
    assert page.title == "Hard 15 against 10: at a count of -1, your index says hit"


def test_a_missed_index_is_a_mistake_even_if_it_cost_nothing():
    told = run("play", "--plain", "--judge", "count", "--cards", "4 7 6 T 6 5", typed="1 h h").words
    assert "your index says stand. With just these cards, it happened to cost nothing" in told
    assert "No mistakes" not in told


@pytest.mark.parametrize(("last", "move"), [("3", "s"), ("9", "r")])
def test_giving_up_a_double_is_called_a_rescue(last, move):
    game = ["--rules", "Spanish 21", "--cards", f"6 9 5 9 {last}"]
    told = run("play", "--plain", *game, typed=["10", "d", move]).words.partition("Coach:")[2]
    assert "rescue" in told
    assert "surrender" not in told
    assert "loses less" not in told
