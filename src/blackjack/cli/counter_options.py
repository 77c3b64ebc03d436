"""The options that say how someone counts, bets and plays, and what is saved in their place."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from blackjack.cli.file_options import files_read
from blackjack.cli.options import Command, completing, whole_number
from blackjack.cli.table_options import chosen
from blackjack.counting.estimates import ESTIMATES
from blackjack.counting.learner import JUDGES
from blackjack.counting.ramps import FLOOR, Ramp, as_ramp
from blackjack.engine.rules import Rules
from blackjack.files.paths import as_path

if TYPE_CHECKING:
    from blackjack.counting.index_sets import IndexSet

NEVER = "never"
FLAT = "flat"


def a_count(purpose: str) -> dict[str, Any]:
    """An option's settings for a count, such as -2 or +1."""
    return whole_number(FLOOR + 1, -FLOOR) | {"metavar": "COUNT", "help": purpose}


def ramp_option(purpose: str, metavar: str = "STEPS") -> Callable[[Command], Command]:
    return click.option(
        "--ramp",
        metavar=metavar,
        help=f'{purpose} Each step is count:bet, from that count up, as in "1:2,2:2x3", where 2x3 '
        f"is two hands of 3 and 0 watches. Below them the bet is --min-bet. Or give {FLAT}.",
    )


indices_option = click.option(
    "--indices",
    metavar="SET|FILE",
    shell_complete=completing(["i18", "fab4", "i18+fab4", "top:", "all", "none"]),
    help="The indices that you play: i18, fab4, i18+fab4, top:N, all, none, or your own table "
    "of hand, upcard, count and move.",
)
estimate_option = click.option(
    "--estimate",
    type=click.Choice(list(ESTIMATES), case_sensitive=False),
    help="How finely you judge the decks left.  [default: exact]",
)


def _read_leave_at(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    if text is not None and re.fullmatch(f"{NEVER}|none", text.lower()):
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
    help="What the coach holds you to: the chart; your count's bets and indices; or the very best "
    "move for the cards left.  [default: chart]",
)


def read_indices(given: str | None) -> "IndexSet | None":
    """Say how a file was read, aside from the command's own output."""
    if given is None:
        return None
    from blackjack.counting.index_sets import as_index_set

    indices = as_index_set(given)
    if indices.notes:
        files_read().append(as_path(given))
        print(*indices.notes, sep="\n", file=sys.stderr)
    return indices


def known_indices(given: str | None) -> "IndexSet | None":
    known: IndexSet | None = chosen().take("indices", read_indices(given), None)
    return known


def ramp_text(given: str | None) -> str | None:
    """The ramp that was given or saved, or None for flat bets."""
    text: str = chosen().take("ramp", given, FLAT).strip().lower()
    return None if text == FLAT else text


def known_ramp(given: str | None, rules: Rules) -> Ramp | None:
    text = ramp_text(given)
    return None if text is None else as_ramp(text, rules.min_bet)
