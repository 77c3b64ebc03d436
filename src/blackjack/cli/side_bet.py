from dataclasses import asdict

import click

from blackjack import Rules
from blackjack.cli.options import completing, examples, json_option
from blackjack.cli.output import print_json
from blackjack.cli.table_options import TableCommand, announce_settings, rule_options
from blackjack.engine.cards import read_cards
from blackjack.engine.side_bets import KINDS


@click.command(
    "side-bet",
    cls=TableCommand,
    epilog=examples(
        "side-bet",
        "side-bet 21+3:9,9,9,9,9 --decks 8",
        'side-bet lucky-ladies --seen "Qh Ks 5 5"',
    ),
)
@click.argument("name", required=False, shell_complete=completing(KINDS))
@click.option("--seen", default="", metavar="CARDS", help="Cards that are out of the shoe, as Qh.")
@json_option
@rule_options()
def side_bet(name: str | None, seen: str, as_json: bool, rules: Rules) -> None:
    """Show the exact odds of a side bet, or list them all.

    NAME may have the casino's own pays after it, highest first, as in 21+3:9,9,9,9,9.
    """
    from blackjack import side_bet_value

    names = list(KINDS) if name is None else [name]
    values = {bet: side_bet_value(bet, rules, seen=seen) for bet in names}
    if as_json:
        listed = {bet: asdict(value) for bet, value in values.items()}
        print_json(listed if name is None else listed[name])
        return

    from blackjack.reports import side_bets
    from blackjack.reports.console import show

    announce_settings()
    gone = len(read_cards(seen))
    if name is None:
        show(*side_bets.listing(list(values.values()), rules, gone))
    else:
        show(*side_bets.report(values[name], rules, gone))
