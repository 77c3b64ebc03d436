"""The file: where it is, its format, and what it means when it cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blackjack.errors import StorageError
from blackjack.files.paths import reason

FORMAT_VERSION = 1
FIRST_BANKROLL = 100
_APPLICATION_ID = int.from_bytes(b"BJck")
_CHECKED_UP_TO = 2_000_000  # bytes; checking more would slow the start of a game
_TABLES = (
    "seat (bankroll TEXT NOT NULL, open_round TEXT, drilled INTEGER NOT NULL)",
    "rules (id INTEGER PRIMARY KEY, keys TEXT NOT NULL UNIQUE)",
    """rounds (id INTEGER PRIMARY KEY, played_at TEXT NOT NULL, rules_id INTEGER NOT NULL,
        bet INTEGER NOT NULL, hands TEXT NOT NULL, house TEXT NOT NULL, moves TEXT NOT NULL,
        net TEXT NOT NULL, bankroll TEXT NOT NULL, expected REAL)""",
    "top_ups (after_round INTEGER NOT NULL, amount TEXT NOT NULL)",
    """choices (round_id INTEGER, kind TEXT NOT NULL, hand INTEGER NOT NULL,
        upcard INTEGER NOT NULL, taken TEXT NOT NULL, better TEXT, cost REAL NOT NULL)""",
    """recall (kind TEXT, hand INTEGER, upcard INTEGER, step INTEGER NOT NULL,
        due INTEGER NOT NULL, PRIMARY KEY (kind, hand, upcard))""",
)
_DISK_FAULTS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
)


class DiskError(StorageError):
    """The file may be sound, but cannot be used just now. Practice is still possible."""


class Database:
    """An open file of the present format. One that is damaged or newer is left as it is."""

    def __init__(self, path: Path, *, writable: bool) -> None:
        self.path, self._writable = path, writable
        with self.explained():
            if writable:
                path.parent.mkdir(parents=True, exist_ok=True)
            # Even a reader asks to write if it may, so as to roll back what a crash left half done.
            address = f"{path.as_uri()}?mode={'rwc' if writable else 'rw'}"
            self._sql = sqlite3.connect(
                address, uri=True, isolation_level=None, check_same_thread=False
            )
        try:
            with self.transaction(write=writable) as sql:
                self.is_empty = self._check_format(sql)
                if self.is_empty and writable:
                    self._create(sql)
        except StorageError:
            self.close()
            raise

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends."""
        with self.explained():
            self._sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._sql:
                yield self._sql

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """For code that makes sense of saved values: if it cannot, the file is damaged."""
        try:
            yield
        except (ValueError, TypeError, LookupError, ArithmeticError):
            raise self.damaged("a value in it cannot be read") from None

    def damaged(self, fault: object) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({fault}), and was left as it is. "
            "Move it away to start afresh, or play with --guest."
        )

    def _check_format(self, sql: sqlite3.Connection) -> bool:
        """Returns whether the file is still empty."""
        (application,) = sql.execute("PRAGMA application_id").fetchone()
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        size = self.path.stat().st_size
        if size == 0:
            return True
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{self.path} is from a newer version of blackjack (format {version}), and was "
                "left as it is. Upgrade blackjack, or play with --guest."
            )
        if (application, version) != (_APPLICATION_ID, FORMAT_VERSION):
            raise self.damaged("it is not saved progress")
        if size <= _CHECKED_UP_TO and sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.damaged("it fails SQLite's check")
        return False

    def _create(self, sql: sqlite3.Connection) -> None:
        for table in _TABLES:
            sql.execute(f"CREATE TABLE {table}")
        sql.execute("INSERT INTO seat VALUES (?, NULL, 0)", (FIRST_BANKROLL,))
        sql.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Put a failure of the disk or of SQLite into words."""
        cannot = f"cannot {'save progress in' if self._writable else 'read'} {self.path}"
        try:
            yield
        except OSError as error:
            raise DiskError(f"{cannot}: {reason(error)}.") from None
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS:
                raise DiskError(f"{cannot}: {error}.") from None
            raise self.damaged(error) from None
