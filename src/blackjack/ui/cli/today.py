from contextlib import closing
from pathlib import Path
from random import Random

import click

from blackjack import Rules
from blackjack.files.writing import Output
from blackjack.program import command
from blackjack.report.figures import Currency
from blackjack.training.store.profiles import Profile
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.file_options import FILE
from blackjack.ui.cli.options import (
    examples,
    json_option,
    minutes_option,
    plain_option,
    seed_option,
)
from blackjack.ui.cli.output import present, print_json
from blackjack.ui.cli.table_options import (
    TableCommand,
    preferences,
    profile_flag,
    rule_options,
    table_flags,
)
from blackjack.ui.plain.lines import show


@click.command(
    cls=TableCommand,
    epilog=examples("today", "today --minutes 5", "today --calendar practice.ics"),
)
@plain_option
@minutes_option
@click.option(
    "--calendar", type=FILE, metavar="FILE", help="Write a daily reminder, as an .ics file."
)
@json_option
@seed_option
@rule_options()
def today(
    plain: bool,
    minutes: int | None,
    calendar: Path | None,
    as_json: bool,
    seed: int | None,
    rules: Rules,
) -> None:
    """Do today's practice, and see what your mistakes cost.

    One session drills what is due for review and what costs you most, with a lesson if needed.
    """
    from blackjack.training.drills.script import Pupil
    from blackjack.training.today.day import new_day
    from blackjack.training.today.outlook import Outlook
    from blackjack.training.today.reminder import reminder
    from blackjack.ui.threads import Threads

    whose = preferences().whose()
    settings = whose.settings().overlaid(rules=rules if table_flags() else None, minutes=minutes)
    Currency.use(settings.currency)
    if calendar:
        Output(calendar).write(reminder(settings))
    if as_json:
        print_json(Outlook.read(whose, settings)().as_json())
    if calendar or as_json:
        return
    pupil = Pupil(settings.table, settings.counter, Random(seed), settings)
    with closing(new_day(None, pupil, whose, Threads())) as day:
        present(day, plain=plain)
    if pupil.days.today in pupil.days.finished:
        _sum_up(day.summary().title, whose, pupil.settings)
    else:
        print(f"\nTo go on from here: {command('today')}{profile_flag(whose.name)}")


def _sum_up(title: str, whose: Profile, settings: Settings) -> None:
    from blackjack import trip
    from blackjack.training.today import outlook

    forecast = outlook.Outlook.read(whose, settings)()
    print()
    show(f"{title}.", *forecast.report())
    if outlook.is_eve_of_trip(settings, forecast.days.today):
        print()
        show(outlook.what_to_bring(trip(settings.table, **outlook.trip_options(settings))))
