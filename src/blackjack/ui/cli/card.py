from pathlib import Path
from typing import Any

import click

from blackjack import Rules
from blackjack.engine.rule_words import heading
from blackjack.files.writing import Output
from blackjack.ui.cli.counter_options import (
    ace_side_count_option,
    count_option,
    estimate_option,
    indices_option,
    ramp_option,
    rounding_option,
    start_option,
)
from blackjack.ui.cli.file_options import FILE, files_read, format_of, write_output
from blackjack.ui.cli.options import examples
from blackjack.ui.cli.table_options import (
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
)


@click.command(
    cls=TableCommand,
    epilog=examples("card --output card.html", 'card --rules "2D H17 min 25" --indices top:12'),
)
@click.option("--output", type=FILE, metavar="FILE", help="Write a one-page .html to print.")
@count_option()
@ramp_option("Your bets.")
@indices_option
@estimate_option
@rounding_option
@start_option
@ace_side_count_option
@rule_options()
def card(output: Path | None, rules: Rules, **given: Any) -> None:
    """Give your chart, indices and bets on one page."""
    from blackjack.training.progress.card import CountersCard

    file = Output(output, files_read()) if output else None
    if output and file:
        format_of(output, file, {".html": None})
    settings = preferences().take(rules, leave_at=None, **given)
    settings = preferences().saved.overlaid(
        **settings.chosen
    )  # with any plan, and what that depends on
    announce_settings(aside=file is not None)
    mine = CountersCard.of(settings)
    if file:
        write_output(file, mine.as_html())
        return

    from blackjack.report.terminal import table
    from blackjack.ui.chart import chart_parts
    from blackjack.ui.plain.lines import show

    changes = table("Cell", "Code", "But at these counts")
    for cell, spans in sorted(mine.departures.items()):
        changes.add_row(str(cell), mine.chart.code(cell), ", ".join(map(str, spans)))
    parts = *chart_parts(mine.chart), changes if mine.departures else None
    show("\n".join([f"{heading(rules)}.", *mine.notes]), *parts)
