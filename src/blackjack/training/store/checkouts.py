"""Saves and loads checkouts (tests of counting, betting and play over whole shoes)."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from blackjack.analysis.counting.slips import Miscount
from blackjack.analysis.sessions.session import Expectation
from blackjack.errors import expect, printable, whole
from blackjack.training.store.attempts import finish_attempt, read_open_attempts, save_open_attempt
from blackjack.training.store.settings import Settings
from blackjack.training.store.values import saved_count, saved_number

VERDICTS = PASS, FAIL, NOT_YET = "Pass", "Fail", "Not yet"
SLIPS = ("count", "decks", "division", "aces", "bets", "chart", "indices", "errors")
SHOES_THAT_COUNT = 6
"""Pass or fail is judged on the latest tests, going back until they cover this many shoes."""
MOST_SHOES = 12


class Attempt(NamedTuple):
    """A checkout (counting test) in progress, with enough to replay it: its `seeds` and `answers`.

    `game` has the rules and how the person counts and bets. There is one seed per shoe. `late` is
    how many decisions took over `seconds`. `told` lists the rounds at which the person resumed
    after a pause, and was told the count.
    """

    attempt: int
    game: Settings
    others: int
    seeds: tuple[int, ...]
    seconds: float
    answers: tuple[str, ...] = ()
    late: int = 0
    told: tuple[int, ...] = ()

    def is_at(self, game: Settings) -> bool:
        return json.dumps(self.game.as_saved()) == json.dumps(game.as_saved())


class Evidence(NamedTuple):
    """The mistakes made in a checkout (counting test), as one list for each kind.

    Each list has an entry for each chance to make the mistake, which is 0 if none was made.

    - `decks`: the real decks left divided by the person's estimate, less 1.
    - `division`, `aces`: the error in the true count, or in the number of aces seen.
    - `bets`: how far the bet was from the right one, which is in `planned`.
    - `chart`: what a basic strategy mistake cost, for a bet of 1.
    - `indices`, `errors`: 1 for a missed index play, or for an unnoticed dealer error.
    - `false_calls`: 1 for claiming a dealer error in a round that had none.
    - `late`: 1 for a decision that took too long.
    """

    miscounts: list[Miscount]
    decks: list[float]
    division: list[float]
    aces: list[float]
    bets: list[float]
    planned: list[float]
    chart: list[float]
    indices: list[float]
    errors: list[float]
    false_calls: list[float]
    late: list[float]

    @classmethod
    def joined(cls, several: Sequence["Evidence"] = ()) -> "Evidence":
        return cls(
            *([it for each in several for it in getattr(each, name)] for name in cls._fields)
        )


class Price(NamedTuple):
    """How often a counter made one kind of mistake in a test, and its `cost` per hour.

    It was made `missed` times in `asked` chances. `least` is the likely lower bound of `cost`.
    """

    missed: float
    asked: float
    cost: float
    least: float


class Findings(NamedTuple):
    """A counter's expected hourly win with and without the mistakes seen in their recent tests.

    `prices` has the cost of each kind of mistake. `wagered` is the amount bet in an hour.
    """

    flawless: Expectation
    as_played: Expectation
    wagered: float
    prices: dict[str, Price]


class Debrief(NamedTuple):
    """The result of a finished checkout (a test of counting, betting and play over whole shoes).

    `evidence` has this test's mistakes. `verdict`, `findings` (the cost of mistakes) and `late`
    (the share of slow decisions) cover the last `shoes` shoes tested. `bankroll` is the saved
    plan's, or 0 with no current plan. `counts[shoe]` lists (round number, the person's running
    count, the right count). `notes` say what went wrong, round by round.
    """

    attempt: Attempt
    day: date
    evidence: Evidence
    verdict: str
    findings: Findings
    shoes: int
    late: float
    miss_rate: str
    bankroll: float
    counts: list[list[tuple[float, ...]]]
    notes: list[str]

    @property
    def slip_cost(self) -> float:
        """The cost of all mistakes but running count errors, as a share of the amount bet."""
        prices = self.findings.prices
        return sum(prices[kind].cost for kind in prices if kind != "count") / self.findings.wagered


def save_open_checkout(sql: sqlite3.Connection, profile: int, attempt: Attempt) -> None:
    save_open_attempt(sql, profile, "checkout", _attempt_as_json(attempt))


def read_open_checkouts(sql: sqlite3.Connection, profile: int | None) -> list[Attempt]:
    return list(map(_attempt_from_json, read_open_attempts(sql, profile, "checkout")))


def save_checkout(sql: sqlite3.Connection, profile: int, debrief: Debrief) -> None:
    details = debrief._asdict() | {
        "attempt": _attempt_as_json(debrief.attempt),
        "day": debrief.day.isoformat(),
        "evidence": debrief.evidence._asdict(),
        "findings": debrief.findings._asdict(),
    }
    finish_attempt(sql, profile, "checkouts", debrief.attempt.attempt, details=json.dumps(details))


def read_checkouts(sql: sqlite3.Connection, profile: int | None, most: int = 12) -> list[Debrief]:
    """Return the results of a profile's latest checkouts (counting tests), newest first."""
    rows = sql.execute(
        "SELECT details FROM checkouts WHERE profile = ? ORDER BY time DESC, id LIMIT ?",
        (profile, most),
    )
    return [_debrief_from_json(json.loads(details)) for (details,) in rows]


def _attempt_as_json(attempt: Attempt) -> dict[str, Any]:
    return attempt._asdict() | {"game": attempt.game.as_saved()}


def _attempt_from_json(keys: dict[str, Any]) -> Attempt:
    whole(len(keys["seeds"]), "the shoes", 1, MOST_SHOES)
    return Attempt(
        saved_count(keys["attempt"]),
        Settings.from_json(dict(keys["game"])),
        saved_count(keys["others"]),
        tuple(map(saved_count, keys["seeds"])),
        saved_number(keys["seconds"]),
        tuple(expect(answer, str, "an answer") for answer in keys["answers"]),
        saved_count(keys["late"]),
        tuple(map(saved_count, keys["told"])),
    )


def _debrief_from_json(keys: dict[str, Any]) -> Debrief:
    lists, found = dict(keys["evidence"]), keys["findings"]
    miscounts = [Miscount(*_numbers(each)) for each in lists.pop("miscounts")]
    flawless, as_played = (
        Expectation(printable(game), *_numbers(figures))
        for game, *figures in (found["flawless"], found["as_played"])
    )
    prices = {kind: Price(*_numbers(found["prices"][kind])) for kind in SLIPS}
    return Debrief(
        _attempt_from_json(keys["attempt"]),
        date.fromisoformat(keys["day"]),
        Evidence(miscounts, **{name: _numbers(each) for name, each in lists.items()}),
        VERDICTS[VERDICTS.index(keys["verdict"])],
        Findings(flawless, as_played, saved_number(found["wagered"]), prices),
        saved_count(keys["shoes"]),
        saved_number(keys["late"]),
        printable(keys["miss_rate"]),
        saved_number(keys["bankroll"]),
        [[tuple(_numbers(point)) for point in shoe] for shoe in keys["counts"]],
        list(map(printable, keys["notes"])),
    )


def _numbers(saved: Iterable[object]) -> list[float]:
    return list(map(saved_number, saved))
