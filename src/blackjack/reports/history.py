"""Saved progress, drawn."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.charts.chart import Cell
from blackjack.engine.tokens import in_tokens
from blackjack.program import command
from blackjack.reports.chart import grid
from blackjack.reports.plots import curves
from blackjack.reports.review import habits, review_parts
from blackjack.store.history import History
from blackjack.wording.figures import counted

_SHADES = ((1.0, "#8fd99a"), (0.8, "#f5d76e"), (0.0, "#f5a3a3"))


def report(history: History, profile_flag: str) -> Iterator[RenderableType]:
    """The bankroll comes last, so that it is what stays on a short screen."""
    review = history.review
    if history.scores:
        yield _accuracy(history)
    if not review.rounds:
        yield f"No rounds are saved yet. Play some with: {command('play')}{profile_flag}"
        return
    yield habits(review, "Costliest habits")
    rounds, tokens = zip(*history.curve, strict=True)
    yield curves("Bankroll by round", rounds, ("green", tokens))
    yield Group(Text("Skill against luck, in tokens", "bold"), review_parts(review))
    if history.unreviewed:
        yield f"{history.unreviewed:,} rounds ended before the coach saw them, and count as luck."
    fresh_starts = ""
    if history.top_ups:
        fresh_starts = f", with {counted(history.top_ups, 'fresh start')}"
    yield f"Bankroll: {in_tokens(history.bankroll)}{fresh_starts}."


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
    return Group(
        Text(title, "bold"), grid(paint), key, f"Drill the weak ones with: {command('train')}"
    )
