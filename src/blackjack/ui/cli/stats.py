import sys
from pathlib import Path

import click

from blackjack.engine.games import BLACKJACK, VARIANTS, game_named
from blackjack.files.writing import Output
from blackjack.report.figures import counted
from blackjack.training.store.database import Store
from blackjack.training.store.export import rounds_as_csv
from blackjack.training.store.history import read_history
from blackjack.training.store.open_rounds import read_ungraded
from blackjack.ui.cli.file_options import FILE
from blackjack.ui.cli.options import examples, json_option
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.saved import saved_profile
from blackjack.ui.cli.table_options import profile_flag, profile_name, profile_option
from blackjack.ui.plain.lines import show


@click.command(epilog=examples("stats", "stats --export rounds.csv"))
@click.option("--export", type=FILE, metavar="FILE", help="Write every round as CSV.")
@click.option("--all", "everything", is_flag=True, help="Also show every cell and habit.")
@click.option(
    "--game",
    metavar="NAME",
    help=f"Which game's mastery to show: {', '.join([BLACKJACK, *VARIANTS])}.  "
    "[default: the last played]",
)
@json_option
@profile_option
def stats(
    export: Path | None, everything: bool, game: str | None, as_json: bool, profile: str | None
) -> None:
    """Show how ready you are, your habits and your luck."""
    whose = saved_profile(profile_name(profile))
    output = Output(export) if export else None
    _grade_left_over(whose.store)
    history = read_history(whose, game and game_named(game))
    if output:
        output.write(rounds_as_csv(whose))
        print(f"Wrote {counted(history.review.rounds, 'round')} to {output.name}.", file=sys.stderr)
    if as_json:
        print_json(history.as_json())
    elif not export:
        from blackjack.ui.cli.history import details, summary

        show(summary(history, profile_flag(whose.name)), *(details(history) if everything else ()))


def _grade_left_over(store: Store) -> None:
    """Grade any saved rounds that were left ungraded when a game's process was killed.

    Until they are graded, the cost of their mistakes would count as bad luck.
    """
    with store.transaction() as sql:
        if not read_ungraded(sql):
            return
    from blackjack.training.table.grading import grade_left_over  # the table is slow to import
    from blackjack.ui.threads import Threads

    scheduler = Threads()
    scheduler.start()
    for saved in grade_left_over(store, scheduler):
        saved.result()
