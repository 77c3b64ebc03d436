"""The person who started the server: their profile, their settings and their progress."""

from contextlib import closing
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from blackjack.activities.drills.catalogue import Drilling
from blackjack.activities.drills.drill import Pupil
from blackjack.activities.table.setup import Setup
from blackjack.counting.learner import CHART, COUNT, Learner
from blackjack.counting.ramps import Ramp, as_ramp
from blackjack.counting.systems import as_system
from blackjack.engine.rules import Rules
from blackjack.store.database import Database
from blackjack.store.history import History, read_history
from blackjack.store.profiles import (
    FIRST_BANKROLL,
    PACES,
    Settings,
    ensure_profile,
    read_settings,
    save_settings,
    start_with,
)
from blackjack.wording.games import held_to

_PATIENCE = 0.5  # seconds, during which no other page is served


@dataclass
class Host:
    """`given` are the settings from the command line, which come before the saved ones.

    In practice, `saved_in` is None, and `given` is all that there is.
    """

    profile: str
    saved_in: Path | None
    given: Settings = Settings()  # noqa: RUF009 (it is frozen)
    seed: int | None = None
    cards: str = ""
    is_muted: bool = False

    @property
    def pupil(self) -> Pupil:
        return Pupil(self.saved_in, self.profile)

    def settings(self) -> Settings:
        """Read afresh each time, since the terminal may have changed them."""
        if not self.saved_in:
            return self.given
        with closing(Database(self.saved_in, writable=False, patience=_PATIENCE)) as database:
            return overlaid(read_settings(database, self.profile), self.given)

    def save(self, settings: Settings) -> None:
        if not self.saved_in:
            self.given = settings
            return
        database = Database(self.saved_in, writable=True, patience=_PATIENCE)
        with closing(database), database.transaction(write=True) as sql:
            profile = ensure_profile(sql, self.profile)
            save_settings(sql, profile, settings)
            start_with(sql, profile, settings.buy_in or FIRST_BANKROLL)
        self.given = Settings()

    def history(self) -> History:
        if not self.saved_in:
            return History()
        with closing(Database(self.saved_in, writable=False)) as database:
            return read_history(database, self.profile)

    def setup(self) -> Setup:
        settings = self.settings()
        rules = settings.rules or Rules()
        learner = Learner(
            as_system(settings.count or "hi-lo"), settings.judge or CHART, settings.indices
        )
        if learner.judge == COUNT:
            learner = learner._replace(
                ramp=_ramp(settings),
                estimate=settings.estimate or "exact",
                ace_side_count=settings.ace_side_count or 0,
            )
        return Setup(
            rules,
            learner,
            names=(self.profile,),
            others=settings.others or 0,
            pace=PACES[settings.pace or "normal"],
            saved_in=self.saved_in,
            bankroll=settings.buy_in or FIRST_BANKROLL,
            buy_in=settings.buy_in,
            seed=self.seed,
            cards=self.cards,
            is_muted=self.is_muted,
            greeting=held_to(learner, rules),
        )

    def drilling(self, **options: Any) -> Drilling:
        settings = self.settings()
        return Drilling(
            settings.rules or Rules(),
            as_system(settings.count or "hi-lo"),
            estimate=settings.estimate or "exact",
            ramp=_ramp(settings),
            indices=settings.indices,
            **options,
        )


def overlaid(saved: Settings, given: Settings) -> Settings:
    """Another count than the saved one goes without the saved bets and indices."""
    if given.count and as_system(given.count).tags != as_system(saved.count or "hi-lo").tags:
        saved = saved.for_another_count()
    values = {key.name: getattr(given, key.name) for key in fields(given)}
    return replace(saved, **{name: value for name, value in values.items() if value is not None})


def _ramp(settings: Settings) -> Ramp | None:
    if settings.ramp is None:
        return None
    return as_ramp(settings.ramp, (settings.rules or Rules()).min_bet)
