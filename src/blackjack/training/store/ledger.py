"""Saves play at the table: bankrolls, the round in progress, and each finished round."""

import json
import os
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import NamedTuple

from blackjack.engine.actions import Action
from blackjack.engine.cards import cards_text
from blackjack.engine.results import Result
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens
from blackjack.errors import StorageError, expect, printable, with_tip
from blackjack.training.store import open_rounds
from blackjack.training.store.database import DiskError, Store
from blackjack.training.store.facts import Stamp, add_fact, new_stamp
from blackjack.training.store.open_rounds import OpenRound
from blackjack.training.store.profiles import (
    DEFAULT_PROFILE,
    ensure_profile,
    settings_in,
    start_with,
)
from blackjack.training.store.values import saved_bankroll, saved_count


class Account(NamedTuple):
    """A person's saved name, bankroll and last bet. `shown_name` is a visiting friend's name."""

    profile: int
    name: str
    shown_name: str | None
    is_friend: bool
    bankroll: Tokens
    buy_in: int | None
    last_bet: str | None
    open_deals: list[int]


class Share(NamedTuple):
    """One person's result, moves and new bankroll from a finished round, ready to be saved."""

    profile: int
    result: Result
    moves: Sequence[Action]
    boxes: int
    bankroll: Tokens
    bet_as_typed: str


class Ledger:
    """Saves a table's play, and lets each profile play in only one game at a time.

    A file lock, released when the process ends, keeps a second game out. In case the lock file is
    deleted, each profile also records which game locked it last. Only that game can save its play.
    """

    def __init__(self, store: Store, patience: float) -> None:
        self.database = store.open(writable=True, patience=patience)
        self._lock = store.lock
        self._mark = os.urandom(8).hex()
        self._unlocks: dict[int, Callable[[], None]] = {}

    def open_account(self, name: str, first_bankroll: Tokens | None = None) -> Account:
        with self.database.transaction(write=True) as sql:
            profile = ensure_profile(sql, name)
            if first_bankroll is not None:
                start_with(sql, profile, first_bankroll)
        return self.account(profile)

    def account(self, profile: int) -> Account:
        with self.database.transaction() as sql:
            name, shown_name, is_friend, bankroll, last_bet = sql.execute(
                "SELECT name, shown_name, is_friend, bankroll, last_bet FROM profiles WHERE id = ?",
                (profile,),
            ).fetchone()
            return Account(
                profile=profile,
                name=expect(name, str, "a name"),
                shown_name=None if shown_name is None else expect(shown_name, str, "a name"),
                is_friend=bool(is_friend),
                bankroll=saved_bankroll(bankroll),
                buy_in=settings_in(sql, profile).buy_in,
                last_bet=None if last_bet is None else expect(last_bet, str, "a bet"),
                open_deals=open_rounds.open_deals(sql, profile),
            )

    def take(self, profile: int) -> bool:
        """Lock a profile until `release`. Return False if this game was also the last to lock it.

        This writes to the file, so a full disk is found before any bet.
        """
        with self.database.transaction(write=True) as sql:
            mark, name = _mark_and_name(sql, profile)
            if profile not in self._unlocks:
                if not (unlock := self._lock(profile)):
                    raise with_tip(
                        StorageError(
                            f"another game is already playing with {_whose(name)} saved bankroll. "
                            "Leave that one first.",
                        ),
                        "Or play here with --guest.",
                    )
                self._unlocks[profile] = unlock
            sql.execute("UPDATE profiles SET sitting = ? WHERE id = ?", (self._mark, profile))
        return mark != self._mark

    def release(self, *, but: Collection[int] = ()) -> None:
        for profile in self._unlocks.keys() - but:
            self._unlocks.pop(profile)()

    def close(self) -> None:
        self.release()
        self.database.close()

    def seats_at(self, host: int) -> dict[int, bool]:
        """Map the id of each friend at a host's table, in seat order, to whether they sit out."""
        with self.database.transaction() as sql:
            rows = sql.execute(
                "SELECT profile, is_sitting_out FROM seats WHERE host = ? ORDER BY rowid", (host,)
            )
            return {saved_count(profile): bool(sits_out) for profile, sits_out in rows}

    def save_seats(self, host: int, seats: dict[int, bool]) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute("DELETE FROM seats WHERE host = ?", (host,))
            for profile, sits_out in seats.items():
                sql.execute("INSERT INTO seats VALUES (?, ?, ?)", (host, profile, sits_out))

    def save_friend(self, profile: int, shown_name: str) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "UPDATE profiles SET is_friend = 1, shown_name = ? WHERE id = ?",
                (shown_name, profile),
            )

    def open_round(self, deal: int) -> OpenRound:
        with self.database.transaction() as sql:
            return open_rounds.read_open_round(sql, deal)

    def save_open_round(self, playing: OpenRound) -> None:
        with self._writing_for(filter(None, playing.seats)) as sql:
            open_rounds.save_open_round(sql, playing)

    def save_round(self, deal: int, rules: Rules, shares: Sequence[Share]) -> list[Stamp]:
        """Save a finished round and the players' new bankrolls, in one transaction.

        Delete the unfinished round `deal`. Return the timestamp and id of each player's saved row.
        """
        with self._writing_for(share.profile for share in shares) as sql:
            stamps = [_add_round(sql, deal, _rules_id(sql, rules), share) for share in shares]
            sql.execute("DELETE FROM open_rounds WHERE deal = ?", (deal,))
            return stamps

    def save_top_up(self, profile: int, amount: Tokens, bankroll: Tokens) -> None:
        with self._writing_for([profile]) as sql:
            add_fact(sql, "top_ups", profile, new_stamp(), amount=str(amount))
            sql.execute("UPDATE profiles SET bankroll = ? WHERE id = ?", (str(bankroll), profile))

    @contextmanager
    def _writing_for(self, profiles: Iterable[int]) -> Iterator[sqlite3.Connection]:
        with self.database.transaction(write=True) as sql:
            for profile in profiles:
                mark, name = _mark_and_name(sql, profile)
                if mark != self._mark:
                    raise DiskError(f"another game has taken over {_whose(name)} saved bankroll.")
            yield sql


def _mark_and_name(sql: sqlite3.Connection, profile: int) -> tuple[str | None, str]:
    mark, name = sql.execute(
        "SELECT sitting, ifnull(shown_name, name) FROM profiles WHERE id = ?", (profile,)
    ).fetchone()
    return mark, name


def _whose(name: str) -> str:
    return "your" if name == DEFAULT_PROFILE else f"{printable(name)[:40]}'s"


def _add_round(sql: sqlite3.Connection, deal: int, rules_id: int, share: Share) -> Stamp:
    result, stamp = share.result, new_stamp()
    add_fact(
        sql,
        "rounds",
        share.profile,
        stamp,
        deal=deal,
        rules_id=rules_id,
        bet=result.bet,
        boxes=share.boxes,
        hands=" | ".join(cards_text(hand.cards) for hand in result.hands),
        house=cards_text(result.house_cards),
        moves=" ".join(share.moves),
        side_bets=str(result.side_bets),
        net=str(result.net),
    )
    open_rounds.keep_for_grading(sql, deal, share.profile, stamp)
    sql.execute(
        "UPDATE profiles SET bankroll = ?, last_bet = ? WHERE id = ?",
        (str(share.bankroll), share.bet_as_typed, share.profile),
    )
    return stamp


def _rules_id(sql: sqlite3.Connection, rules: Rules) -> int:
    keys = (json.dumps(asdict(rules)),)
    sql.execute("INSERT OR IGNORE INTO rules (keys) VALUES (?)", keys)
    return int(sql.execute("SELECT id FROM rules WHERE keys = ?", keys).fetchone()[0])
