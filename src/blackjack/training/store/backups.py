"""Makes dated backups of the progress file before a merge, and restores them."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from blackjack.errors import BlackjackError, reason
from blackjack.files.writing import replace_file
from blackjack.training.store import facts
from blackjack.training.store.copies import holding_every_profile
from blackjack.training.store.database import DamagedError, DiskError, NewerError, Store

KEPT = 5
_NAME = re.compile(r"progress-before(?:-(\d{1,9})-(\d{4}-\d\d-\d\d-\d{4}))?\.sqlite")
"""A backup's name. They sort by number, not by the clock. Release 1.2.0's has no number."""
_WHEN = "%Y-%m-%d-%H%M"


class Backup(NamedTuple):
    number: int
    made: datetime | None
    path: Path


def backups(store: Store) -> list[Backup]:
    """Return the backups, latest first."""
    kept = []
    for path in store.path.parent.glob("progress-before*") if store.path else ():
        with suppress(OSError, ValueError):
            if (name := _NAME.fullmatch(path.name)) and path.stat().st_size:
                made = datetime.strptime(name[2], _WHEN) if name[2] else None
                kept.append(Backup(int(name[1] or 0), made, path))
    return sorted(kept, key=lambda backup: backup.number, reverse=True)


@contextmanager
def backed_up(store: Store, contents: bytes) -> Iterator[None]:
    """Make a backup before a change. If the change fails, the backups stay as they were."""
    made = _back_up(store, contents)
    try:
        yield
    except BlackjackError:
        _drop(made)
        raise
    _drop(backups(store)[KEPT:])


def replace(store: Store, new: Store) -> None:
    """Replace the saved progress with `new`, atomically. What was there becomes a backup."""
    with ExitStack() as stack:
        with new.transaction(write=True) as sql:
            sql.execute("UPDATE profiles SET sitting = NULL")  # so that a waiting game reads afresh
        try:
            with store.transaction() as sql:
                stack.enter_context(holding_every_profile(store, sql))
                stack.enter_context(backed_up(store, sql.serialize()))
        except (DamagedError, NewerError):
            _set_aside(store)
        with new.transaction() as source, closing(store.open(writable=True)) as database:
            database.fill_from(source)


def _back_up(store: Store, contents: bytes) -> list[Backup]:
    """Write a backup, and return it in a list. The list is empty for an in-memory store."""
    if not store.path:
        return []
    kept = backups(store)
    _drop(kept[KEPT:])  # after a kill there may be one more, and a phone has room for no other
    number, made = kept[0].number + 1 if kept else 1, facts.now()
    path = store.path.with_name(f"progress-before-{number}-{made:{_WHEN}}.sqlite")
    try:
        replace_file(path, contents)
    except OSError as error:
        raise DiskError(f"cannot make a backup, so nothing was changed: {reason(error)}.") from None
    return [Backup(number, made, path)]


def _drop(unwanted: list[Backup]) -> None:
    for backup in unwanted:
        with suppress(OSError):
            backup.path.unlink()


def _set_aside(store: Store) -> None:
    """Back up an unreadable file byte for byte, and then empty it."""
    if store.path:
        try:
            _back_up(store, store.path.read_bytes())
            store.path.write_bytes(b"")
        except OSError as error:
            raise DiskError(f"cannot set the old progress aside: {reason(error)}.") from None
