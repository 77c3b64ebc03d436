"""Text for reports on a person's play and exam results, and links to what to study next."""

from datetime import date
from typing import NamedTuple

from blackjack.analysis.charts.chart import HARD, PAIRS, SOFT
from blackjack.engine.games import BLACKJACK, game_title, usual_table
from blackjack.engine.rule_words import heading, staked
from blackjack.engine.rules import boxes_a_bet, without_stakes
from blackjack.program import command
from blackjack.report.figures import counted, exact_money, money
from blackjack.training.coach.memory import Trace
from blackjack.training.coach.review import Review
from blackjack.training.coach.topics import DIFFERENCES, DOUBLES, SURRENDERS
from blackjack.training.store.training import Exam, OpenExam

WHAT_A_COST_IS = "A cost is what the move loses on average, whatever card came."
PASS_MARK, _NEARLY = 0.001, 0.005
"""The cost of mistakes, as a share of the bet, under which an exam is passed or nearly passed."""
_FEWEST_FOR_READY = 30
_DOUBT = 0.1
_STUDY = {
    HARD: ("hitting and standing", "hit"),
    SOFT: ("soft hands", "soft"),
    PAIRS: ("splitting", "split"),
    DOUBLES: ("doubling", "double"),
    SURRENDERS: ("surrender", "extras"),
    DIFFERENCES: ("what this table changes", "table"),
    "insurance": ("insurance", "extras"),
}
"""By topic: what it is called, and its lesson."""


class Link(NamedTuple):
    """A link to a suggested next task: command-line `arguments`, or a URL `path` in a browser.

    `starts` is true if following the link begins a lesson or drill. That changes state, so a web
    page shows such a link as a button.
    """

    label: str
    arguments: str
    path: str
    starts: bool = True

    def __str__(self) -> str:
        return f"{self.label}: {command(self.arguments)}"


TO_THE_DRILL = Link("Drill every hand", "train", "/drill/strategy")
TO_THE_EXAM = Link("Take the exam", "train exam", "/drill/exam")
TO_THE_TABLE = Link("Keep it up at the table", "play", "/table", starts=False)
TO_THE_LOG = Link("Log it", "sessions add --hours H --net N", "/sessions", starts=False)
TO_THE_COUNT = Link(
    "Have the coach judge your count", "play --judge count", "/rules?open=counting", False
)
TO_THE_INDICES = Link(
    "Choose your indices", "settings --indices top:22", "/rules?open=counting", False
)
TO_THE_RAMP = Link(
    "Choose your bets", "settings --ramp STEPS", "/rules?open=counting", starts=False
)


MEMORY_MARKS = {
    "mastered": "✓",
    "learning": "1",
    "due for a look": "~",
    "missed": "!",
    "not yet met": "·",
}
"""How well a hand is remembered, and the mark for that on a chart."""


def how_remembered(trace: Trace, today: date) -> str:
    """Return the label in `MEMORY_MARKS` for how well a hand or index is remembered."""
    if not trace.reviews:
        return "not yet met"
    if trace.is_wrong:
        return "missed"
    if trace.is_due(today):
        return "due for a look"
    return "mastered" if trace.is_mastered else "learning"


def is_ready(exam: Exam) -> bool:
    """Whether an exam is passed.

    The upper estimate of the mistakes' cost must be under 0.1% of the bet. Missing most hands of
    any one kind (`exam.has_gap`) also fails the exam.
    """
    return max(exam.cost, exam.most or 0) < PASS_MARK and not exam.has_gap


def readiness(exam: Exam) -> str:
    """An exam's verdict, in a few words."""
    part = " on the hands that differ" if exam.topic else ""
    if is_ready(exam):
        if exam.asked < _FEWEST_FOR_READY:
            return f"Too few hands to tell{part}"
        return f"Ready{part or ' for the table'}"
    return f"Nearly ready{part}" if exam.cost < _NEARLY else f"Not ready yet{part}"


def which_exam(exam: Exam) -> str:
    """Name an exam by its date, if known, since practice soon outdates its result."""
    return f"your exam of {exam.day.day} {exam.day:%b}" if exam.day else "your last exam"


def half_done(exam: OpenExam) -> str:
    bet = f", for a bet of {exact_money(exam.bet)}" if exam.bet else ""
    return f"An exam is half done, at hand {len(exam.answers) + 1} of {exam.length}{bet}."


def exam_table(exam: OpenExam) -> str:
    return f"{heading(without_stakes(exam.rules))}."


def exam_cost(exam: Exam, hourly_rounds: int) -> str:
    """Describe what an exam's mistakes would cost per hour of play, and how certain that is."""
    rules = usual_table(exam.game)
    an_hour = boxes_a_bet(rules) * exam.bet * hourly_rounds
    verb = "loses" if exam.chart_ev <= 0 else "wins"
    chart = (
        f"At {staked(exact_money(exam.bet), rules)} and {hourly_rounds} rounds an hour, "
        f"the chart {verb} {money(abs(exam.chart_ev) * an_hour)} an hour."
    )
    if not exam.missed:
        known = _DOUBT ** (1 / exam.asked)  # with less, all would be right only that often
        return (
            f"{chart} No mistake showed, but an exam is a sample: it is {1 - _DOUBT:.0%} sure "
            f"that you play at least {known:.0%} of such hands rightly."
        )
    cost = f"{chart} Your mistakes would cost about {money(exam.cost * an_hour)} beyond that"
    least, most = (money((bound or 0) * an_hour) for bound in (exam.least, exam.most))
    if least != most:
        cost += f", and likely from {least} to {most}"
    return f"{cost}. You missed most hands of one kind." if exam.has_gap else f"{cost}."


def study_next(exam: Exam) -> tuple[Link, ...]:
    if (topic := exam.study) is None:
        return (TO_THE_TABLE,)
    name, lesson = _STUDY[topic]
    read = Link(f"Study {name}", f"learn {lesson}", f"/lesson?name={lesson}")
    if exam.game != BLACKJACK and topic != "insurance":  # the course's rules are not that game's
        lesson = exam.game.partition("+")[0]
        read = Link(f"Study {game_title(lesson)}", f"learn {lesson}", f"/lesson?name={lesson}")
    drill = Link(f"Drill {name}", f"train --only {topic}", f"/drill/strategy?only={topic}")
    return (read,) if topic == "insurance" else (read, drill)


def review_rows(review: Review) -> list[tuple[str, str]]:
    """Return (label, amount) rows for expected value, cost of mistakes, luck, and their sum.

    Luck absorbs the rounding, so that the amounts add up as shown.
    """
    amounts = {"Expected from best play": round(review.expected.play, 2)}
    if review.expected.side_bets:
        amounts["Expected from side bets"] = round(review.expected.side_bets, 2)
    amounts["Cost of mistakes"] = -round(review.cost, 2)
    amounts["Luck"] = round(float(review.net), 2) - sum(amounts.values())
    amounts[f"Result of {counted(review.rounds, 'round')}"] = float(review.net)
    return [(name, _cents(amount)) for name, amount in amounts.items()]


def no_habits(review: Review) -> str:
    return "No mistakes in play." if counters_slips(review) else "No mistakes."


def counters_slips(review: Review) -> list[str]:
    lines = []
    if (bets := review.bets_off).times:
        cost = f"{_cost(bets.cost)} more" if round(bets.cost, 2) else "nothing"
        lines.append(f"{counted(bets.times, 'bet')} off your ramp cost {cost}.")
    if (counts := review.counts_off).times:
        cost = f"could have cost {_cost(counts.cost)}" if round(counts.cost, 2) else "cost nothing"
        lines.append(f"{counted(counts.times, 'wrong count')} {cost}.")
    return lines


def _cost(amount: float) -> str:
    return exact_money(amount, ",.2f")


def _cents(amount: float) -> str:
    return exact_money(amount, "+,.2f") if round(amount, 2) else exact_money(0, ".2f")
