"""Totals of the facts, which are kept so that no page need read every round.

They can always be worked out again, as they are after a migration and after a merge.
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
}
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
"""By each table of facts, the statement that adds some of its rows to the totals."""


def add_to_totals(sql: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> None:
    """Count one new fact."""
    if table in _SUMS:
        columns = ", ".join(f":{column} AS {column}" for column in row)
        sql.execute(_SUMS[table].format(facts=f"(SELECT {columns})"), row)
    if table == "rounds":
        _extend_curve(sql, row["profile"], [row["net"]])


def rebuild_totals(sql: sqlite3.Connection) -> None:
    for name, columns in _TABLES.items():
        sql.execute(f"DROP TABLE IF EXISTS {name}")
        sql.execute(f"CREATE TABLE {name} ({columns}) WITHOUT ROWID")
    for table, statement in _SUMS.items():
        sql.execute(statement.format(facts=table))
    for (profile,) in sql.execute("SELECT id FROM profiles").fetchall():
        rounds = sql.execute(
            "SELECT net FROM rounds WHERE profile = ? ORDER BY time, id", (profile,)
        )
        _extend_curve(sql, profile, (net for (net,) in rounds))


def _extend_curve(sql: sqlite3.Connection, profile: int, nets: Iterable[str]) -> None:
    """The curve has what was won so far, after each round. It is only drawn, so floats will do."""
    last = sql.execute(
        "SELECT number, won FROM curve WHERE profile = ? ORDER BY number DESC LIMIT 1", (profile,)
    ).fetchone()
    number, won = last or (0, 0.0)
    points = zip(repeat(profile), count(number), accumulate(map(_as_float, nets), initial=won))
    sql.executemany("INSERT OR IGNORE INTO curve VALUES (?, ?, ?)", points)


@lru_cache(maxsize=4096)
def _as_float(amount: str) -> float:
    return float(read_tokens(amount))
