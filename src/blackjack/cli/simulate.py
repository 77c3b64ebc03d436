import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path

import click

from blackjack import Rules
from blackjack.cli.file_options import chart_option
from blackjack.cli.options import (
    INTERRUPTED,
    count_option,
    examples,
    json_option,
    seed_option,
    whole_number,
)
from blackjack.cli.output import announce_compiling, print_json, users_chart
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, rule_options
from blackjack.engine.amounts import read_amount
from blackjack.errors import quoted

_POWERS = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9}


def _read_rounds(_context: click.Context, _option: click.Parameter, text: str) -> int:
    number = r"(\d{1,3}(?:[,_ ]\d{3}){1,6}|\d{1,20}(?:\.\d{1,20})?)(e\+?\d\d?)? ?([kmbg]?)"
    if found := re.fullmatch(number, text.strip().lower()):
        rounds = Decimal(re.sub("[,_ ]", "", found[1]) + (found[2] or "")).scaleb(_POWERS[found[3]])
        if rounds >= 1 and rounds == int(rounds):
            return int(rounds)
    raise click.BadParameter(f"{quoted(text)} is not a whole number like 1,000,000, 500M or 1e9.")


def _read_units(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> float | None:
    if text is None:
        return None
    try:
        return float(read_amount(text) or text)
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is not a number like 500 or 20,000.") from None


@click.command(
    cls=TableCommand,
    epilog=examples(
        'simulate --count hi-lo --ramp "2:2,3:4,4:6,5:8"',
        "simulate --rounds 1e9 --ramp best --deviations --bankroll 1000",
    ),
)
@click.option(
    "--rounds",
    default="100M",
    show_default=True,
    callback=_read_rounds,
    metavar="N",
    help="Such as 1,000,000, 500M or 1e9.",
)
@count_option("none, but hi-lo for a ramp or deviations")
@click.option(
    "--ramp",
    metavar="STEPS|best",
    help='Bets as count:units, from that count up, such as "2:2,3:4". Below the first it is 1; '
    "a bet of 0 watches the round. The count is hi-lo unless you name one.",
)
@click.option("--spread", type=int, metavar="N", help="The top bet for --ramp best.  [default: 8]")
@click.option("--deviations", is_flag=True, help="Play the count's indices, and insure by it.")
@click.option(
    "--bankroll", callback=_read_units, metavar="UNITS", help="Work out the risk of ruin."
)
@click.option(
    "--rounds-per-hour",
    **whole_number(1, 100_000),
    default=100,
    show_default=True,
)
@chart_option("Play your own chart.")
@seed_option
@click.option("--threads", type=int, metavar="N", help="[default: one for each core]")
@json_option
@rule_options()
def simulate(
    rounds: int,
    count: str | None,
    ramp: str | None,
    spread: int | None,
    deviations: bool,
    bankroll: float | None,
    rounds_per_hour: int,
    chart_files: tuple[Path, ...],
    seed: int | None,
    threads: int | None,
    as_json: bool,
    rules: Rules,
) -> None:
    """Deal real shoes, with counting and a bet ramp."""
    ramp = ramp if ramp is None else ramp.strip().lower()
    if spread is not None and ramp != "best":
        raise click.UsageError("--spread goes with --ramp best.")
    if ramp is not None or deviations:
        count = chosen().take("count", count, None)
    announce_settings()
    announce_compiling()
    chart = users_chart(chart_files, rules, as_json=as_json) if chart_files else None

    import blackjack

    with _watching(rounds) as (progress, stop):
        result = blackjack.simulate(
            rules,
            rounds,
            count=count,
            ramp=ramp,
            spread=8 if spread is None else spread,
            deviations=deviations,
            bankroll=bankroll,
            chart=chart,
            seed=seed,
            threads=threads,
            progress=progress,
            stop=stop,
        )
    if stop.is_set():
        print(f"Stopped after {result.rounds:,} of {rounds:,} rounds.", file=sys.stderr)
    if as_json:
        print_json(asdict(result))
    else:
        from blackjack.counting.ramps import ramp_text
        from blackjack.counting.systems import as_system, tags_text
        from blackjack.reports.console import show
        from blackjack.reports.simulation import report
        from blackjack.wording.rules import heading

        system = as_system(count or "hi-lo")
        play = "your chart" if chart else "the best chart"
        play += ", with all of the count's indices" if deviations else ""
        play += f".\n{tags_text(system, rules.decks)}" if result.by_count else ""
        bets = f"{ramp_text(result.ramp)} ({system.count_name}:units)" if result.ramp else "flat"
        show(
            f"{heading(rules)}.\n"
            f"{result.rounds:,} rounds, {rules.penetration:.0%} penetration, seed {result.seed}.\n"
            f"Play: {play}.\n{'Best ramp' if ramp == 'best' else 'Bets'}: {bets}.",
            *report(result, bankroll, rounds_per_hour, system.count_name),
        )
    if stop.is_set():
        click.get_current_context().exit(INTERRUPTED)


@contextmanager
def _watching(rounds: int) -> Iterator[tuple[Callable[[int], None], threading.Event]]:
    """A progress bar on a terminal. Once rounds are being played, Ctrl-C stops and keeps them."""
    from rich.progress import Progress

    from blackjack.reports.console import console

    stop, before = threading.Event(), signal.getsignal(signal.SIGINT)
    bar = Progress(console=console(stderr=True), transient=True, auto_refresh=False)
    task = bar.add_task(f"{rounds:,} rounds", total=rounds)

    def progress(done: int) -> None:
        if done and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, lambda *_: stop.set())
        if done and sys.stderr.isatty():
            bar.start()
            bar.update(task, completed=done, refresh=True)

    try:
        yield progress, stop
    finally:
        if bar.live.is_started:
            bar.stop()
        if signal.getsignal(signal.SIGINT) is not before:
            signal.signal(signal.SIGINT, before)
