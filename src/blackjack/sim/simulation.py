"""A simulation from start to finish."""

import secrets
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from numbers import Real

from blackjack.charts.best import solve
from blackjack.charts.chart import Chart, as_chart
from blackjack.counting.deviations import NO_INDICES, Deviations
from blackjack.counting.index_cache import indices_for
from blackjack.counting.ramps import MOST_UNITS, as_ramp
from blackjack.counting.systems import as_system
from blackjack.engine.rules import Rules
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, shown, whole
from blackjack.sim import runner
from blackjack.sim.bets import best_ramp
from blackjack.sim.game import build_game
from blackjack.sim.payouts import outcome_values
from blackjack.sim.statistics import Simulation, Totals

MOST_ROUNDS = 10**15
_MOST_THREADS = 256


def simulate(
    rules: Rules | str = "standard",
    rounds: int = 10_000_000,
    *,
    count: str | Sequence[float] | None = None,
    ramp: str | Mapping[int, float] | None = None,
    spread: int = 8,
    deviations: bool = False,
    bankroll: float | None = None,
    chart: Chart | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    stop: threading.Event | None = None,
) -> Simulation:
    """Deal real shoes and play them by the best chart, or by `chart`.

    `ramp` is units by count, or "best" for the best from 1 to `spread`. A ramp or deviations
    without a `count` use Hi-Lo. `progress` is told the rounds done, and setting `stop` ends the
    run early with the figures so far.
    """
    rules = as_rules(rules)
    rounds = whole(rounds, "rounds", 1, MOST_ROUNDS)
    spread = whole(spread, "spread", 1, MOST_UNITS)
    seed = secrets.randbits(32) if seed is None else whole(seed, "seed", 0)
    threads = runner.cores() if threads is None else whole(threads, "threads", 1, _MOST_THREADS)
    if bankroll is not None and not (
        isinstance(bankroll, Real) and 0 < bankroll < sys.float_info.max
    ):
        raise InputError(f"the bankroll must be a number of units above 0, not {shown(bankroll)}.")
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {shown(progress)}.")
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop must be a threading.Event, not {shown(stop)}.")
    wants_best = isinstance(ramp, str) and ramp == "best"
    steps = None if ramp is None or wants_best else as_ramp(ramp)
    if count is None and (ramp is not None or deviations):
        count = "hi-lo"
    system = None if count is None else as_system(count)

    played = solve(rules).chart if chart is None else as_chart(chart)
    indices = indices_for(rules, system) if system and deviations else NO_INDICES
    game = build_game(rules, Deviations(played, indices), system)
    totals = Totals(runner.run(game, rounds, seed, threads, progress, stop), outcome_values(rules))
    if wants_best:
        steps = best_ramp(totals.rounds.sum(0), totals.wins.sum(0), totals.squares.sum(0), spread)
    return totals.summary(seed, steps, bankroll, counted=system is not None)
