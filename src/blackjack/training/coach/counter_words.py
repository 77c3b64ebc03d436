"""Describes the indices and bets that a counter is graded against."""

from typing import TYPE_CHECKING

from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.deviations import Index
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.counting.systems import signed, tags_text
from blackjack.analysis.counting.words import bets_text, habits, landmarks
from blackjack.engine.rules import Rules
from blackjack.report.figures import as_sentence
from blackjack.training.coach.verdicts import CARDS, CHART

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

UNBEATABLE = "Counting does not beat this game, so bet the minimum."


def grading_note(judge: str, counter: CardCounter, rules: Rules) -> str:
    """Return a note on what the coach grades against, or "" if `judge` is "chart"."""
    if judge == CARDS:
        return "The coach judges you by the best move for the cards left."
    if judge == CHART:
        return ""
    bets = "your ramp" if counter.ramp else f"the usual ramp from {rules.min_bet:,} up"
    played = "the chart" if why_no_indices(rules) else counter.indices
    held = f"The coach judges you by {played}, and by {bets}. They are under the chart."
    return f"{held} {counter.indices.warning_at(rules)}".strip()


def counters_notes(coach: "Coach") -> tuple[str, ...]:
    """Return the lines that list a counter's tags, bets and indices. This is slow."""
    counter, rules = coach.counter, coach.rules
    lines = [f"{tags_text(counter.system, rules)}.", bets_line(counter, rules)]
    lines += [f"You play {counter.indices.at(rules)}. {counter.indices.warning_at(rules)}".strip()]
    indices = [f"{index_text(index)}." for index in coach.strategy.listed(rules)]
    return (*lines, *habits(counter), *indices)


def index_text(index: Index) -> str:
    """Describe an index play in words.

    For example, "Hard 16 against 10: stand from 0, else hit (surrender comes first)".
    """
    where = str(index.cell or "against an ace")
    rule = f"{index.action} from {signed(index.at)}, else {index.below}"
    first = f" ({' or '.join(index.first)} comes first)" if index.first else ""
    return f"{as_sentence(where)}: {rule}{first}"


def bets_line(counter: CardCounter, rules: Rules) -> str:
    """Return the line that lists a counter's bets. This is slow."""
    bets = counter.bets(rules)
    line = f"Bets by the {counter.system.count_name(rules)}: {bets_text(bets)}."
    line = f"{line} {landmarks(counter.system, rules, bets)}".strip()
    return line if bets == counter.ramp_at(rules) else f"Bets: {bets_text(bets)}. {UNBEATABLE}"
