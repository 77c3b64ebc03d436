import shutil
import textwrap
from dataclasses import asdict

import click

from blackjack import Rules
from blackjack.engine.rule_words import heading
from blackjack.report.figures import percent
from blackjack.ui.cli.options import examples, json_option, whole_number
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.table_options import TableCommand, announce_settings, rule_options

_BET = 10


@click.command(
    cls=TableCommand,
    epilog=examples(
        'hand "T 6" T',
        'hand "8 8" A --seen "5 5 A" --rules downtown',
        'hand "T 6" "T 5" --rules double-exposure',
        'hand "T 6, 5 T" 8 --rules switch',
    ),
)
@click.argument("cards")
@click.argument("upcard")
@click.option("--seen", default="", metavar="CARDS", help="Other cards that are out of the shoe.")
@click.option(
    "--doubles", **whole_number(0), default=0, help="How many of its last cards came by a double."
)
@click.option("--free", is_flag=True, help="It is the new hand of a free split.")
@json_option
@rule_options()
def hand(
    cards: str, upcard: str, seen: str, doubles: int, free: bool, as_json: bool, rules: Rules
) -> None:
    """Show the exact value of each move for one hand."""
    from blackjack.analysis.solver.typed import typed_view

    view = typed_view(cards, upcard, rules, seen, doubles, free=free)

    from blackjack.training.coach.advice import advise_on_moves
    from blackjack.training.coach.reasons import on_average

    value = advise_on_moves(view)
    if as_json:
        print_json(asdict(value))
        return

    # Laid out here, since importing Rich would take a tenth of this command's time.
    announce_settings()
    _say(f"{heading(rules)}.", f"{_echo(cards)} against {_echo(upcard)}: {value.best}.")
    print()
    _say(value.why, value.rule_of_thumb)
    bet = f"each box's {_BET}" if "," in cards and rules.switch else f"a bet of {_BET}"
    click.secho(f"\n{'Move':10}{'Value':>9}{'':18}Of {bet}, on average", bold=True)
    for move, ev in sorted(value.ev.items(), key=lambda item: -item[1]):
        is_best = move is value.best
        note = "best" if is_best else f"{percent(value.ev[value.best] - ev, sign=False)} worse"
        line = f"{move:10}{percent(ev):>9}   {note:15}{on_average(ev, _BET)}"
        click.secho(line, fg="green" if is_best else None, bold=is_best)
    if value.house_chances:
        click.secho("\nDealer ends on  Chance", bold=True)
    for end, chance in value.house_chances.items():
        print(f"{end:13}{percent(chance, 1, sign=False):>9}")


def _say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        print(textwrap.fill(paragraph, shutil.get_terminal_size().columns))


def _echo(cards: str) -> str:
    return " ".join(cards.upper().split())
