"""The saved player's seat at the table: the bankroll, the round in play, and each round played."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from filelock import FileLock, Timeout

from blackjack.coach.advice import Verdict
from blackjack.engine.actions import Action
from blackjack.engine.cards import Card, cards_text
from blackjack.engine.results import Result
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens, exact
from blackjack.errors import StorageError
from blackjack.store.database import FORMAT_VERSION, Database
from blackjack.store.recall import record_choice


@dataclass(frozen=True)
class OpenRound:
    """Enough to deal a round again: `shoe` starts with its first card."""

    rules: Rules
    bet: int
    discards: list[Card]
    shoe: list[Card]
    moves: list[Action]


class Seat:
    """Only one game holds it at a time. The lock goes with the process, however that ends."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path, writable=True)
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
        try:
            self._take()
            with self.database.transaction(write=True) as sql, self.database.parsing():
                bankroll, saved = sql.execute("SELECT bankroll, open_round FROM seat").fetchone()
                self.bankroll: Tokens = exact(Fraction(bankroll))
                self.open_round = _read_round(saved) if saved else None
                last = sql.execute("SELECT bet FROM rounds ORDER BY id DESC LIMIT 1").fetchone()
                self.last_bet: int | None = int(last[0]) if last else None
                # A write, so that a full or read-only disk is found out before any bet.
                sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        except StorageError:
            self.leave()
            raise

    def leave(self) -> None:
        self.database.close()
        self._lock.release()

    def save_open_round(self, playing: OpenRound) -> None:
        saved = {
            "rules": asdict(playing.rules),
            "bet": playing.bet,
            "discards": cards_text(playing.discards),
            "shoe": cards_text(playing.shoe),
            "moves": playing.moves,
        }
        with self.database.transaction(write=True) as sql:
            sql.execute("UPDATE seat SET open_round = ?", (json.dumps(saved),))

    def save_round(
        self, rules: Rules, result: Result, moves: list[Action], bankroll: Tokens
    ) -> int:
        """Add the round, move the bankroll and close the open round, all at once."""
        with self.database.transaction(write=True) as sql:
            row = (
                datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
                _rules_id(sql, rules),
                result.bet,
                " | ".join(cards_text(hand.cards) for hand in result.hands),
                cards_text(result.house_cards),
                " ".join(moves),
                str(result.net),
                str(bankroll),
            )
            added = sql.execute("INSERT INTO rounds VALUES (NULL,?,?,?,?,?,?,?,?,NULL)", row)
            sql.execute("UPDATE seat SET bankroll = ?, open_round = NULL", (str(bankroll),))
            return added.lastrowid or 0

    def save_review(self, round_id: int, expected: float, verdicts: Iterable[Verdict]) -> None:
        """The coach's part comes later, so that the table never waits for it."""
        with self.database.transaction(write=True) as sql:
            sql.execute("UPDATE rounds SET expected = ? WHERE id = ?", (expected, round_id))
            for verdict in verdicts:
                record_choice(sql, verdict, round_id)

    def save_top_up(self, amount: Tokens, bankroll: Tokens) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "INSERT INTO top_ups SELECT ifnull(max(id), 0), ? FROM rounds", (str(amount),)
            )
            sql.execute("UPDATE seat SET bankroll = ?", (str(bankroll),))

    def _take(self) -> None:
        with self.database.explained():
            try:
                self._lock.acquire()
            except Timeout:
                raise StorageError(
                    "another game is already playing with your saved bankroll. "
                    "Leave that one first, or play here with --guest."
                ) from None


def _rules_id(sql: sqlite3.Connection, rules: Rules) -> int:
    keys = (json.dumps(asdict(rules)),)
    sql.execute("INSERT OR IGNORE INTO rules VALUES (NULL, ?)", keys)
    return int(sql.execute("SELECT id FROM rules WHERE keys = ?", keys).fetchone()[0])


def _read_round(text: str) -> OpenRound:
    saved = json.loads(text)
    discards, shoe = ([Card.parse(c) for c in str(saved[k]).split()] for k in ("discards", "shoe"))
    moves = [Action(move) for move in saved["moves"]]
    return OpenRound(Rules(**saved["rules"]), int(saved["bet"]), discards, shoe, moves)
