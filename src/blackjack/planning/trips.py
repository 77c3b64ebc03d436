"""How a trip may end, found by dealing many of them.

A formula would run some points high for a short trip with few bets, which is just a beginner's.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from blackjack.sim import kernel
from blackjack.sim.dealing import Dealing
from blackjack.sim.game import Game
from blackjack.sim.kernel import Array
from blackjack.sim.runner import Run, in_chunks
from blackjack.sim.simulation import play
from blackjack.sim.statistics import Simulation, summary
from blackjack.sim.totals import bets_of

_ROUNDS_DEALT = {False: 8_000_000, True: 20_000_000}
_LONGEST_LEG = {False: 250, True: 1000}
"""By whether the player counts. A longer trip is put together from legs that each start at a fresh
shoe. A counter's legs must be long, so that few shoes are cut short."""
_MOST_TRIPS = 400_000
_ROUNDS_A_CHUNK = 200_000
_ROUNDS_FOR_THE_MEAN = 2_000_000
_HAIR = 1e-7
"""Keeps sums of bets such as 1.2 on the right side of a whole number."""


@dataclass(frozen=True)
class Trips:
    """`ends` and `lows` are by trip: its result after all its rounds, and at its worst."""

    rounds: int
    a_round: Simulation
    ends: Array
    lows: Array

    @property
    def expected(self) -> float:
        return self.rounds * (self.a_round.ev or 0)

    @property
    def sd(self) -> float:
        return math.sqrt(self.rounds) * (self.a_round.sd or 0)

    def chance_of_ruin(self, bankroll: float) -> float:
        return float(np.mean(self.lows <= -bankroll + _HAIR))

    def results(self, bankroll: float | None) -> Array:
        """How each ends, for someone who must stop when the bankroll is gone."""
        if bankroll is None:
            return self.ends
        return np.where(self.lows <= -bankroll + _HAIR, -bankroll, self.ends)

    def chance_ahead(self, bankroll: float | None) -> float:
        return float(np.mean(self.results(bankroll) > _HAIR))

    def bankroll_needed(self, risk: float, bet: float) -> float:
        """The fewest whole bets that are lost in no more than this share of the trips."""
        worst = -float(np.quantile(self.lows, risk, method="higher"))
        return bet * (math.floor(max(worst, 0) / bet + _HAIR) + 1)


def rounds_to_deal(game: Game) -> int:
    return _ROUNDS_DEALT[game.system is not None]


def deal_trips(game: Game, rounds: int, run: Run) -> Trips | None:
    """Trips of so many rounds, out of the run's. None if it was stopped before any was dealt."""
    if not game.system:  # other players change nothing for someone who does not count
        game = replace(game, others=0)
    totals, done = play(game, run._replace(rounds=_ROUNDS_FOR_THE_MEAN, progress=None))
    a_round = summary(game, totals, game.ramp, done, run.seed, None)
    doublings = max(math.ceil(math.log2(rounds / _LONGEST_LEG[game.system is not None])), 0)
    leg = round(rounds / 2**doublings)
    legs = _deal_legs(game, leg, run)
    if not legs or a_round.ev is None:
        return None
    ends, lows = np.concatenate(legs, axis=1)
    rng = np.random.default_rng(run.seed)
    for doubled in range(doublings):
        # The legs' own mean is a little out, and each doubling would double that.
        ends += a_round.ev * leg * 2**doubled - ends.mean()
        first, second = rng.integers(len(ends), size=(2, _MOST_TRIPS))
        lows = np.minimum(lows[first], ends[first] + lows[second])
        ends = ends[first] + ends[second]
    return Trips(rounds, a_round, ends, lows)


def _deal_legs(game: Game, leg: int, run: Run) -> list[Array]:
    """The ends and the lows of many legs, in chunks."""
    dealing, bets = Dealing(game, raw=True), bets_of(game.ramp)

    def play_chunk(seed: np.random.SeedSequence, rounds: int) -> Array:
        log = np.zeros(rounds, kernel.LOG)
        dealing.play(dealing.new_state(seed), leg, rounds // leg, log)
        won = log["net"] * bets[log["count"] + kernel.WIDEST_COUNT]
        so_far = won.reshape(-1, leg).cumsum(axis=1)
        return np.array([so_far[:, -1], so_far.min(axis=1)])

    chunks: list[Array] = []
    whole_legs = run._replace(rounds=leg * min(run.rounds // leg, _MOST_TRIPS))
    size = leg * (_ROUNDS_A_CHUNK // leg)
    in_chunks(play_chunk, lambda _number, chunk: chunks.append(chunk), size, whole_legs)
    return chunks
