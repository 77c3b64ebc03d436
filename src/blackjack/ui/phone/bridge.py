"""Runs the web app inside the browser: requests arrive as JavaScript messages, not over HTTP."""

import asyncio
import inspect
import pickle
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import Message

from blackjack.engine.dealer import Dealer
from blackjack.errors import BlackjackError, InputError, StorageError, quoted
from blackjack.report.figures import Currency
from blackjack.training.store.database import Store
from blackjack.training.store.holdings import amount_at_stake
from blackjack.training.store.profiles import DEFAULT_PROFILE, Profile
from blackjack.training.table.seating import Patience
from blackjack.training.table.table import Setup
from blackjack.ui.phone.archive import ARCHIVE, unpack_cache
from blackjack.ui.phone.turns import Queue, Turns
from blackjack.ui.web.app import ROUTES, new_app
from blackjack.ui.web.keys import HOST
from blackjack.ui.web.limits import Limits
from blackjack.ui.web.lobby import Lobby
from blackjack.ui.web.requests import page, site
from blackjack.ui.web.routes.transfer import player_of
from blackjack.ui.web.templating import draw_for_the_app

_T = TypeVar("_T")
_SILENCE = 120
"""Seconds. A long job makes the page seem silent, but Pyodide keeps each timer until it is due."""


class Worker(Protocol):
    """The JavaScript functions that Python calls in its web worker. `number` is a request's id."""

    def begin(self, number: int, status: int, location: str, disposition: str, /) -> None: ...

    def add(self, number: int, part: bytes, /) -> None: ...

    def end(self, number: int, /) -> None: ...

    def prepare(self) -> Awaitable[None]:
        """Put NumPy where it can be imported, and open the cache."""

    def simulate(self, work: bytes, /) -> Awaitable[Any]:
        """Run pickled `work` in the simulation worker. Return its pickled result as a JS buffer."""


def start(worker: Worker, static: str, folder: str, seed: str, cards: str) -> "Bridge":
    """Start the phone app, and return its request handler. `static` is the static files' URL.

    Progress is saved in `folder`, or not at all if `folder` is "". `seed` fixes the shuffle, and
    `cards` stacks the shoe. The app passes either one only when nothing is to be saved.
    """
    draw_for_the_app(static, str(ARCHIVE / "templates"))
    store = Store(Path(folder, "progress.sqlite") if folder else None, called="the app's file")
    profile = Profile(store, player_of(store) or DEFAULT_PROFILE)
    if seed and not seed.isdecimal():
        raise InputError(f"the seed must be a whole number, not {quoted(seed)}.")
    if cards:
        Dealer(profile.settings().table, cards=cards)  # so that bad ones are refused now
    setup = Setup(profile, profile.given, (), Patience(), int(seed) if seed else None, cards)
    return Bridge(worker, setup)


async def _prepare(worker: Worker) -> None:
    await worker.prepare()
    unpack_cache()


async def _simulate(worker: Worker, work: Callable[[], _T]) -> _T:
    job = pickle.dumps((work, Currency.sign))
    answer = pickle.loads((await worker.simulate(job)).to_bytes())
    if isinstance(answer, BlackjackError):
        raise answer
    return cast(_T, answer)


class Bridge:
    def __init__(self, worker: Worker, setup: Setup) -> None:
        self._worker = worker
        self._queue = Queue(partial(_prepare, worker))
        self._answering: dict[int, asyncio.Future[None]] = {}
        self._latest_page = 0
        simulator = partial(_simulate, worker)
        lobby = Lobby(setup, Limits(silence=_SILENCE), partial(Turns, self._queue, simulator))
        own = [
            Route("/friends", _friends),
            Route("/between-rounds", _between_rounds),
            Route("/at-stake", _at_stake),
        ]
        self._app = new_app(lobby, [*map(_without_a_thread, ROUTES), *own], simulator)

    def ask(self, number: int, method: str, address: str, accept: str, body: memoryview) -> None:
        path, _, query = address.partition("?")
        if not path.endswith("/here"):
            self._queue.note_a_request(is_for_a_page="text/html" in accept)
        if "text/html" in accept:
            self._latest_page = number
        scope = {
            "type": "http",
            "asgi": {"spec_version": "2.4"},
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(b"accept", accept.encode())],
            "state": {"caller": HOST, "body": bytes(body)},
        }
        self._answering[number] = asyncio.ensure_future(self._answer(number, scope))

    def set_paused(self, is_paused: bool) -> None:
        """Pause or resume background jobs. A hidden app closes its files, so no job may save."""
        self._queue.set_paused(is_paused)

    def hang_up(self, number: int) -> None:
        if answering := self._answering.pop(number, None):
            answering.cancel()

    async def _answer(self, number: int, scope: dict[str, Any]) -> None:
        async def receive() -> Message:
            # The body is in the state, as the guard leaves it.
            return {"type": "http.disconnect" if number < self._latest_page else "http.request"}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = dict(message["headers"])
                location = headers.get(b"location", b"").decode()
                disposition = headers.get(b"content-disposition", b"").decode()
                self._worker.begin(number, message["status"], location, disposition)
            elif message["body"]:
                self._worker.add(number, message["body"])

        try:
            await self._app(scope, receive, send)
        finally:
            self._answering.pop(number, None)
            self._worker.end(number)


def _without_a_thread(route: Route) -> Route:
    """Make a route async, since Starlette would run a plain function in a thread."""
    if inspect.iscoroutinefunction(route.endpoint):
        return route

    async def endpoint(request: Request) -> Response:
        response: Response = route.endpoint(request)
        return response

    return Route(route.path, endpoint, methods=route.methods)


async def _friends(request: Request) -> Response:
    return page(request, "needs_a_computer")


async def _between_rounds(request: Request) -> Response:
    """Answer 204 if the app may update now, or 409 if a round is unfinished."""
    try:
        return Response(status_code=409 if site(request).lobby.has_open_round else 204)
    except StorageError:  # the new version may be what can read it
        return Response(status_code=204)


async def _at_stake(request: Request) -> Response:
    """Return how much progress is saved, from which the app decides whether to ask for a backup."""
    return JSONResponse({"amount": amount_at_stake(site(request).lobby.profile.store)})
