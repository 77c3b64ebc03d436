"""The `Lesson` record, and the `Quiz` that must be passed to finish a lesson."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from blackjack.engine.actions import ACTIONS, Action
from blackjack.engine.games import game_of
from blackjack.training.course.pages import shown
from blackjack.training.drills.hands import Question, coach_for, deal, mark
from blackjack.training.drills.script import Feedback, Pupil, Steps, page, pick
from blackjack.training.progress.words import Link
from blackjack.training.state import Felt, ShownHand

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate

PASS_MARK = 3 / 4


class _Missed(NamedTuple):
    ask: Callable[[], Steps]
    feedback: list[Feedback]
    examples: tuple[ShownHand, ...]


class Quiz:
    """A lesson's questions. It keeps those that were missed, to teach them and ask them again."""

    def __init__(self, pupil: Pupil) -> None:
        self.pupil = pupil
        self._asked = 0
        self._missed: list[_Missed] = []

    def ask(self, question: Callable[[], Steps], examples: tuple[ShownHand, ...] = ()) -> Steps:
        """Ask a quiz question. If it is missed, it may be explained later with the `examples`."""
        self._asked += 1
        yield from self._try(question, examples)

    def until_passed(self) -> Steps:
        while self._asked - len(self._missed) < PASS_MARK * self._asked:
            missed, self._missed = self._missed, []
            so_far = f"{self._asked - len(missed)} of {self._asked}"
            yield page(
                f"You have {so_far} so far, and three in four pass. Look at the others again."
            )
            for each in missed:
                lines = tuple(feedback.text for feedback in each.feedback)
                yield shown(
                    Felt(paragraphs=(*lines, *each.feedback[-1].why[-1:]), examples=each.examples)
                )
            for each in self.pupil.rng.sample(missed, len(missed)):
                yield from self._try(each.ask, each.examples)

    def pick_one(
        self, question: Felt | str, answers: Sequence[str], right: int, because: str
    ) -> Steps:
        felt = Felt(paragraphs=(question,)) if isinstance(question, str) else question

        def ask() -> Steps:
            yield Feedback((yield pick(felt, answers)) == right, because)

        yield from self.ask(ask)

    def play_hands(
        self, coach: "Coach", choices: list[list["Candidate"]], taught: Sequence[Action] = ACTIONS
    ) -> Steps:
        """Ask one hand from each list in `choices`, offering only the moves that are `taught`."""
        own: Coach = yield coach_for(self.pupil.rules)
        is_their_game = game_of(own.rules) == game_of(coach.rules)
        for hands in self.pupil.rng.sample(choices, len(choices)):
            question = deal(coach.rules, hands, self.pupil.rng)
            legal = tuple(move for move in question.legal if move in taught)
            cell = hands[0].spot.cell
            # It is saved unless it would count for a table of theirs that plays it otherwise.
            is_saved = not is_their_game or own.chart.code(cell) == coach.chart.code(cell)
            yield from self.play_hand(coach, question._replace(legal=legal), taught, is_saved)

    def play_hand(
        self, coach: "Coach", question: Question, taught: Sequence[Action], is_saved: bool = True
    ) -> Steps:
        ask = partial(_hand, coach, question, taught, is_saved)
        yield from self.ask(ask, tuple(_examples(question)))

    def _try(self, question: Callable[[], Steps], examples: tuple[ShownHand, ...]) -> Steps:
        before = len(self.pupil.score.missed)
        yield from question()
        if wrong := self.pupil.score.missed[before:]:
            self._missed.append(_Missed(question, wrong, examples))


class Lesson(NamedTuple):
    name: str
    title: str
    script: Callable[[Quiz], Steps]
    links: tuple[Link, ...] = ()


def _hand(coach: "Coach", question: Question, taught: Sequence[Action], is_saved: bool) -> Steps:
    action = yield question.ask(coach.rules, taught=taught)
    feedback = mark(coach, question.view(coach.rules), action)
    yield feedback if is_saved else feedback._replace(verdict=None)


def _examples(question: Question) -> Iterator[ShownHand]:
    for hand in filter(None, (question.hand, question.other_hand)):
        yield ShownHand(tuple(hand.cards), "You")
    yield ShownHand((question.exposed, question.upcard), "Dealer")
