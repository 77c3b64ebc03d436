"""Routes that sync progress between devices: export, merging a file, and restoring a backup."""

from contextlib import suppress
from datetime import date

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from blackjack.errors import InputError, StorageError
from blackjack.training.progress import merging as words
from blackjack.training.store import backups, copies, merging
from blackjack.training.store.database import DamagedError, NewerError, Store
from blackjack.training.store.holdings import Holding, holdings
from blackjack.training.store.profiles import (
    Profile,
    as_name,
    choose_profile,
    chosen_profile,
    key_of,
)
from blackjack.ui.web.requests import download, page, site
from blackjack.ui.web.templating import is_app, macro


def moving(request: Request) -> Response:
    limits = {"most_bytes": copies.MOST_BYTES, "too_large": copies.TOO_LARGE}
    return page(request, "transfer", 200, here=_here(_profile(request)), **limits)


def give(request: Request) -> Response:
    return download(copies.as_file(_profile(request).store), f"blackjack-{date.today()}.sqlite")


def give_backup(request: Request) -> Response:
    path = _backup(request).path
    return download(path.read_bytes(), path.name)


def offer(request: Request) -> Response:
    """Preview what merging the uploaded file would change. Nothing is changed yet."""
    profile, name = _profile(request), _name_given(request, "as")
    with copies.offered(request.state.body) as other:
        changes = merging.preview(profile.store, other, name)
    players = _players(profile, changes) if is_app() else []
    shown = words, changes, name or "", players, profile.store.is_practice
    return JSONResponse({"html": macro("parts/transfer", "offer", *shown)})


async def take(request: Request) -> Response:
    lobby, name = site(request).lobby, _name_given(request, "as")
    with copies.offered(request.state.body) as other:
        await lobby.let_go()
        _play_as(lobby.profile, lobby.profile.name)  # or a phone would be whoever played last
        changes = merging.merge(lobby.profile.store, other, name)
    _play_as(lobby.profile, _name_given(request, "player") or lobby.profile.name)
    lobby.grade_left_over()
    return _answer(request, macro("parts/transfer", "merged", words, changes))


async def restore(request: Request) -> Response:
    backup = _backup(request)
    with copies.offered(backup.path) as old:
        await _replace(request, old)
    said = f"Went back to {words.backup_name(backup)}. What it replaced is the latest backup now."
    return _answer(request, macro("parts/transfer", "news", said))


async def afresh(request: Request) -> Response:
    """If the saved progress is unreadable, move it to the backups and start with empty progress."""
    if _held_in(_profile(request).store) is None:
        await _replace(request, Store())
    return _answer(request, macro("parts/transfer", "news", "It is set aside, among the backups."))


async def player(request: Request) -> Response:
    lobby = site(request).lobby
    await lobby.let_go()
    _play_as(lobby.profile, _name_given(request, "player") or lobby.profile.name)
    return _answer(request, Markup())


def player_of(store: Store) -> str | None:
    """Return the name of the profile that a phone plays as, or None if the store is unreadable."""
    with suppress(StorageError), store.transaction() as sql:
        return chosen_profile(sql)
    return None


async def _replace(request: Request, new: Store) -> None:
    lobby = site(request).lobby
    await lobby.let_go()
    backups.replace(lobby.profile.store, new)
    if is_app():
        lobby.profile.name = player_of(new) or lobby.profile.name


def _play_as(profile: Profile, name: str) -> None:
    """Switch a phone to the named profile. Do nothing on a computer, which uses --profile."""
    if is_app():
        with profile.store.transaction(write=True) as sql:
            choose_profile(sql, name)
        profile.name = name


def _players(profile: Profile, changes: list[merging.Change]) -> list[str]:
    """Return the profile names that a phone could play as after a merge, likeliest first.

    The first is the phone's own player if they have any history, or else whoever played last.
    """
    people = {key_of(it.name): it for it in holdings(profile.store)}
    people |= {key_of(it.after.name): it.after for it in changes if not it.after.is_friend}
    own = people.pop(key_of(profile.name), None)
    latest_first = sorted(people.values(), key=lambda it: it.last_played or date.min, reverse=True)
    others = [holding.name for holding in latest_first]
    return [profile.name, *others] if own and own.has_history else [*others, profile.name]


def _profile(request: Request) -> Profile:
    return site(request).lobby.profile


def _name_given(request: Request, field: str) -> str | None:
    typed = request.query_params.get(field, "")
    return as_name(typed) if typed.strip() else None


def _backup(request: Request) -> backups.Backup:
    """Return the backup with the request's `number`, or the latest if no number is given."""
    number = request.query_params.get("number")
    for backup in backups.backups(_profile(request).store):
        if number in (None, str(backup.number)):
            return backup
    raise InputError("that backup is no longer kept.")


def _answer(request: Request, said: Markup) -> Response:
    return JSONResponse({"here": _here(_profile(request)), "html": said})


def _here(profile: Profile) -> Markup:
    held, kept = _held_in(profile.store), backups.backups(profile.store)
    names = dict.fromkeys([profile.name, *(holding.name for holding in held or ())])
    return macro("parts/transfer", "here", words, held, kept, list(names) if is_app() else [])


def _held_in(store: Store) -> list[Holding] | None:
    """Return a summary of each person's progress, or None if the store cannot be read."""
    try:
        return holdings(store)
    except (DamagedError, NewerError):
        return None


ROUTES = [
    Route("/transfer", moving),
    Route("/transfer/file", give),
    Route("/transfer/kept", give_backup),
    Route("/transfer/offer", offer, methods=["POST"]),
    Route("/transfer/take", take, methods=["POST"]),
    Route("/transfer/restore", restore, methods=["POST"]),
    Route("/transfer/afresh", afresh, methods=["POST"]),
    Route("/transfer/player", player, methods=["POST"]),
]
