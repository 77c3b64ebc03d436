"""Simplifies basic strategy into a few rules of thumb that lose almost nothing.

Each chart row starts with its own rule: one move against a range of upcards, and another against
the rest. Rules are then merged, two at a time, for as long as the added cost is tiny.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from blackjack.analysis.charts.best import chart_values, solve
from blackjack.analysis.charts.chart import (
    CODES,
    HARD,
    PAIRS,
    ROWS,
    SOFT,
    Cell,
    CellChart,
    code_of,
    fallback,
)
from blackjack.analysis.solver.sets import Floats
from blackjack.engine.actions import DOUBLE, SURRENDER
from blackjack.engine.rules import Rules, without_stakes
from blackjack.training.coach.hands import Candidate, candidates
from blackjack.training.coach.rules_of_thumb import AS_TOTAL, Thumb, played_on, surrenders

_COST_OF_A_RULE = 1.2e-4
"""An extra rule is kept only if it saves this share of the bet."""
_COST_OF_A_SECOND_MOVE, _COST_OF_A_THIRD_MOVE = 1e-5, 5e-5
_MOST_HIT_APART = 3
_WHOLE_BET = 1
_TIE_BREAK = 1e-9
"""The cost of any cell that is not as the chart has it, so that ties go to the chart."""


class ShortList(NamedTuple):
    """A simplified strategy: rules of thumb, and the `chart` they give if exceptions are ignored.

    `cost` is how much more that chart loses per round than the best chart does, in bets.
    """

    thumbs: tuple[Thumb, ...]
    surrenders: tuple[Cell, ...]
    chart: CellChart
    cost: float


def short_list(rules: Rules) -> ShortList:
    return _short_list(without_stakes(rules))


@lru_cache(maxsize=4)
def _short_list(rules: Rules) -> ShortList:
    solution = solve(rules)
    best = solution.chart
    tables = (HARD, SOFT, PAIRS) if rules.split_hands > 1 else (HARD, SOFT)
    thumbs = [thumb for table in tables for thumb in _Table(rules, best, table).thumbs()]
    given_up = [cell for cell in surrenders(best) if cell.table in tables]

    codes: dict[Cell, str] = {}
    for thumb in thumbs:
        for cell in (Cell(thumb.table, hand, up) for hand in thumb.hands for up in best.columns):
            codes[cell] = thumb.code_against(cell.upcard)
    for cell in (Cell(PAIRS, hand, up) for hand in ROWS[PAIRS] for up in best.columns):
        if codes.get(cell, AS_TOTAL) == AS_TOTAL:
            codes[cell] = codes.get(cell.as_total, "H")
    for cell in given_up:
        codes[cell] = code_of(SURRENDER, fallback(codes[cell]))
    chart = CellChart(codes)
    cost = solution.quick_value.chart_ev - float(chart_values(chart, solution.table).sum())
    return ShortList(tuple(thumbs), tuple(given_up), chart, cost)


class _Table:
    """Fits rules of thumb to the hard, soft or pairs table, ignoring surrender."""

    def __init__(self, rules: Rules, best: CellChart, table: str) -> None:
        self._best = best
        self._table = table
        self._hands = candidates(rules)
        self._columns = best.columns
        places = range(len(best.columns))
        self._runs = np.array(
            [
                [first <= at <= last for at in places]
                for first in places
                for last in places[first:][::-1]
            ]
        )
        cells = {hand: [Cell(table, hand, up) for up in self._columns] for hand in ROWS[table]}
        used = {self._charted(cell) for row in cells.values() for cell in row}
        self._fits: dict[tuple[int, ...], tuple[float, Thumb]] = {}
        self._codes = [AS_TOTAL, "P"] if table == PAIRS else sorted(used)
        self._losses = {
            hand: np.array([[self._loss(cell, code) for code in self._codes] for cell in row])
            for hand, row in cells.items()
        }

    def thumbs(self) -> list[Thumb]:
        groups: list[tuple[int, ...]] = [(hand,) for hand in ROWS[self._table]]
        while len(groups) > 1:
            # Any pairs may share a rule, but totals only with their neighbours.
            ways = combinations(groups, 2) if self._table == PAIRS else pairwise(groups)
            one, other = min(ways, key=lambda way: self._cost_of_joining(*way))
            if self._cost_of_joining(one, other) > _COST_OF_A_RULE:
                break
            groups[groups.index(one)] = tuple(sorted(one + other, key=ROWS[self._table].index))
            groups.remove(other)
        return [self._with_exceptions(self._fit(group)[1]) for group in groups]

    def _cost_of_joining(self, one: tuple[int, ...], other: tuple[int, ...]) -> float:
        return self._fit(one + other)[0] - self._fit(one)[0] - self._fit(other)[0]

    def _fit(self, hands: tuple[int, ...]) -> tuple[float, Thumb]:
        """Return (expected loss, rule) for the best rule of thumb for the chart rows `hands`."""
        if hands not in self._fits:
            losses: Floats = np.sum([self._losses[hand] for hand in hands], axis=0)
            apart = range(_MOST_HIT_APART + 1 if "H" in self._codes else 1)
            fits = [self._fit_first(hands, losses, len(self._columns) - last) for last in apart]
            self._fits[hands] = min(fits, key=itemgetter(0))
        return self._fits[hands]

    def _fit_first(self, hands: tuple[int, ...], losses: Floats, first: int) -> tuple[float, Thumb]:
        """Return (loss, rule) for the best rule that hits from chart column index `first` on."""
        runs = self._runs[:, :first]
        inside, outside = runs @ losses[:first], ~runs @ losses[:first]
        costs = inside.min(axis=1) + outside.min(axis=1) + _COST_OF_A_SECOND_MOVE * ~runs.all(1)
        if first < len(self._columns):
            costs += losses[first:, self._codes.index("H")].sum() + _COST_OF_A_THIRD_MOVE
        run = int(costs.argmin())
        code, otherwise = (self._codes[side[run].argmin()] for side in (inside, outside))
        upcards = tuple(np.array(self._columns[:first])[runs[run]].tolist())
        if len(upcards) == first:
            otherwise = code
        return float(costs[run]), Thumb(
            self._table, hands, code, upcards, otherwise, self._columns[first:]
        )

    def _with_exceptions(self, thumb: Thumb) -> Thumb:
        exceptions = []
        for cell in (Cell(self._table, hand, up) for hand in thumb.hands for up in self._columns):
            ruled = thumb.code_against(cell.upcard)
            if self._charted(cell) != ruled:
                exceptions.append((cell, self._charted(cell)))
        return thumb._replace(exceptions=tuple(exceptions))

    def _charted(self, cell: Cell) -> str:
        code = played_on(self._best.code(cell))
        is_as_total = cell.table == PAIRS and code == played_on(self._best.code(cell.as_total))
        return AS_TOTAL if is_as_total else code

    def _loss(self, cell: Cell, code: str) -> float:
        if code == self._charted(cell):
            return 0
        hands = self._hands.get(cell, ())
        if DOUBLE in CODES.get(code, ()) and not any(DOUBLE in hand.ev for hand in hands):
            return _WHOLE_BET  # it would lose nothing, but would teach a move that is not allowed
        if code == AS_TOTAL:
            code = played_on(self._best.code(cell.as_total))
        charted = played_on(self._best.code(cell))
        return _TIE_BREAK + max(_expected_value(hands, charted) - _expected_value(hands, code), 0)


def _expected_value(hands: Sequence[Candidate], code: str) -> float:
    total = 0.0
    for hand in hands:
        move = next((move for move in CODES[code] if move in hand.ev), None)
        total += hand.chance * (hand.ev[move] if move else 0)
    return total
