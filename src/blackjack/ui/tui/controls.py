"""The full-screen app's input widgets: buttons for choices, and a text field."""

import re
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button, Input

from blackjack.training.state import Choice, Entry
from blackjack.ui.tui.colours import GOLD

_KEY_NAMES = {"enter": "Enter", "up": "↑", "down": "↓", "escape": "Esc"}


class ChoiceButton(Button, can_focus=False, inherit_css=False):
    """The button for a `Choice`. It takes no focus, so that Enter never presses it.

    Its style is all in app.tcss, since Textual's own is slow to load.
    """

    def __init__(self, classes: str) -> None:
        super().__init__(classes=classes, compact=classes == "aside")
        self.active_effect_duration = 0
        self.display = False
        self.choice: Choice | None = None

    def offer(self, choice: Choice | None) -> None:
        if choice == self.choice:
            return
        self.choice = choice
        self.display = choice is not None
        if choice:
            key = _KEY_NAMES.get(choice.key, choice.key.replace("ctrl+", "^"))
            self.label = ""  # or Textual would keep the old colours of the same words
            words = "" if choice.label.lower() == key else f" {choice.brief or choice.label}"
            self.label = Content.assemble((key, "" if choice.why_not else f"bold {GOLD}"), words)
            self.disabled = bool(choice.why_not)
            self.refresh(layout=True)


def offer(buttons: Sequence[ChoiceButton], choices: Sequence[Choice]) -> None:
    for number, button in enumerate(buttons):
        button.offer(choices[number] if number < len(choices) else None)


class AnswerField(Input):
    """The text field for a bet or answer. Characters that it does not accept act as shortcuts."""

    # Straight to the app, so that Enter keeps its place among keys that were typed ahead.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.press('enter')", show=False)]

    def __init__(self) -> None:
        super().__init__(max_length=200, select_on_focus=False)
        self.cursor_blink = False
        self.display = False
        self.entry: Entry | None = None

    def offer(self, entry: Entry | None) -> None:
        if entry != self.entry:
            self.entry = entry
            self.display = entry is not None
            self.set_class(entry is not None and not entry.characters, "wide")
            self.start_over()

    def start_over(self) -> None:
        """Reset the field to the suggested answer, selected so that the next key replaces it."""
        self.value = self.entry.suggested if self.entry else ""
        self.select_all()

    def step(self, *, up: bool) -> None:
        """Raise or lower the number in the field, such as a bet, to the next preset amount."""
        match = re.search(r"\d[\d,]*(?![\d,]*x)", self.value)
        if not self.entry or not self.entry.steps:
            return
        steps = self.entry.steps
        amount = int(match[0].replace(",", "")) if match else 0
        if up:
            chosen = next((step for step in steps if step > amount), steps[-1])
        else:
            chosen = next((step for step in reversed(steps) if step < amount), steps[0])
        start, end = match.span() if match else (0, len(self.value))
        self.value = f"{self.value[:start]}{chosen}{self.value[end:]}"
        self.select_all()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if not self.entry or not character or not character.isprintable():
            return False
        return not self.entry.characters or character.lower() in self.entry.characters

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.check_consume_key(event.key, event.character):
            event.prevent_default()
