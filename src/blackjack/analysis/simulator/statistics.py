"""Turning a simulation's sums into expected value, standard deviation, N0, SCORE and risk."""

import math
from collections.abc import Mapping

import numpy as np

from blackjack.analysis.counting.ramps import Ramp
from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.result import CountResult, Outcomes, Simulation
from blackjack.analysis.simulator.risk import risk_of_ruin
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.totals import (
    ALL_COUNTS,
    Estimate,
    Totals,
    bets_of,
    estimate,
    hands_of,
)
from blackjack.engine.rules import boxes_a_bet


def summary(
    scenario: Scenario,
    totals: Totals,
    ramp: Ramp | None,
    rounds: int,
    seed: int,
    bankroll: float | None,
) -> Simulation:
    """A simulation's statistics from its `totals`, betting by `ramp`, or flat if that is None. The
    ramp must play as many hands at each count as were simulated."""
    betting = ramp or scenario.ramp
    bets, hands = bets_of(betting), hands_of(betting)
    boxes = np.array([scenario.boxes_at(count) for count in ALL_COUNTS.tolist()])
    ev, stderr = totals.win(bets)
    square, square_stderr = totals.square(bets)
    sd = None if ev is None or square is None else math.sqrt(max(square - ev**2, 0))
    n0 = (sd / ev) ** 2 if sd and ev and ev > 0 else None
    risk = None
    if bankroll is not None and ev is not None and sd:
        risk = risk_of_ruin(ev, sd, bankroll)
    flat = totals.win(1 / boxes) if boxes.all() else Estimate(None, None)
    mean_bet = totals.average(bets * hands * boxes_a_bet(scenario.rules))
    return Simulation(
        rounds=rounds,
        seed=seed,
        ev=ev,
        stderr=stderr,
        sd=sd,
        sd_stderr=square_stderr / (2 * sd) if sd and square_stderr is not None else None,
        mean_bet=mean_bet.mean,
        mean_bet_stderr=mean_bet.error,
        n0=n0,
        score=1e6 / n0 if n0 else None,
        risk_of_ruin=risk,
        flat_ev=flat.mean,
        flat_stderr=flat.error,
        ramp={count: step.bet for count, step in ramp.steps} if ramp else None,
        by_count=tuple(_by_count(totals, boxes, hands)) if scenario.system else (),
        hands={count: step.hands for count, step in ramp.steps} if ramp else None,
        lowest_bet=betting.used[0].bet,
        played=totals.average(np.sign(hands)).mean,
        shoes_left=totals.shoes_left,
        rounds_per_hour=scenario.rounds_an_hour(totals.shoes_left),
        outcomes=_outcomes(totals.nets) if totals.nets else None,
    )


def _outcomes(rounds: Mapping[float, float]) -> Outcomes:
    total = sum(rounds.values())
    nets = {int(net) if net % 1 == 0 else net: played / total for net, played in rounds.items()}
    win, lose = (math.fsum(nets[net] for net in nets if net * sign > 0) for sign in (1, -1))
    return Outcomes(win, nets.get(0, 0.0), lose, nets)


def _by_count(totals: Totals, boxes: Array, hands: Array) -> list[CountResult]:
    results, total = [], float(totals.rounds.sum())
    for at in np.flatnonzero(totals.rounds.sum(axis=0)):
        rounds, squares = totals.rounds[:, at], totals.squares[:, at]
        ev = stderr = variance = None
        if dealt := int(boxes[at]):
            ev, stderr = estimate(totals.wins[:, at] / dealt, squares / dealt**2, rounds)
            variance = max(float(squares.sum() / rounds.sum()) - (dealt * (ev or 0)) ** 2, 0)
        share = float(rounds.sum()) / total
        results.append(
            CountResult(int(ALL_COUNTS[at]), share, ev, stderr, int(hands[at]), variance)
        )
    return results
