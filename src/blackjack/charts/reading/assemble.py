"""Making one whole chart of what the files say, and noting what had to be assumed."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from blackjack.charts.chart import CODES, HARD, PAIRS, ROWS, SOFT, UPCARDS, Cell, CellChart
from blackjack.charts.reading.entries import Entry
from blackjack.charts.reading.words import BARE_DOUBLE, BARE_SURRENDER, NO, YES, YES_IF_DOUBLING
from blackjack.engine.actions import HIT, SPLIT
from blackjack.engine.cards import ACE, value_name
from blackjack.engine.rules import Rules
from blackjack.errors import InputError

_LOWEST = {HARD: 4, SOFT: 12, PAIRS: ACE}
# How people read a code that does not say what to do instead: stand from these totals up.
_STANDS_FROM = {HARD: 17, SOFT: 18}
_NOTES = {
    BARE_DOUBLE: "Where a bare D cannot double, it hits, but stands from hard 17 and soft 18 up.",
    BARE_SURRENDER: "Where a bare surrender cannot, it hits, but stands from 17 up.",
    YES_IF_DOUBLING: "Y/N and P/H split only if the table has double after split.",
    NO: "A pair that is not split plays as its total.",
}


class Assembly:
    """`best` is the table's best chart, which stands in for what the files leave out."""

    def __init__(self, entries: Iterable[Entry], rules: Rules, best: CellChart) -> None:
        self._rules, self._best = rules, best
        self._said: dict[Cell, Entry] = {}
        self._surrenders: dict[Cell, Entry] = {}
        self._notes: dict[str, None] = {}
        self._codes: dict[Cell, str] = {}
        entries = list(entries)
        # A title such as "Late surrender" over ordinary rows does not make them yes-or-no rows.
        played = {e.label for e in entries if e.code[0] in "HSDP"}
        for entry in entries:
            only_surrenders = entry.label.surrenders and entry.label not in played
            self._record(entry, self._surrenders if only_surrenders else self._said)
        self._refuse_s_for_split()

    def chart(self) -> tuple[CellChart, list[str]]:
        listed = [
            Cell(t, hand, up) for t, hands in ROWS.items() for hand in hands for up in UPCARDS
        ]
        # Totals first, because a pair may fall back on one; longer hands last, for the same reason.
        rows = {cell.against(up) for cell in self._said for up in UPCARDS}
        for cell in sorted({*listed, *rows}, key=lambda c: (c.cards, c.table == PAIRS, c)):
            self._codes[cell] = self._with_surrender(cell, self._code(cell))
        if missing := [cell for cell in listed if cell not in self._said]:
            self._note(f"Not in the chart, so taken from the best one: {_name_cells(missing)}.")
        return CellChart(self._codes), list(self._notes)

    def _note(self, text: str) -> None:
        self._notes[text] = None

    def _record(self, entry: Entry, into: dict[Cell, Entry]) -> None:
        label = entry.label
        for hand, cards in product(label.hands, label.cards):
            if cards >= max(self._rules.charlie, 1) or (cards and label.table == PAIRS):
                self._note("Rows by the number of cards count only short of a table's Charlie.")
            elif hand >= _LOWEST[label.table]:
                cell = Cell(label.table, hand, entry.upcard, cards)
                first = into.setdefault(cell, entry)
                if first.code != entry.code:
                    other = (
                        "in another column" if first.place == entry.place else f"at {first.place}"
                    )
                    hint = "If one is soft, label it like A,7. Give only one chart."
                    raise InputError(
                        f"{entry.place}: {cell} is {entry.code} here, but {first.code} {other}."
                        + f" {hint}" * (label.table == HARD and first.place != entry.place)
                    )

    def _refuse_s_for_split(self) -> None:
        pairs = [entry for cell, entry in self._said.items() if cell.table == PAIRS]
        aces = [entry for entry in pairs if ACE in entry.label.hands]
        if aces and all(e.code == "S" for e in aces) and not any(e.code[0] in "PY" for e in pairs):
            raise InputError(
                f"{aces[0].place}: S on A,A may mean stand or split, and no pair is split. "
                "Write P to split, or N not to."
            )

    def _code(self, cell: Cell) -> str:
        total = self._codes.get(cell.as_total.any_size, "H")
        if cell not in self._said:
            best = self._best.code(cell)
            return (
                total if cell.cards or (cell.table == PAIRS and SPLIT not in CODES[best]) else best
            )
        entry = self._said[cell]
        code = entry.code
        if cell.table != PAIRS and (code[0] in "PYN" or code == "Rp"):
            raise InputError(f"{entry.place}: {cell} is {code}, but that is a move for a pair.")
        if "/" in code:
            self._note(_NOTES[YES_IF_DOUBLING])
            code = "P" if self._rules.double_after_split else code[-1]
        if code in _NOTES:
            self._note(_NOTES[code])
        if code in (BARE_DOUBLE, BARE_SURRENDER):
            if code == BARE_SURRENDER and SPLIT in CODES[self._best.code(cell)]:
                self._note(f"Where {cell.row_name} cannot surrender, it splits.")
                return "Rp"
            return code + ("s" if cell.as_total.hand >= _STANDS_FROM[cell.as_total.table] else "h")
        return {YES: "P", NO: total}.get(code, code)

    def _with_surrender(self, cell: Cell, code: str) -> str:
        if not (entry := self._surrenders.get(cell)):
            return code
        if entry.code != NO:
            otherwise = CODES[code][-1]
            return "Rp" if otherwise is SPLIT else "Rh" if otherwise is HIT else "Rs"
        if (said := self._said.get(cell)) and said.code[0] == "R":
            raise InputError(f"{entry.place}: {cell} does not surrender, but does at {said.place}.")
        return {"Rh": "H", "Rs": "S", "Rp": "P"}.get(code, code)


def _name_cells(cells: list[Cell]) -> str:
    """Such as "hard 5-7; soft 21; 5,5; hard 9 against 2, 3"."""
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
