"""One short lesson for each of the other games: what changes, and which habits are now wrong."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from blackjack.analysis.charts.chart import SWITCHES, Cell
from blackjack.engine.games import game_title
from blackjack.engine.rules import PRESETS
from blackjack.training.course import variant_texts as text
from blackjack.training.course.asking import Lesson, Quiz
from blackjack.training.course.pages import Pages, read
from blackjack.training.drills.hands import coach_for
from blackjack.training.drills.script import Steps
from blackjack.training.progress.words import Link
from blackjack.training.state import ChartPage, Moment

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

HANDS = {
    "free-bet": (
        "hard 9 against 10", "hard 10 against A", "4,4 against 9", "hard 12 against 4",
        "soft 14 against 6", "free hard 17 against 8",
    ),
    "spanish-21": (
        "hard 12 against 4", "hard 13 against 3", "hard 9 against 4", "hard 14 against 2",
        "hard 17 against A", "doubled hard 14 against 9",
    ),
    "double-exposure": (
        "hard 18 against 19", "hard 17 against 17", "hard 13 against 15", "10,10 against 15",
        "hard 11 against 18", "hard 9 against 14",
    ),
    "switch": (
        "two hands against 6", "two hands against 8", "two hands against 10", "hard 11 against 10",
        "8,8 against 10", "hard 13 against 2",
    ),
}  # fmt: skip
"""By game, the cells that its lesson asks."""


def _variant(name: str, pages: Pages, quiz: Quiz) -> Steps:
    yield from read(pages, PRESETS[name])
    coach: Coach = yield coach_for(PRESETS[name])
    if coach.chart.points:
        yield Moment(page=ChartPage(coach.chart, Cell(SWITCHES, 2, 2)))
    asked = [hands for cell, hands in coach.differences.items() if str(cell) in HANDS[name]]
    yield from quiz.play_hands(coach, asked)


def _pitch(quiz: Quiz) -> Steps:
    yield from read(text.PITCH)
    ways = "Tuck your cards under your bet", "Scrape the felt with your cards", "Lay them face up"
    yield from quiz.pick_one("How do you stand?", ways, 0, "To stand, tuck them under your bet.")
    yield from quiz.pick_one("You bust. What now?", ways, 2, "A bust hand is turned up at once.")
    yield from quiz.pick_one(
        "A player takes a 5 and stands. Which of their cards do you count now?",
        ("Just the 5", "All three", "None"),
        0,
        "Only the 5 is face up. The other two are counted when the round is settled.",
    )


def _lesson(name: str, title: str, script: Callable[[Quiz], Steps], sign: str) -> Lesson:
    choose = Link(
        f"Make {title} your table", f"settings --rules {sign}", f"/rules?game={name}", False
    )
    return Lesson(name, title, script, (choose,))


def _of_a_preset(name: str, pages: Pages) -> Lesson:
    return _lesson(name, game_title(name), partial(_variant, name, pages), name)


LESSONS = (
    _of_a_preset("free-bet", text.FREE_BET),
    _of_a_preset("spanish-21", text.SPANISH_21),
    _lesson("pitch", "Pitch", _pitch, "downtown,pitch"),
    _of_a_preset("double-exposure", text.DOUBLE_EXPOSURE),
    _of_a_preset("switch", text.SWITCH),
)
