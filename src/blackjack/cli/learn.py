from contextlib import closing
from random import Random

import click

from blackjack import Rules
from blackjack.cli.options import examples, plain_option, seed_option
from blackjack.cli.output import present
from blackjack.cli.table_options import TableCommand, chosen, profile_flag, rule_options
from blackjack.files.paths import progress_path
from blackjack.program import command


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
    from blackjack.activities.course.course import Course, find_lesson
    from blackjack.activities.drills.drill import Pupil

    mine = chosen()
    first = None if lesson is None else find_lesson(lesson)
    pupil = Pupil(None if guest else progress_path(), mine.profile)
    with closing(Course(rules, Random(seed), first, pupil)) as course:
        if mine.notice:
            course.greet(mine.notice)
        present(course, plain=plain)
    step = "learn" if course.next_lesson else "train"
    go_on = f"{command(step)}{profile_flag(mine.profile)}"
    print(f"\n{course.summary().verdict[0]} To go on: {go_on}")
