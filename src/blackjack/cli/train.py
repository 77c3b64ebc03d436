import textwrap
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import click
from click.core import ParameterSource

from blackjack import Rules
from blackjack.activities.drills.catalogue import DRILLS, Drilling, new_drill
from blackjack.activities.drills.drill import Pupil, Summary
from blackjack.cli.counter_options import (
    estimate_option,
    indices_option,
    known_indices,
    known_ramp,
    ramp_option,
)
from blackjack.cli.file_options import chart_option
from blackjack.cli.options import count_option, examples, plain_option, seed_option, whole_number
from blackjack.cli.output import announce_compiling, present, users_chart
from blackjack.cli.table_options import TableCommand, chosen, rule_options
from blackjack.coach.topics import TOPICS
from blackjack.counting.ramps import MOST_BET
from blackjack.counting.systems import as_system
from blackjack.errors import whole
from blackjack.files.paths import progress_path

_LONGEST_EXAM = 1000
_GOES_WITH = {
    "chart_files": ("strategy",),
    "only": ("strategy",),
    "bet": ("exam",),
    "by": ("count", "countdown"),
    "estimate": ("decks", "true"),
    "ramp": ("bets", "deviations"),
    "indices": ("deviations",),
}


@dataclass(frozen=True)
class _Given:
    rounds: int | None
    chart_files: tuple[Path, ...]
    only: str | None
    bet: int | None
    count: str | None
    by: str
    speed: float
    length: int
    estimate: str | None
    ramp: str | None
    indices: str | None


_LISTED = "\n".join(f"  {name:<12}{drill.about}" for name, drill in DRILLS.items())
_HELP = f"""Drill the chart or counting, or take an exam.

\b
DRILL is one of these, and the first is the default:
{_LISTED}"""


@click.command(
    cls=TableCommand,
    help=_HELP,
    epilog=examples(
        "train", "train --only soft", "train exam --bet 15", "train count --by pairs --speed 3"
    ),
)
@click.argument(
    "drill",
    type=click.Choice(list(DRILLS), case_sensitive=False),
    default="strategy",
    metavar="[DRILL]",
)
@plain_option
@click.option("--rounds", **whole_number(1), help="Stop after so many.  [default: 50 in an exam]")
@click.option("--guest", is_flag=True, help="Neither use nor save your progress.")
@click.option(
    "--only", type=click.Choice(TOPICS, case_sensitive=False), help="Strategy: just these."
)
@chart_option("Strategy: drill the cells that your own chart has wrong.")
@click.option(
    "--bet", **whole_number(1, MOST_BET), help="Exam: your bet.  [default: 10, or the minimum]"
)
@count_option("hi-lo")
@click.option(
    "--by",
    type=click.Choice(["cards", "pairs", "tables"], case_sensitive=False),
    default="cards",
    help="Count and countdown: how many cards you see at once.",
)
@click.option("--speed", default=1.5, show_default=True, metavar="N", help="Count: cards a second.")
@click.option(
    "--length",
    **whole_number(1, 52),
    default=12,
    help="Count: cards between questions.  [default: 12]",
)
@estimate_option
@ramp_option("Bets: the ramp to learn, in place of your saved plan.")
@indices_option
@seed_option
@rule_options()
def train(
    drill: str, plain: bool, guest: bool, seed: int | None, rules: Rules, **options: Any
) -> None:
    given, mine = _Given(**options), chosen()
    _check_flags(drill)
    if not 0.1 <= given.speed <= 1000:
        raise click.UsageError(f"--speed is cards a second, from 0.1 to 1000, not {given.speed:g}.")
    if drill == "exam" and given.rounds:
        whole(given.rounds, "an exam's --rounds", 1, _LONGEST_EXAM)
    pupil = Pupil(None if guest else progress_path(), mine.profile)
    drilling = _drilling(drill, given, rules)
    with closing(new_drill(drill, drilling, Random(seed), pupil)) as activity:
        if mine.notice:
            activity.greet(mine.notice)
        present(activity, plain=plain)
    _sum_up(activity.summary())


def _check_flags(drill: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        drills = _GOES_WITH.get(name, DRILLS)
        if (
            drill not in drills
            and context.get_parameter_source(name) is not ParameterSource.DEFAULT
        ):
            raise click.UsageError(f"{option.opts[0]} goes with the {' or '.join(drills)} drill.")


def _drilling(drill: str, given: _Given, rules: Rules) -> Drilling:
    """With the saved settings that this drill goes by, in place of what was not given."""
    mine = chosen()
    uses_count = drill not in ("strategy", "exam", "decks")
    system = as_system((mine.count(given.count) if uses_count else given.count) or "hi-lo")
    drilling = Drilling(
        rules,
        system,
        rounds=given.rounds,
        only=given.only,
        bet=given.bet,
        by=given.by,
        speed=given.speed,
        length=given.length,
    )
    if given.chart_files:
        announce_compiling()
        drilling = drilling._replace(chart=users_chart(given.chart_files, rules))
    if drill in _GOES_WITH["estimate"]:
        drilling = drilling._replace(estimate=mine.take("estimate", given.estimate, "exact"))
    if drill == "deviations" and (known := known_indices(given.indices)) is not None:
        known.check_count(system)
        drilling = drilling._replace(indices=known)
    if drill in _GOES_WITH["ramp"] and (drilling.indices is None or drilling.indices.top):
        drilling = drilling._replace(ramp=known_ramp(given.ramp, rules))
    return drilling


def _sum_up(summary: Summary) -> None:
    if summary.to_remember:
        print("\nTo remember:", *summary.to_remember, sep="\n  ")
    if summary.verdict:
        lines = (textwrap.fill(line, 79, break_on_hyphens=False) for line in summary.verdict)
        print("", *lines, sep="\n")
