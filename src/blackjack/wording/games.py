"""A counter's game and bets in words."""

from typing import TYPE_CHECKING

from blackjack.counting.learner import CARDS, CHART, Learner
from blackjack.counting.ramps import Ramp, Step
from blackjack.counting.systems import System, as_system, signed, tags_text
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import show_tokens
from blackjack.wording.figures import counted
from blackjack.wording.rules import heading, phrase

if TYPE_CHECKING:
    from blackjack.sim.approach import Approach


def game_lines(rules: Rules, approach: "Approach", system: System | None) -> list[str]:
    company = f", {counted(approach.others, 'other player')}" if approach.others else ""
    lines = [f"{heading(rules)}, {phrase(rules, 'penetration')}{company}."]
    if system:
        lines.append(f"{tags_text(system, rules.decks)}.")
    return [*lines, *_play_lines(approach)]


def shared_lines(tables: list[Rules], approach: "Approach", counts: list[str]) -> list[str]:
    """What several games have in common."""
    lines = []
    if len({table.replace(penetration=0) for table in tables}) == 1:
        dealt = f", {phrase(tables[0], 'penetration')}" if len(tables) == 1 else ""
        lines.append(f"{heading(tables[0])}{dealt}.")
    if approach.others:
        lines.append(f"With {counted(approach.others, 'other player')}.")
    if len(counts) == 1:
        lines.append(f"Count: {as_system(counts[0]).name}.")
    return [*lines, *_play_lines(approach)]


def _play_lines(approach: "Approach") -> list[str]:
    play = "the best chart" if approach.chart is None else "your chart"
    if approach.indices and approach.chart is None:
        play += f", with {approach.indices}"
    elif approach.indices and approach.indices.top:
        play += f", with {approach.indices} in the cells that it has right"
    elif approach.indices:
        play += f", but {approach.indices} in the cells that they cover"
    habits = []
    if approach.estimate != "exact":
        step = {"full": "whole"}.get(approach.estimate, approach.estimate)
        habits.append(f"judge the decks left to a {step} deck")
    if approach.ace_side_count:
        habits.append(f"count {approach.ace_side_count:g} for each spare ace when you bet")
    if approach.leave_at is not None:
        habits.append(f"leave a shoe at {signed(approach.leave_at)} or less")
    return [f"Play: {play}.", *([f"You {', and '.join(habits)}."] if habits else [])]


def held_to(learner: Learner, rules: Rules) -> str:
    """What the coach judges by, unless that is just the chart."""
    if learner.judge == CARDS:
        return "The coach holds you to the best move for the cards left."
    if learner.judge == CHART:
        return ""
    indices = "the usual 22 indices" if learner.indices is None else learner.indices
    usual = f"bets of {rules.min_bet:,} to {8 * rules.min_bet:,} (or give --ramp)"
    return f"The coach holds you to {indices}, and to {'your ramp' if learner.ramp else usual}."


def step_text(step: Step) -> str:
    if not step.hands:
        return "watch"
    bet = show_tokens(step.bet) if step.bet >= 0.01 else f"{step.bet:g}"
    return f"{step.hands}x{bet}" if step.hands > 1 else bet


def bets_text(ramp: Ramp) -> str:
    """Such as "15 below +1, 30 from +1, 2x45 from +2". The lowest bet is always there."""
    lowest = step_text(ramp.used[0])
    higher = ramp.steps[1:] if ramp.has_floor else ramp.steps
    if not higher:
        return f"flat, {lowest} a round"
    steps = [f"{step_text(step)} from {signed(count)}" for count, step in higher]
    return ", ".join([f"{lowest} below {signed(higher[0][0])}", *steps])
