import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from blackjack.cli.file_options import FILE
from blackjack.cli.options import examples, json_option
from blackjack.cli.output import print_json
from blackjack.cli.table_options import profile_flag, profile_name, profile_option
from blackjack.engine.cards import value_name
from blackjack.engine.tokens import as_number
from blackjack.files.paths import progress_path
from blackjack.files.writing import Output
from blackjack.wording.figures import counted

if TYPE_CHECKING:
    from blackjack.store.history import History


@click.command(epilog=examples("stats", "stats --export rounds.csv"))
@click.option(
    "--export",
    type=FILE,
    metavar="FILE",
    help="Write every round as CSV.",
)
@click.option("--all", "everything", is_flag=True, help="Also show every cell and habit.")
@json_option
@profile_option
def stats(export: Path | None, everything: bool, as_json: bool, profile: str | None) -> None:
    """Show how ready you are, your habits and your luck."""
    from blackjack.store.database import Database
    from blackjack.store.export import rounds_as_csv
    from blackjack.store.history import read_history

    name = profile_name(profile)
    output = Output(export) if export else None
    with closing(Database(progress_path(), writable=False)) as database:
        history = read_history(database, name)
        if output:
            output.write(rounds_as_csv(database, name))
            print(
                f"Wrote {counted(history.review.rounds, 'round')} to {output.name}.",
                file=sys.stderr,
            )
    if as_json:
        print_json(_as_dict(history))
    elif not export:
        from blackjack.reports.console import show
        from blackjack.reports.history import details, summary

        show(summary(history, profile_flag(name)), *(details(history) if everything else ()))


def _as_dict(history: "History") -> dict[str, Any]:
    review = history.review
    return {
        "rounds": review.rounds,
        "bankroll": as_number(history.bankroll),
        "net": as_number(review.net),
        "topped_up": as_number(history.topped_up),
        "expected": review.expected.play,
        "side_bets_expected": review.expected.side_bets,
        "mistake_cost": review.cost,
        "luck": review.luck,
        "unreviewed": history.unreviewed,
        "choices": history.choices,
        "accuracy": history.accuracy,
        "mastered": history.mastered,
        "to_master": len(history.cells),
        "recent_accuracy": history.recent_accuracy,
        "lessons": sorted(map(str, history.lessons)),
        "exams": [exam._asdict() for exam in history.exams],
        "counting": {kind: skill._asdict() for kind, skill in history.skills.items()},
        "habits": [
            {
                "table": verdict.cell.table if verdict.cell else "insurance",
                "hand": verdict.cell.hand_name if verdict.cell else None,
                "upcard": value_name(verdict.cell.upcard) if verdict.cell else "A",
                "taken": verdict.taken,
                "best": verdict.better,
                "times": times,
                "cost": verdict.cost,
            }
            for verdict, times in history.habits
        ],
    }
