"""The forecast: what a person's mistakes cost an hour now, and on the day of their trip."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from blackjack.analysis.charts.chart import Cell
from blackjack.analysis.planning.trip_result import Trip
from blackjack.engine.games import game_of
from blackjack.engine.rules import boxes_a_bet
from blackjack.report.figures import as_sentence, counted, exact_money, money, percent_as_given
from blackjack.report.parts import Aside, Curve, Report, Table
from blackjack.training.activity import new_coach
from blackjack.training.coach.forecast import Range, Student
from blackjack.training.coach.memory import Memory
from blackjack.training.coach.syllabus import Item, syllabus
from blackjack.training.coach.topics import INSURANCE, NEW, PLAYS
from blackjack.training.coach.verdicts import CHART
from blackjack.training.coach.words import with_rescue_wording
from blackjack.training.store.days import Days, read_days
from blackjack.training.store.profiles import Profile, find_profile
from blackjack.training.store.recall import read_memory
from blackjack.training.store.settings import Settings
from blackjack.training.today.budget import (
    HANDS_IN_A_DAY,
    minutes_a_day,
    questions_a_day,
    questions_left,
)

_WITH_NO_TRIP = 14
_LONGEST = 60
"""In days. By then the cost has all but levelled off."""
_LAST_LOOK = 5


def days_to_trip(settings: Settings, today: date) -> int | None:
    """Return the days until the casino trip, or None if there is no trip or it has passed."""
    return (settings.trip - today).days if settings.trip and settings.trip >= today else None


def is_eve_of_trip(settings: Settings, today: date) -> bool:
    """Whether the person's casino trip is today or tomorrow."""
    return days_to_trip(settings, today) in (0, 1)


def trip_options(settings: Settings) -> dict[str, Any]:
    """Return a person's keyword arguments for `trip()`, which works out the bankroll to bring."""
    if settings.ramp:
        return settings.options | {"ramp": settings.ramp, "seed": 0}
    return settings.speed | {"bet": settings.bet, "seed": 0}


def what_to_bring(trip: Trip) -> str:
    return (
        f"For {trip.hours:g} hours of play, bring {exact_money(trip.bankroll_needed)}, and no more "
        f"than you can afford to lose. It lasts {percent_as_given(1 - trip.risk)} of the time, if "
        "you make no mistakes."
    )


@dataclass(frozen=True)
class Outlook:
    """A forecast of what a person's mistakes will cost as they practise.

    `costs` are in money per hour: now, and then after each day's practice. `last_look` has the
    hands whose mistakes are likely to cost most.
    """

    settings: Settings
    days: Days
    costs: list[Range]
    last_look: list[Item]
    has_answers: bool

    @classmethod
    def of(cls, settings: Settings, memory: Memory[Cell], days: Days) -> "Outlook":
        """Build the forecast from a person's progress. It is slow, as it solves basic strategy."""
        items = syllabus(new_coach(settings.table, settings.counter, CHART))
        student = Student(items, memory, settings.level or (PLAYS if memory.traces else NEW))
        ahead = days_to_trip(settings, days.today)
        ahead = _WITH_NO_TRIP if ahead is None else min(ahead, _LONGEST)
        questions = [questions_left(settings, days), *[questions_a_day(settings)] * ahead][:ahead]
        an_hour = settings.bet * boxes_a_bet(settings.table) * settings.hourly_rounds
        costs = student.costs([round(HANDS_IN_A_DAY * number) for number in questions])
        return cls(
            settings,
            days,
            [Range(*(an_hour * cost for cost in each)) for each in costs],
            sorted(items, key=student.at_stake, reverse=True)[:_LAST_LOOK],
            bool(memory.traces),
        )

    @classmethod
    def read(cls, whose: Profile, settings: Settings) -> "Callable[[], Outlook]":
        """Read a person's progress now, and return a slow function that builds the forecast."""
        with whose.store.transaction() as sql:
            profile = find_profile(sql, whose.name)
            memory = read_memory(sql, profile, game_of(settings.table))
            return partial(cls.of, settings, memory, read_days(sql, profile))

    @property
    def headline(self) -> str:
        now, then = money(self.costs[0].likely), money(self.costs[-1].likely)
        today = f"Your mistakes would cost {now} an hour today."
        if not self.has_answers:
            today = f"At your level, mistakes usually cost about {now} an hour."
        if self.costs[-1].likely >= self.costs[0].likely and len(self.costs) <= 2:
            return today
        minutes = counted(minutes_a_day(self.settings), "minute")
        return f"{today} With {minutes} a day, that is {then} {self._by_when}."

    def as_json(self) -> dict[str, Any]:
        ahead = days_to_trip(self.settings, self.days.today)
        now, then = self.costs[0], None if ahead is None else self.costs[-1]
        return {
            "due": questions_left(self.settings, self.days),
            "streak": self.days.streak,
            "days_to_trip": ahead,
            "cost_now": now.likely,
            "cost_on_trip": then and then.likely,
            "cost_now_range": now[1:],
            "cost_on_trip_range": then and then[1:],
        }

    def report(self) -> Report:
        """Return the forecast as text, with a plot or, on the eve of a trip, hands to review."""
        likely, least, most = zip(*self.costs, strict=True)
        title = "What mistakes cost an hour, by days from now. The blue lines are the likely range"
        plot = [Curve(title, range(len(likely)), likely, [least, most])] if len(likely) > 2 else []
        then = f", and {_between(self.costs[-1])} {self._by_when}" if len(likely) > 1 else ""
        assumed = Aside(
            f"Eight times in ten it is {_between(self.costs[0])} now{then}. That is beyond the "
            f"house edge, at a bet of {exact_money(self.settings.bet)} and "
            f"{self.settings.hourly_rounds} rounds an hour."
        )
        if not is_eve_of_trip(self.settings, self.days.today):
            return [self.headline, *plot, assumed]
        last_look = Table(("Worth a last look", "Play"), list(map(_reminder, self.last_look)))
        return [self.headline, assumed, last_look]

    @property
    def _by_when(self) -> str:
        trip = self.settings.trip
        if not trip or trip < self.days.today:
            return "in two weeks"
        return f"by {trip.day} {trip:%B}"


def _between(cost: Range) -> str:
    return f"from {money(cost.least)} to {money(cost.most)}"


def _reminder(item: Item) -> tuple[str, str]:
    if item.cell == INSURANCE:
        return "Insurance", "Never"
    return as_sentence(item.cell), as_sentence(with_rescue_wording(item.move, item.cell))
