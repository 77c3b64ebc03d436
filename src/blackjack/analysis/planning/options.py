"""The keyword arguments that `plan`, `trip` and `compare` share, and their checking."""

import threading
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, TypedDict

from blackjack.analysis.charts.chart import Chart
from blackjack.analysis.counting.index_sets import IndexSetLike
from blackjack.analysis.counting.ramps import RampLike
from blackjack.analysis.simulator.run_cache import RunCache
from blackjack.analysis.simulator.runner import Run
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.simulation import checked_run
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, shown, unknown


class RunOptions(TypedDict, total=False):
    """Keyword arguments for how a simulation runs, such as its seed and threads. See `Run`."""

    seed: int | None
    threads: int | None
    progress: Callable[[int], object] | None
    stop: threading.Event | None
    kept: RunCache | None


class TableOptions(RunOptions, total=False):
    """Keyword arguments for how the player counts and plays, and how fast. They mirror the
    command-line options, and None means not given."""

    indices: IndexSetLike | None
    deviations: bool
    estimate: str | None
    rounding: str | None
    start: int | None
    leave_at: int | None
    ace_side_count: float | None
    chart: Chart | None
    rounds_per_hour: int | None
    move_minutes: float | None


class GameOptions(TableOptions, total=False):
    count: str | Sequence[float] | None
    others: int | None
    miss_rate: float | None


def scenario_of(
    rules: Rules | str, options: Mapping[str, Any], ramp: RampLike | None = None
) -> Scenario:
    for name in options.keys() - GameOptions.__annotations__:
        raise unknown("keyword", name, GameOptions.__annotations__)
    game = {
        name: value for name, value in options.items() if name not in RunOptions.__annotations__
    }
    return Scenario.of(as_rules(rules), ramp=ramp, **game)


def run_of(rounds: int, options: Mapping[str, Any]) -> Run:
    return checked_run(rounds, **{name: options.get(name) for name in RunOptions.__annotations__})


def as_risk(value: object) -> float:
    if not isinstance(value, Real) or not 1e-9 <= float(value) < 1:
        raise InputError(f"the risk is a share between 0 and 1, like 0.02, not {shown(value)}.")
    return float(value)
