"""Looking up a hand."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.engine.rule_words import heading
from blackjack.errors import InputError
from blackjack.ui.web import lookup
from blackjack.ui.web.requests import explained, page, site


async def hand(request: Request) -> Response:
    rules = site(request).casino.profile.settings().table
    tapped, answer, trouble = lookup.Tapped.of(request.query_params, rules), None, ""
    if tapped.is_whole:
        try:
            answer = await site(request).jobs.do(partial(lookup.look_up, tapped, rules))
        except InputError as error:
            trouble = explained(request, error)
    shown = {"tapped": tapped, "answer": answer, "trouble": trouble, "about": heading(rules)}
    return page(request, "hand", 200, lookup=lookup, rules=rules, **shown)


ROUTES = [Route("/hand", hand)]
