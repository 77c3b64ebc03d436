"""Plots in the terminal."""

from collections.abc import Callable, Sequence
from typing import Any

import plotext
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from blackjack.counting.systems import signed
from blackjack.wording.charset import can_show

_HEIGHT = 14
_WIDEST = 100
_TICKS = 6


class Plot:
    """Drawn only when it is shown, to fit the terminal's width and character set."""

    def __init__(
        self, title: str, draw: Callable[[Any, bool], None], height: int = _HEIGHT
    ) -> None:
        self._title = title
        self._draw = draw
        self._height = height

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        figure = plotext.figure
        figure.clear()
        plotext.terminal.limit(False, False)
        figure.theme("colorless")
        figure.plot_size(min(max(options.max_width, 30), _WIDEST), self._height)
        self._draw(figure, can_show("▞", options.encoding))
        yield Text(self._title, "bold")
        yield Text.from_ansi(figure.build().string().rstrip("\n"), no_wrap=True)


def bars(title: str, places: Sequence[int], heights: Sequence[float]) -> Plot:
    def draw(figure: Any, _blocks: bool) -> None:
        markers = [plotext.marker("full", "green" if height > 0 else "red") for height in heights]
        figure.draw(figure.bar(list(places), list(heights), marker=markers, width=0.6))
        _round_ticks(figure, "y", [0, *heights])
        shown = list(places[:: 1 + len(places) // 18])
        figure.ruler("x").ticks(shown, [signed(place) for place in shown])

    return Plot(title, draw)


def histogram(title: str, middles: Sequence[float], heights: Sequence[float]) -> Plot:
    """Losses are red, and wins green."""

    def draw(figure: Any, _blocks: bool) -> None:
        markers = [plotext.marker("full", "green" if at > 0 else "red") for at in middles]
        figure.draw(figure.bar(list(middles), list(heights), marker=markers, width=0.6))
        half = (middles[1] - middles[0]) / 2
        _round_ticks(figure, "x", [middles[0] - half, middles[-1] + half])
        _round_ticks(figure, "y", [0, *heights])

    return Plot(title, draw)


def ranking(title: str, heights: Sequence[float]) -> Plot:
    """A bar for each row of a table, by its number."""

    def draw(figure: Any, _blocks: bool) -> None:
        places = list(range(1, len(heights) + 1))
        marker = plotext.marker("full", "green")
        figure.draw(figure.bar(places, list(heights), marker=marker, width=0.5))
        _round_ticks(figure, "y", [0, *heights])
        figure.ruler("x").ticks(places, [f"#{place}" for place in places])

    return Plot(title, draw)


def curves(
    title: str, xs: Sequence[float], *lines: tuple[str, Sequence[float]], height: int = _HEIGHT
) -> Plot:
    """Each line is a colour and its heights."""

    def draw(figure: Any, blocks: bool) -> None:
        for colour, heights in lines:
            marker = plotext.marker("hd" if blocks else "*", colour)
            figure.draw(figure.signal(list(xs), list(heights), marker=marker).lines())
        _round_ticks(figure, "x", xs)
        _round_ticks(
            figure, "y", [y for _, heights in lines for y in heights], min(height - 4, _TICKS)
        )

    return Plot(title, draw, height)


def _round_ticks(figure: Any, axis: str, values: Sequence[float], most: int = _TICKS) -> None:
    """Ticks at round numbers, where plotext would put them at any."""
    low, high = min(values), max(values)
    if low == high:
        low, high = low - 1, high + 1
    steps = (digit * 10.0**power for power in range(-2, 300) for digit in (1, 2, 5))
    whole = all(value == int(value) for value in values)
    step = next(s for s in steps if (high - low) / s <= most and (s >= 1 or not whole))
    ticks = [n * step for n in range(-int(-low // step), int(high // step) + 1)]
    figure.ruler(axis).lim(low, high)
    figure.ruler(axis).ticks(ticks, [f"{tick:,.10g}" for tick in ticks])
