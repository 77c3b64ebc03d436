"""Routes for the table, lessons and drills. Each has a page, an event stream and a command URL."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from blackjack.errors import BlackjackError, InputError, StorageError, printable, quoted
from blackjack.training.coach.topics import LEVELS
from blackjack.training.course.course import find_lesson
from blackjack.training.drills.catalogue import DRILLS, USUAL_OPTIONS, Options
from blackjack.training.store.database import DamagedError, NewerError
from blackjack.ui.web.channel import Channel
from blackjack.ui.web.keys import HOST
from blackjack.ui.web.requests import caller, explained, form, go_to, page, site, whole_in
from blackjack.ui.web.stage import REGIONS

FindChannel = Callable[[Request], Channel]
_LONGEST_PAGE = 20  # characters in the name that a page gives itself
_HEARTBEAT = 5  # seconds. A page that hears nothing for twice as long takes the server to be gone.


def _seat(request: Request) -> Channel:
    has_left = "review" in request.query_params
    return site(request).lobby.seat(caller(request), _page_name(request), has_left=has_left)


def _page_name(request: Request) -> str:
    return request.query_params.get("page", "")[:_LONGEST_PAGE]


def _today(request: Request) -> Channel:
    return site(request).lobby.today()


def _course(request: Request) -> Channel:
    return site(request).lobby.course()


def _drill(request: Request) -> Channel:
    name, options = _drill_asked_for(request, request.query_params)
    attempt = whole_in(request.query_params, "attempt")
    return site(request).lobby.drill(name, options, attempt=attempt)


def _drill_asked_for(request: Request, fields: QueryParams) -> tuple[str, Options]:
    name = request.path_params["name"]
    if name not in DRILLS:
        raise HTTPException(404)
    options: dict[str, Any] = {}
    for option in DRILLS[name].options:
        values = {str(value): value for value in USUAL_OPTIONS[option]}
        if typed := fields.get(option):
            if typed not in values:
                raise InputError(f"{quoted(typed)} is not one of this drill's choices.")
            options[option] = values[typed]
    return name, Options(**options)


async def table(request: Request) -> Response:
    """Serve the table and seat the user. With `?review`, one who has left sees their review."""
    lobby = site(request).lobby

    def sit_down(request: Request) -> Channel:
        lobby.follow_settings()
        has_left = "review" in request.query_params
        return lobby.seat(caller(request), comes_back=not has_left, has_left=has_left)

    return _stage(request, "Table", "table", sit_down)


async def here(request: Request) -> Response:
    """Take a page's heartbeat, or with `bye` its notice that it is closing."""
    lobby = site(request).lobby
    if "bye" in request.query_params:
        lobby.expect(caller(request), _page_name(request), lobby.limits.grace)
    else:
        _seat(request)
    return Response(status_code=204)


async def today(request: Request) -> Response:
    """Serve the page of today's practice. A POST starts it, at the skill `level` in the form."""
    lobby = site(request).lobby
    if request.method == "POST":
        level = form(request).get("level")
        lobby.today(level if level in LEVELS else None, starts=True)
        return go_to("/today")
    return _stage(request, "Today", "", _today)


async def lesson(request: Request) -> Response:
    if request.method == "POST":
        site(request).lobby.course(find_lesson(form(request).get("name", "")))
        return go_to("/lesson")
    return _stage(request, "Lesson", "learn", _course)


async def drill(request: Request) -> Response:
    name, options = _drill_asked_for(request, form(request))
    if request.method == "POST":
        sent = form(request)
        site(request).lobby.drill(name, options, afresh=True, attempt=whole_in(sent, "attempt"))
        chosen = {key: sent[key] for key in (*DRILLS[name].options, "attempt") if sent.get(key)}
        return go_to(f"/drill/{name}?{urlencode(chosen)}".rstrip("?"))
    return _stage(
        request, DRILLS[name].title, "count" if DRILLS[name].is_for_counters else "learn", _drill
    )


def _stage(request: Request, title: str, tab: str, find_channel: FindChannel) -> Response:
    """Render a game or drill's page.

    After a `StorageError` the page's regions are left blank, and the event stream says why.
    """
    try:
        regions: dict[str, Any] = find_channel(request).regions
    except StorageError:
        regions = dict.fromkeys(REGIONS, "")
    return page(request, "stage", title=title, tab=tab, regions=regions)


async def _updates(request: Request, find_channel: FindChannel) -> AsyncIterator[str]:
    try:
        channel = find_channel(request)
    except BlackjackError as error:
        if isinstance(error, DamagedError | NewerError) and caller(request) == HOST:
            yield "event: unreadable\ndata:\n\n"
        yield f"event: trouble\ndata: {json.dumps(explained(request, error))}\n\n"
        return
    stream = channel.watch(request.query_params.get("seen", ""))
    site(request).lobby.add_stream(
        (caller(request), request.client and request.client.host), stream
    )
    try:
        while True:
            try:
                async with asyncio.timeout(_HEARTBEAT):
                    event = await stream.events.get()
            except TimeoutError:
                yield "event: heartbeat\ndata:\n\n"
                continue
            if event is None:
                return
            yield f"{event}\n\n"
    finally:
        stream.is_read = False


def _command(fields: QueryParams) -> str:
    """Return the command in a form. A bet's boxes, stake and side bets are joined, as "2x15+5"."""
    command = fields.get("command", "")
    if command and fields.get("boxes", "1") != "1" and "x" not in command.lower():
        command = f"{fields['boxes']}x{command}"
    if "+" not in command:
        stakes = [stake.strip() or "0" for stake in fields.getlist("side")]
        command = "+".join([command, *stakes]) if set(stakes) - {"0"} else command
    return printable(command)


def _talk(path: str, find_channel: FindChannel) -> list[Route]:
    async def events(request: Request) -> Response:
        return StreamingResponse(_updates(request, find_channel), media_type="text/event-stream")

    async def send(request: Request) -> Response:
        fields = form(request)
        was_taken = find_channel(request).answer(_command(fields), fields.get("turn", ""))
        return Response(status_code=204 if was_taken else 409)

    return [Route(f"{path}/events", events), Route(f"{path}/send", send, methods=["POST"])]


ROUTES = [
    Route("/table", table),
    Route("/table/here", here, methods=["POST"]),
    *_talk("/table", _seat),
    Route("/today", today, methods=["GET", "POST"]),
    *_talk("/today", _today),
    Route("/lesson", lesson, methods=["GET", "POST"]),
    *_talk("/lesson", _course),
    Route("/drill/{name}", drill, methods=["GET", "POST"]),
    *_talk("/drill/{name}", _drill),
]
