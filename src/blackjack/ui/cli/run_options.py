"""What the commands that simulate have in common: the game's options, and watching the run."""

import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from blackjack.analysis.counting.index_sets import ALL
from blackjack.analysis.counting.ramps import MOST_BET
from blackjack.analysis.planning.defaults import RISK
from blackjack.analysis.simulator.scenario import FASTEST, MOVE_MINUTES, usual_speed
from blackjack.engine.amounts import read_amount, read_share
from blackjack.engine.rules import Rules
from blackjack.engine.seats import MOST_BOXES
from blackjack.errors import quoted
from blackjack.training.store.settings import NOT_GIVEN, Settings
from blackjack.training.store.slips import OwnSlips, own_slips
from blackjack.ui.cli.counter_options import (
    a_count,
    ace_side_count_option,
    estimate_option,
    indices_option,
    leave_at_option,
    rounding_option,
    start_option,
)
from blackjack.ui.cli.file_options import chart_option
from blackjack.ui.cli.options import (
    INTERRUPTED,
    Command,
    all_of,
    json_option,
    others_option,
    seed_option,
    whole_number,
)
from blackjack.ui.cli.output import announce_compiling, print_json, users_chart
from blackjack.ui.cli.table_options import MINE, preferences
from blackjack.ui.plain.lines import show

if TYPE_CHECKING:
    from blackjack import Comparison, Plan, Trip
    from blackjack.analysis.charts.chart import CellChart
    from blackjack.analysis.simulator.runner import Run

_POWERS = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9}
_MOST_MONEY = 1e15


def _read_rounds(text: str) -> int:
    number = r"(\d{1,3}(?:[,_ ]\d{3}){1,6}|\d{1,20}(?:\.\d{1,20})?)(e\+?\d\d?)? ?([kmbg]?)"
    if match := re.fullmatch(number, text.strip().lower()):
        rounds = Decimal(re.sub("[,_ ]", "", match[1]) + (match[2] or "")).scaleb(_POWERS[match[3]])
        if rounds >= 1 and rounds == int(rounds):
            return int(rounds)
    raise click.BadParameter(f"{quoted(text)} is not a whole number like 1,000,000, 500M or 1e9.")


def read_number(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    """Parse a number that is not money, such as hours."""
    if text is None:
        return None
    try:
        return float(re.sub(r"(?<=\d),(?=\d{3}$)", "", text.strip()).replace(",", "."))
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is not a number like 4 or 2.5.") from None


def read_money(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    amount = read_amount(text)
    if amount is None or not 0.01 <= amount <= _MOST_MONEY:
        raise click.BadParameter(f"{quoted(text)} is not an amount above 0, like 500 or 20,000.")
    return float(amount)


def _read_risk(_context: click.Context, _option: click.Parameter, text: str) -> float:
    """Parse a risk as a fraction. A bare number from 1 up is a percentage."""
    risk = read_share(text) or 0
    if risk >= 1 and "%" not in text:
        risk /= 100
    if not 1e-9 <= risk < 1:
        raise click.BadParameter(f"{quoted(text)} is not a risk between 0 and 100%, like 2%.")
    return risk


def _read_miss_rate(text: str) -> float | str:
    rate = read_share(text)
    if text.lower() != MINE and not (rate is not None and 0 <= rate <= 1):
        raise click.BadParameter(f"{quoted(text)} is not a share like 0.05 or 5%, or {MINE}.")
    return MINE if rate is None else rate


def miss_rate_option(more: str = "", *, multiple: bool = False) -> Callable[[Command], Command]:
    """Return the `--miss-rate` option. `more` is added to its help."""

    def read(_context: click.Context, _option: click.Parameter, given: Any) -> Any:
        if multiple:
            return tuple(map(_read_miss_rate, given))
        return None if given is None else _read_miss_rate(given)

    return click.option(
        "--miss-rate",
        multiple=multiple,
        callback=read,
        metavar=f"P|{MINE}",
        help="The share of cards that you leave out of the count, or what your checkouts and "
        f"drills show. {more}",
    )


def my_slips(settings: Settings) -> OwnSlips:
    """Return the user's rate of missed cards and cost of other errors, from counting practice."""
    return own_slips(preferences().whose(), settings.counter.system)


def my_known_slips(settings: Settings) -> OwnSlips:
    """Return the user's measured error rates, and print the share of cards that they miscount.

    Raise `InputError` if they have practised too little for that share to be known.
    """
    system = settings.counter.system
    slips = my_slips(settings).known(system)
    print(f"{system.title}: {slips.rate}", file=sys.stderr)
    return slips


def miss_rate_of(given: float | str | None, settings: Settings) -> float | None:
    """Return `--miss-rate`, the share of cards left uncounted. "mine" gives the measured rate."""
    return my_known_slips(settings).rate.likely if isinstance(given, str) else given


def rounds_option(default: str) -> Callable[[Command], Command]:
    """Return the `--rounds` option, which is None if not given. `default` is only for the help."""
    return click.option(
        "--rounds",
        callback=lambda _context, _option, text: None if text is None else _read_rounds(text),
        metavar="N",
        help=f"To simulate, such as 1,000,000, 500M or 1e9.  [default: {default}]",
    )


def risk_option(purpose: str) -> Callable[[Command], Command]:
    return click.option(
        "--risk",
        default=f"{RISK:.0%}",
        show_default=True,
        callback=_read_risk,
        metavar="N%",
        help=purpose,
    )


speed_option = click.option(
    "--rounds-per-hour",
    **whole_number(1, FASTEST, or_else=NOT_GIVEN),
    help=f"[default: by --others, from {usual_speed(0)} alone to {usual_speed(MOST_BOXES - 1)}, "
    f"or {usual_speed(None)} if that is not given]",
)
move_option = click.option(
    "--move-minutes",
    callback=read_number,
    metavar="N",
    help=f"What going to a fresh shoe takes, with --leave-at.  [default: {MOVE_MINUTES}]",
)
AIM_NAMES = ("risk", "chip", "two_hands_at", "enter_at")
aim_options = all_of(
    risk_option("The most chance of ever losing the bankroll."),
    click.option(
        "--chip",
        **whole_number(1, MOST_BET),
        help="Bets go in steps of this.  [default: 5 if the minimum does, else 1]",
    ),
    click.option("--two-hands-at", **a_count("Play two hands from this count up.")),
    click.option("--enter-at", **a_count("Only watch until this count.")),
)
game_options_but_others = all_of(
    click.option("--deviations", is_flag=True, help="Play all the count's indices, and insure."),
    indices_option,
    estimate_option,
    rounding_option,
    start_option,
    leave_at_option,
    ace_side_count_option,
    chart_option("Play your own chart."),
    speed_option,
    move_option,
    seed_option,
    click.option("--threads", type=int, metavar="N", help="[default: one for each core]"),
    json_option,
)
game_options = all_of(others_option, game_options_but_others)


class RunOptions(NamedTuple):
    """The options of a simulating command, such as `--seed`, that are not saved as settings."""

    deviations: bool
    chart_files: tuple[Path, ...]
    seed: int | None
    threads: int | None
    as_json: bool

    @classmethod
    def pop_from(cls, given: dict[str, Any]) -> "RunOptions":
        """Build a `RunOptions` by popping its fields from `given`, a command's parsed options."""
        options = cls(*(given.pop(name) for name in cls._fields))
        if options.deviations:
            if given["indices"] is not None:
                raise click.UsageError("--deviations is the same as --indices all. Give only one.")
            given["indices"] = ALL
        return options

    def chart(self, rules: Rules) -> "CellChart | None":
        announce_compiling()
        return (
            users_chart(self.chart_files, rules, as_json=self.as_json) if self.chart_files else None
        )

    @contextmanager
    def watching(self, rounds: int, runs: int = 1) -> Iterator["Run"]:
        """Show a progress bar for a simulation, and yield its `Run` (rounds, seed and so on).

        Once the simulation has begun, Ctrl-C stops it early and keeps its results.
        """
        from rich.progress import Progress

        from blackjack.analysis.simulator.simulation import checked_run
        from blackjack.report.terminal import console

        stop, before = threading.Event(), signal.getsignal(signal.SIGINT)
        bar = Progress(console=console(stderr=True), transient=True, auto_refresh=False)
        task = bar.add_task(f"{runs * rounds:,} rounds", total=runs * rounds)

        def progress(done: int) -> None:
            if done and threading.current_thread() is threading.main_thread():
                signal.signal(signal.SIGINT, lambda *_: stop.set())
            if done and sys.stderr.isatty():
                bar.start()
                bar.update(task, completed=done, refresh=True)

        try:
            yield checked_run(rounds, self.seed, self.threads, progress, stop)
        finally:
            if bar.live.is_started:
                bar.stop()
            if signal.getsignal(signal.SIGINT) is not before:
                signal.signal(signal.SIGINT, before)


def end_if_stopped(run: "Run", done: int | None = None) -> None:
    """If Ctrl-C stopped the simulation, say so and exit. Call it after printing partial results."""
    if run.is_stopped:
        after = "early" if done is None else f"after {done:,} of {run.rounds:,} rounds"
        print(f"Stopped {after}.", file=sys.stderr)
        click.get_current_context().exit(INTERRUPTED)


def run_arguments(run: "Run") -> dict[str, Any]:
    """Return a simulation's `seed`, `threads`, `progress` and `stop` as keyword arguments."""
    return {name: getattr(run, name) for name in ("seed", "threads", "progress", "stop")}


def print_result(result: "Plan | Trip | Comparison", *, as_json: bool) -> None:
    if as_json:
        print_json(asdict(result))
    else:
        show(*result.report())
