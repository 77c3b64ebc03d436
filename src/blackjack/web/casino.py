"""All that is going on: the one table, and the host's course and drills."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from blackjack.activities.course.course import Course
from blackjack.activities.course.lessons import Lesson
from blackjack.activities.drills.catalogue import new_drill
from blackjack.activities.drills.drill import Drill
from blackjack.activities.shared.chair import Chair
from blackjack.activities.shared.clock import Patience
from blackjack.activities.shared.table import SharedTable
from blackjack.activities.table.setup import Setup
from blackjack.engine.rules import Rules
from blackjack.errors import BlackjackError, IllegalMoveError
from blackjack.web import stage
from blackjack.web.host import Host
from blackjack.web.keys import HOST, Caller
from blackjack.web.limits import Limits
from blackjack.web.room import Room

_MOST_DRILLS = 6
_WAIT_FOR_THE_COACH = 1.0
_COURSE = "course"


class Casino:
    """An activity opens when it is first asked for. `grace` is the seconds for which a page may be
    gone, as in a reload, before its owner counts as away."""

    def __init__(self, host: Host, limits: Limits, patience: Patience, grace: float = 3) -> None:
        self.host = host
        self.limits = limits
        self._patience = patience
        self._grace = grace
        self._table: SharedTable | None = None
        self._setup: Setup | None = None
        self._seats: dict[Caller, tuple[Chair, Room]] = {}
        self._leaving: dict[Chair, asyncio.TimerHandle] = {}
        self._has_let_go = False
        self._drills: dict[Hashable, tuple[Drill, Room]] = {}
        self._is_closed = False

    # The table

    def seat(self, caller: Caller) -> Room:
        table = self._open_table()
        if caller not in self._seats:
            chair = table.host if caller == HOST else table.chair_for(caller.profile)
            table.set_present(chair, True)
            room = Room(
                chair,
                ending=lambda: stage.review(chair.person, is_host=caller == HOST),
                on_failure=self._close_table,
                on_change=partial(self._note_presence, caller),
            )
            self._seats[caller] = chair, room
        self._note_presence(caller)
        return self._seats[caller][1]

    def sit_down(self, caller: Caller) -> Room:
        """As `seat`, for someone who opens the page: even if they had left, and by the settings."""
        if caller == HOST:
            self.follow_settings()
        room = self.seat(caller)
        self._open_table().come_back(self._seats[caller][0])
        return room

    def follow_settings(self) -> None:
        """A round in play is saved, so the new table takes it up under its own rules."""
        if self._table and self.host.setup() != self._setup:
            self._close_table()

    @property
    def friends(self) -> list[str]:
        """Those who are at the table now."""
        chairs = [chair for caller, (chair, _) in self._seats.items() if caller != HOST]
        return [chair.person.player.name for chair in chairs if chair.is_watching]

    def _open_table(self) -> SharedTable:
        self._check_open()
        if self._table and self._has_let_go and not self._table.take_back():
            self._close_table()
        self._has_let_go = False
        if not self._table:
            self._setup = self.host.setup()
            self._table = SharedTable(self._setup, self._patience)
        return self._table

    def _note_presence(self, caller: Caller) -> None:
        if not self._table or caller not in self._seats:
            return
        chair, room = self._seats[caller]
        if timer := self._leaving.pop(chair, None):
            timer.cancel()
        if room.is_watched:
            self._table.set_present(chair, True)
        else:
            loop = asyncio.get_running_loop()
            self._leaving[chair] = loop.call_later(
                self._grace, self._note_absence, self._table, chair
            )

    def _note_absence(self, table: SharedTable, chair: Chair) -> None:
        """With nobody left, the terminal may have the saved bankroll."""
        del self._leaving[chair]
        table.set_present(chair, False)
        if not self._leaving and not any(room.is_watched for _, room in self._seats.values()):
            table.let_go()
            self._has_let_go = True

    def _close_table(self) -> None:
        table, self._table = self._table, None
        while self._leaving:
            self._leaving.popitem()[1].cancel()
        while self._seats:
            _, (_, room) = self._seats.popitem()
            room.close()
        if table:
            with suppress(BlackjackError):  # only the coach's last notes are at stake
                table.close()

    # The course and the drills

    def course(self, first: Lesson | None = None) -> Room:
        """Where it stands, or else from a `first` lesson."""
        host = self.host
        rules = host.settings().rules or Rules()
        if first:
            self._close_drill((_COURSE, rules))
        make = partial(Course, rules, Random(host.seed), first, host.pupil)
        return self._drill_room((_COURSE, rules), make, "/learn")

    def drill(self, name: str, options: dict[str, Any], *, afresh: bool = False) -> Room:
        host = self.host
        drilling = host.drilling(**options)
        key = (name, drilling)
        if afresh:
            self._close_drill(key)
        make = partial(new_drill, name, drilling, Random(host.seed), host.pupil)
        return self._drill_room(key, make, "/drills")

    def _drill_room(self, key: Hashable, make: Callable[[], Drill], way_back: str) -> Room:
        self._check_open()
        if key not in self._drills:
            drill = make()
            room = Room(
                drill,
                ending=lambda: stage.summary(drill.summary(), way_back),
                on_failure=partial(self._close_drill, key),
            )
            self._drills[key] = drill, room
        self._drills[key] = self._drills.pop(key)  # the latest used comes last
        while len(self._drills) > _MOST_DRILLS:
            self._close_drill(next(iter(self._drills)))
        return self._drills[key][1]

    def _close_drill(self, key: Hashable) -> None:
        if key in self._drills:
            drill, room = self._drills.pop(key)
            room.close()
            drill.close()

    # The end

    def turn_everyone_out(self) -> None:
        """Each page then asks to come in again."""
        self._close_table()
        for key in list(self._drills):
            self._close_drill(key)

    async def close(self) -> None:
        self._is_closed = True
        for _, room in self._seats.values():
            room.close()
        deadline = time.monotonic() + _WAIT_FOR_THE_COACH
        with suppress(BlackjackError):
            while self._table and not self._table.finish_reviews() and time.monotonic() < deadline:
                await asyncio.sleep(0.02)
        self.turn_everyone_out()

    def _check_open(self) -> None:
        if self._is_closed:
            raise IllegalMoveError("The game is closing.")
