"""Your table: its rules, with the house edge, the chart and a trip's cost as they change."""

from dataclasses import asdict
from functools import partial
from typing import Any

from markupsafe import Markup
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.charts.chart import CellChart
from blackjack.counting.ramps import MOST_BET, Ramp, check_limits
from blackjack.engine.games import game_chosen
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.seats import usual_bet
from blackjack.engine.sign import read_sign
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError
from blackjack.reports.chart_files import WRITERS
from blackjack.store.settings import Settings
from blackjack.web import table_form
from blackjack.web.jobs import TripAsked
from blackjack.web.requests import download, explained, form, page, site
from blackjack.web.templating import macro
from blackjack.wording.charts import points_cost
from blackjack.wording.figures import percent
from blackjack.wording.keys import as_sentence

_MOST_HOURS = 1000
_NOT_YET = 202


async def your_table(request: Request) -> Response:
    """With a `sign` or a `game`, the form starts from that. Nothing is saved until it is sent."""
    profile = site(request).casino.profile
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
        "bet": usual_bet(settings.table),
    }
    fields = _fields(settings, saved)
    shown |= {"games": table_form.GAMES, "game": game_chosen(settings.table)}
    return page(request, "rules", 400 if trouble else 200, presets=PRESETS, fields=fields, **shown)


async def read(request: Request) -> Response:
    """The form again, with the sign read into it."""
    saved = site(request).casino.profile.settings()
    settings = saved.overlaid(**table_form.read_changes(form(request), saved))
    return JSONResponse({"html": _fields(settings, saved)})


async def save(request: Request) -> Response:
    casino = site(request).casino
    changes = table_form.read_changes(form(request), casino.profile.settings())
    saved = casino.profile.change(**changes)
    casino.follow_settings()
    if "buy_in" in changes:
        casino.reread_bankroll()
    return JSONResponse({"html": _fields(saved, saved)})


def _fields(settings: Settings, saved: Settings) -> Markup:
    before, now = asdict(saved.table), asdict(settings.table)
    changed = [name for name in now if now[name] != before[name]]
    return macro("parts/form", "fields", table_form, settings, changed)


async def indices(request: Request) -> Response:
    saved = site(request).casino.profile.settings()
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
    chart = await site(request).jobs.do(partial(_best_chart, rules))
    return download(WRITERS[suffix](chart, rules).encode(), f"blackjack-chart{suffix}")


def _best_chart(rules: Rules) -> CellChart:
    from blackjack.charts.best import solve  # no other page need wait for the solver

    return solve(rules).chart


async def exact(request: Request) -> Response:
    """At Switch this takes 55 tables' work, so it is done only when it is asked for."""
    work = partial(_exactly, table_form.read_rules(form(request)))
    return JSONResponse({"said": await site(request).jobs.do(work)})


def _exactly(rules: Rules) -> str:
    from blackjack.charts.best import solve

    solution = solve(rules)
    edge = f"The house edge is {percent(-solution.value.chart_ev, 3, sign=False)} by this chart."
    return f"{edge} {points_cost(solution.cost_of_points)}" if rules.switch else edge


async def trip(request: Request) -> Response:
    html = await site(request).jobs.trips.answer(_read_trip(form(request)))
    return JSONResponse({"html": html}) if html else JSONResponse({}, _NOT_YET)


def _read_trip(sent: QueryParams) -> TripAsked:
    def number(name: str, in_words: str, most: float) -> float:
        value = table_form.read_number(sent, name, in_words)
        if not 0 < value <= most:
            raise InputError(f"{in_words} must be above 0, and at most {most:,}.")
        return value

    has_bankroll = bool(sent.get("bankroll", "").strip())
    asked = TripAsked(
        table_form.read_rules(sent),
        hours=number("hours", "the hours", _MOST_HOURS),
        bet=number("bet", "the bet", MOST_BET),
        bankroll=number("bankroll", "what you bring", MOST_TOKENS) if has_bankroll else None,
        progression=sent.get("progression", "").strip(),
        goal=number("goal", "the goal", MOST_TOKENS) if sent.get("goal", "").strip() else None,
    )
    check_limits(Ramp(lowest=asked.bet), asked.rules)
    return asked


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
