"""What a person has chosen, and what that comes to. Every front end resolves it here."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, NamedTuple

from blackjack.coach.verdicts import CHART, JUDGES
from blackjack.counting.counter import CardCounter, as_counter
from blackjack.counting.index_sets import IndexSet
from blackjack.counting.ramps import NO_RAMP
from blackjack.counting.systems import as_system
from blackjack.engine.rules import Rules
from blackjack.engine.seats import MOST_BOXES, least_stake
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError, expect, whole
from blackjack.store.values import saved_count, saved_number

FIRST_BANKROLL = 100
NEVER: Literal["never"] = "never"
PACES = {"slow": 1.5, "normal": 0.7, "fast": 0.25, "instant": 0.0}
"""The seconds that a computer player takes over a move."""
USUAL_PACE = "normal"
GAME = "game"
GROUPS = (GAME, "others", "buy_in", "pace", "judge")
"""The settings as they are saved and merged. Bets, indices and a plan are right only for their own
table and count, so every key that is not named here is part of the one `GAME`."""


class SavedPlan(NamedTuple):
    """What the saved bets were found to bring, and the `bankroll` and `risk` that they are for.

    It was saved on a `day`, as an ordinal. Only sessions from that day on change its bankroll, so
    an old log that is taken in does not. Nor do the `earlier_sessions`, which are the ids of those
    from that day on that were logged already.
    """

    win_per_hour: float
    sd_per_hour: float
    rounds_per_hour: float
    bankroll: float
    risk: float
    day: float = 0
    earlier_sessions: tuple[int, ...] = ()


@dataclass(frozen=True)
class Settings:
    """As they were typed or saved. None is what is left as it comes."""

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
    plan: SavedPlan | None = None

    def __post_init__(self) -> None:
        if self.others is not None:
            whole(self.others, "the computer players", 0, MOST_BOXES - 1)
        if self.buy_in is not None:
            whole(self.buy_in, "the buy-in", 1, MOST_TOKENS)
        if self.count is not None:
            expect(self.count, str, "the count")
        if self.pace not in (None, *PACES):
            raise InputError(f"the pace is one of {', '.join(PACES)}.")
        if self.judge not in (None, *JUDGES):
            raise InputError(f"the coach judges by one of {', '.join(JUDGES)}.")
        as_counter(self.table, **self.counting)

    @property
    def table(self) -> Rules:
        return self.rules or Rules()

    @property
    def counting(self) -> dict[str, Any]:
        """The arguments of `as_counter`."""
        keys = ("count", "indices", "ramp", "estimate", "rounding", "ace_side_count")
        leave_at = None if self.leave_at == NEVER else self.leave_at
        return {key: getattr(self, key) for key in keys} | {"leave_at": leave_at}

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

    def overlaid(self, **given: Any) -> "Settings":
        """With what is given in their place. Bets and indices are in the terms of one count, so
        another count goes without them. A plan's figures go once its game is changed."""
        given = {name: value for name, value in given.items() if value is not None}
        if "count" in given and not as_system(given["count"]).counts_as(self.counter.system):
            given = dict.fromkeys(("ramp", "indices", "leave_at", "ace_side_count")) | given
        changed = replace(self, **given)
        if "plan" not in given and changed.plan and _game(changed) != _game(self):
            return replace(changed, plan=None)
        return changed

    def to_save(self) -> "Settings":
        """Without the words that only undo a setting, if they all go with each other."""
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
        keys["plan"] = None if self.plan is None else self.plan._asdict()
        return keys

    def group(self, name: str) -> dict[str, Any]:
        """The keys that are set in one of the `GROUPS`, as JSON."""
        return {
            key: value
            for key, value in self.as_json().items()
            if value is not None and (key if key in GROUPS else GAME) == name
        }

    @classmethod
    def from_json(cls, keys: dict[str, Any]) -> "Settings":
        """A rule that an older release did not have keeps its default, which changes nothing."""
        if "rules" in keys:
            keys["rules"] = Rules().replace(**keys["rules"])
        if "indices" in keys:
            keys["indices"] = IndexSet.from_json(keys["indices"])
        if "plan" in keys:
            plan = dict(keys["plan"])
            earlier = tuple(map(saved_count, plan.pop("earlier_sessions", ())))
            figures = {name: saved_number(value) for name, value in plan.items()}
            keys["plan"] = SavedPlan(**figures, earlier_sessions=earlier)
        return cls(**keys)


def _game(settings: Settings) -> object:
    """All that a plan's figures go by."""
    return settings.table, settings.others or 0, settings.counter
