from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from blackjack import Rules
from blackjack.analysis.charts.chart import ROWS
from blackjack.analysis.counting.index_sets import ALL, why_no_indices
from blackjack.analysis.counting.ramps import FLAT
from blackjack.analysis.counting.ranking import measured_indices
from blackjack.analysis.counting.systems import tags_text
from blackjack.analysis.counting.words import bets_text
from blackjack.engine.rule_words import heading, phrase
from blackjack.errors import InputError
from blackjack.ui.cli.counter_options import (
    count_option,
    indices_option,
    ramp_option,
    rounding_option,
    start_option,
)
from blackjack.ui.cli.file_options import FILE, output_file, write_output
from blackjack.ui.cli.options import examples, json_option
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.table_options import (
    TableCommand,
    announce_settings,
    preferences,
    rule_options,
)
from blackjack.ui.plain.lines import show


@click.command(
    cls=TableCommand,
    epilog=examples(
        'indices --ramp "2:2,3:4,4:6,5:8"',
        "indices --count zen --rules downtown --all",
        "indices --output card.html",
    ),
)
@count_option()
@ramp_option("Rank the plays by their worth at these bets.")
@click.option(
    "--all", "everything", is_flag=True, help="List every play that changes at this table."
)
@indices_option
@rounding_option
@start_option
@click.option(
    "--output",
    type=FILE,
    metavar="FILE",
    help="Write a .csv that --indices reads, or a one-page .html to print. A pipe gets CSV.",
)
@json_option
@rule_options()
def indices(
    everything: bool, output: Path | None, as_json: bool, rules: Rules, **given: Any
) -> None:
    """List the counts at which your plays change."""
    from blackjack.analysis.counting import report as reports

    if everything and given["indices"] is not None:
        raise click.UsageError("--all is the same as --indices all. Give only one.")
    if reason := why_no_indices(rules):
        raise InputError(reason)
    counter = (
        preferences().take(rules, **(given | {"indices": ALL} if everything else given)).counter
    )
    file, form = output_file(output, reports.WRITERS)
    announce_settings(aside=file is not None)
    strategy = counter.strategy(rules)
    listed = strategy.listed(rules)
    about = [
        f"{heading(rules)}, {phrase(rules, 'penetration')}.",
        f"{tags_text(counter.system, rules)}.",
        f"You play {counter.indices}. {counter.indices.warning_at(rules)}".strip(),
    ]
    if sum(1 for index in listed if index.cell) < len(strategy.indices.plays):
        about.append("Any that change no move at this table are left out.")
    how = f"Make the play from that {counter.system.count_name(rules)} up."
    if any(row.is_finer or row.table not in ROWS for row in strategy.chart.rows()):
        how += " Where the chart has a further row for a hand, that holds at any count."
    if file:
        write_output(file, reports.WRITERS[form](listed, [*about, how]))
    if as_json or not file:
        measured = measured_indices(rules, counter.system, counter.ramp or FLAT)
    if as_json:
        if given["indices"] is not None:
            played = strategy.indices
            measured = replace(
                measured,
                insurance=played.insurance,
                insurance_worth=played.insurance_worth,
                plays=played.plays,
            )
        print_json(asdict(measured))
    elif not file:
        if has_gains := bool(counter.indices.at(rules).top):
            bets = bets_text(counter.ramp_at(rules))
            how += f" Worth is what it adds to 100 rounds at these bets: {bets}."
        if counter.indices != ALL:
            how += f" --all shows all {len(measured.plays)} of the table's plays."
        plays = reports.listing(listed, has_gains=has_gains)
        show("\n".join(about), plays, how, reports.IN_TURN, *reports.measures(measured))
