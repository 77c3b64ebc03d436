"""Reading charts that list one decision a line: hand, upcard, move and, for indices, a count."""

import re

from blackjack.analysis.charts.chart import HARD, HIGH_ACE, PAIRS, SOFT
from blackjack.analysis.charts.reading.entries import Block, Caption, Row, SheetContents
from blackjack.analysis.charts.reading.labels import names_a_hand
from blackjack.analysis.charts.reading.words import (
    NO,
    YES,
    plain,
    read_code,
    read_heading,
    read_upcard,
)
from blackjack.engine.cards import TEN
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet

_ROLES = {
    # The first that fits is meant, so "basic move" is no move and "hand type" no hand.
    "other": r"worth|\bgain|note|comment|(?<!dealer )(?<!card )(?<!pair )\brank|^(no|nr|id|n)$",
    "basic": r"basic|\bbs\b|normal|usual|default",
    "otherwise": r"^(below( it)?|otherwise|else)$",
    "side": r"direction|operator|compar|^(op|sign|condition|when)$",
    "count": r"inde?x|indices|(?<!hand )(?<!player )count|\b[tr]c\b|threshold|^from$",
    "kind": r"hard|(?<!action )(?<!move )type|kind|category|section|\btable",
    SOFT: r"soft(?! ?17)|usable",
    "pair card": r"pair ?(rank|value|card)",
    PAIRS: r"pair|can ?split",
    "upcard": r"dealer|up ?card|house|against|^(up|vs?|versus)$",
    "move": r"action|move|deviation|decision|play(?!er)|^do$",
    "strategy": r"strategy|code|choice",
    "hand": r"hand|player|total|situation|scenario|cards|^you",
}
_MEANT_AS_INDICES = re.compile(r"(true|running) ?count|index|^(count|tc|rc)$")
_BLANK = ("na", "n/a", "nan", "null", "none")
_LATEST_HEADER = 20


def role_of(name: str) -> str | None:
    """What a column with this heading holds, such as "hand", "upcard" or "move", or None."""
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:60]))
    return next((role for role, said in _ROLES.items() if re.search(said, words)), None)


class Columns:
    """The column layout of a file that lists one chart cell or count index on each line. `roles`
    maps a position to its content, such as "upcard". `first` is the line under the header."""

    def __init__(self, header: Line, first: Line, sheet: Sheet) -> None:
        self._has_columns = sheet.has_columns
        self.header = header
        self.roles = {at: role_of(name) for at, name in header.written.items()}
        if not sheet.has_columns and "soft 17" in plain(header.text):  # that names a rule
            self.roles = {at: "other" if role == SOFT else role for at, role in self.roles.items()}
        named = {at: role for at, role in self.roles.items() if role not in (None, "strategy")}
        if not sheet.has_columns and len(named) == len(first.cells):
            self.roles = dict(named)  # spaces have split a heading of several words
        if list(self.roles.values()).count("move") > 1:  # as in "Play, Index, Action"
            self._stand_in("hand", ["move"])
        self._stand_in("hand", [SOFT, PAIRS, "pair card", "kind"])  # as in "Soft total, Dealer"
        self._stand_in("count", ["side"])
        self._stand_in("move", ["strategy"] if self.has("count") else ["strategy", "basic"])
        for at, role in self.roles.items():
            text = first.cells.get(at, "")
            if not role and not self.has("kind") and read_heading(text) and not read_code(text):
                self.roles[at] = "kind"  # whatever it is called, it says "hard" or "soft"

    def has(self, *roles: str) -> bool:
        return set(roles) <= set(self.roles.values())

    def _stand_in(self, missing: str, others: list[str]) -> None:
        for at, role in self.roles.items():
            if role in others and not self.has(missing):
                self.roles[at] = missing

    def fields(self, line: Line) -> dict[str, str]:
        """A line's cells, keyed by what their column holds, such as "hand" or "upcard"."""
        texts = list(line.cells.values())
        roles = list(self.roles.values())
        hand = roles.index("hand")
        # One more than fits is a pair's comma without quotes, unless it is a note at the end.
        is_wordy = re.search("[a-z]{3}", plain(texts[-1])) and not read_code(texts[-1])
        has_note = is_wordy and roles[-1] in ("move", "count") and not re.search(r"\d", texts[-1])
        if len(texts) == len(roles) + 1 and read_upcard(texts[hand + 1]) and not has_note:
            texts[hand : hand + 2] = [f"{texts[hand]},{texts[hand + 1]}"]
        elif self._has_columns:
            texts = [line.cells.get(at, "") for at in self.roles]
        texts = ["" if plain(text) in _BLANK else text for text in texts] + [""] * len(roles)
        return {role: text for role, text in zip(roles, texts, strict=False) if role}

    def hand(self, fields: dict[str, str], heading: Caption) -> tuple[str, Caption]:
        """A line's hand label, and whether a bare number in it is hard, soft, a pair and so on."""
        label = fields["hand"]
        name = next(self.header.cells[at] for at, role in self.roles.items() if role == "hand")
        if kind := read_heading(fields.get("kind", "")) or read_heading(name):
            heading = Caption(kind)
        if SOFT in fields and _is_true(fields[SOFT]):
            heading = Caption(SOFT)
        elif SOFT in fields and heading.kind == SOFT:
            heading = Caption(HARD)
        if read_upcard(fields.get("pair card", "")):
            return fields["pair card"], Caption(PAIRS)
        if _is_true(fields.get(PAIRS, "")) and label.isdecimal():
            # A chart gives a pair's total, but a list of indices may give its card.
            if self.has("count") and "total" not in plain(name) and int(label) <= HIGH_ACE:
                return label, Caption(PAIRS)
            label = "A,A" if heading.kind == SOFT else f"{label}d"
        return label, heading


def _is_true(text: str) -> bool:
    answer = {"1": YES, "0": NO, "": NO}.get(text) or read_code(text)
    if answer not in (YES, NO):
        raise InputError(f"{quoted(text)} is not yes or no.")
    return answer == YES


def read_listing(sheet: Sheet, heading: Caption) -> SheetContents | None:
    """Parse a sheet that lists one chart cell on each line. Return None for any other layout."""
    lines = sheet.lines
    if any(sum(bool(read_code(text)) for text in line.cells.values()) >= TEN for line in lines):
        return None  # that is a grid's row of moves
    for number, line in enumerate(lines[:_LATEST_HEADER]):
        below = lines[number + 1 :]
        columns = Columns(line, below[0] if below else line, sheet)
        if columns.has("hand", "upcard") and len(line.cells) < TEN and _are_short(below):
            contents = _read_lines(sheet, below, columns, heading)
            contents.other_lines[:0] = lines[:number]
            return contents
    bare = [line for line in lines if _is_hand_upcard_move(line)]
    if 2 * len(bare) <= len(lines):
        return None
    header = Line(0, dict(zip(bare[0].cells, ("hand", "upcard", "move"), strict=True)))
    return _read_lines(sheet, lines, Columns(header, bare[0], sheet), heading)


def _is_hand_upcard_move(line: Line) -> bool:
    texts = list(line.cells.values())
    return len(texts) == 3 and bool(read_upcard(texts[1]) and read_code(texts[2]))


def _are_short(lines: list[Line]) -> bool:
    return 2 * sum(2 <= len(line.cells) < TEN for line in lines) > len(lines) or not lines


def _read_lines(
    sheet: Sheet, lines: list[Line], columns: Columns, heading: Caption
) -> SheetContents:
    block = Block()
    contents = SheetContents("one cell a line", [block])
    if fault := _header_fault(columns):
        block.fault = f"{sheet.place(columns.header)}: {fault}"
        return contents
    by_role = {role: at for at, role in columns.roles.items()}
    used = [by_role.get(r) for r in ("hand", "upcard", "move", "kind", SOFT, PAIRS, "pair card")]
    for at, name in columns.header.written.items():
        if at not in used:
            contents.notes.append(f"Ignored the column {quoted(name)}.")
    for line in lines:
        fields, place = columns.fields(line), sheet.place(line)
        if len(line.cells) == 1 and (kind := read_heading(line.text)):
            heading = Caption(kind)
        elif names_a_hand(fields["hand"]) or read_code(fields["move"]):
            try:
                block.rows.append(Row(*columns.hand(fields, heading), [_cell(fields)], place))
            except InputError as error:
                block.fault = block.fault or f"{place}: {error}"
                block.rows.append(Row(fields["hand"], heading, [(0, fields["move"])], place))
        elif line.cells != columns.header.cells:
            contents.other_lines.append(line)
    return contents


def _header_fault(columns: Columns) -> str | None:
    for place, name in enumerate(columns.header.cells.values()):
        # A first column named "index" only numbers the lines.
        if _MEANT_AS_INDICES.search(plain(name)) and (place > 0 or plain(name) != "index"):
            fault = f"the column {quoted(name)} makes this a list of indices"
            return f"{fault}. A chart has one move for each hand, at any count."
    return None if columns.has("move") else "there is no column of moves."


def _cell(fields: dict[str, str]) -> tuple[int, str]:
    if fields.get("kind") and not read_heading(fields["kind"]):
        raise InputError(f"{quoted(fields['kind'])} is not hard, soft, pair or surrender.")
    if not fields["upcard"] or not fields["move"]:
        raise InputError(f"the line has no {'move' if fields['upcard'] else 'upcard'}.")
    if not (upcard := read_upcard(fields["upcard"])):
        raise InputError(f"{quoted(fields['upcard'])} is not an upcard.")
    return min(upcard, TEN), fields["move"]
