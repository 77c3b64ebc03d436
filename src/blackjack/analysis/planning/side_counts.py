"""Simulating what a side bet wins at each count, from its exact value before each round dealt.

Play and the count depend only on the cards' values, so suits are averaged over. To find what a
player who knew every card left could win, suits and faces are drawn at random for some rounds.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.planning.side_result import CountedSideBet, SideCount
from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.dealing import Dealing, dealing_key
from blackjack.analysis.simulator.layout import COUNTS, Array
from blackjack.analysis.simulator.run_cache import RunCache
from blackjack.analysis.simulator.runner import Batches, PlayChunk, Run
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.totals import estimate
from blackjack.analysis.solver.side_bets import side_bet_at
from blackjack.analysis.solver.side_outcomes import CARD_VALUES, card_counts
from blackjack.analysis.solver.side_shoes import OnTheDeal, OnTheDealersHand, shoe_values
from blackjack.engine.cards import VALUES
from blackjack.engine.rules import Rules, new_shoe
from blackjack.engine.side_bets import SideBet

ROUNDS = 6_000_000
_VALUED_AT_A_COUNT, _KNOWN_PERFECTLY = 300, 450
"""Sample sizes in each chunk. The other rounds of a common count are only tallied."""
_RAREST_TRIGGER = 0.001
"""The least share of rounds, about one in ten hours, for which a trigger count is given."""


def count_side_bet(name: str, scenario: Scenario, run: Run) -> CountedSideBet | None:
    """What counting a side bet wins, or None if the run was stopped before it dealt a round."""
    scenario = replace(scenario, is_counted=True)
    bet, kept = side_bet_at(scenario.rules, name), run.kept or RunCache()
    key = bet, dealing_key(scenario), run.seed
    batches = kept.runs.get(key, Batches)
    if batches.rounds < ROUNDS and not run.is_stopped:
        tally = kept.dealings.get(key, partial(_tallier, bet, scenario))
        batches.play(tally, run._replace(rounds=ROUNDS))
    return _result(bet, batches) if batches.rounds else None


def _tallier(bet: SideBet, scenario: Scenario) -> PlayChunk:
    by_value = shoe_values(bet, scenario.rules, by_card=False)
    by_card = shoe_values(bet, scenario.rules, by_card=True)
    return partial(_tally, Dealing(scenario, raw=True), scenario.rules, by_value, by_card)


def _result(bet: SideBet, batches: Batches) -> CountedSideBet:
    rounds, wins, perfect = np.array(batches.sums).swapaxes(0, 1)
    total, met = rounds.sum(), np.flatnonzero(rounds.sum(axis=0))
    by_count = tuple(
        SideCount(
            int(at) - WIDEST_COUNT,
            float(rounds[:, at].sum() / total),
            float(wins[:, at].sum() / rounds[:, at].sum()),
        )
        for at in met
    )
    known = float(100 * perfect.sum() / total)
    from_each = wins.sum(axis=0)[met][::-1].cumsum()[::-1]
    trigger = int(met[from_each.argmax()])
    made = float(rounds[:, trigger:].sum() / total)
    if from_each.max() <= 0 or made < _RAREST_TRIGGER:
        return CountedSideBet(str(bet), by_count, None, 0.0, None, 0.0, 0.0, known)
    a_round = estimate(wins[:, trigger:].sum(1), None, rounds.sum(1))
    win, error = 100 * (a_round.mean or 0), 100 * (a_round.error or 0)
    edge = win / 100 / made
    return CountedSideBet(str(bet), by_count, trigger - WIDEST_COUNT, made, edge, win, error, known)


def _tally(
    dealing: Dealing,
    rules: Rules,
    by_value: OnTheDeal | OnTheDealersHand,
    by_card: OnTheDeal | OnTheDealersHand,
    seed: np.random.SeedSequence,
    rounds: int,
) -> Array:
    """Deal rounds and total a side bet's results, in an array with a column for each count.

    The three rows are the rounds, the win if the bet is always made, and the win if it is made only
    when the exact cards left favour it.
    """
    log, rng = np.zeros(rounds, layout.LOG), np.random.default_rng(seed)
    dealing.play(dealing.new_state(seed), rounds, log=log)
    counts, shoes = log["count"] + WIDEST_COUNT, log["unseen"]
    at_each = np.bincount(counts, minlength=COUNTS)

    def sample(most: float) -> tuple[Array, Array]:
        """Sample about `most` rounds at each count, or fewer if the side bet is slow to evaluate.
        Return their (indices, weights)."""
        rows = np.flatnonzero(
            rng.random(rounds, np.float32) * at_each[counts] < most / by_value.cost
        )
        rows = rows[shoes[rows].sum(axis=1) >= by_value.fewest_cards]
        taken = np.bincount(counts[rows], minlength=COUNTS)
        return rows, (at_each / np.maximum(taken, 1))[counts[rows]]

    rows, weights = sample(_VALUED_AT_A_COUNT)
    wins = np.bincount(counts[rows], weights * by_value.of(shoes[rows]), COUNTS)
    rows, weights = sample(2 * _KNOWN_PERFECTLY / np.count_nonzero(at_each))
    good = np.maximum(by_card.of(_with_suits(rules, shoes[rows], rng)), 0)
    return np.array([at_each, wins, np.bincount(counts[rows], weights * good, COUNTS)])


def _with_suits(rules: Rules, shoes: Array, rng: np.random.Generator) -> Array:
    """Draw exact cards at random for shoes that are known only by card values."""
    full, cards = card_counts(new_shoe(rules)).astype(int), np.zeros((len(shoes), len(CARD_VALUES)))
    for value in VALUES:
        kinds = np.flatnonzero(value == CARD_VALUES)
        to_draw, others = shoes[:, value - 1].astype(int), full[kinds].sum()
        for kind in kinds:
            others -= full[kind]
            cards[:, kind] = drawn = rng.hypergeometric(full[kind], others, to_draw)
            to_draw = to_draw - drawn
    return cards
