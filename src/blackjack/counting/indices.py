"""Working out a count's indices from the solver's values.

The solver values every play in shoes that are made up to have each of several true counts. The
gains are then weighted by how often each count comes up, and an index is the count from which they
add up most.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.charts.best import RARE, chart_value, solve, weights
from blackjack.charts.chart import CODES, HARD, PAIRS, ROWS, SOFT, Cell, CellChart, Spot
from blackjack.charts.moves import layout_of, moves_of
from blackjack.counting.deviations import QUESTIONS, Deviations, Indices, Play
from blackjack.counting.frequencies import Frequencies
from blackjack.counting.systems import System
from blackjack.engine.actions import DOUBLE, HIT, MOVES, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE, TEN, VALUES, value_name
from blackjack.engine.deck import full_shoe
from blackjack.engine.rules import Rules
from blackjack.solver import hands, kernels
from blackjack.solver.column import Column
from blackjack.solver.hands import CARDS, HELD, OPENING_HANDS, Floats
from blackjack.solver.values import column_of, columns, insurance_value

Question = tuple[Cell, Action]
_frequencies = lru_cache(maxsize=2)(Frequencies)


class _Faced(NamedTuple):
    """A question in one shoe: how often it comes up, and on average what a yes gains, the
    centred tags of the cards on the table added up, and how many they are."""

    chance: float
    gain: float
    tags_out: float
    cards: float


def work_out_indices(rules: Rules, system: System) -> Indices:
    parts = [indices_against(rules, system, upcard) for upcard in VALUES]
    plays = sorted((play for part in parts for play in part.plays), key=lambda p: -p.worth)
    correlation = betting_correlation(rules, _frequencies(rules, system).centred_tags)
    return replace(parts[0], betting_correlation=correlation, plays=tuple(plays))


@lru_cache(maxsize=TEN)
def indices_against(rules: Rules, system: System, upcard: int) -> Indices:
    """Insurance, and the plays against one upcard: all that a coach needs for one choice."""
    chart, counts = solve(rules).chart, _frequencies(rules, system)
    tags_out = HELD @ counts.centred_tags + counts.centred_tags[upcard - 1]
    curves: dict[Question, list[_Faced]] = defaultdict(list)
    for true_count in counts.true_counts:
        chance, column = column_of(rules, upcard, counts.shoe_at(true_count))
        for question, met, weight, gain in _gains(column, chart):
            means = np.array([gain, tags_out[met], CARDS[met] + 1]) @ weight / weight.sum()
            curves[question].append(_Faced(chance * float(weight.sum()), *means.tolist()))

    found = Indices(*_insurance(rules, counts), betting_correlation=math.nan, plays=())
    for move in reversed(QUESTIONS):  # what is done instead of a move depends on the later ones
        so_far = Deviations(chart, found)
        plays = [
            _play(cell, move, so_far, counts, curve)
            for (cell, asked), curve in curves.items()
            if asked is move and len(curve) == len(counts.true_counts)
        ]
        found = replace(found, plays=(*found.plays, *filter(None, plays)))
    return found


def _gains(
    column: Column, chart: CellChart
) -> Iterator[tuple[Question, list[int], Floats, Floats]]:
    """For each question: the hands that face it, how often, and what a yes gains for each."""
    tables, upcard, best = column.tables, column.upcard, column.best
    charted = moves_of(chart, column)
    weight = weights(charted, column)
    hit_or_stand = np.where(tables.stops | (CARDS < 2), 0, weight)
    asked: dict[Question, dict[int, float]] = defaultdict(dict)
    for index, hand in enumerate(OPENING_HANDS.tolist()):
        spot = layout_of(column).openings[index]
        first = charted.first[index]
        if first not in (HIT, STAND):
            hit_or_stand[hand] *= RARE
        if not spot.moves or not weight[hand]:
            continue
        worth = column.options(index, best, None)
        for move in (SURRENDER, SPLIT, DOUBLE):
            if move in worth and not (move is DOUBLE and first is SPLIT):
                cell = chart.cell(spot).as_total if move is DOUBLE else chart.cell(spot)
                asked[cell, move][hand] = worth.pop(move) - max(worth.values())
    for question, gains in asked.items():
        yield question, list(gains), weight[list(gains)], np.array(list(gains.values()))

    for table in (HARD, SOFT):
        for score in ROWS[table]:
            cell = Cell(table, score, upcard)
            facing = (score == hands.SCORE) & ((table == SOFT) == hands.SOFT) & (hit_or_stand > 0)
            for cards in range(3, tables.rules.charlie):
                if chart.differs(cell._replace(cards=cards)):
                    facing &= cards != CARDS
            if met := np.flatnonzero(facing).tolist():
                gain = best[kernels.STAND, met] - best[kernels.HIT, met]
                yield (cell, STAND), met, hit_or_stand[met], gain


def _play(
    cell: Cell, move: Action, so_far: Deviations, counts: Frequencies, curve: list[_Faced]
) -> Play | None:
    level = curve[len(curve) // 2]
    charted = move in CODES[so_far.chart.code(cell)]
    gains = np.array([faced.gain for faced in curve])
    found = counts.index(gains, level.tags_out, level.cards, charted=charted)
    if not found or cell.hand not in ROWS[cell.table]:
        return None
    index, rising = found.at, found.rising
    worth = found.worth * level.chance
    total = cell.as_total
    later = QUESTIONS[QUESTIONS.index(move) + 1 :]
    others = [m for m in MOVES if m is HIT or (m in later and (m != SPLIT or cell.table == PAIRS))]
    pair = cell.hand if cell.table == PAIRS else 0
    spot = Spot(total.hand, total.table == SOFT, 2, cell.upcard, others, pair)
    other = so_far.move(spot, index - 1 if rising else index)
    action, below = (move, other) if rising else (other, move)
    return Play(cell.table, cell.hand_name, value_name(cell.upcard), action, index, below, worth)


def _insurance(rules: Rules, counts: Frequencies) -> tuple[int | None, float]:
    if not (rules.insurance and rules.naturals):
        return None, 0.0
    size = counts.shoe.sum()
    gains = [
        insurance_value(counts.shoe_at(true_count)[TEN - 1] / (size - 1))
        for true_count in counts.true_counts
    ]
    found = counts.index(np.array(gains), counts.centred_tags[ACE - 1], 1, charted=False)
    if not found or not found.rising:
        return None, 0.0
    return found.at, float(found.worth * counts.shoe[ACE - 1] / size)


def betting_correlation(rules: Rules, tags: Floats) -> float:
    """How closely the tags follow what taking out each card does to the chart's value.

    As in published figures, the cards are taken from a single deck.
    """
    rules = rules.replace(decks=1)
    chart, deck = solve(rules).chart, np.array(full_shoe(1), float)
    effects = [chart_value(chart, list(columns(rules, deck - one))) for one in np.eye(TEN)]
    covariance = np.cov(tags, effects, aweights=deck)
    return float(covariance[0, 1] / math.sqrt(covariance[0, 0] * covariance[1, 1]))
