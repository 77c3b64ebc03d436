"""What changing each rule would do to a table's value."""

from typing import NamedTuple

from blackjack.engine.rules import Rules
from blackjack.solver.column import Column
from blackjack.solver.values import round_value

_USUAL = {
    "decks": (1, 2, 4, 6, 8),
    "hit_soft_17": (False, True),
    "double": ("any", "9-11", "10-11", "none"),
    "double_after_split": (False, True),
    "split_hands": (1, 2, 4),
    "resplit_aces": (False, True),
    "hit_split_aces": (False, True),
    "surrender": ("none", "late", "early"),
    "blackjack_pays": ("3:2", "6:5", "1:1"),
    "naturals": (False, True),
    "peek": (False, True),
    "ties": ("push", "house"),
    "charlie": (0, 5, 6),
    "house_max_cards": (0, 5),
}
"""Insurance and penetration are left out: neither changes the first round of a shoe."""


class Variation(NamedTuple):
    key: str
    rules: Rules
    player_ev: float


def variations(rules: Rules, solved: list[tuple[float, Column]]) -> list[Variation]:
    """`solved` is the table's own columns."""
    found = []
    for key, usual in _USUAL.items():
        for changed in (rules.replace(**{key: value}) for value in usual):
            if changed.decks != rules.decks:
                found.append(Variation(key, changed, round_value(changed)))
            elif changed != rules:
                value = sum(
                    chance * column.under(changed).round_value() for chance, column in solved
                )
                found.append(Variation(key, changed, value))
    return found
