"""Draws saved progress for `blackjack stats`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.analysis.charts.chart import Cell
from blackjack.analysis.charts.words import Block, blocks_of
from blackjack.engine.games import BLACKJACK, game_title
from blackjack.program import command
from blackjack.report.figures import counted, money
from blackjack.report.parts import Curve
from blackjack.report.terminal import drawn
from blackjack.training.coach.words import correction, spot_name
from blackjack.training.money import in_money, show_money
from blackjack.training.progress.words import (
    MEMORY_MARKS,
    exam_cost,
    exam_table,
    half_done,
    how_remembered,
    readiness,
    study_next,
    which_exam,
)
from blackjack.training.store.history import RECENT, History
from blackjack.training.store.training import EXERCISES
from blackjack.ui.chart import grid
from blackjack.ui.cli.review import habits, review_parts

_COLOURS = {
    "mastered": "#000000 on #8fd99a",
    "learning": "#000000 on #8ec5f5",
    "due for a look": "#000000 on #f5d76e",
    "missed": "#000000 on #f5a3a3",
    "not yet met": "dim",
}
_BAR, _AFTER_A_LABEL = 14, 70
_LEVELS = "▁▂▃▄▅▆▇█"
_LOWEST_TREND = 0.5
_HABITS_NAMED = 2
_COUNTING_LINES = 2


def summary(history: History, profile_flag: str) -> RenderableType:
    """Return the summary, which fits on one screen of 80 by 24."""
    lines = [
        *_games(history, profile_flag),
        *_readiness(history, profile_flag),
        *_half_done(history),
        *_playing(history),
        *_counting(history)[:_COUNTING_LINES],
    ]
    if not history.review.rounds:
        return Group(
            *lines, "", f"No rounds are saved yet. Play some with: {command('play')}{profile_flag}"
        )
    rounds, won = zip(*history.curve, strict=True)
    plot = drawn(
        Curve(
            "Won or lost at all games, by round"
            if history.other_games
            else "Won or lost, by round",
            rounds,
            won,
            is_small=True,
        )
    )
    return Group(
        *lines,
        plot,
        *_money(history),
        f"For every cell and habit: {command('stats --all')}{profile_flag}",
    )


def details(history: History) -> Iterator[RenderableType]:
    if history.scores:
        yield _cells(history)
    if len(counting := _counting(history)) > _COUNTING_LINES:
        yield "\n".join(counting)
    if history.review.rounds:
        yield habits(replace(history.review, habits=history.habits), "Habits not yet cured")
        yield Group(Text("Skill against luck", "bold"), review_parts(history.review))
    if history.unreviewed:
        yield f"{history.unreviewed:,} rounds ended before the coach saw them, and count as luck."


def _games(history: History, profile_flag: str) -> Iterator[RenderableType]:
    if history.other_games:
        other = f"{command(f'stats --game {history.other_games[0]}')}{profile_flag}"
        first, *rest = history.other_games
        also = f"\nOr give: {', '.join(rest)}" if rest else ""
        said = f". For {game_title(first)}: {other}{also}"
        yield Text.assemble((game_title(history.game), "bold"), said)
    elif history.game != BLACKJACK:
        yield Text(game_title(history.game), "bold")


def _readiness(history: History, profile_flag: str) -> Iterator[RenderableType]:
    if not history.exams:
        step = "train exam" if history.answers or history.lessons or history.checkout else "learn"
        what = "Find out with" if step != "learn" else "Start with"
        yield Text.assemble(("Are you ready?", "bold"), f" {what}: {command(step)}{profile_flag}")
        return
    *earlier, exam = history.telling_exams
    before = f" The one before had {earlier[-1].missed}." if earlier else ""
    yield Text.assemble(
        (readiness(exam), "bold"),
        f", by {which_exam(exam)}: {exam.missed} of {exam.asked} wrong.{before}",
    )
    yield exam_cost(exam, history.hourly_rounds)
    yield f"{study_next(exam)[0]}{profile_flag}"


def _half_done(history: History) -> Iterator[RenderableType]:
    for exam in history.open_exams[:1]:
        yield Text(f"{half_done(exam)} It goes on at its own table. {exam_table(exam)}")


def _playing(history: History) -> Iterator[RenderableType]:
    full = _BAR * history.mastered // len(history.cells)
    tables = Counter(cell.table for cell in history.cells if not history.memory[cell].is_mastered)
    to_go = ", ".join(f"{left} {table}" for table, left in tables.items())
    bar = Text.assemble(("█" * full, "green"), ("░" * (_BAR - full), "dim"))
    mastered = f" {history.mastered} of {len(history.cells)} hands"
    if to_go and history.answers:
        mastered += f". To go: {to_go}"
    yield Text.assemble("Mastered  ", bar, mastered)
    if (accuracy := history.recent_accuracy) is not None:
        recent = min(len(history.answers), RECENT)
        yield f"Accuracy  {accuracy:.0%} of your last {counted(recent, 'choice')}{_trend(history)}"
    for number, (verdict, _) in enumerate(history.habits[:_HABITS_NAMED]):
        habit = f"{spot_name(verdict)}: {correction(verdict)}"
        yield f"{'' if number else 'Habits':<10}{habit}"


def _trend(history: History) -> str:
    """Return a sparkline of recent accuracy, on a scale from 50% to 100%."""
    shares = history.trend
    if len(shares) < 2:
        return ""
    heights = [max(share - _LOWEST_TREND, 0) / (1 - _LOWEST_TREND) for share in shares]
    marks = "".join(_LEVELS[int(height * (len(_LEVELS) - 1))] for height in heights)
    return f". Trend {marks} from {shares[0]:.0%}"


def _counting(history: History) -> list[str]:
    """Return lines with the recent score at each kind of exercise, the most missed first."""
    lines = [f"last checkout: {history.checkout.verdict.lower()}"] if history.checkout else []
    for kind, skill in sorted(history.skills.items(), key=lambda it: it[1].right - it[1].recent):
        best = f" (best {skill.seconds:.0f} s)" if skill.seconds is not None else ""
        part = f"{EXERCISES[kind]} {skill.right}/{skill.recent}{best}"
        if lines and len(f"{lines[-1]}, {part}") <= _AFTER_A_LABEL:
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    return [f"{'' if number else 'Counting':<10}{line}" for number, line in enumerate(lines)]


def _money(history: History) -> Iterator[str]:
    review = history.review
    bought = (
        f", after buying in for {show_money(history.topped_up)} more" if history.topped_up else ""
    )
    result = show_money(review.net, sign=True)
    yield f"Bankroll: {in_money(history.bankroll)}{bought}."
    parts = {"best play": review.expected.play, "side bets": review.expected.side_bets}
    parts |= {"mistakes": -review.cost, "luck": review.luck}
    shown = [
        f"{name} {'-' if part < 0 else '+'}{money(abs(part))}"
        for name, part in parts.items()
        if part
    ]
    yield f"{result} in {counted(review.rounds, 'round')}: {', '.join(shown)}."


def _cells(history: History) -> RenderableType:
    def paint(_block: Block, cell: Cell) -> Text:
        state = how_remembered(history.memory[cell], history.memory.today)
        return Text(f" {MEMORY_MARKS[state]} ", _COLOURS[state])

    title = f"Accuracy: {history.accuracy:.1%} of {history.choices:,} choices, in all"
    key = "   ".join(f"{mark} {state}" for state, mark in MEMORY_MARKS.items())
    return Group(Text(title, "bold"), *grid(blocks_of(history.cells), paint), key)
