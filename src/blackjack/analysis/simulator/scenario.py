"""What is simulated: a table, who is at it and how fast, and how the player counts and plays."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from blackjack.analysis.charts.chart import CellChart, Chart, as_chart
from blackjack.analysis.counting.counter import CardCounter, as_counter
from blackjack.analysis.counting.deviations import Deviations
from blackjack.analysis.counting.index_sets import ALL, NONE, why_no_indices
from blackjack.analysis.counting.ramps import Ramp, check_limits
from blackjack.analysis.counting.systems import System
from blackjack.engine.rules import Rules, boxes_a_bet
from blackjack.engine.seats import MOST_BOXES, most_bets
from blackjack.errors import InputError, number_in, whole, with_tip

ROUNDS_AN_HOUR, FASTEST = 100, 100_000
_SPEED_BY_OTHERS = 209, 139, 105, 84, 70, 60, 52
"""Rounds an hour, from Jim Kilby's Casino Operations Management."""
MOVE_MINUTES, LONGEST_MOVE = 5, 600


@dataclass(frozen=True)
class Scenario:
    """The game and the player to simulate. `others` (the number of other players) and
    `rounds_per_hour` are None if not given. `move_minutes` is the time to go to a fresh shoe.

    `bets`, if set, overrides the counter's ramp during a search for the best bets. It fixes the
    number of hands at each count. Its bet sizes have no effect on the cards dealt.

    `miss_rate` is the chance that a seen card is left out of the running count. `slip_cost` is what
    the player's other mistakes lose, as a share of what is bet.
    """

    rules: Rules
    counter: CardCounter
    is_counted: bool = True
    others: int | None = None
    chart: CellChart | None = None
    rounds_per_hour: int | None = None
    move_minutes: float = MOVE_MINUTES
    bets: Ramp | None = None
    miss_rate: float = 0
    slip_cost: float = 0

    def __post_init__(self) -> None:
        number_in(self.miss_rate, "the miss rate", 0, 1)
        number_in(self.slip_cost, "the cost of slips", 0, 1)
        check_speed(self.others, self.rounds_per_hour, self.move_minutes)
        check_limits(self.ramp, self.rules)
        if self.seated + self.ramp.most_hands > most_bets(self.rules):
            each = ", at two boxes each" if self.rules.switch else ""
            raise InputError(
                f"a table has {MOST_BOXES} boxes, which is too few for {self.seated} others "
                f"and {self.ramp.most_hands} hands{each}."
            )
        if self.counter.indices and (reason := why_no_indices(self.rules)):
            raise with_tip(InputError(reason), "Give --indices none.")
        self.counter.check_leave_at(self.rules)

    @classmethod
    def of(
        cls,
        rules: Rules,
        chart: Chart | None = None,
        others: int | None = None,
        *,
        deviations: bool = False,
        rounds_per_hour: int | None = None,
        move_minutes: float | None = None,
        miss_rate: float | None = None,
        **counting: Any,
    ) -> "Scenario":
        """Build a game and player to simulate. `counting` takes the keywords of `as_counter`. With
        no `ramp` the bets are flat, with no `indices` play is by the chart, and by default nobody
        counts cards."""
        if counting.get("indices") is None:
            counting["indices"] = ALL if deviations else NONE
        counter = as_counter(rules, **counting)
        has_steps = bool(counter.ramp and counter.ramp.steps)
        has_habits = bool(counter.ace_side_count or miss_rate) or counter.leave_at is not None
        is_named = counting.get("count") is not None
        return cls(
            rules,
            counter,
            is_counted=is_named or has_steps or has_habits or bool(counter.indices),
            others=others,
            chart=None if chart is None else as_chart(chart),
            rounds_per_hour=rounds_per_hour,
            move_minutes=MOVE_MINUTES if move_minutes is None else move_minutes,
            miss_rate=0 if miss_rate is None else miss_rate,
        )

    def with_bets(self, ramp: Ramp) -> "Scenario":
        counter = replace(self.counter, ramp=ramp)
        return replace(self, counter=counter, is_counted=self.is_counted or bool(ramp.steps))

    @property
    def has_slips(self) -> bool:
        return bool(self.miss_rate or self.slip_cost)

    @property
    def flawless(self) -> "Scenario":
        """This scenario for a player who misses no cards and makes no other mistakes."""
        return replace(self, miss_rate=0, slip_cost=0)

    @property
    def seated(self) -> int:
        """The number of other players."""
        return self.others or 0

    @property
    def speed(self) -> int:
        """The rounds that the table deals in an hour."""
        return usual_speed(self.others) if self.rounds_per_hour is None else self.rounds_per_hour

    def rounds_an_hour(self, shoes_left: float) -> float:
        """The rounds an hour, allowing for changing tables `shoes_left` times per round."""
        return self.speed / (1 + self.speed * shoes_left * self.move_minutes / 60)

    @property
    def system(self) -> System | None:
        return self.counter.system if self.is_counted else None

    @cached_property
    def ramp(self) -> Ramp:
        return self.bets or self.counter.ramp or Ramp(lowest=self.rules.min_bet)

    @cached_property
    def strategy(self) -> Deviations:
        return self.counter.strategy(self.rules, self.chart)

    def boxes_at(self, count: int) -> int:
        """How many boxes the player is dealt at a count. If the player sits out with nobody else at
        the table, the round is dealt as if it were played."""
        return boxes_a_bet(self.rules) * (self.ramp.at(count).hands or (0 if self.others else 1))


def usual_speed(others: int | None) -> int:
    """The rounds that a table deals in an hour. `others` is None if it is not known."""
    return ROUNDS_AN_HOUR if others is None else _SPEED_BY_OTHERS[others]


def check_speed(others: int | None, rounds_per_hour: int | None, minutes: float | None) -> None:
    if others is not None:
        whole(others, "others", 0, MOST_BOXES - 1)
    if rounds_per_hour is not None:
        whole(rounds_per_hour, "the rounds an hour", 1, FASTEST)
    if minutes is not None:
        number_in(minutes, "the minutes for a move", 0, LONGEST_MOVE)
