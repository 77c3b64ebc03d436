"""The setup questions for a new user, and the follow-up question after their casino trip."""

from collections.abc import Generator, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from blackjack.engine.rules import PRESETS
from blackjack.report.figures import exact_money
from blackjack.training.coach.topics import COUNTS, NEW, PLAYS
from blackjack.training.drills.script import Change, Heading, Pupil, Steps, page, pick
from blackjack.training.progress.words import TO_THE_LOG
from blackjack.training.state import Felt
from blackjack.training.store.settings import NOT_GIVEN

_T = TypeVar("_T")
HOW_MUCH = "How much blackjack do you know?"
LEVELS = {"I'm new to it": NEW, "I can play": PLAYS, "I count cards": COUNTS}
_DO_NOT_KNOW = "I don't know"
_PLACES = {
    "Las Vegas, or elsewhere in America": PRESETS["standard"].replace(hit_soft_17=True),
    "Atlantic City": PRESETS["atlantic-city"],
    "Europe or Britain": PRESETS["european"],
}
_DAYS_AWAY = {"Tomorrow": 1, "In a week": 7, "In two weeks": 14, "In a month": 30}
_CURRENCIES = {"Dollars": "$", "Euros": "€", "Pounds": "£"}
_BETS = (10, 15, 25, 100)
_BETS_IN_A_BUY_IN = 20


def first_minute(pupil: Pupil, level: str | None) -> Steps:
    """Ask a new user for the basic settings that are not set yet.

    Each answer is saved at once, except the experience `level`. That is saved last, since it marks
    the setup as finished.
    """
    settings = pupil.settings
    yield Heading("Getting started", "You can change all of this later", is_a_test=True)
    level = level or (yield from _ask(HOW_MUCH, LEVELS))
    if not settings.rules and (rules := (yield from _ask("Where will you play?", _PLACES))):
        yield Change({"rules": rules})
    if not settings.trip and (days := (yield from _ask("When is your trip?", _DAYS_AWAY))):
        yield Change({"trip_date": (pupil.days.today + timedelta(days)).isoformat()})
    money = "Which money will you play with? Here it is only ever play money."
    if not settings.currency and (sign := (yield from _ask(money, _CURRENCIES))):
        yield Change({"currency": sign})
    bets = {exact_money(bet): bet for bet in _BETS}
    if not settings.usual_bet and (bet := (yield from _ask("What will you usually bet?", bets))):
        buy_in = settings.buy_in or _BETS_IN_A_BUY_IN * max(bet, pupil.rules.min_bet)
        yield Change({"usual_bet": bet, "buy_in": buy_in})
    has_played = pupil.lessons or pupil.memory.traces
    yield Change({"level": level or (PLAYS if has_played else NEW)})


def after_the_trip(pupil: Pupil) -> Steps:
    """If the casino trip is over, ask how it went, offer to log it, and clear its date."""
    if not (trip := pupil.settings.trip) or trip >= pupil.days.today:
        return
    yield Heading("Your trip", is_a_test=True)
    answers = {
        "I won": "Well done. One trip is mostly luck, so a log is the way to tell what is yours.",
        "I lost": "That is how most trips go, even with no mistakes. A log shows if it was luck.",
        "I did not go": "",
    }
    reply = yield from _ask("How did your trip go?", answers, "Ask me another day")
    if reply is not None:
        yield Change({"trip_date": NOT_GIVEN})
    if reply:
        yield page(reply, links=(TO_THE_LOG,))


def _ask(
    question: str, answers: Mapping[str, _T], skip: str = _DO_NOT_KNOW
) -> Generator[Any, Any, _T | None]:
    """Ask a multiple-choice question. Return the chosen value in `answers`, or None if skipped."""
    asked = pick(Felt(paragraphs=(question,)), [*answers, skip])
    place: int = yield asked._replace(read=lambda typed: asked.read(typed) if typed else -1)
    return [*answers.values(), None][place]
