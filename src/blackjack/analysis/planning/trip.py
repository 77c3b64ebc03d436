"""Simulating casino trips, for any way of playing and betting."""

import math
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from blackjack.analysis.counting.ramps import MOST_BET, WIDEST_COUNT, RampLike
from blackjack.analysis.counting.words import bets_text
from blackjack.analysis.planning.defaults import FLAT_ROUNDS, HOURS, MOST_HOURS, RISK, ROUNDS
from blackjack.analysis.planning.endings import (
    FEWEST_WALKS,
    Legs,
    Trips,
    Walks,
    blocks_of,
    check_bankroll,
    ends_and_lows,
    histograms,
    walked_trips,
)
from blackjack.analysis.planning.options import GameOptions, as_risk, run_of, scenario_of
from blackjack.analysis.planning.progressions import FLAT, Limits, Progression, as_progression
from blackjack.analysis.planning.trip_result import Trip
from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.dealing import Dealing
from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.result import Simulation
from blackjack.analysis.simulator.runner import Run, in_chunks
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.simulation import at_own_bets
from blackjack.analysis.simulator.totals import bets_of, hands_of
from blackjack.analysis.simulator.words import assumed, game_lines
from blackjack.engine.rules import Rules, boxes_a_bet
from blackjack.engine.seats import usual_bet
from blackjack.errors import BlackjackError, InputError, above_zero

MOST_DEALT = 20_000_000
_ROUNDS_DEALT = {False: 5_000_000, True: MOST_DEALT}
_LONGEST_LEG = {False: 250, True: 1000}
"""Rounds in a leg, by whether the player counts. Each leg starts at a fresh shoe, so a counter's
must be long, for few shoes to be cut short."""
_MOST_TRIPS, _MOST_CHUNKS = 200_000, 100
_ROUNDS_A_CHUNK = 200_000


class StoppedError(BlackjackError):
    """A run was stopped before it had any figure to give."""


def trip(
    rules: Rules | str = "standard",
    *,
    hours: float = HOURS,
    bankroll: float | None = None,
    bet: float | None = None,
    ramp: RampLike | None = None,
    risk: float = RISK,
    progression: str | None = None,
    goal: float | None = None,
    **options: Unpack[GameOptions],
) -> Trip:
    """Simulate a casino trip: its cost, and the bankroll that keeps the chance of ruin to `risk`.

    `bet` is the flat bet, or the bet at counts below the `ramp`, or the unit of a `progression`.
    The trip ends early once the player is `goal` ahead.
    """
    scenario, run = scenario_of(rules, options, ramp), run_of(MOST_DEALT, options)
    hours, risk = above_zero(hours, "the hours", MOST_HOURS), as_risk(risk)
    bankroll = None if bankroll is None else above_zero(bankroll, "the bankroll")
    goal = None if goal is None else above_zero(goal, "the goal")
    system = FLAT if progression is None else as_progression(progression)
    if system is not FLAT and (scenario.ramp.steps or scenario.counter.leave_at is not None):
        raise InputError(
            "a progression goes by results, and not by the count, so it takes no ramp."
        )
    lowest = scenario.rules.min_bet if scenario.ramp.steps else usual_bet(scenario.rules)
    bets = scenario.ramp._replace(
        lowest=lowest if bet is None else above_zero(bet, "the bet", MOST_BET)
    )
    scenario = scenario.with_bets(bets)
    limits = Limits(_least_stake(scenario), scenario.rules.max_bet, bankroll, goal)
    check_bankroll(bankroll, limits.least)

    for_the_mean = ROUNDS // 2 if bets.steps else FLAT_ROUNDS
    a_round = at_own_bets(scenario, run._replace(rounds=for_the_mean, progress=None))
    rounds = max(round(hours * a_round.rounds_per_hour), 1)
    trips = _deal_trips(scenario, a_round, rounds, limits, risk, system, run)
    betting = bets_text(bets) if system is FLAT else f"{system.title}, in units of {bets.lowest:,g}"
    about = {
        "hours": hours,
        "rounds_per_hour": a_round.rounds_per_hour,
        "game": (*game_lines(scenario), f"Bets: {betting}."),
        "assumed": assumed([scenario], f"{hours:,g} hour{'s' * (hours != 1)} of play"),
    }
    flat = trips.walk.flat if trips.walk else None
    results, shares = histograms(trips, flat)
    beside = _result(flat, results, shares[-1], about) if flat else None
    return replace(_result(trips, results, shares[0], about), flat=beside)


def _least_stake(scenario: Scenario) -> float:
    bet = min((step.total for step in scenario.ramp.used if step.hands), default=0)
    if not bet:
        raise InputError("the ramp never bets, so the trip costs nothing.")
    return bet * boxes_a_bet(scenario.rules)


def _result(trips: Trips, results: Array, shares: Array, about: dict[str, Any]) -> Trip:
    walk = trips.walk
    low, high = np.quantile(trips.results, [0.1, 0.9]).tolist()
    return Trip(
        expected=trips.expected,
        sd=float(trips.ends.std()) if walk else math.sqrt(trips.rounds) * trips.sd,
        chance_of_ruin=None if trips.bankroll is None else trips.chance_of_ruin,
        chance_ahead=trips.chance_ahead,
        bankroll_needed=trips.bankroll_needed,
        rounds=trips.rounds,
        seed=trips.seed,
        wagered=walk.wagered if walk else None,
        mean_result=float(trips.ends.mean()) if walk else None,
        chance_of_goal=trips.chance_of_goal,
        bankroll=trips.bankroll,
        risk=trips.risk,
        trips=len(trips.ends),
        low=low,
        high=high,
        results=tuple(results.tolist()),
        shares=tuple(shares.tolist()),
        **about,
    )


def _deal_trips(
    scenario: Scenario,
    a_round: Simulation,
    rounds: int,
    limits: Limits,
    risk: float,
    progression: Progression,
    run: Run,
) -> Trips:
    """Simulate many trips without variance reduction. `a_round` gives a round's precise EV."""
    is_counted, is_walked = scenario.is_counted, progression is not FLAT or bool(limits.goal)
    legs = Legs.of(rounds, _LONGEST_LEG[is_counted])
    if not is_counted:  # other players change only the mean, and that hardly
        scenario = replace(scenario, others=0)
    if is_walked:
        dealt = _walk(scenario, blocks_of(rounds), progression, limits, run)
    else:
        dealt = _deal_legs(scenario, legs.rounds, run._replace(rounds=_ROUNDS_DEALT[is_counted]))
    if not dealt or a_round.ev is None:
        raise StoppedError("it was stopped before any trip was dealt.")
    figures, ev, sd = np.concatenate(dealt, axis=1), a_round.ev, a_round.sd or 0
    plain = Trips(
        rounds, ev, sd, run.seed, figures[0], figures[1], limits.least, limits.bankroll, risk
    )
    if is_walked:
        return walked_trips(plain, figures, progression, limits.goal, ev / (a_round.mean_bet or 1))
    ends, lows = legs.joined(figures, ev, run.seed, _MOST_TRIPS)
    return replace(plain, ends=ends, lows=lows)


def _walk(
    scenario: Scenario, blocks: list[int], progression: Progression, limits: Limits, run: Run
) -> list[Array]:
    """Simulate trips round by round, and return a `Walks.figures` array for each group of trips. A
    trip is dealt in stretches of the sizes in `blocks`, each from a fresh shoe."""
    dealing, bets = Dealing(scenario, raw=True), bets_of(scenario.ramp)
    boxes = hands_of(scenario.ramp) * float(boxes_a_bet(scenario.rules))

    def play_chunk(seed: np.random.SeedSequence, _rounds: int) -> Array:
        walks, state = Walks(FEWEST_WALKS, progression, limits), dealing.new_state(seed)
        for block in blocks:
            log = np.zeros((FEWEST_WALKS, block), layout.LOG)
            dealing.play(state, block, FEWEST_WALKS, log.ravel())
            counts = log["count"].T + WIDEST_COUNT
            walks.play(log["net"].T.copy(), bets[counts], boxes[counts])
        return walks.figures()

    size = FEWEST_WALKS * sum(blocks)
    whole_chunks = run._replace(rounds=size * min(max(MOST_DEALT // size, 1), _MOST_CHUNKS))
    return list(in_chunks(play_chunk, size, whole_chunks))


def _deal_legs(scenario: Scenario, leg: int, run: Run) -> list[Array]:
    """Simulate stretches of `leg` rounds. Return arrays of their [final results, lowest points]."""
    dealing, bets = Dealing(scenario, raw=True), bets_of(scenario.ramp)

    def play_chunk(seed: np.random.SeedSequence, rounds: int) -> Array:
        log = np.zeros(rounds, layout.LOG)
        dealing.play(dealing.new_state(seed), leg, rounds // leg, log)
        won = log["net"] * bets[log["count"] + WIDEST_COUNT]
        return ends_and_lows(won.reshape(-1, leg))

    whole_legs = run._replace(rounds=leg * min(run.rounds // leg, _MOST_TRIPS))
    size = leg * (_ROUNDS_A_CHUNK // leg)
    return list(in_chunks(play_chunk, size, whole_legs))
