"""A chart's own legend, which overrules what its codes would usually mean."""

import re
from dataclasses import replace

from blackjack.charts.reading.labels import names_a_hand
from blackjack.charts.reading.words import NO, YES, plain, read_code, read_upcard
from blackjack.errors import quoted
from blackjack.files.sheets import Line, Sheet

_CODE = r"[a-z]{1,3}(?:/[a-z]{1,2})?"
_ENTRY = re.compile(
    rf"(?:^|[ ,;(])({_CODE}) ?(?:=|:| - ) ?(.+?)(?=[ ,;]{{1,4}}{_CODE} ?(?:=|:| - )|$)"
)
_MOVE = re.compile(r"\b(?:re-?)?(hit|draw|stand|stay|double|split|surrender)")
_DOUBLE_AFTER_SPLIT = re.compile(r"double[a-z ]{0,40} after (a )?split[a-z]*|\bdas\b")


class Legend:
    """What the lines of a file say that its codes mean. `fault` is where they disagree."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.fault = ""
        self._meanings: dict[str, str] = {}
        self._lines: set[tuple[str, str]] = set()
        for sheet in sheets:
            for line in sheet.lines:
                self._learn(sheet, line)
        self._changes = {
            word: meaning for word, meaning in self._meanings.items() if _is_news(word, meaning)
        }

    @property
    def notes(self) -> list[str]:
        return [f"By its legend, {word.upper()} is {code}." for word, code in self._changes.items()]

    def apply(self, sheet: Sheet) -> Sheet:
        """The sheet, with the codes that the legend redefines put into the usual ones."""
        lines = []
        for line in sheet.lines:
            if self._changes and (sheet.name, line.text) not in self._lines:
                cells = {
                    at: self._changes.get(plain(text), text) for at, text in line.cells.items()
                }
                line = line._replace(cells=cells)
            lines.append(line)
        return replace(sheet, lines=lines)

    def _learn(self, sheet: Sheet, line: Line) -> None:
        for word, explanation in _entries(line):
            if not (meaning := _meaning(explanation)):
                continue
            self._lines.add((sheet.name, line.text))
            earlier = self._meanings.setdefault(word, meaning)
            agree = earlier.startswith(meaning) or meaning.startswith(earlier)
            if not agree and not self.fault:
                twice = f"the legend gives {quoted(word.upper())} two meanings"
                self.fault = f"{sheet.place(line)}: {twice}. Give each move its own code."


def _entries(line: Line) -> list[tuple[str, str]]:
    texts = [plain(text) for text in line.written.values()]
    if len(texts) == 2 and re.fullmatch(_CODE, texts[0]):
        found = [(texts[0], texts[1])]
    elif _MOVE.search(words := " ".join(texts)[:1000]):
        found = _ENTRY.findall(words)
    else:
        found = []
    # "TT, split" is a row and "A: split" speaks of an upcard: neither explains a code.
    return [(word, text) for word, text in found if not (read_upcard(word) or names_a_hand(word))]


def _meaning(explanation: str) -> str | None:
    """From the first two moves that it names, as in "double if allowed, otherwise hit"."""
    text, conditional = _DOUBLE_AFTER_SPLIT.subn("", explanation)
    moves = list(dict.fromkeys(_MOVE.findall(text)))[:2]
    if re.match(r"(do not|dont|never|no) ", text):
        return NO if moves else None
    if conditional and moves == ["split"]:
        moves = ["y", "n"]
    return read_code("/".join(moves)) if moves else None


def _is_news(word: str, meaning: str) -> bool:
    usual = read_code(word)
    return not usual or not usual.startswith((meaning, YES, NO))
