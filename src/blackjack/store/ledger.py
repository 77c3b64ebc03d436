"""What a sitting at the table saves: bankrolls, the round in play, and each round played."""

import errno
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from blackjack.coach.advice import Verdict
from blackjack.coach.review import Expected
from blackjack.engine.actions import Action
from blackjack.engine.cards import cards_text
from blackjack.engine.record import Record
from blackjack.engine.results import Result
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens
from blackjack.errors import StorageError, expect, printable
from blackjack.files.paths import lock_path
from blackjack.store.database import Database, DiskError
from blackjack.store.profiles import (
    DEFAULT_PROFILE,
    ensure_profile,
    save_settings,
    settings_in,
    start_with,
)
from blackjack.store.recall import record_choice
from blackjack.store.training import save_exercise
from blackjack.store.values import saved_bankroll, saved_count

_NO_LOCKS_HERE = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL)


class Account(NamedTuple):
    """A profile, as it was when its owner sat down."""

    profile: int
    name: str
    bankroll: Tokens
    buy_in: int | None
    last_bet: str | None
    open_round: int | None


class OpenRound(NamedTuple):
    """A round that is not yet paid. `seats` are profiles, with None for a computer player."""

    seats: Sequence[int | None]
    record: Record


class Share(NamedTuple):
    """One person's part in a finished round."""

    profile: int
    result: Result
    moves: Sequence[Action]
    boxes: int
    bankroll: Tokens
    bet_as_typed: str


class Ledger:
    """A profile plays in only one game at a time.

    A lock turns a second game away, and goes with the process, however that ends. But a lock file
    can be deleted, so each profile also bears the mark of the game that took it last, and nothing
    is written for a profile that bears another's.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._mark = os.urandom(8).hex()
        self._locks: dict[int, BaseFileLock] = {}
        self._taken: set[int] = set()

    def sit_down(self, name: str, first_bankroll: int | None = None) -> Account:
        with self.database.transaction(write=True) as sql:
            profile = ensure_profile(sql, name)
            if first_bankroll:
                start_with(sql, profile, first_bankroll)
        return self.take(profile)

    def take(self, profile: int) -> Account:
        """Hold a profile until `release`. This writes, so a full disk is met before any bet."""
        with self.database.transaction(write=True) as sql:
            name, bankroll, last_bet, open_round = sql.execute(
                "SELECT name, bankroll, last_bet, open_round FROM profiles WHERE id = ?", (profile,)
            ).fetchone()
            self._lock(profile, name)
            sql.execute("UPDATE profiles SET sitting = ? WHERE id = ?", (self._mark, profile))
            self._taken.add(profile)
            return Account(
                profile=profile,
                name=expect(name, str, "a name"),
                bankroll=saved_bankroll(bankroll),
                buy_in=settings_in(sql, profile).buy_in,
                last_bet=None if last_bet is None else expect(last_bet, str, "a bet"),
                open_round=None if open_round is None else saved_count(open_round),
            )

    def release(self, profile: int) -> None:
        self._taken.discard(profile)
        if lock := self._locks.pop(profile, None):
            lock.release()

    def let_go(self) -> None:
        """Let other games take the profiles, until `take_back`."""
        while self._locks:
            self._locks.popitem()[1].release()

    def take_back(self) -> bool:
        """Hold the profiles again, unless another game has had one of them since."""
        with self.database.transaction() as sql:
            marked = sql.execute("SELECT id, name FROM profiles WHERE sitting = ?", (self._mark,))
            names = dict(marked.fetchall())
            if not self._taken <= names.keys():
                return False
            for profile in self._taken:
                self._lock(profile, names[profile])
        return True

    def close(self) -> None:
        self.let_go()
        self.database.close()

    def open_round(self, number: int) -> OpenRound:
        with self.database.transaction() as sql:
            seats, record = sql.execute(
                "SELECT seats, record FROM open_rounds WHERE id = ?", (number,)
            ).fetchone()
            profiles = [None if seat is None else saved_count(seat) for seat in json.loads(seats)]
            return OpenRound(profiles, Record.from_json(record))

    def save_open_round(self, playing: OpenRound) -> None:
        people = [playing.seats[wager.seat] for wager in playing.record.wagers]
        profiles = {profile for profile in people if profile is not None}
        with self._writing_for(profiles) as sql:
            _close_round(sql, profiles)
            added = sql.execute(
                "INSERT INTO open_rounds (seats, record) VALUES (?, ?)",
                (json.dumps(playing.seats), playing.record.to_json()),
            )
            for profile in profiles:
                sql.execute(
                    "UPDATE profiles SET open_round = ? WHERE id = ?", (added.lastrowid, profile)
                )

    def save_round(self, rules: Rules, shares: Sequence[Share]) -> list[int]:
        """Add everyone's round, move their bankrolls and close the open round, all at once.

        Returns the number that each share was saved as.
        """
        profiles = {share.profile for share in shares}
        with self._writing_for(profiles) as sql:
            _close_round(sql, profiles)
            return [_add_round(sql, _rules_id(sql, rules), share) for share in shares]

    def save_review(
        self, profile: int, round_id: int, expected: Expected, verdicts: Iterable[Verdict]
    ) -> None:
        """The coach's part comes later, so that the table never waits for it."""
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "UPDATE rounds SET expected = ?, side_expected = ? WHERE id = ?",
                (expected.play, expected.side_bets, round_id),
            )
            for verdict in verdicts:
                record_choice(sql, profile, verdict, round_id)

    def save_top_up(self, profile: int, amount: Tokens, bankroll: Tokens) -> None:
        with self._writing_for([profile]) as sql:
            sql.execute(
                """INSERT INTO top_ups (profile, after_round, amount)
                SELECT :profile, ifnull(max(id), 0), :amount
                FROM rounds WHERE profile = :profile""",
                {"profile": profile, "amount": str(amount)},
            )
            sql.execute("UPDATE profiles SET bankroll = ? WHERE id = ?", (str(bankroll), profile))

    def save_count_check(self, profile: int, is_right: bool) -> None:
        with self.database.transaction(write=True) as sql:
            save_exercise(sql, profile, "table", is_right)

    def save_table(self, name: str, rules: Rules, others: int) -> None:
        with self.database.transaction(write=True) as sql:
            profile = ensure_profile(sql, name)
            save_settings(
                sql, profile, replace(settings_in(sql, profile), rules=rules, others=others)
            )

    @contextmanager
    def _writing_for(self, profiles: Iterable[int]) -> Iterator[sqlite3.Connection]:
        with self.database.transaction(write=True) as sql:
            for profile in profiles:
                mark, name = sql.execute(
                    "SELECT sitting, name FROM profiles WHERE id = ?", (profile,)
                ).fetchone()
                if mark != self._mark:
                    raise DiskError(f"another game has taken over {_whose(name)} saved bankroll.")
            yield sql

    def _lock(self, profile: int, name: str) -> None:
        if profile in self._locks:
            return
        path = lock_path(self.database.path, profile)
        lock = FileLock(path, timeout=0, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire()
        except Timeout:
            raise StorageError(
                f"another game is already playing with {_whose(name)} saved bankroll. "
                "Leave that one first, or play here with --guest."
            ) from None
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:  # on such a disk, the mark must do alone
                raise
        else:
            self._locks[profile] = lock


def _whose(name: str) -> str:
    return "your" if name == DEFAULT_PROFILE else f"{printable(name)[:40]}'s"


def _close_round(sql: sqlite3.Connection, profiles: Iterable[int]) -> None:
    for profile in profiles:
        sql.execute(
            "DELETE FROM open_rounds WHERE id = (SELECT open_round FROM profiles WHERE id = ?)",
            (profile,),
        )
        sql.execute("UPDATE profiles SET open_round = NULL WHERE id = ?", (profile,))


def _add_round(sql: sqlite3.Connection, rules_id: int, share: Share) -> int:
    result = share.result
    row = {
        "profile": share.profile,
        "played_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "rules_id": rules_id,
        "bet": result.bet,
        "boxes": share.boxes,
        "hands": " | ".join(cards_text(hand.cards) for hand in result.hands),
        "house": cards_text(result.house_cards),
        "moves": " ".join(share.moves),
        "side_bets": str(result.side_bets),
        "net": str(result.net),
        "bankroll": str(share.bankroll),
    }
    places = ", ".join(f":{column}" for column in row)
    added = sql.execute(f"INSERT INTO rounds ({', '.join(row)}) VALUES ({places})", row)
    sql.execute(
        "UPDATE profiles SET bankroll = ?, last_bet = ? WHERE id = ?",
        (str(share.bankroll), share.bet_as_typed, share.profile),
    )
    return added.lastrowid or 0


def _rules_id(sql: sqlite3.Connection, rules: Rules) -> int:
    keys = (json.dumps(asdict(rules)),)
    sql.execute("INSERT OR IGNORE INTO rules (keys) VALUES (?)", keys)
    return int(sql.execute("SELECT id FROM rules WHERE keys = ?", keys).fetchone()[0])
