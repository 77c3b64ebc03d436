"""Builds the Starlette app from the routes, and turns errors into error pages or JSON."""

from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute

from blackjack.errors import BlackjackError, StorageError
from blackjack.ui.web.jobs import Jobs, Simulator
from blackjack.ui.web.lobby import Lobby
from blackjack.ui.web.requests import Site, explained, page
from blackjack.ui.web.routes import (
    activities,
    home,
    looking_up,
    pages,
    planning,
    ranking,
    sessions,
    transfer,
    your_table,
)

ROUTES = [
    *home.ROUTES,
    *activities.ROUTES,
    *pages.ROUTES,
    *your_table.ROUTES,
    *looking_up.ROUTES,
    *ranking.ROUTES,
    *planning.ROUTES,
    *sessions.ROUTES,
    *transfer.ROUTES,
]
"""All that there is for one person, on a computer and in the phone's app alike."""


def new_app(
    lobby: Lobby, routes: Sequence[BaseRoute], simulator: Simulator | None = None
) -> Starlette:
    handlers = {BlackjackError: _say_why, HTTPException: _say_why}
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.state.site = Site(lobby, Jobs(lobby.new_scheduler, simulator))
    return app


async def _say_why(request: Request, error: Exception) -> Response:
    if isinstance(error, BlackjackError):
        status = 503 if isinstance(error, StorageError) else 400
        message = explained(request, error)
    else:
        status = error.status_code if isinstance(error, HTTPException) else 404
        message = "There is no such page."
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "trouble", status, message=message, is_of_progress=status == 503)
    return JSONResponse({"trouble": message}, status)
