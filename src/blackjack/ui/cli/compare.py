from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

import blackjack
from blackjack.analysis.counting.ramps import MOST_SPREAD, SCORE_SPREAD, USUAL_SPREAD
from blackjack.analysis.counting.systems import HI_LO
from blackjack.analysis.planning.defaults import FLAT_ROUNDS, ROUNDS
from blackjack.analysis.planning.signs import Case, cases_of, with_miss_rates
from blackjack.engine.seats import MOST_BOXES
from blackjack.training.store.settings import NEVER, NOT_GIVEN, Settings
from blackjack.ui.cli.counter_options import count_option
from blackjack.ui.cli.options import examples, whole_number
from blackjack.ui.cli.run_options import (
    AIM_NAMES,
    RunOptions,
    aim_options,
    end_if_stopped,
    game_options_but_others,
    miss_rate_of,
    miss_rate_option,
    print_result,
    read_money,
    rounds_option,
    run_arguments,
)
from blackjack.ui.cli.several_tables import several_tables
from blackjack.ui.cli.table_options import TableCommand, announce_settings, preferences

_OF_ONE_COUNT = ["indices", "start", "leave_at", "ace_side_count"]


@click.command(
    cls=TableCommand,
    epilog=examples(
        "compare --count hi-lo --count ko --count zen --indices top:20",
        "compare --count hi-lo --miss-rate 2% --count zen --miss-rate 10%",
        "compare --penetration 65% --penetration 75% --penetration 85%",
        'compare --rules "6D H17 LS min 15" --rules "2D H17 65% min 25" --bankroll 20,000',
        'compare --rules "6D H17 6:5 min 10" --rules "2D H17 min 25" --bet 10',
    ),
)
@count_option(multiple=True)
@click.option(
    "--spread",
    **whole_number(1, MOST_SPREAD),
    help=f"The top bet, in units.  [default: {SCORE_SPREAD}, or {USUAL_SPREAD} with --bankroll]",
)
@click.option(
    "--bankroll",
    callback=read_money,
    metavar="N",
    help="Rank by the win within a risk, as plan finds it, and not by SCORE.",
)
@aim_options
@click.option("--bet", callback=read_money, metavar="N", help="Rank by the cost of this flat bet.")
@rounds_option(f"{ROUNDS:,}, or {FLAT_ROUNDS:,} with --bet")
@click.option(
    "--others",
    multiple=True,
    type=click.IntRange(0, MOST_BOXES - 1),
    metavar="N",
    help="Computer players, who sit before you.",
)
@miss_rate_option("Give one, or one for each --count.", multiple=True)
@game_options_but_others
@several_tables
def compare(
    count: tuple[str, ...],
    others: tuple[int | None, ...],
    miss_rate: tuple[float | str, ...],
    spread: int | None,
    bankroll: float | None,
    bet: float | None,
    rounds: int | None,
    tables: list[Case],
    penetration: list[str],
    **given: Any,
) -> None:
    """Rank several games, each with its own best bets.

    Repeat --rules, --count, --others or --penetration to rank every combination. A rules string
    may add its own players and speed, as in "6D H17 min 15, 3 others, 80 an hour". With
    --rules -, it reads a list of tables, one to a line, from standard input.
    """
    aim = {name: given.pop(name) for name in AIM_NAMES}
    options = RunOptions.pop_from(given)
    _check_flags(has_bankroll=bankroll is not None)
    if bet and (count or miss_rate or bankroll or spread):
        raise click.UsageError(
            "--bet is flat, so it goes with no --count, --miss-rate, --bankroll or --spread."
        )
    # What is saved for one count would give it an unfair lead over the others.
    ignored = [*Settings().counting] if bet else _OF_ONE_COUNT if len(set(count)) > 1 else []
    typed = {name: value for name, value in given.items() if name in ignored and value is not None}
    given = {name: value for name, value in given.items() if name not in ignored}
    counters = _counters(count, miss_rate)
    cases = []
    for case in cases_of(tables, penetration, counters, list(dict.fromkeys(others)) or [None]):
        own = {**given, **case.options}
        rate = own.pop("miss_rate")
        if bet:
            del own["count"]
        elif not count:  # so that the saved one is named as such
            own["count"] = None
        game = preferences().take(case.rules, **own).options | {"miss_rate": rate}
        game |= {name: value for name, value in typed.items() if value not in (NEVER, NOT_GIVEN)}
        cases.append(case._replace(options=game))
    chart = options.chart(tables[0].rules)
    announce_settings()
    with options.watching(rounds or (FLAT_ROUNDS if bet else ROUNDS), len(cases)) as run:
        result = blackjack.compare(
            cases,
            spread=spread,
            bankroll=bankroll,
            bet=bet,
            chart=chart,
            rounds=run.rounds,
            **aim,
            **run_arguments(run),
        )
    print_result(result, as_json=options.as_json)
    end_if_stopped(run)


def _counters(
    counts: Sequence[str], miss_rates: Sequence[float | str]
) -> list[tuple[str, float | None]]:
    """Each counting system to compare, with its miss rate as a number."""
    counts = counts or [preferences().saved.count or HI_LO.name]
    pairs = dict.fromkeys(with_miss_rates(counts, miss_rates or [None]))
    return [(count, miss_rate_of(rate, Settings(count=count))) for count, rate in pairs]


def _check_flags(*, has_bankroll: bool) -> None:
    source = click.get_current_context().get_parameter_source
    for name in () if has_bankroll else AIM_NAMES:
        if source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name.replace('_', '-')} goes with --bankroll.")
