"""How changing each rule would change the player's expected value."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from typing import NamedTuple

from blackjack.analysis.solver.rounds import round_value
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rules import Rules, without_stakes
from blackjack.errors import InputError
from blackjack.files.cache import cached


class Variation(NamedTuple):
    key: str
    rules: Rules
    player_ev: float


def variations(rules: Rules, player_ev: float) -> list[Variation]:
    """The player's EV with each rule in turn changed to its other usual settings. Cached.

    A rule marked as rare is only ever changed to its default. `player_ev` is the exact EV under
    `rules`. At Switch the EVs are approximate, so each is corrected by the error that the same
    approximation makes for `rules`.
    """
    tables = list(_with_one_rule_changed(rules))

    def compute() -> list[float]:
        error = player_ev - _rough_value(rules) if rules.switch else 0
        return [_rough_value(table) + error * table.switch for _, table in tables]

    values = cached("variations", without_stakes(rules), compute)
    return [Variation(*table, value) for table, value in zip(tables, values, strict=True)]


def _with_one_rule_changed(rules: Rules) -> Iterator[tuple[str, Rules]]:
    for key in fields(rules):
        for value in [key.default] if about(key).is_rare else about(key).usual:
            with suppress(InputError):  # the two may not go together
                changed = rules.replace(**{key.name: value})
                if without_stakes(changed) != without_stakes(rules):
                    yield key.name, changed


def _rough_value(rules: Rules) -> float:
    return round_value(without_stakes(rules), is_rough=True)
