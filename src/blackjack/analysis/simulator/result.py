"""The result of a simulation."""

from dataclasses import dataclass
from typing import Any

from blackjack.analysis.counting.ramps import Ramp, Step


@dataclass(frozen=True)
class CountResult:
    """A simulation's results at one count: its share of rounds, and a hand's EV for a bet of 1.

    `variance` is that of a whole round, with 1 on each of its `hands`. A round that is only watched
    has no hands. If other players are dealt in, it has no value and no variance either.
    """

    count: int
    frequency: float
    ev: float | None
    stderr: float | None
    hands: int
    variance: float | None


@dataclass(frozen=True)
class Outcomes:
    """How rounds come out: the shares of those played that `win`, `push` and `lose` by their net.

    `nets` is the share of each net, with a bet of 1 on each hand.
    """

    win: float
    push: float
    lose: float
    nets: dict[float, float]


@dataclass(frozen=True)
class Simulation:
    """A simulation's results per round, over all hands. Watched rounds count, with a bet of 0.

    `flat_ev` is the expected value of the same rounds at a bet of 1. Each `stderr` is the standard
    error of the figure that it is named after, or of `ev`. An undefined figure is None.

    `ramp` and `hands` are the bet on each hand and the number of hands, from each count up. Below
    them all it is one hand of the `lowest_bet`. `played` is the share of rounds with a bet.
    `shoes_left` is the share before which the player went to a fresh shoe, and `rounds_per_hour`
    allows for the time that takes.

    At Switch each of the `hands` is two boxes. `flat_ev`, and `ev` by count, are for each box.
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
    """The hourly figures, keyed as the fields of `Plan` and `ComparedCase`."""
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
