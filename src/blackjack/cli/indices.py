import sys
from dataclasses import asdict
from pathlib import Path

import click

from blackjack import Rules
from blackjack.cli.counter_options import known_ramp, ramp_option
from blackjack.cli.file_options import FILE, files_read, form_of
from blackjack.cli.options import count_option, examples, json_option
from blackjack.cli.output import announce_compiling, print_json
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, rule_options
from blackjack.counting.ramps import FLAT
from blackjack.files.writing import Output

_MOST_VALUABLE = 25


@click.command(
    cls=TableCommand,
    epilog=examples(
        'indices --ramp "2:2,3:4,4:6,5:8"',
        "indices --count zen --rules downtown --all",
        "indices --output card.html",
    ),
)
@count_option("hi-lo")
@ramp_option("Rank the plays by their worth at these bets.")
@click.option("--all", "everything", is_flag=True, help=f"Go past the best {_MOST_VALUABLE} plays.")
@click.option(
    "--output",
    type=FILE,
    metavar="FILE",
    help="Write a .csv that --indices reads, or a one-page .html to print. A pipe gets CSV.",
)
@json_option
@rule_options()
def indices(
    count: str | None,
    ramp: str | None,
    everything: bool,
    output: Path | None,
    as_json: bool,
    rules: Rules,
) -> None:
    """Work out the count at which each play changes."""
    from blackjack.counting.index_cache import ranking_for
    from blackjack.counting.ranking import most_valuable
    from blackjack.counting.systems import as_system, tags_text
    from blackjack.reports import indices as reports
    from blackjack.reports.console import show
    from blackjack.wording.games import bets_text
    from blackjack.wording.rules import heading, phrase

    system = as_system(chosen().count(count) or "hi-lo")
    bets = known_ramp(ramp, rules)
    file = Output(output, files_read()) if output else None
    write = reports.WRITERS[form_of(output, file, reports.WRITERS)] if output and file else None
    announce_settings(aside=file is not None)
    announce_compiling()
    found = ranking_for(rules, system).at(bets or FLAT)
    listed = found if everything else most_valuable(found, _MOST_VALUABLE)
    about = [
        f"{heading(rules)}, {phrase(rules, 'penetration')}.",
        f"{tags_text(system, rules.decks)}.",
    ]
    how = f"Make the play from that {system.count_name} up."
    if file and write:
        file.write(write(reports.Card(listed, [*about, how])))
        print(f"Wrote {file.name}.", file=sys.stderr)
    if as_json:
        print_json(asdict(found))
    elif not file:
        if bets:
            about.append(f"Bets: {bets_text(bets)}.")
            how += " Worth is what it adds to 100 rounds at your bets."
        else:
            how += " Worth is what it adds to a round at flat bets. Give --ramp for your own."
        if more := len(found.plays) - len(listed.plays):
            how += f" --all shows {more} more."
        plays = reports.listing(listed, in_per_cent=not bets)
        show("\n".join(about), plays, how, reports.IN_TURN, *reports.measures(found))
