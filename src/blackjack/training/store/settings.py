"""A person's settings and saved betting plan, with the defaults that every front end uses."""

import unicodedata
from dataclasses import asdict, dataclass, fields, replace
from datetime import date
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from blackjack.analysis.counting.counter import CardCounter, as_counter
from blackjack.analysis.counting.index_sets import IndexSet
from blackjack.analysis.counting.ramps import NO_RAMP
from blackjack.analysis.counting.systems import HI_LO, as_system
from blackjack.analysis.simulator.risk import risk_of_ruin
from blackjack.analysis.simulator.scenario import MOVE_MINUTES, check_speed, usual_speed
from blackjack.engine.rules import Rules
from blackjack.engine.seats import least_stake, usual_bet
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError, expect, quoted, whole
from blackjack.training.coach.topics import LEVELS
from blackjack.training.coach.verdicts import CHART, JUDGES
from blackjack.training.store.values import saved_count, saved_number

FIRST_BANKROLL = 100
NEVER: Literal["never"] = "never"
NOT_GIVEN = "any"
"""The value that resets a setting to its default."""
PACES = {"slow": 1.5, "normal": 0.7, "fast": 0.25, "instant": 0.0}
"""The seconds that a computer player takes over a move."""
USUAL_PACE = "normal"
GAME = "game"
USUAL_MINUTES, MOST_MINUTES = 10, 60
_LONGEST_CURRENCY = 4
_WHOLE_NUMBERS = {
    "buy_in": ("the buy-in", MOST_TOKENS),
    "usual_bet": ("the usual bet", MOST_TOKENS // 100),
    "minutes": ("the minutes a day", MOST_MINUTES),
}
PERSONAL = ("level", "trip_date", "currency", "usual_bet", "minutes", "hide_totals")
GROUPS = (GAME, "others", "buy_in", "pace", "judge", *PERSONAL)
"""The settings as they are saved and merged. Bets, indices and a plan are right only for their own
table and count, so every key that is not named here is part of the one `GAME`."""


class SavedPlan(NamedTuple):
    """A saved betting plan: the settings and bets that it was `made_for`, and its hourly figures.

    `bankroll`, `risk` and the betting options are the planner's inputs, so the real risk of ruin
    may exceed `risk`. `day` is the date of saving, as an ordinal. Casino sessions from that day on
    change the plan's bankroll. Those already logged by then (ids in `earlier_sessions`) do not.
    """

    made_for: "Settings"
    win_per_hour: float
    sd_per_hour: float
    rounds_per_hour: float
    bankroll: float
    risk: float
    spread: float | None = None
    chip: float | None = None
    two_hands_at: float | None = None
    enter_at: float | None = None
    day: float = 0
    earlier_sessions: tuple[int, ...] = ()
    miss_rate: float = 0
    slip_cost: float = 0

    @property
    def is_for_slips(self) -> bool:
        """Whether the plan allows for the person's mistakes, instead of assuming perfect play."""
        return bool(self.miss_rate or self.slip_cost)

    def risk_with(self, bankroll: float) -> float:
        return risk_of_ruin(self.win_per_hour, self.sd_per_hour, bankroll)

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "made_for": self.made_for.as_saved(),
            "risk_of_ruin": self.risk_with(self.bankroll),
        }

    @classmethod
    def from_json(cls, keys: dict[str, Any]) -> "SavedPlan":
        earlier = tuple(map(saved_count, keys.pop("earlier_sessions", ())))
        made_for = Settings.from_json(dict(keys.pop("made_for")))
        keys.pop("risk_of_ruin", None)  # it follows from the rest
        figures = {name: saved_number(it) for name, it in keys.items() if it is not None}
        return cls(made_for, **figures, earlier_sessions=earlier)


@dataclass(frozen=True)
class Settings:
    """A person's settings, as typed or saved. None means the default."""

    rules: Rules | None = None
    others: int | None = None
    buy_in: int | None = None
    count: str | None = None
    pace: str | None = None
    ramp: str | None = None
    indices: IndexSet | None = None
    estimate: str | None = None
    leave_at: int | Literal["never"] | None = None
    ace_side_count: float | None = None
    judge: str | None = None
    rounding: str | None = None
    start: int | None = None
    rounds_per_hour: int | None = None
    move_minutes: float | None = None
    plan: SavedPlan | None = None
    level: str | None = None
    trip_date: str | None = None
    currency: str | None = None
    usual_bet: int | None = None
    minutes: int | None = None
    hide_totals: bool | None = None

    def __post_init__(self) -> None:
        check_speed(self.others, self.rounds_per_hour, self.move_minutes)
        for key, (name, most) in _WHOLE_NUMBERS.items():
            if getattr(self, key) is not None:
                whole(getattr(self, key), name, 1, most)
        for value, choices, subject in (
            (self.pace, PACES, "the pace is"),
            (self.judge, JUDGES, "the coach judges by"),
            (self.level, LEVELS, "the level is"),
        ):
            if value not in (None, *choices):
                raise InputError(f"{subject} one of {', '.join(choices)}.")
        if self.count is not None:
            expect(self.count, str, "the count")
        as_counter(self.table, **self.counting)
        if self.trip_date is not None:
            date.fromisoformat(self.trip_date)
        if (sign := self.currency) is not None and not _is_a_currency(sign):
            raise InputError(f"a currency is a sign such as $, € or kr, not {quoted(sign)}.")

    @property
    def trip(self) -> date | None:
        return date.fromisoformat(self.trip_date) if self.trip_date else None

    @property
    def bet(self) -> int:
        """The usual bet, as near as the table's limits allow."""
        return usual_bet(self.table, self.usual_bet)

    @property
    def hourly_rounds(self) -> int:
        return self.rounds_per_hour or usual_speed(self.others)

    @property
    def table(self) -> Rules:
        return self.rules or Rules()

    @property
    def counting(self) -> dict[str, Any]:
        """The counting and betting settings, as keyword arguments for `as_counter`."""
        keys = ("count", "indices", "ramp", "estimate", "rounding", "start", "ace_side_count")
        leave_at = None if self.leave_at == NEVER else self.leave_at
        return {key: getattr(self, key) for key in keys} | {"leave_at": leave_at}

    @property
    def speed(self) -> dict[str, Any]:
        """The settings that decide the rounds per hour, as keyword arguments for a simulation."""
        return {key: getattr(self, key) for key in ("others", "rounds_per_hour", "move_minutes")}

    @property
    def options(self) -> dict[str, Any]:
        """The count and speed settings (no ramp), as keywords for `plan`, `trip` and `compare`."""
        return {key: value for key, value in self.counting.items() if key != "ramp"} | self.speed

    @property
    def personal(self) -> dict[str, Any]:
        """The settings that are about the person, and hold at any table."""
        return {key: getattr(self, key) for key in PERSONAL}

    @property
    def game(self) -> "Settings":
        """A copy with only the table, its speed, and how the person counts, bets and plays."""
        return Settings(rules=self.table, **self.counting, **self.speed)

    @property
    def flat(self) -> "Settings":
        """A copy with only the rules and the speed of play, for a player who does not count."""
        return Settings(rules=self.rules, **self.speed)

    @property
    def counter(self) -> CardCounter:
        return as_counter(self.table, **self.counting)

    @property
    def judged_by(self) -> str:
        return self.judge or CHART

    @property
    def seconds_a_move(self) -> float:
        return PACES[self.pace or USUAL_PACE]

    @property
    def chosen(self) -> dict[str, Any]:
        values = {key.name: getattr(self, key.name) for key in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def changed_since_the_plan(self) -> list[str]:
        """The names of the settings that changed since the betting plan was saved, outdating it."""
        if not self.plan:
            return []
        then = self.plan.made_for
        system = then.counter.system
        if system.counts_as(self.counter.system) and not system.is_balanced(then.table):
            then = then.overlaid(start=NOT_GIVEN if self.start is None else self.start)
        return [name for name, value in _game(self).items() if value != _game(then)[name]]

    def overlaid(self, **given: Any) -> "Settings":
        """Return a copy with the `given` settings replaced. `NOT_GIVEN` clears a setting.

        Bets and indices belong to one counting system, so a new system clears them, and a new
        starting count shifts them. A new number of players clears the rounds per hour.
        """
        given = {name: value for name, value in given.items() if value is not None}
        given = {name: None if value == NOT_GIVEN else value for name, value in given.items()}
        system, rules = self.counter.system, given.get("rules", self.rules) or Rules()
        if given.get("others", self.others) != self.others:
            given = {"rounds_per_hour": None} | given
        if "count" in given and not as_system(given["count"] or HI_LO.name).counts_as(system):
            given = (
                dict.fromkeys(("ramp", "indices", "leave_at", "ace_side_count", "start")) | given
            )
        elif system.is_balanced(rules):
            given = {"start": None} | given
        elif "start" in given:
            given = (
                self._moved_by(
                    replace(system, own_start=given["start"]).start(rules) - system.start(rules)
                )
                | given
            )
        return replace(self, **given)

    def _moved_by(self, points: Fraction) -> dict[str, Any]:
        """Return the ramp, indices and `leave_at` for a count that starts `points` higher."""
        counter, by = self.counter, round(points)
        return {
            "ramp": str(counter.ramp.shifted(by))
            if counter.ramp and counter.ramp.steps
            else self.ramp,
            "indices": self.indices.shifted(by) if self.indices else self.indices,
            "leave_at": self.leave_at if counter.leave_at is None else counter.leave_at + by,
        }

    def to_save(self) -> "Settings":
        """Return a copy to save, in which a `ramp` or `leave_at` that is turned off becomes None.

        Raise InputError if the buy-in is under the table's minimum bet.
        """
        if self.rules and self.buy_in and self.buy_in < least_stake(self.rules):
            raise InputError(
                f"a buy-in of {self.buy_in:,} is under the least bet, {least_stake(self.rules):,}."
            )
        ramp = None if self.ramp == NO_RAMP else self.ramp
        return replace(self, ramp=ramp, leave_at=self.counting["leave_at"])

    def as_json(self) -> dict[str, Any]:
        keys = {key.name: getattr(self, key.name) for key in fields(self)}
        keys["rules"] = None if self.rules is None else asdict(self.rules)
        keys["indices"] = None if self.indices is None else self.indices.as_json()
        keys["plan"] = None if self.plan is None else self.plan.as_json()
        return keys

    def as_saved(self) -> dict[str, Any]:
        """Return the settings that are not None, as a JSON-ready dict that `from_json` reads."""
        return {key: value for key, value in self.as_json().items() if value is not None}

    def group(self, name: str) -> dict[str, Any]:
        """Return a JSON-ready dict of the non-None settings in the group `name`, such as "game"."""
        keys = self.as_saved().items()
        return {key: value for key, value in keys if (key if key in GROUPS else GAME) == name}

    @classmethod
    def from_json(cls, keys: dict[str, Any]) -> "Settings":
        """Build settings from saved JSON. A rule that an older release lacked keeps its default."""
        if "rules" in keys:
            keys["rules"] = Rules().replace(**keys["rules"])
        if "indices" in keys:
            keys["indices"] = IndexSet.from_json(keys["indices"])
        if "plan" in keys:
            keys["plan"] = SavedPlan.from_json(dict(keys["plan"]))
        return cls(**keys)


def _is_a_currency(sign: str) -> bool:
    kinds = {unicodedata.category(character) for character in sign}
    return 0 < len(sign) <= _LONGEST_CURRENCY and kinds <= {"Sc", "Lu", "Ll", "Lo"}


def _game(settings: Settings) -> dict[str, object]:
    """Return the settings that a plan's figures depend on, keyed by the names shown to the user."""
    counter, table = settings.counter, settings.table
    minutes = MOVE_MINUTES if settings.move_minutes is None else settings.move_minutes
    return {
        "table": table.replace(side_bets=()),
        "other players": settings.others or 0,
        "speed": (settings.hourly_rounds, None if counter.leave_at is None else minutes),
        "count": (replace(counter.system, name=""), counter.estimate, counter.ace_side_count),
        "indices": counter.indices.at(table),
        "bets": (counter.ramp, counter.leave_at),
    }
