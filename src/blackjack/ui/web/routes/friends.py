"""Routes for inviting friends to the table, letting them join, and revoking all their links."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.errors import JOINERS, printable
from blackjack.ui.web.addresses import Listening
from blackjack.ui.web.guard import keep_key
from blackjack.ui.web.keys import Keys, Role
from blackjack.ui.web.requests import caller, form, go_to, page, site

LONGEST_NAME = 16


async def friends(request: Request) -> Response:
    lobby, (keys, listening) = site(request).lobby, _sharing(request)
    own = listening.link(keys.host_key, shared=True)
    invitation = listening.link(keys.invitation, shared=True)
    return page(
        request,
        "friends",
        is_shared=keys.lets_friends_in,
        own=(own, _qr_code(own)),
        invitation=(invitation, _qr_code(invitation)),
        friends=lobby.friends,
        is_renewed="renewed" in request.query_params,
    )


async def renew(request: Request) -> Response:
    lobby, (keys, _) = site(request).lobby, _sharing(request)
    keys.renew()
    lobby.turn_everyone_out()
    return keep_key(go_to("/friends?renewed"), keys, keys.host_key)


async def join(request: Request) -> Response:
    if caller(request).role is not Role.INVITED:
        return go_to("/table")
    name = printable(" ".join(form(request).get("name", "").split()))
    if request.method == "POST" and name.strip(f"{JOINERS} ") and len(name) <= LONGEST_NAME:
        keys, _ = _sharing(request)
        return keep_key(go_to("/table"), keys, keys.new_pass(name))
    is_refused = request.method == "POST"
    status = 400 if is_refused else 200
    return page(request, "join", status, name=name, longest=LONGEST_NAME, is_refused=is_refused)


def _sharing(request: Request) -> tuple[Keys, Listening]:
    return request.app.state.keys, request.app.state.listening


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code"))


ROUTES = [
    Route("/friends", friends),
    Route("/renew", renew, methods=["POST"]),
    Route("/join", join, methods=["GET", "POST"]),
]
