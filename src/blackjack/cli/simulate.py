import sys
from dataclasses import asdict, replace
from typing import Any

import click

import blackjack
from blackjack import Rules
from blackjack.cli.counter_options import (
    count_option,
    ramp_option,
)
from blackjack.cli.options import examples
from blackjack.cli.output import print_json
from blackjack.cli.run_options import (
    RunOptions,
    end_if_stopped,
    game_options,
    read_money,
    rounds_option,
    running,
)
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, rule_options
from blackjack.counting.ramps import NO_RAMP, SCORE_SPREAD, doubt_about
from blackjack.sim.scenario import Scenario

_ROUNDS = 100_000_000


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
@game_options
@rule_options()
def simulate(
    rounds: int | None,
    spread: int | None,
    bankroll: float | None,
    raw: bool,
    rules: Rules,
    **given: Any,
) -> None:
    """Deal real shoes, with counting and a bet ramp."""
    options = RunOptions.out_of(given)
    wants_best = given["ramp"] == "best"
    if spread is not None and not wants_best:
        raise click.UsageError("--spread goes with --ramp best.")
    settings = chosen().take(rules, **(given | {"ramp": NO_RAMP} if wants_best else given))
    chart = options.chart(rules)
    scenario = Scenario.of(rules, chart, ramp=settings.ramp, **settings.options)
    if doubt := doubt_about(scenario.ramp):
        print(doubt, file=sys.stderr)
    announce_settings()
    with options.watching(rounds or _ROUNDS) as run:
        result = blackjack.simulate(
            rules,
            run.rounds,
            ramp="best" if wants_best else settings.ramp,
            spread=SCORE_SPREAD if spread is None else spread,
            bankroll=bankroll,
            raw=raw,
            chart=chart,
            **settings.options | running(run),
        )
    if options.as_json:
        print_json(asdict(result))
    else:
        from blackjack.report.terminal import show
        from blackjack.sim.report import report

        scenario = replace(scenario, is_counted=scenario.is_counted or wants_best)
        show(*report(result, scenario, bankroll, raw=raw, is_best=wants_best))
    end_if_stopped(run, result.rounds)
