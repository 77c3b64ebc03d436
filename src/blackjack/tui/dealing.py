"""Showing events one after another, with a brief movement for each card."""

from collections import deque

from blackjack.engine.events import Dealt, Event, Shuffled, Turned
from blackjack.tui.felt import Felt

FRAME = 1 / 30
_FRAMES = {Dealt: 4, Turned: 7, Shuffled: 15}


class Dealing:
    def __init__(self, felt: Felt) -> None:
        self._felt = felt
        self._waiting: deque[Event] = deque()
        self.showing: Event | None = None
        self._frames_left = 0

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self.showing)

    def add(self, events: list[Event]) -> None:
        self._waiting += events

    def tick(self) -> None:
        felt = self._felt
        self._frames_left -= 1
        while self._frames_left <= 0 and self._waiting:
            self.showing = self._waiting.popleft()
            felt.scene.apply(self.showing)
            self._frames_left = _FRAMES.get(type(self.showing), 0)
        if self._frames_left <= 0:
            self.showing = None
        felt.arriving = self.showing if isinstance(self.showing, Dealt) else None
        felt.progress = 1 - (self._frames_left - 1) / _FRAMES[Dealt]

    def skip(self) -> None:
        while self.busy:
            self.tick()
