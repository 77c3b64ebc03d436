"""What is mastered, cell by cell, by recent answers."""

from dataclasses import dataclass, field

from blackjack.charts.chart import Cell

RIGHT_AFTER_A_MISS = 2
"""So many right answers in a row cure a habit."""


@dataclass
class Mastery:
    """`owed` is by each cell that was met: how many more right answers it needs."""

    owed: dict[Cell, int] = field(default_factory=dict)

    def note(self, cell: Cell, *, missed: bool) -> None:
        self.owed[cell] = RIGHT_AFTER_A_MISS if missed else max(self.owed.get(cell, 0) - 1, 0)

    def has(self, cell: Cell) -> bool:
        return self.owed.get(cell) == 0
