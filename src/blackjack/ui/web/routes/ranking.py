"""Routes that rank tables by hourly cost for a flat bettor, or by hourly win for a counter."""

from functools import partial
from typing import Any

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.planning.defaults import MOST_CASES
from blackjack.analysis.planning.signs import Case, games_in, read_game
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.seats import usual_bet
from blackjack.engine.sign import read_sign
from blackjack.errors import InputError, quoted
from blackjack.training.store.settings import Settings
from blackjack.ui.web.requests import explained, page, site
from blackjack.ui.web.slices import Found, in_a_slice
from blackjack.ui.web.table_form import number_if_given, read_seed
from blackjack.ui.web.templating import drawn

_YOURS = "Your table"


async def rank(request: Request) -> Response:
    """Show the tables ranked. A counter's ranking is slow, so the page polls to refine it."""
    asked, saved = request.query_params, site(request).lobby.profile.settings()
    shown: dict[str, Any] = {"html": "", "is_sharp": True, "trouble": "", "signs": []}
    try:
        if "signs" in asked or "pick" in asked:
            found = await _compared(request, saved)
            while found.result.bet and not found.is_whole and not await request.is_disconnected():
                found = await _compared(request, saved)
            games = {line: read_game(line) for line in _lines(asked) if line != _YOURS}
            shown |= _figures(found) | {"games": games}
    except InputError as error:
        shown["trouble"] = explained(request, error)
    shown |= {"asked": asked, "picks": [_YOURS, *PRESETS], "usual_bet": usual_bet(saved.table)}
    return page(request, "rank", 400 if shown["trouble"] else 200, **shown)


async def figures(request: Request) -> Response:
    return JSONResponse(_figures(await _compared(request, site(request).lobby.profile.settings())))


def _figures(found: Found) -> dict[str, Any]:
    return {"html": drawn(found.result.report()), "is_sharp": found.is_whole}


async def _compared(request: Request, saved: Settings) -> Found:
    asked = request.query_params
    if (bankroll := number_if_given(asked, "bankroll", "the bankroll")) is not None:
        way = {"bankroll": bankroll}
    else:
        bet = number_if_given(asked, "bet", "the bet")
        way, saved = {"bet": usual_bet(saved.table) if bet is None else bet}, saved.flat
    cases = [_case(name, saved) for name in _lines(asked)]
    work = partial(in_a_slice, "compare", cases, seed=read_seed(asked), **way)
    return await site(request).jobs.simulate(work)


def _lines(asked: QueryParams) -> list[str]:
    names = list(dict.fromkeys([*games_in(asked.get("signs", "")), *asked.getlist("pick")]))
    if len(names) > MOST_CASES:
        raise InputError(f"give {MOST_CASES} tables at most, not {len(names)}.")
    if not names:
        raise InputError("type the sign of a table, or pick one.")
    return names


def _case(name: str, saved: Settings) -> Case:
    words = read_game(name)
    try:
        rules = saved.table if name == _YOURS else read_sign(words.sign, Rules())
        options = saved.overlaid(rules=rules, **words.options).options
    except InputError as error:
        raise InputError(f"in {quoted(name)}: {error}") from None
    return Case(
        words.name, rules, options | {"indices": None} if why_no_indices(rules) else options
    )


ROUTES = [Route("/rank", rank), Route("/rank/figures", figures, methods=["POST"])]
