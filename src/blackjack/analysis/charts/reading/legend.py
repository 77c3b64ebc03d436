"""A chart's own legend, which overrules what its codes would usually mean."""

import re

from blackjack.analysis.charts.reading.labels import names_a_hand
from blackjack.analysis.charts.reading.words import NO, YES, plain, read_code, read_upcard
from blackjack.engine.cards import TEN
from blackjack.errors import quoted
from blackjack.files.sheets import Line, Sheet

_CODE = r"[a-z]{1,3}(?:/[a-z]{1,2})?"
_ENTRY = re.compile(
    rf"(?:^|[ ,;(])({_CODE}) ?(?:=|:| - ) ?(.+?)(?=[ ,;]{{1,4}}{_CODE} ?(?:=|:| - )|$)"
)
_MOVE = re.compile(r"\b(?:re-?)?(hit|draw|stand|stay|double|split|surrender)")
_STARTS_WITH_A_MOVE = re.compile(rf"([a-z]+ ){{0,3}}\(?{_MOVE.pattern}")
_DOUBLE_AFTER_SPLIT = re.compile(r"double[a-z ]{0,40} after (a )?split[a-z]*|\bdas\b")


class Legend:
    """What a chart file's legend says its move codes mean. `fault` reports any conflict in it."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.fault = ""
        self._meanings: dict[str, str] = {}
        self._lines: set[tuple[str, str]] = set()
        for sheet in sheets:
            for line in sheet.lines:
                self._learn(sheet, line)
        self._changes = {
            word: meaning for word, meaning in self._meanings.items() if _is_unusual(word, meaning)
        }

    @property
    def notes(self) -> list[str]:
        return [f"By its legend, {word.upper()} is {code}." for word, code in self._changes.items()]

    def apply(self, sheet: Sheet) -> Sheet:
        """The sheet, with the codes that the legend redefines translated into the usual ones."""
        if not self._changes:
            return sheet
        lines = []
        for line in sheet.lines:
            is_legend = (sheet.name, line.text) in self._lines
            kept = _last_part(line, sheet) if is_legend else {}
            cells = {at: self._changes.get(plain(text), text) for at, text in line.cells.items()}
            lines.append(line._replace(cells=cells | kept))
        return sheet.holding(lines)

    def _learn(self, sheet: Sheet, line: Line) -> None:
        part = _last_part(line, sheet)
        for word, explanation in _entries([plain(text) for text in part.values()]):
            if not (meaning := _meaning(explanation)):
                continue
            self._lines.add((sheet.name, line.text))
            earlier = self._meanings.setdefault(word, meaning)
            agree = earlier.startswith(meaning) or meaning.startswith(earlier)
            if not agree and not self.fault:
                twice = f"the legend gives {quoted(word.upper())} two meanings"
                self.fault = f"{sheet.place(line)}: {twice}. Give each move its own code."


def _last_part(line: Line, sheet: Sheet) -> dict[int, str]:
    """The cells of a line that may hold a legend, as {column: text}: the last two if they stand
    apart to the right of a chart, or else the whole line."""
    cells = list(line.written.items())
    if sheet.has_columns and len(cells) > TEN + 2 and cells[-2][0] - 1 not in line.cells:
        return dict(cells[-2:])
    return dict(cells)


def _entries(texts: list[str]) -> list[tuple[str, str]]:
    if len(texts) == 2 and re.fullmatch(_CODE, texts[0]):
        found = [(texts[0], texts[1])]
    elif _MOVE.search(words := " ".join(texts)[:1000]):
        found = _ENTRY.findall(words)
    else:
        found = []
    # "TT, split" is a row and "A: split" speaks of an upcard: neither explains a code.
    return [(word, text) for word, text in found if not (read_upcard(word) or names_a_hand(word))]


def _meaning(explanation: str) -> str | None:
    """The code for an explanation such as "double, otherwise hit", from its first two moves."""
    if not _STARTS_WITH_A_MOVE.match(explanation):
        return None
    text, conditional = _DOUBLE_AFTER_SPLIT.subn("", explanation)
    moves = list(dict.fromkeys(_MOVE.findall(text)))[:2]
    if re.match(r"(do not|dont|never|no) ", text):
        return NO if moves else None
    if conditional and moves == ["split"]:
        moves = ["y", "n"]
    return read_code("/".join(moves)) if moves else None


def _is_unusual(word: str, meaning: str) -> bool:
    usual = read_code(word)
    return not usual or not usual.startswith((meaning, YES, NO))
