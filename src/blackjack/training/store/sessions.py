"""Saves and loads a person's log of real casino sessions."""

import datetime
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from blackjack.analysis.sessions.session import Expectation, Session
from blackjack.errors import InputError, expect
from blackjack.training.store.facts import add_fact, id_of, new_id, new_stamp
from blackjack.training.store.profiles import Profile, ensure_profile
from blackjack.training.store.values import saved_count, saved_number

_COLUMNS = "date, hours, net, casino, note, game, win_per_hour, sd_per_hour"
_Key = tuple[str | None, str, str]


def read_sessions(whose: Profile) -> list[Session]:
    return whose.read(sessions_in)


def sessions_in(sql: sqlite3.Connection, profile: int | None, since: int = 0) -> list[Session]:
    """Return a profile's casino sessions by date. Skip any saved before the timestamp `since`."""
    rows = sql.execute(
        f"""SELECT {_COLUMNS}, session FROM sessions WHERE profile = ? AND time >= ?
        ORDER BY date, time, id""",
        (profile, since),
    )
    return [_saved_session(*row) for row in rows]


def add_sessions(whose: Profile, sessions: Sequence[Session], since: int = 0) -> int:
    """Save casino sessions, skipping duplicates, and return how many were saved.

    Only sessions saved from the timestamp `since` on are checked for duplicates. An import passes
    0. A web form passes the time when it was shown, so sending the form twice adds nothing.
    """
    with whose.store.transaction(write=True) as sql:
        profile = ensure_profile(sql, whose.name)
        new = _not_among(sessions_in(sql, profile, since), sessions)
        _save(sql, profile, new)
    return len(new)


def not_yet_in(whose: Profile, sessions: Sequence[Session]) -> list[Session]:
    return _not_among(read_sessions(whose), sessions)


def remove_session(whose: Profile, session: int) -> None:
    """Remove a session, and record the removal so that no merge brings it back."""
    with whose.store.transaction(write=True) as sql:
        profile = ensure_profile(sql, whose.name)
        place = profile, session
        if sql.execute("DELETE FROM sessions WHERE (profile, session) = (?, ?)", place).rowcount:
            add_fact(sql, "removals", profile, new_stamp(), removed=session)
            return
    raise InputError("that session is gone already.")


def _key(session: Session) -> _Key:
    """Return the key that identifies a session: its date, hours and net."""
    date = session.date.isoformat() if session.date else None
    return date, f"{session.hours:.3f}", f"{session.net + 0.0:.2f}"


def _not_among(saved: Sequence[Session], sessions: Sequence[Session]) -> list[Session]:
    """Return the `sessions` that are not in `saved`. Each saved one cancels at most one match."""
    there, new = Counter(map(_key, saved)), []
    for session in sessions:
        there[_key(session)] -= 1
        if there[_key(session)] < 0:
            new.append(session)
    return new


def _save(sql: sqlite3.Connection, profile: int, new: list[Session]) -> None:
    """Insert casino sessions, each with an id hashed from its date, hours, net and a repeat number.

    So a log imported on two devices counts once. A removed session's id is not reused.
    """
    used = sql.execute(
        """SELECT session FROM sessions WHERE profile = :profile
        UNION SELECT removed FROM removals WHERE profile = :profile""",
        {"profile": profile},
    )
    taken = {session for (session,) in used}
    ranks: defaultdict[_Key, Iterator[int]] = defaultdict(count)
    stamp = new_stamp()
    for place, session in enumerate(new):
        key = _key(session)
        id_ = next(
            candidate for rank in ranks[key] if (candidate := id_of(*key, rank)) not in taken
        )
        logged = key[0], session.hours, session.net, session.casino, session.note
        values = dict(zip(_COLUMNS.split(", "), (*logged, *session.expectation), strict=True))
        in_order = stamp._replace(time=stamp.time + place, id=new_id())
        add_fact(sql, "sessions", profile, in_order, session=id_, **values)


def _saved_session(date: str | None, *columns: object) -> Session:
    hours, net, casino, note, game, win, sd, id_ = columns
    casino, note, game = (expect(text, str, "a text") for text in (casino, note, game))
    if saved_number(hours) <= 0:
        raise ValueError(hours)
    return Session(
        None if date is None else datetime.date.fromisoformat(date),
        saved_number(hours),
        saved_number(net),
        casino,
        note,
        Expectation(game, saved_number(win), saved_number(sd)),
        saved_count(id_),
    )
