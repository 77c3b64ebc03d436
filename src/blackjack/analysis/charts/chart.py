"""A strategy chart: a move code, such as "Dh", for each hand against what the dealer shows."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from blackjack.engine.actions import DECLINE, DOUBLE, HIT, SPLIT, STAND, SURRENDER, SWITCH, Action
from blackjack.engine.cards import ACE, value_name
from blackjack.engine.columns import (
    EVERY_COLUMN,
    UPCARDS,
    column_for,
    column_in_words,
    column_name,
    columns_of,
)
from blackjack.engine.events import View, house_shown
from blackjack.engine.graph import Graph
from blackjack.engine.hand import TWENTY_ONE, best_score, copy_of, switch_cards
from blackjack.engine.rules import Rules
from blackjack.engine.state import IN_SPADES, LONGEST, MIXED, SUITED, HandState, is_natural
from blackjack.errors import InputError, expect
from blackjack.report.parts import Table

HARD, SOFT, PAIRS = "hard", "soft", "pairs"
DOUBLED_HARD, DOUBLED_SOFT = "doubled hard", "doubled soft"
FREE_HARD, FREE_SOFT = "free hard", "free soft"
"""For a hand that has only a free stake."""
SWITCHES, NATURALS = "switch", "blackjack"
"""The tables for a switch, which is decided by points and not codes. A blackjack has its own."""
TABLES = (HARD, SOFT, PAIRS, DOUBLED_HARD, DOUBLED_SOFT, FREE_HARD, FREE_SOFT, SWITCHES, NATURALS)
TOWARDS = {MIXED: "mixed", SUITED: "suited", IN_SPADES: "spade"}
"""The suits of two cards that may make a bonus, as a row's name has them."""
ROWS: Mapping[str, tuple[int, ...]] = {
    HARD: tuple(range(5, TWENTY_ONE + 1)),
    SOFT: tuple(range(13, TWENTY_ONE + 1)),
    PAIRS: UPCARDS,
}
"""The rows that every chart has. Some rules need more."""
CODES: Mapping[str, tuple[Action, ...]] = {
    "H": (HIT,),
    "S": (STAND,),
    "P": (SPLIT,),
    "Dh": (DOUBLE, HIT),
    "Ds": (DOUBLE, STAND),
    "Dr": (DOUBLE, SURRENDER),
    "Rh": (SURRENDER, HIT),
    "Rs": (SURRENDER, STAND),
    "Rp": (SURRENDER, SPLIT),
}
"""Each code's moves: the first of them that is legal is played."""
COLOURS = {"H": "#e8e8e8", "S": "#f5d76e", "P": "#8fd99a", "D": "#8ec5f5", "R": "#f5a3a3"}
"""The colour for a code's first letter. All are light, for black text on a screen or on paper."""
HIGH_ACE = 11
_CODE_OF = {moves: code for code, moves in CODES.items()}


def code_of(*moves: Action) -> str:
    return _CODE_OF[moves]


def fallback(code: str) -> Action:
    """The move that a chart code plays if it may not double or surrender: a hit for "Dh"."""
    return CODES[code][-1]


class Cell(NamedTuple):
    """A place in a strategy chart. `hand` is a total or a pair's card value, `upcard` the column.

    A "finer" cell covers only some hands of its total. With `cards` set, it is for hands of that
    many cards, which matters where long hands pay a bonus. With `towards` set, it is for two cards
    that could become a 6-7-8 or 7-7-7 bonus, and whose suits are "mixed", "suited" or "spades".
    """

    table: str
    hand: int
    upcard: int
    cards: int = 0
    towards: str = ""

    @property
    def is_finer(self) -> bool:
        return bool(self.cards or self.towards)

    @property
    def is_doubled(self) -> bool:
        return self.table in (DOUBLED_HARD, DOUBLED_SOFT)

    @property
    def is_free(self) -> bool:
        return self.table in (FREE_HARD, FREE_SOFT)

    @property
    def paid(self) -> "Cell":
        """This cell, moved from a table for free-bet hands to the ordinary hard or soft table."""
        return self._replace(table=self.table.removeprefix("free ")) if self.is_free else self

    @property
    def hand_name(self) -> str:
        return value_name(self.hand) if self.table == PAIRS else str(self.hand)

    @property
    def row_name(self) -> str:
        if self.table == PAIRS:
            return f"{self.hand_name},{self.hand_name}{self.only_for}"
        if self.table in (SWITCHES, NATURALS):
            return "two hands" if self.table == SWITCHES else NATURALS
        return f"{self.table} {self.hand}{self.only_for}"

    @property
    def only_for(self) -> str:
        """The suffix, such as " (4 cards)", for a row that covers only some hands of its total."""
        if self.cards:
            return f" ({self.cards}{'+' * (self.cards == LONGEST)} cards)"
        return f" ({TOWARDS[self.towards]} bonus cards)" if self.towards else ""

    @property
    def general(self) -> "Cell":
        """This cell without any restriction to a number of cards or to bonus cards."""
        return Cell(self.table, self.hand, self.upcard)

    @property
    def as_total(self) -> "Cell":
        """The cell for a pair played as its total. Any other cell is returned as it is."""
        if self.table != PAIRS:
            return self
        score, soft = best_score(2 * self.hand, self.hand == ACE)
        return Cell(SOFT if soft else HARD, score, self.upcard)

    def against(self, upcard: int) -> "Cell":
        """The cell of the same row in another column."""
        return Cell(self.table, self.hand, upcard, self.cards, self.towards)

    def __str__(self) -> str:
        return f"{self.row_name} against {column_in_words(self.upcard)}"


class Spot(NamedTuple):
    """A playing decision, reduced to what a chart lookup needs.

    `pair` is the cards' value if they may be split, or else 0. When deciding a switch, `hands` has
    four chart cells: those of the two hands as dealt, then those of the two hands if switched.
    """

    score: int
    soft: bool
    cards: int
    upcard: int
    moves: Collection[Action]
    pair: int = 0
    is_doubled: bool = False
    towards: str = ""
    is_free: bool = False
    hands: tuple[Cell, ...] = ()

    @classmethod
    def of(cls, view: View) -> "Spot":
        rules, column = view.rules, column_for(view.rules, house_shown(view))
        if not view.other_hand:
            return cls.holding(HandState.of(rules, view.hand), column, view.moves)
        switched = copy_of(view.hand), copy_of(view.other_hand)
        switch_cards(*switched)
        hands = view.hand, view.other_hand, *switched
        rows = [points_row(rules, HandState.of(rules, hand)) for hand in hands]
        return cls.switching(rows, column)

    @classmethod
    def switching(cls, rows: Sequence[Cell], upcard: int) -> "Spot":
        hands = tuple(row.against(upcard) for row in rows)
        return cls(0, False, 2, upcard, (SWITCH, DECLINE), hands=hands)

    @classmethod
    def holding(cls, hand: HandState, upcard: int, moves: Collection[Action]) -> "Spot":
        pair, is_doubled = hand.pair if SPLIT in moves else 0, hand.doubles > 0
        kind = is_doubled, hand.towards, not hand.own_stake
        return cls(hand.score, hand.soft, hand.cards, upcard, moves, pair, *kind)

    @property
    def cell(self) -> Cell:
        """The most specific chart cell that could apply to this decision."""
        if self.hands:
            return Cell(SWITCHES, 2, self.upcard)
        if self.is_doubled:
            return Cell(DOUBLED_SOFT if self.soft else DOUBLED_HARD, self.score, self.upcard)
        if self.pair:
            return Cell(PAIRS, self.pair, self.upcard, 0, self.towards)
        cards = min(self.cards, LONGEST) if self.cards > 2 else 0
        hard, soft = (FREE_HARD, FREE_SOFT) if self.is_free else (HARD, SOFT)
        return Cell(soft if self.soft else hard, self.score, self.upcard, cards, self.towards)


def points_row(rules: Rules, hand: HandState) -> Cell:
    """A two-card hand's row in the table of hand ratings that decides whether to switch."""
    if is_natural(rules, hand):
        return Cell(NATURALS, TWENTY_ONE, 0)
    return (
        Cell(PAIRS, hand.pair, 0) if hand.pair else Cell(SOFT if hand.soft else HARD, hand.score, 0)
    )


def legal_action_for(move: Action, view: View) -> Action:
    """Return `move`, or `DECLINE` if another offer, such as insurance, must be refused first."""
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
        """The move codes, as {table: {hand: {upcard: code}}}. Rows for a number of cards are under
        "by_cards", for bonus cards under "by_bonus", and Switch ratings under "switch_points"."""


@dataclass(frozen=True)
class CellChart(Chart):
    """A `Chart` stored as a move code for each `Cell`. Only the methods of `Chart` are public.

    `long_doubles` is whether hands of three cards or more may double. At Switch, `points` has each
    two-card hand's EV for a bet of 100. The player switches if that raises the two hands' sum.
    """

    codes: Mapping[Cell, str] = field(repr=False, hash=False)
    long_doubles: bool = field(default=False, repr=False)
    points: Mapping[Cell, int] = field(default_factory=dict, repr=False, hash=False)

    @cached_property
    def columns(self) -> tuple[int, ...]:
        used = {cell.upcard for cell in self.codes}
        return tuple(column for column in EVERY_COLUMN if column in used)

    def decide(self, view: View) -> Action:
        self._check_columns(expect(view, View, "the view").rules)
        return legal_action_for(self.move(Spot.of(view)), view)

    def as_dict(self) -> dict[str, Any]:
        tables: dict[str, Any] = {table: {} for table in ROWS}
        for cell in sorted(self.codes, key=_printed_order):
            group = tables
            if cell.cards:
                group = tables.setdefault("by_cards", {}).setdefault(str(cell.cards), {})
            elif cell.towards:
                group = tables.setdefault("by_bonus", {}).setdefault(cell.towards, {})
            row = group.setdefault(cell.table, {}).setdefault(cell.hand_name, {})
            row[column_name(cell.upcard)] = self.codes[cell]
        for cell in sorted(self.points, key=_printed_order):
            table = tables.setdefault("switch_points", {}).setdefault(cell.table, {})
            table.setdefault(cell.hand_name, {})[column_name(cell.upcard)] = self.points[cell]
        return tables

    def _repr_html_(self) -> str:
        from blackjack.report.html import as_html  # only a notebook needs it

        tables = []
        for cells in filter(None, (self.codes, self.points)):
            rows = [
                [row.row_name, *(str(cells[row.against(column)]) for column in self.columns)]
                for row in rows_of(cells)
            ]
            title = "Points" if cells is self.points else "Hand"
            tables.append(Table([title, *map(column_name, self.columns)], rows, COLOURS))
        return as_html(tables)

    def rows(self) -> list[Cell]:
        """The chart's rows in printed order, each represented by its first cell."""
        return rows_of(self.codes)

    def at(self, graph: Graph) -> "CellChart":
        """A copy adapted to `graph.rules`, dropping rows by number of cards if they don't apply."""
        self._check_columns(graph.rules)
        codes = {
            cell: code
            for cell, code in self.codes.items()
            if graph.depends_on_size or not cell.cards
        }
        longer = [node for node in graph.hands if node.state.cards > 2 and not node.state.doubles]
        return replace(self, codes=codes, long_doubles=any(node.double for node in longer))

    def cell(self, spot: Spot) -> Cell:
        cell = spot.cell
        return cell if cell in self.codes else cell.general

    def code(self, cell: Cell) -> str:
        """A cell's move code, such as "Dh".

        If the chart has no row for the cell, a hand on a free bet uses the ordinary row, and a
        doubled hand stands. Any other hand hits, such as hard 4 or soft 12, which few charts list.
        """
        if code := self.codes.get(cell) or self.codes.get(cell.general):
            return code
        if cell.is_free:
            return self.code(cell.paid)
        return "S" if cell.is_doubled else "H"

    def as_played(self, code: str, cell: Cell) -> str:
        """`code`, less any double or surrender that the cell's number of cards rules out."""
        can_double = self.long_doubles and DOUBLE in CODES[code]
        return code_of(fallback(code)) if cell.cards and not can_double else code

    def first_choice(self, cell: Cell) -> Action:
        """The cell's move when every move is allowed."""
        return CODES[self.code(cell)][0]

    def differs(self, cell: Cell) -> bool:
        """Whether a cell limited to a number of cards, or to bonus cards, has a different first
        move from the ordinary cell for the same total or pair."""
        own, general = (self.as_played(self.code(each), cell) for each in (cell, cell.general))
        return CODES[own][0] is not CODES[general][0]

    def move(self, spot: Spot) -> Action:
        if spot.hands:
            one, other, *switched = (self.points.get(cell, 0) for cell in spot.hands)
            return SWITCH if sum(switched) > one + other else DECLINE
        for move in CODES[self.code(self.cell(spot))]:
            if move in spot.moves:
                return move
        return STAND

    def _check_columns(self, rules: Rules) -> None:
        if (self.columns[0] in UPCARDS) != (columns_of(rules)[0] in UPCARDS):
            shown = "one upcard" if self.columns[0] in UPCARDS else "both of the dealer's cards"
            raise InputError(f"the chart is for {shown}, which is not what the dealer shows here.")


def rows_of(cells: Collection[Cell]) -> list[Cell]:
    """The chart rows that `cells` make up, in printed order, each represented by its first cell."""
    first = min((cell.upcard for cell in cells), key=EVERY_COLUMN.index, default=0)
    return sorted((cell for cell in cells if cell.upcard == first), key=_printed_order)


def as_chart(chart: object) -> CellChart:
    if not isinstance(chart, CellChart):
        raise InputError("a chart is what best_chart() gives, or read_chart(...).chart.")
    return chart


def _printed_order(cell: Cell) -> tuple[int, ...]:
    hand = UPCARDS.index(cell.hand) if cell.table == PAIRS else cell.hand
    towards, table = ["", *TOWARDS].index(cell.towards), TABLES.index(cell.table)
    return cell.cards, bool(towards), table, hand, towards, EVERY_COLUMN.index(cell.upcard)
