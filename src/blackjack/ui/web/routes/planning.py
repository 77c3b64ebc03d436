"""Routes for the bet planner: its form, its live results, saving a plan, and a card to print."""

from functools import partial
from typing import Any

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.analysis.counting.ramps import USUAL_SPREAD
from blackjack.analysis.counting.words import bets_text
from blackjack.analysis.planning.defaults import RISK
from blackjack.analysis.planning.plan_result import Plan
from blackjack.engine.rule_words import heading
from blackjack.errors import InputError
from blackjack.report.figures import chance, exact_money, money
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.store.plans import plan_line, save_plan
from blackjack.training.store.settings import Settings
from blackjack.training.store.slips import own_slips
from blackjack.ui.web.plan_form import GAMES, read_aim, read_games
from blackjack.ui.web.requests import download, form, page, site
from blackjack.ui.web.slices import Found, in_a_slice, to_the_end
from blackjack.ui.web.templating import drawn, macro

_BANKROLL = 20_000
_FROM_A_RANKING = ("sign1", "bankroll")


def plan(request: Request) -> Response:
    """Show the bet planner's form, filled in with the inputs of the saved plan, if any.

    A link from the page that ranks tables also fills in a rules string and a bankroll.
    """
    settings = site(request).lobby.profile.settings()
    asked: dict[str, Any] = {"bankroll": _BANKROLL, "risk": RISK, "spread": USUAL_SPREAD}
    if settings.plan:
        asked |= {name: it for name, it in settings.plan._asdict().items() if it is not None}
    asked["risk"] *= 100
    values = {name: f"{it:.10g}" for name, it in asked.items() if isinstance(it, int | float)}
    values |= {name: it for name, it in request.query_params.items() if name in _FROM_A_RANKING}
    slips = own_slips(site(request).lobby.profile, settings.counter.system)
    shown = {"saved": _saved_plan(settings), "settings": settings, "values": values, "slips": slips}
    return page(request, "plan", 200, games=GAMES, **shown)


def _saved_plan(settings: Settings) -> Markup:
    lines = []
    if ramp := settings.counter.ramp:
        count = settings.counter.system.count_name(settings.table)
        lines = [f"{heading(settings.table)}.", f"Bets by the {count}: {bets_text(ramp)}."]
    return macro("parts/plans", "saved", list(filter(None, [*lines, plan_line(settings)])))


async def figures(request: Request) -> Response:
    """Return JSON of each game's bet plan as simulated so far. The page polls until all finish."""
    sent, found = form(request), dict[int, Found]()
    aim, games = _asked(request), read_games(sent, site(request).lobby.profile.settings())
    for number, (settings, _) in games.items():
        work = partial(in_a_slice, "plan", settings.table, **aim, **settings.options)
        found[number] = await site(request).jobs.simulate(work)
    wins = {number: plan.win_per_hour for number, (plan, _) in found.items() if plan.meets_risk}
    best = max(wins, key=wins.__getitem__, default=None) if len(found) > 1 else None
    return JSONResponse(
        {
            "parts": {
                number: macro(
                    "parts/plans", "figures", drawn(plan.report()), plan.rounds, number == best
                )
                for number, (plan, _) in found.items()
            },
            "headlines": [_headline(plan) for plan, _ in found.values()],
            "fields": {name: hint for game in games.values() for name, hint in game.hints.items()},
            "is_sharp": all(is_whole for _, is_whole in found.values()),
        }
    )


def _asked(request: Request) -> dict[str, Any]:
    """Return the `blackjack.plan` arguments common to all games: bankroll, risk, miss rate, etc."""
    sent, profile = form(request), site(request).lobby.profile
    slips = own_slips(profile, profile.settings().counter.system)
    if not slips.rate.is_known:
        return read_aim(sent)
    return read_aim(sent) | slips.options | {"size_for_slips": "for_slips" in sent}


def _headline(plan: Plan) -> str:
    if not (plan.bankroll_needed and plan.win_per_hour):
        return "No bets win at this game"
    top = max(step.bet for step in plan.bets)
    yours = ""
    if plan.as_played and not (plan.miss_rate or plan.slip_cost):
        risk = chance(plan.as_played.risk_of_ruin)
        yours = f". As you play, {money(plan.as_played.win_per_hour)} and {risk}"
    return (
        f"Wins {money(plan.win_per_hour)} an hour, at a risk of {chance(plan.risk_of_ruin or 0)}, "
        f"betting up to {exact_money(top)}{yours}"
    )


async def save(request: Request) -> Response:
    sent, lobby = form(request), site(request).lobby
    games = {str(n): it for n, it in read_games(sent, lobby.profile.settings()).items()}
    if sent.get("game") not in games:
        raise InputError("there is no such game on the page.")
    settings = games[sent["game"]].settings
    work = partial(to_the_end, "plan", settings.table, **_asked(request), **settings.options)
    saved = save_plan(lobby.profile, settings, await site(request).jobs.simulate(work), COUNT)
    lobby.follow_settings()
    lobby.reread_bankroll()
    return JSONResponse({"html": _saved_plan(saved)})


async def card(request: Request) -> Response:
    settings = site(request).lobby.profile.settings()
    html = await site(request).jobs.do(partial(_card_of, settings))
    return download(html.encode(), "blackjack-card.html")


def _card_of(settings: Settings) -> str:
    from blackjack.training.progress.card import CountersCard  # the solver is slow to import

    return CountersCard.of(settings).as_html()


ROUTES = [
    Route("/plan", plan),
    Route("/plan/figures", figures, methods=["POST"]),
    Route("/plan/save", save, methods=["POST"]),
    Route("/plan/card", card),
]
