"""What a lesson is, and the ways of asking that lessons share."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from blackjack.engine.actions import (
    ACTIONS,
    Action,
)
from blackjack.engine.games import game_of
from blackjack.errors import InputError
from blackjack.training.drills.drill import (
    Ask,
    Feedback,
    Pupil,
    Script,
    Steps,
)
from blackjack.training.drills.hands import coach_for, deal, mark
from blackjack.training.progress.words import Link
from blackjack.training.state import (
    Choice,
    Felt,
    State,
)

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate


class Lesson(NamedTuple):
    name: str
    title: str
    script: Script
    links: tuple[Link, ...] = ()


def pick_one(question: str, answers: Sequence[str], right: int, because: str) -> Steps:
    keys = "abcde"[: len(answers)]

    def read(answer: str) -> int:
        if answer not in list(keys):
            raise InputError(f"Pick an answer from a to {keys[-1]}.")
        return keys.index(answer)

    lines = [f"{key}) {answer}" for key, answer in zip(keys, answers, strict=True)]
    asked = State(
        felt=Felt(paragraphs=(question,), answers=tuple(map(Choice, keys, answers, keys))),
        situation="\n".join(["", textwrap.fill(question, 79), *lines]),
        prompt="Which?",
        choices=tuple(Choice(key, key.upper(), key) for key in keys),
    )
    yield Feedback((yield Ask(asked, read)) == right, because)


def play_hands(
    pupil: Pupil,
    coach: "Coach",
    choices: list[list["Candidate"]],
    taught: Sequence[Action] = ACTIONS,
) -> Steps:
    """One of each of some choices of hand, with only the moves `taught`. A miss comes again."""
    own: Coach = yield coach_for(pupil.rules)
    to_ask = pupil.rng.sample(choices, len(choices))
    for number, hands in enumerate(to_ask):  # it grows with each miss
        question = deal(coach.rules, hands, pupil.rng)
        question = question._replace(legal=tuple(move for move in question.legal if move in taught))
        feedback = mark(coach, question, (yield question.ask(coach.rules, taught=taught)))
        # At the pupil's own game, it counts towards mastery only if their table plays it alike.
        cell, is_their_game = hands[0].spot.cell, game_of(own.rules) == game_of(coach.rules)
        if is_their_game and own.chart.code(cell) != coach.chart.code(cell):
            feedback = feedback._replace(verdict=None)
        yield feedback
        if not feedback.right and number < len(choices):
            to_ask.append(hands)
