"""Holds what the web app is running: its one shared table, and the host's lessons and drills."""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from random import Random

from blackjack.engine.rules import without_stakes
from blackjack.errors import BlackjackError, IllegalMoveError, StorageError
from blackjack.report.figures import Currency
from blackjack.training.activity import Scheduler
from blackjack.training.course.asking import Lesson
from blackjack.training.course.course import find_lesson, new_course
from blackjack.training.drills.catalogue import DRILLS, Options
from blackjack.training.drills.drill import Drill
from blackjack.training.drills.exam import USUAL_LENGTH
from blackjack.training.drills.script import Pupil
from blackjack.training.drills.starting import new_drill
from blackjack.training.store.facts import today
from blackjack.training.store.open_rounds import open_deals
from blackjack.training.store.settings import Settings
from blackjack.training.store.training import OpenExam, read_open_exams
from blackjack.training.table.grading import grade_left_over
from blackjack.training.table.screen import Screen
from blackjack.training.table.table import Setup, Table
from blackjack.training.today.day import new_day
from blackjack.ui.threads import Threads
from blackjack.ui.web import stage
from blackjack.ui.web.channel import Channel, Stream
from blackjack.ui.web.keys import HOST, Caller
from blackjack.ui.web.limits import Limits

_MOST_DRILLS = 6
_WAIT_FOR_THE_COACH = 1.0


class Lobby:
    """The site's running activities, such as the table and drills. Each opens on first use."""

    def __init__(
        self, setup: Setup, limits: Limits, new_scheduler: Callable[[], Scheduler] = Threads
    ) -> None:
        self.profile = setup.profile
        self.limits = limits
        self.new_scheduler = new_scheduler
        self._setup = setup
        self._table: Table | None = None
        self._seats: dict[Caller, tuple[Screen, Channel]] = {}
        self._pages: dict[tuple[Caller, str], asyncio.TimerHandle] = {}
        """Each page that is at the table, with the timer for when it will have been silent."""
        self._streams: dict[Hashable, list[Stream]] = {}
        self._drills: dict[Hashable, tuple[Drill, Channel]] = {}
        self._exams: dict[int, OpenExam] = {}
        self._is_closed = False
        self._grading = new_scheduler()
        self._grading.start()
        self.grade_left_over()
        with suppress(StorageError):  # each page says what is wrong
            self.settings()

    def settings(self) -> Settings:
        """Return the host's settings, and make their currency the one for showing amounts."""
        settings = self.profile.settings()
        Currency.use(settings.currency)
        return settings

    def grade_left_over(self) -> None:
        """Start grading the moves of saved, ungraded rounds, so that the progress page is right."""
        grade_left_over(self.profile.store, self._grading)

    def add_stream(self, browser: Hashable, stream: Stream) -> None:
        """Register a browser's event stream. If the browser now has too many, pause the oldest.

        A browser has only six connections to a site. If streams took all, no move could be sent.
        """
        streams = [other for other in self._streams.get(browser, []) if other.is_read]
        streams.append(stream)
        while len(streams) > self.limits.open_pages:
            streams.pop(0).pause()
        self._streams[browser] = streams

    # The table

    def seat(
        self, caller: Caller, page: str = "", *, comes_back: bool = False, has_left: bool = False
    ) -> Channel:
        """Seat a person at the table, and return the `Channel` that links it to their browser.

        `page` is their tab's id. Someone who has left is seated again only with `comes_back`. After
        a server restart only their tab knows that they left, and says so with `has_left`.
        """
        self._check_open()
        if not self._table:
            setup = self._setup._replace(settings=self.settings())
            self._table = Table(setup, self.new_scheduler())
        table = self._table
        screen = table.host if caller == HOST else table.join(caller.profile, caller.name)
        if has_left and not screen.is_welcomed:
            table.keep_out(screen)
        if comes_back or not screen.people[0].has_left:
            table.enter(screen)
        self.expect(caller, page, self.limits.silence if page else self.limits.grace)
        if caller not in self._seats:
            ending = partial(self._review, table, screen, caller == HOST)
            self._seats[caller] = (
                screen,
                Channel(screen, ending, partial(self._close_channel, caller)),
            )
        elif comes_back:
            self._seats[caller][1].catch_up()
        return self._seats[caller][1]

    def expect(self, caller: Caller, page: str, seconds: float) -> None:
        """Restart the timer that treats browser tab `page` as closed after `seconds` of silence."""
        if timer := self._pages.pop((caller, page), None):
            timer.cancel()
        if self._pages_of(caller) < self.limits.connections_a_machine:
            loop = asyncio.get_running_loop()
            self._pages[caller, page] = loop.call_later(seconds, self._lose_page, caller, page)

    def follow_settings(self) -> None:
        settings = self.settings()
        if self._table:
            self._table.change(settings)

    def reread_bankroll(self) -> None:
        """Reseat the host. If they have yet to play, the buy-in setting becomes their bankroll."""
        if self._table and self._table.host.is_open:
            self._table.step_away(self._table.host)
            self._table.enter(self._table.host)

    @property
    def friends(self) -> list[str]:
        """The names of the friends who are at the table now."""
        return [person.player.name for person in self._table.friends_here] if self._table else []

    @property
    def has_open_round(self) -> bool:
        """Whether the host has an unfinished round saved, from now or from an earlier game."""
        return bool(self.profile.read(open_deals))

    def _pages_of(self, caller: Caller) -> int:
        return sum(who == caller for who, _ in self._pages)

    def _lose_page(self, caller: Caller, page: str) -> None:
        del self._pages[caller, page]
        if self._table and caller in self._seats and not self._pages_of(caller):
            self._table.step_away(self._seats[caller][0])

    @staticmethod
    def _review(table: Table, screen: Screen, is_host: bool) -> str:
        return stage.review(screen.people[0], table.has_open_round(screen), is_host)

    def _close_channel(self, caller: Caller) -> None:
        if caller in self._seats:
            self._seats.pop(caller)[1].close()

    # The course and the drills

    def today(self, level: str | None = None, *, starts: bool = False) -> Channel:
        """Return the `Channel` (the link to the browser) for today's practice session.

        With `starts`, it begins afresh if it is finished or out of date, or if `level` is given.
        """
        if not starts and "today" in self._drills:
            return self._drills["today"][1]
        settings, is_afresh = self.settings(), bool(level)
        if running := self._drills.get("today"):
            day = running[0]
            is_stale = (day.pupil.settings, day.pupil.days.today) != (settings, today())
            is_afresh |= is_stale or day.state().is_over
        return self._drill_channel("today", partial(new_day, level), settings, "/", is_afresh)

    def course(self, first: Lesson | None = None) -> Channel:
        """Return the `Channel` (the link to the browser) for the lessons, from `first` if given.

        Otherwise the current lesson goes on, or restarts if the settings have changed.
        """
        settings = self.settings()
        if not first and (running := self._drills.get("course")):
            pupil = running[0].pupil
            if pupil.lesson and pupil.settings != settings:
                first = find_lesson(pupil.lesson)
        make = partial(new_course, first)
        return self._drill_channel("course", make, settings, "/learn", afresh=bool(first))

    def drill(
        self, name: str, options: Options, *, afresh: bool = False, attempt: int = 0
    ) -> Channel:
        """Return the `Channel` (the link to the browser) for a drill. `afresh` restarts the drill.

        `attempt` is the id of an unfinished exam to resume, under the table rules it began with.
        """
        settings = self.settings()
        key: Hashable = name, options, settings.table, settings.counter, settings.hide_totals
        if name == "exam":
            if left := self._open_exam(attempt):
                settings = Settings(rules=left.rules, **settings.speed, **settings.personal)
                options = options._replace(rounds=left.length, only=left.topic)
            # It is one exam, whatever the stakes, and whichever address leads to it.
            key = name, options.rounds or USUAL_LENGTH, options.only, without_stakes(settings.table)
        way_back = "/count" if DRILLS[name].is_for_counters else "/drills"
        make = partial(new_drill, name, options)
        return self._drill_channel(key, make, settings, way_back, afresh)

    def _open_exam(self, attempt: int) -> OpenExam | None:
        """Return the unfinished exam whose id is `attempt`, or None.

        Exams are cached, and stay cached once finished, as the exam page's URL still has the id.
        """
        if attempt and attempt not in self._exams:
            self._exams |= {exam.attempt: exam for exam in self.profile.read(read_open_exams)}
        return self._exams.get(attempt)

    def _drill_channel(
        self,
        key: Hashable,
        make: Callable[..., Drill],
        settings: Settings,
        way_back: str,
        afresh: bool,
    ) -> Channel:
        self._check_open()
        if afresh:
            self._close_drill(key)
        if key not in self._drills:
            pupil = Pupil(settings.table, settings.counter, Random(self._setup.seed), settings)
            drill = make(pupil, self.profile, self.new_scheduler())
            channel = Channel(
                drill,
                lambda: stage.summary(drill.summary(), way_back),
                partial(self._close_drill, key),
            )
            self._drills[key] = drill, channel
        self._drills[key] = self._drills.pop(key)  # the latest used comes last
        while len(self._drills) > _MOST_DRILLS:
            self._close_drill(next(iter(self._drills)))
        return self._drills[key][1]

    def _close_drill(self, key: Hashable) -> None:
        if key in self._drills:
            drill, channel = self._drills.pop(key)
            channel.close()
            drill.close()

    # The end

    def turn_everyone_out(self) -> None:
        """Disconnect every browser page, close the drills, and unseat the host's friends."""
        for caller in list(self._seats):
            self._close_channel(caller)
        for key in list(self._drills):
            self._close_drill(key)
        if self._table and not self._is_closed:
            self._table.turn_friends_out()
            self._table.step_away(self._table.host)

    async def close(self) -> None:
        self._is_closed = True
        self._grading.stop()
        await self.let_go()

    async def let_go(self) -> None:
        """Close the table and drills, to free the progress database. Each reopens on next use."""
        self.turn_everyone_out()
        deadline = time.monotonic() + _WAIT_FOR_THE_COACH
        table, self._table = self._table, None
        if table:
            with suppress(BlackjackError):  # only the coach's last notes are at stake
                while not table.finish_reviews() and time.monotonic() < deadline:
                    await asyncio.sleep(0.02)
                table.close()

    def _check_open(self) -> None:
        if self._is_closed:
            raise IllegalMoveError("The game is closing.")
