"""The plan that is saved, and its card."""

from functools import partial

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.store.settings import Settings
from blackjack.web.requests import download, page, site
from blackjack.web.templating import macro
from blackjack.wording.games import bets_text, plan_line
from blackjack.wording.rules import heading


def plan(request: Request) -> Response:
    settings = site(request).casino.profile.settings()
    return page(request, "plan", saved=saved_plan(settings), settings=settings)


def saved_plan(settings: Settings) -> Markup:
    lines = []
    if ramp := settings.counter.ramp:
        count = settings.counter.system.count_name(settings.table)
        lines = [f"{heading(settings.table)}.", f"Bets by the {count}: {bets_text(ramp)}."]
    if settings.plan:
        lines.append(plan_line(settings.plan))
    return macro("parts/plans", "saved", lines)


async def card(request: Request) -> Response:
    settings = site(request).casino.profile.settings()
    html = await site(request).jobs.do(partial(_card_of, settings))
    return download(html.encode(), "blackjack-card.html")


def _card_of(settings: Settings) -> str:
    from blackjack.reports.card import CountersCard  # no other page need wait for the solver

    return CountersCard.of(settings).as_html()


ROUTES = [Route("/plan", plan), Route("/plan/card", card)]
