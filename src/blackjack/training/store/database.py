"""Opens the SQLite progress file, migrates old formats, and defines the errors for a bad file."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from blackjack.errors import StorageError, printable, reason, with_tip
from blackjack.program import command
from blackjack.training.store.formats import APPLICATION_ID, STEPS, Step
from blackjack.training.store.totals import rebuild_totals

_CHECKED_UP_TO = 2_000_000  # bytes; checking more would slow the start of a game
_PATIENCE = 5.0  # seconds
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DISK_FAULTS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
)
_WHAT_BAD_VALUES_RAISE = (
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    AttributeError,
    RecursionError,
    StopIteration,
    sqlite3.IntegrityError,
)


Lock = Callable[[int], Callable[[], None] | None]


class DiskError(StorageError):
    """The progress file may be sound, but cannot be used now. Unsaved practice still works."""


class DamagedError(StorageError):
    fault = ""


class NewerError(StorageError):
    """The file is from a later release."""


class BusyError(DiskError):
    """Another program is using the file. Trying again may well work."""


class Database:
    """An open SQLite progress file, in the current format. A damaged or newer file is left as is.

    An older one is migrated in one transaction if it is `writable`. If it is only to be read, a
    copy in memory is migrated instead. `patience` is how many seconds to wait for a busy file.
    Messages name it by its path, unless it is `called` something else.
    """

    def __init__(
        self,
        path: Path | None,
        *,
        writable: bool,
        patience: float = _PATIENCE,
        steps: Sequence[Step] = STEPS,
        called: str = "",
    ) -> None:
        self.path = path
        self._name = called or printable(path)
        self._writable = writable
        self._steps = steps
        self._in_use = threading.RLock()  # a page may read practice from another thread
        with self.explained():
            if path and writable:
                path.parent.mkdir(parents=True, exist_ok=True)
            # Even a reader asks to write if it may, so as to roll back what a crash left half done.
            self._sql = _connect(
                path if path and (writable or _exists(path)) else ":memory:", patience
            )
        try:
            self._bring_up_to_date()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self.path:  # what is only in memory lasts as long as its store
            self._sql.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Run one transaction. A saved value that cannot be read raises `DamagedError`."""
        with self._in_use, self.explained():
            self._sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                with self._sql:
                    yield self._sql
            except _WHAT_BAD_VALUES_RAISE:
                raise self.damaged("a value in it cannot be read") from None

    def write(self, writer: Callable[..., object], *more: object) -> None:
        """Call `writer(connection, *more)` in one transaction."""
        with self.transaction(write=True) as sql:
            writer(sql, *more)

    def damaged(self, fault: object) -> StorageError:
        cause = printable(fault)[:80]
        error = DamagedError(f"{self._name} is damaged ({cause}), and was left as it is.")
        error.fault = cause
        ways = (
            f"Move it away to start afresh, go back to a backup with {command('progress restore')}"
        )
        return with_tip(error, f"{ways}, or play with --guest.")

    @contextmanager
    def attached(self, other: Path, name: str) -> Iterator[None]:
        """Attach another file as the schema `name`."""
        with self._in_use, self.explained():
            self._sql.execute(f"ATTACH ? AS {name}", (str(other),))
            try:
                # Or a commit would make a third file, to tie the two together.
                self._sql.execute(f"PRAGMA {name}.synchronous = OFF")
                yield
            finally:
                self._sql.execute(f"DETACH {name}")

    def fill_from(self, source: sqlite3.Connection) -> None:
        """Replace the contents with those of `source`, in one transaction."""
        with self._in_use, self.explained():
            source.backup(self._sql)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn an error of the disk or of SQLite into a `StorageError`."""
        cannot = f"cannot {'save progress in' if self._writable else 'read'} {self._name}"
        try:
            yield
        except OSError as error:
            raise DiskError(f"{cannot}: {reason(error)}.") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # its lowest byte is the kind
            if code in _BUSY:
                raise BusyError(f"{cannot}: another program is using it.") from None
            if code in _DISK_FAULTS:
                raise DiskError(f"{cannot}: {error}.") from None
            raise self.damaged(error) from None

    def _bring_up_to_date(self) -> None:
        with self.explained():
            # So that not even a power cut undoes a commit: the folder is synced too, and a Mac's
            # drive is told to empty its own cache.
            self._sql.execute("PRAGMA synchronous = EXTRA")
            self._sql.execute("PRAGMA fullfsync = ON")
        with self.transaction() as sql:
            version = self._format_of(sql)
            self._search_for_damage(sql)
            if version == len(self._steps):
                return
            if not self._writable:
                copy = _connect(":memory:", 0)
                sql.backup(copy)
        if not self._writable:
            self._sql.close()
            self._sql = copy
        with self.transaction(write=True) as sql:
            for step in self._steps[self._format_of(sql) :]:  # another program may have been first
                step(sql)
            rebuild_totals(sql)
            sql.execute(f"PRAGMA user_version = {len(self._steps)}")

    def _format_of(self, sql: sqlite3.Connection) -> int:
        """Return the file's format number, or 0 if it is still empty."""
        (application,) = sql.execute("PRAGMA application_id").fetchone()
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        (tables,) = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if (application, version, tables) == (0, 0, 0):
            return 0
        if application != APPLICATION_ID or version < 1:
            raise self.damaged("it is not saved progress")
        if version > len(self._steps):
            raise with_tip(
                NewerError(
                    f"{self._name} is from a newer version of blackjack (format {version}), "
                    "and was left as it is. Upgrade blackjack.",
                ),
                "Or play with --guest.",
            )
        return int(version)

    def _search_for_damage(self, sql: sqlite3.Connection) -> None:
        (pages,) = sql.execute("PRAGMA page_count").fetchone()
        (page_size,) = sql.execute("PRAGMA page_size").fetchone()
        size = self.path.stat().st_size if self.path and _exists(self.path) else None
        if size and not pages:
            raise self.damaged("it is not saved progress")
        if size and size < pages * page_size:  # SQLite would take the missing bytes for zeros
            raise self.damaged("it is cut short")
        is_small = pages * page_size <= _CHECKED_UP_TO
        if is_small and sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.damaged("it fails SQLite's check")


class Store:
    """The location of saved progress: an SQLite file at `path`, or memory for unsaved practice.

    `lock(profile_id)` locks a profile against other programs. It returns the function that unlocks
    it, or None if another program has the lock. `called` replaces the path in error messages.
    """

    def __init__(
        self,
        path: Path | None = None,
        lock: Lock = lambda _profile: lambda: None,
        patience: float = _PATIENCE,
        called: str = "",
    ) -> None:
        self.path = path
        self.lock = lock
        self._called = called
        self._patience = patience
        self._memory: Database | None = None

    @property
    def is_practice(self) -> bool:
        return self.path is None

    def open(self, *, writable: bool, patience: float = _PATIENCE) -> Database:
        if self.path:
            return Database(self.path, writable=writable, patience=patience, called=self._called)
        self._memory = self._memory or Database(None, writable=True)
        return self._memory

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with (
            closing(self.open(writable=write, patience=self._patience)) as file,
            file.transaction(write=write) as sql,
        ):
            yield sql


def _connect(path: Path | str, patience: float) -> sqlite3.Connection:
    # By its name and not as a URI, which could not hold a Windows network path.
    return sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)


def _exists(path: Path) -> bool:
    """Whether a path exists. Unlike `Path.exists`, raise any error but a missing file."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True
