"""A drill, run at once, and what a pupil can see of its question."""

from contextlib import closing
from random import Random

from blackjack import Hand, Rules, best_chart
from blackjack.analysis.counting.counter import as_counter
from blackjack.engine.actions import DECLINE, Action
from blackjack.training.drills.catalogue import Options
from blackjack.training.drills.hands import Question
from blackjack.training.drills.script import Pupil
from blackjack.training.drills.starting import new_drill
from tests.support import ByHand, profile


def drill(
    name, rules=None, seed=1, *, saved=True, clock=None, counter=None, kept_in=None, **options
):
    rules = rules or Rules()
    pupil = Pupil(rules, counter or as_counter(rules), Random(seed))
    return closing(
        new_drill(name, Options(**options), pupil, kept_in or profile(saved), clock or ByHand())
    )


def question_in(activity):
    state = activity.state()
    (hand,) = state.felt.boxes[0].hands
    legal = tuple(Action(choice.command) for choice in state.choices if not choice.why_not)
    return Question(Hand(list(hand.cards)), state.felt.house.cards[-1], legal)


def is_right(activity, answer):
    before = activity.pupil.score.right
    activity.send(str(answer))
    return activity.pupil.score.right > before


def cards_in(felt):
    """All that lie face up."""
    hands = [felt.house, *(hand for box in felt.boxes for hand in box.hands)]
    return [card for hand in hands if hand for card in hand.cards if card]


def right_answer(activity, rules=None):
    """The chart's move for the hand that is asked, or going on from a page."""
    state, rules = activity.state(), rules or activity.pupil.rules
    if [choice.command for choice in state.choices] == [""]:
        return ""
    question = question_in(activity)
    return "n" if DECLINE in question.legal else best_chart(rules).decide(question.view(rules))


def guess(state, rng):
    """Any likely answer. A lesson asks again what was missed, so guesses pass it in the end."""
    if not state.entry:
        return rng.choice([choice.command for choice in state.choices if not choice.why_not])
    if state.prompt == "Total":
        return str(Hand([loose.card for loose in state.felt.loose]).score)
    if state.prompt.startswith("Decks"):
        return f"{state.felt.tray.decks - state.felt.tray.dealt:.1f}"
    if state.prompt == "Your bet":
        return rng.choice(["10", "20", "40", "60", "80"])
    return str(rng.randint(-4, 6))
