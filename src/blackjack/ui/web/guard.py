"""The checks that every request passes before it reaches a route."""

import asyncio
from collections.abc import Callable, Collection

from starlette.datastructures import URL, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackjack.report.figures import as_sentence
from blackjack.training.store.copies import MOST_BYTES, TOO_LARGE
from blackjack.ui.web.keys import HOST, Keys, Role
from blackjack.ui.web.limits import Limits, Rates
from blackjack.ui.web.templating import draw_under, render

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with none at all, a form would send no Origin either
    "X-Content-Type-Options": "nosniff",
}
_OPEN_TO = {
    Role.INVITED: ("/", "/join"),
    Role.FRIEND: ("/", "/alive", "/join", "/table", "/table/events", "/table/send", "/table/here"),
}
_FOR_A_REFUSAL = [
    *(f"/static/{name}.css" for name in ("base", "pieces", "reports", "pages", "home")),
    *(f"/static/{name}" for name in ("old.js", "door.js", "icon.svg", "nap.svg")),
]
"""The static files of the refusal page, which need no key. That page must not name the root."""
_UPLOADS = ("/transfer/offer", "/transfer/take", "/sessions/preview", "/sessions/import")
"""The paths that take a large body. It is read only if the caller is the host."""
_SECONDS_FOR_A_FILE = 120
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow
_NO_KEY = "This game needs its link. If yours is an old one, ask the host for a new invitation."


class _RefusedError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status = status
        self.reason = reason

    def response(self, request: Request) -> Response:
        headers = {"Connection": "close"} | ({"Retry-After": "1"} if self.status == 429 else {})
        if "text/html" not in request.headers.get("accept", ""):
            return PlainTextResponse(self.reason, self.status, headers)
        return HTMLResponse(
            render(
                "trouble",
                root="",
                static="/static",
                is_host=False,
                message=self.reason,
                is_of_progress=False,
            ),
            self.status,
            headers,
        )


def keep_key(response: Response, keys: Keys, key: str) -> Response:
    """Set the access `key` as a cookie on `response`, limited to the secret URL prefix.

    Also delete the cookie that release 1.2.0 set for the whole site.
    """
    response.delete_cookie(keys.cookie_name)
    # Lax, or an invitation that is clicked in another site would arrive without it.
    response.set_cookie(
        keys.cookie_name, key, _COOKIE_SECONDS, path=keys.root, httponly=True, samesite="lax"
    )
    return response


class Guard:
    """ASGI middleware that checks each request, and sets `request.state.caller` and `.body`.

    It strips the secret URL prefix from each path, and adds that prefix to each redirect. `hosts`
    are the allowed Host headers, such as "127.0.0.1:8021". Refusing others stops DNS rebinding.
    """

    def __init__(
        self,
        app: ASGIApp,
        keys: Keys,
        hosts: Collection[str],
        limits: Limits,
        on_renewal: Callable[[], None],
    ) -> None:
        self._on_renewal = on_renewal
        self._app = app
        self._keys = keys
        self._hosts = hosts
        self._limits = limits
        self._rates = Rates(limits)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                is_static = scope["path"].startswith("/static/")
                headers["Cache-Control"] = "no-cache" if is_static else "no-store"
                if headers.get("location", "").startswith("/"):
                    headers["Location"] = self._keys.root + headers["location"]
            await send(message)

        try:
            answer = await self._admit(Request(scope, receive))
        except _RefusedError as refusal:
            answer = refusal.response(Request(scope))
        except ClientDisconnect:
            return
        await answer(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> ASGIApp:
        if self._keys.were_renewed():
            self._on_renewal()
        draw_under(self._keys.root, self._keys.cookie_name)
        inside = self._keys.path_inside(request.scope["path"])
        path = request.scope["path"] = inside or request.scope["path"]
        self._check_size(request)
        cookie = request.cookies.get(self._keys.cookie_name, "")
        caller = self._keys.caller(cookie)
        if not self._rates.allows(caller or (request.client and request.client.host)):
            raise _RefusedError(429, "Too many requests. Wait a second.")
        self._check_source(request)
        if request.method == "GET" and "key" in request.query_params:
            return self._take_key(request.query_params["key"], cookie, is_inside=bool(inside))
        if caller and not inside:  # with a cookie from release 1.2.0
            onward = URL(path=path, query=request.scope["query_string"].decode("latin-1"))
            return keep_key(RedirectResponse(onward, 307), self._keys, cookie)
        if not caller and path in _FOR_A_REFUSAL:
            return self._app
        if not caller:
            raise _RefusedError(403, _NO_KEY)
        if caller != HOST and path not in _OPEN_TO[caller.role] and not path.startswith("/static/"):
            raise _RefusedError(403, "An invitation is only to the table.")
        request.state.caller = caller
        request.state.body = await self._body(request)
        return self._app

    def _check_size(self, request: Request) -> None:
        scope, limits = request.scope, self._limits
        size = len(scope["raw_path"]) + len(scope["query_string"])
        size += sum(len(name) + len(value) for name, value in scope["headers"])
        if size > limits.header_bytes:
            raise _RefusedError(
                431, f"A request's headers are {limits.header_bytes} bytes at most."
            )
        self._check_body_size(request, int(request.headers.get("content-length", "0")))

    def _check_body_size(self, request: Request, size: int) -> None:
        if request.scope["path"] in _UPLOADS:
            if size > MOST_BYTES:
                raise _RefusedError(413, as_sentence(TOO_LARGE))
        elif size > self._limits.body_bytes:
            raise _RefusedError(
                413, f"A request's body is {self._limits.body_bytes} bytes at most."
            )

    def _check_source(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            raise _RefusedError(403, "That is not this game's address.")
        origin = headers.get("origin")
        is_foreign = origin != f"http://{host}" if origin else request.method not in ("GET", "HEAD")
        is_embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-dest") != "document"
        )
        if is_foreign or is_embedded:
            raise _RefusedError(403, "Only this game's own pages may ask that.")

    def _take_key(self, key: str, cookie: str, *, is_inside: bool) -> Response:
        """Move a link's key into a cookie, and redirect to take it out of the address bar."""
        caller, known = self._keys.caller(key), self._keys.caller(cookie)
        if not caller and not known:
            raise _RefusedError(403, _NO_KEY)
        if not is_inside and not known and caller != HOST:  # only there can their cookie be seen
            return RedirectResponse(f"/?key={key}", 303)
        # A second look at the invitation must not cost a seat.
        kept = key if caller == HOST or not known else cookie
        return keep_key(RedirectResponse("/", 303), self._keys, kept)

    async def _body(self, request: Request) -> bytes:
        body = bytearray()
        is_upload = request.scope["path"] in _UPLOADS
        seconds = _SECONDS_FOR_A_FILE if is_upload else self._limits.seconds_to_ask
        try:
            async with asyncio.timeout(seconds):
                async for part in request.stream():
                    body += part
                    self._check_body_size(request, len(body))
        except TimeoutError:
            raise _RefusedError(408, "The request took too long to arrive.") from None
        return bytes(body)
