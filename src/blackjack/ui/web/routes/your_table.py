"""Routes for the user's table rules form, with its live house edge, chart and trip cost."""

from dataclasses import asdict
from functools import partial
from typing import Any

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.analysis.charts.words import points_cost
from blackjack.analysis.charts.writing import WRITERS
from blackjack.analysis.planning.defaults import HOURS
from blackjack.analysis.sessions.session import read_hours
from blackjack.engine.games import game_chosen
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.sign import read_sign
from blackjack.errors import InputError
from blackjack.report.figures import as_sentence, percent
from blackjack.training.store.plans import plan_line
from blackjack.training.store.settings import Settings
from blackjack.ui.web import table_form
from blackjack.ui.web.requests import download, explained, form, page, site
from blackjack.ui.web.slices import to_the_end
from blackjack.ui.web.templating import drawn, macro

_TRIP = {"bet": "the bet", "bankroll": "what you bring", "goal": "the goal"}
_NOT_YET = 202


async def your_table(request: Request) -> Response:
    """Serve the rules form. Nothing is saved.

    The query can fill in the form from a rules string (`?sign=`) or a game variant (`?game=`).
    """
    profile = site(request).lobby.profile
    saved = settings = profile.settings()
    sign, trouble = request.query_params.get("sign", "").strip(), ""
    try:
        if game := request.query_params.get("game"):
            usual = table_form.table_for(game, saved.table)
            settings = saved.overlaid(rules=profile.own_table(game) or usual)
        if sign:
            settings = saved.overlaid(rules=read_sign(sign, Rules()))
    except InputError as error:
        trouble = explained(request, error)
    shown: dict[str, Any] = {
        "sign": sign if trouble else "",
        "trouble": trouble,
        "hours": HOURS,
        "unfolded": request.query_params.get("open", ""),
    }
    fields = _fields(settings, saved, shown["unfolded"])
    shown |= {"games": table_form.GAMES, "game": game_chosen(settings.table)}
    return page(request, "rules", 400 if trouble else 200, presets=PRESETS, fields=fields, **shown)


async def read(request: Request) -> Response:
    """Return JSON with the rules form's HTML, updated from the rules string that the user typed."""
    saved = site(request).lobby.profile.settings()
    settings = saved.overlaid(**table_form.read_changes(form(request), saved))
    return JSONResponse({"html": _fields(settings, saved), "game": game_chosen(settings.table)})


async def save(request: Request) -> Response:
    lobby = site(request).lobby
    changes = table_form.read_changes(form(request), lobby.profile.settings())
    saved = lobby.profile.change(**changes)
    lobby.follow_settings()
    if "buy_in" in changes:
        lobby.reread_bankroll()
    notice = plan_line(saved) if saved.changed_since_the_plan else ""
    return JSONResponse(
        {"html": _fields(saved, saved), "game": game_chosen(saved.table), "notice": notice}
    )


def _fields(settings: Settings, saved: Settings, unfolded: str = "") -> Markup:
    before, now = asdict(saved.table), asdict(settings.table)
    changed = [name for name in now if now[name] != before[name]]
    return macro("parts/form", "fields", table_form, settings, changed, unfolded)


async def indices(request: Request) -> Response:
    saved = site(request).lobby.profile.settings()
    settings = saved.overlaid(**table_form.read_changes(form(request), saved)).to_save()
    html = await site(request).jobs.counters.answer(settings)
    return JSONResponse({"html": html}) if html else JSONResponse({}, _NOT_YET)


async def chart(request: Request) -> Response:
    solved = await site(request).jobs.tables.answer(table_form.read_rules(form(request)))
    if not solved:
        return JSONResponse({}, _NOT_YET)
    return JSONResponse({"edge": as_sentence(solved.edge), "html": solved.chart})


async def card(request: Request) -> Response:
    """The chart as a file: a page to print, or a spreadsheet."""
    rules, suffix = table_form.read_rules(form(request)), form(request).get("as", "")
    if suffix not in WRITERS:
        raise InputError(f"a chart is saved as one of {', '.join(WRITERS)}.")
    chart = await site(request).jobs.best_chart(rules)
    return download(WRITERS[suffix](chart, rules).encode(), f"blackjack-chart{suffix}")


async def exact(request: Request) -> Response:
    """Return the exact house edge as JSON.

    It is computed only when the user asks, since at Switch that means solving 55 tables.
    """
    work = partial(_exactly, table_form.read_rules(form(request)))
    return JSONResponse({"said": await site(request).jobs.do(work)})


def _exactly(rules: Rules) -> str:
    from blackjack.analysis.charts.best import solve

    solution = solve(rules)
    edge = f"The house edge is {percent(-solution.value.chart_ev, 3, sign=False)} by this chart."
    return f"{edge} {points_cost(solution.cost_of_points)}" if rules.switch else edge


async def trip(request: Request) -> Response:
    """Simulate a casino trip with the form's flat bet or progression, or else the saved bets."""
    sent, saved = form(request), site(request).lobby.profile.settings()
    settings = saved.overlaid(**table_form.read_changes(sent, saved)).to_save()
    asked = {name: table_form.number_if_given(sent, name, words) for name, words in _TRIP.items()}
    asked["progression"] = sent.get("progression", "").strip() or None
    if asked["bet"] is not None or asked["progression"] or not settings.ramp:
        asked["bet"] = settings.bet if asked["bet"] is None else asked["bet"]
        settings = settings.flat
    if hours := sent.get("hours", "").strip():
        asked["hours"] = read_hours(hours)
    asked |= settings.options | {"ramp": settings.ramp, "seed": table_form.read_seed(sent)}
    found = await site(request).jobs.simulate(partial(to_the_end, "trip", settings.table, **asked))
    return JSONResponse({"html": drawn(found.report())})


ROUTES = [
    Route("/rules", your_table),
    Route("/rules/save", save, methods=["POST"]),
    Route("/rules/read", read, methods=["POST"]),
    Route("/rules/indices", indices, methods=["POST"]),
    Route("/rules/chart", chart, methods=["POST"]),
    Route("/rules/card", card, methods=["POST"]),
    Route("/rules/exact", exact, methods=["POST"]),
    Route("/rules/trip", trip, methods=["POST"]),
]
