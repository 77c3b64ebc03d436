"""A dealer's errors, and the drill of spotting them.

The engine always pays rightly. Only what is shown of a settled round is changed.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import NamedTuple

from blackjack.engine.payout import Outcome
from blackjack.engine.results import HandResult, Result
from blackjack.engine.tokens import Tokens, exact
from blackjack.errors import InputError, listed
from blackjack.training.drills.hands import coach_for
from blackjack.training.drills.script import Ask, Feedback, Pupil, Steps
from blackjack.training.money import show_money
from blackjack.training.state import Choice, Felt, Notice, ShownHand, State
from blackjack.training.store.training import Exercise
from blackjack.training.table.narrator import Narrator
from blackjack.training.table.practice import PracticeTable
from blackjack.training.table.scene import Scene

GO_ON, CALL = Choice("", "Next round", "enter"), Choice("error", "Call an error", "e")
_WIDEST_MISCALL = 2
_TOTALS_THAT_STAND = range(17, 22)


class Payout(NamedTuple):
    """A settled round as the dealer shows it. `error` says what is wrong with that, if anything."""

    felt: Felt
    error: str = ""

    def ask(self) -> Ask:
        """Return the question "did the dealer make an error?". Its answer is parsed as a bool."""
        lines = [f"Dealer: {_in_words(self.felt.house or ShownHand())}."]
        for box in self.felt.boxes:
            lines += [f"{box.name or 'You'}: {_in_words(hand)}." for hand in box.hands]
            lines += [f"  {note.text}." for note in box.notes]
        situation = "\n".join(filter(None, [*lines, self.felt.caption.text]))
        own = [hand for box in self.felt.boxes if not box.is_computer for hand in box.hands]
        # On the felt, what a hand was paid takes the place of its bet.
        bets = (Notice(f"You had {listed(list(map(_stakes, own)))}."),) if own else ()
        state = State(felt=self.felt, situation=situation, notices=bets, choices=(GO_ON, CALL))
        return Ask(state, _read_call)


class _Error(NamedTuple):
    kind: str
    box: int
    hand: int
    shown: HandResult


def payout(scene: Scene, rng: Random | None = None) -> Payout:
    """Return a settled round as displayed. With `rng`, the dealer makes an error if possible."""
    errors = list(_possible_errors(scene)) if rng else []
    if not (rng and errors):
        return Payout(_felt(scene))
    kind = rng.choice(sorted({error.kind for error in errors}))
    error = rng.choice([error for error in errors if error.kind == kind])
    boxes = [replace(box, shown=None) for box in scene.boxes]
    result = boxes[error.box].result
    assert result
    right, hands = result.hands[error.hand], list(result.hands)
    hands[error.hand] = error.shown
    net = exact(result.net - right.net + error.shown.net)
    boxes[error.box].result = replace(result, hands=tuple(hands), net=net)
    felt = _felt(replace(scene, boxes=boxes))
    if error.shown.score != right.score:
        felt = _with_total(felt, error)
    paid, due = (show_money(hand.net, sign=True) for hand in (error.shown, right))
    return Payout(felt, f"{kind}: your {right.score} got {paid}, and was due {due}")


def payouts(pupil: Pupil) -> Steps:
    """Run the payout drill: the pupil checks rounds played for them, about half settled wrongly."""
    chart, rng = (yield coach_for(pupil.rules)).chart, pupil.rng
    settings = replace(pupil.settings, rules=pupil.rules, others=0)
    least, most = pupil.rules.min_bet, pupil.rules.max_bet
    with closing(PracticeTable(settings, rng.getrandbits(32))) as table:
        while True:
            bet = max(least, 5) * rng.randint(1, 9)
            table.send(str(min(bet, most or bet)))
            while view := table.game.view:
                table.send(chart.decide(view))
            shown = payout(table.game.scene, rng if rng.random() < 0.8 else None)
            asked = shown.ask()
            state = asked.state._replace(situation=f"\n{asked.state.situation}")
            is_right = (yield asked._replace(state=state)) == bool(shown.error)
            text = f"That was {shown.error}." if shown.error else "That was paid rightly."
            yield Feedback(is_right, text, exercise=Exercise("payouts", is_right))


def _possible_errors(scene: Scene) -> Iterator[_Error]:
    for number, box in enumerate(scene.boxes):
        if box.result and not box.is_computer:
            for place, hand in enumerate(box.result.hands):
                for kind, shown in _wrong_results(hand, box.result):
                    yield _Error(kind, number, place, shown)


def _wrong_results(hand: HandResult, result: Result) -> Iterator[tuple[str, HandResult]]:
    """Yield (name of error, wrong result) for each way that a dealer might mis-settle a hand."""
    own: Tokens = hand.stake - hand.free_stake
    if hand.net > 0:
        # A bonus or a blackjack that is paid even money, or else a chip too few or too many.
        chip = hand.net - hand.stake if hand.net > hand.stake else _a_chip(hand.net)
        if chip < hand.net:
            yield "a short pay", replace(hand, net=exact(hand.net - chip))
        yield "a long pay", replace(hand, net=exact(hand.net + _a_chip(hand.net)))
    if hand.outcome is Outcome.PUSH and own:
        yield "a push that was taken", replace(hand, outcome=Outcome.LOSE, net=-own)
    lead = hand.score - result.house_score
    is_close = 0 < lead <= _WIDEST_MISCALL and result.house_score in _TOTALS_THAT_STAND
    if hand.outcome is Outcome.WIN and is_close and len(hand.cards) > 2:
        miscalled = replace(hand, score=result.house_score, outcome=Outcome.PUSH, net=0, bonus="")
        yield "a wrong total", miscalled


def _a_chip(pay: Tokens) -> int:
    """Return the largest chip worth at most a third of `pay`, or else 1."""
    return max(chip for chip in (1, 5, 25, 100) if chip == 1 or 3 * chip <= pay)


def _felt(scene: Scene) -> Felt:
    narrator = Narrator(scene, [box.player for box in scene.boxes if not box.is_computer][:1])
    return narrator.felt(narrator.verdict() or Notice())


def _with_total(felt: Felt, error: _Error) -> Felt:
    boxes, total = list(felt.boxes), str(error.shown.score)
    hands = list(boxes[error.box].hands)
    hands[error.hand] = hands[error.hand]._replace(total=total, brief=total)
    boxes[error.box] = boxes[error.box]._replace(hands=tuple(hands))
    return felt._replace(boxes=tuple(boxes))


def _in_words(hand: ShownHand) -> str:
    held = f"{' '.join(map(str, hand.cards))} ({hand.total})"
    return ", ".join(filter(None, [held, _stakes(hand), hand.note.text.lower()]))


def _stakes(hand: ShownHand) -> str:
    bet = f"a bet of {show_money(hand.stake)}" if hand.stake else ""
    free = f"{show_money(hand.free)} free" if hand.free else ""
    return " with ".join(filter(None, [bet, free]))


def _read_call(answer: str) -> bool:
    if answer not in (GO_ON.command, CALL.command, CALL.key):
        raise InputError("Go on to the next round with Enter, or call an error with e.")
    return answer != GO_ON.command
