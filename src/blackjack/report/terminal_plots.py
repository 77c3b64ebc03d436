"""Draws a plot in the terminal."""

from typing import Any

import plotext
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from blackjack.report.charset import can_show
from blackjack.report.parts import Bars, Curve, Plot, ticks

_HEIGHT, _SMALL_HEIGHT = 14, 7
_NARROWEST, _WIDEST = 30, 100
_MOST_LABELS = 18


class TerminalPlot:
    """A plot as a Rich renderable. It is drawn when printed, to fit the width and encoding."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        plot, figure = self._plot, plotext.figure
        height = _SMALL_HEIGHT if isinstance(plot, Curve) and plot.is_small else _HEIGHT
        figure.clear()
        plotext.terminal.limit(False, False)
        figure.theme("colorless")
        figure.plot_size(min(max(options.max_width, _NARROWEST), _WIDEST), height)
        if isinstance(plot, Bars):
            _draw_bars(figure, plot)
        else:
            _draw_curve(figure, plot, "hd" if can_show("▞", options.encoding) else "*")
        marks = [(value, label + plot.unit) for value, label in ticks(*plot.span, height // 2 - 1)]
        _mark(figure.ruler("y"), *plot.span, marks)
        yield Text(plot.title, "bold")
        yield Text.from_ansi(figure.build().string().rstrip("\n"), no_wrap=True)


def _draw_bars(figure: Any, bars: Bars) -> None:
    markers = [plotext.marker("full", "red" if is_loss else "green") for is_loss in bars.losses]
    figure.draw(figure.bar(list(bars.xs), list(bars.ys), marker=markers, width=0.6))
    marks = bars.labelled(_MOST_LABELS) if bars.labels else ticks(*bars.edges)
    _mark(figure.ruler("x"), *bars.edges, marks)


def _draw_curve(figure: Any, curve: Curve, shape: str) -> None:
    for colour, ys in [*(("blue", ys) for ys in curve.beside), ("yellow", curve.ys)]:
        marker = plotext.marker(shape, colour)
        figure.draw(figure.signal(list(curve.xs), list(ys), marker=marker).lines())
    _mark(figure.ruler("x"), curve.xs[0], curve.xs[-1], ticks(curve.xs[0], curve.xs[-1]))


def _mark(ruler: Any, low: float, high: float, marks: list[tuple[float, str]]) -> None:
    """Set an axis's range and ticks. plotext's own ticks are not at round numbers."""
    ruler.lim(low, high if high > low else low + 1)
    ruler.ticks([value for value, _ in marks], [label for _, label in marks])
