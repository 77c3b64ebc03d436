"""The tasks of a counter's judgement: the decks left, the true count, and the bet."""

import math
import re
from fractions import Fraction
from functools import partial
from random import Random

from blackjack.activities.drills.questions import Feedback
from blackjack.activities.drills.tasks import Task, Tasks, typed
from blackjack.activities.state import Felt, Tray
from blackjack.counting.estimates import ESTIMATES
from blackjack.counting.ramps import WATCH, Ramp, Step, as_ramp
from blackjack.counting.systems import System, signed
from blackjack.engine.cards import DECK_SIZE
from blackjack.engine.deck import cards_in
from blackjack.engine.rules import Rules
from blackjack.errors import InputError
from blackjack.wording.games import bets_text, step_text
from blackjack.wording.keys import read_count
from blackjack.wording.tray import tray_picture

_LEEWAY = 0.75
"""How far out an estimate may be, in its own steps."""
_TRUE_COUNTS = (-3, 7)


def decks_left(rules: Rules, estimate: str, rng: Random) -> Tasks:
    while True:
        yield _judge_a_tray(rules, estimate, _some_depth(rules, rng), [])


def true_counts(rules: Rules, system: System, estimate: str, rng: Random) -> Tasks:
    """First the decks left, and then the true count by the pupil's own answer to that."""
    size = max(abs(tag) for tag in system.tags)
    while True:
        dealt = _some_depth(rules, rng)
        left = (cards_in(rules.decks) - dealt) / DECK_SIZE
        running = round(rng.uniform(*_TRUE_COUNTS) * left * size)
        answers: list[Fraction] = []
        yield _judge_a_tray(rules, estimate, dealt, answers)._replace(ends_round=False)
        (decks,) = answers
        told = f"The running count is {signed(running)}, and you make it {float(decks):g} decks."
        check = partial(_check_true, running, decks)
        yield typed("True count, rounded down", Felt(paragraphs=(told,)), check, told)


def bets(rules: Rules, system: System, ramp: Ramp, rng: Random) -> Tasks:
    """A count at one of the ramp's steps, or just under one."""
    steps = ramp.steps[1:] if ramp.has_floor else ramp.steps
    while True:
        count = rng.choice(steps)[0] + rng.choice((-1, 0, 0, 1))
        told, working = f"The running count is {signed(count)}.", "At that count"
        if system.balanced:
            left = cards_in(rules.decks) - _some_depth(rules, rng)
            decks = Fraction(max(round(2 * left / DECK_SIZE), 1), 2)
            running = math.ceil((count + Fraction(rng.randrange(9), 10)) * decks)
            count = math.floor(running / decks)
            told = f"The running count is {signed(running)}, with {float(decks):g} decks left."
            working = f"{_division(running, decks)}, where"
        check = partial(_check_bet, ramp, count, working)
        yield typed("Your bet", Felt(paragraphs=(told,)), check, f"\n{told}")


def _some_depth(rules: Rules, rng: Random) -> int:
    size = cards_in(rules.decks)
    return rng.randint(size // 16, min(max(rules.cut_card, size // 2), size - DECK_SIZE // 4))


def _judge_a_tray(rules: Rules, estimate: str, dealt: int, answers: list[Fraction]) -> Task:
    """The answer is also put in `answers`."""
    if estimate == "exact":
        estimate = "half" if rules.decks > 2 else "quarter"
    left = (cards_in(rules.decks) - dealt) / DECK_SIZE

    def check(answer: str) -> Feedback:
        decks = read_count(answer)
        if not 0 < decks <= rules.decks:
            raise InputError(f"Type the decks left, above 0 and up to {rules.decks}, like 2.5.")
        answers.append(decks)
        is_right = abs(decks - left) <= _LEEWAY * ESTIMATES[estimate] / DECK_SIZE
        text = f"{rules.decks - left:.1f} decks are in the tray, so {left:.1f} are left."
        return Feedback(is_right, text, exercise="decks")

    picture = "\n".join(["", *(line.rstrip() for line in tray_picture(rules.decks, dealt))])
    felt = Felt(tray=Tray(rules.decks, dealt))
    step = {"full": "whole"}.get(estimate, estimate)
    return typed(f"Decks left of {rules.decks}, to a {step} deck", felt, check, picture)


def _division(running: int, decks: Fraction) -> str:
    count = math.floor(running / decks)
    return f"{signed(running)} / {float(decks):g} decks rounds down to {signed(count)}"


def _check_true(running: int, decks: Fraction, answer: str) -> Feedback:
    is_right = math.floor(read_count(answer)) == math.floor(running / decks)
    return Feedback(is_right, f"{_division(running, decks)}.", exercise="true")


def _check_bet(ramp: Ramp, count: int, working: str, answer: str) -> Feedback:
    planned = ramp.at(count)
    is_right = _read_step(answer) == planned
    does = f"bets {step_text(planned)}" if planned.hands else "only watches"
    why = () if is_right else (f"Your ramp: {bets_text(ramp)}.",)
    return Feedback(is_right, f"{working} your ramp {does}.", why=why, exercise="bets")


def _read_step(answer: str) -> Step:
    if answer == "watch":
        return WATCH
    if not re.fullmatch(r"([1-3] ?x ?)?\$?\d{1,3}(,?\d{3}){0,2}(\.\d{1,9})?", answer):
        raise InputError("Type a bet, like 25, or 2x50 for two hands, or 0 to watch.")
    return as_ramp(f"0:{answer}").at(0)
