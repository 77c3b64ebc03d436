"""Exports the saved progress as one file, and checks such a file before it is imported."""

import io
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from blackjack.errors import InputError, StorageError, reason
from blackjack.files.writing import SQLITE_HEADER
from blackjack.training.store.database import DamagedError, DiskError, NewerError, Store
from blackjack.training.store.facts import FACTS, LATEST_TIME
from blackjack.training.store.formats import APPLICATION_ID

MOST_BYTES = 100_000_000
"""The largest file that a page accepts. The command takes a file of any size."""
TOO_LARGE = "that file is over 100 MB, which is more than a page can take in."

_OURS_AT = slice(68, 72)
"""Where SQLite's header has the id of the application."""


def as_file(store: Store) -> bytes:
    """Return the whole save as bytes. It is consistent even while a game is open."""
    with store.transaction() as sql:
        return sql.serialize()


@contextmanager
def offered(file: Path | bytes) -> Iterator[Store]:
    """Yield a checked temporary copy of a file to import, migrated to the current format.

    The file itself is only read.
    """
    with ExitStack() as stack:
        try:
            source = (
                io.BytesIO(file)
                if isinstance(file, bytes)
                else stack.enter_context(file.open("rb"))
            )
            header = source.read(_OURS_AT.stop)
        except OSError as error:
            raise InputError(f"that file cannot be read: {reason(error)}.") from None
        if not header:
            raise InputError("that file is empty.")
        if (
            not header.startswith(SQLITE_HEADER)
            or int.from_bytes(header[_OURS_AT]) != APPLICATION_ID
        ):
            raise InputError("that file is not this game's saved progress.")
        with blaming_the_file():
            store = Store(_temporary_copy(header, source, stack), called="a temporary file")
            _search_for_damage(store)
        yield store


@contextmanager
def blaming_the_file() -> Iterator[None]:
    """Re-raise a damaged-file or newer-format error as an `InputError` about the imported file."""
    try:
        yield
    except NewerError:
        raise InputError("that file is from a newer version of the game.") from None
    except DamagedError as error:
        raise InputError(f"that file is damaged: {error.fault}.") from None


@contextmanager
def holding_every_profile(store: Store, sql: sqlite3.Connection) -> Iterator[None]:
    """Lock all profiles, or raise `StorageError` if a running game has locked one.

    Such a game keeps its bankroll in memory, so it would miss a change to the file.
    """
    with ExitStack() as locks:
        for (profile,) in sql.execute("SELECT id FROM profiles").fetchall():
            if not (unlock := store.lock(profile)):
                raise StorageError("another game is playing with this progress. Leave that first.")
            locks.callback(unlock)
        yield


def _temporary_copy(header: bytes, rest: BinaryIO, stack: ExitStack) -> Path:
    try:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "offered.sqlite")
        with path.open("wb") as copy:
            copy.write(header)
            shutil.copyfileobj(rest, copy)
    except OSError as error:
        raise DiskError(f"cannot make a temporary copy of that file: {reason(error)}.") from None
    return path


def _search_for_damage(store: Store) -> None:
    with closing(store.open(writable=True)) as database, database.transaction() as sql:
        if sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise database.damaged("it fails SQLite's check")
        with Store().transaction() as usual:
            if _layout_of(sql) != _layout_of(usual):
                raise database.damaged("its tables are not the game's")
        if any(_has_junk(sql, table) for table in FACTS):
            raise database.damaged("a value in it cannot be read")


def _layout_of(sql: sqlite3.Connection) -> set[tuple[str, ...]]:
    return set(
        sql.execute(
            """SELECT part.type, part.name, field.name, field.type, field.pk
            FROM sqlite_master AS part LEFT JOIN pragma_table_info(part.name) AS field
            WHERE part.name NOT LIKE 'sqlite%'"""
        )
    )


def _has_junk(sql: sqlite3.Connection, table: str) -> bool:
    """Whether a table has a value of the wrong type, or a time out of range."""
    columns = sql.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,))
    faults = [f"(typeof({name}) != '{kind}' AND {name} NOT NULL)" for name, kind in columns]
    faults += [f"time NOT BETWEEN 0 AND {LATEST_TIME}", "utc_offset NOT BETWEEN -1439 AND 1439"]
    return bool(sql.execute(f"SELECT 1 FROM {table} WHERE {' OR '.join(faults)}").fetchone())
