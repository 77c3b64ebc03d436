from contextlib import closing
from random import Random
from statistics import mean, stdev

import pytest

from blackjack import Action, Rules, read_chart, table_value
from blackjack.activities.drills.drill import Pupil
from blackjack.activities.drills.exam import ExamDrill
from blackjack.activities.drills.exam_paper import ExamPaper
from blackjack.files.paths import progress_path
from blackjack.store.recall import Recall
from tests.support import run, said, send, stats


def sit(chart, seed, rules):
    paper = ExamPaper(rules, Random(seed), Recall(), 50)
    for _ in range(50):
        question = paper.ask()
        paper.answer(chart.decide(question.view(rules)))
    return paper.result(15)


def test_on_average_its_cost_is_what_the_solver_says_of_those_mistakes(text_file):
    rows = "9-11 H H H H H H H H H H\n13-16 S S S S S S S S S S\nA,A N N N N N N N N N N\n"
    chart = read_chart(text_file(rows)).chart
    exact = table_value().chart_ev - table_value(chart=chart).chart_ev
    exams = [sit(chart, seed, Rules()) for seed in range(30)]
    costs = [exam.cost for exam in exams]
    assert mean(costs) == pytest.approx(exact, rel=0.15)
    assert stdev(costs) < 0.25 * exact
    assert {exam.study for exam in exams} == {"hard"}


def test_the_best_chart_is_ready(text_file):
    exam = sit(read_chart(text_file("17 S S S S S S S S S S\n")).chart, 1, Rules())
    assert (exam.asked, exam.missed, exam.cost, exam.study) == (50, 0, 0, None)


def test_it_gives_nothing_away_until_its_verdict_which_stats_then_leads_with():
    assert run("stats").out.startswith("Are you ready?")
    with closing(ExamDrill(Rules(), Random(1), 15, 30, Pupil(progress_path()))) as exam:
        moments = send(exam)
        while not exam.state().is_over:
            assert "right" not in exam.state().progress
            moments += send(exam, "n" if exam.state().prompt else Action.STAND)
    assert "Wrong" not in said(moments)
    an_hour = f"{exam.result.cost * 15 * 100:.0f}"
    words = run("stats").words
    assert words.startswith("Not ready yet")
    assert f"the chart loses 6.09 an hour. Your mistakes would cost about {an_hour}" in words
    assert (stats()["choices"], len(stats()["exams"])) == (30, 1)


def test_the_command_says_what_to_study_and_an_exam_left_early_has_no_verdict():
    out = run("train", "exam", "--seed", 1, "--bet", 25, "--rounds", 20, typed="s n " * 20).words
    assert "At 25 a round" in out
    assert "next: blackjack learn" in out
    assert "no verdict" in run("train", "exam", typed="s n q").out
    assert len(stats()["exams"]) == 1
