"""The review of a sitting: play against luck, and the costliest mistakes."""

from rich.console import Group, RenderableType

from blackjack.coach.review import Review
from blackjack.reports.console import table
from blackjack.wording.coach import spot_name
from blackjack.wording.figures import counted

_MOST_HABITS = 5


def review_parts(review: Review) -> RenderableType:
    """Luck takes up the rounding, so that the parts add up as they are shown."""
    amounts = {"Expected from best play": round(review.expected.play, 2)}
    if review.expected.side_bets:
        amounts["Expected from side bets"] = round(review.expected.side_bets, 2)
    amounts["Cost of mistakes"] = -round(review.cost, 2)
    amounts["Luck"] = round(float(review.net), 2) - sum(amounts.values())
    parts = table("", ">")
    for name, amount in amounts.items():
        parts.add_row(name, _cents(amount))
    rounds = counted(review.rounds, "round")
    parts.add_row(f"Result of {rounds}", _cents(float(review.net)), style="bold")
    return parts


def habits(review: Review, title: str) -> RenderableType:
    if not review.habits:
        return (
            "No mistakes in play."
            if review.bets_off.times or review.counts_off.times
            else "No mistakes."
        )
    listed = table(title, "You chose", "Best", ">Times", ">Cost")
    for verdict, times in review.habits[:_MOST_HABITS]:
        cost = f"{verdict.cost:,.2f}"
        listed.add_row(spot_name(verdict), verdict.taken, verdict.better, f"{times:,}", cost)
    return Group(listed, "A cost is what the move loses on average, whatever card came.")


def sitting(review: Review, title: str) -> RenderableType:
    parts = [f"{title}, in tokens", review_parts(review), "", habits(review, "Costliest mistakes")]
    if (bets := review.bets_off).times:
        parts.append(f"{counted(bets.times, 'bet')} off your ramp cost {bets.cost:,.2f} more.")
    if (counts := review.counts_off).times:
        parts.append(f"{counted(counts.times, 'wrong count')} could have cost {counts.cost:,.2f}.")
    return Group(*parts)


def _cents(amount: float) -> str:
    return f"{round(amount, 2) + 0.0:+,.2f}" if round(amount, 2) else "0.00"
