"""The pop-up screen that shows help text or a strategy chart over the table."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.screen import ModalScreen
from textual.widgets import Static

from blackjack.training.state import ChartPage, TextPage
from blackjack.ui.chart import chart_parts
from blackjack.ui.tui.colours import BAR, FAINT, GOLD

_SCROLLING = ("up", "down", "left", "right", "pageup", "pagedown", "home", "end")


class PageScreen(ModalScreen[None]):
    """A page of text or a chart. The arrows scroll it, and any other key or a click closes it."""

    DEFAULT_CSS = f"""
    PageScreen #title {{ background: {BAR}; text-align: center; }}
    PageScreen ScrollableContainer {{
        background: {BAR}; align: center middle; scrollbar-size: 1 1;
    }}
    PageScreen #chart {{ width: 79; }}
    PageScreen #text {{ width: 100%; max-width: 79; }}
    """

    def __init__(self, page: TextPage | ChartPage) -> None:
        super().__init__()
        self._page = page

    def compose(self) -> ComposeResult:
        page = self._page
        title = Text.assemble(
            (f"{page.title}.", f"bold {GOLD}"), (" Arrows scroll. Any key goes back.", FAINT)
        )
        yield Static(title, id="title")
        kind = "text" if isinstance(page, TextPage) else "chart"
        yield ScrollableContainer(Static(_content(page), id=kind, markup=False))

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


def _content(page: TextPage | ChartPage) -> RenderableType:
    if isinstance(page, TextPage):
        listed = Table.grid(padding=(0, 1))
        for heading, text in page.entries:
            listed.add_row("•", Text.assemble((f"{heading}: " if heading else "", "bold"), text))
        return listed
    return Group(*chart_parts(page.chart, page.marked), *map(Text, page.how_to_read + page.notes))
