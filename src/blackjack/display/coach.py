"""The coach's words."""

from fractions import Fraction

from rich.console import Group, RenderableType

from blackjack.display.console import table
from blackjack.display.figures import percent
from blackjack.display.keys import as_sentence
from blackjack.engine.actions import DECLINE, INSURE, Action
from blackjack.engine.cards import DECK_SIZE
from blackjack.engine.tokens import in_tokens
from blackjack.store.history import Review
from blackjack.strategy.advice import Advice, Grade, Verdict
from blackjack.strategy.counting import System, signed

_MOST_HABITS = 5
_ROOM_FOR_UNITS = 66


def advice_lines(advice: Advice) -> tuple[str, str]:
    ranked = sorted(advice.values.items(), key=lambda item: -item[1])
    values = ", ".join(f"{action} {percent(value, 1)}" for action, value in ranked)
    values += " of the bet" if len(values) < _ROOM_FOR_UNITS else ""
    shoe = "the cards unseen" if advice.exact else "a full shoe (too few cards are left)"
    chart = "agrees" if advice.best is advice.charted else f"says {advice.charted}"
    return f"Best for {shoe}: {advice.best}. The chart {chart}.", values


def remark(verdict: Verdict) -> str | None:
    """Nothing is said of a move by the chart."""
    spot, taken = _spot(verdict), _doing(verdict.taken)
    if verdict.is_mistake:
        cost = in_tokens(verdict.cost) if verdict.cost >= 0.005 else "under 0.01 tokens"
        return f"{spot}: {_doing(verdict.better)} was better. {taken.capitalize()} cost {cost}."
    if verdict.grade is Grade.BY_THE_CHART:
        return None
    why = "for the cards left" if verdict.grade is Grade.BY_THE_CARDS else "by the count's index"
    return f"{spot}: the chart says {verdict.better}, but {taken} is right {why}."


def count_line(system: System, running: Fraction, count: int, unseen: int) -> str:
    true = f", true count {signed(count)}" if system.balanced else ""
    decks = f"{unseen / DECK_SIZE:.1f} decks unseen"
    return f"Running count {signed(running)}{true} ({system.name}, {decks})"


def review_parts(review: Review) -> RenderableType:
    """Luck takes up the rounding, so that the parts add up as they are shown."""
    expected, cost = round(review.expected, 2), round(review.cost, 2)
    parts = table("", ">")
    for name, amount in (
        ("Expected from best play", expected),
        ("Cost of mistakes", -cost),
        ("Luck", round(float(review.net), 2) - expected + cost),
    ):
        parts.add_row(name, _cents(amount))
    rounds = "1 round" if review.rounds == 1 else f"{review.rounds:,} rounds"
    parts.add_row(f"Result of {rounds}", _cents(float(review.net)), style="bold")
    return parts


def habits(review: Review, title: str) -> RenderableType:
    if not review.habits:
        return "No mistakes."
    listed = table(title, "You chose", "Best", ">Times", ">Cost")
    for verdict, times in review.habits[:_MOST_HABITS]:
        cost = f"{verdict.cost:,.2f}"
        listed.add_row(_spot(verdict), verdict.taken, verdict.better, f"{times:,}", cost)
    return Group(listed, "A cost is what the move loses on average, whatever card came.")


def sitting(review: Review) -> RenderableType:
    return Group(
        "Review, in tokens", review_parts(review), "", habits(review, "Costliest mistakes")
    )


def _cents(amount: float) -> str:
    return f"{round(amount, 2) + 0.0:+,.2f}" if round(amount, 2) else "0.00"


def _spot(verdict: Verdict) -> str:
    return as_sentence(verdict.cell or "insurance")


def _doing(action: Action) -> str:
    stems = {
        "hit": "hitt",
        "split": "splitt",
        "double": "doubl",
        INSURE: "insur",
        DECLINE: "declin",
    }
    return stems.get(action, action) + "ing"
