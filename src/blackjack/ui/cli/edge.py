from dataclasses import asdict
from pathlib import Path

import click

from blackjack import Rules
from blackjack.ui.cli.file_options import chart_option
from blackjack.ui.cli.options import examples, json_option
from blackjack.ui.cli.output import print_json, users_chart
from blackjack.ui.cli.table_options import TableCommand, announce_settings, rule_options
from blackjack.ui.plain.lines import show


@click.command(
    cls=TableCommand,
    epilog=examples("edge --rules single-deck", "edge --chart my-chart.xlsx"),
)
@chart_option("Check your own chart: its value, and what its wrong cells cost.")
@json_option
@rule_options()
def edge(chart_files: tuple[Path, ...], as_json: bool, rules: Rules) -> None:
    """Show the house edge, or check your own chart."""
    announce_settings()
    chart = users_chart(chart_files, rules, as_json=as_json) if chart_files else None

    from blackjack import find_mistakes, table_value

    value = table_value(rules, chart)
    mistakes = find_mistakes(chart, rules) if chart else []
    if as_json:
        listed = [{k: v for k, v in asdict(m).items() if v is not None} for m in mistakes]
        print_json(asdict(value) | ({"mistakes": listed} if chart else {}))
        return

    from blackjack.analysis.charts import report as words

    if chart:
        show(*words.edges(rules, table_value(rules), value.chart_ev), words.mistakes(mistakes))
    else:
        from blackjack.analysis.solver.variations import variations

        show(
            *words.edges(rules, value),
            words.changes(variations(rules, value.player_ev), value.player_ev),
        )
