"""Plays a whole round of blackjack as part of a lesson or a day's practice."""

from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from blackjack.training.drills.hands import mark, read_move
from blackjack.training.drills.script import Ask, Steps, pause
from blackjack.training.money import in_money
from blackjack.training.state import Moment
from blackjack.training.store.settings import Settings
from blackjack.training.table.practice import PracticeTable

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach


def play_round(
    settings: Settings, seed: int, cards: str = "", coach: "Coach | None" = None
) -> Steps:
    """Play one round at the learner's usual bet, from a fresh shoe. A `coach` flags mistakes."""
    with closing(PracticeTable(settings, seed, cards)) as table:
        yield Moment(f"\nYou bet {in_money(settings.bet)}.")
        yield from table.send(str(settings.bet))
        while view := table.game.view:
            action = yield Ask(table.state(), partial(read_move, view.legal_actions), view.rules)
            if coach:
                feedback = mark(coach, view, action)
                yield feedback._replace(is_told=not feedback.right)
            yield from table.send(action)
        settled = table.state()
        asked = pause(settled.felt)
        yield asked._replace(state=asked.state._replace(notices=settled.notices))
