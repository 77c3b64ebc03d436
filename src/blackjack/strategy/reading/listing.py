"""Charts laid out with one cell a line: a hand, an upcard and a move."""

from itertools import chain

from blackjack.engine.cards import TEN
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet
from blackjack.files.text import naming
from blackjack.strategy.reading.entries import CODE_HELP, Entry, Found
from blackjack.strategy.reading.words import (
    plain,
    read_code,
    read_heading,
    read_label,
    read_upcard,
)

_COLUMN_NAMES = {
    "upcard": ("dealer", "upcard", "up", "house", "against", "vs"),
    "move": ("action", "move", "play", "decision", "strategy", "code", "choice"),
    "table": ("type", "kind", "table", "category", "section"),
    "hand": ("player", "hand", "total", "cards"),
}


def read_listing(sheet: Sheet, heading: str | None) -> Found | None:
    """A chart with one cell a line, if the sheet is one."""
    rows = [list(line.cells.values()) for line in sheet.lines]
    columns, start = None, 0
    for number, line in enumerate(sheet.lines[:20]):
        named = {_column_role(text): index for index, text in enumerate(line.cells.values())}
        if (
            {"hand", "upcard"} <= set(named)
            and len(line.cells) < TEN
            and _is_listing(rows[number + 1 :])
        ):
            columns, start = named, number + 1
    if columns is None:
        if not (rows and all(len(row) == 3 and read_upcard(row[1]) for row in rows[-5:])):
            return None
        columns = {"hand": 0, "upcard": 1, "move": 2}
    elif "move" not in columns:
        raise InputError(f"{sheet.place(sheet.lines[start - 1])}: there is no column of moves.")
    found = Found(
        "one cell a line", skipped=[line.number for line in sheet.lines[: max(start - 1, 0)]]
    )
    places = list(sheet.lines[start - 1].cells) if start else list(sheet.lines[-1].cells)
    for line in sheet.lines[start:]:
        if len(line.cells) == 1 and not read_label(*line.cells.values()):
            found.skipped.append(line.number)
        elif not start or line.cells != sheet.lines[start - 1].cells:
            with naming(sheet.place(line)):
                fields = _fields(line, places, columns["hand"], sheet.has_columns)
                named_fields = {role: fields[index] for role, index in columns.items()}
                found.entries.append(_listed(named_fields, heading, sheet.place(line)))
    return found


def _is_listing(rows: list[list[str]]) -> bool:
    return 2 * sum(2 <= len(row) < TEN for row in rows) > len(rows) or not rows


def _column_role(text: str) -> str | None:
    name = plain(text).replace(" ", "")
    roles = (role for role, words in _COLUMN_NAMES.items() for word in words if _names(name, word))
    return next(roles, None)


def _names(name: str, word: str) -> bool:
    return name == word or (
        len(word) > 2 and word in name.replace("player", "hand", word == "play")
    )


def _fields(line: Line, places: list[int], hand: int, has_columns: bool) -> list[str]:
    """A line's text under each column. One more than fits is a pair's comma without quotes."""
    texts = list(line.cells.values())
    if len(texts) == len(places) + 1:
        return [*texts[:hand], f"{texts[hand]},{texts[hand + 1]}", *texts[hand + 2 :]]
    if has_columns:
        return [line.cells.get(place, "") for place in places]
    return list(chain(texts, [""] * len(places)))


def _listed(fields: dict[str | None, str], heading: str | None, place: str) -> Entry:
    if (kind := fields.get("table")) and not (heading := read_heading(kind)):
        raise InputError(f"{quoted(kind)} is not hard, soft, pair or surrender.")
    if not (label := read_label(fields["hand"], heading)):
        raise InputError(f"{quoted(fields['hand'])} is not a hand, like 16, A,7 or 8,8.")
    if not (upcard := read_upcard(fields["upcard"])):
        raise InputError(f"{quoted(fields['upcard'])} is not an upcard.")
    if not (code := read_code(fields["move"])):
        raise InputError(f"{quoted(fields['move'])} is not a move. {CODE_HELP}")
    return Entry(label, min(upcard, TEN), code, place)
