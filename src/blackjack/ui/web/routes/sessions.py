"""Routes for the log of real casino sessions: adding, importing, and judging them for luck."""

import datetime
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.analysis.sessions.dates import ORDERS
from blackjack.analysis.sessions.export import sessions_as_csv
from blackjack.analysis.sessions.headings import ROLES
from blackjack.analysis.sessions.session import Expectation, Session, read_hours
from blackjack.engine.amounts import read_money
from blackjack.engine.rule_words import heading
from blackjack.engine.seats import usual_bet
from blackjack.errors import InputError
from blackjack.files.workbook import is_workbook
from blackjack.training.progress import sessions as words
from blackjack.training.store import sessions as saved
from blackjack.training.store.facts import new_stamp
from blackjack.training.store.plans import expectation
from blackjack.training.store.profiles import Profile
from blackjack.ui.web.requests import download, form, page, site, whole_in
from blackjack.ui.web.templating import drawn, is_app, macro

if TYPE_CHECKING:
    from blackjack.analysis.sessions.reading import Log
    from blackjack.analysis.sessions.tables import LogOptions

_LISTED = 100


def sessions(request: Request) -> Response:
    profile = site(request).lobby.profile
    settings, played = profile.settings(), saved.read_sessions(profile)
    return page(
        request,
        "sessions",
        log=_log(profile),
        today=datetime.date.today(),
        since=new_stamp().time,
        casinos=list(dict.fromkeys(it.casino for it in reversed(played) if it.casino)),
        about=heading(settings.table),
        bet="" if settings.plan or settings.counter.ramp else usual_bet(settings.table),
    )


def _log(profile: Profile) -> Markup:
    played = saved.read_sessions(profile)
    verdict = drawn(words.verdict_report(played, profile)) if played else ""
    return macro("parts/sessions", "log", verdict, played[::-1][:_LISTED], len(played))


async def add(request: Request) -> Response:
    """Add the casino session in the form to the log.

    The form's `since` field is the time when it was shown. A matching session saved since then is
    not added again, so sending the form twice is harmless.
    """
    sent = form(request)
    try:
        date = datetime.date.fromisoformat(sent.get("date", ""))
    except ValueError:
        raise InputError("choose the date.") from None
    hours, net = read_hours(sent.get("hours", "")), read_money(sent.get("amount", ""))
    if sent.get("way") not in ("won", "lost") or (sent["way"] == "won" and net < 0):
        raise InputError("give the amount without a sign, and say if you won or lost it.")
    net = net if sent["way"] == "won" else 0 - abs(net)
    session = Session(date, hours, net, sent.get("casino", ""), sent.get("note", "")).checked()
    added = await _keep(request, [session], sent.get("bet", ""), whole_in(sent, "since"))
    again = "That one is logged already. If there was another just like it, send it again."
    return _answer(request, words.imported(1, 1) if added else again)


async def preview(request: Request) -> Response:
    """Show how a spreadsheet is read, with a menu for each column. Nothing is added yet."""
    log, settled = await _read(request)
    new = saved.not_yet_in(site(request).lobby.profile, log.sessions)
    totals = words.log_totals(log.sessions, len(new))
    html = macro("parts/sessions", "preview", log, settled, ROLES, totals, len(new))
    return JSONResponse({"html": html})


async def take_in(request: Request) -> Response:
    """Add a spreadsheet's sessions, read as they were in its preview."""
    log, _ = await _read(request)
    if log.trouble:
        raise log.trouble
    added = await _keep(request, log.sessions, request.query_params.get("bet", ""))
    return _answer(request, words.imported(added, len(log.sessions)))


async def _read(request: Request) -> tuple["Log", "LogOptions"]:
    from blackjack.analysis.sessions.reading import read_log  # its parsers are slow to import
    from blackjack.analysis.sessions.tables import LogOptions

    asked = request.query_params
    roles = [text.rpartition("=")[::2] for text in asked.getlist("column")]
    where = zip(asked.getlist("where"), asked.getlist("is"), strict=False)
    settled = LogOptions(
        asked["dates"] if asked.get("dates") in ORDERS else None,
        [(heading, role) for heading, role in roles if role in ROLES],
        [(heading, text) for heading, text in where if text],
    )
    not_here = InputError("this app reads a log only as CSV. Save it as that, or use a computer.")
    if is_app() and is_workbook(request.state.body):
        raise not_here
    try:
        return await site(request).jobs.do(partial(read_log, request.state.body, settled)), settled
    except ModuleNotFoundError:  # the app has no parsers of HTML or Markdown either
        raise not_here from None


async def _keep(request: Request, read: list[Session], bet: str, since: int = 0) -> int:
    profile = site(request).lobby.profile
    if not all(session.expectation.game for session in read):
        found = expectation(profile.settings(), read_money(bet) if bet.strip() else None)
        expected = (
            found if isinstance(found, Expectation) else await site(request).jobs.simulate(found)
        )
        read = words.with_expectation(read, expected)
    return saved.add_sessions(profile, read, since)


def remove(request: Request) -> Response:
    saved.remove_session(site(request).lobby.profile, whole_in(request.query_params, "id"))
    return _answer(request, "Removed.")


def _answer(request: Request, said: str) -> Response:
    log = _log(site(request).lobby.profile)
    return JSONResponse({"html": log, "said": said, "since": str(new_stamp().time)})


def export(request: Request) -> Response:
    played = saved.read_sessions(site(request).lobby.profile)
    return download(sessions_as_csv(played).encode(), "blackjack-sessions.csv")


ROUTES = [
    Route("/sessions", sessions),
    Route("/sessions/add", add, methods=["POST"]),
    Route("/sessions/remove", remove, methods=["POST"]),
    Route("/sessions/file", export),
    Route("/sessions/preview", preview, methods=["POST"]),
    Route("/sessions/import", take_in, methods=["POST"]),
]
