"""The result of counting a side bet, and its wording."""

from dataclasses import dataclass

from blackjack.analysis.counting.systems import signed
from blackjack.engine.side_bets import read_side_bet
from blackjack.report.figures import percent, with_error


@dataclass(frozen=True)
class SideCount:
    """A side bet at one count: the share of rounds dealt there, and the EV of a stake of 1."""

    count: int
    frequency: float
    ev: float


@dataclass(frozen=True)
class CountedSideBet:
    """What a side bet wins for a counter who makes it only at high counts.

    `trigger` is the lowest count at which to bet, `made` the share of rounds with a bet, and `edge`
    the player's edge in them. If no common count pays, they are None, 0 and None. The wins are for
    100 rounds at a stake of 1. `perfect_win_per_100` is for someone who knows every card left.
    """

    name: str
    by_count: tuple[SideCount, ...]
    trigger: int | None
    made: float
    edge: float | None
    win_per_100: float
    win_stderr: float
    perfect_win_per_100: float


def when_to_make(bet: CountedSideBet) -> str:
    if bet.trigger is None or bet.edge is None:
        return "No count that comes often enough makes it a good bet, so never make it."
    share = percent(bet.made, sign=False)
    return (
        f"Make it from a count of {signed(bet.trigger)} up. That is {share} "
        f"of the rounds, in which you are ahead by {percent(bet.edge, 1, sign=False)}."
    )


def what_it_wins(bet: CountedSideBet) -> str:
    won = with_error(bet.win_per_100, bet.win_stderr) if bet.win_stderr else "nothing"
    return (
        f"At a stake of 1, the count wins {won} in 100 rounds. "
        f"Knowing every card left would win about {bet.perfect_win_per_100:.2g}."
    )


def what_it_adds(bet: CountedSideBet, per_hour: float) -> str:
    advice = f"{read_side_bet(bet.name).title}: {when_to_make(bet)}"
    if bet.trigger is None:
        return advice
    an_hour = bet.win_per_100 * per_hour / 100
    return f"{advice} It would add {an_hour:.2g} an hour for each 1 that you stake, and more swing."
