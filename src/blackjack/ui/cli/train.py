import textwrap
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from blackjack import Rules
from blackjack.analysis.counting.ramps import MOST_BET
from blackjack.errors import number_in, whole
from blackjack.training.coach.topics import TOPICS
from blackjack.training.drills.catalogue import DRILLS, Options
from blackjack.training.store.checkouts import MOST_SHOES
from blackjack.ui.cli.counter_options import (
    ace_side_count_option,
    count_option,
    estimate_option,
    indices_option,
    ramp_option,
    rounding_option,
    start_option,
)
from blackjack.ui.cli.file_options import chart_option
from blackjack.ui.cli.options import (
    examples,
    others_option,
    plain_option,
    seed_option,
    whole_number,
)
from blackjack.ui.cli.output import present, users_chart
from blackjack.ui.cli.table_options import (
    TableCommand,
    preferences,
    profile_flag,
    rule_options,
    table_as_given,
)
from blackjack.ui.plain.lines import show

if TYPE_CHECKING:
    from blackjack.training.drills.script import Summary

_LONGEST_EXAM = 1000
_LONGEST_CHOICE = 600
_WITH_BETS = ("bets", "aces", "checkout")
_GOES_WITH = {
    "chart_files": ("strategy",),
    "only": ("strategy", "exam"),
    "bet": ("exam",),
    "by": ("count", "countdown", "aces"),
    "shoes": ("checkout",),
    "seconds": ("checkout",),
    "others": ("checkout",),
    "rounds": tuple(name for name in DRILLS if name not in ("checkout", "replay")),
    "estimate": ("decks", "true", "checkout"),
    "ramp": ("count", "deviations", *_WITH_BETS),
    "indices": ("deviations", "checkout"),
    "start": ("count", "deviations", *_WITH_BETS),
    "rounding": ("count", "true", "deviations", *_WITH_BETS),
    "ace_side_count": _WITH_BETS,
}
_COUNTING = ("count", "estimate", "ramp", "indices", "rounding", "start", "ace_side_count")
_USES = _GOES_WITH | {"count": ("count", "countdown", "true", "deviations", *_WITH_BETS)}
"""The drills that use each setting."""


_LISTED = "\n".join(f"  {name:<12}{drill.about}" for name, drill in DRILLS.items())
_HELP = f"""Drill the chart or counting, or take an exam.

\b
DRILL is one of these, and the first is the default:
{_LISTED}"""


@click.command(
    cls=TableCommand,
    help=_HELP,
    epilog=examples(
        "train --only soft",
        "train exam --bet 15",
        "train count --by pairs --speed 3",
        "train checkout --shoes 4 --seconds 5",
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
    "--only",
    type=click.Choice(TOPICS, case_sensitive=False),
    help="Strategy: just these. An exam too can ask just the differences from the standard table.",
)
@chart_option("Strategy: drill the cells that your own chart has wrong.")
@click.option(
    "--bet", **whole_number(1, MOST_BET), help="Exam: your bet.  [default: 10, or the minimum]"
)
@count_option()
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
@click.option(
    "--shoes",
    **whole_number(1, MOST_SHOES),
    default=Options().shoes,
    help=f"Checkout: the shoes to play.  [default: {Options().shoes}]",
)
@click.option(
    "--seconds",
    default=float(Options().seconds),
    metavar="N",
    help=f"Checkout: the time for each choice.  [default: {Options().seconds}]",
)
@others_option
@estimate_option
@ramp_option("Bets: the ramp to learn, in place of your own or the usual one.")
@indices_option
@rounding_option
@start_option
@ace_side_count_option
@seed_option
@rule_options()
def train(
    drill: str, plain: bool, guest: bool, seed: int | None, rules: Rules, **given: Any
) -> None:
    from blackjack.training.drills.script import Pupil
    from blackjack.training.drills.starting import new_drill
    from blackjack.ui.threads import Threads

    _check_flags(drill)
    counting = {name: given.pop(name) for name in (*_COUNTING, "others")}
    files = given.pop("chart_files")
    options = Options(**given)
    number_in(options.speed, "--speed, in cards a second,", 0.1, 1000)
    number_in(options.seconds, "--seconds", 1, _LONGEST_CHOICE)
    if drill == "exam" and options.rounds:
        whole(options.rounds, "an exam's --rounds", 1, _LONGEST_EXAM)
    if files:
        options = options._replace(chart=users_chart(files, rules))
    used = {name: value for name, value in counting.items() if drill in _USES[name]}
    settings = preferences().take(rules, **used)
    if drill == "checkout":  # with any plan, and all that it goes by
        settings = preferences().saved.overlaid(**settings.chosen)
    else:
        settings = settings.overlaid(**preferences().saved.speed)
    pupil = Pupil(rules, settings.counter, Random(seed), settings)
    profile = preferences().whose(as_guest=guest)
    with closing(
        new_drill(drill, options, pupil, profile, Threads(), preferences().notice)
    ) as activity:
        present(activity, plain=plain)
    _sum_up(activity.summary())


def _check_flags(drill: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        drills = _GOES_WITH.get(name, DRILLS)
        is_given = context.get_parameter_source(name) is not ParameterSource.DEFAULT
        if is_given and drill not in drills:
            raise click.UsageError(f"{option.opts[0]} goes with the {' or '.join(drills)} drill.")


def _sum_up(summary: "Summary") -> None:
    if summary.to_remember:
        print("\nTo remember:", *summary.to_remember, sep="\n  ")
    if summary.title:
        print("", textwrap.fill(" ".join([f"{summary.title}.", *summary.lines]), 79), sep="\n")
    if summary.report:
        print()
        show(*summary.report)
    for link in summary.links:
        drill = link.arguments.removeprefix("train ")
        counting = [name for name in _COUNTING if name != "indices" and drill in _USES[name]]
        table = table_as_given(*counting) if link.arguments.startswith(("train", "play")) else ""
        print(f"{link}{table}{profile_flag(preferences().profile)}")
