"""The counting drill, full-screen."""

from enum import Enum, auto

from rich.text import Text
from textual.widget import Widget

from blackjack.activities.drills.count import CountDrill, Run, read_count
from blackjack.activities.drills.questions import Score
from blackjack.counting.systems import signed
from blackjack.errors import InputError
from blackjack.tui.canvas import FAINT, GOLD, LARGE, PAPER, SMALL, Canvas, colour_of
from blackjack.tui.frame import Choice, Frame
from blackjack.tui.hand_drill import STOP, feedback_text, score_text

_LONGEST_ANSWER = 7


class _Step(Enum):
    READY = auto()
    DEALING = auto()
    RUNNING = auto()
    TRUE = auto()


class _Stage(Widget):
    """The card going by, or a replay of all of them, over a line of text."""

    def __init__(self) -> None:
        super().__init__()
        self.going_by: tuple[Run, int] | None = None
        self.replay: Run | None = None
        self.line = ""

    def render(self) -> Text:
        canvas = Canvas(*self.size)
        middle = canvas.height // 2
        if self.going_by:
            run, place = self.going_by
            size = LARGE if canvas.height > LARGE.height + 1 else SMALL
            # From side to side, so that two cards alike are still seen to be two.
            x = (canvas.width - size.width) // 2 + (3 if place % 2 else -3)
            canvas.card(x, middle - size.height // 2 - 1, run.cards[place], size)
            canvas.centre(
                canvas.middle,
                middle + size.height // 2 + 1,
                f"{place + 1} of {len(run.cards)}",
                FAINT,
            )
        elif self.replay:
            middle = self._draw_replay(canvas, self.replay)
        canvas.centre(canvas.middle, middle, self.line, f"bold {GOLD}")
        return canvas.text()

    def _draw_replay(self, canvas: Canvas, run: Run) -> int:
        """Each card with the count under it. Returns the next free line."""
        drawn = len(run.cards) * (SMALL.step + 1) + 4 <= canvas.width
        step, tall = (SMALL.step + 1, SMALL.height) if drawn else (6, 1)
        in_a_row = min(len(run.cards), max((canvas.width - 2) // step, 1))
        rows = -(-len(run.cards) // in_a_row)
        left, top = (
            (canvas.width - in_a_row * step) // 2,
            (canvas.height - rows * (tall + 2) - 1) // 2,
        )
        for place, (card, count) in enumerate(zip(run.cards, run.counts, strict=True)):
            x, y = left + place % in_a_row * step, max(top, 0) + place // in_a_row * (tall + 2)
            if drawn:
                canvas.card(x, y, card, SMALL, step if place < len(run.cards) - 1 else 0)
            else:
                canvas.write(
                    x, y, f" {card.rank}{card.suit[0]} ", f"bold {colour_of(card)} {PAPER}"
                )
            canvas.write(x + 1, y + tall, signed(count), "bold")
        return max(top, 0) + rows * (tall + 2)


class CountApp(Frame):
    def __init__(self, drill: CountDrill, score: Score, rounds: int | None, speed: float) -> None:
        self._cards = _Stage()
        super().__init__(self._cards)
        self._drill, self._score, self._runs_left, self._speed = drill, score, rounds, speed
        self._run, self._step = drill.deal(), _Step.READY
        self._place, self._typed, self._said = 0, "", Text()

    def on_mount(self) -> None:
        self.left.update(Text("Counting drill", "bold"))
        self.about.update(self._drill.tags)
        self._timer = self.set_interval(1 / self._speed, self._next_card, pause=True)
        self.redraw()

    def press(self, key: str) -> None:
        if self._step is _Step.READY and key in ("enter", " "):
            if self._runs_left == 0:
                self.exit()
                return
            self._step, self._place, self._said, self._cards.replay = _Step.DEALING, 0, Text(), None
            self._timer.reset()
        elif self._step in (_Step.RUNNING, _Step.TRUE):
            if key == "enter" and self._typed:
                self._check()
            elif key == "backspace":
                self._typed = self._typed[:-1]
            elif len(key) == 1 and key in "0123456789+-.,":
                self._typed = (self._typed + key)[:_LONGEST_ANSWER]

    def redraw(self) -> None:
        run, step, done = self._run, self._step, self._runs_left == 0
        self._cards.going_by = (run, self._place) if step is _Step.DEALING else None
        self._cards.line = {
            _Step.READY: "" if done else run.opening,
            _Step.DEALING: "",
            _Step.RUNNING: f"Running count: {self._typed}_",
            _Step.TRUE: f"{run.true_question}: {self._typed}_",
        }[step]
        self._cards.refresh()
        self.right.update(score_text(self._score))
        self.talk.update(self._said)
        label = "Answer" if step is not _Step.READY else "Finish" if done else "Deal"
        self.offer([Choice("enter", label, step is not _Step.DEALING)], STOP)

    def _next_card(self) -> None:
        if self._step is _Step.DEALING:
            self._place += 1
            if self._place == len(self._run.cards):
                self._step = _Step.RUNNING
                self._timer.pause()
            self.redraw()

    def _check(self) -> None:
        typed, self._typed = self._typed, ""
        try:
            answer = read_count(typed)
        except InputError as refusal:
            self._said = Text(str(refusal), GOLD)
            return
        running = self._step is _Step.RUNNING
        feedback = (self._drill.check_running if running else self._drill.check_true)(
            self._run, answer
        )
        self._score.note(feedback)
        self._said = feedback_text(feedback)
        if not feedback.right:
            self._cards.replay = self._run
        if running and self._drill.system.balanced:
            self._step = _Step.TRUE
        else:
            self._run, self._step = self._drill.deal(), _Step.READY
            self._runs_left = self._runs_left and self._runs_left - 1
