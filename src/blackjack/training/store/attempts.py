"""Saves unfinished attempts at exams and checkouts (counting tests), by a cross-device id."""

import json
import sqlite3
from typing import Any

from blackjack.training.store.facts import add_fact, new_stamp


def save_open_attempt(
    sql: sqlite3.Connection, profile: int, kind: str, details: dict[str, Any]
) -> None:
    """Save an unfinished exam or counting test. `details` has its `attempt` id and `answers`.

    A save with fewer answers, as from a stale web page, never replaces one with more.
    """
    attempt, answers = details["attempt"], len(details["answers"])
    is_behind = sql.execute(
        "SELECT 1 FROM open_attempts WHERE (profile, attempt) = (?, ?) AND answers > ?",
        (profile, attempt, answers),
    ).fetchone()
    if is_behind or _is_over(sql, profile, attempt):
        return
    _close(sql, profile, attempt)
    values = {"attempt": attempt, "kind": kind, "answers": answers, "details": json.dumps(details)}
    add_fact(sql, "open_attempts", profile, new_stamp(), **values)


def read_open_attempts(
    sql: sqlite3.Connection, profile: int | None, kind: str
) -> list[dict[str, Any]]:
    """Return the saved details of each unfinished "exam" or "checkout" (`kind`), latest first."""
    rows = sql.execute(
        """SELECT attempt, details FROM open_attempts WHERE (profile, kind) = (?, ?)
        ORDER BY time DESC, id""",
        (profile, kind),
    )
    return [json.loads(details) | {"attempt": attempt} for attempt, details in rows]


def finish_attempt(
    sql: sqlite3.Connection, profile: int, table: str, attempt: int, **values: object
) -> None:
    """Save an exam's or counting test's result in `table`, unless the attempt has already ended."""
    if not _is_over(sql, profile, attempt):
        add_fact(sql, table, profile, new_stamp(), attempt=attempt, **values)
    _close(sql, profile, attempt)


def drop_attempt(sql: sqlite3.Connection, profile: int, attempt: int) -> None:
    """Abandon an exam or counting test, and record that so that no merge brings it back."""
    add_fact(sql, "removals", profile, new_stamp(), removed=attempt)
    _close(sql, profile, attempt)


def _is_over(sql: sqlite3.Connection, profile: int, attempt: int) -> bool:
    found = sql.execute(
        """SELECT 1 FROM exams WHERE (profile, attempt) = (:profile, :attempt)
        UNION SELECT 1 FROM checkouts WHERE (profile, attempt) = (:profile, :attempt)
        UNION SELECT 1 FROM removals WHERE (profile, removed) = (:profile, :attempt)""",
        {"profile": profile, "attempt": attempt},
    )
    return bool(found.fetchone())


def _close(sql: sqlite3.Connection, profile: int, attempt: int) -> None:
    sql.execute("DELETE FROM open_attempts WHERE (profile, attempt) = (?, ?)", (profile, attempt))
