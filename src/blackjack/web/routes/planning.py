"""The figures that follow the sliders of a plan. They need the simulator, and so a computer."""

from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.web.requests import form, site
from blackjack.web.routes.saved_plan import saved_plan

if TYPE_CHECKING:
    from blackjack.web.planner import Planner


def _planner(request: Request) -> "Planner":
    """Made when it is first wanted, since the simulator is slow to import."""
    from blackjack.web.planner import Planner

    state = request.app.state
    if not hasattr(state, "planner"):
        state.planner = Planner(site(request).casino.new_scheduler)
    planner: Planner = state.planner
    return planner


def figures(request: Request) -> Response:
    return JSONResponse(
        _planner(request).figures(form(request), site(request).casino.profile.settings())
    )


async def save(request: Request) -> Response:
    casino = site(request).casino
    await run_in_threadpool(lambda: _planner(request).save(form(request), casino.profile))
    casino.follow_settings()
    casino.reread_bankroll()
    return JSONResponse({"html": saved_plan(casino.profile.settings())})


ROUTES = [
    Route("/plan/figures", figures, methods=["POST"]),
    Route("/plan/save", save, methods=["POST"]),
]
