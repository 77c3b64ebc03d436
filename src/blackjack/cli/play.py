import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from blackjack import Rules
from blackjack.cli.options import (
    FILE,
    TableCommand,
    cards_option,
    count_option,
    examples,
    files_read,
    plain_option,
    rule_options,
    seed_option,
    whole_number,
)
from blackjack.cli.output import has_screen, unless_practice
from blackjack.engine.tokens import MOST_TOKENS, in_tokens
from blackjack.files.writing import Output
from blackjack.program import command

if TYPE_CHECKING:
    from blackjack.activities.session import Session


@click.command(
    cls=TableCommand,
    epilog=examples("play", "play --plain --rules downtown --bankroll 500"),
)
@plain_option
@click.option("--guest", is_flag=True, help="Practise: nothing is saved.")
@click.option(
    "--bankroll",
    **whole_number(1, MOST_TOKENS),
    help="Practise with this many tokens.  [default: 100, or what you have saved]",
)
@seed_option
@cards_option
@click.option("--coach/--no-coach", default=True, help="Whether the coach remarks on your moves.")
@count_option("hi-lo")
@click.option(
    "--log",
    type=FILE,
    metavar="FILE",
    help="Append a line of JSON for each round.",
)
@rule_options()
def play(
    plain: bool,
    guest: bool,
    bankroll: int | None,
    seed: int | None,
    cards: str,
    coach: bool,
    count: str,
    log: Path | None,
    rules: Rules,
) -> None:
    """Sit down at a casino table, with a coach.

    Your bankroll and history are saved, unless you give --guest, --bankroll, --seed or --cards.
    """
    from blackjack.activities.session import Session
    from blackjack.counting.systems import as_system
    from blackjack.store.database import FIRST_BANKROLL
    from blackjack.store.log import RoundLog
    from blackjack.store.seat import Seat

    system = as_system(count)
    practice = guest or cards or seed is not None or bankroll is not None
    with ExitStack() as leaving:
        round_log = None
        if log:
            output = Output(log, files_read())
            leaving.callback(output.close)
            round_log = RoundLog(output)
        if seat := None if practice else unless_practice(Seat):
            leaving.callback(seat.leave)
        session = Session(
            rules,
            system,
            seat,
            bankroll=bankroll or FIRST_BANKROLL,
            seed=seed,
            cards=cards,
            log=round_log,
            silent=not coach,
        )
        leaving.callback(session.close)
        if plain or not has_screen():
            from blackjack.plain.table import PlainTable

            PlainTable(session).play()
        else:
            from blackjack.tui.table import TableApp

            TableApp(session).sit()
        _say_goodbye(session)


def _say_goodbye(session: "Session") -> None:
    from blackjack.reports.console import show
    from blackjack.reports.review import sitting

    if session.in_round:
        kept = "is not settled" if session.practice else "will be waiting, with the same cards"
        print(f"The round {kept}.")
    if not session.notebook.collect() and sys.stderr.isatty():
        print("Working out the review...", file=sys.stderr)
    review = session.notebook.review()
    saved = "Nothing was saved." if session.practice else f"See your progress: {command('stats')}"
    print()
    show(
        sitting(review) if review.rounds else None,
        f"You leave with {in_tokens(session.bankroll)}. {saved}",
    )
