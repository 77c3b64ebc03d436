"""A chart's own legend, which overrules what its codes would usually mean."""

import re
from dataclasses import replace

from blackjack.charts.reading.words import NO, YES, plain, read_code, read_upcard
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet

_CODE = r"[a-z]{1,3}(?:/[a-z]{1,2})?"
_ENTRY = re.compile(rf"(?:^|[ ,;(])({_CODE}) ?(?:=|:| - ) ?(.+?)(?=[ ,;]+{_CODE} ?(?:=|:| - )|$)")
_MOVE = re.compile(r"\b(?:re-?)?(hit|draw|stand|stay|double|split|surrender)")
_DOUBLE_AFTER_SPLIT = re.compile(r"double[a-z ]* after (a )?split[a-z]*|\bdas\b")


def apply_legend(sheet: Sheet) -> tuple[Sheet, list[str]]:
    """The sheet with the codes that it redefines put into the usual ones, and a note for each."""
    meanings: dict[str, str] = {}
    for line in sheet.lines:
        for word, explanation in _entries(line):
            meaning = _meaning(explanation)
            if meaning and not _agree(meanings.setdefault(word, meaning), meaning):
                twice = f"the legend gives {quoted(word.upper())} two meanings"
                raise InputError(f"{sheet.place(line)}: {twice}. Give each move its own code.")
    changes = {word: meaning for word, meaning in meanings.items() if _is_news(word, meaning)}
    lines = [
        line
        if _entries(line)
        else Line(
            line.number, {at: changes.get(plain(text), text) for at, text in line.cells.items()}
        )
        for line in sheet.lines
    ]
    notes = [f"By its legend, {word.upper()} is {meaning}." for word, meaning in changes.items()]
    return replace(sheet, lines=lines), notes


def _entries(line: Line) -> list[tuple[str, str]]:
    texts = [plain(text) for text in line.cells.values()]
    if len(texts) == 2 and re.fullmatch(_CODE, texts[0]):
        found = [(texts[0], texts[1])]
    else:
        found = _ENTRY.findall(" ".join(texts)[:1000])
    return [(word, text) for word, text in found if not read_upcard(word)]


def _meaning(explanation: str) -> str | None:
    """From the first two moves that it names, as in "double if allowed, otherwise hit"."""
    text, conditional = _DOUBLE_AFTER_SPLIT.subn("", explanation)
    moves = list(dict.fromkeys(_MOVE.findall(text)))[:2]
    if re.match(r"(do not|dont|never|no) ", text):
        return NO if moves else None
    if conditional and moves == ["split"]:
        moves = ["y", "n"]
    return read_code("/".join(moves)) if moves else None


def _agree(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _is_news(word: str, meaning: str) -> bool:
    usual = read_code(word)
    return not usual or not (usual.startswith(meaning) or usual[0] in (YES, NO))
