import sys
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import blackjack
from blackjack import Rules
from blackjack.analysis.counting.ramps import NO_RAMP, SCORE_SPREAD, ramp_warning
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.tokens import Tokens
from blackjack.files.writing import Output
from blackjack.training.store.log import log_line
from blackjack.ui.cli.counter_options import count_option, ramp_option
from blackjack.ui.cli.file_options import FILE, files_read
from blackjack.ui.cli.options import examples
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.run_options import (
    RunOptions,
    end_if_stopped,
    game_options,
    miss_rate_of,
    miss_rate_option,
    read_money,
    rounds_option,
    run_arguments,
)
from blackjack.ui.cli.table_options import (
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
)
from blackjack.ui.plain.lines import show

if TYPE_CHECKING:
    from blackjack.analysis.simulator.runner import Run

_ROUNDS, _ROUNDS_LOGGED, _MOST_LOGGED = 100_000_000, 10_000, 1_000_000


@click.command(
    cls=TableCommand,
    epilog=examples(
        'simulate --count hi-lo --ramp "2:2,3:4,4:6,5:8"',
        'simulate --min-bet 15 --ramp "1:30,2:2x45" --others 3 --indices i18 --estimate half',
        "simulate --ramp best --deviations --bankroll 1000",
    ),
)
@rounds_option(f"{_ROUNDS:,}")
@count_option("none, but hi-lo where one is needed")
@ramp_option("Your bets, or best for the best of a spread.", "STEPS|best")
@click.option(
    "--spread",
    type=int,
    metavar="N",
    help=f"The top bet for --ramp best.  [default: {SCORE_SPREAD}]",
)
@click.option("--bankroll", callback=read_money, metavar="N", help="Work out the risk of ruin.")
@click.option("--raw", is_flag=True, help="Give the plain average, with the luck left in.")
@click.option(
    "--log",
    type=FILE,
    metavar="FILE",
    help=f"With --raw, write a line of JSON for each round: {_ROUNDS_LOGGED:,} unless you say.",
)
@miss_rate_option()
@game_options
@rule_options()
def simulate(
    rounds: int | None,
    spread: int | None,
    bankroll: float | None,
    raw: bool,
    log: Path | None,
    miss_rate: float | str | None,
    rules: Rules,
    **given: Any,
) -> None:
    """Deal real shoes, with counting and a bet ramp."""
    options = RunOptions.pop_from(given)
    wants_best = given["ramp"] == "best"
    if spread is not None and not wants_best:
        raise click.UsageError("--spread goes with --ramp best.")
    rounds = rounds or (_ROUNDS_LOGGED if log else _ROUNDS)
    if log and (wants_best or not raw or rounds > _MOST_LOGGED):
        raise click.UsageError(
            f"--log goes with --raw, bets of your own, and {_MOST_LOGGED:,} rounds at most."
        )
    if log and miss_rate:
        raise click.UsageError("--log replays the rounds without slips, so give no --miss-rate.")
    settings = preferences().take(rules, **(given | {"ramp": NO_RAMP} if wants_best else given))
    chart = options.chart(rules)
    game: dict[str, Any] = settings.options | {"miss_rate": miss_rate_of(miss_rate, settings)}
    scenario = Scenario.of(rules, chart, ramp=settings.ramp, **game)
    if doubt := ramp_warning(scenario.ramp):
        print(doubt, file=sys.stderr)
    file = Output(log, files_read()) if log else None
    announce_settings()
    with options.watching(rounds) as run:
        result = blackjack.simulate(
            rules,
            run.rounds,
            ramp="best" if wants_best else settings.ramp,
            spread=SCORE_SPREAD if spread is None else spread,
            bankroll=bankroll,
            raw=raw,
            chart=chart,
            **game | run_arguments(run),
        )
    if file:
        _write_log(file, scenario, run, result.rounds)
    if options.as_json:
        print_json(asdict(result))
    else:
        from blackjack.analysis.simulator.report import report

        scenario = replace(scenario, is_counted=scenario.is_counted or wants_best)
        show(*report(result, scenario, bankroll, raw=raw, is_best=wants_best))
    end_if_stopped(run, result.rounds)


def _write_log(file: Output, scenario: Scenario, run: "Run", rounds: int) -> None:
    """Write each round as a line of JSON, whose `bankroll` is the net win so far."""
    from blackjack.analysis.simulator.replay import replay

    file.write("")
    won: Tokens = 0
    for result, moves, count in islice(replay(scenario, run), rounds):
        won += result.net
        file.append(log_line(result, moves, won, count=count))
    file.close()
