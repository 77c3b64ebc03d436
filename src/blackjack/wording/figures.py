"""Numbers for people."""

import math


def counted(number: int, thing: str) -> str:
    """Such as "1 round" or "1,200 rounds"."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def percent(fraction: float, decimals: int = 2, *, sign: bool = True) -> str:
    # Adding 0.0 turns a rounded -0.0 into 0.0.
    return f"{round(fraction * 100, decimals) + 0.0:{'+' if sign else ''}.{decimals}f}%"


def decimals_for(error: float) -> int:
    """The last decimal place that an error supports: its first digit, or two if that is a 1."""
    if not error > 0 or math.isinf(error):
        return 0
    return -math.floor(math.log10(error / 1.95))


def within(value: float, error: float, *, sign: bool = False) -> str:
    """The value, with no more digits than its error supports."""
    places = decimals_for(error)
    return f"{round(value, places) + 0.0:{'+' if sign else ''},.{max(places, 0)}f}"


def with_error(value: float, error: float, unit: str = "", *, sign: bool = False) -> str:
    return f"{within(value, error, sign=sign)}{unit} ± {within(error, error)}{unit}"


def house_edge(ev: float) -> str:
    side = "house" if ev <= 0 else "player"
    return f"{side} edge {percent(abs(ev), sign=False)}"
