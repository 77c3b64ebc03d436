"""Finding the index plays in a user's file, in lists or grids, among its titles and notes."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from blackjack.analysis.charts.reading.grids import heading_of, is_header, read_grids
from blackjack.analysis.charts.reading.labels import names_a_hand
from blackjack.analysis.charts.reading.listing import Columns, role_of
from blackjack.analysis.charts.reading.sifting import ignored_notes
from blackjack.analysis.charts.reading.words import plain, read_code, read_heading, read_upcard
from blackjack.analysis.counting.index_headings import Section, names_surrender
from blackjack.analysis.counting.index_words import AGAINST, LONGEST_ROW, is_an_index, split_move
from blackjack.errors import InputError, quoted
from blackjack.files.sheets import Line, Sheet
from blackjack.files.text import naming
from blackjack.files.workbook import UNSAVED, UNSAVED_FAULT

_INSURANCE = re.compile(
    r".*insur\w*|(\bor|\band|/) ?even money|\b(vs?|against|an?|ace|take|buy|yes)\b"
)
_MATCHUP = re.compile(r"((?:hard |soft )?[\w,-]+?) ?(?:versus|against|vs?\.?) ?(\w+)")
_SIZE = re.compile(r"\b(\d|two|three|four)\+?( or more)?[ -]cards?\b|multi-?card")
_AN_INSTRUCTION = re.compile(r"(hit|stand|double|split|surrender)\b.*\d.* (at|from|if) .*\d")
_BULLET = re.compile(r"^([-•]|\d\d?[.)]) +(?=\S+ ?(v|against)|[A-Za-z]{3})")
_FOOTNOTE = re.compile(r"(?<!\*)(?:\*|†)(?!\*)")
_EXAMPLE = 'Write it like "16 v 10: stand at 0" or "Insurance at 3"'
_LONGEST_TITLE = 4  # words


class _ListRow(NamedTuple):
    """One row of a list of indices: its texts by field ("hand", "count"...), and its hand type."""

    fields: dict[str, str]
    kind: str | None


class Entry(NamedTuple):
    """The unparsed text of one index play in a user's file, with its location and headings."""

    fields: dict[str, str]
    kind: str | None
    place: str
    section: Section


def belongs_in_the_table(cell: str) -> bool:
    is_heading = len(cell) < 30 and not re.search("[,;|\t]", cell) and role_of(cell)
    match = AGAINST.fullmatch(plain(cell))
    is_a_move = cell != "-" and read_code(cell)  # a dash may rule off a Markdown header
    return bool(is_heading or is_a_move or is_an_index(cell) or (match and not match[3]))


def entries_in(sheet: Sheet, notes: list[str]) -> Iterator[Entry]:
    """Yield each unparsed index play in a sheet, lists before grids. Append a message to `notes`
    about anything that is skipped."""
    if sheet.unread:
        notes.append(f"Ignored the sheet {quoted(sheet.name)}: {sheet.unread}.")
    listed = dict(_listed(sheet))
    _check_one_game(sheet, listed)
    left = []
    for at, (line, section) in enumerate(zip(sheet.lines, _sections(sheet, listed), strict=True)):
        if at not in listed:
            left.append((line, section))
        elif row := listed[at]:
            yield Entry(*row, sheet.place(line), _own_section(row, line) or section)
    yield from _grid_entries(sheet, left, notes)


def _check_one_game(sheet: Sheet, listed: Mapping[int, _ListRow | None]) -> None:
    headings = (plain(line.text) for at, line in enumerate(sheet.lines) if at not in listed)
    games = [re.findall(r"\b[sh]17\b", heading) for heading in headings if len(heading) < 40]
    if ["s17"] in games and ["h17"] in games:
        raise InputError("it has tables for S17 and for H17. Save the one for your game by itself.")


def _listed(sheet: Sheet) -> Iterator[tuple[int, _ListRow | None]]:
    """Yield (line position, row) for each line in a list of indices. A header's row is None."""
    columns: Columns | None = None
    heading, is_used = heading_of(sheet.name), False
    in_grid = False
    for at, line in enumerate(sheet.lines):
        below = sheet.lines[min(at + 1, len(sheet.lines) - 1)]
        with naming(sheet.place(line)):
            if headed := _header(line, below, sheet):
                columns = headed
                yield at, None
                continue
            if UNSAVED in line.cells.values():
                raise InputError(UNSAVED_FAULT)
            in_grid = is_header(line) or (in_grid and not columns)
            if in_grid or _heads_a_ramp(line, sheet):
                columns = None
            if columns and (fields := _fields_under(columns, line, sheet)):
                _check_notes(line, columns)
                fields["hand"], own = columns.hand(fields, heading)
            else:
                fields, own = _bare_fields(line, in_grid=in_grid), heading
        if fields:
            is_used = True
            # A title that only mentions soft hands or pairs does not make totals into those.
            is_sure = not own.hinted_by or Section([own.hinted_by]).is_plain
            yield at, _ListRow(fields, own.kind if is_sure else None)
        else:
            title = heading_of(line.text)
            # A heading holds until the first words after its rows, or a chart that it was for.
            if title.kind or is_used or any(map(read_code, line.cells.values())):
                heading, is_used = title, False


def _sections(sheet: Sheet, listed: Mapping[int, _ListRow | None]) -> Iterator[Section]:
    """Yield for each line the `Section` (group of headings) that it falls under."""
    section, has_rows = Section([sheet.name]), False
    for at, line in enumerate(sheet.lines):
        words = "" if at in listed else _heading_in(line, sheet)
        if words:
            section, has_rows = section.next() if has_rows else section, False
            section.headings.append(words)
        elif not is_header(line) and re.search(r"\d", line.text):
            has_rows = True
        yield section


def _heading_in(line: Line, sheet: Sheet) -> str:
    """The heading on a line, or "" for data. For a row of upcards, it is the corner cell's text."""
    texts = list(line.written.values())
    if is_header(line):
        return " ".join(text for text in texts if not read_upcard(text))
    is_row = any(read_code(text) or is_an_index(text) for text in texts[1:])
    if names_a_hand(line.text) or (is_row and (sheet.has_columns or len(texts) > _LONGEST_TITLE)):
        return ""
    return line.text if re.search(r"\w", line.text) else ""


def _own_section(row: _ListRow, line: Line) -> Section | None:
    """A `Section` of the headings within a row, such as "surrender" or a footnote mark, or None."""
    headings = [text for text in line.written.values() if names_surrender(text)]
    headings += re.findall(_FOOTNOTE, line.text)
    headings += [kind] if (kind := row.fields.get("kind")) and not read_heading(kind) else []
    return Section(headings, is_first=False) if headings else None


def _header(line: Line, below: Line, sheet: Sheet) -> Columns | None:
    columns = Columns(line, below, sheet)
    is_short = sheet.has_columns or columns.has("move") or all(columns.roles.values())
    has_a_move = any(read_code(text) and not role_of(text) for text in line.cells.values())
    if not (columns.has("hand", "count") and is_short) or has_a_move:
        return None
    for role in ("hand", "upcard", "count", "move"):
        if list(columns.roles.values()).count(role) > 1:
            raise InputError(f"two columns could be the {role}. Remove one.")
    return columns


def _heads_a_ramp(line: Line, sheet: Sheet) -> bool:
    """Whether the line heads a table of bets by count, which often follows the indices."""
    is_all_words = sheet.has_columns and len(line.written) > 1 and not re.search(r"\d", line.text)
    return is_all_words and "count" in map(role_of, line.cells.values())


def _fields_under(columns: Columns, line: Line, sheet: Sheet) -> dict[str, str]:
    """A line's texts by field ("hand", "count"...), or {} if it is clearly a title or a note."""
    if len(line.written) < 2 or not (sheet.has_columns or len(line.cells) == len(columns.roles)):
        return {}
    fields = columns.fields(line)
    hand = plain(fields["hand"])
    if not (columns.has("move") or columns.has("upcard")):  # so it may be a table of bets
        return fields if AGAINST.fullmatch(hand) or "insur" in hand else {}
    is_hand = len(hand) < 20 and (re.search(r"\d", hand) or names_a_hand(hand))
    has_move = any(read_code(text) or "insur" in plain(text) for text in line.cells.values())
    has_the_rest = read_upcard(fields.get("upcard", "")) and is_an_index(fields["count"])
    return fields if is_hand or has_move or has_the_rest else {}


def _check_notes(line: Line, columns: Columns) -> None:
    """Raise InputError if a line's notes column, which is ignored, has an index or a condition."""
    for at, text in line.written.items():
        if columns.roles.get(at) in (None, "other") and re.search("[a-z]{3}", words := plain(text)):
            is_a_play = _names_a_play(Line(0, {0: text})) and re.search(r"(at|from) [-+]?\d", words)
            is_insurance = "insur" in plain(line.text.replace(text, ""))
            if (is_a_play and not is_insurance) or _SIZE.search(words):
                raise InputError(
                    f"its note {quoted(text)} would be lost. {_EXAMPLE}, or remove it."
                )


def _bare_fields(line: Line, *, in_grid: bool) -> dict[str, str]:
    """Split an index row with no header into texts by field, or {} if it is not such a row.
    The hand and the upcard must come first."""
    texts = [re.sub(r"^- ", "-", plain(text)) for text in line.written.values()]
    if bullet := _BULLET.match(line.text):
        texts = [plain(line.text[bullet.end() :])]
    text = " ".join(texts)
    if len(text.split()) > LONGEST_ROW:
        return {}
    if "insur" in text and is_an_index(count := _INSURANCE.sub("", text)):
        return {"hand": "insurance", "count": count}
    if (match := AGAINST.fullmatch(text)) and names_a_hand(match[1]) and is_an_index(match[3]):
        return {"hand": text}
    if len(texts) == 3 and read_upcard(texts[1]) and all(split_move(texts[2])):
        return dict(zip(("hand", "upcard", "count"), texts, strict=True))
    if len(texts) < 3:
        return {}
    *situation, one, other = texts
    move, count = (one, other) if read_code(one) or "insur" in one else (other, one)
    if not (read_code(move) or "insur" in move) or not re.search(r"\d", count):
        return {}
    if (in_grid and len(move) < 3) or any(read_code(t) or t[-1:] in "+-" for t in situation[1:]):
        return {}  # a grid's row may end in a count and a code too
    if AGAINST.fullmatch(" ".join(situation)) or len(situation) == 1:
        return {"hand": " ".join(situation), "move": move, "count": count}
    return {"hand": " ".join(situation[:-1]), "upcard": situation[-1], "move": move, "count": count}


def _grid_entries(
    sheet: Sheet, left: list[tuple[Line, Section]], notes: list[str]
) -> Iterator[Entry]:
    lines = [line for line, _ in left]
    # A row with no index is only its label, which would pass for the title of another table.
    rows = [line for line in lines if len(line.cells) > 1 or not names_a_hand(line.text)]
    grids = read_grids(sheet.holding(rows), heading_of(sheet.name), _is_a_grids_index)
    others = grids.other_lines if grids.has_header else lines
    for line in others:
        if _names_a_play(line, beside_a_grid=grids.has_header):
            fault = f"{quoted(line.text)} cannot be read as one index. {_EXAMPLE}, or remove it."
            raise InputError(f"{sheet.place(line)}: {fault}")
    unused = [line for line in others if not (Section([line.text]).move or read_heading(line.text))]
    notes += ignored_notes(sheet, [line for line in unused if re.search(r"\w", line.text)])
    for block in grids.blocks if grids.has_header else []:
        for label, heading, cells, place in block.rows:
            if not names_a_hand(label) or not any(_may_be_an_index(text) for _, text in cells):
                notes.append(f"Ignored {place}, which gives no hand an index: {quoted(label)}")
                continue
            if block.fault:
                raise InputError(block.fault)
            section = _take_section(sheet, left, place, label)
            for upcard, text in cells:
                if read_code(text):
                    notes.append("A cell with only a move is left to the chart.")
                elif text:
                    fields = {"hand": label, "upcard": str(upcard), "count": text}
                    marks = re.findall(_FOOTNOTE, text)
                    own = Section(marks, is_first=False) if marks else section
                    yield Entry(fields, heading.kind, place, own)


def _take_section(
    sheet: Sheet, left: list[tuple[Line, Section]], place: str, label: str
) -> Section:
    """Remove from `left` the grid row at `place` that starts with `label`, and return its headings.

    The label is needed because two HTML rows may share a place. If no line matches, as in a
    transposed grid, return the first `Section` in `left`, or a blank one.
    """
    for at, (line, section) in enumerate(left):
        if sheet.place(line) == place and line.text.startswith(label):
            del left[at]
            return section
    return left[0][1] if left else Section()


def _names_a_play(line: Line, *, beside_a_grid: bool = False) -> bool:
    """Whether a line looks like an index play: a hand and an upcard, or insurance and a number."""
    words, texts = plain(line.text), list(line.written.values())
    if _AN_INSTRUCTION.match(words):
        return True
    if re.search(r"insur|even money|\bins\b", words):
        return bool(re.search(r"\d|\b(one|two|three|four|five|always)\b", words))
    hands = [hand for hand, upcard in _MATCHUP.findall(words) if read_upcard(upcard)]
    is_a_lists_row = len(texts) > 2 and read_upcard(texts[1]) and re.search(r"\d", texts[-1])
    is_a_grids_row = beside_a_grid and any(map(_may_be_an_index, texts[1:]))
    if is_a_lists_row or is_a_grids_row:
        hands.append(texts[0])
    # A small number, or one with a sign, is a count in a table of bets.
    return any(names_a_hand(hand) and not re.match(r"[-+<>]|[0-7]\+?$", hand) for hand in hands)


def _may_be_an_index(text: str) -> bool:
    """Whether text has a whole number. Fractions in a grid are expected values, not indices."""
    return bool(re.search(r"\d", text)) and not re.search(r"\d[.,]\d|%", text)


def _is_a_grids_index(text: str) -> bool:
    return is_an_index(text) and _may_be_an_index(text)
