"""Saved progress, drawn."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.charts.chart import Cell
from blackjack.engine.tokens import in_tokens
from blackjack.reports.chart import grid
from blackjack.reports.plots import curves
from blackjack.reports.review import habits, review_parts
from blackjack.store.history import History

NO_HISTORY = "No rounds are saved yet. Play some with: blackjack play"
_SHADES = ((1.0, "#8fd99a"), (0.8, "#f5d76e"), (0.0, "#f5a3a3"))


def report(history: History) -> Iterator[RenderableType]:
    """The bankroll comes last, so that it is what stays on a short screen."""
    review = history.review
    if history.scores:
        yield _accuracy(history)
    if not review.rounds:
        yield NO_HISTORY
        return
    yield habits(review, "Costliest habits")
    rounds, tokens = zip(*history.curve, strict=True)
    yield curves("Bankroll by round", rounds, ("green", tokens))
    late = f"{history.unreviewed:,} rounds ended before the coach saw them, and count as luck."
    title = Text("Skill against luck, in tokens", "bold")
    yield Group(title, review_parts(review), *[late] * bool(history.unreviewed))
    fresh = f", with {history.top_ups} fresh start{'s' * (history.top_ups > 1)}"
    yield f"Bankroll: {in_tokens(history.bankroll)}{fresh * bool(history.top_ups)}."


def _accuracy(history: History) -> RenderableType:
    scores = history.scores

    def paint(cell: Cell) -> Text:
        if cell not in scores:
            return Text(" . ", "dim")
        met, missed = scores[cell]
        share = 1 - missed / met
        shade = next(colour for least, colour in _SHADES if share >= least)
        return Text(
            f" {100 * (met - missed) // met:<2}" if missed else " ok", f"#000000 on {shade}"
        )

    share = f"{history.accuracy:.1%} of {history.choices:,} choices"
    title = f"Accuracy: {share}, at the table and in drills"
    key = "Per cent right in each cell; ok is always right, and . is not yet met."
    return Group(Text(title, "bold"), grid(paint), key, "Drill the weak ones with: blackjack train")
