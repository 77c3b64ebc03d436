"""Times the animation of game events, such as a card being dealt, one after another."""

import time
from collections import deque
from collections.abc import Iterable

from blackjack.training.state import Moment, Motion

_SECONDS = {
    Motion.NONE: 0.0,
    Motion.DEALT: 0.13,
    Motion.TURNED: 0.25,
    Motion.SWITCHED: 0.5,
    Motion.SHUFFLED: 0.5,
}


class Playback:
    """A queue of game events (`Moment`s) to animate in order. `slowness` scales animation time."""

    def __init__(self, slowness: float = 1.0) -> None:
        self.showing: Moment | None = None
        self._slowness = slowness
        self._waiting: deque[Moment] = deque()
        self._since = 0.0

    @property
    def progress(self) -> float:
        """How much of the current animation, such as a card's deal, has played, from 0 to 1."""
        seconds = self._motion_seconds()
        return min((time.monotonic() - self._since) / seconds, 1) if seconds else 1

    @property
    def has_pauses(self) -> bool:
        """Whether any game event left to show has a pause, as a computer player's move does."""
        return any(moment and moment.seconds for moment in (self.showing, *self._waiting))

    def add(self, moments: Iterable[Moment]) -> None:
        self._waiting += (moment for moment in moments if moment.felt)
        self.tick()

    def tick(self) -> None:
        """Advance past each queued game event whose display time is up."""
        while self._is_finished():
            self.showing = self._waiting.popleft() if self._waiting else None
            self._since = time.monotonic()
            if not self.showing:
                return

    def skip(self) -> None:
        """Dismiss the game event on show if it is waiting for a key. Otherwise, skip ahead.

        Skipping stops at any event that waits for a key or must be shown for a fixed time.
        """
        if self.showing and self.showing.hold:
            self.showing = None
            self.tick()
            return
        while self.showing and not (self.showing.hold or self.showing.is_timed):
            self.showing = None
            self.tick()

    def _is_finished(self) -> bool:
        if not self.showing:
            return True
        lasts = self._motion_seconds() + self.showing.seconds
        return not self.showing.hold and time.monotonic() - self._since >= lasts

    def _motion_seconds(self) -> float:
        return _SECONDS[self.showing.motion] * self._slowness if self.showing else 0
