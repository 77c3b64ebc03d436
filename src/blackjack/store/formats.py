"""The saved file's formats. Each step makes the next format of the one before.

A new file takes every step from nothing, so it is just like an old one that was brought up to date.
A step that has been released is never changed.
"""

import json
import sqlite3
from collections.abc import Callable

APPLICATION_ID = int.from_bytes(b"BJck")
Step = Callable[[sqlite3.Connection], None]


def _run(sql: sqlite3.Connection, script: str) -> None:
    # One by one, because `executescript` would commit the transaction that they are part of.
    for statement in script.split(";"):
        sql.execute(statement)


def _format_1(sql: sqlite3.Connection) -> None:
    _run(
        sql,
        f"""
        PRAGMA application_id = {APPLICATION_ID};
        CREATE TABLE seat (bankroll TEXT NOT NULL, open_round TEXT, drilled INTEGER NOT NULL);
        INSERT INTO seat (bankroll, drilled) VALUES (100, 0);
        CREATE TABLE rules (id INTEGER PRIMARY KEY, keys TEXT NOT NULL UNIQUE);
        CREATE TABLE rounds (id INTEGER PRIMARY KEY, played_at TEXT NOT NULL,
            rules_id INTEGER NOT NULL, bet INTEGER NOT NULL, hands TEXT NOT NULL,
            house TEXT NOT NULL, moves TEXT NOT NULL, net TEXT NOT NULL, bankroll TEXT NOT NULL,
            expected REAL);
        CREATE TABLE top_ups (after_round INTEGER NOT NULL, amount TEXT NOT NULL);
        CREATE TABLE choices (round_id INTEGER, kind TEXT NOT NULL, hand INTEGER NOT NULL,
            upcard INTEGER NOT NULL, taken TEXT NOT NULL, better TEXT, cost REAL NOT NULL);
        CREATE TABLE recall (kind TEXT, hand INTEGER, upcard INTEGER, step INTEGER NOT NULL,
            due INTEGER NOT NULL, PRIMARY KEY (kind, hand, upcard))
        """,
    )


def _format_2(sql: sqlite3.Connection) -> None:
    """Profiles with settings, and rounds with several people, boxes and side bets.

    All that format 1 holds becomes profile 1's.
    """
    _run(
        sql,
        """
        CREATE TABLE profiles (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL, first_bankroll TEXT NOT NULL DEFAULT '100',
            bankroll TEXT NOT NULL DEFAULT '100', last_bet TEXT, open_round INTEGER, sitting TEXT,
            drilled INTEGER NOT NULL DEFAULT 0, settings TEXT NOT NULL DEFAULT '{}');
        INSERT INTO profiles (id, key, name, bankroll, drilled, last_bet)
            SELECT 1, 'default', 'default', bankroll, drilled,
                (SELECT bet FROM rounds ORDER BY id DESC LIMIT 1)
            FROM seat;
        CREATE TABLE open_rounds (id INTEGER PRIMARY KEY, seats TEXT NOT NULL,
            record TEXT NOT NULL);
        ALTER TABLE rounds ADD COLUMN profile INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE rounds ADD COLUMN boxes INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE rounds ADD COLUMN side_bets TEXT NOT NULL DEFAULT '0';
        ALTER TABLE rounds ADD COLUMN side_expected REAL NOT NULL DEFAULT 0;
        ALTER TABLE top_ups ADD COLUMN profile INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE choices ADD COLUMN profile INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE recall RENAME TO old_recall;
        CREATE TABLE recall (profile INTEGER, kind TEXT, hand INTEGER, upcard INTEGER,
            step INTEGER NOT NULL, due INTEGER NOT NULL, PRIMARY KEY (profile, kind, hand, upcard));
        INSERT INTO recall (profile, kind, hand, upcard, step, due)
            SELECT 1, kind, hand, upcard, step, due FROM old_recall;
        DROP TABLE old_recall
        """,
    )
    (left,) = sql.execute("SELECT open_round FROM seat").fetchone()
    if left:
        record = json.loads(left)
        record["wagers"] = [{"seat": 0, "bet": str(record.pop("bet")), "side": []}]
        record["ran_out"] = False  # format 1 did not keep it
        sql.execute(
            "INSERT INTO open_rounds (id, seats, record) VALUES (1, '[1]', ?)",
            (json.dumps(record),),
        )
        sql.execute("UPDATE profiles SET open_round = 1")
    sql.execute("DROP TABLE seat")


def _format_3(sql: sqlite3.Connection) -> None:
    """Lessons, exams and a counter's exercises, and choices that say nothing of the chart."""
    _run(
        sql,
        """
        ALTER TABLE choices ADD COLUMN tests_chart INTEGER NOT NULL DEFAULT 1;
        CREATE TABLE lessons (profile INTEGER, name TEXT, PRIMARY KEY (profile, name));
        CREATE TABLE exercises (profile INTEGER NOT NULL, kind TEXT NOT NULL,
            is_right INTEGER NOT NULL, seconds REAL);
        CREATE TABLE exams (profile INTEGER NOT NULL, asked INTEGER NOT NULL,
            missed INTEGER NOT NULL, cost REAL NOT NULL, chart_ev REAL NOT NULL,
            bet INTEGER NOT NULL, study TEXT)
        """,
    )


STEPS: tuple[Step, ...] = (_format_1, _format_2, _format_3)
"""A file's format, which is its `user_version`, is the number of these that it has taken."""
