"""The lessons, in their order."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from blackjack.activities.course.basics import first_rounds, page, pick_one, totals
from blackjack.activities.drills import counting, judging
from blackjack.activities.drills.tasks import Task, Tasks
from blackjack.charts.chart import HARD, PAIRS, SOFT, Cell
from blackjack.counting.ramps import as_ramp
from blackjack.counting.systems import as_system
from blackjack.engine.actions import DOUBLE, HIT, MOVES, SPLIT, STAND, Action, table_moves
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.rules import Rules
from blackjack.wording import lessons as text

_HI_LO = as_system("hi-lo")
_RAMP = as_ramp("2:20,3:40,4:60,5:80", 10)
_BEFORE_SURRENDER = (HIT, STAND, DOUBLE, SPLIT)


def _usual_table(yours: Rules) -> Rules:
    """The pupil's own, unless it is so unusual that the lessons would be untrue of it."""
    usual = Rules()
    is_usual = {DOUBLE, SPLIT} <= set(table_moves(yours)) and all(
        getattr(yours, key) == getattr(usual, key)
        for key in ("naturals", "ties", "charlie", "house_max_cards", "house_22_pushes")
    )
    return yours if is_usual else usual


class Lesson(NamedTuple):
    """`table` gives the rules that it needs solved, from the pupil's own, if it needs any."""

    name: str
    title: str
    tasks: Callable[[Rules, Random], Tasks]
    table: Callable[[Rules], Rules] | None = None


def _without_surrender(yours: Rules) -> Rules:
    return _usual_table(yours).replace(surrender="none")


def _with_surrender(yours: Rules) -> Rules:
    table = _usual_table(yours)
    return table.replace(surrender="late" if table.surrender == "none" else table.surrender)


def _hands(
    rules: Rules, rng: Random, table: str, taught: tuple[Action, ...], *cells: tuple[int, int]
) -> Tasks:
    from blackjack.activities.course.hands import hands_to_play

    return hands_to_play(rules, rng, [Cell(table, *cell) for cell in cells], taught)


def _only(tasks: Tasks, rounds: int) -> Tasks:
    """The first so many rounds of an endless drill."""
    for step in tasks:
        yield step
        rounds -= isinstance(step, Task) and step.ends_round
        if not rounds:
            return


def _cards(_rules: Rules, _rng: Random) -> Tasks:
    yield page(text.CARDS)
    yield from totals("7h 5s", "Kd 4c", "Qs Jh", "9c 6d Kh")
    yield page(text.ACES)
    yield from totals("Ah 6s", "Ad 6c 9s", "As Ah 5d")


def _round(_rules: Rules, rng: Random) -> Tasks:
    yield page(text.ROUND)
    yield page(text.WINNING)
    yield from first_rounds(rng)


def _hit(rules: Rules, rng: Random) -> Tasks:
    yield page(text.HIT)
    cells = (13, 5), (15, 3), (14, 8), (16, 7), (15, TEN), (17, 9), (12, 6), (12, 2)
    yield from _hands(rules, rng, HARD, (HIT, STAND), *cells)


def _double(rules: Rules, rng: Random) -> Tasks:
    yield page(text.DOUBLE)
    cells = (11, 6), (11, 9), (10, 4), (10, TEN), (9, 5), (9, 8), (10, 8)
    yield from _hands(rules, rng, HARD, (HIT, STAND, DOUBLE), *cells)


def _split(rules: Rules, rng: Random) -> Tasks:
    yield page(text.SPLIT)
    cells = (ACE, 7), (8, 9), (TEN, 6), (5, 6), (7, 4), (7, 9), (3, 5), (9, 7)
    yield from _hands(rules, rng, PAIRS, _BEFORE_SURRENDER, *cells)


def _soft(rules: Rules, rng: Random) -> Tasks:
    yield page(text.SOFT)
    cells = (17, 8), (17, 5), (14, 6), (15, 9), (18, 5), (18, 7), (18, 9), (19, TEN)
    yield from _hands(rules, rng, SOFT, _BEFORE_SURRENDER, *cells)


def _extras(rules: Rules, rng: Random) -> Tasks:
    from blackjack.activities.course.hands import offers_of_insurance

    yield page(text.SURRENDER)
    yield from _hands(rules, rng, HARD, MOVES, (16, TEN), (16, ACE), (16, 7), (15, 8), (13, 9))
    yield page(text.INSURANCE)
    yield from offers_of_insurance(rules)


def _table(rules: Rules, _rng: Random) -> Tasks:
    from blackjack.activities.course.hands import tables_to_choose

    yield page(text.TABLE)
    yield from tables_to_choose(rules)


def _manners(_rules: Rules, _rng: Random) -> Tasks:
    yield page(text.CHIPS)
    yield pick_one(
        "What are a green chip and two reds?", ("15", "35", "110"), 1, "25 + 5 + 5 = 35."
    )
    yield page(text.SIGNALS)
    signals = (
        "Tap the table",
        "Wave a flat hand",
        "A second bet and one finger",
        "A second bet and two fingers",
    )
    for number in (1, 3, 0, 2):
        move = _BEFORE_SURRENDER[number]
        yield pick_one(
            f"How do you {move}?", signals, number, f"To {move}: {signals[number].lower()}."
        )


def _why_count(_rules: Rules, _rng: Random) -> Tasks:
    yield page(text.WHY_COUNT)
    whose = "Better for you", "Better for the house"
    yield pick_one(
        "Many fives and sixes have gone. How is the shoe now?",
        whose,
        0,
        "More of what is left is tens and aces.",
    )
    yield pick_one(
        "Many aces and kings have gone. How is the shoe now?",
        whose,
        1,
        "Fewer blackjacks are left, and the house busts less.",
    )
    yield page(text.HONESTLY)
    ends = "Surely ahead", "Ahead or behind, nearly as likely"
    yield pick_one(
        "How does a good counter end a weekend?",
        ends,
        1,
        "It takes hundreds of hours for the edge to show.",
    )


def _running(_rules: Rules, rng: Random) -> Tasks:
    yield page(text.RUNNING)
    runs = counting.running_counts(Rules(), _HI_LO, rng, length=5, speed=0.6, asks_true_count=False)
    yield from _only(runs, 4)


def _true(_rules: Rules, rng: Random) -> Tasks:
    yield page(text.TRUE)
    yield from _only(judging.true_counts(Rules(), _HI_LO, "full", rng), 4)


def _betting(_rules: Rules, rng: Random) -> Tasks:
    yield page(text.BETTING)
    yield from _only(judging.bets(Rules(), _HI_LO, _RAMP, rng), 5)


def _indices(_rules: Rules, rng: Random) -> Tasks:
    from blackjack.activities.course.hands import first_indices

    yield page(text.INDICES)
    yield from first_indices(rng)


LESSONS = (
    Lesson("cards", "Cards and totals", _cards),
    Lesson("round", "A round", _round),
    Lesson("hit", "Hit or stand", _hit, _without_surrender),
    Lesson("double", "Doubling", _double, _without_surrender),
    Lesson("split", "Splitting", _split, _without_surrender),
    Lesson("soft", "Soft hands", _soft, _without_surrender),
    Lesson("extras", "Surrender, insurance, side bets", _extras, _with_surrender),
    Lesson("table", "Choosing a table", _table, lambda yours: yours),
    Lesson("manners", "Chips and hand signals", _manners),
    Lesson("counting", "Why counting works", _why_count),
    Lesson("running", "The running count", _running),
    Lesson("true", "The true count", _true),
    Lesson("betting", "Betting by the count", _betting),
    Lesson("indices", "The first indices", _indices, lambda _yours: Rules()),
)
LAST_ON_PLAYING = "manners"
