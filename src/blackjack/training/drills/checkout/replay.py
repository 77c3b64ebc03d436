"""Replays any round of the last counting test, card by card, with the running count."""

from collections import Counter
from contextlib import closing, suppress
from fractions import Fraction
from functools import partial

from blackjack.analysis.counting.systems import signed
from blackjack.engine.cards import Card
from blackjack.errors import InputError
from blackjack.training.drills.checkout.sitting import Round, Sitting, caught_up
from blackjack.training.drills.hands import coach_for
from blackjack.training.drills.script import Steps, Work, ask_number, in_lines, pause
from blackjack.training.state import Felt, Notice, Tone
from blackjack.training.store.checkouts import Attempt, Debrief

_MOST_NAMED = 20


def replay(debrief: Debrief) -> Steps:
    yield coach_for(debrief.attempt.game.table)
    rounds: list[Round] = yield Work(
        partial(_dealt_again, debrief.attempt), doing="Dealing it again"
    )
    noted = [played for played in rounds if _notes_on(played, debrief)]
    numbers = ", ".join(str(played.number) for played in noted[:_MOST_NAMED])
    felt = Felt(paragraphs=(f"Worth a look: {numbers}." if noted else "No round had a slip.",))
    while True:
        prompt = f"Which round, from 1 to {len(rounds)}"
        number = yield ask_number(prompt, felt, in_lines(felt), partial(_read_round, len(rounds)))
        yield from _card_by_card(rounds[number - 1], debrief)


def _dealt_again(attempt: Attempt) -> list[Round]:
    sitting = Sitting(attempt)
    with closing(sitting.steps()) as steps, suppress(StopIteration):
        caught_up(steps, attempt.answers)
    return [played for played in sitting.rounds if played.payout]


def _card_by_card(played: Round, debrief: Debrief) -> Steps:
    game = debrief.attempt.game
    shown: list[Card] = []
    system = game.counter.system
    before = system.running(played.before, game.table)
    assert played.payout
    for moment in played.moments:
        if moment.felt and (cards := _face_up(moment.felt)) != shown:
            new = " ".join(map(str, (Counter(cards) - Counter(shown)).elements()))
            count = f"Running count {signed(before + sum(map(system.tag_of, cards), Fraction()))}"
            shown = cards
            yield pause(moment.felt._replace(caption=Notice(count, Tone.CALL)), f"{new}  {count}")
    after = f"The running count went from {signed(before)} to "
    after += f"{signed(system.running(played.after, game.table))}."
    lines = [*([] if played.ran_out else [after]), *_notes_on(played, debrief)]
    settled = played.payout.ask().state
    asked = pause(settled.felt, "\n".join([settled.situation, *lines]))
    notices = (*settled.notices, *map(Notice, lines))
    yield asked._replace(state=asked.state._replace(notices=notices))


def _face_up(felt: Felt) -> list[Card]:
    hands = [felt.house, *(hand for box in felt.boxes for hand in box.hands)]
    return sorted((card for hand in hands if hand for card in hand.cards if card), key=str)


def _notes_on(played: Round, debrief: Debrief) -> list[str]:
    return [note for note in debrief.notes if note.startswith(f"Round {played.number}:")]


def _read_round(last: int, typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 5 and 1 <= int(typed) <= last):
        raise InputError(f"Give a round from 1 to {last}.")
    return int(typed)
