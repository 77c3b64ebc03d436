"""Helpers for route handlers: who sent a request, its form fields, and common responses."""

import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from blackjack.engine.rule_field import RuleError
from blackjack.errors import BlackjackError, StorageError
from blackjack.report.figures import as_sentence
from blackjack.ui.web.jobs import Jobs
from blackjack.ui.web.keys import HOST, Caller
from blackjack.ui.web.lobby import Lobby
from blackjack.ui.web.templating import render

_NOT_NOW = "The host's game is in use elsewhere, or cannot be saved just now."


class Site(NamedTuple):
    lobby: Lobby
    jobs: Jobs


def site(request: Request) -> Site:
    found: Site = request.app.state.site
    return found


def caller(request: Request) -> Caller:
    found: Caller = request.state.caller
    return found


def form(request: Request) -> QueryParams:
    """Return a request's query parameters and posted form fields together."""
    sent = parse_qsl(request.state.body.decode(errors="replace"), keep_blank_values=True)
    return QueryParams([*request.query_params.multi_items(), *sent])


def whole_in(fields: QueryParams, name: str) -> int:
    """Return a field that holds an id or a time as an `int`, or 0 if it holds anything else."""
    text = fields.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,19}", text) and int(text) < 2**63 else 0


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, is_host=caller(request) == HOST, **values), status)


def download(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/octet-stream")


def go_to(path: str) -> RedirectResponse:
    """Redirect after a form, so that neither a reload nor going back sends the form again."""
    return RedirectResponse(path, 303)


def explained(request: Request, error: BlackjackError) -> str:
    """Return an error's message to show. Only the host sees storage errors, which name files."""
    if isinstance(error, StorageError) and caller(request) != HOST:
        return _NOT_NOW
    return error.in_words if isinstance(error, RuleError) else as_sentence(error)
