"""A counter's bets and habits in words."""

from blackjack.analysis.counting.counter import EXACT, CardCounter
from blackjack.analysis.counting.ramps import Ramp, Step
from blackjack.analysis.counting.systems import System, signed
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import show_tokens


def habits(counter: CardCounter) -> list[str]:
    parts = []
    if counter.estimate != EXACT:
        parts.append(f"judge the decks left to {estimate_text(counter.estimate)}")
    if counter.ace_side_count:
        parts.append(f"count {counter.ace_side_count:g} for each spare ace when you bet")
    if counter.leave_at is not None:
        parts.append(f"leave a shoe at {signed(counter.leave_at)} or less")
    return [f"You {', and '.join(parts)}."] if parts else []


def estimate_text(estimate: str) -> str:
    return {EXACT: "the card", "full": "a whole deck"}.get(estimate, f"a {estimate} deck")


def step_text(step: Step) -> str:
    if not step.hands:
        return "watch"
    bet = show_tokens(step.bet) if step.bet >= 0.01 else f"{step.bet:g}"
    return f"{step.hands}x{bet}" if step.hands > 1 else bet


def bets_text(ramp: Ramp) -> str:
    """A ramp in words, such as "15 below +1, 30 from +1, 2x45 from +2"."""
    lowest = step_text(ramp.used[0])
    higher = ramp.higher_steps
    if not higher:
        return f"flat, {lowest} a round"
    steps = [f"{step_text(step)} from {signed(count)}" for count, step in higher]
    return ", ".join([f"{lowest} below {signed(higher[0][0])}", *steps])


def landmarks(system: System, rules: Rules, bets: Ramp) -> str:
    """A text giving an unbalanced system's starting count, key count and pivot. "" if balanced."""
    if system.is_balanced(rules):
        return ""
    start, pivot = signed(system.start(rules)), signed(system.pivot(rules))
    rises = [count for count, step in bets.steps if step.total > bets.used[0].total]
    key = f"The key count, where bets rise, is {signed(rises[0])}. " if rises else ""
    return (
        f"{system.title} starts at {start}. {key}The pivot, where the edge is the same at any "
        f"depth, is {pivot}."
    )
