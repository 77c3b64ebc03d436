"""Uvicorn, with limits on connections, and an end that does not wait for open pages."""

import asyncio
import mimetypes
import socket
from typing import Any, ClassVar

import uvicorn
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from uvicorn.protocols.http.h11_impl import H11Protocol

from blackjack.ui.web.addresses import Listening
from blackjack.ui.web.app import ROUTES, new_app
from blackjack.ui.web.guard import Guard
from blackjack.ui.web.keys import Keys
from blackjack.ui.web.limits import Limits
from blackjack.ui.web.lobby import Lobby
from blackjack.ui.web.routes import friends
from blackjack.ui.web.templating import compile_templates

_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TOO_MANY = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 21\r\n\r\n"
    b"Too many connections."
)


class _Connection(H11Protocol):
    """Uvicorn's HTTP connection, with a time limit on requests and a limit for each machine.

    Uvicorn has no setting for either. Its `limit_concurrency` applies only once a request has
    arrived, and its `timeout_keep_alive` only after a response.
    """

    limits: ClassVar[Limits]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Or each small answer would wait 40 ms for the one before it to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        others = [other for other in self.connections if isinstance(other, _Connection)]
        machines = [other.client and other.client[0] for other in others]
        from_here = machines.count(self.client and self.client[0])
        if len(machines) > self.limits.connections or from_here > self.limits.connections_a_machine:
            transport.write(_TOO_MANY)
            transport.close()
        self._watch = self.loop.call_later(self.limits.seconds_to_ask, self._close_if_idle, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self, answered_before: Any) -> None:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        if not is_answering and self.cycle is answered_before:
            self.transport.close()
        else:
            wait = self.limits.seconds_to_ask
            self._watch = self.loop.call_later(wait, self._close_if_idle, self.cycle)


class Server(uvicorn.Server):
    """Uvicorn's server, which closes the game before it waits for open responses.

    A lifespan hook would run only after that wait, which a page's event stream never ends.
    """

    def __init__(self, lobby: Lobby, keys: Keys, listening: Listening, limits: Limits) -> None:
        self._lobby = lobby
        self._listening = listening
        compile_templates()
        for ending, kind in _KINDS.items():  # Windows' registry may say anything
            mimetypes.add_type(kind, ending)
        files = Mount("/static", StaticFiles(packages=[("blackjack.ui.web", "static")]))
        app = new_app(lobby, [*ROUTES, *friends.ROUTES, files])
        app.state.keys, app.state.listening = keys, listening
        config = uvicorn.Config(
            Guard(app, keys, listening.hosts, limits, lobby.turn_everyone_out),
            http=type("Connection", (_Connection,), {"limits": limits}),
            h11_max_incomplete_event_size=limits.header_bytes,
            loop="asyncio",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,  # it would print the link's secret
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        self.run(self._listening.sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._lobby.close()
        await super().shutdown(sockets)
