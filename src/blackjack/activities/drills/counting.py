"""The tasks of the counting drills: cards that go by, and a whole deck against the clock."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from blackjack.activities.drills.count import CountedShoe, Run
from blackjack.activities.drills.questions import Feedback
from blackjack.activities.drills.tasks import Tasks, pause, typed
from blackjack.activities.moments import Moment
from blackjack.activities.state import Felt, LooseCard, Notice, ShownBox, ShownHand, Tone
from blackjack.counting.systems import System, signed
from blackjack.engine.cards import Card
from blackjack.engine.deck import Deck
from blackjack.engine.rules import Rules
from blackjack.wording.keys import read_count

GROUPS = {"cards": 1, "pairs": 2, "tables": 12}
"""How many cards are seen at once."""
_KEPT_BACK = 3
_CARDS_A_BOX = 3
_GOOD_TIME = 30


def running_counts(
    rules: Rules,
    system: System,
    rng: Random,
    *,
    by: str = "cards",
    length: int = 12,
    speed: float = 1.5,
    asks_true_count: bool = True,
) -> Tasks:
    """So many cards go by, at `speed` a second. Then it asks the running count and the true one."""
    shoe = CountedShoe(rules, system, rng, length)
    asks_true_count &= system.balanced
    while True:
        run = shoe.deal()
        yield Moment(f"\n{run.opening}", Felt(caption=Notice(run.opening, Tone.CALL)), hold="Deal")
        for felt, cards in _groups(run.cards, by):
            said = " ".join(map(str, cards)) + ("   " if by == "pairs" else " ")
            seconds = len(cards) / speed
            yield Moment(said, felt, seconds=seconds, is_timed=True, ends_line=by == "tables")
        yield Moment("")
        task = typed("Running count", Felt(), partial(_check_running, shoe, run, by))
        yield task._replace(ends_round=not asks_true_count)
        if asks_true_count:
            yield typed(run.true_question, Felt(), partial(_check_true, shoe, run))


def countdowns(
    system: System, rng: Random, *, by: str = "cards", clock: Callable[[], float] = time.monotonic
) -> Tasks:
    """A deck at the pupil's own pace. A few cards are kept back, or the count would be known."""
    while True:
        deck = Deck(rng=rng)
        deck.shuffle()
        cards = deck.order()[0][_KEPT_BACK:]
        opening = (
            f"One deck, less {_KEPT_BACK} cards. Start from 0, and go on as soon as you have "
            f"counted each lot. The clock starts with the first. Aim for {_GOOD_TIME} seconds."
        )
        yield pause(Felt(paragraphs=(opening,)), f"\n{opening}")
        start = clock()
        for felt, shown in _groups(cards, by):
            yield pause(felt, " ".join(map(str, shown)))
        yield typed("Running count", Felt(), partial(_check_deck, system, cards, clock() - start))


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


def _check_running(shoe: CountedShoe, run: Run, kind: str, answer: str) -> Feedback:
    return replace(shoe.check_running(run, read_count(answer)), exercise=kind)


def _check_true(shoe: CountedShoe, run: Run, answer: str) -> Feedback:
    return shoe.check_true(run, read_count(answer))


def _check_deck(system: System, cards: Sequence[Card], seconds: float, answer: str) -> Feedback:
    count = sum(system.tags[card.card_value - 1] for card in cards)
    text = f"The running count is {signed(count)}. That took {seconds:.1f} seconds."
    return Feedback(read_count(answer) == count, text, exercise="countdown", seconds=seconds)
