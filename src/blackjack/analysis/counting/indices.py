"""Computing a count's indices with the solver.

The solver values every play in a typical shoe at each of several true counts. The gains are
weighted by how often each count occurs, and the index is the threshold with the highest total gain.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np

from blackjack.analysis.charts.best import solve
from blackjack.analysis.charts.chart import CODES, PAIRS, SOFT, Cell, Spot
from blackjack.analysis.counting.deviations import (
    NO_INDICES,
    QUESTIONS,
    Deviations,
    Indices,
    Play,
    cell_of,
)
from blackjack.analysis.counting.frequencies import Frequencies
from blackjack.analysis.counting.gains import Question, Questions, QuestionStats
from blackjack.analysis.counting.ranked import Ranking, load_ranking
from blackjack.analysis.counting.systems import System
from blackjack.analysis.solver.sets import Floats
from blackjack.analysis.solver.table import SolvedTable
from blackjack.analysis.solver.values import insurance_value
from blackjack.engine.actions import HIT, MOVES, SPLIT, Action
from blackjack.engine.cards import ACE, TEN, VALUES, value_name
from blackjack.engine.rules import Rules

_DECIMALS = 10
_frequencies = lru_cache(maxsize=2)(Frequencies)


def compute_indices(rules: Rules, system: System) -> Ranking:
    counts = _frequencies(rules, system)
    plays = _plays_against(rules, system, tuple(VALUES))
    plays.sort(key=lambda pair: cell_of(pair[0]).upcard)
    insurance, insurance_gains = _insurance(rules, counts)
    indices = replace(NO_INDICES, insurance=insurance, plays=tuple(play for play, _ in plays))
    gains = [by_count.round(_DECIMALS).tolist() for _, by_count in plays]
    bet_counts, chart = counts.bet_counts.tolist(), solve(rules).chart
    codes = list(chart.codes.items())
    return Ranking(indices, bet_counts, insurance_gains.tolist(), gains, codes, chart.long_doubles)


@lru_cache(maxsize=TEN)
def indices_against(rules: Rules, system: System, upcard: int) -> Indices:
    """The indices for insurance and one upcard, or for all upcards if those are already cached."""
    if cached := load_ranking(rules, system):
        return cached.indices
    insurance, _ = _insurance(rules, _frequencies(rules, system))
    plays = tuple(play for play, _ in _plays_against(rules, system, (upcard,)))
    return replace(NO_INDICES, insurance=insurance, plays=plays)


def _plays_against(
    rules: Rules, system: System, upcards: tuple[int, ...]
) -> list[tuple[Play, Floats]]:
    """The index plays against `upcards`, as (play, its gain per round by count at bet time)."""
    chart, counts = solve(rules).chart, _frequencies(rules, system)
    starts = tuple((upcard,) for upcard in upcards)
    curves: dict[Question, list[QuestionStats]] = defaultdict(list)
    questions = None
    for true_count in counts.true_counts:
        table = SolvedTable(rules, counts.shoe_at(true_count), starts)
        questions = questions or Questions(table, chart)
        for question, stats in questions.stats(table, counts.centred_tags).items():
            curves[question].append(stats)

    plays: list[tuple[Play, Floats]] = []
    for move in reversed(QUESTIONS):  # what is done instead of a move depends on the later ones
        so_far = Deviations(chart, replace(NO_INDICES, plays=tuple(play for play, _ in plays)))
        for (cell, asked), curve in curves.items():
            is_wanted = asked is move and len(curve) == len(counts.true_counts)  # in every shoe
            if is_wanted and (play := _play(cell, move, so_far, counts, curve)):
                plays.append(play)
    return plays


def _play(
    cell: Cell, move: Action, so_far: Deviations, counts: Frequencies, curve: list[QuestionStats]
) -> tuple[Play, Floats] | None:
    level = curve[len(curve) // 2]
    charted = move in CODES[so_far.chart.code(cell)]
    gains = np.array([stats.gain for stats in curve])
    threshold = counts.index(gains, level.tags_out, level.cards, charted=charted)
    if not threshold:
        return None
    index, rising = threshold.at, threshold.rising
    total = cell.as_total
    later = QUESTIONS[QUESTIONS.index(move) + 1 :]
    others = [m for m in MOVES if m is HIT or (m in later and (m != SPLIT or cell.table == PAIRS))]
    pair = cell.hand if cell.table == PAIRS else 0
    spot = Spot(total.hand, total.table == SOFT, 2, cell.upcard, others, pair)
    other = so_far.move(spot, index - 1 if rising else index)
    action, below = (move, other) if rising else (other, move)
    play = Play(cell.table, cell.hand_name, value_name(cell.upcard), action, index, below, 0.0)
    return play, threshold.gains * level.chance


def _insurance(rules: Rules, counts: Frequencies) -> tuple[int | None, Floats]:
    no_gains = np.zeros(len(counts.bet_counts))
    if not (rules.insurance and rules.naturals):
        return None, no_gains
    size = counts.shoe.sum()
    gains = [
        insurance_value(counts.shoe_at(true_count)[TEN - 1] / (size - 1))
        for true_count in counts.true_counts
    ]
    threshold = counts.index(np.array(gains), counts.centred_tags[ACE - 1], 1, charted=False)
    if not threshold or not threshold.rising:
        return None, no_gains
    return threshold.at, threshold.gains * counts.shoe[ACE - 1] / size
