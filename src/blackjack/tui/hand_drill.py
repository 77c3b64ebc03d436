"""The strategy and deviations drills, full-screen."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from rich.text import Text

from blackjack.activities.drills.questions import Feedback, HandDrill, Question, Score
from blackjack.activities.scene import Scene
from blackjack.engine.actions import DECLINE, table_moves
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules
from blackjack.errors import BlackjackError
from blackjack.tui.canvas import BAD, FAINT, GOLD, GOOD
from blackjack.tui.felt import Felt
from blackjack.tui.frame import Choice, Frame, action_choices
from blackjack.tui.panels import PracticeOffer
from blackjack.wording.keys import meant
from blackjack.wording.rules import summary

STOP = [Choice("q", "Stop")]


def feedback_text(feedback: Feedback) -> Text:
    word, colour = ("Right.", GOOD) if feedback.right else ("Wrong.", BAD)
    return Text.assemble((word, f"bold {colour}"), f" {feedback.text}")


def score_text(score: Score) -> Text:
    streak = f" · {score.streak} in a row" if score.streak > 2 else ""
    return Text(f"{score}{streak}" if score.asked else "", GOLD)


class HandApp(Frame):
    """A right answer brings the next hand at once. A wrong one stays until a key is pressed."""

    def __init__(
        self,
        name: str,
        rules: Rules,
        make: Callable[[], HandDrill],
        score: Score,
        rounds: int | None,
    ) -> None:
        self._felt = Felt()
        super().__init__(self._felt)
        self._heading, self._rules, self._make = name, rules, make
        self._score, self._rounds = score, rounds
        self._making: Future[HandDrill] | None = None
        self._drill: HandDrill | None = None
        self._question: Question | None = None
        self._feedback: Feedback | None = None
        self._paused = False

    def on_mount(self) -> None:
        self.left.update(Text(self._heading, "bold"))
        self.about.update(", ".join(summary(self._rules)))
        self.redraw()
        self._waiting = self.set_interval(0.05, self._wait_for_drill)

    def press(self, key: str) -> None:
        drill, question = self._drill, self._question
        if not drill or not question:
            return
        if self._paused:
            self._feedback = None
            self._ask(drill)
        elif (action := meant(key, question.legal)) and action in question.legal:
            self._feedback = drill.answer(action)
            self._score.note(self._feedback)
            self._paused = not self._feedback.right or self._score.asked == self._rounds
            if not self._paused:
                self._ask(drill)
            if trouble := drill.trouble:
                drill.trouble = None
                self.push_screen(PracticeOffer(trouble))

    def redraw(self) -> None:
        self.right.update(score_text(self._score))
        earlier = Text("" if self._paused else "Last hand: ", FAINT)
        self.talk.update(
            Text.assemble(earlier, feedback_text(self._feedback)) if self._feedback else ""
        )
        if not (question := self._question):
            self._felt.banner = "Working out the table's best play", FAINT
            self.offer([], STOP)
        else:
            self._felt.scene = Scene(0, [question.hand], Hand([question.upcard]), face_down=True)
            ask = "Insurance?" if DECLINE in question.legal else "Your move?"
            said = filter(None, (question.setting, "" if self._paused else ask))
            self._felt.banner = ". ".join(said), f"bold {GOLD}"
            going_on = [Choice("enter", "Go on")]
            self.offer(
                going_on
                if self._paused
                else action_choices(question.legal, table_moves(self._rules)),
                STOP,
            )
        self._felt.refresh()

    def _ask(self, drill: HandDrill) -> None:
        if self._score.asked == self._rounds:
            self.exit()
        else:
            self._question, self._paused = drill.ask(), False

    def _wait_for_drill(self) -> None:
        if not self._making:
            self._making = ThreadPoolExecutor(1).submit(self._make)
        elif self._making.done():
            self._waiting.stop()
            try:
                self._drill = self._making.result()
                self._ask(self._drill)
            except BlackjackError as error:
                self.exit(error)
            self.redraw()
