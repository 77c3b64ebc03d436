"""Limits on the server's connections: how many may be open, and how long one may stay silent.

Uvicorn has no setting for either. Its `limit_concurrency` applies only once a request has arrived,
and its `timeout_keep_alive` only after a response.
"""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, ClassVar, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from blackjack.ui.web.limits import Limits

_TOO_MANY = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 21\r\n\r\n"
    b"Too many connections."
)


class Connection(asyncio.Protocol):
    """A client's connection. It applies the limits, and passes all else on to Uvicorn's protocol.

    `by_client` has the server's open connections, by address and port.
    """

    limits: ClassVar[Limits]
    by_client: ClassVar[dict[tuple[str, int], "Connection"]]

    def __init__(self, **from_uvicorn: Any) -> None:
        self._http: asyncio.Protocol = H11Protocol(**from_uvicorn)
        self._requests = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        # Or each small answer would wait 40 ms for the one before it to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client = (transport.get_extra_info("peername") or ("", 0))[:2]
        self.by_client[self._client] = self
        self._wait_for_a_request()
        from_here = sum(address == self._client[0] for address, _ in self.by_client)
        is_full = len(self.by_client) > self.limits.connections
        if is_full or from_here > self.limits.connections_a_machine:
            self._transport.write(_TOO_MANY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self.by_client.pop(self._client, None)
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    @classmethod
    async def answer(cls, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Have `app` answer a request. Its connection has no time limit meanwhile."""
        connection = cls.by_client.get(scope["client"])
        with connection.answering() if connection else nullcontext():
            await app(scope, receive, send)

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._deadline.cancel()
        self._requests += 1  # the next may start before this one's cleanup ends
        try:
            yield
        finally:
            self._requests -= 1
            if not self._requests:
                self._wait_for_a_request()

    def _wait_for_a_request(self) -> None:
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(self.limits.seconds_to_ask, self._transport.close)
