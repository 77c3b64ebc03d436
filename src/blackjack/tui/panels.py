"""Pages that cover the table."""

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from blackjack.errors import StorageError
from blackjack.tui.frame import BAR, Button, Choice, Pressed
from blackjack.wording.keys import OFFER_PRACTICE, as_sentence

_SCROLLING = ("up", "down", "pageup", "pagedown", "home", "end")


class Page(ModalScreen[None]):
    """Something to read. The arrows scroll it, and any other key or a click closes it."""

    DEFAULT_CSS = f"""
    Page VerticalScroll {{ background: {BAR}; align: center middle; scrollbar-size-vertical: 1; }}
    Page Static {{ width: 79; }}
    """

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._content, markup=False))

    def on_key(self, event: events.Key) -> None:
        if event.key not in _SCROLLING:
            event.stop()
            self._close()

    def on_click(self, click: events.Click) -> None:
        click.stop()
        self._close()

    def _close(self) -> None:
        if self.is_active:
            self.dismiss()


class PracticeOffer(ModalScreen[None]):
    """Says why nothing can be saved. It closes on a yes, and ends the program on a no."""

    DEFAULT_CSS = f"""
    PracticeOffer {{ align: center middle; background: {BAR}; }}
    PracticeOffer > Static {{ width: 100%; padding: 1 4; text-align: center; }}
    """

    def __init__(self, trouble: StorageError) -> None:
        super().__init__()
        self._trouble = trouble

    def compose(self) -> ComposeResult:
        yield Static(Text(f"{as_sentence(self._trouble)}\n\n{OFFER_PRACTICE}"))
        yield Horizontal(Button(), Button(), id="buttons")

    def on_mount(self) -> None:
        choices = Choice("y", "Practise"), Choice("n", "Leave")
        for button, choice in zip(self.query(Button), choices, strict=True):
            button.offer(choice)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.on_pressed(Pressed(event.key.lower()))

    def on_pressed(self, event: Pressed) -> None:
        event.stop()
        if event.key == "y" and self.is_active:
            self.dismiss()
        elif event.key in ("n", "q"):
            self.app.exit(self._trouble)
