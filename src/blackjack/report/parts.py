"""The parts of a report. A plain `str` is a paragraph."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_TICKS = 6


class Aside(str):
    """A paragraph of small print, such as what was assumed."""


class Tip(str):
    """A paragraph that names a command or a flag, and so is only for the terminal."""


class Table(NamedTuple):
    """A report's table: rows of text under headings. ">" before a heading marks a numeric column.

    In HTML, a cell's lines after the first are in small print, and `colours` maps a cell's first
    letter to its background colour.
    """

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    colours: Mapping[str, str] | None = None


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str = ""


class Figures(NamedTuple):
    """A report's headline numbers, as (name, value, meaning) rows, the most important first."""

    rows: Sequence[Figure]


class Curve(NamedTuple):
    """A line plot of `ys` in gold, and of any further series in `beside` in blue.

    The y axis spans the data, and is extended to include both 0 and the value `top`.
    """

    title: str
    xs: Sequence[float]
    ys: Sequence[float]
    beside: Sequence[Sequence[float]] = ()
    unit: str = ""
    top: float = 0
    is_small: bool = False

    @property
    def span(self) -> tuple[float, float]:
        every = [0, self.top, *self.ys, *(y for line in self.beside for y in line)]
        return min(every), max(every)


class Bars(NamedTuple):
    """A bar chart at evenly spaced `xs`.

    `red` says for each bar whether to draw it in red. By default, the bars below 0 are red.
    """

    title: str
    xs: Sequence[float]
    ys: Sequence[float]
    labels: Sequence[str] = ()
    unit: str = ""
    red: Sequence[bool] = ()

    @property
    def span(self) -> tuple[float, float]:
        return min(0, *self.ys), max(0, *self.ys)

    @property
    def edges(self) -> tuple[float, float]:
        half = (self.xs[1] - self.xs[0]) / 2 if len(self.xs) > 1 else 0.5
        return self.xs[0] - half, self.xs[-1] + half

    @property
    def losses(self) -> list[bool]:
        return list(self.red) or [y < 0 for y in self.ys]

    def labelled(self, most: int) -> list[tuple[float, str]]:
        return list(zip(self.xs, self.labels, strict=True))[:: 1 + len(self.xs) // most]


Plot = Curve | Bars
Part = str | Table | Figures | Plot
Report = Sequence[Part]


def ticks(low: float, high: float, most: int = _TICKS) -> list[tuple[float, str]]:
    """Axis ticks at round numbers from `low` to `high`, as (value, label) pairs."""
    rough = (high - low or 1) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    if low % 1 == high % 1 == 0:
        step = max(step, 1)
    steps = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(number * step, _short(number * step)) for number in steps]


def _short(value: float) -> str:
    for size, letter in ((10**9, "bn"), (10**6, "M"), (10**3, "k")):
        if abs(value) >= 10 * size:
            return f"{value / size:,g}{letter}"
    return f"{value:,.10g}"
