"""What a table is opened with."""

from pathlib import Path
from typing import NamedTuple

from blackjack.activities.table.coaching import MakeCoach, new_coach
from blackjack.counting.learner import Learner
from blackjack.engine.rules import Rules
from blackjack.store.log import RoundLog
from blackjack.store.profiles import DEFAULT_PROFILE, FIRST_BANKROLL, PACES


class Setup(NamedTuple):
    """`saved_in` is the saved progress. Without it all is practice, and each has the `bankroll`."""

    rules: Rules
    learner: Learner
    names: tuple[str, ...] = (DEFAULT_PROFILE,)
    others: int = 0
    pace: float = PACES["normal"]
    saved_in: Path | None = None
    settings_of: str = DEFAULT_PROFILE
    """The profile that a changed table is saved for."""
    bankroll: int = FIRST_BANKROLL
    buy_in: int | None = None
    seed: int | None = None
    cards: str = ""
    log: RoundLog | None = None
    is_muted: bool = False
    greeting: str = ""
    make_coach: MakeCoach = new_coach
