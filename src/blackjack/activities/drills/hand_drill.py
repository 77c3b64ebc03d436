"""A drill of hands to play, as an activity. Its questions may come from anywhere."""

from collections.abc import Callable
from concurrent.futures import Future

from blackjack.activities.drills.drill import GUEST, Drill, Pupil, Summary
from blackjack.activities.drills.questions import Feedback, Question, Questions
from blackjack.activities.drills.showing import asking, felt_of, framed, read_move
from blackjack.activities.moments import Moment
from blackjack.activities.state import Felt, Notice, State, Tone
from blackjack.engine.rules import Rules
from blackjack.store.recall import Recall
from blackjack.wording.rules import heading, summary

PREPARING = "Working out the table's best play"
_TOLD_EVERY = 10
_MOST_TO_REMEMBER = 10


class HandDrill(Drill):
    """`make_questions` needs the solver, so it is called in the background, with what the pupil
    has missed so far. `lack` says what it means if there are none."""

    def __init__(
        self,
        title: str,
        rules: Rules,
        make_questions: Callable[[Recall], Questions],
        *,
        rounds: int | None = None,
        pupil: Pupil = GUEST,
        lack: str = "There is no such hand",
    ) -> None:
        super().__init__(title, ", ".join(summary(rules)), rounds, pupil)
        self.questions: Questions | None = None
        self._rules = rules
        self._lack = lack
        self._make_questions = make_questions
        self._being_made: Future[Questions] | None = None
        self._question: Question | None = None
        self._open()

    def summary(self) -> Summary:
        if self.questions is not None and not self.questions:
            return Summary((f"{self._lack} at this table, so there is nothing to drill.",))
        if not self.questions or not self.score.asked:
            return Summary(())
        missed = tuple(dict.fromkeys(self.score.missed))[-_MOST_TO_REMEMBER:]
        return Summary((f"Answers: {self.score}. {self.questions.goal}.",), missed)

    def _catch_up(self) -> None:
        if not self._being_made:
            self._being_made = self._background.run(lambda: self._make_questions(self._recall))
        if self.questions is not None or not self._being_made.done():
            return
        self.questions = self._being_made.result()
        if self.questions:
            self._tell(Moment(f"{heading(self._rules)}. Type q to stop, or g for the words."))
            self._tell(Moment(f"{self.questions.goal}."))
            self._question = self.questions.ask()
        else:
            self._is_over = True

    def _answer(self, answer: str) -> None:
        if self._question and self.questions:
            feedback = self.questions.answer(read_move(answer, self._question))
            self._end_round()
            self._react(self._question, feedback)
            if not self._is_over:
                self._question = self.questions.ask()

    def _react(self, question: Question, feedback: Feedback) -> None:
        self._judge(feedback)
        if self._is_over or not feedback.right:  # the hand stays in sight, with its answer
            felt = felt_of(question, question.setting)
            self._tell(Moment(felt=felt, hold="Finish" if self._is_over else "Go on"))
        if self.score.asked % _TOLD_EVERY == 0:
            self._tell(Moment(f"[{self._describe().progress}]"))

    def _describe(self) -> State:
        if not self._question or not self.questions:
            felt = Felt(caption=Notice(PREPARING, Tone.FAINT))
            return self._frame()._replace(felt=felt, waiting=f"{PREPARING}.")
        return framed(asking(self._question, self._rules), self._frame(self.questions.goal))
