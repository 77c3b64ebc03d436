"""A drill of hands to play, as an activity. Its questions may come from anywhere."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from blackjack.activities.activity import PATIENCE
from blackjack.activities.choices import hand_choices
from blackjack.activities.drills.drill import Drill
from blackjack.activities.drills.questions import Question, Questions
from blackjack.activities.moments import Moment
from blackjack.activities.state import Felt, Notice, ShownBox, ShownHand, State, Tone
from blackjack.engine.actions import DECLINE, refusals
from blackjack.engine.rules import Rules
from blackjack.store.database import Database
from blackjack.store.profiles import DEFAULT_PROFILE, ensure_profile
from blackjack.store.recall import Recall, read_recall, save_answer
from blackjack.wording.keys import not_a_choice, read_action
from blackjack.wording.results import hand_and_total, total
from blackjack.wording.rules import heading, summary

_PREPARING = "Working out the table's best play"


class HandDrill(Drill):
    """`make_questions` needs the solver, so it is called in the background, with what the person
    has missed so far. Answers are saved for the `profile` if there is a file to save them in."""

    def __init__(
        self,
        title: str,
        rules: Rules,
        make_questions: Callable[[Recall], Questions],
        *,
        rounds: int | None = None,
        saved_in: Path | None = None,
        profile: str = DEFAULT_PROFILE,
    ) -> None:
        super().__init__(title, ", ".join(summary(rules)), rounds)
        self.has_questions = True
        self._rules = rules
        self._make_questions = make_questions
        self._database: Database | None = None
        self._profile = 0
        self._recall = Recall()
        self._questions: Future[Questions] | None = None
        self._question: Question | None = None
        if saved_in:
            self._save(lambda: self._read_recall(saved_in, profile))
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        super().close()
        self._stop_saving()

    def _read_recall(self, path: Path, name: str) -> None:
        if not self._database:
            self._database = Database(path, writable=True, patience=PATIENCE)
        with self._database.transaction(write=True) as sql:
            self._profile = ensure_profile(sql, name)
            self._recall = read_recall(sql, self._profile)

    def _start_practice(self, unsaved: list[Moment]) -> None:
        super()._start_practice(unsaved)
        self._stop_saving()

    def _stop_saving(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _catch_up(self) -> None:
        if not self._questions:
            self._questions = self._background.run(lambda: self._make_questions(self._recall))
        if self._question or not self._questions.done():
            return
        if questions := self._questions.result():
            self._tell(Moment(f"{heading(self._rules)}. Type q to stop."))
            self._question = questions.ask()
        else:
            self.has_questions = False
            self._is_over = True

    def _answer(self, answer: str) -> None:
        question = self._question
        if not question or not self._questions:
            return
        action = read_action(answer, question.legal)
        if action not in question.legal:
            raise not_a_choice(answer, question.legal)
        questions = self._questions.result()
        feedback = questions.answer(action)
        self._judge(feedback)
        if self._database and feedback.verdict:
            self._save(
                partial(save_answer, self._database, self._profile, self._recall, feedback.verdict)
            )
        self._end_round()
        if self._is_over or not feedback.right:  # the hand stays in sight, with its answer
            felt = _felt(question, question.setting)
            self._tell(Moment(felt=felt, hold="Finish" if self._is_over else "Go on"))
        self._question = questions.ask()

    def _describe(self) -> State:
        question = self._question
        if not question:
            felt = Felt(caption=Notice(_PREPARING, Tone.FAINT))
            return self._frame()._replace(felt=felt, waiting=f"{_PREPARING}.")
        prompt = "Insurance?" if DECLINE in question.legal else ""
        setting = f"{question.setting}. " if question.setting else ""
        refused = refusals(self._rules, question.hand, question.upcard.card_value)
        return self._frame()._replace(
            felt=_felt(question, f"{setting}{prompt or 'Your move?'}"),
            situation=f"\n{setting}{hand_and_total(question.hand)} against {question.upcard}.",
            prompt=prompt,
            choices=hand_choices(self._rules, question.legal, refused.get),
        )


def _felt(question: Question, caption: str) -> Felt:
    house = ShownHand((None, question.upcard), f"shows {question.upcard.rank}")
    hand = ShownHand(tuple(question.hand.cards), total(question.hand))
    return Felt(house, (ShownBox((hand,)),), caption=Notice(caption, Tone.CALL))
