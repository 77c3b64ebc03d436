"""Copies of the saved progress: what one holds, read with no help from the store, and merging."""

import json
import sqlite3
from contextlib import closing
from fractions import Fraction

_NO_FACTS = ("profiles", "rules", "seats", "sqlite_sequence")
_TOTALS = ("nets", "curve", "expectations", "tallies", "skills")


def facts_in(path):
    """Each table's rows, with names in place of the numbers that are each copy's own."""
    with closing(sqlite3.connect(path)) as sql:
        sql.row_factory = sqlite3.Row
        names = dict(map(tuple, sql.execute("SELECT id, key FROM profiles")))
        rules = dict(map(tuple, sql.execute("SELECT id, keys FROM rules")))
        in_common = {
            "profile": names.get,
            "rules_id": rules.get,
            "seats": lambda seats: tuple(map(names.get, json.loads(seats))),
        }
        tables = [
            it for (it,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        facts = {
            table: [
                {key: in_common.get(key, lambda it: it)(row[key]) for key in dict(row)}
                for row in sql.execute(f"SELECT * FROM {table}")
            ]
            for table in tables
            if table not in (*_NO_FACTS, *_TOTALS)
        }
        facts["bankrolls"] = [
            dict(row)
            for row in sql.execute(
                """SELECT key, first_bankroll, bankroll FROM profiles
                WHERE id IN (SELECT profile FROM rounds)"""
            )
        ]
    return {table: sorted(rows, key=repr) for table, rows in facts.items()}


def bankroll_by(facts, name):
    """The first bankroll and each change in turn, with what that would have left below 0."""
    changes = sorted(
        (row["time"], row["id"], Fraction(row[column]))
        for table, column in (("rounds", "net"), ("top_ups", "amount"))
        for row in facts[table]
        if row["profile"] == name
    )
    (first,) = (Fraction(row["first_bankroll"]) for row in facts["bankrolls"] if row["key"] == name)
    bankroll, shortfall = first, 0
    for *_, amount in changes:
        shortfall += max(-(bankroll + amount), 0)
        bankroll = max(bankroll + amount, 0)
    return bankroll, shortfall
