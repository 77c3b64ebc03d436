"""A strategy chart: one code for each hand against each upcard."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from blackjack.engine.actions import DECLINE, DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE, TEN, value_name
from blackjack.engine.events import View
from blackjack.engine.hand import TWENTY_ONE, Hand, best_score
from blackjack.errors import InputError, expect

HARD, SOFT, PAIRS = "hard", "soft", "pairs"
UPCARDS = (*range(2, TEN + 1), ACE)
"""In the order of a chart's columns."""
ROWS: Mapping[str, tuple[int, ...]] = {
    HARD: tuple(range(5, TWENTY_ONE + 1)),
    SOFT: tuple(range(13, TWENTY_ONE + 1)),
    PAIRS: UPCARDS,
}
CODES: Mapping[str, tuple[Action, ...]] = {
    "H": (HIT,),
    "S": (STAND,),
    "P": (SPLIT,),
    "Dh": (DOUBLE, HIT),
    "Ds": (DOUBLE, STAND),
    "Rh": (SURRENDER, HIT),
    "Rs": (SURRENDER, STAND),
    "Rp": (SURRENDER, SPLIT),
}
"""Each code's moves: the first of them that is legal is played."""
_CODE_OF = {moves: code for code, moves in CODES.items()}


def code_of(*moves: Action) -> str:
    return _CODE_OF[moves]


def fallback(code: str) -> Action:
    """What a code plays where it may not double or surrender."""
    return CODES[code][-1]


class Cell(NamedTuple):
    """A place in a chart. `hand` is a total, or a pair's card value. A cell with `cards` is for
    hands of just so many cards, where there is a Charlie."""

    table: str
    hand: int
    upcard: int
    cards: int = 0

    @property
    def hand_name(self) -> str:
        return value_name(self.hand) if self.table == PAIRS else str(self.hand)

    @property
    def row_name(self) -> str:
        if self.table == PAIRS:
            return f"{self.hand_name},{self.hand_name}"
        if self.cards:
            return f"{self.table} {self.hand} ({self.cards} cards)"
        return f"{self.table} {self.hand}"

    @property
    def any_size(self) -> "Cell":
        """The same total's cell for hands of any number of cards."""
        return Cell(self.table, self.hand, self.upcard)

    @property
    def as_total(self) -> "Cell":
        """Where a pair that is not split is found."""
        if self.table != PAIRS:
            return self
        score, soft = best_score(2 * self.hand, self.hand == ACE)
        return Cell(SOFT if soft else HARD, score, self.upcard)

    def against(self, upcard: int) -> "Cell":
        """The cell of the same row in another column."""
        return Cell(self.table, self.hand, upcard, self.cards)

    def __str__(self) -> str:
        return f"{self.row_name} against {value_name(self.upcard)}"


class Spot(NamedTuple):
    """A choice, as a chart sees it. `pair` is the value of the cards if they may be split."""

    score: int
    soft: bool
    cards: int
    upcard: int
    moves: Collection[Action]
    pair: int = 0

    @classmethod
    def of(cls, view: View) -> "Spot":
        return cls.holding(view.hand, view.upcard.card_value, view.moves)

    @classmethod
    def holding(cls, hand: Hand, upcard: int, moves: Collection[Action]) -> "Spot":
        score, soft = hand.total
        pair = hand.cards[0].card_value if SPLIT in moves else 0
        return cls(score, soft, len(hand.cards), upcard, moves, pair)


def legal_action_for(move: Action, view: View) -> Action:
    """The action that leads to `move`: a surrender takes that offer, and all else declines."""
    if DECLINE in view.legal_actions and move not in view.legal_actions:
        return DECLINE
    return move


class Chart(ABC):
    """A strategy chart. Get one from `best_chart` or `read_chart`."""

    @abstractmethod
    def decide(self, view: View) -> Action:
        """The chart's action. It never insures."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """The codes by table, hand and upcard, and under "by_cards" the rows for longer hands."""


@dataclass(frozen=True)
class CellChart(Chart):
    """A chart that can be looked up cell by cell. What it adds to `Chart` is not public."""

    codes: Mapping[Cell, str] = field(repr=False, hash=False)

    def decide(self, view: View) -> Action:
        move = self.move(Spot.of(expect(view, View, "the view")))
        return legal_action_for(move, view)

    def as_dict(self) -> dict[str, Any]:
        tables: dict[str, Any] = {table: {} for table in ROWS}
        for cell in sorted(self.codes, key=_printed_order):
            group = tables
            if cell.cards:
                group = tables.setdefault("by_cards", {}).setdefault(str(cell.cards), {})
            row = group.setdefault(cell.table, {}).setdefault(cell.hand_name, {})
            row[value_name(cell.upcard)] = self.codes[cell]
        return tables

    def rows(self) -> list[Cell]:
        """The first cell of each row."""
        firsts = [cell for cell in self.codes if cell.upcard == UPCARDS[0]]
        return sorted(firsts, key=_printed_order)

    def cell(self, spot: Spot) -> Cell:
        if spot.pair:
            return Cell(PAIRS, spot.pair, spot.upcard)
        cell = Cell(SOFT if spot.soft else HARD, spot.score, spot.upcard, spot.cards)
        return cell if cell in self.codes else cell.any_size

    def code(self, cell: Cell) -> str:
        """A cell's code. Hard 4 and soft 12, which few charts list, hit."""
        return self.codes.get(cell) or self.codes.get(cell.any_size, "H")

    def first_choice(self, cell: Cell) -> Action:
        """What the cell says where every move is allowed."""
        return CODES[self.code(cell)][0]

    def differs(self, cell: Cell) -> bool:
        """Whether a longer hand's cell says otherwise than its total does."""
        return fallback(self.code(cell)) is not fallback(self.code(cell.any_size))

    def move(self, spot: Spot) -> Action:
        for move in CODES[self.code(self.cell(spot))]:
            if move in spot.moves:
                return move
        return STAND


def as_chart(chart: object) -> CellChart:
    if not isinstance(chart, CellChart):
        raise InputError("a chart is what best_chart() gives, or read_chart(...).chart.")
    return chart


def _printed_order(cell: Cell) -> tuple[int, ...]:
    hand = UPCARDS.index(cell.hand) if cell.table == PAIRS else cell.hand
    return cell.cards, list(ROWS).index(cell.table), hand, UPCARDS.index(cell.upcard)
