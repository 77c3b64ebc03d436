"""Keeping a counter's plan in their settings."""

import math
from dataclasses import replace
from datetime import date
from typing import Any, Protocol

from blackjack.counting.counter import EXACT
from blackjack.counting.index_sets import NONE
from blackjack.counting.systems import FLOOR
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError
from blackjack.store.profiles import Profile
from blackjack.store.sessions import read_sessions
from blackjack.store.settings import NEVER, SavedPlan, Settings

_WITHOUT: dict[str, Any] = {
    "indices": NONE,
    "others": 0,
    "estimate": EXACT,
    "rounding": FLOOR,
    "leave_at": NEVER,
    "ace_side_count": 0,
}


class Found(Protocol):
    """All that is kept of a `Plan`, which cannot be imported without the simulator."""

    @property
    def ramp(self) -> str: ...

    @property
    def win_per_hour(self) -> float | None: ...

    @property
    def sd_per_hour(self) -> float | None: ...


def save_plan(
    profile: Profile, game: Settings, found: Found, bankroll: float, risk: float, per_hour: int
) -> None:
    """Bets are right only for their own game, so all of it is saved, even what it lacked."""
    win, swing = found.win_per_hour or 0, found.sd_per_hour or 0
    if win <= 0:
        raise InputError("bets that do not win are no plan, so nothing was saved.")
    today = date.today()
    earlier = sorted(it.id for it in read_sessions(profile) if it.date and it.date >= today)
    plan = SavedPlan(win, swing, per_hour, bankroll, risk, today.toordinal(), tuple(earlier))
    game = replace(game, ramp=found.ramp, buy_in=min(math.ceil(bankroll), MOST_TOKENS), plan=plan)
    profile.change(**(_WITHOUT | game.chosen))
