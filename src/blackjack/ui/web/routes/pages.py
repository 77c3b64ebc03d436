"""Routes for the read-only pages: the lesson and drill menus, the last checkout, and progress.

Their handlers are not `async`, so Starlette runs each in a thread, where it may read the database.
"""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.engine.games import game_of, game_title
from blackjack.report.parts import Curve
from blackjack.training.course.lessons import LAST_ON_COUNTING, LAST_ON_PLAYING, LESSONS
from blackjack.training.drills.catalogue import DRILLS, ONLY_IN_AN_EXAM, USUAL_OPTIONS
from blackjack.training.drills.starting import debrief_summary
from blackjack.training.drills.strategy import topics_lacking
from blackjack.training.progress.words import exam_cost, readiness, study_next
from blackjack.training.store.checkouts import read_checkouts, read_open_checkouts
from blackjack.training.store.history import RECENT, History, read_history
from blackjack.training.store.profiles import find_profile
from blackjack.training.store.training import EXERCISES, read_lessons, read_open_exams
from blackjack.ui.web import grids
from blackjack.ui.web.requests import page, site
from blackjack.ui.web.templating import drawn


def learn(request: Request) -> Response:
    profile = site(request).lobby.profile
    finished = profile.read(read_lessons)
    numbered = list(enumerate(LESSONS, start=1))
    names = [lesson.name for lesson in LESSONS]
    playing, counting = (names.index(last) + 1 for last in (LAST_ON_PLAYING, LAST_ON_COUNTING))
    parts = {
        "Playing": numbered[:playing],
        "Counting": numbered[playing:counting],
        "Other games": numbered[counting:],
    }
    to_do = [lesson for lesson in LESSONS if lesson.name not in finished]
    return page(request, "learn", parts=parts, finished=finished, to_do=to_do)


def drills(request: Request) -> Response:
    return _with_drills(request, "drills")


def counting(request: Request) -> Response:
    return _with_drills(request, "count")


def _with_drills(request: Request, template: str) -> Response:
    profile = site(request).lobby.profile
    with profile.store.transaction() as sql:
        number = find_profile(sql, profile.name)
        open_exams, checkouts = read_open_exams(sql, number), read_checkouts(sql, number, 1)
        open_checkouts = read_open_checkouts(sql, number)
    settings = profile.settings()
    is_paused = any(attempt.is_at(settings.game) for attempt in open_checkouts)
    lacking = ["replay", *topics_lacking(settings.table)]  # the debrief leads to that
    if not settings.table.penetration:
        lacking.append("checkout")
    if not settings.counter.system.is_balanced(settings.table):
        lacking.append("true")
    if why_no_indices(settings.table):
        lacking.append("deviations")
    options: dict[str, Any] = {
        "usual": USUAL_OPTIONS,
        "in_an_exam": ONLY_IN_AN_EXAM,
        "open_exams": open_exams,
    }
    options |= {"last_checkout": checkouts[0] if checkouts else None, "is_paused": is_paused}
    return page(request, template, 200, drills=DRILLS, lacking=lacking, **options)


def last_checkout(request: Request) -> Response:
    lobby = site(request).lobby
    checkouts = lobby.profile.read(read_checkouts, 1)
    if not checkouts:
        return page(request, "checkout", summary=None)
    summary = debrief_summary(checkouts[0])
    return page(
        request, "checkout", summary=summary, report=drawn(summary.report), day=checkouts[0].day
    )


def progress(request: Request) -> Response:
    profile = site(request).lobby.profile
    own_game = game_of(site(request).lobby.settings().table)
    history = read_history(profile, request.query_params.get("game") or own_game)
    exam = history.telling_exams[-1] if history.exams else None
    return page(
        request,
        "progress",
        is_practice=profile.store.is_practice,
        history=history,
        games={
            game: game_title(game)
            for game in sorted({own_game, history.game, *history.other_games})
        },
        own_game=own_game,
        exam=exam,
        verdict=(readiness(exam), exam_cost(exam, history.hourly_rounds), study_next(exam))
        if exam
        else None,
        recent=min(len(history.answers), RECENT),
        memory=grids.of_memory(history.memory, history.cells),
        trend=_trend(history),
        winnings=_winnings(history),
        exercises=EXERCISES,
    )


def _trend(history: History) -> Curve | None:
    shares = [100 * share for share in history.trend]
    if len(shares) < 2:
        return None
    a_run = len(history.answers) // len(shares)
    words = f"Your accuracy, by choices made: from {shares[0]:.0f}% to {shares[-1]:.0f}%"
    made = [a_run * (run + 1) for run in range(len(shares))]
    return Curve(words, made, shares, unit="%", top=100)


def _winnings(history: History) -> Curve | None:
    if not any(won for _, won in history.curve):
        return None
    rounds, won = zip(*history.curve, strict=True)
    return Curve(f"Won or lost, by round: between {min(won):,.0f} and {max(won):,.0f}", rounds, won)


async def alive(_request: Request) -> Response:
    """Answer 204, so a disconnected page can tell a revoked access key (403) from a dead server."""
    return Response(status_code=204)


ROUTES = [
    Route("/learn", learn),
    Route("/drills", drills),
    Route("/count", counting),
    Route("/checkout", last_checkout),
    Route("/progress", progress),
    Route("/alive", alive),
]
