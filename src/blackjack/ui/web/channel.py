"""Keeps a person's browser tabs in step with their game or drill, by server-sent events."""

import asyncio
import json
import secrets
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from blackjack.errors import BlackjackError
from blackjack.training.activity import CATCH_UP, Activity
from blackjack.training.state import Moment, State
from blackjack.ui.web import stage
from blackjack.ui.web.speech import spoken_question

_MOST_UNREAD = 100


class Stream:
    """One browser tab's queue of server-sent events.

    Queuing `None` ends the stream, and the tab then reconnects.
    """

    def __init__(self) -> None:
        self.events: asyncio.Queue[str | None] = asyncio.Queue()
        self.is_read = True

    def put(self, update: dict[str, Any]) -> None:
        if self.events.qsize() < _MOST_UNREAD:
            self.events.put_nowait(f"data: {json.dumps(update, ensure_ascii=False)}")
        elif self.events.qsize() == _MOST_UNREAD:
            self.end()

    def pause(self) -> None:
        """End the stream, and have the page wait for a tap before it reconnects."""
        self.events.put_nowait("event: paused\ndata:")
        self.end()

    def end(self) -> None:
        self.events.put_nowait(None)


class Channel:
    """The link between one game, lesson or drill and the browser tabs that show it.

    It streams updates to the tabs, and passes on their commands. An answer must carry its prompt's
    id, `turn`, so that a repeated or stale one is never taken for the next prompt's.

    `ending` returns the HTML to show at the end. `on_failure` is called if play cannot go on.
    """

    def __init__(
        self,
        activity: Activity,
        ending: Callable[[], str],
        on_failure: Callable[[], None],
    ) -> None:
        self._activity = activity
        self._ending = ending
        self._on_failure = on_failure
        self._loop = asyncio.get_running_loop()
        self._streams: list[Stream] = []
        self._is_woken = self._is_closed = self._was_waiting = False
        self._question: object = None
        self._regions: dict[str, str] = {}
        self._seconds_left: int | None = None
        self._unmissable: list[stage.Frame] = []
        self.turn = ""
        activity.listen(self._wake)
        self._publish(activity.send(CATCH_UP))

    @property
    def regions(self) -> dict[str, Markup]:
        """The current HTML of each region of the page, such as the controls, by region name."""
        return {name: Markup(html) for name, html in self._regions.items()}

    def watch(self, seen: str) -> Stream:
        """Open a browser tab's event stream. `seen` is the id of the last prompt the tab showed.

        If that is not the current prompt, any timed events or results that led to it are resent.
        """
        self.catch_up()
        self._streams.append(stream := Stream())
        frames = [] if seen == self.turn else self._unmissable
        stream.put(self._update(frames, self._regions, spoken_question(self._activity.state())))
        return stream

    def answer(self, command: str, turn: str) -> bool:
        """Pass a command to the game or drill. Return False if its prompt id, `turn`, is stale."""
        is_aside = any(command == aside.command for aside in self._activity.state().asides)
        if not is_aside and turn != self.turn:
            return False
        if not is_aside:
            self._question = None
        self._send(command, must_reply=True)
        return True

    def close(self) -> None:
        self._is_closed = True
        while self._streams:
            self._streams.pop().end()

    def _wake(self) -> None:
        """Schedule `catch_up` on the event loop. This may be called from any thread."""
        if not self._is_woken and not self._is_closed:
            self._is_woken = True
            self._loop.call_soon_threadsafe(self.catch_up)

    def catch_up(self) -> None:
        self._is_woken = False
        if not self._is_closed:
            self._send(CATCH_UP)

    def _send(self, command: str, *, must_reply: bool = False) -> None:
        try:
            moments = self._activity.send(command)
        except BlackjackError:  # opening it again either works, or says what is wrong
            self._on_failure()
        else:
            self._publish(moments, must_reply=must_reply)

    def _publish(self, moments: list[Moment], *, must_reply: bool = False) -> None:
        state = self._activity.state()
        frames = stage.frames(moments)
        is_new = self._ask(state)
        self._was_waiting = bool(state.waiting) and not (state.choices or state.entry)
        if any(frame["hold"] or frame["is_timed"] for frame in frames):
            self._unmissable = [frame for frame in frames if not frame["page"]]
        regions = stage.regions(state, self._ending() if state.is_over else None)
        changed = {name: html for name, html in regions.items() if self._regions.get(name) != html}
        is_retimed = state.seconds_left != self._seconds_left
        self._regions = regions
        self._seconds_left = state.seconds_left
        if frames or changed or is_new or is_retimed or must_reply:
            self._broadcast(self._update(frames, changed, spoken_question(state) if is_new else ""))

    def _ask(self, state: State) -> bool:
        """Return whether `state` has a new prompt for the user. If so, give the prompt a new id."""
        question = (state.question_id, state.situation, state.prompt, state.choices, state.is_over)
        if question == self._question:
            return False
        self._question = question
        if not self._was_waiting:
            self._unmissable = []
        self.turn = state.question_id or secrets.token_hex(8)
        return True

    def _update(
        self, frames: list[stage.Frame], regions: dict[str, str], said: str
    ) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "frames": frames,
            "regions": regions,
            "said": said,
            "is_waiting": self._was_waiting,
            "seconds_left": self._activity.state().seconds_left,
        }

    def _broadcast(self, update: dict[str, Any]) -> None:
        self._streams = [stream for stream in self._streams if stream.is_read]
        for stream in self._streams:
            stream.put(update)
