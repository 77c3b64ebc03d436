"""Every drill, by its name, for any front end to offer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from blackjack.analysis.charts.chart import CellChart
from blackjack.analysis.counting.systems import tags_text
from blackjack.analysis.counting.words import bets_text
from blackjack.engine.rules import Rules
from blackjack.errors import InputError
from blackjack.training.activity import Scheduler
from blackjack.training.coach.counter_words import UNBEATABLE
from blackjack.training.coach.topics import DIFFERENCES, TOPICS
from blackjack.training.drills import counting
from blackjack.training.drills.drill import Drill
from blackjack.training.drills.exam import USUAL_LENGTH, exam
from blackjack.training.drills.script import Heading, Pupil, Script, Steps, Summary, Work, page
from blackjack.training.drills.strategy import deviations, strategy
from blackjack.training.progress.words import TO_THE_RAMP
from blackjack.training.state import Choice, Moment
from blackjack.training.store.profiles import Profile


class Listing(NamedTuple):
    """`options` are the fields of `Options` that a menu offers for it."""

    title: str
    about: str
    options: tuple[str, ...] = ()
    is_for_counters: bool = True


DRILLS = {
    "strategy": Listing(
        "Strategy drill", "Hands to play, until you have mastered the chart", ("only",), False
    ),
    "exam": Listing(
        "Exam", "A test that says what your play would cost an hour", ("bet", "only"), False
    ),
    "count": Listing("Counting drill", "The running count of cards that go by", ("by", "speed")),
    "countdown": Listing("Timed deck", "A whole deck, against the clock", ("by",)),
    "decks": Listing("Decks left", "The decks left, from the discard tray"),
    "true": Listing("True count", "The true count, by your own estimate of the decks"),
    "bets": Listing("Bets", "The bet at each count, by your ramp"),
    "deviations": Listing("Deviations drill", "The moves that change with the count"),
}
USUAL_OPTIONS: dict[str, tuple[str | float | None, ...]] = {
    "only": (None, *TOPICS),
    "bet": (None, 5, 10, 15, 25, 50, 100),
    "by": tuple(counting.GROUPS),
    "speed": (1.5, 0.5, 1, 2, 3, 5),
}
"""The first of each is the default."""
ONLY_IN_AN_EXAM = (None, DIFFERENCES)


class Options(NamedTuple):
    """Each drill reads only those that bear on it."""

    rounds: int | None = None
    chart: CellChart | None = None
    only: str | None = None
    bet: int | None = None
    by: str = "cards"
    speed: float = 1.5
    length: int = 12


def new_drill(
    name: str,
    given: Options,
    pupil: Pupil,
    profile: Profile,
    scheduler: Scheduler,
    greeting: str = "",
) -> Drill:
    run = partial(Drill, pupil=pupil, profile=profile, scheduler=scheduler, greeting=greeting)
    if name == "exam":
        if given.only not in ONLY_IN_AN_EXAM:
            raise InputError(f"an exam asks all hands or only the {DIFFERENCES}, not {given.only}.")
        script = partial(exam, length=given.rounds or USUAL_LENGTH, bet=given.bet, topic=given.only)
        return run(
            script, asides={Choice("afresh", "Start over", "o"): partial(script, afresh=True)}
        )
    system = pupil.counter.system
    if name == "true" and not system.is_balanced(pupil.rules):
        here = " Without the 10s, its cards do not add up to 0." * system.is_balanced(Rules())
        raise InputError(f"{system.title} uses its running count, so it has no true count.{here}")
    return run(endless_drill(name, given, scheduler.now), rounds=given.rounds)


def endless_drill(name: str, given: Options, clock: Callable[[], float]) -> Script:
    """The script of any drill that is no test."""
    if name == "strategy":
        return partial(strategy, chart=given.chart, topic=given.only)
    return deviations if name == "deviations" else partial(_counting, name, given, clock)


def _counting(name: str, given: Options, clock: Callable[[], float], pupil: Pupil) -> Steps:
    system = pupil.counter.system
    if name == "countdown":  # it is a test of speed, so every count starts at 0
        system = replace(system, own_start=0)
    about = tags_text(system, pupil.rules)
    if name == "decks":
        about = "The tray is as high as the whole shoe"
    yield Heading(DRILLS[name].title, about)
    yield Moment(f"{about}.", tip="Type q to stop, or g for the glossary.")
    if name == "count":
        yield from counting.running_counts(pupil, given.by, given.length, given.speed)
    elif name == "countdown":
        yield from counting.countdowns(pupil, given.by, clock)
    elif name == "decks":
        yield from counting.decks_left(pupil)
    elif name == "true":
        yield from counting.true_counts(pupil)
    ramp = yield Work(partial(pupil.counter.bets, pupil.rules))
    if len(ramp.used) < 2:
        why = "Your bets are flat." if ramp == pupil.counter.ramp else UNBEATABLE
        yield Summary("There is nothing to drill", (why,), links=(TO_THE_RAMP,))
        return
    if not pupil.counter.ramp:
        yield page(f"You have no ramp of your own yet, so learn the usual one: {bets_text(ramp)}.")
    yield from counting.bets(pupil, ramp)
