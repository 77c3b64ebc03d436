"""Draws the review after play: how much of the result was luck, and the costliest mistakes."""

from rich.console import Group, RenderableType

from blackjack.report.figures import Currency, exact_money
from blackjack.report.terminal import table
from blackjack.training.coach.review import Review
from blackjack.training.coach.words import spot_name, with_rescue_wording
from blackjack.training.progress.words import WHAT_A_COST_IS, counters_slips, no_habits, review_rows

_MOST_HABITS = 5


def review_parts(review: Review) -> RenderableType:
    *rows, result = review_rows(review)
    parts = table("", ">")
    for row in rows:
        parts.add_row(*row)
    parts.add_row(*result, style="bold")
    return parts


def habits(review: Review, title: str) -> RenderableType:
    if not review.habits:
        return no_habits(review)
    listed = table(title, "You chose", "Best", ">Times", ">Cost")
    for verdict, times in review.habits[:_MOST_HABITS]:
        cost = exact_money(verdict.cost, ",.2f")
        moves = [
            with_rescue_wording(move, verdict.cell) for move in (verdict.taken, verdict.better)
        ]
        listed.add_row(spot_name(verdict), *moves, f"{times:,}", cost)
    return Group(listed, WHAT_A_COST_IS)


def sitting(review: Review, title: str) -> RenderableType:
    parts = [
        title if Currency.sign else f"{title}, in tokens",
        review_parts(review),
        "",
        habits(review, "Costliest mistakes"),
    ]
    return Group(*parts, *counters_slips(review))
