"""The game's web server, which runs on Uvicorn."""

import asyncio
import mimetypes
from functools import partial

import uvicorn
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from blackjack.ui.web.addresses import Listening
from blackjack.ui.web.app import ROUTES, new_app
from blackjack.ui.web.connections import Connection
from blackjack.ui.web.guard import Guard
from blackjack.ui.web.keys import Keys
from blackjack.ui.web.limits import Limits
from blackjack.ui.web.lobby import Lobby
from blackjack.ui.web.routes import friends
from blackjack.ui.web.templating import compile_templates

_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Server:
    """Serves the game on sockets that are already listening, until a signal or `stop` ends it."""

    def __init__(self, lobby: Lobby, keys: Keys, listening: Listening, limits: Limits) -> None:
        self._lobby = lobby
        self._listening = listening
        compile_templates()
        for ending, kind in _KINDS.items():  # Windows' registry may say anything
            mimetypes.add_type(kind, ending)
        files = Mount("/static", StaticFiles(packages=[("blackjack.ui.web", "static")]))
        app = new_app(lobby, [*ROUTES, *friends.ROUTES, files])
        app.state.keys, app.state.listening = keys, listening
        guard = Guard(app, keys, listening.hosts, limits, lobby.turn_everyone_out)
        protocol: type[Connection] = type("Own", (Connection,), {"limits": limits, "by_client": {}})
        config = uvicorn.Config(
            partial(protocol.answer, guard),
            interface="asgi3",
            http=protocol,
            h11_max_incomplete_event_size=limits.header_bytes,
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,  # it would print the link's secret
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    def serve_until_stopped(self) -> None:
        with asyncio.Runner() as runner:
            closing = runner.get_loop().create_task(self._close_the_game_on_exit())
            try:
                runner.run(self._uvicorn.serve(self._listening.sockets))
            finally:
                self.stop()
                runner.get_loop().run_until_complete(closing)

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _close_the_game_on_exit(self) -> None:
        # Not in a lifespan hook: that runs once all responses end, and an event stream never does.
        while not self._uvicorn.should_exit:
            await asyncio.sleep(0.05)
        await self._lobby.close()
