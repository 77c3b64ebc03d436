"""A scenario in words: its game, and in one line what its figures assume."""

from collections.abc import Sequence

from blackjack.analysis.counting.systems import tags_text
from blackjack.analysis.counting.words import habits
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.rule_words import heading, phrase
from blackjack.engine.rules import without_stakes
from blackjack.report.figures import counted


def game_lines(*scenarios: Scenario) -> tuple[str, ...]:
    """Lines of text on the rules and counting system, as far as all the `scenarios` share them."""
    first, rules = scenarios[0], scenarios[0].rules
    tables = {scenario.rules for scenario in scenarios}
    parts = []
    if len({table.replace(penetration=0) for table in tables}) == 1:
        parts.append(heading(rules.replace(side_bets=())))
    if len(tables) == 1:
        parts.append(phrase(rules, "penetration"))
    lines = [f"{', '.join(parts)}."] if parts else []
    if any(table.side_bets for table in tables):
        lines.append("The side bets are not made, so no figure here includes them.")
    if any(table.switch for table in tables):
        lines.append(
            "At Switch each bet is on two boxes, which are switched by the chart's points."
        )
    if first.system and all(scenario.system == first.system for scenario in scenarios):
        lines.append(f"{tags_text(first.system, rules)}.")
    warnings = {each.counter.indices.warning_at(without_stakes(each.rules)) for each in scenarios}
    lines += sorted(warnings)
    if all(habits(scenario.counter) == habits(first.counter) for scenario in scenarios):
        lines += habits(first.counter)
    return tuple(filter(None, lines))


def assumed(scenarios: Sequence[Scenario], *more: str) -> str:
    """A sentence, "It assumes...", naming the other players, speed, strategy and any `more`."""
    parts = [
        _one_or({_company(scenario) for scenario in scenarios}, "each case's own players"),
        _one_or({f"{each.speed:,} rounds an hour" for each in scenarios}, "each case's own speed"),
        _one_or({_play(scenario) for scenario in scenarios}, "each case's own play"),
    ]
    if any(scenario.has_slips for scenario in scenarios):
        parts.append(_one_or(set(map(slips_text, scenarios)), "each case's own miss rate"))
    if any(scenario.counter.leave_at is not None for scenario in scenarios):
        parts.append(f"{scenarios[0].move_minutes:g} minutes to go to a fresh shoe")
    *first, last = *parts, *more
    return f"It assumes {', '.join(first)}, and {last}."


def slips_text(scenario: Scenario) -> str:
    """The player's mistakes in words, such as "5% of the cards missed"."""
    missed = f"{100 * scenario.miss_rate:.3g}% of the cards missed"
    if not scenario.slip_cost:
        return missed
    return f"{missed} and {100 * scenario.slip_cost:.2g}% of each bet lost to other slips"


def _one_or(texts: set[str], otherwise: str) -> str:
    return texts.pop() if len(texts) == 1 else otherwise


def _company(scenario: Scenario) -> str:
    return counted(scenario.seated, "other player") if scenario.seated else "no other players"


def _play(scenario: Scenario) -> str:
    indices = scenario.counter.indices
    if not indices:
        return f"{'your' if scenario.chart else 'the best'} chart"
    if not scenario.chart:
        return f"the best chart with {indices}"
    if indices.top:
        return f"your chart with {indices} in the cells that it has right"
    return f"your chart but {indices} in the cells that they cover"
