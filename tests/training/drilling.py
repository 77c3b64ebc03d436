"""A drill, run at once, and what a pupil can see of its question."""

from contextlib import closing
from random import Random

from blackjack import Hand, Rules
from blackjack.analysis.counting.counter import as_counter
from blackjack.engine.actions import Action
from blackjack.training.drills.catalogue import Options, new_drill
from blackjack.training.drills.hands import Question
from blackjack.training.drills.script import Pupil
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
