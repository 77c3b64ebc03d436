"""What every drill has: a score, feedback on each answer, and an end."""

from dataclasses import dataclass, field

from blackjack.activities.activity import LEAVE, Activity
from blackjack.activities.drills.questions import Feedback
from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, Notice, State, Tone

_LEAST_STREAK_SHOWN = 3


@dataclass
class Score:
    asked: int = 0
    right: int = 0
    streak: int = 0
    missed: list[str] = field(default_factory=list)

    def note(self, feedback: Feedback) -> None:
        self.asked += 1
        if feedback.right:
            self.right += 1
            self.streak += 1
        else:
            self.missed.append(feedback.text)
            self.streak = 0

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} right"


class Drill(Activity):
    """It ends after so many `rounds`, if there is a limit."""

    def __init__(self, title: str, about: str, rounds: int | None) -> None:
        super().__init__()
        self.score = Score()
        self._title = title
        self._about = about
        self._rounds_left = rounds

    def greet(self, text: str) -> None:
        """Say something before the first question."""
        self._notices.append(Notice(text, Tone.FAINT))
        self._told.insert(0, Moment(text))

    def _judge(self, feedback: Feedback) -> None:
        self.score.note(feedback)
        self._notices = []
        if feedback.right:
            self._notify(f"Right. {feedback.text}", Tone.GOOD)
        else:
            self._notify(f"Wrong. {feedback.text}", Tone.BAD)

    def _end_round(self) -> None:
        if self._rounds_left is not None:
            self._rounds_left -= 1
            self._is_over = self._rounds_left == 0

    def _frame(self) -> State:
        """All of the state but the question."""
        progress = str(self.score) if self.score.asked else ""
        if self.score.streak >= _LEAST_STREAK_SHOWN:
            progress += f" · {self.score.streak} in a row"
        return State(
            status=(Notice(self._title),),
            progress=progress,
            about=self._about,
            notices=tuple(self._notices),
            asides=(Choice(LEAVE, "Stop", "q"),),
        )
