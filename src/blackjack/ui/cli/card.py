from pathlib import Path
from typing import Any

import click

from blackjack import Rules
from blackjack.engine.rule_words import heading
from blackjack.report.parts import Table
from blackjack.ui.cli.counter_options import (
    ace_side_count_option,
    count_option,
    estimate_option,
    indices_option,
    ramp_option,
    rounding_option,
    start_option,
)
from blackjack.ui.cli.file_options import FILE, output_file, write_output
from blackjack.ui.cli.options import examples
from blackjack.ui.cli.table_options import (
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
)
from blackjack.ui.plain.lines import show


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

    file, _ = output_file(output, [".html"])
    settings = preferences().take(rules, leave_at=None, **given)
    # With any plan, and what that depends on.
    settings = preferences().saved.overlaid(**settings.chosen)
    announce_settings(aside=file is not None)
    mine = CountersCard.of(settings)
    if file:
        write_output(file, mine.as_html())
        return

    from blackjack.ui.chart import chart_parts

    rows = [
        [str(cell), mine.chart.code(cell), ", ".join(map(str, spans))]
        for cell, spans in sorted(mine.departures.items())
    ]
    changes = Table(["Cell", "Code", "But at these counts"], rows) if rows else None
    show("\n".join([f"{heading(rules)}.", *mine.notes]), *chart_parts(mine.chart), changes)
