"""The table, the course and the drills. Each has a page, its updates, and a way to answer."""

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

from blackjack.activities.course.course import find_lesson
from blackjack.activities.drills.catalogue import DRILLS, USUAL_OPTIONS
from blackjack.errors import BlackjackError, InputError, StorageError, printable, quoted
from blackjack.web.requests import caller, explained, form, go_to, page, site
from blackjack.web.room import Room
from blackjack.web.stage import REGIONS

FindRoom = Callable[[Request], Room]
_HEARTBEAT = 5  # seconds. A page that hears nothing for twice as long takes the server to be gone.


def _seat(request: Request) -> Room:
    return site(request).casino.seat(caller(request))


def _course(request: Request) -> Room:
    return site(request).casino.course()


def _drill(request: Request) -> Room:
    return site(request).casino.drill(*_drill_asked_for(request, request.query_params))


def _drill_asked_for(request: Request, fields: QueryParams) -> tuple[str, dict[str, Any]]:
    name = request.path_params["name"]
    if name not in DRILLS:
        raise HTTPException(404)
    options = {}
    for option in DRILLS[name].options:
        values = {str(value): value for value in USUAL_OPTIONS[option]}
        if typed := fields.get(option):
            if typed not in values:
                raise InputError(f"{quoted(typed)} is not a choice for {option}.")
            options[option] = values[typed]
    return name, options


async def table(request: Request) -> Response:
    return _stage(
        request, "Table", "table", lambda _: site(request).casino.sit_down(caller(request))
    )


async def lesson(request: Request) -> Response:
    if request.method == "POST":
        site(request).casino.course(find_lesson(form(request).get("name", "")))
        return go_to("/lesson")
    return _stage(request, "Lesson", "learn", _course)


async def drill(request: Request) -> Response:
    name, options = _drill_asked_for(request, form(request))
    if request.method == "POST":
        site(request).casino.drill(name, options, afresh=True)
        return go_to(f"/drill/{name}?{urlencode(options)}".rstrip("?"))
    return _stage(request, DRILLS[name].title, "drills", _drill)


def _stage(request: Request, title: str, tab: str, find_room: FindRoom) -> Response:
    """If the saved progress cannot be had, the page is empty, and its stream says why."""
    try:
        regions: dict[str, Any] = find_room(request).regions
    except StorageError:
        regions = dict.fromkeys(REGIONS, "")
    return page(request, "stage", title=title, tab=tab, regions=regions)


async def _updates(request: Request, find_room: FindRoom) -> AsyncIterator[str]:
    try:
        room = find_room(request)
    except BlackjackError as error:
        yield f"event: trouble\ndata: {json.dumps(explained(request, error))}\n\n"
        return
    limits = site(request).casino.limits
    stream = room.watch(request.query_params.get("seen", ""), limits.open_pages)
    try:
        while True:
            try:
                async with asyncio.timeout(_HEARTBEAT):
                    update = await stream.updates.get()
            except TimeoutError:
                yield "event: heartbeat\ndata:\n\n"
                continue
            if update is None:
                return
            yield f"data: {update}\n\n"
    finally:
        room.stop_watching(stream)


def _command(fields: QueryParams) -> str:
    """A bet comes in its parts, unless it was typed whole, as in 2x15+5."""
    command = fields.get("command", "")
    if fields.get("boxes", "1") != "1" and "x" not in command.lower():
        command = f"{fields['boxes']}x{command}"
    if "+" not in command:
        stakes = [stake.strip() or "0" for stake in fields.getlist("side")]
        command = "+".join([command, *stakes]) if set(stakes) - {"0"} else command
    return printable(command)


def _talk(path: str, find_room: FindRoom) -> list[Route]:
    async def events(request: Request) -> Response:
        return StreamingResponse(_updates(request, find_room), media_type="text/event-stream")

    async def send(request: Request) -> Response:
        fields = form(request)
        was_taken = find_room(request).answer(_command(fields), fields.get("turn", ""))
        return Response(status_code=204 if was_taken else 409)

    return [Route(f"{path}/events", events), Route(f"{path}/send", send, methods=["POST"])]


ROUTES = [
    Route("/table", table),
    *_talk("/table", _seat),
    Route("/lesson", lesson, methods=["GET", "POST"]),
    *_talk("/lesson", _course),
    Route("/drill/{name}", drill, methods=["GET", "POST"]),
    *_talk("/drill/{name}", _drill),
]
