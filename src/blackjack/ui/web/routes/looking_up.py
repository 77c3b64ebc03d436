"""The chart, and looking up a hand."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.analysis.charts.chart import SWITCHES
from blackjack.analysis.charts.words import chart_notes
from blackjack.engine.games import game_of
from blackjack.engine.rule_words import heading
from blackjack.errors import InputError
from blackjack.training.coach.topics import cells_that_matter
from blackjack.training.store.recall import read_memory
from blackjack.ui.web import grids, lookup
from blackjack.ui.web.requests import explained, page, site


async def chart(request: Request) -> Response:
    """Serve the best strategy chart. `?memory` colours each cell by how well it is learnt."""
    lobby = site(request).lobby
    rules, by_memory = lobby.settings().table, "memory" in request.query_params
    best = await site(request).jobs.best_chart(rules)
    drawn = grids.of_chart(best, notes=chart_notes(rules))
    if by_memory:
        memory = lobby.profile.read(read_memory, game_of(rules))
        cells = [cell for cell in cells_that_matter(rules) if cell.table != SWITCHES]
        drawn = grids.of_memory(memory, cells, best)
    return page(request, "chart", drawn=drawn, about=heading(rules), by_memory=by_memory)


async def hand(request: Request) -> Response:
    rules = site(request).lobby.profile.settings().table
    tapped, answer, trouble = lookup.Tapped.of(request.query_params, rules), None, ""
    if tapped.is_whole:
        try:
            answer = await site(request).jobs.do(partial(lookup.look_up, tapped, rules))
        except InputError as error:
            trouble = explained(request, error)
    shown = {"tapped": tapped, "answer": answer, "trouble": trouble, "about": heading(rules)}
    return page(request, "hand", 200, lookup=lookup, rules=rules, **shown)


ROUTES = [Route("/chart", chart), Route("/hand", hand)]
