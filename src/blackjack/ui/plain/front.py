"""The line-by-line text front end, which runs any game, lesson or drill."""

import select
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

from blackjack.training.activity import CATCH_UP, LEAVE, Activity
from blackjack.training.state import ChartPage, Moment, State, TextPage
from blackjack.training.table.bets import in_all
from blackjack.ui.plain.lines import ask, say, show

_SLOW = 1.5  # seconds
_POLL_SECONDS = 0.1
"""Waits are polled, since on Windows Ctrl-C cannot interrupt a long one."""
_MENU_COLUMN = 40


class LineFront:
    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._news = threading.Event()
        self._has_moved_on = True
        activity.listen(self._news.set)

    def run(self) -> None:
        """Prompt the user and print the results until the game, lesson or drill is over."""
        self._send(CATCH_UP)
        before, has_hinted = State(), False
        while not (state := self._activity.state()).is_over:
            if state.menu and not before.menu:
                _list(state)
            if state.situation and (self._has_moved_on or state.situation != before.situation):
                say(state.situation)
            if (entry := state.entry) and entry.parts and entry.parts.side and not has_hinted:
                has_hinted = True  # once, since nobody would guess how a side bet is typed
                say(entry.hint)
            before = state
            answer = ask(_question(state))
            if answer == "" and state.entry:  # the question has named it
                answer = state.entry.default
            self._send(LEAVE if answer is None else answer)

    def _send(self, command: str) -> None:
        """Send a command, and print all of its results, waiting for any background work."""
        self._has_moved_on = False
        self._tell(self._activity.send(command))
        slow_at: float | None = time.monotonic() + _SLOW
        while (state := self._activity.state()).waiting and not state.is_over:
            if slow_at and time.monotonic() > slow_at and sys.stderr.isatty():
                print(state.waiting, file=sys.stderr)
                slow_at = None
            if self._news.wait(_POLL_SECONDS):
                self._news.clear()
                self._tell(self._activity.send(CATCH_UP))

    def _tell(self, moments: Iterable[Moment]) -> None:
        for moment in moments:
            self._has_moved_on |= moment.felt is not None
            if moment.tip:
                say(f"{moment.said} {moment.tip}" if moment.said else moment.tip)
            elif moment.said is not None:
                say(moment.said, end="\n" if moment.ends_line else "")
            if moment.page:
                _show_page(moment.page)
            if moment.seconds and sys.stdout.isatty():  # nobody is watching a pipe
                _pause(moment)


def _question(state: State) -> str:
    choices = [choice for choice in state.choices if not choice.why_not]
    if state.entry:
        default = state.entry.default
        also = (
            f" (Enter for {default}{in_all(default, state.entry.boxes_a_bet)})" if default else ""
        )
        if choices:
            also = f" (or {', '.join(choice.command for choice in choices)})"
        return f"{state.prompt}{also}: "
    if [choice.key for choice in choices] == ["enter"]:
        return "(Enter) "
    if state.prompt:
        return f"{state.prompt} ({'/'.join(choice.key for choice in choices)}): "
    listed = ", ".join(f"{choice.label} ({choice.key})" for choice in choices)
    return f"{listed.capitalize()}: "


def _list(state: State) -> None:
    lines = [f"{choice.command:>3} {choice.label}" for choice in state.menu]
    half = (len(lines) + 1) // 2
    for left, right in zip(lines[:half], [*lines[half:], ""], strict=False):
        say(f"{left:<{_MENU_COLUMN}}{right}".rstrip())
    if state.entry:
        say(state.entry.hint)


def _show_page(page: TextPage | ChartPage) -> None:
    if isinstance(page, TextPage):
        for heading, text in page.entries:
            say(
                f"{heading}: {text}".replace(": \n", "\n").replace("\n", "\n  ")
                if heading
                else text
            )
        return
    from blackjack.ui.chart import chart_parts  # Rich is slow to import

    notes = "\n".join(page.how_to_read + page.notes)
    show(*chart_parts(page.chart, page.marked), f"{page.title}.", notes or None)


def _pause(moment: Moment) -> None:
    """Wait for `moment.seconds`. A line of input cuts this short, but not for a timed event."""
    if not moment.is_timed:
        with suppress(OSError):  # on Windows, only sockets can be watched
            select.select([sys.stdin], [], [], moment.seconds)
            return
    time.sleep(moment.seconds)
