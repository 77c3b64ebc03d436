"""The options for how a player counts, bets and plays, named after their `Settings` fields."""

import sys
from collections.abc import Callable
from typing import Any

import click

from blackjack.analysis.counting.counter import ESTIMATES
from blackjack.analysis.counting.index_sets import IndexSet, as_index_set
from blackjack.analysis.counting.ramps import FLOOR, NO_RAMP, WIDEST_COUNT
from blackjack.analysis.counting.systems import (
    HI_LO,
    HIGHEST_START,
    LOWEST_START,
    ROUNDINGS,
    SYSTEMS,
    as_system,
    tags_warning,
)
from blackjack.files.paths import as_path
from blackjack.training.coach.verdicts import JUDGES
from blackjack.training.store.settings import NEVER, NOT_GIVEN
from blackjack.ui.cli.file_options import files_read
from blackjack.ui.cli.options import Command, all_of, completing, whole_number


def count_option(
    default: str = HI_LO.name, *, multiple: bool = False
) -> Callable[[Command], Command]:
    """Return the `--count` option. `default` is only shown in the help."""

    def check(_context: click.Context, _option: click.Parameter, given: Any) -> Any:
        for count in given if multiple else [given]:
            if count is not None and (doubt := tags_warning(as_system(count))):
                print(doubt, file=sys.stderr)
        return given

    return click.option(
        "--count",
        multiple=multiple,
        callback=check,
        metavar="SYSTEM",
        shell_complete=completing(SYSTEMS),
        help=f'{", ".join(SYSTEMS)}, or ten tags for A to 10, like "{SYSTEMS[HI_LO.name]}".'
        f"  [default: {default}]",
    )


def _read_indices(
    context: click.Context, _option: click.Parameter, given: str | None
) -> IndexSet | None:
    """Parse `--indices`, and print any notes on how a file was read to standard error."""
    if given is None or context.resilient_parsing:
        return None
    indices = as_index_set(given)
    if indices.notes:
        files_read().append(as_path(given))
        print(*indices.notes, sep="\n", file=sys.stderr)
    return indices


def a_count(purpose: str) -> dict[str, Any]:
    """Return the `click.option` arguments for a count, such as -2 or +1."""
    return whole_number(FLOOR + 1, WIDEST_COUNT) | {"metavar": "COUNT", "help": purpose}


def ramp_option(purpose: str, metavar: str = "STEPS") -> Callable[[Command], Command]:
    return click.option(
        "--ramp",
        metavar=metavar,
        callback=lambda _context, _option, text: text and text.strip().lower(),
        help=f'{purpose} Each step is count:bet, from that count up, as in "1:2,2:2x3", where 2x3 '
        f"is two hands of 3 and 0 watches. Below them the bet is --min-bet. Or give {NO_RAMP}.",
    )


indices_option = click.option(
    "--indices",
    callback=_read_indices,
    metavar="SET|FILE",
    shell_complete=completing(["i18", "fab4", "i18+fab4", "top:", "all", "none"]),
    help="The indices that you play: the table's best N as top:N, all, none, the published i18, "
    "fab4 or i18+fab4, or your own list or grid.",
)
estimate_option = click.option(
    "--estimate",
    type=click.Choice(list(ESTIMATES), case_sensitive=False),
    help="How finely you judge the decks left.  [default: exact]",
)

rounding_option = click.option(
    "--rounding",
    type=click.Choice(list(ROUNDINGS), case_sensitive=False),
    help="How you make the true count whole.  [default: floor]",
)
start_option = click.option(
    "--start",
    **whole_number(LOWEST_START, HIGHEST_START, or_else=NOT_GIVEN),
    help="Where an unbalanced count starts each shoe. Every count is then in those terms.",
)


def _read_leave_at(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    if text is not None and text.lower() in (NEVER, "none"):
        return NEVER
    return a_count("")["callback"](context, option, text)


leave_at_option = click.option(
    "--leave-at",
    callback=_read_leave_at,
    metavar="COUNT",
    help=f"Go to a fresh shoe at this count or less, or {NEVER}.",
)
ace_side_count_option = click.option(
    "--ace-side-count",
    type=float,
    metavar="K",
    help="For bets, add K to the running count for each ace more than usual that is left.",
)


judge_option = click.option(
    "--judge",
    type=click.Choice(JUDGES, case_sensitive=False),
    help="What the coach judges you by: the chart; your count's bets and indices; or the very best "
    "move for the cards left.  [default: chart]",
)
coach_options = all_of(
    click.option(
        "--coach/--no-coach", default=True, help="Whether the coach remarks on your moves."
    ),
    count_option(),
    judge_option,
    indices_option,
    rounding_option,
    start_option,
    ace_side_count_option,
    ramp_option("The bets that --judge count judges you by."),
)
