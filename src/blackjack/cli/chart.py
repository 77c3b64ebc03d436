import sys
from pathlib import Path

import click

from blackjack import Rules
from blackjack.cli.options import FILE, TableCommand, examples, json_option, rule_options
from blackjack.cli.output import announce_compiling, print_json
from blackjack.files.text import write_text
from blackjack.wording.rules import heading


@click.command(
    cls=TableCommand,
    epilog=examples(
        "blackjack chart --decks 2 --hit-soft-17", "blackjack chart --output card.html"
    ),
)
@click.option(
    "--output",
    type=FILE,
    metavar="FILE",
    help="Write a .csv, a .md, or a one-page .html to print.",
)
@json_option
@rule_options()
def chart(output: Path | None, as_json: bool, rules: Rules) -> None:
    """Show the best strategy card for a table."""
    from blackjack.reports.chart import chart_grid, legend, longer_hands, used_codes
    from blackjack.reports.chart_files import WRITERS
    from blackjack.reports.console import show

    if output and output.suffix.lower() not in WRITERS:
        raise click.UsageError(
            f"cannot tell how to write {output}. End it in {', '.join(WRITERS)}."
        )
    from blackjack.charts.best import solve

    announce_compiling()
    best = solve(rules).chart
    if output:
        write_text(output, WRITERS[output.suffix.lower()](best, rules))
        print(f"Wrote {output}.", file=sys.stderr)
    if as_json:
        print_json(best.as_dict())
    elif not output:
        show(heading(rules) + ".", chart_grid(best), longer_hands(best), legend(used_codes(best)))
