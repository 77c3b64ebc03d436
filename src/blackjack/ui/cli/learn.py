from contextlib import closing
from random import Random

import click

from blackjack import Rules
from blackjack.analysis.counting.counter import CardCounter
from blackjack.program import command
from blackjack.ui.cli.options import examples, plain_option, seed_option
from blackjack.ui.cli.output import present
from blackjack.ui.cli.table_options import (
    TableCommand,
    preferences,
    profile_flag,
    rule_options,
    table_as_given,
)


@click.command(cls=TableCommand, epilog=examples("learn", "learn soft", "learn 11 --plain"))
@click.argument("lesson", required=False)
@plain_option
@click.option("--guest", is_flag=True, help="Neither use nor save how far you have got.")
@seed_option
@rule_options()
def learn(lesson: str | None, plain: bool, guest: bool, seed: int | None, rules: Rules) -> None:
    """Take short lessons, from the cards to counting.

    It goes on from where you were, or opens a LESSON by its number or name. In it, l lists them.
    """
    from blackjack.training.course.course import find_lesson, new_course, next_lesson
    from blackjack.training.drills.script import Pupil
    from blackjack.ui.threads import Threads

    mine = preferences()
    first = None if lesson is None else find_lesson(lesson)
    pupil = Pupil(rules, CardCounter(), Random(seed), mine.take(rules))
    profile = mine.whose(as_guest=guest)
    with closing(new_course(first, pupil, profile, Threads(), mine.notice)) as course:
        present(course, plain=plain)
    step = "learn" if next_lesson(pupil.lessons) else "train"
    flags = table_as_given() + profile_flag(mine.profile)
    print(f"\n{course.summary().title}. To go on: {command(step)}{flags}")
