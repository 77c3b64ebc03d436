"""Marking an answer by the table's best chart."""

from blackjack.activities.drills.questions import Feedback, Question
from blackjack.charts.best import solve
from blackjack.charts.chart import Spot
from blackjack.coach.advice import Grade, Verdict
from blackjack.coach.why import why_of
from blackjack.engine.actions import DECLINE, INSURE, Action
from blackjack.engine.rules import Rules
from blackjack.solver.column import TIE
from blackjack.wording.coach import explanation, spot_name
from blackjack.wording.reasons import DOING, reason

_BET = 10


def mark(rules: Rules, question: Question, action: Action) -> Feedback:
    """A right answer gets its reason. A wrong one also gets its cost and the rule of thumb."""
    view, chart = question.view(rules), solve(rules).chart
    is_insurance = INSURE in question.legal
    cell = None if is_insurance else chart.cell(Spot.of(view))
    charted = DECLINE if is_insurance else chart.move(Spot.of(view))
    why = why_of(view, charted)
    cost = why.values[charted] - why.values[action]
    if action is charted:
        # Hitting three cards does not show that one knows to double two.
        shows_it = cell is None or action is chart.first_choice(cell)
        verdict = Verdict(cell, action, Grade.BY_THE_CHART, charted, tests_chart=shows_it)
        return Feedback(True, f"{spot_name(verdict)}: {action}.", verdict, (reason(why),))
    if cost > TIE:
        verdict = Verdict(cell, action, Grade.MISTAKE, charted, cost)
        price = (
            f"{DOING[action].capitalize()} costs {_BET * cost:.2f} of a bet of {_BET}, on average"
        )
        text = f"{spot_name(verdict)}: {charted}. {price}."
        return Feedback(False, text, verdict, tuple(explanation(why)))
    verdict = Verdict(cell, action, Grade.BY_THE_CARDS, charted, tests_chart=False)
    text = (
        f"{spot_name(verdict)}: the chart says {charted}, but just these cards do best to {action}."
    )
    return Feedback(True, text, verdict)
