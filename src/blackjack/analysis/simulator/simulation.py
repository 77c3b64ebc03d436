"""A simulation from start to finish."""

import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from blackjack.analysis.charts.chart import Chart
from blackjack.analysis.counting.index_sets import IndexSetLike
from blackjack.analysis.counting.ramps import MOST_SPREAD, SCORE_SPREAD, Ramp, RampLike
from blackjack.analysis.counting.systems import FLOOR, HI_LO
from blackjack.analysis.simulator.bets import best_ramp
from blackjack.analysis.simulator.dealing import Dealing, dealing_key
from blackjack.analysis.simulator.loading import LOADER
from blackjack.analysis.simulator.result import Simulation
from blackjack.analysis.simulator.run_cache import RunCache
from blackjack.analysis.simulator.runner import Batches, Run, cores
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.statistics import summary
from blackjack.analysis.simulator.totals import ALL_COUNTS, Totals, hands_of
from blackjack.engine.rules import Rules, boxes_a_bet
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, above_zero, shown, whole

MOST_ROUNDS = 10**15
_MOST_THREADS = 256


def simulate(
    rules: Rules | str = "standard",
    rounds: int = 10_000_000,
    *,
    count: str | Sequence[float] | None = None,
    ramp: RampLike | None = None,
    spread: int = SCORE_SPREAD,
    deviations: bool = False,
    bankroll: float | None = None,
    chart: Chart | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    stop: threading.Event | None = None,
    indices: IndexSetLike | None = None,
    others: int | None = None,
    estimate: str = "exact",
    leave_at: int | None = None,
    ace_side_count: float = 0,
    raw: bool = False,
    rounding: str = FLOOR,
    start: int | None = None,
    rounds_per_hour: int | None = None,
    move_minutes: float | None = None,
    miss_rate: float | None = None,
) -> Simulation:
    """Simulate play from shuffled shoes, and return the expected value and other statistics.

    Play follows the strategy `chart`, or else basic strategy. `ramp` is the bet by count, such as
    {2: 2, 3: "2x4"}, or "best" for the best from 1 to `spread` units. Below the ramp, or with
    none, the bet is the table minimum. `deviations` plays all the count's indices, and `indices`
    only some. If a count is needed, the default is Hi-Lo. `miss_rate` is the chance of not counting
    a card. `raw` turns off variance reduction. `progress` is called with the rounds done, and
    setting `stop` ends the run early with the figures so far.
    """
    rules = as_rules(rules)
    run = checked_run(rounds, seed, threads, progress, stop)
    spread = whole(spread, "spread", 1, MOST_SPREAD)
    bankroll = None if bankroll is None else above_zero(bankroll, "the bankroll")
    wants_best = isinstance(ramp, str) and ramp == "best"
    scenario = Scenario.of(
        rules,
        chart,
        others,
        count=HI_LO.name if wants_best and count is None else count,
        indices=indices,
        deviations=deviations,
        ramp=None if wants_best else ramp,
        estimate=estimate,
        rounding=rounding,
        leave_at=leave_at,
        ace_side_count=ace_side_count,
        start=start,
        rounds_per_hour=rounds_per_hour,
        move_minutes=move_minutes,
        miss_rate=miss_rate,
    )
    if wants_best:
        return at_best_bets(scenario, spread, run, bankroll, raw=raw)
    return at_own_bets(scenario, run, bankroll, raw=raw)


def at_own_bets(
    scenario: Scenario, run: Run, bankroll: float | None = None, *, raw: bool = False
) -> Simulation:
    totals, done = play(scenario, run, raw=raw)
    steps = scenario.ramp if scenario.ramp.steps else None
    return summary(scenario, totals, steps, done, run.seed, bankroll)


def at_best_bets(
    scenario: Scenario, spread: int, run: Run, bankroll: float | None = None, *, raw: bool = False
) -> Simulation:
    """Simulate with the ramp of 1 to `spread` minimum bets that has the highest SCORE."""
    rules = scenario.rules
    scenario = replace(scenario, is_counted=True, bets=Ramp(lowest=rules.min_bet))
    totals, done = play(scenario, run, raw=raw)
    units = min(spread, rules.max_bet // rules.min_bet) if rules.max_bet else spread
    return summary(
        scenario, totals, best_ramp(totals, units, rules.min_bet), done, run.seed, bankroll
    )


def checked_run(
    rounds: int,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    stop: threading.Event | None = None,
    kept: RunCache | None = None,
) -> Run:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {shown(progress)}.")
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop must be a threading.Event, not {shown(stop)}.")
    return Run(
        whole(rounds, "rounds", 1, MOST_ROUNDS),
        secrets.randbits(32) if seed is None else whole(seed, "seed", 0),
        cores() if threads is None else whole(threads, "threads", 1, _MOST_THREADS),
        progress,
        stop,
        kept,
    )


def play(scenario: Scenario, run: Run, *, raw: bool = False) -> tuple[Totals, int]:
    """Run or resume a simulation. Return its results summed by count, and the rounds played."""
    LOADER.load_in_background()
    kept, key = run.kept or RunCache(), (dealing_key(scenario), raw)
    so_far = kept.runs.get((key, run.seed, run.rounds), _PartialRun)
    if so_far.rounds < run.rounds:
        dealing = kept.dealings.get(key, partial(Dealing, scenario, raw=raw))
        so_far.batches.play(dealing.play_chunk, run)
        if so_far.batches.rounds:
            so_far.totals = dealing.totals(np.array(so_far.batches.sums))
            so_far.rounds = so_far.batches.rounds
        if so_far.rounds == run.rounds:
            so_far.batches = Batches()  # only the totals are needed now
    boxes = hands_of(scenario.ramp) * boxes_a_bet(scenario.rules)
    return so_far.totals.less(scenario.slip_cost * boxes), so_far.rounds


class _PartialRun:
    """A simulation in progress: its `totals` after `rounds`, and the `batches` still added to."""

    def __init__(self) -> None:
        self.batches = Batches()
        self.totals = Totals(*np.zeros((3, 1, len(ALL_COUNTS))))
        self.rounds = 0
