"""How a hand to play is shown and answered, in any drill or lesson."""

from blackjack.activities.choices import hand_choices
from blackjack.activities.drills.questions import Question
from blackjack.activities.state import Felt, Notice, ShownBox, ShownHand, State, Tone
from blackjack.engine.actions import DECLINE, Action, refusals
from blackjack.engine.rules import Rules
from blackjack.wording.keys import not_a_choice, read_action
from blackjack.wording.results import hand_and_total, total


def felt_of(question: Question, caption: str) -> Felt:
    house = ShownHand((None, question.upcard), f"shows {question.upcard.rank}")
    hand = ShownHand(tuple(question.hand.cards), total(question.hand))
    return Felt(house, (ShownBox((hand,)),), caption=Notice(caption, Tone.CALL))


def asking(question: Question, rules: Rules) -> State:
    """The parts of a state that ask it."""
    prompt = "Insurance?" if DECLINE in question.legal else ""
    setting = f"{question.setting}. " if question.setting else ""
    refused = refusals(rules, question.hand, question.upcard.card_value)
    return State(
        felt=felt_of(question, f"{setting}{prompt or 'Your move?'}"),
        situation=f"\n{setting}{hand_and_total(question.hand)} against {question.upcard}.",
        prompt=prompt,
        choices=hand_choices(rules, question.legal, refused.get),
    )


def framed(asked: State, frame: State) -> State:
    """A question's state inside a drill's own."""
    return asked._replace(
        status=frame.status,
        progress=frame.progress,
        about=frame.about,
        notices=frame.notices,
        asides=frame.asides,
    )


def read_move(answer: str, question: Question) -> Action:
    action = read_action(answer, question.legal)
    if action not in question.legal:
        raise not_a_choice(answer, question.legal)
    return action
