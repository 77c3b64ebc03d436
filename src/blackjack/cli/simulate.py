import sys
from dataclasses import asdict
from typing import Any

import click

from blackjack import Rules
from blackjack.cli.counter_options import ramp_option, ramp_text
from blackjack.cli.options import count_option, examples
from blackjack.cli.output import print_json
from blackjack.cli.run_options import (
    GameOptions,
    end_if_stopped,
    game_options,
    read_number,
    rounds_option,
)
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, rule_options
from blackjack.counting.ramps import as_ramp, doubt_about


@click.command(
    cls=TableCommand,
    epilog=examples(
        'simulate --count hi-lo --ramp "2:2,3:4,4:6,5:8"',
        'simulate --min-bet 15 --ramp "1:30,2:2x45" --others 3 --indices i18 --estimate half',
        "simulate --ramp best --deviations --bankroll 1000",
    ),
)
@rounds_option("100M")
@count_option("none, but hi-lo where one is needed")
@ramp_option("Your bets, or best for the best of a spread.", "STEPS|best")
@click.option("--spread", type=int, metavar="N", help="The top bet for --ramp best.  [default: 8]")
@click.option("--bankroll", callback=read_number, metavar="N", help="Work out the risk of ruin.")
@click.option("--raw", is_flag=True, help="Give the plain average, with the luck left in.")
@game_options
@rule_options()
def simulate(
    rounds: int,
    count: str | None,
    ramp: str | None,
    spread: int | None,
    bankroll: float | None,
    raw: bool,
    rules: Rules,
    **given: Any,
) -> None:
    """Deal real shoes, with counting and a bet ramp."""
    options = GameOptions(**given)
    count = chosen().count(count)
    ramp = ramp_text(ramp)
    if spread is not None and ramp != "best":
        raise click.UsageError("--spread goes with --ramp best.")
    if ramp not in (None, "best") and (doubt := doubt_about(as_ramp(str(ramp), rules.min_bet))):
        print(doubt, file=sys.stderr)
    approach = options.approach(rules, count)
    announce_settings()

    import blackjack

    with options.watching(rounds) as run:
        result = blackjack.simulate(
            rules,
            ramp=ramp,
            spread=8 if spread is None else spread,
            bankroll=bankroll,
            raw=raw,
            **vars(approach),
            **run._asdict(),
        )
    if options.as_json:
        print_json(asdict(result))
    else:
        from blackjack.reports.console import show
        from blackjack.reports.simulation import report
        from blackjack.sim.statistics import ramp_of
        from blackjack.wording.games import bets_text, game_lines

        system = approach.system(has_ramp=ramp is not None)
        luck = "with the luck left in" if raw else "with the luck taken out"
        lines = game_lines(rules, approach, system)
        lines.append(f"{'Best ramp' if ramp == 'best' else 'Bets'}: {bets_text(ramp_of(result))}.")
        lines.append(f"{result.rounds:,} rounds {luck}, seed {result.seed}.")
        unit = "units" if rules.min_bet == 1 else "in money"
        count_name = system.count_name if system else ""
        show("\n".join(lines), *report(result, bankroll, options.rounds_per_hour, count_name, unit))
    end_if_stopped(run, result.rounds)
