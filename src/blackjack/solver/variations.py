"""What changing each rule would do to a table's value."""

from concurrent.futures import ThreadPoolExecutor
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

    def vary(change: tuple[str, object]) -> Variation:
        key, value = change
        changed = rules.replace(**{key: value})
        if key == "decks":
            return Variation(key, changed, round_value(changed))
        return Variation(key, changed, sum(p * c.under(changed).round_value() for p, c in solved))

    changes = [(key, v) for key, usual in _USUAL.items() for v in usual if v != getattr(rules, key)]
    # About half of the work is compiled and frees the lock, so a third thread would add nothing.
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(vary, changes))
