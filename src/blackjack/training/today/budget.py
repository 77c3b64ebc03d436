"""How many questions make up a day's practice, and how many are left today."""

from blackjack.training.store.days import Days
from blackjack.training.store.settings import USUAL_MINUTES, Settings

REPEATS_EVERY = 15
"""A miss seldom comes again on the same day, since tomorrow does far more for it."""
HANDS_IN_A_DAY = 0.9
"""The share of a day's questions that are no such repeats, nor whole rounds."""
_QUESTIONS_A_MINUTE = 6
_QUESTIONS_A_LESSON = 8
"""What reading a lesson counts for, beside its hands."""


def minutes_a_day(settings: Settings) -> int:
    return settings.minutes or USUAL_MINUTES


def questions_a_day(settings: Settings) -> int:
    return _QUESTIONS_A_MINUTE * minutes_a_day(settings)


def questions_left(settings: Settings, days: Days) -> int:
    """Return the number of questions left in today's practice.

    Any drill or lesson counts towards the day. Missed days add no questions.
    """
    if days.today in days.finished:
        return 0
    done = days.hands + days.exercises + _QUESTIONS_A_LESSON * days.lessons
    return max(questions_a_day(settings) - done, 1)
