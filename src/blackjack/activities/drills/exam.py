"""The exam, as an activity: hands with no word on each, and then a verdict."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from blackjack.activities.drills.drill import GUEST, Pupil, Summary
from blackjack.activities.drills.hand_drill import HandDrill
from blackjack.activities.drills.questions import Feedback, Question, Questions
from blackjack.activities.moments import Moment
from blackjack.activities.state import Felt, State
from blackjack.engine.rules import Rules
from blackjack.store.recall import Recall
from blackjack.store.training import Exam, save_exam
from blackjack.wording.progress import exam_verdict

if TYPE_CHECKING:
    from blackjack.activities.drills.exam_paper import ExamPaper

USUAL_LENGTH = 50


class ExamDrill(HandDrill):
    def __init__(
        self, rules: Rules, rng: Random, bet: int, length: int, pupil: Pupil = GUEST
    ) -> None:
        self.result: Exam | None = None
        self._bet = bet
        self._paper: ExamPaper | None = None
        make_paper = partial(self._make_paper, rules, rng, length)
        super().__init__("Exam", rules, make_paper, rounds=length, pupil=pupil)

    def summary(self) -> Summary:
        unfinished = ("The exam was not finished, so there is no verdict.",)
        verdict = exam_verdict(self.result) if self.result else unfinished
        return super().summary()._replace(verdict=verdict)

    def _make_paper(self, rules: Rules, rng: Random, length: int, recall: Recall) -> Questions:
        from blackjack.activities.drills.exam_paper import ExamPaper  # it needs the solver

        self._paper = ExamPaper(rules, rng, recall, length)
        return self._paper

    def _react(self, question: Question, feedback: Feedback) -> None:
        self._record(feedback)
        self._notices = []
        if self._is_over and self._paper:
            self.result = self._paper.result(self._bet)
            self._write(partial(save_exam, exam=self.result))
            self._tell(Moment(felt=Felt(paragraphs=exam_verdict(self.result)), hold="Finish"))

    def _describe(self) -> State:
        """The score would give the answers away."""
        return super()._describe()._replace(progress=self._paper.goal if self._paper else "")
