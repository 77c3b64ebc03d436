"""Profiles, which keep people's progress apart."""

import json
import sqlite3
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from blackjack.analysis.counting.ramps import check_limits
from blackjack.engine.games import game_chosen
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens
from blackjack.errors import InputError
from blackjack.training.store.database import Store
from blackjack.training.store.facts import add_fact, id_of, new_stamp
from blackjack.training.store.settings import FIRST_BANKROLL, GROUPS, Settings

_T = TypeVar("_T")
DEFAULT_PROFILE = "default"
OTHER_TABLE = "table for "
"""The prefix of the setting that keeps one game's table while another game is played."""


@dataclass
class Profile:
    """One named person's saved progress. `given` holds temporary overrides of their settings."""

    store: Store
    name: str = DEFAULT_PROFILE
    given: Settings = Settings()  # noqa: RUF009 (it is frozen)

    def read(self, reader: Callable[..., _T], *more: object) -> _T:
        """Return `reader(connection, profile id, *more)`. The id is None if nothing is saved."""
        with self.store.transaction() as sql:
            return reader(sql, find_profile(sql, self.name), *more)

    def settings(self) -> Settings:
        """Read the settings. They are not cached, since another game may change them."""
        return self.read(settings_in).overlaid(**self.given.chosen)

    def change(self, *, afresh: bool = False, **changes: Any) -> Settings:
        """Apply `changes` to the settings, or to the defaults if `afresh`. Save and return them."""
        after = (Settings() if afresh else self.settings()).overlaid(**changes).to_save()
        if changes.get("ramp") and after.counter.ramp:
            check_limits(after.counter.ramp, after.table)
        if changes.get("leave_at") is not None:
            after.counter.check_leave_at(after.table)
        with self.store.transaction(write=True) as sql:
            profile = ensure_profile(sql, self.name)
            before = settings_in(sql, profile)
            for name in GROUPS:
                if after.group(name) != before.group(name):
                    _save_setting(sql, profile, name, after.group(name))
            if before.rules and (game := game_chosen(before.rules)) != game_chosen(after.table):
                _save_setting(sql, profile, f"{OTHER_TABLE}{game}", asdict(before.rules))
            start_with(sql, profile, after.buy_in or FIRST_BANKROLL)
        self.given = Settings()
        return after

    def own_table(self, game: str) -> Rules | None:
        """Return the rules last saved for the variant `game`, even if another is now chosen."""
        if (rules := self.settings().rules) and game_chosen(rules) == game:
            return rules
        with self.store.transaction() as sql:
            keys = read_setting(sql, find_profile(sql, self.name), f"{OTHER_TABLE}{game}")
            return Rules().replace(**keys) if keys else None


def as_name(typed: str) -> str:
    """Clean up a typed profile name. Any text will do, since it is never used as a path."""
    name = typed.encode(errors="backslashreplace").decode().strip()
    if not name:
        raise InputError("a name cannot be empty.")
    return name


def key_of(name: str) -> str:
    """Return a name's lookup key, which ignores case and how an accent is encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def find_profile(sql: sqlite3.Connection, name: str) -> int | None:
    row = sql.execute("SELECT id FROM profiles WHERE key = ?", (key_of(name),)).fetchone()
    return int(row[0]) if row else None


def ensure_profile(sql: sqlite3.Connection, name: str) -> int:
    if (profile := find_profile(sql, name)) is not None:
        return profile
    added = sql.execute("INSERT INTO profiles (key, name) VALUES (?, ?)", (key_of(name), name))
    return added.lastrowid or 0


def profile_names(sql: sqlite3.Connection) -> list[str]:
    return [str(name) for (name,) in sql.execute("SELECT name FROM profiles ORDER BY id")]


def settings_in(sql: sqlite3.Connection, profile: int | None) -> Settings:
    keys: dict[str, Any] = {}
    for name in GROUPS:
        keys |= read_setting(sql, profile, name)
    return Settings.from_json(keys)


def read_setting(sql: sqlite3.Connection, profile: int | None, name: str) -> dict[str, Any]:
    row = sql.execute(
        "SELECT value FROM settings WHERE (profile, name) = (?, ?)", (profile, name)
    ).fetchone()
    return dict(json.loads(row[0])) if row else {}


def _save_setting(sql: sqlite3.Connection, profile: int, name: str, keys: dict[str, Any]) -> None:
    """Save the group of settings `name`, replacing the old version.

    The new timestamp is always later than the old one, since a merge keeps the latest version.
    """
    place, stamp, value = (profile, name), new_stamp(), json.dumps(keys, sort_keys=True)
    (last,) = sql.execute(
        "SELECT ifnull(max(time), 0) FROM settings WHERE (profile, name) = (?, ?)", place
    ).fetchone()
    sql.execute("DELETE FROM settings WHERE (profile, name) = (?, ?)", place)
    stamp = stamp._replace(time=max(stamp.time, last + 1), id=id_of(name, value))
    add_fact(sql, "settings", profile, stamp, name=name, value=value)


def has_played(sql: sqlite3.Connection, profile: int, schema: str = "main") -> bool:
    """Whether a profile has any round, finished or open, or any top-up."""
    cursor = sql.execute(
        f"""SELECT EXISTS (SELECT 1 FROM {schema}.rounds WHERE profile = :profile)
            OR EXISTS (SELECT 1 FROM {schema}.top_ups WHERE profile = :profile)
            OR EXISTS (SELECT 1 FROM {schema}.open_rounds, json_each(seats) WHERE value = :profile)
        """,
        {"profile": profile},
    )
    return bool(cursor.fetchone()[0])


def start_with(sql: sqlite3.Connection, profile: int, bankroll: Tokens) -> None:
    """Set the bankroll of someone who has never played."""
    if not has_played(sql, profile):
        sql.execute(
            "UPDATE profiles SET bankroll = :tokens, first_bankroll = :tokens WHERE id = :profile",
            {"tokens": str(bankroll), "profile": profile},
        )


def chosen_profile(sql: sqlite3.Connection) -> str:
    """Return the phone app's profile name: the one chosen there, or else the last to play."""
    (name,) = sql.execute(
        """SELECT name FROM profiles WHERE NOT is_friend ORDER BY is_chosen DESC,
            (SELECT max(time) FROM rounds WHERE profile = profiles.id) DESC, id LIMIT 1"""
    ).fetchone()
    return str(name)


def choose_profile(sql: sqlite3.Connection, name: str) -> None:
    sql.execute("UPDATE profiles SET is_chosen = (id = ?)", (ensure_profile(sql, name),))
