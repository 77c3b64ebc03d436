"""Working out a count's indices from the solver's values.

The solver values every play in shoes that are tilted toward each true count. A shoe keeps its
full size, because a random part of a shoe deals just as the whole does. The gains are then
weighted by how often each count comes up, and an index is the count from which they add up most.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from blackjack.engine.actions import DOUBLE, HIT, MOVES, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE, DECK_SIZE, TEN, VALUES, value_name
from blackjack.engine.deck import full_shoe
from blackjack.engine.rules import Rules
from blackjack.solver import hands, kernels
from blackjack.solver.column import Column
from blackjack.solver.hands import CARDS, HELD, OPENING_HANDS, Floats, Ints
from blackjack.solver.values import column_of, columns, insurance_value
from blackjack.strategy.basic import RARE, best_chart, chart_value, every_hand
from blackjack.strategy.chart import CODES, HARD, PAIRS, ROWS, SOFT, Cell, Chart, Spot
from blackjack.strategy.counting import System
from blackjack.strategy.deviations import QUESTIONS, Deviations, Indices, Play
from blackjack.strategy.plan import layout_of, plan_of

_TILTS = 13
_WIDEST_TILT = 15  # true count points, for tags the size of Hi-Lo's
_FINE_POINTS = 401
_SEEN_AT_A_CHOICE = 3
_RAREST_COUNTS = 2e-4
"""An index is kept if the count is on each side of it at least this often."""

Question = tuple[Cell, Action]


class _Counts:
    """How often each count comes up at a choice, and how tilted the shoe is when it does."""

    def __init__(self, rules: Rules, system: System) -> None:
        self.shoe = np.array(full_shoe(rules.decks), float)
        size, tags = self.shoe.sum(), np.array(system.tags, float)
        self.lean = tags - tags @ self.shoe / size
        self._variance = float(self.lean**2 @ self.shoe / size)
        spread = _WIDEST_TILT * math.sqrt(self._variance)
        widest = min(spread, 0.8 * DECK_SIZE * self._variance / np.abs(self.lean).max())
        self.tilts = np.linspace(-widest, widest, _TILTS)
        self._fine = np.linspace(-widest, widest, _FINE_POINTS)
        # A table that shuffles early has too few counts to place an index by.
        self._lowest, self._placing = self._tally(rules, system, max(rules.cut_card, size // 2))
        lowest, dealt = self._tally(rules, system, rules.cut_card)
        self._dealt = np.zeros_like(self._placing)
        self._dealt[lowest - self._lowest :][: len(dealt)] = dealt

    def tilted(self, tilt: float) -> Floats:
        return np.asarray(self.shoe * (1 - tilt * self.lean / (DECK_SIZE * self._variance)))

    def after(self, tilt: float, lean: Floats | float, cards: Ints | int) -> Floats:
        """The tilt once some cards, which lean so far in all, are out."""
        size = self.shoe.sum()
        return np.asarray((tilt * size + DECK_SIZE * lean) / (size - cards))

    def index(self, tilts: Floats, gains: Floats, charted: bool) -> tuple[int, bool, float] | None:
        """A move's index, whether the move belongs above it, and its worth over the chart's."""
        fine = np.interp(self._fine, tilts, gains)
        rising = bool(gains[-1] > gains[0])
        below = np.cumsum(self._placing @ fine)
        place = 1 + int(below.argmin() if rising else below.argmax())
        share = self._placing[:place].sum()
        if not _RAREST_COUNTS < share < 1 - _RAREST_COUNTS:
            return None
        by_count = self._dealt @ fine
        taken = by_count[place:] if rising else by_count[:place]
        return self._lowest + place, rising, max(0.0, float(taken.sum() - charted * by_count.sum()))

    def _tally(self, rules: Rules, system: System, cut_card: float) -> tuple[int, Floats]:
        """The lowest count, and the chance of each count from there with each fine tilt."""
        size, step = int(self.shoe.sum()), math.gcd(*system.steps)
        drift = np.array(system.steps) @ self.shoe / size
        counts, tilts, chances = [], [], []
        for seen in range(_SEEN_AT_A_CHOICE, min(int(cut_card) + _SEEN_AT_A_CHOICE, size - 1)):
            mean = seen * drift
            sd = system.scale * math.sqrt(self._variance * seen * (size - seen) / (size - 1))
            tally = step * np.arange((mean - 5 * sd) // step, (mean + 5 * sd) // step + 2)
            chance = np.exp(-0.5 * ((tally - mean) / sd) ** 2)
            running = tally + system.first_step(rules.decks)
            per = (DECK_SIZE, size - seen) if system.balanced else (1, 1)
            counts.append(running * per[0] // (system.scale * per[1]))
            tilts.append((tally - mean) / system.scale * DECK_SIZE / (size - seen))
            chances.append(chance / chance.sum())
        count = np.concatenate(counts).astype(int)
        point = np.interp(np.concatenate(tilts), self._fine, np.arange(_FINE_POINTS)).round()
        joint = np.zeros((count.max() - count.min() + 1, _FINE_POINTS))
        np.add.at(joint, (count - count.min(), point.astype(int)), np.concatenate(chances))
        return int(count.min()), joint / joint.sum()


_counts_for = lru_cache(maxsize=2)(_Counts)


def work_out_indices(rules: Rules, system: System) -> Indices:
    parts = [indices_against(rules, system, upcard) for upcard in VALUES]
    plays = sorted((play for part in parts for play in part.plays), key=lambda p: -p.worth)
    correlation = _betting_correlation(rules, _counts_for(rules, system).lean)
    return replace(parts[0], betting_correlation=correlation, plays=tuple(plays))


@lru_cache(maxsize=TEN)
def indices_against(rules: Rules, system: System, upcard: int) -> Indices:
    """Insurance, and the plays against one upcard: all that a coach needs for one choice."""
    chart, counts = best_chart(rules), _counts_for(rules, system)
    leans = HELD @ counts.lean + counts.lean[upcard - 1]
    curves: dict[Question, list[tuple[float, float]]] = defaultdict(list)
    for tilt in counts.tilts:
        chance, column = column_of(rules, upcard, counts.tilted(tilt))
        tilts = counts.after(tilt, leans, CARDS + 1)
        for question, met, weight, gain in _gains(column, chart):
            point = float(weight @ tilts[met] / weight.sum()), chance * float(weight @ gain)
            curves[question].append(point)

    found = Indices(*_insurance(rules, counts), betting_correlation=math.nan, plays=())
    for move in reversed(QUESTIONS):  # what is done instead of a move depends on the later ones
        so_far = Deviations(chart, found)
        plays = [
            _play(cell, move, so_far, counts, curve)
            for (cell, asked), curve in curves.items()
            if asked is move and len(curve) > 1
        ]
        found = replace(found, plays=(*found.plays, *filter(None, plays)))
    return found


def _gains(column: Column, chart: Chart) -> Iterator[tuple[Question, list[int], Floats, Floats]]:
    """For each question: the hands that face it, how often, and what a yes gains for each."""
    tables, upcard, best = column.tables, column.upcard, column.best
    plan = plan_of(chart, tables, upcard)
    weight = plan.met(column) + RARE * every_hand(column)
    hit_or_stand = np.where(tables.stops | (CARDS < 2), 0, weight)
    asked: dict[Question, dict[int, float]] = defaultdict(dict)
    for index, hand in enumerate(OPENING_HANDS.tolist()):
        spot, first = layout_of(tables).openings[index]._replace(upcard=upcard), plan.first[index]
        if first not in (HIT, STAND):
            hit_or_stand[hand] *= RARE
        if not spot.moves or not weight[hand]:
            continue
        worth = column.options(index, best, None)
        for move in (SURRENDER, SPLIT, DOUBLE):
            if move in worth and not (move is DOUBLE and first is SPLIT):
                cell = chart._cell(spot).as_total if move is DOUBLE else chart._cell(spot)
                asked[cell, move][hand] = worth.pop(move) - max(worth.values())
    for question, gains in asked.items():
        yield question, list(gains), weight[list(gains)], np.array(list(gains.values()))

    for table in (HARD, SOFT):
        for score in ROWS[table]:
            cell = Cell(table, score, upcard)
            facing = (score == hands.SCORE) & ((table == SOFT) == hands.SOFT) & (hit_or_stand > 0)
            for cards in range(3, tables.rules.charlie):
                if chart._differs(cell._replace(cards=cards)):
                    facing &= cards != CARDS
            if met := np.flatnonzero(facing).tolist():
                gain = best[kernels.STAND, met] - best[kernels.HIT, met]
                yield (cell, STAND), met, hit_or_stand[met], gain


def _play(
    cell: Cell, move: Action, so_far: Deviations, counts: _Counts, curve: list[tuple[float, float]]
) -> Play | None:
    tilts, gains = np.array(curve).T
    found = counts.index(tilts, gains, move in CODES[so_far.chart._code(cell)])
    if not found or cell.hand not in ROWS[cell.table]:
        return None
    index, rising, worth = found
    total, later = cell.as_total, QUESTIONS[QUESTIONS.index(move) + 1 :]
    others = [m for m in MOVES if m is HIT or (m in later and (m != SPLIT or cell.table == PAIRS))]
    pair = cell.hand if cell.table == PAIRS else 0
    spot = Spot(total.hand, total.table == SOFT, 2, cell.upcard, others, pair)
    other = so_far.move(spot, index - 1 if rising else index)
    action, below = (move, other) if rising else (other, move)
    return Play(cell.table, cell.hand_name, value_name(cell.upcard), action, index, below, worth)


def _insurance(rules: Rules, counts: _Counts) -> tuple[int | None, float]:
    if not (rules.insurance and rules.naturals):
        return None, 0.0
    shoes, size = np.array([counts.tilted(tilt) for tilt in counts.tilts]), counts.shoe.sum()
    gains = [shoe[ACE - 1] / size * insurance_value(shoe[TEN - 1] / (size - 1)) for shoe in shoes]
    tilts = np.array([counts.after(tilt, counts.lean[ACE - 1], 1) for tilt in counts.tilts])
    found = counts.index(tilts, np.array(gains), charted=False)
    return (found[0], found[2]) if found and found[1] else (None, 0.0)


def _betting_correlation(rules: Rules, lean: Floats) -> float:
    """How closely the tags follow what taking out each card does to the chart's value.

    As in published figures, the cards are taken from a single deck.
    """
    rules = rules.replace(decks=1)
    chart, deck = best_chart(rules), np.array(full_shoe(1), float)
    effects = [chart_value(chart, list(columns(rules, deck - one))) for one in np.eye(TEN)]
    covariance = np.cov(lean, effects, aweights=deck)
    return float(covariance[0, 1] / math.sqrt(covariance[0, 0] * covariance[1, 1]))
