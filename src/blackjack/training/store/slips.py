"""Estimates a person's rate of counting errors, and other mistakes' cost, from tests and drills."""

import json
import sqlite3
from typing import NamedTuple

from blackjack.analysis.counting.slips import Miscount, MissRate
from blackjack.analysis.counting.systems import System
from blackjack.errors import InputError, with_tip
from blackjack.program import command
from blackjack.training.coach.memory import LONG_AGO
from blackjack.training.store.checkouts import read_checkouts
from blackjack.training.store.profiles import Profile, find_profile
from blackjack.training.store.totals import DAY
from blackjack.training.store.values import saved_number

_RECENT_CARDS = 1500
"""About six shoes. Older counts say less of how someone counts now."""


class OwnSlips(NamedTuple):
    """The share of cards that a person miscounts, and their other mistakes' cost per unit bet."""

    rate: MissRate
    cost: float

    def known(self, system: System) -> "OwnSlips":
        """Return self, or raise InputError if there is too little data for a miscount rate."""
        if not self.rate.is_known:
            error = InputError(f"with {system.title}, {self.rate.lack}")
            raise with_tip(error, f"Take a checkout with: {command('train checkout')}")
        return self

    @property
    def options(self) -> dict[str, float]:
        """The miss rate and the cost of other mistakes, as keyword arguments for `plan`."""
        return {"miss_rate": self.rate.likely, "slip_cost": min(self.cost, 1)}


def miscount_details(miscount: Miscount, system: System) -> str:
    """Return JSON of a running count error and the system's tags, to save with a drill answer."""
    return json.dumps({"count": _tags(system), "miscount": miscount})


def own_slips(whose: Profile, system: System) -> OwnSlips:
    with whose.store.transaction() as sql:
        profile = find_profile(sql, whose.name)
        checkouts = read_checkouts(sql, profile)
        by_day = _in_drills(sql, profile, system)
    checkouts = [each for each in checkouts if each.attempt.game.counter.system.counts_as(system)]
    for debrief in checkouts:
        day = (debrief.day - LONG_AGO).days
        by_day += [(day, miscount) for miscount in debrief.evidence.miscounts]
    recent, cards = [], 0.0
    for _, miscount in sorted(by_day, key=lambda each: -each[0]):
        if cards < _RECENT_CARDS:
            recent.append(miscount)
            cards += miscount.cards
    return OwnSlips(MissRate.of(recent, system), checkouts[0].slip_cost if checkouts else 0)


def _in_drills(
    sql: sqlite3.Connection, profile: int | None, system: System
) -> list[tuple[int, Miscount]]:
    """Return (day, miscount) for the latest drill answers with this system, newest first."""
    rows = sql.execute(
        f"""SELECT {DAY}, json_extract(details, '$.miscount') FROM exercises
        WHERE profile = ? AND json_extract(details, '$.count') = ?
        ORDER BY time DESC, id LIMIT ?""",
        (profile, _tags(system), _RECENT_CARDS),
    )
    return [(day, Miscount(*map(saved_number, json.loads(saved)))) for day, saved in rows]


def _tags(system: System) -> str:
    return " ".join(map(str, system.tags))
