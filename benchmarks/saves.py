"""A long history for the benchmarks, made by repeating some real rounds."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from blackjack.training.store.union import recompute_totals

BLACKJACK = str(Path(sys.executable).with_name("blackjack"))
_IDS = ("id", "deal", "round", "review")


def fill(home, rounds):
    """Play some rounds, and repeat them with their reviews and choices until there are so many.

    Returns the number of choices.
    """
    env = os.environ | {"BLACKJACK_HOME": str(home)}
    typed = b"1\nn\ns\n1\nn\nh\ns\n" * 25
    for args in (["settings", "--buy-in", "1000000"], ["play"]):
        subprocess.run([BLACKJACK, *args], input=typed, env=env, capture_output=True, check=True)
    with closing(sqlite3.connect(Path(home, "progress.sqlite"))) as sql, sql:
        sql.execute("DELETE FROM open_rounds")
        while (held := sql.execute("SELECT count(*) FROM rounds").fetchone()[0]) < rounds:
            first, last = sql.execute(
                "SELECT min(time), max(time) FROM (SELECT time FROM rounds ORDER BY time LIMIT ?)",
                (rounds - held,),
            ).fetchone()
            (end,) = sql.execute("SELECT max(time) FROM rounds").fetchone()
            for table in ("rounds", "reviews", "choices"):
                _repeat(sql, table, last, end + 1 - first, held)
        # One answer every five minutes, up to now, is about a year of them.
        sql.execute(
            """UPDATE choices SET time = (unixepoch() - 300 * later) * 1000000
            FROM (SELECT id AS own, row_number() OVER (ORDER BY time DESC) AS later FROM choices)
            WHERE id = own"""
        )
        recompute_totals(sql, [1])
        return sql.execute("SELECT count(*) FROM choices").fetchone()[0]


def _repeat(sql, table, until, later_by, salt):
    changed = {"time": f"time + {later_by}"} | {name: f"{name} + {salt} * 4099" for name in _IDS}
    names = [name for _, name, *_ in sql.execute(f"PRAGMA table_info({table})")]
    columns = ", ".join(changed.get(name, name) for name in names)
    sql.execute(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE time <= ?", (until,))
