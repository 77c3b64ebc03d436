from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from blackjack import Rules
from blackjack.cli.options import count_option, examples, whole_number
from blackjack.cli.output import print_json
from blackjack.cli.run_options import (
    GameOptions,
    aim_options,
    end_if_stopped,
    game_options,
    read_money,
    rounds_option,
)
from blackjack.cli.table_options import TableCommand, announce_settings, chosen, several_tables
from blackjack.counting.ramps import MOST_SPREAD
from blackjack.counting.systems import as_system
from blackjack.errors import printable
from blackjack.wording.figures import percent_as_given

if TYPE_CHECKING:
    from blackjack.planning.comparison import Standing

_MOST_CASES = 24


@click.command(
    cls=TableCommand,
    epilog=examples(
        "compare --count hi-lo --count ko --count zen --indices top:20",
        "compare --penetration 65% --penetration 75% --penetration 85%",
        'compare --rules "6D H17 LS min 15" --rules "2D H17 65% min 25" --bankroll 20,000',
    ),
)
@count_option("hi-lo", multiple=True)
@click.option("--spread", **whole_number(1, MOST_SPREAD), help="The top bet.  [default: 8 units]")
@click.option(
    "--bankroll",
    callback=read_money,
    metavar="N",
    help="Rank by the win within a risk, as plan finds it, and not by SCORE.",
)
@aim_options
@rounds_option("20M")
@game_options
@several_tables
def compare(
    count: tuple[str, ...],
    spread: int | None,
    bankroll: float | None,
    risk: float,
    chip: int | None,
    two_hands_at: int | None,
    enter_at: int | None,
    rounds: int,
    tables: dict[str, Rules],
    **given: Any,
) -> None:
    """Rank several games, each with its own best bets.

    Give --rules, --count or --penetration more than once. Every way to combine them is a case.
    """
    options = GameOptions(**given)
    _check_flags(has_bankroll=bankroll is not None)
    counts = [chosen().count(typed) or "hi-lo" for typed in dict.fromkeys(count) or [None]]
    if not 2 <= len(tables) * len(counts) <= _MOST_CASES:
        raise click.UsageError(
            f"compare takes 2 to {_MOST_CASES} cases. Repeat --rules, --count or --penetration."
        )
    approach = options.approach(next(iter(tables.values())), None)
    announce_settings()

    from blackjack.planning import comparison
    from blackjack.planning.plan import Aim

    cases = []
    for table, rules in tables.items():
        for counted in counts:
            if approach.indices:  # before any case is run
                approach.indices.check_count(as_system(counted))
            parts = [table, printable(counted) if len(counts) > 1 else ""]
            name = ", ".join(filter(None, parts))
            cases.append(comparison.Case(name, rules, replace(approach, count=counted)))
    aim = Aim(bankroll, risk, chip, two_hands_at, enter_at) if bankroll else spread or 8
    with options.watching(rounds, len(cases)) as run:
        standings = comparison.compare(cases, aim, run)

    per_hour = options.rounds_per_hour
    if options.as_json:
        listed = [_as_dict(standing, standings, per_hour) for standing in standings]
        print_json({"ranked_by": "win_per_hour" if bankroll else "score", "cases": listed})
    else:
        from blackjack.reports.comparison import report
        from blackjack.reports.console import show
        from blackjack.wording.games import shared_lines

        lines = shared_lines(list(tables.values()), approach, counts)
        if bankroll:
            held = f"the risk of losing {bankroll:,.10g} to {percent_as_given(risk)}"
            lines.append(f"Each has the bets that win most, while they hold {held}.")
        else:
            lines.append(f"Each has its best bets from 1 to {aim} times its minimum.")
        show("\n".join(lines), *report(standings, per_hour, by_win=bool(bankroll)))
    end_if_stopped(run)


def _check_flags(*, has_bankroll: bool) -> None:
    source = click.get_current_context().get_parameter_source
    for name in ("spread",) if has_bankroll else ("risk", "chip", "two_hands_at", "enter_at"):
        if source(name) is not ParameterSource.DEFAULT:
            goes = "does not go" if has_bankroll else "goes"
            raise click.UsageError(f"--{name.replace('_', '-')} {goes} with --bankroll.")


def _as_dict(standing: "Standing", everyone: "list[Standing]", per_hour: int) -> dict[str, Any]:
    result = standing.result
    ev, stderr = result.ev or 0, result.stderr or 0
    return {
        "name": standing.case.name,
        "ramp": str(standing.ramp),
        "lowest_bet": result.lowest_bet,
        "win_per_hour": ev * per_hour,
        "win_stderr": stderr * per_hour,
        "sd_per_hour": (result.sd or 0) * per_hour**0.5,
        "n0": result.n0,
        "score": result.score,
        "score_stderr": 2 * result.score * stderr / ev if result.score else None,
        "risk_of_ruin": result.risk_of_ruin,
        "bankroll_needed": standing.bankroll_needed,
        "clearly_above": [
            other.case.name for other in everyone if standing.is_clearly_above(other)
        ],
    }
