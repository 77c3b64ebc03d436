import textwrap
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from blackjack import Rules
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
from blackjack.counting.ramps import MOST_BET, Ramp
from blackjack.counting.systems import System, as_system, tags_text
from blackjack.engine.wager import usual_bet
from blackjack.errors import InputError, whole
from blackjack.files.paths import progress_path
from blackjack.program import command

if TYPE_CHECKING:
    from blackjack.activities.drills.drill import Drill, Pupil
    from blackjack.activities.drills.questions import Questions
    from blackjack.charts.chart import CellChart
    from blackjack.counting.index_sets import IndexSet
    from blackjack.store.recall import Recall

DRILLS = ("strategy", "exam", "count", "countdown", "decks", "true", "bets", "deviations")
_USUAL_INDICES = "top:25"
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


@click.command(
    cls=TableCommand,
    epilog=examples(
        "train", "train --only soft", "train exam --bet 15", "train count --by pairs --speed 3"
    ),
)
@click.argument(
    "drill", type=click.Choice(DRILLS, case_sensitive=False), default="strategy", metavar="[DRILL]"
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
    """Drill the chart or counting, or take an exam.

    \b
    DRILL is one of:
      strategy    Hands to play, until you have mastered the chart (the default)
      exam        A test that says what your play would cost an hour
      count       The running count of cards that go by
      countdown   A whole deck, against the clock
      decks       The decks left, from the discard tray
      true        The true count, by your own estimate of the decks
      bets        The bet at each count, by your saved plan
      deviations  The moves that change with the count
    """
    from blackjack.activities.drills.drill import Pupil

    given, mine = _Given(**options), chosen()
    _check_flags(drill)
    if not 0.1 <= given.speed <= 1000:
        raise click.UsageError(f"--speed is cards a second, from 0.1 to 1000, not {given.speed:g}.")
    is_for_counters = drill not in ("strategy", "exam", "decks")
    system = as_system((mine.count(given.count) if is_for_counters else given.count) or "hi-lo")
    pupil = Pupil(None if guest else progress_path(), mine.profile)
    make = _hand_drill if drill in ("strategy", "exam", "deviations") else _task_drill
    with closing(make(drill, given, rules, system, Random(seed), pupil)) as activity:
        if mine.notice:
            activity.greet(mine.notice)
        present(activity, plain=plain)
    _sum_up(activity, given, drill)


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


def _hand_drill(
    drill: str, given: _Given, rules: Rules, system: System, rng: Random, pupil: "Pupil"
) -> "Drill":
    from blackjack.activities.drills.exam import USUAL_LENGTH, ExamDrill
    from blackjack.activities.drills.hand_drill import HandDrill
    from blackjack.counting.index_sets import as_index_set

    if drill == "exam":
        length = whole(given.rounds or USUAL_LENGTH, "an exam's --rounds", 1, _LONGEST_EXAM)
        return ExamDrill(rules, rng, given.bet or usual_bet(rules), length, pupil)
    if drill == "deviations":
        known = known_indices(given.indices)
        if known is None:
            known = as_index_set(_USUAL_INDICES)
        known.check_count(system)
        ramp = known_ramp(given.ramp, rules) if known.top else None
        questions = partial(_deviations, rules, system, rng, known, ramp)
    else:
        chart = None
        if given.chart_files:
            announce_compiling()
            chart = users_chart(given.chart_files, rules)
        questions = partial(_strategy, rules, rng, chart, given.only)
    return HandDrill(
        f"{drill.capitalize()} drill", rules, questions, rounds=given.rounds, pupil=pupil
    )


def _task_drill(
    drill: str, given: _Given, rules: Rules, system: System, rng: Random, pupil: "Pupil"
) -> "Drill":
    from blackjack.activities.drills import counting, judging
    from blackjack.activities.drills.tasks import TaskDrill

    about = tags_text(system, rules.decks)
    if drill == "count":
        title = "Counting drill"
        tasks = counting.running_counts(
            rules, system, rng, by=given.by, length=given.length, speed=given.speed
        )
    elif drill == "countdown":
        title, about = "Timed deck", tags_text(system, 1)
        tasks = counting.countdowns(system, rng, by=given.by)
    elif drill == "decks":
        title, about = "Decks left", "The tray is as high as the whole shoe"
        tasks = judging.decks_left(rules, chosen().take("estimate", given.estimate, "exact"), rng)
    elif drill == "true":
        if not system.balanced:
            raise InputError(f"{system.name} goes by its running count, so it has no true count.")
        title = "True count"
        tasks = judging.true_counts(
            rules, system, chosen().take("estimate", given.estimate, "exact"), rng
        )
    else:
        ramp = known_ramp(given.ramp, rules)
        if not ramp or len(ramp.used) < 2:
            plan = command("plan --bankroll N --save")
            raise InputError(f"there are no bets to learn. Give --ramp, or save a plan: {plan}")
        title = "Bets"
        tasks = judging.bets(rules, system, ramp, rng)
    return TaskDrill(title, about, tasks, rounds=given.rounds, pupil=pupil)


def _sum_up(activity: "Drill", given: _Given, drill: str) -> None:
    from blackjack.activities.drills.exam import ExamDrill
    from blackjack.activities.drills.hand_drill import HandDrill
    from blackjack.wording.progress import exam_verdict

    score = activity.score
    if not isinstance(activity, HandDrill):
        if score.asked:
            print(f"\nAnswers: {score}.")
        return
    if activity.questions is not None and not activity.questions:
        what = "No play changes with the count"
        if drill == "strategy":
            what = "Your chart has no wrong cell" if given.chart_files else "There is no such hand"
        print(f"{what} at this table, so there is nothing to drill.")
    if score.missed:
        print("\nTo remember:", *list(dict.fromkeys(score.missed))[-10:], sep="\n  ")
    if isinstance(activity, ExamDrill):
        verdict = (
            exam_verdict(activity.result)
            if activity.result
            else ["The exam was not finished, so there is no verdict."]
        )
        print("", *(textwrap.fill(line, 79, break_on_hyphens=False) for line in verdict), sep="\n")
    elif score.asked and activity.questions:
        print(f"\nAnswers: {score}. {activity.questions.goal}.")


# These need the solver, so they are imported only when a drill calls them, in its background.


def _strategy(
    rules: Rules, rng: Random, chart: "CellChart | None", topic: str | None, recall: "Recall"
) -> "Questions":
    from blackjack.activities.drills.strategy import StrategyQuestions

    return StrategyQuestions(rules, rng, recall, chart, topic)


def _deviations(
    rules: Rules,
    system: System,
    rng: Random,
    known: "IndexSet",
    ramp: Ramp | None,
    _recall: "Recall",
) -> "Questions":
    from blackjack.activities.drills.deviations import DeviationQuestions

    return DeviationQuestions(rules, system, rng, known.indices(rules, system, ramp))
