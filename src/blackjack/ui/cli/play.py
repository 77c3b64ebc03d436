import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from blackjack import Rules
from blackjack.analysis.counting.ramps import check_limits
from blackjack.engine.seats import MOST_BOXES, most_bets
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError, quoted
from blackjack.files.writing import Output
from blackjack.program import command
from blackjack.report.figures import counted
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.money import in_money
from blackjack.training.store.log import RoundLog
from blackjack.training.store.profiles import as_name, key_of
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.counter_options import coach_options
from blackjack.ui.cli.file_options import FILE, files_read
from blackjack.ui.cli.options import (
    cards_option,
    examples,
    others_option,
    pace_option,
    plain_option,
    seed_option,
    whole_number,
)
from blackjack.ui.cli.output import present
from blackjack.ui.cli.table_options import TableCommand, preferences, profile_flag, rule_options
from blackjack.ui.plain.lines import show

if TYPE_CHECKING:
    from blackjack.training.table.table import Table

_POLL_SECONDS = 0.02
"""Waits are polled, since on Windows Ctrl-C cannot interrupt a long one."""


@click.command(
    cls=TableCommand,
    epilog=examples(
        "play",
        'play --rules "6D H17 6:5 min 15 21+3" --others 3',
        'play --players "Ann,Bo"',
        "play --plain --rules downtown --bankroll 500",
    ),
)
@plain_option
@others_option
@pace_option
@click.option(
    "--players",
    metavar="NAMES",
    help='People at this keyboard, such as "Ann,Bo". Each is a profile.',
)
@click.option("--guest", is_flag=True, help="Practise: nothing is saved.")
@click.option(
    "--bankroll",
    "buy_in",
    **whole_number(1, MOST_TOKENS),
    help="Practise with this many tokens.  [default: 100, or what you have saved]",
)
@seed_option
@cards_option
@coach_options
@click.option("--log", type=FILE, metavar="FILE", help="Append a line of JSON for each round.")
@rule_options()
def play(
    plain: bool,
    players: str | None,
    guest: bool,
    seed: int | None,
    cards: str,
    coach: bool,
    log: Path | None,
    rules: Rules,
    **given: Any,
) -> None:
    """Sit down at a casino table, with a coach.

    Your bankroll and history are saved, unless you give --guest, --bankroll, --seed or --cards.
    """
    from blackjack.training.table.table import Setup, Table
    from blackjack.ui.threads import Threads

    names = () if players is None else _read_names(players)
    room = most_bets(rules) - max(len(names), 1)
    each = ", at two boxes each" if rules.switch else ""
    if room < 0:
        raise InputError(f"this table seats {most_bets(rules)} people at most{each}.")
    if (given["others"] or 0) > room:
        raise InputError(
            f"a table has {MOST_BOXES} boxes, so there is room for {counted(room, 'other')}{each}."
        )
    is_practice = guest or bool(cards) or seed is not None or given["buy_in"] is not None
    if names and not is_practice and key_of(preferences().profile) not in map(key_of, names):
        del given["buy_in"]  # each of them has their own
    settings = _table_settings(rules, given)
    with ExitStack() as leaving:
        round_log = None
        if log:
            round_log = RoundLog(leaving.enter_context(closing(Output(log, files_read()))))
        profile = preferences().whose(as_guest=is_practice)
        setup = Setup(
            profile, settings, names, None, seed, cards, round_log, not coach, preferences().notice
        )
        table = leaving.enter_context(closing(Table(setup, Threads())))
        table.enter(table.host)
        present(table.host, plain=plain)
        _say_goodbye(table)


def _table_settings(rules: Rules, given: dict[str, Any]) -> Settings:
    """Return the table's settings: the `given` options, with saved values for those left out.

    The bet ramp and the saved way to estimate decks are used only if play is judged by the count.
    Otherwise `--ramp` is a usage error.
    """
    if (given["judge"] or preferences().saved.judge) == COUNT:
        given = given | {"estimate": None}
    elif given["ramp"] is not None:
        raise click.UsageError("--ramp goes with --judge count.")
    else:
        given = {name: value for name, value in given.items() if name != "ramp"}
    settings = preferences().take(rules, **given)
    if given.get("ramp") and settings.counter.ramp:
        check_limits(settings.counter.ramp, rules)
    return settings


def _read_names(typed: str) -> tuple[str, ...]:
    names = tuple(as_name(name) for name in typed.split(","))
    keys = [key_of(name) for name in names]
    for name in names:
        if keys.count(key_of(name)) > 1:
            raise InputError(f"{quoted(name)} is in --players twice.")
    if len(names) > MOST_BOXES:
        raise InputError(f"a table seats {MOST_BOXES} people at most, not {len(names)}.")
    return names


def _say_goodbye(table: "Table") -> None:
    from blackjack.ui.cli.review import sitting

    if table.has_open_round(table.host):
        kept = "is not settled" if table.is_practice else "will be waiting, with the same cards"
        print(f"The round {kept}.")
    _wait_for_the_coach(table)
    for person in table.host.people:
        name = person.player.name
        is_alone = len(table.host.people) == 1
        review = sitting(person.review, "Review" if is_alone else f"{name}'s review")
        leaves = "You leave" if is_alone else f"{name} leaves"
        if table.is_practice:
            saved = "Nothing was saved."
        else:
            whose = "your" if is_alone else "the"
            saved = f"See {whose} progress: {command('stats')}{profile_flag(person.name)}"
        print()
        show(
            review if person.review.rounds else None,
            f"{leaves} with {in_money(person.saved_tokens)}. {saved}",
        )


def _wait_for_the_coach(table: "Table") -> None:
    if not table.finish_reviews() and sys.stderr.isatty():
        print("Working out the review...", file=sys.stderr)
    while not table.finish_reviews():
        time.sleep(_POLL_SECONDS)
