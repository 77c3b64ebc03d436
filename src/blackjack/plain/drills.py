"""The drills, line by line."""

import sys
import time
from collections.abc import Iterable

from blackjack.activities.drills.count import CountDrill, read_count
from blackjack.activities.drills.questions import Feedback, HandDrill, Question, Score
from blackjack.counting.systems import signed
from blackjack.engine.actions import DECLINE, Action
from blackjack.plain.lines import ask, move_prompt, offer_practice, say
from blackjack.wording.keys import meant, not_a_choice
from blackjack.wording.results import hand_and_total


def drill_hands(drill: HandDrill, score: Score, turns: Iterable[int]) -> None:
    for _ in turns:
        question = drill.ask()
        setting = f"{question.setting}. " if question.setting else ""
        say(f"\n{setting}{hand_and_total(question.hand)} against {question.upcard}.")
        _tell(drill.answer(_ask_action(question)), score)
        if trouble := drill.trouble:
            drill.trouble = None
            offer_practice(trouble)


def drill_count(drill: CountDrill, score: Score, turns: Iterable[int], speed: float) -> None:
    for _ in turns:
        run = drill.deal()
        say(f"\n{run.opening}")
        for card in run.cards:
            say(f"{card} ", end="")
            if sys.stdout.isatty():  # nobody is watching a pipe
                time.sleep(1 / speed)
        say()
        if not _tell(drill.check_running(run, ask("Running count: ", read_count)), score):
            for card, count in zip(run.cards, run.counts, strict=True):
                tag = drill.system.tags[card.card_value - 1]
                say(f"  {card.card_label:<5}{signed(tag):>5}  makes {signed(count)}")
        if drill.system.balanced:
            question = f"{run.true_question}: "
            _tell(drill.check_true(run, ask(question, read_count)), score)


def _ask_action(question: Question) -> Action:
    def read(answer: str) -> Action:
        if (action := meant(answer, question.legal)) and action in question.legal:
            return action
        raise not_a_choice(answer, question.legal)

    return ask(
        "Insurance? (y/n): " if DECLINE in question.legal else move_prompt(question.legal), read
    )


def _tell(feedback: Feedback, score: Score) -> bool:
    score.note(feedback)
    say(f"{'Right' if feedback.right else 'Wrong'}. {feedback.text}")
    return feedback.right
