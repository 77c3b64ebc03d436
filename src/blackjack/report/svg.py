"""Draws a plot as SVG. Its colours are attributes, so it needs no style sheet."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from blackjack.report.parts import Bars, Curve, Plot, ticks

_WIDTH, _HEIGHT = 360, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, _WIDTH - 16, 10, _HEIGHT - 24
_GOLD, _BLUE, _GREEN, _RED = "#e0b84c", "#8ec5f5", "#8fd99a", "#f5a3a3"
_MOST_LABELS = 12


class _Axis(NamedTuple):
    """A linear scale from the values `low` to `high` onto the SVG coordinates `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def place(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low or 1)
        return round(self.start + share * (self.end - self.start), 1)


def as_svg(plot: Plot) -> str:
    low, high = plot.edges if isinstance(plot, Bars) else (plot.xs[0], plot.xs[-1])
    across, up = _Axis(low, high, _LEFT, _RIGHT), _Axis(*plot.span, _BOTTOM, _TOP)
    shapes = _bars(plot, across, up) if isinstance(plot, Bars) else _lines(plot, across, up)
    return (
        f'<svg class="plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" font-size="11" '
        f'fill="currentColor" role="img" aria-label="{escape(plot.title)}">'
        f"{''.join([*_axes(plot, across, up), *shapes])}</svg>"
    )


def _axes(plot: Plot, across: _Axis, up: _Axis) -> Iterator[str]:
    for value, label in ticks(up.low, up.high):
        y, strength = up.place(value), 0.2 if value else 0.6
        yield f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="currentColor" opacity="{strength}"/>'
        yield _text(label + plot.unit, _LEFT - 6, y + 4, "end")
    marks = ticks(across.low, across.high)
    if isinstance(plot, Bars) and plot.labels:
        marks = plot.labelled(_MOST_LABELS)
    for value, label in marks:
        yield _text(label, across.place(value), _BOTTOM + 17, "middle")


def _text(text: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _lines(curve: Curve, across: _Axis, up: _Axis) -> Iterator[str]:
    def points(ys: Sequence[float]) -> str:
        pairs = zip(curve.xs, ys, strict=True)
        return " ".join(f"{across.place(x)},{up.place(y)}" for x, y in pairs)

    for ys in curve.beside:
        dashed = f'stroke="{_BLUE}" stroke-dasharray="4 3"'
        yield f'<polyline points="{points(ys)}" fill="none" {dashed}/>'
    if not curve.beside:
        area = f"{_LEFT},{up.place(0)} {points(curve.ys)} {_RIGHT},{up.place(0)}"
        yield f'<polygon points="{area}" fill="{_GOLD}" opacity="0.15"/>'
    yield f'<polyline points="{points(curve.ys)}" fill="none" stroke="{_GOLD}" stroke-width="2"/>'


def _bars(bars: Bars, across: _Axis, up: _Axis) -> Iterator[str]:
    width = 0.9 * (_RIGHT - _LEFT) / len(bars.xs)
    for x, y, is_loss in zip(bars.xs, bars.ys, bars.losses, strict=True):
        top, bottom = sorted([up.place(y), up.place(0)])
        yield (
            f'<rect x="{across.place(x) - width / 2:.1f}" y="{top}" width="{width:.1f}" '
            f'height="{bottom - top:.1f}" fill="{_RED if is_loss else _GREEN}"/>'
        )
