"""The saved file's formats. Each step makes the next format of the one before.

A new file takes every step from nothing, so it is just like an old one that was brought up to date.
A step that has been released is never changed.
"""

import json
import sqlite3
from collections.abc import Callable

from blackjack.training.store.format_7 import format_7

APPLICATION_ID = int.from_bytes(b"BJck")
Step = Callable[[sqlite3.Connection], None]


def _run(sql: sqlite3.Connection, script: str) -> None:
    # One by one, because `executescript` would commit the transaction that they are part of.
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):  # a trigger has others inside it
            sql.execute(statement)
            statement = ""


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
    """Migrate to format 3: lessons, exams, counting exercises, and `tests_chart` on choices."""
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
    """Migrate to format 4: a shared table's state, an unfinished exam, and running totals.

    Triggers keep the totals up to date, so that no page need read every round.
    """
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
        ALTER TABLE exercises ADD COLUMN subject TEXT;

        ALTER TABLE profiles ADD COLUMN rounds INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE profiles ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE profiles ADD COLUMN expected REAL NOT NULL DEFAULT 0;
        ALTER TABLE profiles ADD COLUMN side_expected REAL NOT NULL DEFAULT 0;
        UPDATE profiles SET (rounds, reviewed, expected, side_expected) = (
            SELECT count(*), count(expected), total(expected), total(side_expected)
            FROM rounds WHERE profile = profiles.id);
        CREATE TABLE nets (profile INTEGER, net TEXT, times INTEGER NOT NULL,
            PRIMARY KEY (profile, net));
        INSERT INTO nets SELECT profile, net, count(*) FROM rounds GROUP BY 1, 2;
        CREATE TABLE numbering (profile INTEGER, number INTEGER, round_id INTEGER NOT NULL,
            PRIMARY KEY (profile, number)) WITHOUT ROWID;
        INSERT INTO numbering
            SELECT profile, row_number() OVER (PARTITION BY profile ORDER BY id), id FROM rounds;
        CREATE TRIGGER round_added AFTER INSERT ON rounds BEGIN
            UPDATE profiles SET rounds = rounds + 1, reviewed = reviewed + (new.expected NOT NULL),
                expected = expected + ifnull(new.expected, 0),
                side_expected = side_expected + new.side_expected
                WHERE id = new.profile;
            INSERT INTO nets VALUES (new.profile, new.net, 1)
                ON CONFLICT (profile, net) DO UPDATE SET times = times + 1;
            INSERT INTO numbering SELECT id, rounds, new.id FROM profiles WHERE id = new.profile;
        END;
        CREATE TRIGGER round_reviewed AFTER UPDATE OF expected ON rounds
        WHEN old.expected IS NULL BEGIN
            UPDATE profiles SET reviewed = reviewed + 1, expected = expected + new.expected,
                side_expected = side_expected + new.side_expected
                WHERE id = new.profile;
        END;

        CREATE INDEX choices_by_profile ON choices (profile);
        CREATE TABLE tallies (profile INTEGER, kind TEXT, hand INTEGER, upcard INTEGER, taken TEXT,
            better TEXT, at_table INTEGER, times INTEGER NOT NULL, cost REAL NOT NULL,
            tests_chart INTEGER NOT NULL,
            PRIMARY KEY (profile, kind, hand, upcard, taken, better, at_table));
        INSERT INTO tallies
            SELECT profile, kind, hand, upcard, taken, ifnull(better, ''), round_id NOT NULL,
                count(*), total(cost), max(tests_chart)
            FROM choices GROUP BY 1, 2, 3, 4, 5, 6, 7;
        CREATE TRIGGER choice_added AFTER INSERT ON choices BEGIN
            INSERT INTO tallies VALUES (new.profile, new.kind, new.hand, new.upcard, new.taken,
                ifnull(new.better, ''), new.round_id NOT NULL, 1, new.cost, new.tests_chart)
            ON CONFLICT (profile, kind, hand, upcard, taken, better, at_table) DO UPDATE
            SET times = times + 1, cost = cost + new.cost,
                tests_chart = max(tests_chart, new.tests_chart);
        END;

        CREATE INDEX exercises_by_kind ON exercises (profile, kind);
        CREATE TABLE skills (profile INTEGER, kind TEXT, asked INTEGER NOT NULL, seconds REAL,
            PRIMARY KEY (profile, kind));
        INSERT INTO skills
            SELECT profile, kind, count(*), min(CASE WHEN is_right = 1 THEN seconds END)
            FROM exercises GROUP BY 1, 2;
        CREATE TRIGGER exercise_added AFTER INSERT ON exercises BEGIN
            INSERT INTO skills VALUES (new.profile, new.kind, 1, NULL)
                ON CONFLICT (profile, kind) DO UPDATE SET asked = asked + 1;
            UPDATE skills SET seconds = min(new.seconds, ifnull(seconds, new.seconds))
                WHERE (profile, kind) = (new.profile, new.kind)
                    AND new.is_right = 1 AND new.seconds NOT NULL;
        END
        """,
    )


def _format_5(sql: sqlite3.Connection) -> None:
    """Migrate to format 5: file what is learned by game, with existing rows under blackjack."""
    _run(
        sql,
        """
        ALTER TABLE choices ADD COLUMN game TEXT NOT NULL DEFAULT 'blackjack';
        CREATE INDEX choices_by_game ON choices (profile, game);
        ALTER TABLE exams ADD COLUMN game TEXT NOT NULL DEFAULT 'blackjack';
        ALTER TABLE exams ADD COLUMN topic TEXT;

        ALTER TABLE recall RENAME TO old_recall;
        CREATE TABLE recall (profile INTEGER, kind TEXT, hand INTEGER, upcard INTEGER,
            step INTEGER NOT NULL, due INTEGER NOT NULL, game TEXT,
            PRIMARY KEY (profile, game, kind, hand, upcard));
        INSERT INTO recall SELECT *, 'blackjack' FROM old_recall;
        DROP TABLE old_recall;

        DROP TRIGGER choice_added;
        ALTER TABLE tallies RENAME TO old_tallies;
        CREATE TABLE tallies (profile INTEGER, kind TEXT, hand INTEGER, upcard INTEGER, taken TEXT,
            better TEXT, at_table INTEGER, times INTEGER NOT NULL, cost REAL NOT NULL,
            tests_chart INTEGER NOT NULL, game TEXT,
            PRIMARY KEY (profile, game, kind, hand, upcard, taken, better, at_table));
        INSERT INTO tallies SELECT *, 'blackjack' FROM old_tallies;
        DROP TABLE old_tallies;
        CREATE TRIGGER choice_added AFTER INSERT ON choices BEGIN
            INSERT INTO tallies VALUES (new.profile, new.kind, new.hand, new.upcard, new.taken,
                ifnull(new.better, ''), new.round_id NOT NULL, 1, new.cost, new.tests_chart,
                new.game)
            ON CONFLICT (profile, game, kind, hand, upcard, taken, better, at_table) DO UPDATE
            SET times = times + 1, cost = cost + new.cost,
                tests_chart = max(tests_chart, new.tests_chart);
        END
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
"""A file's format, which is its `user_version`, is the number of these that it has taken."""
