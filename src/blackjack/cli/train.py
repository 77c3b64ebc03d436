from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from itertools import count as forever
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from blackjack import Rules
from blackjack.activities.drills.questions import HandDrill, Score
from blackjack.cli.options import (
    TableCommand,
    chart_option,
    count_option,
    examples,
    plain_option,
    rule_options,
    seed_option,
    whole_number,
)
from blackjack.cli.output import announce_compiling, has_screen, unless_practice, users_chart

if TYPE_CHECKING:
    from blackjack.charts.chart import CellChart
    from blackjack.counting.systems import System
    from blackjack.store.database import Database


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
    count: str,
    speed: float,
    length: int,
    seed: int | None,
    rules: Rules,
) -> None:
    """Drill strategy, counting or deviations.

    DRILL is strategy (the default), count or deviations.
    """
    from blackjack.activities.drills.count import CountDrill
    from blackjack.counting.systems import as_system, tags_text
    from blackjack.plain.drills import drill_count, drill_hands
    from blackjack.plain.lines import Leave
    from blackjack.store.database import Database
    from blackjack.wording.rules import heading

    if chart_files and drill != "strategy":
        raise click.UsageError("--chart goes with the strategy drill.")
    if not 0.1 <= speed <= 1000:
        raise click.UsageError(f"--speed is cards a second, from 0.1 to 1000, not {speed:g}.")
    system, rng, score = as_system(count), Random(seed), Score()
    plain = plain or not has_screen()
    if (plain and drill != "count") or chart_files:
        announce_compiling()
    chart = users_chart(chart_files, rules) if chart_files else None
    about = tags_text(system, rules.decks) if drill == "count" else heading(rules)
    turns = range(rounds) if rounds else forever()

    with ExitStack() as leaving, suppress(Leave):
        database = None
        if drill == "strategy" and not guest:
            database = unless_practice(lambda path: Database(path, writable=True))
        if database:
            leaving.callback(database.close)
        make = _maker(drill, rules, system, rng, database, chart)
        if chart and not make():
            print("Your chart has no wrong cell at this table, so there is nothing to drill.")
        elif plain:
            print(f"{about}. Type q to stop.")
            if drill == "count":
                drill_count(CountDrill(rules, system, rng, length), score, turns, speed)
            else:
                drill_hands(make(), score, turns)
        elif drill == "count":
            from blackjack.tui.count_drill import CountApp

            CountApp(CountDrill(rules, system, rng, length), score, rounds, speed).sit()
        else:
            from blackjack.tui.hand_drill import HandApp

            HandApp(f"{drill.capitalize()} drill", rules, make, score, rounds).sit()
    if score.asked:
        print(f"\nAnswers: {score}.")
    if score.missed and drill != "count":
        print("To remember:", *list(dict.fromkeys(score.missed))[-10:], sep="\n  ")


def _maker(
    drill: str,
    rules: Rules,
    system: "System",
    rng: Random,
    database: "Database | None",
    chart: "CellChart | None",
) -> Callable[[], HandDrill]:
    """Making a drill needs the solver, so the full screen does it in the background."""

    @cache  # with --chart it is made early, to see whether there is anything to drill
    def make() -> HandDrill:
        from blackjack.activities.drills.deviations import DeviationDrill
        from blackjack.activities.drills.strategy import StrategyDrill

        if drill == "strategy":
            return StrategyDrill(rules, rng, database, chart)
        return DeviationDrill(rules, system, rng)

    return make
