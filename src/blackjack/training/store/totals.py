"""Cached totals of the saved rounds and answers, so that a report need not read every row.

They can always be rebuilt from those rows, as they are after a migration or a merge.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, count, repeat
from typing import Any

from blackjack.engine.tokens import read_tokens

_TABLES = {
    "nets": "profile, net, times, PRIMARY KEY (profile, net)",
    "curve": "profile, number, won, PRIMARY KEY (profile, number)",
    "expectations": "profile PRIMARY KEY, reviewed, expected, side_expected",
    "tallies": """profile, game, kind, hand, upcard, taken, better, at_table, times, cost,
        tests_chart, PRIMARY KEY (profile, game, kind, hand, upcard, taken, better, at_table)""",
    "skills": "profile, kind, asked, seconds, PRIMARY KEY (profile, kind)",
    "practice": """profile, game, kind, hand, upcard, day, last_miss, last_right,
        PRIMARY KEY (profile, game, kind, hand, upcard, day)""",
}
INDICES = "indices"
"""In `practice`, the game that a counter's indices are filed under, each by its name."""
DAY_STARTS = 4
"""The hour at which a person's day starts, so that a late night counts for the day before."""
DAY = f"ifnull((time / 60000000 + utc_offset - 60 * {DAY_STARTS}) / 1440, 0)"
"""SQL for a saved row's day, counted from 1970. It is 0 for a row from file formats 1 to 6."""
_BY_DAY = f"""
    INSERT INTO practice SELECT profile, {{subject}}, {DAY},
        max(CASE WHEN {{is_wrong}} THEN time ELSE -1 END),
        max(CASE WHEN {{is_wrong}} THEN -1 ELSE time END)
    FROM {{{{facts}}}} WHERE {{is_a_test}} GROUP BY 1, 2, 3, 4, 5, 6
    ON CONFLICT (profile, game, kind, hand, upcard, day) DO UPDATE
    SET last_miss = max(last_miss, excluded.last_miss),
        last_right = max(last_right, excluded.last_right)"""
_PRACTICE = {
    "choices": _BY_DAY.format(
        subject="game, kind, hand, upcard", is_wrong="better NOT NULL", is_a_test="tests_chart"
    ),
    "exercises": _BY_DAY.format(
        subject=f"'{INDICES}', subject, 0, 0",
        is_wrong="is_right != 1",
        is_a_test="kind = 'deviations' AND subject NOT NULL",
    ),
}
_NOT_YET_MASTERED = """
    UPDATE practice SET last_right = -1 WHERE (profile, game, kind, hand, upcard, day) IN (
        SELECT profile, game, kind, hand, upcard, day
        FROM choices JOIN practice USING (profile, game, kind, hand, upcard)
        WHERE utc_offset IS NULL AND tests_chart AND day = 0 AND last_miss BETWEEN 0 AND time - 1
        GROUP BY 1, 2, 3, 4, 5 HAVING count(*) = 1)"""
"""In formats 1 to 6, a missed hand took two right answers to master."""
_SUMS = {
    "rounds": """
        INSERT INTO nets SELECT profile, net, count(*) FROM {facts} GROUP BY 1, 2
        ON CONFLICT (profile, net) DO UPDATE SET times = times + excluded.times""",
    "reviews": """
        INSERT INTO expectations
        SELECT profile, count(*), total(expected), total(side_expected) FROM {facts} GROUP BY 1
        ON CONFLICT (profile) DO UPDATE SET reviewed = reviewed + excluded.reviewed,
            expected = expected + excluded.expected,
            side_expected = side_expected + excluded.side_expected""",
    "choices": """
        INSERT INTO tallies
        SELECT profile, game, kind, hand, upcard, taken, ifnull(better, ''), review NOT NULL,
            count(*), total(cost), max(tests_chart)
        FROM {facts} GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
        ON CONFLICT (profile, game, kind, hand, upcard, taken, better, at_table) DO UPDATE
        SET times = times + excluded.times, cost = cost + excluded.cost,
            tests_chart = max(tests_chart, excluded.tests_chart)""",
    "exercises": """
        INSERT INTO skills
        SELECT profile, kind, count(*), min(CASE WHEN is_right = 1 THEN seconds END)
        FROM {facts} GROUP BY 1, 2
        ON CONFLICT (profile, kind) DO UPDATE SET asked = asked + excluded.asked,
            seconds = coalesce(min(seconds, excluded.seconds), seconds, excluded.seconds)""",
}
"""By source table, the SQL that adds some of its rows to the cached totals."""


def add_to_totals(sql: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> None:
    """Update the running totals for a row that was just added to `table`."""
    columns = ", ".join(f":{column} AS {column}" for column in row)
    for statements in (_SUMS, _PRACTICE):
        if table in statements:
            sql.execute(statements[table].format(facts=f"(SELECT {columns})"), row)
    if table == "rounds":
        _extend_curve(sql, row["profile"], [row["net"]])


def rebuild_totals(sql: sqlite3.Connection) -> None:
    for name, columns in _TABLES.items():
        sql.execute(f"DROP TABLE IF EXISTS {name}")
        sql.execute(f"CREATE TABLE {name} ({columns}) WITHOUT ROWID")
    for table, statement in (*_SUMS.items(), *_PRACTICE.items()):
        sql.execute(statement.format(facts=table))
    sql.execute(_NOT_YET_MASTERED)
    for (profile,) in sql.execute("SELECT id FROM profiles").fetchall():
        rounds = sql.execute(
            "SELECT net FROM rounds WHERE profile = ? ORDER BY time, id", (profile,)
        )
        _extend_curve(sql, profile, (net for (net,) in rounds))


def _extend_curve(sql: sqlite3.Connection, profile: int, nets: Iterable[str]) -> None:
    """Add each round's cumulative win to the `curve` table, as floats, since it is only plotted."""
    last = sql.execute(
        "SELECT number, won FROM curve WHERE profile = ? ORDER BY number DESC LIMIT 1", (profile,)
    ).fetchone()
    number, won = last or (0, 0.0)
    points = zip(repeat(profile), count(number), accumulate(map(_as_float, nets), initial=won))
    sql.executemany("INSERT OR IGNORE INTO curve VALUES (?, ?, ?)", points)


@lru_cache(maxsize=4096)
def _as_float(amount: str) -> float:
    return float(read_tokens(amount))
