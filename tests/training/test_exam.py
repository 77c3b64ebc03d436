import re
from dataclasses import replace
from statistics import mean

import pytest

from blackjack import Action, Rules, best_chart, read_chart, table_value
from blackjack.analysis.charts.chart import Spot
from blackjack.training.progress.words import readiness
from blackjack.training.store.training import read_exams
from tests.support import profile, run, said, send, stats
from tests.training.drilling import drill, question_in

pytestmark = pytest.mark.usefixtures("hands_solved_once")

LATE = Rules(surrender="late")


class WithAGap:
    """Plays the best chart, but knows nothing of one part of it."""

    def __init__(self, gap, rules):
        self.gap, self.chart = gap, best_chart(rules)

    def decide(self, view):
        move, hand = self.chart.decide(view), view.hand
        is_stiff = not hand.soft and not hand.pair and 12 <= hand.score <= 16
        if self.gap == "stiff hands" and is_stiff and move is Action.STAND:
            return Action.HIT
        unknown = {"soft doubles": "double" if hand.soft else None, "splits": "split"}
        if move != unknown.get(self.gap, self.gap):
            return move
        spot = Spot.of(view)
        moves = tuple(other for other in spot.moves if other is not move)
        return self.chart.decide(replace(view, legal_actions=moves, moves=moves))


def sit(player, seed, rules):
    """Each exam is a new pupil's, so that none is helped by the misses of the one before."""
    pupil = profile()
    with drill("exam", rules, seed, kept_in=pupil, bet=15) as exam:
        while not exam.state().is_over:
            exam.send(player.decide(question_in(exam).view(rules)))
    with pupil.store.transaction() as sql:
        (result,) = read_exams(sql, 1, "blackjack")
    return result


@pytest.mark.parametrize("gap", ["soft doubles", "splits", "surrender", "stiff hands"])
@pytest.mark.parametrize("rules", [LATE, LATE.replace(hit_soft_17=True)], ids=["S17", "H17"])
def test_one_whole_gap_is_told_ready_in_under_one_exam_in_ten(gap, rules):
    exams = [sit(WithAGap(gap, rules), seed, rules) for seed in range(20)]
    assert sum(readiness(exam).startswith("Ready") for exam in exams) < 2


@pytest.mark.parametrize("table", ["standard", "atlantic-city", "european", "single-deck"])
def test_one_who_knows_the_chart_is_always_ready(table):
    rules = Rules.preset(table)
    for seed in range(4):
        exam = sit(best_chart(rules), seed, rules)
        assert (exam.asked, exam.missed, exam.cost, exam.study) == (50, 0, 0, None)
        assert readiness(exam) == "Ready for the table"


def test_its_cost_and_its_bounds_are_what_the_solver_says_of_those_mistakes(text_file):
    rows = "9-11 H H H H H H H H H H\n13-16 S S S S S S S S S S\nA,A N N N N N N N N N N\n"
    chart = read_chart(text_file(rows)).chart
    exact = table_value().chart_ev - table_value(chart=chart).chart_ev
    exams = [sit(chart, seed, Rules()) for seed in range(40)]
    assert mean(exam.cost for exam in exams) == pytest.approx(exact, rel=0.15)
    assert sum(exam.least <= exact <= exam.most for exam in exams) >= 32
    assert {exam.study for exam in exams} == {"hard"}


def test_it_spends_next_to_nothing_on_standing_with_17_or_more():
    plain = 0
    with drill("exam") as exam:
        while not exam.state().is_over:
            question = question_in(exam)
            hand = question.hand
            plain += hand.score >= 17 and not (hand.soft or hand.pair)
            exam.send(question.legal[0])
    assert plain <= 2


def test_it_gives_nothing_away_until_its_verdict_which_stats_then_leads_with():
    assert run("stats").out.startswith("Are you ready?")
    with drill("exam", bet=15, rounds=30) as exam:
        moments = send(exam)
        while not exam.state().is_over:
            assert "right" not in exam.state().progress
            moments += send(exam, "n" if exam.state().prompt else Action.STAND)
    assert "Wrong" not in said(moments)
    (result,) = stats()["exams"]
    words = run("stats").words
    assert words.startswith("Not ready yet")
    an_hour = f"{result['cost'] * 15 * 100:.0f}"
    assert f"the chart loses 6.09 an hour. Your mistakes would cost about {an_hour}" in words
    assert stats()["choices"] == 30


def test_an_exam_that_is_stopped_goes_on_from_the_same_hand():
    with drill("exam") as exam:
        for _ in range(7):
            exam.send(question_in(exam).legal[0])
        asked = exam.state().situation
        exam.send("q")
    assert not stats()["exams"]
    with drill("exam", seed=2) as exam:
        assert (exam.state().situation, exam.state().progress) == (asked, "Hand 8 of 50")
        send(exam, "afresh", "no")
        assert exam.state().situation == asked
        send(exam, "afresh", "yes")
        assert exam.state().progress == "Hand 1 of 50"


def test_the_command_says_what_to_study_and_how_sure_it_is():
    out = run("train", "exam", "--seed", 1, "--bet", 25, "--rounds", 20, typed="s n " * 20).words
    assert re.search("At 25 a round.*likely from .* to .*Study .*: blackjack learn", out)


def test_the_next_step_is_at_the_same_table():
    table = ["--rules", "2D H17", "--no-peek", "--decks", 1, "--side-bet", "21+3"]
    out = run("train", "exam", "--seed", 1, "--rounds", 20, *table, typed="s n " * 20).out
    assert "--rules '2D H17' --decks 1 --no-peek --side-bet 21+3" in out
