"""How ready someone is, in words."""

from blackjack.charts.chart import HARD, PAIRS, SOFT
from blackjack.coach.topics import DOUBLES, SURRENDERS
from blackjack.program import command
from blackjack.store.training import Exam
from blackjack.wording.figures import counted, money

ROUNDS_AN_HOUR = 100
_READY, _NEARLY = 0.001, 0.005
"""What mistakes may cost, as a share of the bet."""
_FEWEST_FOR_READY = 30
_STUDY = {
    HARD: ("hitting and standing", "hit"),
    SOFT: ("soft hands", "soft"),
    PAIRS: ("splitting", "split"),
    DOUBLES: ("doubling", "double"),
    SURRENDERS: ("surrender", "extras"),
}
"""By topic: what it is called, and its lesson."""


def exam_verdict(exam: Exam) -> tuple[str, ...]:
    right = f"{exam.asked - exam.missed} of {counted(exam.asked, 'hand')} right"
    return f"{readiness(exam)}: {right}.", exam_cost(exam), study_next(exam)


def readiness(exam: Exam) -> str:
    if exam.cost < _READY:
        return "Ready for the table" if exam.asked >= _FEWEST_FOR_READY else "Too few hands to tell"
    return "Nearly ready" if exam.cost < _NEARLY else "Not ready yet"


def exam_cost(exam: Exam) -> str:
    an_hour = exam.bet * ROUNDS_AN_HOUR
    verb = "loses" if exam.chart_ev <= 0 else "wins"
    chart = f"the chart {verb} {money(abs(exam.chart_ev) * an_hour)} an hour"
    pace = f"At {exam.bet:,} a round and {ROUNDS_AN_HOUR} rounds an hour"
    if not exam.missed:
        return f"{pace}, {chart}, and your play would cost nothing beyond that."
    return (
        f"{pace}, {chart}. Your mistakes would cost about {money(exam.cost * an_hour)} beyond that."
    )


def study_next(exam: Exam) -> str:
    if exam.study is None:
        return f"Next, keep it up at the table: {command('play')}"
    if exam.study not in _STUDY:
        return f"Study insurance next: {command('learn extras')}"
    name, lesson = _STUDY[exam.study]
    read, drill = command(f"learn {lesson}"), command(f"train --only {exam.study}")
    return f"Study {name} next: {read}, then {drill}"
