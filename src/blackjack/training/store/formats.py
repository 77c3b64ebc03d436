"""The progress file's schema migrations, each from one format number to the next.

A new file runs them all, so it matches an upgraded one. Once a migration is released, the data that
it produces must not change. Migrations 1 to 6 omit the old tables of totals, which format 7 drops.
"""

import json
import sqlite3
from collections.abc import Callable

from blackjack.training.store.format_7 import format_7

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
            upcard INTEGER NOT NULL, taken TEXT NOT NULL, better TEXT, cost REAL NOT NULL)
        """,
    )


def _format_2(sql: sqlite3.Connection) -> None:
    """Migrate to format 2: profiles, settings, and rounds with several people, boxes and side bets.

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
        ALTER TABLE choices ADD COLUMN profile INTEGER NOT NULL DEFAULT 1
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
    """Migrate to format 3: add lessons, exams, counting exercises and `choices.tests_chart`."""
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


def _format_4(sql: sqlite3.Connection) -> None:
    """Migrate to format 4: a shared table's state, and an unfinished exam."""
    _run(
        sql,
        """
        ALTER TABLE profiles ADD COLUMN shown_name TEXT;
        ALTER TABLE profiles ADD COLUMN is_friend INTEGER NOT NULL DEFAULT 0;
        UPDATE profiles SET is_friend = 1, shown_name = substr(name, 1, length(name) - 18)
            WHERE name GLOB '?* (friend ????????)';
        ALTER TABLE open_rounds ADD COLUMN unchosen TEXT NOT NULL DEFAULT '[]';
        CREATE TABLE seats (host INTEGER NOT NULL, profile INTEGER NOT NULL,
            is_sitting_out INTEGER NOT NULL);
        ALTER TABLE profiles ADD COLUMN open_exam TEXT;
        ALTER TABLE exams ADD COLUMN least REAL;
        ALTER TABLE exams ADD COLUMN most REAL;
        ALTER TABLE exams ADD COLUMN has_gap INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE exercises ADD COLUMN subject TEXT
        """,
    )


def _format_5(sql: sqlite3.Connection) -> None:
    """Migrate to format 5: moves and exams record their game variant, by default blackjack."""
    _run(
        sql,
        """
        ALTER TABLE choices ADD COLUMN game TEXT NOT NULL DEFAULT 'blackjack';
        ALTER TABLE exams ADD COLUMN game TEXT NOT NULL DEFAULT 'blackjack';
        ALTER TABLE exams ADD COLUMN topic TEXT
        """,
    )


def _format_6(sql: sqlite3.Connection) -> None:
    """Migrate to format 6: real casino sessions. Settings may also have `rounding` and `plan`."""
    _run(
        sql,
        """
        CREATE TABLE sessions (id INTEGER PRIMARY KEY AUTOINCREMENT, profile INTEGER NOT NULL,
            date TEXT, hours REAL NOT NULL, net REAL NOT NULL, casino TEXT NOT NULL,
            note TEXT NOT NULL, game TEXT NOT NULL, win_per_hour REAL NOT NULL,
            sd_per_hour REAL NOT NULL)
        """,
    )


STEPS: tuple[Step, ...] = (
    _format_1,
    _format_2,
    _format_3,
    _format_4,
    _format_5,
    _format_6,
    format_7,
)
"""The migrations, in order. A file's format (`user_version`) is how many have been applied."""
