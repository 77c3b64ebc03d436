from dataclasses import asdict

import click

from blackjack import Rules
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.cards import read_cards
from blackjack.engine.seats import side_bet_of
from blackjack.engine.side_bet_kinds import KINDS
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.counter_options import count_option, rounding_option, start_option
from blackjack.ui.cli.options import completing, examples, json_option, seed_option
from blackjack.ui.cli.output import announce_compiling, print_json
from blackjack.ui.cli.run_options import miss_rate_of, miss_rate_option
from blackjack.ui.cli.table_options import TableCommand, announce_settings, rule_options
from blackjack.ui.plain.lines import show


@click.command(
    "side-bet",
    cls=TableCommand,
    epilog=examples(
        "side-bet",
        "side-bet 21+3:9,9,9,9,9 --decks 8",
        "side-bet lucky-ladies --count hi-lo --decks 2",
        'side-bet lucky-ladies --seen "Qh Ks 5 5"',
    ),
)
@click.argument("name", required=False, shell_complete=completing(KINDS))
@click.option("--seen", default="", metavar="CARDS", help="Cards that are out of the shoe, as Qh.")
@count_option("none")
@rounding_option
@start_option
@miss_rate_option()
@seed_option
@json_option
@rule_options()
def side_bet(
    name: str | None,
    seen: str,
    count: str | None,
    rounding: str | None,
    start: int | None,
    miss_rate: float | str | None,
    seed: int | None,
    as_json: bool,
    rules: Rules,
) -> None:
    """Show the exact odds of a side bet, or list them all.

    NAME may have the casino's own pays after it, highest first, as in 21+3:9,9,9,9,9. With
    --count, it says from which count to make the bet.
    """
    if count is None and {rounding, start, miss_rate, seed} != {None}:
        raise click.UsageError("--rounding, --start, --miss-rate and --seed go with --count.")
    if count is not None:
        if name is None or seen:
            raise click.UsageError("--count takes the name of one side bet, and no --seen.")
        settings = Settings(rules).overlaid(count=count, rounding=rounding, start=start)
        _counted(name, settings, miss_rate_of(miss_rate, settings), seed, as_json)
        return
    from blackjack import side_bet_value

    offered = {side_bet_of(rules, bet).name: bet for bet in (*KINDS, *rules.side_bets)}
    names = (
        [bet for bet in KINDS if side_bet_of(rules, offered[bet]).pays] if name is None else [name]
    )
    values = {bet: side_bet_value(bet, rules, seen=seen) for bet in names}
    if as_json:
        listed = {bet: asdict(value) for bet, value in values.items()}
        print_json(listed if name is None else listed[name])
        return

    from blackjack.analysis.planning import side_report as side_bets

    announce_settings()
    gone = len(read_cards(seen))
    if name is None:
        show(*side_bets.listing(list(values.values()), rules, gone))
    else:
        show(*side_bets.report(values[name], rules, gone))


def _counted(
    name: str, settings: Settings, miss_rate: float | None, seed: int | None, as_json: bool
) -> None:
    from blackjack import side_bet_value

    rules = settings.table
    value = side_bet_value(name, rules)
    announce_compiling()
    from blackjack.analysis.planning import side_counts
    from blackjack.analysis.simulator.simulation import checked_run

    scenario = Scenario.of(rules, miss_rate=miss_rate, **settings.options)
    result = side_counts.count_side_bet(name, scenario, checked_run(side_counts.ROUNDS, seed))
    assert result  # nothing stops this run
    if as_json:
        print_json(asdict(value) | asdict(result))
        return

    from blackjack.analysis.planning import side_report as side_bets

    announce_settings()
    show(*side_bets.by_the_count(result, rules, scenario.counter.system))
