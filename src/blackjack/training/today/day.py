"""A day's practice: any lessons that are needed, hands, a counter's drills and a few rounds."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from blackjack.analysis.charts.chart import PAIRS, SOFT
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.engine.actions import DOUBLE, SURRENDER
from blackjack.engine.games import BLACKJACK, game_of
from blackjack.engine.rule_words import summary
from blackjack.report.figures import counted
from blackjack.training.activity import Scheduler
from blackjack.training.coach.forecast import Student
from blackjack.training.coach.syllabus import Item, syllabus
from blackjack.training.coach.topics import COUNTS, INSURANCE, NEW
from blackjack.training.course.course import find_lesson, take_lesson
from blackjack.training.course.lessons import LAST_ON_PLAYING, LESSONS
from blackjack.training.drills.catalogue import DRILLS, Options
from blackjack.training.drills.checkout.debrief import best_drill
from blackjack.training.drills.drill import Drill
from blackjack.training.drills.exam import USUAL_LENGTH, exam
from blackjack.training.drills.hands import ask_hand, coach_for
from blackjack.training.drills.picker import Picker
from blackjack.training.drills.rounds import play_round
from blackjack.training.drills.script import (
    Heading,
    Pupil,
    Save,
    Steps,
    Summary,
    Work,
    first_rounds,
    page,
)
from blackjack.training.drills.starting import endless_drill
from blackjack.training.progress.words import TO_THE_DRILL, TO_THE_TABLE
from blackjack.training.state import Moment
from blackjack.training.store.days import save_day
from blackjack.training.store.profiles import Profile
from blackjack.training.today.budget import (
    REPEATS_EVERY,
    minutes_a_day,
    questions_a_day,
    questions_left,
)
from blackjack.training.today.first_minute import after_the_trip, first_minute
from blackjack.training.today.outlook import Outlook

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_PLAYING = [lesson.name for lesson in LESSONS[: LESSONS.index(find_lesson(LAST_ON_PLAYING)) + 1]]
_MINUTES_A_LESSON = 3
_ROUNDS = 3
_STRUGGLING, _FEWEST_TO_TELL = 0.5, 6
"""Someone who has missed this share of a lesson's hands, of at least so many, is given it."""
_READY_FOR_AN_EXAM = 0.003
"""What mistakes cost a round, for a bet of 1."""
_DAYS_BETWEEN_EXAMS, _LAST_DAYS = 7, range(2, 4)
_COUNTERS_DRILLS = {"count": 1, "true": 1, "bets": 2, "deviations": 4}
"""Each drill's rounds in 5 minutes a day. They come to about a third of the day."""
_QUESTIONS_A_ROUND = {"count": 2, "true": 2, "aces": 3, "countdown": 6}
_DAYS_AFTER_A_CHECKOUT = 14


def new_day(
    level: str | None, pupil: Pupil, profile: Profile, scheduler: Scheduler, greeting: str = ""
) -> Drill:
    """Return the drill for today's practice. `level` is the pupil's experience, if known."""
    script = partial(_day, level, scheduler.now)
    return Drill(script, pupil, profile, scheduler, greeting=greeting)


def _day(level: str | None, clock: Callable[[], float], pupil: Pupil) -> Steps:
    yield Summary("Stopped for now", ("It will go on from here.",))
    if not pupil.settings.level:
        yield from first_minute(pupil, level)
    yield from after_the_trip(pupil)
    day = pupil.days.today
    if day not in pupil.days.finished:
        yield from _practise(pupil, clock)
        pupil.days = pupil.days._replace(finished=pupil.days.finished | {day})
        yield Save(partial(save_day, day=day))
    outlook: Outlook = yield Work(partial(Outlook.of, pupil.settings, pupil.memory, pupil.days))
    streak = pupil.days.streak
    title = f"Done for today: {counted(streak, 'day')} in a row" if streak > 1 else "Done for today"
    yield Summary(title, (outlook.headline,), links=(TO_THE_TABLE, TO_THE_DRILL))


def _practise(pupil: Pupil, clock: Callable[[], float]) -> Steps:
    def left() -> int:
        return questions_left(pupil.settings, pupil.days)

    if pupil.settings.level == NEW:
        yield from _lessons(pupil, _PLAYING)
    coach: Coach = yield coach_for(pupil.rules)
    items = syllabus(coach)
    yield from _lessons(pupil, list(_lessons_needed(pupil, items))[:1])
    if _is_time_for_the_exam(pupil, items):
        yield from _exam(pupil)
    about = ", ".join(summary(pupil.rules))
    yield Heading("Today", about, lambda: f"{left()} to go")
    yield Moment(f"\nToday: {counted(left(), 'question')} to go.", tip="Type q to stop.")
    yield from _after_a_checkout(pupil, clock)
    if pupil.settings.level == COUNTS:
        yield from _counters_drills(pupil, clock)
    if taught := [item for item in items if _is_taught(item, pupil)]:
        picker = Picker(coach, pupil, taught, REPEATS_EVERY)
        for _ in range(min(left() - _ROUNDS, 2 * len(taught))):
            yield from ask_hand(coach, picker.next_question())
    if taught:
        yield Heading("Today", about, lambda: "A few real rounds")
        for _ in range(_ROUNDS):
            grader = (
                coach if len(taught) == len(items) else None
            )  # nobody is marked on the untaught
            yield from play_round(pupil.settings, pupil.rng.getrandbits(32), coach=grader)


def _lessons(pupil: Pupil, names: list[str]) -> Steps:
    """Run the named lessons that are not yet passed, as far as the day has room."""
    most = max(minutes_a_day(pupil.settings) // _MINUTES_A_LESSON, 1)
    for name in names:
        if name not in pupil.lessons and pupil.days.lessons < most:
            yield from take_lesson(pupil, lesson := find_lesson(name))
            yield page(f"You have passed: {lesson.title}.")


def _lesson_for(item: Item) -> str:
    """The name of the lesson that teaches a hand."""
    if item.cell == INSURANCE or item.move is SURRENDER:
        return "extras"
    if item.cell.paid.table in (PAIRS, SOFT):
        return "split" if item.cell.table == PAIRS else "soft"
    return "double" if item.move is DOUBLE else "hit"


def _is_taught(item: Item, pupil: Pupil) -> bool:
    return pupil.settings.level != NEW or _lesson_for(item) in pupil.lessons


def _lessons_needed(pupil: Pupil, items: list[Item]) -> Iterator[str]:
    """Yield the names of the lessons that the pupil needs and has not yet passed.

    For a game variant, these are its own lessons. For standard blackjack, they are the lessons
    whose hands the pupil often gets wrong.
    """
    if pupil.settings.level == NEW and not pupil.lessons >= set(_PLAYING):
        return
    if (game := game_of(pupil.rules)) != BLACKJACK:
        yield from (name for name in game.split("+") if name not in pupil.lessons)
        return
    met = [item for item in items if pupil.memory[item.cell].reviews]
    asked = Counter(map(_lesson_for, met))
    missed = Counter(_lesson_for(it) for it in met if pupil.memory[it.cell].reviews[-1].was_missed)
    for name, number in asked.items():
        if number >= _FEWEST_TO_TELL and missed[name] >= _STRUGGLING * number:
            yield from {name} - pupil.lessons


def _is_time_for_the_exam(pupil: Pupil, items: list[Item]) -> bool:
    """Whether today's practice should include the strategy exam.

    It comes at most weekly, when the pupil's mistakes cost little, their casino trip is near, or
    they have an exam to finish.
    """
    settings, days = pupil.settings, pupil.days
    if days.last_exam and 0 <= (days.today - days.last_exam).days < _DAYS_BETWEEN_EXAMS:
        return False
    if not days.finished or not all(_is_taught(item, pupil) for item in items):
        return False
    if any(paper.is_like(pupil.rules, _exam_length(pupil), None) for paper in pupil.open_exams):
        return True
    student = Student(items, pupil.memory, settings.level or NEW)
    is_soon = settings.trip is not None and (settings.trip - days.today).days in _LAST_DAYS
    is_ready = sum(map(student.at_stake, items)) < _READY_FOR_AN_EXAM
    return (is_soon or is_ready) and questions_left(settings, days) >= _exam_length(pupil)


def _exam_length(pupil: Pupil) -> int:
    return min(USUAL_LENGTH, questions_a_day(pupil.settings) - _ROUNDS)


def _exam(pupil: Pupil) -> Steps:
    yield page(
        f"Today has the exam: {_exam_length(pupil)} hands, with no word on any until the end."
    )
    if verdict := (yield from exam(pupil, _exam_length(pupil))):
        yield page(f"{verdict.title}.", *verdict.lines, "\n".join(verdict.to_remember[:5]))
    yield Summary("Stopped for now", ("It will go on from here.",))


def _after_a_checkout(pupil: Pupil, clock: Callable[[], float]) -> Steps:
    """Run the drill for the worst weakness shown by a recent counting test, if there was one."""
    last = pupil.checkouts[0] if pupil.checkouts else None
    if not last or (pupil.days.today - last.day).days > _DAYS_AFTER_A_CHECKOUT:
        return
    if not (name := best_drill(last)) or _has_counted_enough(pupil):
        return
    if name == "true" and not pupil.counter.system.is_balanced(pupil.rules):  # it has changed since
        return
    yield page(f"First comes what your checkout says would gain most: {DRILLS[name].title}.")
    rounds = max(questions_a_day(pupil.settings) // _QUESTIONS_A_ROUND.get(name, 1) // 5, 1)
    yield from first_rounds(rounds, endless_drill(name, Options(by="tables"), clock)(pupil))


def _has_counted_enough(pupil: Pupil) -> bool:
    return 3 * pupil.days.exercises >= questions_a_day(pupil.settings)


def _counters_drills(pupil: Pupil, clock: Callable[[], float]) -> Steps:
    """Run the counting drills, and stop once they make up a third of today's questions."""
    times = max(minutes_a_day(pupil.settings) // 5, 1)
    rounds = {name: times * number for name, number in _COUNTERS_DRILLS.items()}
    if not pupil.counter.system.is_balanced(pupil.rules):
        del rounds["true"]
    if why_no_indices(pupil.rules):
        del rounds["deviations"]
    if pupil.counter.ace_side_count:
        rounds = {"aces": rounds.pop("count"), **rounds}
    for name, number in rounds.items():
        if not _has_counted_enough(pupil):
            yield from first_rounds(number, endless_drill(name, Options(), clock)(pupil))
