"""The result of a simulation."""

from dataclasses import dataclass
from typing import Any

from blackjack.analysis.counting.ramps import Ramp, Step


@dataclass(frozen=True)
class CountResult:
    """A simulation's results at one count: its share of rounds, and a hand's EV for a bet of 1.

    `variance` is that of a whole round, with 1 on each of its `hands`. `hands` is 0 where the
    player sits out. A lone player's round is then simulated anyway, but with other players at the
    table `ev` and `variance` are None.
    """

    count: int
    frequency: float
    ev: float | None
    stderr: float | None
    hands: int
    variance: float | None


@dataclass(frozen=True)
class Outcomes:
    """The shares of played rounds that end in a net `win`, `push` and `lose`. `nets` maps each net
    result, at a bet of 1 on each hand, to its share of those rounds."""

    win: float
    push: float
    lose: float
    nets: dict[float, float]


@dataclass(frozen=True)
class Simulation:
    """A simulation's results per round, over all hands. A round sat out counts, with a bet of 0.

    `flat_ev` is the expected value of the same rounds at a bet of 1. Each `stderr` is the standard
    error of the figure that it is named after, or of `ev`. An undefined figure is None.

    `ramp` and `hands` map a count to the bet per hand and the number of hands from that count up.
    Lower counts play one hand of `lowest_bet`. `played` is the share of rounds with a bet.
    `shoes_left` is how often per round the player leaves for a fresh shoe, and `rounds_per_hour`
    allows for the time that takes.

    In Blackjack Switch each of the `hands` is two boxes. `flat_ev` and a count's `ev` are per box.
    """

    rounds: int
    seed: int
    ev: float | None
    stderr: float | None
    sd: float | None
    sd_stderr: float | None
    mean_bet: float | None
    mean_bet_stderr: float | None
    n0: float | None
    score: float | None
    risk_of_ruin: float | None
    flat_ev: float | None
    flat_stderr: float | None
    ramp: dict[int, float] | None
    by_count: tuple[CountResult, ...]
    hands: dict[int, int] | None
    lowest_bet: float
    played: float | None
    shoes_left: float
    rounds_per_hour: float
    outcomes: Outcomes | None


def ramp_of(result: Simulation) -> Ramp:
    hands = result.hands or {}
    steps = [(count, Step(hands[count], bet)) for count, bet in (result.ramp or {}).items()]
    return Ramp(tuple(steps), result.lowest_bet)


def by_the_hour(result: Simulation) -> dict[str, Any]:
    """A dict of the hourly win, its error and standard deviation, N0, SCORE, risk and speed."""
    rounds = result.rounds_per_hour
    return {
        "win_per_hour": None if result.ev is None else result.ev * rounds,
        "win_stderr": None if result.stderr is None else result.stderr * rounds,
        "sd_per_hour": None if result.sd is None else result.sd * rounds**0.5,
        "n0": result.n0,
        "score": result.score,
        "risk_of_ruin": result.risk_of_ruin,
        "rounds_per_hour": rounds,
    }
