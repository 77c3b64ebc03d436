"""A counter's drills: the running count, a timed deck, the decks left, the true count, the bet."""

import math
import re
from collections.abc import Callable, Generator, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from blackjack.analysis.counting.counter import ESTIMATES, EXACT, CardCounter
from blackjack.analysis.counting.ramps import WATCH, Ramp, Step, as_ramp
from blackjack.analysis.counting.slips import Miscount
from blackjack.analysis.counting.systems import FLOOR, HI_LO, ROUNDINGS, System, signed
from blackjack.analysis.counting.words import bets_text, estimate_text, step_text
from blackjack.engine.cards import ACE, Card
from blackjack.engine.deck import Deck, count_values
from blackjack.engine.rules import Rules, deck_size, new_deck, shoe_size
from blackjack.errors import InputError
from blackjack.report.figures import counted
from blackjack.training.drills.catalogue import GROUPS
from blackjack.training.drills.script import (
    Ask,
    Feedback,
    Pupil,
    Steps,
    ask_number,
    pause,
    tray_in_lines,
)
from blackjack.training.keys import read_count
from blackjack.training.state import (
    Felt,
    LooseCard,
    Moment,
    Notice,
    ShownBox,
    ShownHand,
    Tone,
    Tray,
)
from blackjack.training.store.slips import miscount_details
from blackjack.training.store.training import Exercise

_KEPT_BACK = 3
_CARDS_A_BOX = 3
_GOOD_TIME = 30
_ACES_A_DECK = 4
_LEEWAY = Fraction(3, 4)
"""How far out an estimate may be, in its own steps."""
_AGAIN = Notice("Under each card: the running count so far", Tone.FAINT)
_TRUE_COUNTS = (-3, 7)


def running_counts(
    pupil: Pupil,
    by: str,
    length: int,
    speed: float,
    *,
    asks_true: bool = True,
    bets: Ramp | None = None,
) -> Steps:
    """Run the running count drill: show `length` cards at `speed` a second, then ask the count.

    The count carries on through a shoe. With `bets`, the drill also asks for the aces seen, and the
    bet that both counts call for.
    """
    rules, system = pupil.rules, pupil.counter.system
    deck = new_deck(rules, pupil.rng)
    cut_card, length = max(rules.cut_card, len(deck) // 2), min(length, len(deck) - 1)
    asks_true &= system.is_balanced(rules) and not bets
    while True:
        opening = "The count carries on from"
        if not 0 < deck.cards_dealt < cut_card or len(deck) <= length:
            deck.shuffle()
            running, opening = system.start(rules), "A new shoe. The count starts at"
        aces = f", with {counted(_aces_seen(deck), 'ace')} seen" if bets else ""
        opening += f" {signed(running)}{aces}."
        yield Moment(f"\n{opening}", Felt(caption=Notice(opening, Tone.CALL)), hold="Deal")
        cards, again = [deck.draw_card() for _ in range(length)], []
        for card in cards:
            running += system.tag_of(card)
            again.append(LooseCard(card, signed(running)))
        for felt, group in _groups(cards, by):
            said = " ".join(map(str, group)) + ("   " if by == "pairs" else " ")
            yield Moment(
                said, felt, seconds=len(group) / speed, is_timed=True, ends_line=by == "tables"
            )
        yield Moment("")
        error = (yield ask_number("Running count", Felt())) - running
        if error:
            yield Moment(tip="\n".join(f"  {card!s:<6}makes {label}" for card, label in again))
        yield Feedback(
            not error,
            f"The running count is {signed(running)}.",
            exercise=Exercise(by, not error, details=_details(cards, system, error)),
            felt=Felt(loose=tuple(again), caption=_AGAIN),
            ends_round=not (asks_true or bets),
        )
        if bets:
            yield from _aces_and_bet(pupil, deck, running, bets)
        if asks_true:
            decks = max(round(Fraction(len(deck), deck_size(rules)), 1), Fraction(1, 10))
            answer = yield ask_number(
                f"True count, {ROUNDINGS[system.rounding]}, with {_in_decks(decks)} left", Felt()
            )
            # It is right by the cards left, or by the rounded decks that the pupil was told.
            rights = system.rounded(running / decks), system.convert(running, len(deck), rules)
            yield _marked(
                "true", system.rounded(answer) in rights, f"{_division(system, running, decks)}."
            )


def countdowns(pupil: Pupil, by: str, clock: Callable[[], float]) -> Steps:
    """Run the deck countdown drill, in which the learner is timed counting through one deck.

    A few cards are kept back, or the final count would be known.
    """
    system = pupil.counter.system
    opening = (
        f"One deck, less {_KEPT_BACK} cards. Start from 0, and go on as soon as you have "
        f"counted each lot. The clock starts with the first. Aim for {_GOOD_TIME} seconds."
    )
    while True:
        deck = new_deck(pupil.rules.replace(decks=1), pupil.rng)
        deck.shuffle()
        cards = deck.order()[0][_KEPT_BACK:]
        yield pause(Felt(paragraphs=(opening,)), f"\n{opening}")
        start = clock()
        for felt, shown in _groups(cards, by):
            yield pause(felt, " ".join(map(str, shown)))
        seconds = clock() - start
        count = sum(map(system.tag_of, cards))
        error = (yield ask_number("Running count", Felt())) - count
        kind = "countdown" if by == "cards" else f"countdown-{by}"
        exercise = Exercise(kind, not error, seconds, None, _details(cards, system, error))
        text = f"The running count is {signed(count)}. That took {seconds:.1f} seconds."
        yield Feedback(not error, text, exercise=exercise)


def decks_left(pupil: Pupil) -> Steps:
    while True:
        yield from _judge_a_tray(pupil, _some_depth(pupil.rules, pupil.rng), ends_round=True)


def true_counts(pupil: Pupil) -> Steps:
    """Run the true count drill: ask the decks left, then the true count by the pupil's estimate."""
    size = max(abs(tag) for tag in pupil.counter.system.tags)
    while True:
        dealt = _some_depth(pupil.rules, pupil.rng)
        left = pupil.rules.decks - dealt / deck_size(pupil.rules)
        running = round(pupil.rng.uniform(*_TRUE_COUNTS) * left * size)
        decks = yield from _judge_a_tray(pupil, dealt, ends_round=False)
        yield from true_count(running, decks, pupil.counter.system)


def true_count(running: int, decks: Fraction, system: System = HI_LO) -> Steps:
    told = f"The running count is {signed(running)}, with {_in_decks(decks)} left."
    prompt = f"True count, {ROUNDINGS[system.rounding]}"
    answer = yield ask_number(prompt, Felt(paragraphs=(told,)), told)
    is_right = system.rounded(answer) == system.rounded(running / decks)
    yield _marked("true", is_right, f"{_division(system, running, decks)}.")


def bets(pupil: Pupil, ramp: Ramp, *, shows_ramp: bool = False) -> Steps:
    """Run the betting drill: ask for the bet at counts on or next to the ramp's steps."""
    rng, rules, system = pupil.rng, pupil.rules, pupil.counter.system
    steps = ramp.higher_steps
    while True:
        running = count = rng.choice(steps)[0] + rng.choice((-1, 0, 0, 1))
        decks = _to_a_half(shoe_size(rules) - _some_depth(rules, rng), rules)
        if system.is_balanced(rules):
            running = math.ceil((count + Fraction(rng.randrange(9), 10)) * decks)
        aces = None
        if pupil.counter.ace_side_count:
            usual = round(_ACES_A_DECK * (rules.decks - decks))
            aces = min(max(usual + rng.randint(-2, 2), 0), _ACES_A_DECK * rules.decks)
        yield from _ask_bet(pupil, ramp, Fraction(running), decks, aces, shows_ramp=shows_ramp)


def ask_decks(rules: Rules, counter: CardCounter, dealt: int) -> Ask:
    """Return the question of how many decks are left, with `dealt` cards in the discard tray."""
    tray = Tray(rules.decks, dealt / deck_size(rules))
    prompt = f"Decks left of {rules.decks}, to {estimate_text(_estimate(rules, counter))}"
    return ask_number(
        prompt, Felt(tray=tray), tray_in_lines(tray), partial(_read_decks, rules.decks)
    )


def decks_leeway(rules: Rules, counter: CardCounter) -> Fraction:
    """The error, in decks, that is allowed in an estimate of the decks left."""
    return _LEEWAY * ESTIMATES[_estimate(rules, counter)]


def _estimate(rules: Rules, counter: CardCounter) -> str:
    """Name the precision for estimating the decks left. Nobody can judge them to the card."""
    usual = "half" if rules.decks > 2 else "quarter"
    return usual if counter.estimate == EXACT else counter.estimate


def _aces_and_bet(pupil: Pupil, deck: Deck, running: Fraction, ramp: Ramp) -> Steps:
    seen, asks_bet = _aces_seen(deck), bool(pupil.counter.ace_side_count) and len(ramp.used) > 1
    is_right = (yield ask_number("Aces seen in this shoe", Felt())) == seen
    feedback = _marked("aces", is_right, f"You have seen {counted(seen, 'ace')} in this shoe.")
    yield feedback._replace(ends_round=not asks_bet)
    if asks_bet:
        yield from _ask_bet(pupil, ramp, running, _to_a_half(len(deck), pupil.rules), seen)


def _ask_bet(
    pupil: Pupil,
    ramp: Ramp,
    running: Fraction,
    decks: Fraction,
    aces: int | None,
    *,
    shows_ramp: bool = False,
) -> Steps:
    """Ask for and mark the bet at a running count, given the `decks` left and any `aces` seen."""
    rules, counter, system = pupil.rules, pupil.counter, pupil.counter.system
    told, working = f"The running count is {signed(running)}", ""
    if system.is_balanced(rules) or aces is not None:
        told += f", with {_in_decks(decks)} left"
    if aces is not None:
        told += f" and {counted(aces, 'ace')} seen"
        left, usual = _ACES_A_DECK * rules.decks - aces, _ACES_A_DECK * decks
        running = counter.with_aces(running, left, int(decks * deck_size(rules)), rules)
        working = f"With {counted(left, 'ace')} left and {usual} usual, it is {signed(running)}. "
    count = system.convert(running, int(decks * deck_size(rules)), rules)
    is_divided = system.is_balanced(rules)
    working += f"{_division(system, running, decks)}, where" if is_divided else "At that count"
    reminder = (f"Your ramp: {bets_text(ramp)}.",)
    lines = (*(reminder if shows_ramp else ()), f"{told}.")
    answer = yield ask_number(
        "Your bet", Felt(paragraphs=lines), "\n".join(["", *lines]), _read_step
    )
    planned = ramp.at(count)
    does = f"bets {step_text(planned)}" if planned.hands else "only watches"
    feedback = _marked("bets", answer == planned, f"{working} your ramp {does}.")
    yield feedback if feedback.right or shows_ramp else feedback._replace(why=reminder)


def _aces_seen(deck: Deck) -> int:
    return count_values(deck.order()[1])[ACE - 1]


def _to_a_half(cards: int, rules: Rules) -> Fraction:
    return Fraction(max(round(2 * cards / deck_size(rules)), 1), 2)


def _details(cards: Sequence[Card], system: System, error: Fraction) -> str:
    return miscount_details(Miscount.over(count_values(cards), system, float(error)), system)


def _marked(kind: str, is_right: bool, text: str) -> Feedback:
    return Feedback(is_right, text, exercise=Exercise(kind, is_right))


def _groups(cards: Sequence[Card], by: str) -> list[tuple[Felt, Sequence[Card]]]:
    groups = []
    for start in range(0, len(cards), GROUPS[by]):
        group = cards[start : start + GROUPS[by]]
        so_far = f"{start + len(group)} of {len(cards)}"
        if by == "tables":
            places = range(0, len(group), _CARDS_A_BOX)
            house, *hands = (ShownHand(tuple(group[at : at + _CARDS_A_BOX])) for at in places)
            boxes = tuple(ShownBox((hand,)) for hand in hands or [ShownHand()])
            groups.append((Felt(house, boxes, caption=Notice(so_far, Tone.FAINT)), group))
        elif len(group) == 1:
            groups.append((Felt(loose=(LooseCard(group[0], so_far),)), group))
        else:
            loose = tuple(map(LooseCard, group))
            groups.append((Felt(loose=loose, caption=Notice(so_far, Tone.FAINT)), group))
    return groups


def _some_depth(rules: Rules, rng: Random) -> int:
    size = shoe_size(rules)
    return rng.randint(
        size // 16, min(max(rules.cut_card, size // 2), size - deck_size(rules) // 4)
    )


def _judge_a_tray(pupil: Pupil, dealt: int, *, ends_round: bool) -> Generator[Any, Any, Fraction]:
    """Ask for the decks left from a discard tray, mark the answer, and return that answer."""
    size = pupil.rules.decks
    decks: Fraction = yield ask_decks(pupil.rules, pupil.counter, dealt)
    left = size - dealt / deck_size(pupil.rules)
    is_right = abs(decks - left) <= decks_leeway(pupil.rules, pupil.counter)
    text = f"That tray held {size - left:.1f} decks, so {left:.1f} were left."
    yield _marked("decks", is_right, text)._replace(ends_round=ends_round)
    return decks


def _in_decks(decks: Fraction) -> str:
    return "1 deck" if decks == 1 else f"{float(decks):g} decks"


def _division(system: System, running: int | Fraction, decks: Fraction) -> str:
    rounds = "rounds down" if system.rounding == FLOOR else "rounds"
    count = system.rounded(running / decks)
    return f"{signed(running)} / {_in_decks(decks)} {rounds} to {signed(count)}"


def _read_decks(size: int, answer: str) -> Fraction:
    if not 0 < (decks := read_count(answer)) <= size:
        raise InputError(f"Give the decks left, above 0 and up to {size}, like 2.5.")
    return decks


def _read_step(answer: str) -> Step:
    if answer == "watch":
        return WATCH
    if not re.fullmatch(r"([1-3] ?x ?)?\$?\d{1,3}(,?\d{3}){0,2}(\.\d{1,9})?", answer):
        raise InputError("Give a bet, like 25, or 2x50 for two hands, or 0 to watch.")
    return as_ramp(f"0:{answer}").at(0)
