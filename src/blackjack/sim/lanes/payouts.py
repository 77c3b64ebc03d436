"""The engine's payouts as the kernel counts them: in half bets, with a blackjack's apart."""

import numpy as np

from blackjack.engine.hand import TWENTY_ONE
from blackjack.engine.payout import (
    HOUSE_BLACKJACK,
    OTHER_BUST,
    Finished,
    Outcome,
    Pays,
    insurance_rate,
    payout,
    refuse_unless,
)
from blackjack.engine.rules import Rules
from blackjack.sim.answers import ENDINGS, SURRENDERED
from blackjack.sim.lanes import kernel
from blackjack.sim.lanes.kernel import Array

_BLACKJACK = Finished(TWENTY_ONE, 2, blackjack=True)


def pay_table(rules: Rules, hands: list[Finished], pays: Pays = payout) -> Array:
    """By hand and ending."""
    refuse_unless(lambda table: _can_follow(table, set(hands), pays), rules, "simulator")
    rows = {}
    for hand in set(hands):
        paid = [pays(rules, hand, ending) for ending in ENDINGS]
        rows[hand] = [
            kernel.BLACKJACK if outcome is Outcome.BLACKJACK else int(2 * rate)
            for outcome, rate in paid
        ]
    return np.array([rows[hand] for hand in hands], np.int8)


def surrender_pays(rules: Rules) -> Array:
    """Without a house blackjack, and with one."""
    rates = [payout(rules, SURRENDERED, ending).rate for ending in (OTHER_BUST, HOUSE_BLACKJACK)]
    return np.array([int(2 * rate) for rate in rates], np.int8)


def insurance_pays() -> Array:
    return np.array([int(2 * insurance_rate(blackjack)) for blackjack in (False, True)], np.int8)


def outcome_values(rules: Rules) -> Array:
    """What each of the kernel's outcomes wins for a bet of 1."""
    blackjack = payout(rules, _BLACKJACK, OTHER_BUST).rate
    values = (np.arange(kernel.OUTCOMES) - kernel.EVEN) / 2
    values[kernel.BLACKJACK] = float(blackjack)
    values[kernel.BLACKJACK_LESS_INSURANCE] = float(blackjack + insurance_rate(False))
    return values


def _can_follow(rules: Rules, hands: set[Finished], pays: Pays) -> bool:
    """A tally has a place for one rate of a blackjack, and for halves of up to a whole stake."""
    blackjack = pays(rules, _BLACKJACK, OTHER_BUST).rate
    for hand in (*hands, SURRENDERED):
        for ending in ENDINGS:
            outcome, rate = pays(rules, hand, ending)
            fits = rate == blackjack if outcome is Outcome.BLACKJACK else 2 * rate in range(-2, 3)
            if not fits:
                return False
    return True
