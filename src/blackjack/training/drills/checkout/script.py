"""Runs a checkout (a timed counting test), from its instructions to its graded result."""

import math
import sqlite3
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from blackjack.analysis.counting.counter import aces_seen
from blackjack.analysis.counting.ramps import WATCH, Ramp
from blackjack.analysis.counting.slips import MissRate
from blackjack.analysis.counting.systems import signed
from blackjack.analysis.counting.words import bets_text, landmarks
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.rule_words import summary
from blackjack.engine.seats import most_bets
from blackjack.errors import InputError
from blackjack.report.figures import counted
from blackjack.training.coach.verdicts import COUNT, Verdict
from blackjack.training.drills.checkout.debrief import verdict_on
from blackjack.training.drills.checkout.grading import Grading
from blackjack.training.drills.checkout.pricing import findings
from blackjack.training.drills.checkout.shoes import telling_seeds
from blackjack.training.drills.checkout.sitting import Sitting, caught_up
from blackjack.training.drills.hands import coach_for
from blackjack.training.drills.script import (
    START_OVER,
    Ask,
    Heading,
    Pupil,
    Save,
    Step,
    Steps,
    Summary,
    Work,
    page,
    pause,
)
from blackjack.training.hidden_totals import moment_without_totals
from blackjack.training.state import Moment, Motion
from blackjack.training.store.attempts import drop_attempt
from blackjack.training.store.checkouts import (
    SHOES_THAT_COUNT,
    Attempt,
    Debrief,
    Evidence,
    Findings,
    save_checkout,
    save_open_checkout,
)
from blackjack.training.store.facts import new_id
from blackjack.training.store.recall import save_choice
from blackjack.training.store.settings import Settings

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_PAUSED = Summary("The checkout is paused", ("It will go on from where you stopped.",))
_USUAL_OTHERS = 3
_SECONDS_A_MOTION = 0.25
"""About what a screen takes to deal a card. That time is not the person's."""


def scenario_for(game: Settings, bets: Ramp) -> Scenario:
    """Return the simulator's setup for a counting test. Raise InputError if it cannot be dealt."""
    rules, counter = game.table, game.counter
    if not rules.penetration:
        raise InputError("this table shuffles after every round, so it has no shoe to count.")
    options: dict[str, Any] = game.options | {"indices": counter.indices.at(rules)}
    return replace(Scenario.of(rules, **options).with_bets(bets), is_counted=True)


def checkout(
    shoes: int, seconds: float, clock: Callable[[], float], pupil: Pupil, *, afresh: bool = False
) -> Generator[Step, Any, Debrief]:
    """Run a checkout, a timed test of counting over whole shoes, and return its result.

    An unfinished one with the same rules and counting settings resumes where it stopped.
    """
    settings = pupil.settings
    game = settings.game
    about = ", ".join(summary(pupil.rules, in_full=True))
    yield Heading("Checkout", about, is_a_test=True)
    attempt = next((each for each in pupil.open_checkouts if each.is_at(game)), None)
    if attempt:
        yield _PAUSED
    if afresh and attempt and (yield START_OVER):
        pupil.open_checkouts.remove(attempt)
        yield Save(partial(drop_attempt, attempt=attempt.attempt))
        attempt = None
    coach: Coach = yield coach_for(pupil.rules, game.counter, COUNT)
    bets: Ramp = yield Work(lambda: coach.bets)
    if not attempt:
        others = _others(game, bets)
        seeds = yield Work(partial(telling_seeds, coach, others, shoes, pupil.rng))
        attempt = Attempt(new_id(), game, others, seeds, seconds)
        yield _briefing(attempt, coach)
    yield _PAUSED
    sitting = Sitting(attempt, settings.pace)
    yield Heading("Checkout", about, lambda: sitting.progress, is_a_test=True)
    attempt = yield from _sit(sitting, attempt, pupil, clock)
    grade = partial(Grading, coach, sitting.shoes, attempt.told)
    graded: Grading = yield Work(grade, doing="Marking your rounds")
    graded.evidence.late.extend(choice < attempt.late for choice in range(sitting.choices))
    debrief: Debrief = yield from _debrief(graded, attempt, coach, pupil)
    pupil.checkouts.insert(0, debrief)
    pupil.open_checkouts = [it for it in pupil.open_checkouts if it.attempt != attempt.attempt]
    yield Save(partial(_save, debrief, graded.verdicts))
    return debrief


def _save(debrief: Debrief, moves: list[Verdict], sql: sqlite3.Connection, profile: int) -> None:
    """Save a counting test's result and its graded moves, so daily practice repeats the misses."""
    save_checkout(sql, profile, debrief)
    for verdict in moves:
        save_choice(sql, profile, verdict)


def _others(game: Settings, bets: Ramp) -> int:
    """Return the number of computer players, at least one if the ramp sits out any rounds."""
    others = _USUAL_OTHERS if game.others is None else game.others
    return min(max(others, int(WATCH in bets.used)), most_bets(game.table) - bets.most_hands)


def _briefing(attempt: Attempt, coach: "Coach") -> Ask:
    counter, rules = coach.counter, coach.rules
    whose = "Your bets" if counter.ramp else "You have no plan, so make the usual bets"
    watch = " Bet 0 to watch." * (WATCH in coach.bets.used)
    aces = " Keep the aces on the side." * bool(counter.ace_side_count)
    return page(
        f"{counted(len(attempt.seeds), 'shoe')} with {counted(attempt.others, 'other player')}, "
        f"and {attempt.seconds:g} seconds for each choice. Nothing is marked until the end.",
        f"Count {counter.system.title}, and play {counter.indices.at(rules) or 'the chart'}.{aces} "
        f"{landmarks(counter.system, rules, coach.bets)}".strip(),
        f"{whose}: {bets_text(coach.bets)}.{watch}",
        "Check each total and payout of yours. Now and then the dealer makes an error: call it.",
    )


def _sit(
    sitting: Sitting, attempt: Attempt, pupil: Pupil, clock: Callable[[], float]
) -> Generator[Step, Any, Attempt]:
    """Ask a counting test's remaining questions, timing and saving each, and return its record."""
    with closing(sitting.steps()) as steps, suppress(StopIteration):
        step: Step
        step, taken = caught_up(steps, attempt.answers)
        attempt = attempt._replace(answers=attempt.answers[:taken])
        if taken:
            yield from _resume(sitting, attempt)
            attempt = attempt._replace(told=(*attempt.told, sitting.rounds[-1].number))
        dealing = 0.0
        while True:
            if isinstance(step, Moment):
                dealing += step.seconds + _SECONDS_A_MOTION * (step.motion is not Motion.NONE)
                step = steps.send((yield step))
                continue
            assert isinstance(step, Ask)
            deadline = clock() + dealing + attempt.seconds
            typed = yield _as_asked(step, attempt, dealing)
            is_late = step.state.seconds_left is not None and clock() > deadline
            attempt = attempt._replace(
                answers=(*attempt.answers, typed), late=attempt.late + is_late
            )
            others = [it for it in pupil.open_checkouts if it.attempt != attempt.attempt]
            pupil.open_checkouts = [attempt, *others]
            yield Save(partial(save_open_checkout, attempt=attempt))
            step, dealing = steps.send(step.read(typed)), 0
    return attempt


def _as_asked(ask: Ask, attempt: Attempt, dealing: float) -> Ask:
    """Return `ask` with an id, changed to validate the answer but give it back as typed.

    Any time limit is extended by `dealing`, the seconds that the cards take to be shown.
    """

    def read(typed: str) -> str:
        ask.read(typed)
        return typed

    seconds = ask.state.seconds_left
    state = ask.state._replace(
        question_id=f"{attempt.attempt:x}-{len(attempt.answers)}",
        seconds_left=seconds and math.floor(attempt.seconds + dealing),
    )
    return Ask(state, read)


def _resume(sitting: Sitting, attempt: Attempt) -> Steps:
    """Resume a paused test: show the count from before the current round, then replay the round."""
    played, rules, counter = sitting.rounds[-1], attempt.game.table, attempt.game.counter
    count = f"the running count was {signed(counter.system.running(played.before, rules))}"
    if counter.ace_side_count:
        seen = aces_seen(played.before, rules)
        count += f", with {counted(seen, 'ace')} seen"
    yield page(
        f"Paused at round {played.number}. {sitting.progress}.",
        f"Before this round's cards, {count}.",
    )
    for moment in played.moments:
        yield moment_without_totals(moment)
    if played.payout and played.was_called is not None:
        yield pause(played.payout.felt, played.payout.ask().state.situation)


def _debrief(graded: Grading, attempt: Attempt, coach: "Coach", pupil: Pupil) -> Steps:
    recent, shoes = [graded.evidence], len(attempt.seeds)
    for earlier in pupil.checkouts:
        if shoes < SHOES_THAT_COUNT and earlier.attempt.is_at(attempt.game):
            recent.append(earlier.evidence)
            shoes += len(earlier.attempt.seeds)
    evidence = Evidence.joined(recent)
    price = partial(findings, scenario_for(attempt.game, coach.bets), evidence)
    found: Findings = yield Work(price, simulates=True, doing="Pricing your slips")
    plan = None if pupil.settings.changed_since_the_plan else pupil.settings.plan
    if plan and not plan.is_for_slips:  # so that the plan's own page and this one agree
        cost = found.flawless.win_per_hour - found.as_played.win_per_hour
        found = found._replace(
            flawless=found.flawless._replace(
                win_per_hour=plan.win_per_hour, sd_per_hour=plan.sd_per_hour
            ),
            as_played=found.as_played._replace(win_per_hour=plan.win_per_hour - cost),
        )
    has_indices = bool(coach.strategy.listed(coach.rules))
    return Debrief(
        attempt=attempt,
        day=pupil.days.today,
        evidence=graded.evidence,
        verdict=verdict_on(found, evidence, shoes, has_indices=has_indices),
        findings=found,
        shoes=shoes,
        late=sum(evidence.late) / len(evidence.late),
        miss_rate=str(MissRate.of(evidence.miscounts, coach.counter.system)),
        bankroll=plan.bankroll if plan else 0,
        counts=graded.counts,
        notes=graded.notes,
    )
