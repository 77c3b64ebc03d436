"""Starts any drill in the catalogue by its name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackjack.analysis.counting.ramps import Ramp
from blackjack.analysis.counting.systems import tags_text
from blackjack.analysis.counting.words import bets_text, landmarks
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.rule_words import summary
from blackjack.engine.rules import Rules
from blackjack.errors import InputError
from blackjack.training.activity import Scheduler
from blackjack.training.coach.counter_words import UNBEATABLE
from blackjack.training.coach.topics import DIFFERENCES
from blackjack.training.drills import counting
from blackjack.training.drills.catalogue import DRILLS, ONLY_IN_AN_EXAM, Options
from blackjack.training.drills.checkout.debrief import summary_of
from blackjack.training.drills.checkout.replay import replay
from blackjack.training.drills.checkout.script import checkout, scenario_for
from blackjack.training.drills.drill import Drill
from blackjack.training.drills.exam import USUAL_LENGTH, exam
from blackjack.training.drills.payouts import payouts
from blackjack.training.drills.script import (
    HOW_TO_STOP,
    Ask,
    Heading,
    Pupil,
    Script,
    Steps,
    Summary,
    Work,
    page,
)
from blackjack.training.drills.strategy import deviations, strategy
from blackjack.training.progress.words import TO_THE_RAMP, Link
from blackjack.training.state import Choice, Felt, Moment
from blackjack.training.store.checkouts import Debrief
from blackjack.training.store.profiles import Profile

_AFRESH, _PAUSE = Choice("afresh", "Start over", "o"), Choice("pause", "Pause", "z")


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
        return run(script, asides={_AFRESH: partial(script, afresh=True)})
    if name == "checkout":
        own = pupil.counter.ramp or Ramp()
        scenario_for(pupil.settings, own.within(pupil.rules))
        script = partial(_checkout, given, scheduler.now)
        return run(script, asides={_PAUSE: script, _AFRESH: partial(script, afresh=True)})
    if name == "replay":
        return run(_replay)
    system = pupil.counter.system
    if name == "true" and not system.is_balanced(pupil.rules):
        here = " Without the 10s, its cards do not add up to 0." * system.is_balanced(Rules())
        raise InputError(f"{system.title} uses its running count, so it has no true count.{here}")
    return run(endless_drill(name, given, scheduler.now), rounds=given.rounds)


def endless_drill(name: str, given: Options, clock: Callable[[], float]) -> Script:
    """Return the generator function of the named practice drill (not the exam or checkout)."""
    if name == "strategy":
        return partial(strategy, chart=given.chart, topic=given.only)
    if name == "aces":
        return partial(_aces, given)
    if name == "payouts":
        return _payouts
    return deviations if name == "deviations" else partial(_counting, name, given, clock)


def debrief_summary(debrief: Debrief) -> Summary:
    return summary_of(debrief, {name: drill.title for name, drill in DRILLS.items()})


def _checkout(
    given: Options, clock: Callable[[], float], pupil: Pupil, *, afresh: bool = False
) -> Steps:
    debrief = yield from checkout(given.shoes, given.seconds, clock, pupil, afresh=afresh)
    yield debrief_summary(debrief)


def _replay(pupil: Pupil) -> Steps:
    yield Heading("Replay", is_a_test=True)
    if not pupil.checkouts:
        take = Link("Take one", "train checkout", "/drill/checkout")
        yield Summary("There is nothing to replay", ("You have had no checkout.",), links=(take,))
        return
    yield debrief_summary(pupil.checkouts[0])
    yield from replay(pupil.checkouts[0])


def _payouts(pupil: Pupil) -> Steps:
    yield Heading(DRILLS["payouts"].title, ", ".join(summary(pupil.rules)))
    yield Moment("Check each total and payout, and call any error.", tip=HOW_TO_STOP)
    yield from payouts(pupil)


def _aces(given: Options, pupil: Pupil) -> Steps:
    """Run the ace side count drill.

    If the counting system tags aces as 0 and the pupil has set no side count, the drill supplies
    one. Each surplus ace left then adds the absolute value of a ten's tag to the count for a bet.
    """
    counter, system = pupil.counter, pupil.counter.system
    if not counter.ace_side_count and not system.tags[ACE - 1]:
        counter = replace(counter, ace_side_count=abs(float(system.tags[TEN - 1])))
    about = f"For a bet, add {counter.ace_side_count:g} for each ace more than usual that is left"
    if not counter.ace_side_count:
        about = f"{system.title} counts aces already, so they change no bet"
    yield Heading(DRILLS["aces"].title, about)
    yield Moment(f"{tags_text(system, pupil.rules)}. {about}.", tip=HOW_TO_STOP)
    ramp = yield Work(partial(counter.bets, pupil.rules))
    if counter.ace_side_count and not counter.ramp:
        yield _the_usual_ramp(ramp)
    counted = replace(pupil, counter=counter)
    yield from counting.running_counts(counted, given.by, given.length, given.speed, bets=ramp)


def _the_usual_ramp(ramp: Ramp) -> Ask:
    return page(f"You have no ramp of your own yet, so learn the usual one: {bets_text(ramp)}.")


def _counting(name: str, given: Options, clock: Callable[[], float], pupil: Pupil) -> Steps:
    system = pupil.counter.system
    if name == "countdown":  # it is a test of speed, so every count starts at 0
        system = replace(system, own_start=0)
    about = tags_text(system, pupil.rules)
    if name == "decks":
        about = "The tray is as high as the whole shoe"
    yield Heading(DRILLS[name].title, about)
    yield Moment(f"{about}.", tip=HOW_TO_STOP)
    if name in ("count", "bets") and not system.is_balanced(pupil.rules):
        ramp = yield Work(partial(pupil.counter.bets, pupil.rules))
        marks = landmarks(system, pupil.rules, ramp)
        yield Moment(marks, Felt(paragraphs=(marks,)), hold="Go on")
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
        yield _the_usual_ramp(ramp)
    yield from counting.bets(pupil, ramp)
