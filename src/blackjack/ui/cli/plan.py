import sys
from typing import Any

import click

import blackjack
from blackjack import Rules
from blackjack.analysis.counting.ramps import MOST_SPREAD, USUAL_SPREAD
from blackjack.analysis.planning.defaults import ROUNDS
from blackjack.program import command
from blackjack.training.store.plans import save_plan
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.counter_options import count_option
from blackjack.ui.cli.options import examples, whole_number
from blackjack.ui.cli.run_options import (
    AIM_NAMES,
    RunOptions,
    aim_options,
    end_if_stopped,
    game_options,
    miss_rate_option,
    my_known_slips,
    my_slips,
    print_result,
    read_money,
    rounds_option,
    run_arguments,
)
from blackjack.ui.cli.table_options import (
    MINE,
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
)


@click.command(
    cls=TableCommand,
    epilog=examples(
        "plan --bankroll 20,000 --risk 2% --min-bet 15 --max-bet 150",
        'plan --bankroll 5000 --rules "2D H17 65% min 10" --indices i18 --others 2 --save',
    ),
)
@click.option(
    "--bankroll",
    callback=read_money,
    metavar="N",
    help="All that you have to lose.  [default: your saved plan's]",
)
@aim_options
@click.option(
    "--spread",
    **whole_number(1, MOST_SPREAD),
    help=f"The top bet at most, in least bets.  [default: {USUAL_SPREAD}]",
)
@click.option("--save", is_flag=True, help="Keep the bets and their game in your settings.")
@rounds_option(f"{ROUNDS:,}")
@count_option()
@miss_rate_option("The bets are then sized for it. With mine, your other slips count too.")
@game_options
@rule_options()
def plan(
    bankroll: float | None, save: bool, rounds: int | None, rules: Rules, **given: Any
) -> None:
    """Find the bets that win most for your bankroll and risk.

    Give the table's limits with --min-bet and --max-bet. You are taken to play the table's best 22
    indices, unless you give --indices.
    """
    aim = {name: given.pop(name) for name in (*AIM_NAMES, "spread")}
    options, miss_rate = RunOptions.pop_from(given), given.pop("miss_rate")
    if bankroll is None:
        if not (saved_plan := preferences().saved.plan):
            raise click.UsageError("give --bankroll, which is all that you have to lose.")
        bankroll = saved_plan.bankroll
    settings = preferences().take(rules, **given)
    slips = _slips(miss_rate, settings, is_for_people=not options.as_json)
    chart = options.chart(rules)
    announce_settings()
    with options.watching(rounds or ROUNDS) as run:
        game = settings.options | run_arguments(run) | aim | slips
        result = blackjack.plan(rules, bankroll=bankroll, rounds=run.rounds, chart=chart, **game)
    print_result(result, as_json=options.as_json)
    end_if_stopped(run, result.rounds)
    if save:
        saved = save_plan(preferences().whose(), settings, result)
        kept = f"Saved, with its table, count, bankroll and {saved.indices}"
        print(f"\n{kept}. To print it: {command('card --output card.html')}", file=sys.stderr)


def _slips(given: float | str | None, settings: Settings, *, is_for_people: bool) -> dict[str, Any]:
    """Return the keyword arguments for `blackjack.plan` that describe the player's mistakes.

    `given` is `--miss-rate`. Without it, a text report (`is_for_people`) still shows the effect of
    the user's measured mistakes, but the bets are sized for perfect play.
    """
    if given == MINE:
        return my_known_slips(settings).options
    if given is not None or not is_for_people or preferences().trouble:
        return {"miss_rate": given}
    slips = my_slips(settings)
    return slips.options | {"size_for_slips": False} if slips.rate.is_known else {}
