import sys
from typing import Any

import click

from blackjack import Rules
from blackjack.analysis.counting.ramps import ramp_warning
from blackjack.analysis.planning.defaults import HOURS, MOST_HOURS
from blackjack.errors import above_zero
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.counter_options import count_option, ramp_option
from blackjack.ui.cli.options import examples
from blackjack.ui.cli.run_options import (
    RunOptions,
    end_if_stopped,
    game_options,
    miss_rate_of,
    miss_rate_option,
    print_result,
    read_money,
    read_number,
    risk_option,
    run_arguments,
)
from blackjack.ui.cli.table_options import (
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
)


@click.command(
    cls=TableCommand,
    epilog=examples(
        "trip --hours 8 --bankroll 300 --bet 15",
        "trip --bankroll 1000 --bet 10 --max-bet 500 --progression martingale --goal 200",
        'trip --hours 20 --bankroll 4000 --min-bet 15 --ramp "1:25,2:2x50,4:2x100" --indices i18',
    ),
)
@click.option(
    "--hours",
    default=str(HOURS),
    show_default=True,
    callback=read_number,
    metavar="N",
    help="Of play.",
)
@click.option("--bankroll", callback=read_money, metavar="N", help="What you bring.")
@click.option(
    "--bet",
    callback=read_money,
    metavar="N",
    help="On every round, or below a ramp.  [default: your saved ramp, or 10, or the minimum]",
)
@ramp_option("A counter's bets.")
@click.option(
    "--progression",
    metavar="NAME",
    help="Change --bet by the last result: martingale, paroli, oscar, dalembert, fibonacci, or "
    "steps such as 1-3-2-6.",
)
@click.option("--goal", callback=read_money, metavar="N", help="Stop when you are this far up.")
@risk_option("The chance of running out that you would put up with.")
@count_option("hi-lo for a ramp")
@miss_rate_option()
@game_options
@rule_options()
def trip(
    hours: float,
    bankroll: float | None,
    bet: float | None,
    risk: float,
    progression: str | None,
    goal: float | None,
    miss_rate: float | str | None,
    rules: Rules,
    **given: Any,
) -> None:
    """Say what a trip will cost, and how much to bring."""
    options = RunOptions.pop_from(given)
    is_flat = bet or progression
    above_zero(hours, "--hours", MOST_HOURS)
    if is_flat and given["ramp"] is None:  # whatever is saved
        given = {
            name: value
            for name, value in given.items()
            if value is not None or name in Settings().speed
        }
    settings = preferences().take(rules, **given)
    chart = options.chart(rules)
    ramp = settings.counter.ramp
    if ramp and (doubt := ramp_warning(ramp._replace(lowest=bet or rules.min_bet))):
        print(doubt, file=sys.stderr)
    game: dict[str, Any] = settings.options | {"miss_rate": miss_rate_of(miss_rate, settings)}
    announce_settings()
    from blackjack.analysis.planning import trip as trips

    with options.watching(trips.MOST_DEALT) as run:
        try:
            result = trips.trip(
                rules,
                hours=hours,
                bankroll=bankroll,
                bet=bet,
                ramp=settings.ramp,
                risk=risk,
                progression=progression,
                goal=goal,
                chart=chart,
                **game | run_arguments(run),
            )
        except trips.StoppedError:
            end_if_stopped(run)
            raise
    print_result(result, as_json=options.as_json)
    end_if_stopped(run)
