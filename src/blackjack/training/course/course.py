"""Runs the course: the menu of lessons, and each lesson in turn."""

from functools import partial

from blackjack.errors import InputError, quoted
from blackjack.training.activity import Scheduler
from blackjack.training.course.asking import Lesson, Quiz
from blackjack.training.course.lessons import LAST_ON_COUNTING, LAST_ON_PLAYING, LESSONS
from blackjack.training.drills.drill import Drill
from blackjack.training.drills.script import Ask, Heading, Pupil, Save, Steps, Summary, page
from blackjack.training.progress.words import TO_THE_COUNT, TO_THE_DRILL, TO_THE_EXAM, TO_THE_RAMP
from blackjack.training.state import Choice, Entry, Moment, State
from blackjack.training.store.profiles import Profile
from blackjack.training.store.training import save_lesson


def find_lesson(typed: str) -> Lesson:
    """Return the lesson with this number, name or title, or raise InputError."""
    for number, lesson in enumerate(LESSONS, start=1):
        if typed.strip().lower() in (str(number), lesson.name, lesson.title.lower()):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise InputError(
        f"{quoted(typed)} is not a lesson. Give 1 to {len(LESSONS)}, or one of {names}."
    )


def next_lesson(finished: set[str]) -> Lesson | None:
    return next((lesson for lesson in LESSONS if lesson.name not in finished), None)


def new_course(
    first: Lesson | None, pupil: Pupil, profile: Profile, scheduler: Scheduler, greeting: str = ""
) -> Drill:
    """Return a `Drill` that runs the course, from `first` or else the first unfinished lesson."""

    def script(pupil: Pupil) -> Steps:
        yield Moment(tip="At any question: l lists the lessons, g is the glossary, q stops.")
        yield from _lessons(pupil, first or next_lesson(pupil.lessons))

    asides = {Choice("lessons", "Lessons", "l"): _lessons}
    return Drill(script, pupil, profile, scheduler, asides=asides, greeting=greeting)


def _lessons(pupil: Pupil, lesson: Lesson | None = None) -> Steps:
    """Run the lessons in order from `lesson`. Without one, list them for the pupil to choose."""
    while True:
        yield _how_far(pupil)
        while not lesson:
            yield Heading("Lessons")
            lesson = yield _contents(pupil)
        number = LESSONS.index(lesson) + 1
        yield from take_lesson(pupil, lesson)
        yield _how_far(pupil)
        yield _last_page(lesson, number, str(pupil.score))
        lesson = LESSONS[number] if number < len(LESSONS) else None


def take_lesson(pupil: Pupil, lesson: Lesson) -> Steps:
    """Run one lesson, and save it as done once its quiz is passed."""
    title = f"Lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.title}"
    pupil.lesson = lesson.name
    yield Heading(title, dwells=True)
    yield Moment(f"\n{title}")
    quiz = Quiz(pupil)
    yield from lesson.script(quiz)
    yield from quiz.until_passed()
    pupil.lessons.add(lesson.name)
    pupil.days = pupil.days._replace(lessons=pupil.days.lessons + 1)
    asked, right = pupil.score.asked, pupil.score.right
    yield Save(partial(save_lesson, name=lesson.name, asked=asked, missed=asked - right))


def _how_far(pupil: Pupil) -> Summary:
    done = sum(lesson.name in pupil.lessons for lesson in LESSONS)
    return Summary(f"{done} of {len(LESSONS)} lessons done")


def _contents(pupil: Pupil) -> Ask:
    menu = []
    for number, lesson in enumerate(LESSONS, start=1):
        done = " (done)" if lesson.name in pupil.lessons else ""
        menu.append(Choice(str(number), f"{lesson.title}{done}"))
    entry = Entry("Lesson", characters="0123456789", hint="Pick a lesson.")
    state = State(prompt="Lesson", menu=tuple(menu), entry=entry)
    return Ask(state, lambda typed: find_lesson(typed) if typed else next_lesson(pupil.lessons))


def _last_page(lesson: Lesson, number: int, score: str) -> Ask:
    end = "You have passed this lesson" + (f", with {score}." if score else ".")
    if number == len(LESSONS):
        return page(f"{end} It is the end of the course too.", links=lesson.links)
    if lesson.name == LAST_ON_COUNTING:
        more = "That is all on counting. Each lesson after this is on another game."
        return page(end, more, links=(TO_THE_RAMP, TO_THE_COUNT))
    if lesson.name != LAST_ON_PLAYING:
        return page(f"{end} Next is lesson {number + 1}.", links=lesson.links)
    now = (
        "You now know how to play. The lessons after this are for those who want to beat the game."
    )
    return page(end, now, links=(TO_THE_DRILL, TO_THE_EXAM))
