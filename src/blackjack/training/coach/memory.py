"""Tracks how well a person remembers each hand, with the FSRS spaced-repetition model.

The state is computed from their answers alone, so devices with the same answers agree.
"""

from collections.abc import Hashable, Iterable
from datetime import UTC, date, datetime, time
from functools import cache
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    import fsrs

LONG_AGO = date(1970, 1, 1)
"""The day of all answers from formats 1 to 6, which kept no time for a drill's. A hand that
they had mastered stays so, and is due at once."""
DAYS_TO_MASTER = 2
_Subject = TypeVar("_Subject", bound=Hashable)


class Review(NamedTuple):
    """How one hand or index was answered on one day."""

    day: date
    was_missed: bool
    ended_right: bool


class Recheck(NamedTuple):
    """A repeat test of a hand on a later day, with the chance of `recall` that was predicted."""

    day: date
    recall: float
    was_missed: bool
    had_been_missed: bool


class Trace(NamedTuple):
    """The review history of one hand or index, with its spaced-repetition state (FSRS) in `card`.

    The `rechecks` show how fast this person forgets.
    """

    reviews: tuple[Review, ...] = ()
    card: "fsrs.Card | None" = None
    days_right: int = 0
    has_been_missed: bool = False
    rechecks: tuple[Recheck, ...] = ()

    @classmethod
    def of(cls, reviews: Iterable[Review], today: date) -> "Trace":
        trace = cls()
        for review in reviews:
            trace = trace.after(review, today)
        return trace

    @property
    def is_mastered(self) -> bool:
        """Whether the answer was right on two different days, with no miss since."""
        return self.days_right >= DAYS_TO_MASTER

    @property
    def is_wrong(self) -> bool:
        """Whether the latest answer was wrong."""
        return bool(self.reviews) and not self.reviews[-1].ended_right

    def was_asked(self, day: date) -> bool:
        return any(review.day == day for review in self.reviews[-2:])

    def is_due(self, day: date) -> bool:
        """Whether a review is due by `day`. A hand or index that was never asked is not due."""
        return bool(self.reviews) and (not self.card or self.card.due <= _midnight(day))

    def recall(self, day: date) -> float:
        """The chance that a typical person still remembers the answer on `day`."""
        return _scheduler().get_card_retrievability(self.card, _midnight(day)) if self.card else 0

    def after(self, review: Review, today: date) -> "Trace":
        """Return a copy of this hand's practice history with one more day's result added."""
        import fsrs

        days_right = (0 if review.was_missed else self.days_right) + review.ended_right
        if review.day == LONG_AGO:
            return Trace((review,), None, DAYS_TO_MASTER * days_right, not review.ended_right)
        card, rechecks = self.card, self.rechecks
        # A day that is still to come was by a wrong clock. Flying west can take back one day.
        if (review.day - today).days <= 1:
            if card:
                recall = self.recall(review.day)
                rechecks += (Recheck(review.day, recall, review.was_missed, self.has_been_missed),)
            rating = fsrs.Rating.Good if card else fsrs.Rating.Easy  # known without being taught
            if review.was_missed:
                rating = fsrs.Rating.Again
            moment = _midnight(review.day)
            card, _ = _scheduler().review_card(card or fsrs.Card(0, due=moment), rating, moment)
        has_been_missed = self.has_been_missed or review.was_missed
        return Trace((*self.reviews, review), card, days_right, has_been_missed, rechecks)


class Memory(Generic[_Subject]):
    """A person's review history (a `Trace`) for each hand or index, as of `today`."""

    def __init__(self, today: date, traces: dict[_Subject, Trace] | None = None) -> None:
        self.today = today
        self.traces = traces or {}

    def __getitem__(self, subject: _Subject) -> Trace:
        return self.traces.get(subject, _NEVER_ASKED)

    def note(self, subject: _Subject, *, missed: bool) -> None:
        """Record one of today's answers."""
        by_day = {review.day: review for review in self[subject].reviews}
        was_missed = missed or (self.today in by_day and by_day[self.today].was_missed)
        by_day[self.today] = Review(self.today, was_missed, not missed)
        self.traces[subject] = Trace.of(sorted(by_day.values()), self.today)


_NEVER_ASKED = Trace()


@cache
def _scheduler() -> "fsrs.Scheduler":
    import fsrs  # slow to import, and a table does not need it

    # Days are the steps here. With no fuzz, the same answers always give the same schedule.
    return fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
