"""`Sheet`: a table read from a file of any format (CSV, Excel, HTML...), as rows of cells."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from blackjack.errors import InputError, quoted

MOST_COLUMNS = 1000
_WIDEST_SPAN = 100


class Size(NamedTuple):
    """Limits on the size of a tabular file. The defaults are ample for a strategy chart."""

    lines: int = 5000
    cells: int = 30_000
    cell_length: int = 300
    megabytes: int = 1


USUAL_SIZE = Size()


class TooLargeError(InputError):
    def __init__(self, most: Size = USUAL_SIZE) -> None:
        super().__init__(
            f"there are far too many lines or cells: the most is {most.lines:,} lines, "
            f"{MOST_COLUMNS:,} columns and {most.cells:,} cells."
        )


class Line(NamedTuple):
    """One row of a table in a file. `cells` maps a column number to its text, omitting blanks.

    In text split at spaces, the key is the cell's offset in the line instead. A merged cell appears
    in each column that it spans. `copies` holds the columns that only repeat a merged cell.
    """

    number: int
    cells: dict[int, str]
    copies: frozenset[int] = frozenset()

    @property
    def written(self) -> dict[int, str]:
        """The cells, with each merged cell only once."""
        return {at: text for at, text in self.cells.items() if at not in self.copies}

    @property
    def text(self) -> str:
        return " ".join(self.written.values())


@dataclass(frozen=True)
class Sheet:
    """One table read from a file, as rows (`lines`) of text cells.

    `kind` is the format, such as "text with commas". `name` is set only for a spreadsheet's tab.
    `unread` is the reason why its rows were skipped, if they were.
    """

    kind: str
    lines: list[Line]
    name: str = ""
    has_columns: bool = True
    turned: bool = False
    unread: str = ""

    def place(self, line: Line) -> str:
        if self.turned:
            place = f"column {line.number}"
        else:
            place = f"row {line.number}" if self.name else f"line {line.number}"
        return f"sheet {quoted(self.name)}, {place}" if self.name else place

    def holding(self, lines: list[Line]) -> "Sheet":
        return replace(self, lines=lines)

    def turn(self) -> "Sheet":
        """The sheet transposed."""
        columns: dict[int, dict[int, str]] = {}
        for row, line in enumerate(self.lines):
            for column, text in line.cells.items():
                columns.setdefault(column, {})[row] = text
        lines = [Line(column + 1, columns[column]) for column in sorted(columns)]
        return replace(self, lines=lines, turned=True)

    def mirror(self) -> "Sheet":
        """The sheet with its columns reversed."""
        last = max(max(line.cells) for line in self.lines)
        lines = []
        for line in self.lines:
            cells = {last - at: line.cells[at] for at in reversed(line.cells)}
            # A span now starts at its other end, so its copies move over by one.
            lines.append(Line(line.number, cells, frozenset(last - at + 1 for at in line.copies)))
        return self.holding(lines)


class LineCollector:
    """Builds a table's rows cell by cell, expanding merged cells. Raises if it grows too large."""

    def __init__(self, most: Size = USUAL_SIZE) -> None:
        self._most = most
        self._rows: dict[int, dict[int, str]] = {}
        self._copies: dict[int, set[int]] = {}
        self._numbers: dict[int, int] = {}
        self._size = 0

    def put(self, row: int, column: int, text: str, *, down: int = 1, across: int = 1) -> int:
        """Add a cell, and return the number of grid positions that it fills."""
        text = text.strip()[: self._most.cell_length]
        if not text:
            return 0
        if across > _WIDEST_SPAN:  # it is meant as "all the way", as a title may be
            across = 1
        self._size += down * across
        if self._size > self._most.cells or len(self._rows) > self._most.lines:
            raise TooLargeError(self._most)
        for covered in range(row, row + down):
            cells = self._rows.setdefault(covered, {})
            cells.update(dict.fromkeys(range(column, column + across), text))
            self._copies.setdefault(covered, set()).update(range(column + 1, column + across))
            if len(cells) > MOST_COLUMNS:
                raise TooLargeError(self._most)
        return down * across

    def covers(self, row: int, column: int) -> bool:
        return column in self._rows.get(row, {})

    def name_row(self, row: int, number: int) -> None:
        """Set the line number in the source file that messages give for a row of the table."""
        self._numbers[row] = number

    def lines(self) -> list[Line]:
        lines = []
        for row in sorted(self._rows):
            cells = dict(sorted(self._rows[row].items()))
            lines.append(Line(self._numbers.get(row, row), cells, frozenset(self._copies[row])))
        return lines
