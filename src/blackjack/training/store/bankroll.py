"""Recomputes a person's bankroll from their starting amount, saved rounds and top-ups."""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache

from blackjack.engine.tokens import Tokens, exact, read_tokens
from blackjack.training.store.values import saved_bankroll

_read = lru_cache(maxsize=4096)(read_tokens)


def bankrolls(sql: sqlite3.Connection, profile: int | None) -> Iterator[tuple[Tokens, bool]]:
    """Yield (bankroll, whether after a round) at the start and after each round or top-up.

    The bankroll stops at 0. That matters only after merging two saves that lost the same money.
    """
    for (first,) in sql.execute("SELECT first_bankroll FROM profiles WHERE id = ?", (profile,)):
        bankroll = saved_bankroll(first)
        yield bankroll, False
        for _, _, amount, is_round in sql.execute(
            """SELECT time, id, net, 1 FROM rounds WHERE profile = :profile
            UNION ALL SELECT time, id, amount, 0 FROM top_ups WHERE profile = :profile
            ORDER BY 1, 2""",
            {"profile": profile},
        ):
            bankroll = max(exact(bankroll + _read(amount)), 0)
            yield bankroll, is_round
