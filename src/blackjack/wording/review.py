"""The review of some rounds, in words."""

from blackjack.coach.review import Review
from blackjack.wording.figures import counted

WHAT_A_COST_IS = "A cost is what the move loses on average, whatever card came."


def review_rows(review: Review) -> list[tuple[str, str]]:
    """The parts, and then their sum. Luck takes up the rounding, so that they add up as shown."""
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
        lines.append(f"{counted(bets.times, 'bet')} off your ramp cost {bets.cost:,.2f} more.")
    if (counts := review.counts_off).times:
        cost = f"could have cost {counts.cost:,.2f}" if round(counts.cost, 2) else "cost nothing"
        lines.append(f"{counted(counts.times, 'wrong count')} {cost}.")
    return lines


def _cents(amount: float) -> str:
    return f"{round(amount, 2) + 0.0:+,.2f}" if round(amount, 2) else "0.00"
