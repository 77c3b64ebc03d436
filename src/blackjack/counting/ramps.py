"""Bet ramps: how many units to bet at each count."""

import re
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real

from blackjack.errors import InputError, quoted

Ramp = dict[int, float]
"""The units to bet from each count upward. Below the first count the bet is 1."""
MOST_UNITS = 1000


def as_ramp(ramp: str | Mapping[int, float]) -> Ramp:
    if isinstance(ramp, Mapping):
        typed = [f"{_as_typed(count)}:{_as_typed(units)}" for count, units in ramp.items()]
    elif isinstance(ramp, str):
        typed = re.sub(r" ?: ?", ":", " ".join(ramp.split())).replace(",", " ").split() or [""]
    else:
        raise InputError("a ramp is text, or a dict of units by count, like {2: 2, 3: 4}.")
    steps: Ramp = {}
    for step in typed:
        if not (found := re.fullmatch(r"([-+]?\d{1,6}):(\d+(\.\d*)?)", step)):
            shape = 'Write count:units, like "2:2,3:4,4:6,5:8", or best.'
            raise InputError(f"{quoted(step)} is not a step of a ramp. {shape}")
        count, units = int(found[1]), float(found[2])
        if count in steps:
            raise InputError(f"the ramp has two bets for a count of {count}.")
        if units > MOST_UNITS:
            raise InputError(f"the ramp bets {units:g} units, but the most is {MOST_UNITS}.")
        steps[count] = int(units) if units.is_integer() else units
    return dict(sorted(steps.items()))


def ramp_text(ramp: Ramp) -> str:
    return ",".join(f"{count}:{units:g}" for count, units in ramp.items())


def _as_typed(number: object) -> str:
    """Any kind of number as plain decimals, and anything else as a mark that is no number."""
    if isinstance(number, str):
        return number
    if isinstance(number, Real | Decimal) and not isinstance(number, bool):
        try:
            return f"{Decimal(repr(float(number))):f}".removesuffix(".0")
        except OverflowError:
            return "?"
    return "?"
