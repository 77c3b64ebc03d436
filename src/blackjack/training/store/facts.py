"""Ids and timestamps for "facts": the rows of saved progress, which never change once written.

A row has the same id on every device, so two saves are merged by taking the union of their rows.
"""

import os
import sqlite3
from datetime import UTC, date, datetime, timedelta, timezone
from typing import NamedTuple

from blackjack.training.store.totals import DAY_STARTS, add_to_totals

FACTS = (
    "rounds",
    "ungraded",
    "reviews",
    "choices",
    "top_ups",
    "lessons",
    "exercises",
    "exams",
    "checkouts",
    "open_attempts",
    "days",
    "sessions",
    "removals",
    "settings",
)
"""The tables whose rows are merged. Each row starts with its profile, timestamp and id."""
LATEST_TIME = 10**17
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND, _MINUTE = timedelta(microseconds=1), timedelta(minutes=1)
_ID_BYTES, _SPARE_BITS = 8, 2  # so that an id, and the few after it, fit SQLite's integers


class Stamp(NamedTuple):
    """The timestamp and id of a saved record (a fact).

    `time` is in microseconds since 1970. `utc_offset` is the minutes that the device's clock was
    ahead of UTC. Formats 1 to 6 kept no offset.
    """

    time: int
    id: int
    utc_offset: int | None

    @property
    def local_time(self) -> datetime:
        """The time in the zone where it was saved, or in this device's zone if that is unknown."""
        zone = None if self.utc_offset is None else timezone(self.utc_offset * _MINUTE)
        return (_EPOCH + self.time * _MICROSECOND).astimezone(zone)


def now() -> datetime:
    return datetime.now().astimezone()


def today() -> date:
    """Return the local date, with each day starting at 4 in the morning."""
    return (now() - timedelta(hours=DAY_STARTS)).date()


def as_time(moment: datetime) -> int:
    """Convert a datetime to the form that is saved: microseconds since 1970."""
    return (moment - _EPOCH) // _MICROSECOND


def new_stamp() -> Stamp:
    moment = now()
    return Stamp(as_time(moment), new_id(), (moment.utcoffset() or timedelta()) // _MINUTE)


def new_id() -> int:
    return int.from_bytes(os.urandom(_ID_BYTES)) >> _SPARE_BITS


def id_of(*content: object) -> int:
    """Hash content to an id that is the same on every device. Saves rely on this never changing."""
    import hashlib  # slow to import, and most commands save nothing

    digest = hashlib.blake2b(ascii(content).encode(), digest_size=_ID_BYTES).digest()
    return int.from_bytes(digest) >> _SPARE_BITS


def add_fact(
    sql: sqlite3.Connection, table: str, profile: int, stamp: Stamp, /, **values: object
) -> None:
    """Insert a row of `values` into `table` for a profile, and update the cached totals."""
    row = {"profile": profile, **stamp._asdict(), **values}
    places = ", ".join(f":{column}" for column in row)
    sql.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", row)
    add_to_totals(sql, table, row)
