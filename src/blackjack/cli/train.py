from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from blackjack import Rules
from blackjack.cli.counter_options import indices_option, known_indices, known_ramp
from blackjack.cli.file_options import chart_option
from blackjack.cli.options import count_option, examples, plain_option, seed_option, whole_number
from blackjack.cli.output import announce_compiling, present, users_chart
from blackjack.cli.table_options import TableCommand, chosen, rule_options
from blackjack.counting.ramps import Ramp
from blackjack.files.paths import progress_path

if TYPE_CHECKING:
    from blackjack.activities.drills.drill import Drill
    from blackjack.activities.drills.questions import Questions
    from blackjack.charts.chart import CellChart
    from blackjack.counting.index_sets import IndexSet
    from blackjack.counting.systems import System
    from blackjack.store.recall import Recall

_USUAL_INDICES = "top:25"


@click.command(
    cls=TableCommand,
    epilog=examples(
        "train",
        "train count --count zen --speed 3",
        "train deviations",
    ),
)
@click.argument(
    "drill",
    type=click.Choice(["strategy", "count", "deviations"], case_sensitive=False),
    default="strategy",
    metavar="[DRILL]",
)
@plain_option
@click.option("--rounds", **whole_number(1), help="Stop after so many.")
@chart_option("Strategy: drill the cells that your own chart has wrong.")
@click.option("--guest", is_flag=True, help="Strategy: neither use nor save what you have missed.")
@count_option("hi-lo")
@indices_option
@click.option("--speed", default=1.5, show_default=True, metavar="N", help="Count: cards a second.")
@click.option(
    "--length",
    **whole_number(1, 52),
    default=12,
    help="Count: cards between questions.  [default: 12]",
)
@seed_option
@rule_options()
def train(
    drill: str,
    plain: bool,
    rounds: int | None,
    chart_files: tuple[Path, ...],
    guest: bool,
    count: str | None,
    indices: str | None,
    speed: float,
    length: int,
    seed: int | None,
    rules: Rules,
) -> None:
    """Drill strategy, counting or deviations.

    DRILL is strategy (the default), count or deviations.
    """
    from blackjack.activities.drills.count_drill import CountDrill
    from blackjack.activities.drills.hand_drill import HandDrill
    from blackjack.counting.index_sets import as_index_set
    from blackjack.counting.systems import as_system

    if chart_files and drill != "strategy":
        raise click.UsageError("--chart goes with the strategy drill.")
    if indices is not None and drill != "deviations":
        raise click.UsageError("--indices goes with the deviations drill.")
    if not 0.1 <= speed <= 1000:
        raise click.UsageError(f"--speed is cards a second, from 0.1 to 1000, not {speed:g}.")
    mine = chosen()
    if drill != "strategy":
        count = mine.count(count)
    system = as_system(count or "hi-lo")
    rng = Random(seed)
    chart = None
    if chart_files:
        announce_compiling()
        chart = users_chart(chart_files, rules)

    activity: Drill
    if drill == "count":
        activity = CountDrill(rules, system, rng, length=length, speed=speed, rounds=rounds)
    elif drill == "deviations":
        known = known_indices(indices)
        if known is None:
            known = as_index_set(_USUAL_INDICES)
        known.check_count(system)
        ramp = known_ramp(None, rules) if known.top else None
        questions = partial(_deviations, rules, system, rng, known, ramp)
        activity = HandDrill("Deviations drill", rules, questions, rounds=rounds)
    else:
        activity = HandDrill(
            "Strategy drill",
            rules,
            partial(_strategy, rules, rng, chart),
            rounds=rounds,
            saved_in=None if guest else progress_path(),
            profile=mine.profile,
        )
    with closing(activity):
        if mine.notice:
            activity.greet(mine.notice)
        present(activity, plain=plain)

    score = activity.score
    if isinstance(activity, HandDrill) and not activity.has_questions:
        what = "Your chart has no wrong cell" if chart else "No play changes with the count"
        print(f"{what} at this table, so there is nothing to drill.")
    if score.asked:
        print(f"\nAnswers: {score}.")
    if score.missed and drill != "count":
        print("To remember:", *list(dict.fromkeys(score.missed))[-10:], sep="\n  ")


# These need the solver, so they are imported only when a drill calls them, in its background.


def _strategy(
    rules: Rules, rng: Random, chart: "CellChart | None", recall: "Recall"
) -> "Questions":
    from blackjack.activities.drills.strategy import StrategyQuestions

    return StrategyQuestions(rules, rng, recall, chart)


def _deviations(
    rules: Rules,
    system: "System",
    rng: Random,
    known: "IndexSet",
    ramp: Ramp | None,
    _recall: "Recall",
) -> "Questions":
    from blackjack.activities.drills.deviations import DeviationQuestions

    return DeviationQuestions(rules, system, rng, known.indices(rules, system, ramp))
