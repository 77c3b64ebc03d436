from pathlib import Path

import click

from blackjack import Rules
from blackjack.analysis.charts.words import chart_notes, points_cost
from blackjack.engine.rule_words import heading
from blackjack.files.writing import Output
from blackjack.ui.cli.file_options import FILE, output_file, write_output
from blackjack.ui.cli.options import examples, json_option
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.table_options import TableCommand, announce_settings, rule_options
from blackjack.ui.plain.lines import show


@click.command(
    cls=TableCommand,
    epilog=examples("chart --decks 2 --hit-soft-17", "chart --short --output card.html"),
)
@click.option(
    "--output",
    type=FILE,
    metavar="FILE",
    help="Write a .csv, a .md, or a one-page .html to print. A pipe gets CSV.",
)
@click.option(
    "--short", is_flag=True, help="Give a short list of rules of thumb, and what it costs."
)
@json_option
@rule_options()
def chart(output: Path | None, short: bool, as_json: bool, rules: Rules) -> None:
    """Show the best strategy card for a table."""
    from blackjack.analysis.charts.writing import WRITERS
    from blackjack.ui.chart import chart_parts

    file, form = output_file(output, WRITERS)

    from blackjack.analysis.charts.best import solve

    announce_settings(aside=file is not None)
    if short:
        _short(rules, file, form, as_json)
        return
    best = solve(rules).chart
    if file:
        write_output(file, WRITERS[form](best, rules))
    if as_json:
        print_json(best.as_dict())
    elif not output:
        notes = chart_notes(rules)
        if rules.switch:
            notes.append(points_cost(solve(rules).cost_of_points))
        show(heading(rules) + ".", *chart_parts(best), "\n".join(notes) or None)


def _short(rules: Rules, file: Output | None, form: str, as_json: bool) -> None:
    from blackjack.training.coach import short_list_report as reports
    from blackjack.training.coach.short_list import short_list

    short = short_list(rules)
    if file:
        write_output(file, reports.WRITERS[form](short, rules))
    if as_json:
        listed = [{"rule": rule, "exceptions": but} for rule, but in reports.rules_of(short)]
        print_json({"rules": listed, "cost": short.cost})
    elif not file:
        show(*reports.text_parts(short, rules))
