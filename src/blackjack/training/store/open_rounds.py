"""Rounds that are not paid yet, and rounds that the coach has not graded yet."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blackjack.engine.record import Record
from blackjack.engine.tokens import Tokens
from blackjack.training.coach.review import Expected
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.store.facts import Stamp, add_fact, new_id, new_stamp
from blackjack.training.store.recall import save_choice
from blackjack.training.store.values import saved_bankroll, saved_count


class OpenRound(NamedTuple):
    """An unfinished round, as it is saved. `deal` is its id, the same on every device.

    By seat, `seats` has the profile id of the person betting there and `tokens` their bankroll at
    the deal, or None. `unchosen` indexes the moves in `record` that were made automatically.
    """

    deal: int
    seats: Sequence[int | None]
    tokens: Sequence[Tokens | None]
    record: Record
    unchosen: Sequence[int] = ()

    def bet_of(self, profile: int) -> Tokens:
        return sum(wager.total for wager in self.record.wagers if self.seats[wager.seat] == profile)


class Ungraded(NamedTuple):
    """One person's finished round, not yet graded. In `played`, everyone else's seat is None."""

    profile: int
    stamp: Stamp
    played: OpenRound


def open_deals(sql: sqlite3.Connection, profile: int | None) -> list[int]:
    """Return the ids of a person's unfinished rounds, oldest first. Only a merge leaves several."""
    rows = sql.execute(
        "SELECT deal FROM open_rounds, json_each(seats) WHERE value = ? ORDER BY time, deal",
        (profile,),
    )
    return [deal for (deal,) in rows]


def read_open_round(sql: sqlite3.Connection, deal: int, schema: str = "main") -> OpenRound:
    seats, tokens, record, unchosen = sql.execute(
        f"SELECT seats, tokens, record, unchosen FROM {schema}.open_rounds WHERE deal = ?", (deal,)
    ).fetchone()
    return OpenRound(
        deal,
        [None if seat is None else saved_count(seat) for seat in json.loads(seats)],
        [None if amount is None else saved_bankroll(amount) for amount in json.loads(tokens)],
        Record.from_json(record),
        [saved_count(move) for move in json.loads(unchosen)],
    )


def save_open_round(sql: sqlite3.Connection, playing: OpenRound, time: int | None = None) -> None:
    """Insert an unfinished round at `time` (by default now), or update it and keep its old time."""
    tokens = [None if amount is None else str(amount) for amount in playing.tokens]
    sql.execute(
        """INSERT INTO open_rounds (deal, time, seats, tokens, record, unchosen)
        VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (deal) DO UPDATE SET record = excluded.record, unchosen = excluded.unchosen""",
        (
            playing.deal,
            new_stamp().time if time is None else time,
            json.dumps(playing.seats),
            json.dumps(tokens),
            playing.record.to_json(),
            json.dumps(playing.unchosen),
        ),
    )


def keep_for_grading(sql: sqlite3.Connection, deal: int, profile: int, stamp: Stamp) -> None:
    """Copy the cards and moves of round `deal` to the `ungraded` table, to be graded later."""
    sql.execute(
        """INSERT INTO ungraded
        SELECT :profile, :time, :id, :utc_offset, key, json_extract(tokens, '$[' || key || ']'),
            record, unchosen
        FROM open_rounds, json_each(seats) WHERE deal = :deal AND value = :profile""",
        {"deal": deal, "profile": profile, **stamp._asdict()},
    )


def read_ungraded(sql: sqlite3.Connection) -> list[Ungraded]:
    ungraded = []
    for profile, time, id_, utc_offset, seat, tokens, text, unchosen in sql.execute(
        "SELECT profile, time, id, utc_offset, seat, tokens, record, unchosen FROM ungraded"
    ):
        record = Record.from_json(text)
        seats = range(max(wager.seat for wager in record.wagers) + 1)
        played = OpenRound(
            0,
            [profile if each == seat else None for each in seats],
            [saved_bankroll(tokens) if each == seat else None for each in seats],
            record,
            [saved_count(move) for move in json.loads(unchosen)],
        )
        ungraded.append(Ungraded(profile, Stamp(time, id_, utc_offset), played))
    return ungraded


def save_review(
    sql: sqlite3.Connection,
    profile: int,
    of_round: Stamp,
    expected: Expected,
    verdicts: Iterable[Verdict],
) -> None:
    """Save a round's expected value and graded moves, unless another program already has.

    They are saved with the round's time, since that is when the moves were made.
    """
    if not sql.execute(
        "DELETE FROM ungraded WHERE (profile, time, id) = (?, ?, ?)",
        (profile, of_round.time, of_round.id),
    ).rowcount:
        return
    review = of_round._replace(id=new_id())
    figures = {"expected": expected.play, "side_expected": expected.side_bets}
    add_fact(sql, "reviews", profile, review, round=of_round.id, **figures)
    for number, verdict in enumerate(verdicts):
        save_choice(sql, profile, verdict, review._replace(id=review.id + number), review.id)
