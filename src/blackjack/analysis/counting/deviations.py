"""Index plays: the counts at which a counter deviates from the chart."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from blackjack.analysis.charts.chart import (
    CODES,
    PAIRS,
    SOFT,
    Cell,
    CellChart,
    Spot,
    legal_action_for,
)
from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    open_moves,
)
from blackjack.engine.cards import ACE, TEN, Card, value_name
from blackjack.engine.events import View
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules, has_insurance

QUESTIONS = (SURRENDER, SPLIT, DOUBLE, STAND)
"""The yes-or-no decisions for a hand, in order. Each has its own index. No to all is a hit."""


@dataclass(frozen=True)
class Play:
    """An index play for one hand and upcard: `action` from the count `index` up, else `below`.

    `worth` is the expected value that the play adds per round. It assumes a flat bet of 1, or the
    bet ramp that was used to rank the plays.
    """

    table: str
    hand: str
    upcard: str
    action: Action
    index: int
    below: Action
    worth: float


@dataclass(frozen=True)
class Indices:
    """A counting system's index plays, most valuable first, and measures of the system's quality.

    `insurance` is the count to insure from, or None if never. `effects_of_removal` is the change in
    a round's expected value when one card of each value is taken out of one deck.
    """

    insurance: int | None
    insurance_worth: float
    betting_correlation: float
    plays: tuple[Play, ...]
    insurance_correlation: float = 0.0
    playing_efficiency: float = 0.0
    effects_of_removal: dict[str, float] = field(default_factory=dict, hash=False)


NO_INDICES = Indices(None, 0.0, 0.0, ())


class Index(NamedTuple):
    """An index play as shown to a learner: `action` from the count `at` up, else the move `below`.

    `cell` is the hand and upcard, or None for insurance. `first` lists moves, such as surrender,
    that override this play whenever they are legal and the count or the chart calls for them.
    """

    cell: Cell | None
    action: Action
    at: int
    below: Action
    first: tuple[Action, ...] = ()
    worth: float = 0


def cell_of(play: Play) -> Cell:
    hand = Card.parse(play.hand).card_value if play.table == PAIRS else int(play.hand)
    return Cell(play.table, hand, Card.parse(play.upcard).card_value)


def question_of(play: Play) -> Action:
    return next(move for move in QUESTIONS if move in (play.action, play.below))


@dataclass(frozen=True)
class Deviations:
    """A counter's playing strategy: a chart, overridden by index plays except in `fixed_cells`."""

    chart: CellChart
    indices: Indices
    fixed_cells: frozenset[Cell] = frozenset()

    def decide(self, view: View, count: int) -> Action:
        if INSURE in view.legal_actions:
            index = self.indices.insurance
            return INSURE if index is not None and count >= index else DECLINE
        return legal_action_for(self.move(Spot.of(view), count), view)

    def move(self, spot: Spot, count: int) -> Action:
        if spot.is_doubled or spot.is_free or spot.hands:
            return self.chart.move(spot)
        charted = CODES[self.chart.code(self.chart.cell(spot))]
        if SPLIT in charted:  # if it is not split after all, it plays as its total
            total = CODES[self.chart.code(self.chart.cell(spot._replace(pair=0)))]
            charted += tuple(move for move in total if move is not SURRENDER)
        for move, play in zip(QUESTIONS, self.plays_for(spot), strict=True):
            if play:
                wanted = move is (play.action if count >= play.index else play.below)
            else:
                wanted = move in charted
            if wanted and move in spot.moves:
                return move
        return HIT if HIT in spot.moves else STAND

    def plays_for(self, spot: Spot) -> list[Play | None]:
        """A hand's four index plays: [surrender, split, double, stand]. None means no index.

        A pair that lacks an index uses the one for its total, so 5,5 doubles as hard 10 does. But a
        pair that the chart splits never uses its total's surrender index.
        """
        cell = self.chart.cell(spot)
        # Near a Charlie or a bonus, or with nothing to lose, the total's index does not apply.
        is_special = spot.is_free or (cell.is_finer and self.chart.differs(cell))
        if is_special or cell in self.fixed_cells:
            return [None] * len(QUESTIONS)
        is_split = SPLIT in CODES[self.chart.code(cell)]
        cell = cell.general
        plays = []
        for question in QUESTIONS:
            play = self._plays.get((cell, question))
            if not play and not (question is SURRENDER and is_split):
                play = self._plays.get((cell.as_total, question))
            plays.append(play)
        return plays

    def listed(self, rules: Rules) -> list[Index]:
        """Each index that changes a move at this table, the most valuable first."""
        listed = [index for play in self.indices.plays if (index := self._as_played(play, rules))]
        if self.indices.insurance is not None and has_insurance(rules):
            at, worth = self.indices.insurance, self.indices.insurance_worth
            listed.insert(0, Index(None, INSURE, at, DECLINE, worth=worth))
        return sorted(listed, key=lambda index: -index.worth)

    def deciding(self, view: View, *moves: Action) -> Index | None:
        """The index, if any, that decides whether this hand makes one of the `moves`."""
        if INSURE in view.legal_actions:
            return next((index for index in self.listed(view.rules) if not index.cell), None)
        asked = next((question for question in QUESTIONS if question in moves), None)
        play = self.plays_for(Spot.of(view))[QUESTIONS.index(asked)] if asked else None
        return self._as_played(play, view.rules) if play else None

    def _as_played(self, play: Play, rules: Rules) -> Index | None:
        """An index play in its display form, or None if other indices cancel its effect."""
        cell = cell_of(play)
        spot = first_hand(cell, rules)
        earlier = QUESTIONS[: QUESTIONS.index(question_of(play))]
        asked = spot._replace(moves=[move for move in spot.moves if move not in earlier])
        action, below = self.move(asked, play.index), self.move(asked, play.index - 1)
        if action is below:
            return None
        counts = [other.index for other in self.plays_for(spot) if other]
        made = {self.move(spot, count - under) for count in counts for under in (0, 1)}
        first = tuple(move for move in earlier if move in made)
        return Index(cell, action, play.index, below, first, play.worth)

    @cached_property
    def _plays(self) -> dict[tuple[Cell, Action], Play]:
        return {(cell_of(play), question_of(play)): play for play in self.indices.plays}


def first_hand(cell: Cell, rules: Rules) -> Spot:
    """A two-card hand for a chart cell. A total that no two cards make can only hit or stand."""
    total = cell.as_total
    spot = Spot(total.hand, total.table == SOFT, 2, cell.upcard, (STAND, HIT))
    if cell.table == PAIRS:
        values = cell.hand, cell.hand
    elif spot.soft:
        values = ACE, cell.hand - TEN - ACE
    else:
        values = max(cell.hand - TEN, 2), min(cell.hand - 2, TEN)
    if not all(ACE <= value <= TEN for value in values):
        return spot
    hand = Hand([Card.parse(value_name(value)) for value in values])
    moves = open_moves(rules, hand, cell.upcard) or spot.moves
    if cell.table == PAIRS and SPLIT in moves:
        return spot._replace(moves=moves, pair=cell.hand)
    return spot._replace(moves=[move for move in moves if move is not SPLIT])
