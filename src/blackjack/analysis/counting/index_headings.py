"""Interpreting headings in a file of indices, such as "Surrender", for rows that name no move."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from blackjack.analysis.charts.chart import HARD, PAIRS, Cell
from blackjack.analysis.charts.reading.words import FILLER, plain
from blackjack.engine.actions import DOUBLE, STAND, SURRENDER, Action
from blackjack.engine.cards import ACE, TEN

_MOVES = {
    SURRENDER: r"surrender\w*|surr?|fab(ulous)? ?(4|four)",
    DOUBLE: r"doubl(es?|ing)( downs?)?",
    STAND: r"stand(s|ing)?",
}
_RULES = re.compile(r"\b([sh]17|(hits?|stands?)( on)? soft 17|no surrender|double after split)\b")
_REMARK = re.compile(r"\((?!(late |early )?(surr|fab|doubl|stand)).*?\)")
_PLAIN_WORDS = re.compile(
    r"deviations?|inde?x(es)?|indices|plays?|playing|numbers|my|true|counts?|up|s|sheet\d*"
    r"|hard|soft|pairs?|split(s|ting)?|hi|lo|hilo"
)
_THE_USUAL_LIST = re.compile(r"illustrious ?18|i18|\d ?d(ecks?)?\b|\bn?das\b|insurance")
"""Words that imply the usual moves, and so conflict with a move named in the heading."""


@dataclass(eq=False)
class Section:
    """The headings above a group of rows in an index file. For the first group in a sheet
    (`is_first`), they may be just the sheet's title."""

    headings: list[str] = field(default_factory=list)
    is_first: bool = True
    is_after_surrenders: bool = False

    def next(self) -> "Section":
        is_after_surrenders = self.is_after_surrenders or SURRENDER in self._moves_named
        return Section(is_first=False, is_after_surrenders=is_after_surrenders)

    @property
    def move(self) -> Action | None:
        """The move that the headings name, if they name one and say nothing else."""
        moves = self._moves_named
        return moves.pop() if len(moves) == 1 and _is_plain(self._words) else None

    def has_the_usual_moves(self, cells: Sequence[Cell | None]) -> bool:
        """Whether rows that name no move can be given the usual one (stand on 16, double 10).

        `cells` are the rows' hands and upcards. If every one could be a surrender, the rows may be
        a surrender list, so the test is stricter.
        """
        if self._moves_named:
            return False
        if all(cell and may_be_surrendered(cell) for cell in cells):
            return self.is_plain and not self.is_after_surrenders
        return self.is_plain or self.is_first

    @property
    def is_plain(self) -> bool:
        """Whether the headings have only known words, such as "hard" or "I18", and no footnote."""
        has_a_footnote = not {"*", "†"}.isdisjoint(self.headings)
        return _is_plain(_THE_USUAL_LIST.sub(" ", self._words)) and not has_a_footnote

    @property
    def _words(self) -> str:
        """The headings' text, without bracketed remarks or casino rules such as "H17"."""
        outside = (_REMARK.sub("", plain(heading)) for heading in self.headings)
        return _RULES.sub(" ", " ".join(outside))

    @property
    def _moves_named(self) -> set[Action]:
        return {move for move, names in _MOVES.items() if re.search(rf"\b({names})\b", self._words)}


def names_surrender(text: str) -> bool:
    return bool(re.search(rf"\b({_MOVES[SURRENDER]})\b", plain(text)))


def _is_plain(text: str) -> bool:
    words = re.findall(r"\w+", re.sub(rf"\b({'|'.join(_MOVES.values())})\b", " ", text))
    return all(word in FILLER or _PLAIN_WORDS.fullmatch(word) for word in words)


def may_be_surrendered(cell: Cell) -> bool:
    """Whether surrender could ever be right for this hand and upcard, at some rules and count."""
    total = cell.as_total if cell.table == PAIRS else cell
    is_weak = total.table == HARD and (total.hand <= 7 or 12 <= total.hand <= 17)
    return is_weak and cell.upcard in (8, 9, TEN, ACE)
