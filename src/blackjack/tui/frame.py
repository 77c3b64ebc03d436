"""What the table and the drills share: the bars, the buttons, and how keys and clicks arrive."""

import os
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from blackjack.engine.actions import DECLINE, INSURE, Action
from blackjack.errors import BlackjackError
from blackjack.tui.canvas import FAINT, FELT, GOLD, INK
from blackjack.wording.keys import MOVE_KEYS

BAR = "#10231a"
_MOST_BUTTONS = 6
_KEY_NAMES = {"enter": "Enter", "up": "↑", "down": "↓"}


class Choice(NamedTuple):
    key: str
    label: str
    lit: bool = True


def action_choices(legal: Iterable[Action], offered: Iterable[Action]) -> list[Choice]:
    """Yes and no for an offer. Otherwise the `offered` moves, with only the legal ones lit."""
    legal, offered = tuple(legal), tuple(offered)
    if DECLINE in legal:
        return [Choice("y", "Insure" if INSURE in legal else "Surrender"), Choice("n", "No thanks")]
    moves = (move for move in MOVE_KEYS if move in offered)
    return [Choice(MOVE_KEYS[move], move.capitalize(), move in legal) for move in moves]


class Pressed(Message):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


class Button(Static):
    """A click on it is the same as its key."""

    choice = Choice("", "", lit=False)

    def offer(self, choice: Choice | None) -> None:
        self.display = choice is not None
        if choice and choice != self.choice:
            self.choice = choice
            self.set_class(choice.lit, "lit")
            key = _KEY_NAMES.get(choice.key, choice.key)
            self.update(
                Text.assemble((key, f"bold {GOLD}" if choice.lit else ""), f" {choice.label}")
            )

    def on_click(self, click: events.Click) -> None:
        click.stop()
        self.post_message(Pressed(self.choice.key if self.choice.lit else ""))


class Frame(App[BaseException | None]):
    """A subclass supplies the `stage`, draws in `redraw`, and hears keys and clicks in `press`."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]
    CSS = f"""
    Screen {{ background: {FELT}; color: {INK}; overflow: hidden hidden; }}
    #top, #about, #talk, #buttons, #hints {{ background: {BAR}; padding: 0 1; }}
    #top {{ height: 1; }}
    #left {{ width: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }}
    #right {{ width: auto; }}
    #about {{ max-height: 3; color: {FAINT}; }}
    #stage {{ height: 1fr; }}
    #talk {{ height: 3; text-align: center; content-align: center middle; }}
    #buttons {{ height: 3; align-horizontal: center; }}
    #buttons Button {{ width: auto; min-width: 12; padding: 0 1; text-align: center;
        color: #55705f; border: blank; }}
    #buttons Button.lit {{ color: {INK}; border: round {GOLD}; text-style: bold; }}
    #buttons Button.lit:hover {{ background: #1f4533; }}
    #hints {{ height: 1; align-horizontal: center; }}
    #hints Button {{ width: auto; padding: 0 1; color: #55705f; }}
    #hints Button.lit {{ color: {FAINT}; }}
    """

    def __init__(self, stage: Widget) -> None:
        # Without this, Textual answers NO_COLOR with greys, not the terminal's own colours.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        stage.id = "stage"
        self._stage = stage
        self.left, self.right, self.about, self.talk = (
            Static(id=name, markup=False) for name in ("left", "right", "about", "talk")
        )
        self._buttons = [Button() for _ in range(_MOST_BUTTONS)]
        self._hints = [Button() for _ in range(_MOST_BUTTONS)]

    def compose(self) -> ComposeResult:
        yield Horizontal(self.left, self.right, id="top")
        yield from (self.about, self._stage, self.talk)
        yield Horizontal(*self._buttons, id="buttons")
        yield Horizontal(*self._hints, id="hints")

    def sit(self) -> None:
        """Run until the user leaves. Any other reason is raised once the screen is back."""
        if stopped_by := self.run():
            raise stopped_by
        if self.return_code:
            raise SystemExit(self.return_code)

    def offer(self, buttons: list[Choice], hints: list[Choice]) -> None:
        for widgets, choices in ((self._buttons, buttons), (self._hints, hints)):
            for number, widget in enumerate(widgets):
                widget.offer(choices[number] if number < len(choices) else None)

    def press(self, key: str) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def on_key(self, event: events.Key) -> None:
        self._hear(event.character.lower() if event.is_printable and event.character else event.key)

    def on_pressed(self, event: Pressed) -> None:
        self._hear(event.key)

    def on_click(self) -> None:
        self._hear("")

    def _hear(self, key: str) -> None:
        if len(self.screen_stack) > 1 or self._exit:
            return
        try:
            self.exit() if key == "q" else self.press(key)
        except BlackjackError as error:
            self.exit(error)
        self.redraw()
