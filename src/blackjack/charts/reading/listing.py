"""Charts laid out with one cell a line: a hand, an upcard and a move."""

from itertools import chain

from blackjack.charts.chart import PAIRS, SOFT
from blackjack.charts.reading.entries import CODE_HELP, Entry, Found
from blackjack.charts.reading.words import (
    NO,
    YES,
    plain,
    read_code,
    read_heading,
    read_label,
    read_upcard,
)
from blackjack.engine.cards import TEN
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet
from blackjack.files.text import naming

_COLUMN_NAMES = {
    "count": ("truecount", "runningcount", "tc", "rc"),
    SOFT: ("soft", "usable"),
    PAIRS: ("pair", "cansplit"),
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
    found = Found("one cell a line", skipped=sheet.lines[: max(start - 1, 0)])
    if start:
        with naming(sheet.place(sheet.lines[start - 1])):
            found.notes += _unused_columns(rows[start - 1], columns)
    places = list(sheet.lines[start - 1].cells) if start else list(sheet.lines[-1].cells)
    for line in sheet.lines[start:]:
        if len(line.cells) == 1 and not read_label(*line.cells.values()):
            found.skipped.append(line)
        elif not start or line.cells != sheet.lines[start - 1].cells:
            with naming(sheet.place(line)):
                fields = _fields(line, places, columns["hand"], sheet.has_columns)
                named_fields = {role: fields[index] for role, index in columns.items()}
                found.entries.append(_listed(named_fields, heading, sheet.place(line)))
    return found


def _unused_columns(names: list[str], columns: dict[str | None, int]) -> list[str]:
    if "count" in columns:
        fault = f"the column {quoted(names[columns['count']])} makes this a list of indices"
        raise InputError(f"{fault}. A chart has one move for each hand, at any count.")
    used = {index for role, index in columns.items() if role}
    return [f"Ignored the column {quoted(name)}." for i, name in enumerate(names) if i not in used]


def _is_listing(rows: list[list[str]]) -> bool:
    return 2 * sum(2 <= len(row) < TEN for row in rows) > len(rows) or not rows


def _column_role(text: str) -> str | None:
    name = plain(text).replace(" ", "")
    if name == "count":
        return name
    if "hard" in name:  # such as "hard/soft", which holds words and not yes or no
        return "table"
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


def _is_true(text: str) -> bool:
    if (answer := {"1": YES, "0": NO, "": NO}.get(text) or read_code(text)) not in (YES, NO):
        raise InputError(f"{quoted(text)} is not yes or no.")
    return answer == YES


def _listed(fields: dict[str | None, str], heading: str | None, place: str) -> Entry:
    if (kind := fields.get("table")) and not (heading := read_heading(kind)):
        raise InputError(f"{quoted(kind)} is not hard, soft, pair or surrender.")
    hand = fields["hand"]
    if SOFT in fields:
        heading = SOFT if _is_true(fields[SOFT]) else None if heading == SOFT else heading
    if PAIRS in fields and _is_true(fields[PAIRS]) and hand.isdecimal():  # a pair, by its total
        hand = "A,A" if heading == SOFT else f"{int(hand[:3]) / 2:g},{int(hand[:3]) / 2:g}"
    if not (label := read_label(hand, heading)):
        raise InputError(f"{quoted(fields['hand'])} is not a hand, like 16, A,7 or 8,8.")
    if not (upcard := read_upcard(fields["upcard"])):
        raise InputError(f"{quoted(fields['upcard'])} is not an upcard.")
    if not (code := read_code(fields["move"])):
        raise InputError(f"{quoted(fields['move'])} is not a move. {CODE_HELP}")
    return Entry(label, min(upcard, TEN), code, place)
