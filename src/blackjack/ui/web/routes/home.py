"""Routes for the home page (today's practice, what mistakes will cost) and personal settings."""

from datetime import timedelta
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.analysis.sessions.dates import one_date
from blackjack.errors import InputError
from blackjack.training.store.days import read_days
from blackjack.training.store.profiles import find_profile
from blackjack.training.store.settings import NOT_GIVEN
from blackjack.training.store.training import read_open_exams
from blackjack.training.today import budget, first_minute, outlook
from blackjack.training.today.reminder import reminder
from blackjack.ui.web.keys import Role
from blackjack.ui.web.requests import caller, download, explained, form, go_to, page, site
from blackjack.ui.web.slices import to_the_end
from blackjack.ui.web.table_form import number_if_given
from blackjack.ui.web.templating import drawn

_DAYS_SHOWN = 7


def home(request: Request) -> Response:
    role = caller(request).role
    if role is not Role.HOST:
        return go_to("/table" if role is Role.FRIEND else "/join")
    lobby = site(request).lobby
    settings = lobby.settings()
    with lobby.profile.store.transaction() as sql:
        profile = find_profile(sql, lobby.profile.name)
        days, open_exams = read_days(sql, profile), read_open_exams(sql, profile)
    return page(
        request,
        "home",
        settings=settings,
        days=days,
        week=[days.today - timedelta(ago) for ago in reversed(range(_DAYS_SHOWN))],
        left=budget.questions_left(settings, days),
        in_all=budget.questions_a_day(settings),
        minutes=budget.minutes_a_day(settings),
        days_to_trip=outlook.days_to_trip(settings, days.today),
        is_eve=outlook.is_eve_of_trip(settings, days.today),
        first_minute=first_minute,
        has_open_round=lobby.has_open_round,
        open_exams=open_exams,
    )


async def forecast(request: Request) -> Response:
    lobby = site(request).lobby
    ahead = await site(request).jobs.do(outlook.Outlook.read(lobby.profile, lobby.settings()))
    return JSONResponse({"html": drawn(ahead.report())})


async def what_to_bring(request: Request) -> Response:
    settings = site(request).lobby.settings()
    work = partial(to_the_end, "trip", settings.table, **outlook.trip_options(settings))
    trip = await site(request).jobs.simulate(work)
    return JSONResponse({"html": drawn([outlook.what_to_bring(trip)])})


async def calendar(request: Request) -> Response:
    return download(reminder(site(request).lobby.settings()).encode(), "blackjack-practice.ics")


async def about_you(request: Request) -> Response:
    lobby, sent, trouble = site(request).lobby, form(request), ""
    if request.method == "POST":
        try:
            lobby.profile.change(**_read_personal(request))
        except InputError as error:
            trouble = explained(request, error)
        else:
            lobby.follow_settings()
            return go_to("/")
    values = dict(sent) if trouble else lobby.settings().personal
    shown: dict[str, Any] = {"values": values, "trouble": trouble, "levels": first_minute.LEVELS}
    return page(request, "you", 400 if trouble else 200, **shown)


def _read_personal(request: Request) -> dict[str, Any]:
    """Read the personal settings from the form. An empty field clears its setting."""
    sent = form(request)
    day = sent.get("trip_date", "").strip()
    changes = {
        "level": sent.get("level"),
        "trip_date": day and one_date(day).isoformat(),
        "currency": sent.get("currency", "").strip(),
        "usual_bet": number_if_given(sent, "usual_bet", "your usual bet"),
        "minutes": number_if_given(sent, "minutes", "the minutes a day"),
        "hide_totals": "hide_totals" in sent or None,
    }
    return {name: NOT_GIVEN if value in (None, "") else value for name, value in changes.items()}


ROUTES = [
    Route("/", home),
    Route("/forecast", forecast, methods=["POST"]),
    Route("/forecast/bring", what_to_bring, methods=["POST"]),
    Route("/reminder", calendar),
    Route("/you", about_you, methods=["GET", "POST"]),
]
