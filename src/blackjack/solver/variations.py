"""What changing each rule would do to a table's value."""

from dataclasses import fields
from typing import NamedTuple

from blackjack.engine.rule_field import about
from blackjack.engine.rules import Rules
from blackjack.solver.column import Column
from blackjack.solver.values import round_value


class Variation(NamedTuple):
    key: str
    rules: Rules
    player_ev: float


def variations(rules: Rules, solved: list[tuple[float, Column]]) -> list[Variation]:
    """`solved` is the table's own columns."""
    found = []
    for key in fields(rules):
        for value in about(key).usual:
            changed = rules.replace(**{key.name: value})
            if changed != rules:
                found.append(Variation(key.name, changed, _value_at(changed, rules, solved)))
    return found


def _value_at(changed: Rules, rules: Rules, solved: list[tuple[float, Column]]) -> float:
    if changed.decks != rules.decks:
        return round_value(changed)
    return sum(chance * column.under(changed).round_value() for chance, column in solved)
