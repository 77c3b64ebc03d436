"""Making one whole chart of what the files say, and noting what had to be assumed."""

from collections import defaultdict
from collections.abc import Iterable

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
from blackjack.analysis.charts.reading.entries import CellEntry
from blackjack.analysis.charts.reading.words import (
    BARE_DOUBLE,
    BARE_SURRENDER,
    NO,
    YES,
    YES_IF_DOUBLING,
)
from blackjack.engine.actions import SPLIT, SURRENDER, has_choice_after_double
from blackjack.engine.cards import ACE, value_name
from blackjack.engine.columns import UPCARDS
from blackjack.engine.graph import graph_of
from blackjack.engine.rules import Rules, is_charlie
from blackjack.errors import InputError

# How people read a code that does not say what to do instead: stand from these totals up.
_STANDS_FROM = {HARD: 17, SOFT: 18}
_PAIRS_ONLY = ("P", "Rp", YES, NO)
_AFTER_A_DOUBLE = ("S", "Ds", "Dr", "Rs")
_NOTES = {
    BARE_DOUBLE: "Where a bare D cannot double, it hits, but stands from hard 17 and soft 18 up.",
    BARE_SURRENDER: "Where a bare surrender cannot, it hits, but stands from 17 up.",
    YES_IF_DOUBLING: "Y/N and P/H split only if the table has double after split.",
    NO: "A pair that is not split plays as its total.",
}


class Assembly:
    """Builds a whole chart from the cells read from files. The `best` chart fills in any gaps."""

    def __init__(self, entries: Iterable[CellEntry], rules: Rules, best: CellChart) -> None:
        self._rules = rules
        self._best = best
        self._entries: dict[Cell, CellEntry] = {}
        self._surrenders: dict[Cell, CellEntry] = {}
        self._notes: list[str] = []
        self._codes: dict[Cell, str] = {}
        for entry in entries:
            self._record(entry)
        self._refuse_s_for_split()

    def chart(self) -> tuple[CellChart, list[str]]:
        listed = [Cell(table, hand, up) for table in ROWS for hand in ROWS[table] for up in UPCARDS]
        listed += [cell for cell in self._best.codes if cell.is_doubled]
        given = {cell.against(upcard) for cell in self._entries for upcard in UPCARDS}
        # Totals first, because a pair may fall back on one; finer rows last, for the same reason.
        for cell in sorted({*listed, *given}, key=lambda c: (c.is_finer, c.table == PAIRS, c)):
            code = self._given_code(cell) if cell in self._entries else self._missing_code(cell)
            self._codes[cell] = self._with_surrender(cell, code)
        for what, said in (("split", self._entries), ("surrender", self._surrenders)):
            if blank := [cell for cell, entry in said.items() if entry.was_blank]:
                self._notes.append(f"Blank, so taken as no {what}: {_name_cells(blank)}.")
        if missing := _name_cells([cell for cell in listed if cell not in self._entries]):
            self._notes.append(f"Not in the chart, so taken from the best one: {missing}.")
        return CellChart(self._codes), list(dict.fromkeys(self._notes))

    def _record(self, entry: CellEntry) -> None:
        cell = entry.cell
        if why := self._why_unused(cell):
            self._notes.append(why)
        elif entry.surrenders:
            self._surrenders[cell] = entry
        else:
            self._entries[cell] = entry

    def _why_unused(self, cell: Cell) -> str | None:
        rules = self._rules
        has_place = graph_of(rules).depends_on_size and not is_charlie(rules, cell.cards)
        if cell.cards and (cell.table == PAIRS or not has_place):
            return "Rows by the number of cards count only short of a Charlie or a long 21."
        if cell.towards and not any(node.state.towards for node in graph_of(rules).hands):
            return "Rows for bonus cards count only at a table that pays for 6-7-8 or 7-7-7."
        if cell.is_doubled and not has_choice_after_double(rules, 1):
            return "Rows for a doubled hand count only at a table with rescue or redoubling."
        return None

    def _refuse_s_for_split(self) -> None:
        pairs = [entry for cell, entry in self._entries.items() if cell.table == PAIRS]
        aces = [entry for entry in pairs if entry.cell.hand == ACE]
        splits_any = any(entry.code.startswith(("P", YES)) for entry in pairs)
        if aces and all(entry.code == "S" for entry in aces) and not splits_any:
            raise InputError(
                f"{aces[0].place}: S on A,A may mean stand or split, and no pair is split. "
                "Write P to split, or N not to."
            )

    def _as_total(self, cell: Cell) -> str:
        return self._codes.get(cell.as_total.general, "H")

    def _missing_code(self, cell: Cell) -> str:
        best = self._best.code(cell)
        if cell.is_finer or (cell.table == PAIRS and SPLIT not in CODES[best]):
            return self._as_total(cell)
        return best

    def _given_code(self, cell: Cell) -> str:
        entry = self._entries[cell]
        code = entry.code
        if cell.table != PAIRS and code.startswith(_PAIRS_ONLY):
            raise InputError(f"{entry.place}: {cell} is {code}, but that is a move for a pair.")
        if cell.is_doubled and code not in _AFTER_A_DOUBLE:
            raise InputError(f"{entry.place}: {cell} is {code}. Use S, Ds, Dr or Rs there.")
        if code == "Dr" and not cell.is_doubled:
            raise InputError(f"{entry.place}: {cell} is Dr, but that is a move for a doubled hand.")
        if "/" in code:
            self._notes.append(_NOTES[YES_IF_DOUBLING])
            code = "P" if self._rules.double_after_split else code.partition("/")[2]
        if code in _NOTES:
            self._notes.append(_NOTES[code])
        if code == BARE_SURRENDER and SPLIT in CODES[self._best.code(cell)]:
            self._notes.append(f"Where {cell.row_name} cannot surrender, it splits.")
            return "Rp"
        if code in (BARE_DOUBLE, BARE_SURRENDER):
            total = cell.as_total
            return f"{code}s" if total.hand >= _STANDS_FROM[total.table] else f"{code}h"
        if code == NO:
            return self._as_total(cell)
        return "P" if code == YES else code

    def _with_surrender(self, cell: Cell, code: str) -> str:
        if not (entry := self._surrenders.get(cell)):
            return code
        if entry.code != NO:
            return code_of(SURRENDER, fallback(code))
        said = self._entries.get(cell)
        if said and said.code.startswith(BARE_SURRENDER):
            raise InputError(f"{entry.place}: {cell} does not surrender, but does at {said.place}.")
        return code_of(fallback(code)) if SURRENDER in CODES[code] else code


def _name_cells(cells: list[Cell]) -> str:
    """A short list of cells, such as "hard 5-7; soft 21; 5,5; hard 9 against 2, 3"."""
    rows: dict[Cell, list[str]] = defaultdict(list)
    for cell in cells:
        rows[cell.against(0)].append(value_name(cell.upcard))
    names: list[str] = []
    last = None
    for row, upcards in rows.items():
        if len(upcards) < len(UPCARDS):
            names.append(f"{row.row_name} against {', '.join(upcards)}")
        elif row.table != PAIRS and last == row._replace(hand=row.hand - 1):
            names[-1] = f"{names[-1].split('-')[0]}-{row.hand}"
        else:
            names.append(row.row_name)
        last = row if len(upcards) == len(UPCARDS) else None
    return "; ".join(names)
