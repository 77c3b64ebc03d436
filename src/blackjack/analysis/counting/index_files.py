"""Reading a user's indices from a list or a grid, with the parsers that read charts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from blackjack.analysis.charts.chart import PAIRS, Cell
from blackjack.analysis.charts.reading.entries import are_totals, rows_of
from blackjack.analysis.charts.reading.labels import read_label
from blackjack.analysis.charts.reading.words import plain, read_code, read_upcard
from blackjack.analysis.counting.index_entries import Entry, belongs_in_the_table, entries_in
from blackjack.analysis.counting.index_headings import Section, may_be_surrendered
from blackjack.analysis.counting.index_rows import IndexRow, in_words, usual_move
from blackjack.analysis.counting.index_words import AGAINST, MOVES, read_count, split_move
from blackjack.engine.actions import HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.engine.cards import TEN
from blackjack.errors import InputError, quoted
from blackjack.files.tabular import read_sheets
from blackjack.files.text import naming

_NO_SURRENDER = re.compile(r"\b(if|when) (you )?(cannot|cant|can not|no) surrender\b")
_USUAL_MOVE = "Where no move is given, the usual one for the hand was taken."


def read_indices(data: bytes) -> tuple[tuple[IndexRow, ...], tuple[str, ...]]:
    """Parse a file of indices into (index plays, notes on what was read, assumed and ignored)."""
    by_question: dict[tuple[Cell | None, Action], tuple[IndexRow, str]] = {}
    notes: list[str] = []
    ignored: list[str] = []
    for sheet in read_sheets(data, belongs_in_the_table):
        for entry, row in _read_entries(list(entries_in(sheet, ignored)), notes):
            first, place = by_question.setdefault((row.cell, row.question), (row, entry.place))
            if first != row:
                what = row.cell or "insurance"
                raise InputError(f"{entry.place}: {what} already has another index, at {place}.")
    if not by_question:
        example = 'Head its columns hand, upcard, count and move, as in "16, 10, 0, stand".'
        raise InputError(f"there are no indices in it. {example}")
    rows = tuple(row for row, _ in by_question.values())
    return rows, (*in_words(rows), *dict.fromkeys([*notes, *ignored]))


def _read_entries(entries: Sequence[Entry], notes: list[str]) -> Iterator[tuple[Entry, IndexRow]]:
    """Yield (raw entry, parsed index) pairs. A missing move is assumed only if headings allow."""
    _check_signs(entries)
    _check_pairs(entries)
    cells: dict[Section, list[Cell | None]] = defaultdict(list)
    assumed: dict[Section, Entry] = {}
    for entry in entries:
        entry_notes: list[str] = []
        with naming(entry.place):
            rows = _read_entry(entry, entry_notes)
        notes += entry_notes
        cells[entry.section] += [row.cell for row in rows]
        if _USUAL_MOVE in entry_notes:
            assumed.setdefault(entry.section, entry)
        yield from ((entry, row) for row in rows)
    for section, entry in assumed.items():
        if not section.has_the_usual_moves(cells[section]):
            heading = quoted(", ".join(filter(None, section.headings)), 60)
            fault = f"it has no move, and {heading} does not say which. Write the move in each row."
            raise InputError(f"{entry.place}: {fault}")


def _check_pairs(entries: Sequence[Entry]) -> None:
    """Raise InputError if a hand such as "9", under a pairs heading, could be 9,9 or hard 9."""
    has_two_cards: set[Section] = set()
    for entry in (entry for entry in entries if entry.kind == PAIRS and "kind" not in entry.fields):
        if not re.fullmatch(r"(\d|1\d)( ?(v|against).*)?", plain(entry.fields["hand"])):
            has_two_cards.add(entry.section)
        elif entry.section in has_two_cards and "p" not in plain(entry.fields.get("move", "")):
            fault = "it may be a pair or a total. Write it like 9,9 or hard 9."
            raise InputError(f"{entry.place}: {fault}")


def _check_signs(entries: Sequence[Entry]) -> None:
    """Raise InputError for an index written "(1)" or "1-", which may mean -1. If other indices in
    the list have signs, "1-" is allowed, and means 1 or less."""
    counts = [(plain(entry.fields.get("count", "")), entry.place) for entry in entries]
    for count, place in counts:
        if re.fullmatch(r"\([1-9]\d*\)", count):
            raise InputError(f"{place}: {quoted(count)} may be below 0. Write it with its sign.")
    if not any(re.search(r"\d\+|-\d", count) for count, _ in counts):
        for count, place in counts:
            if re.fullmatch(r"[1-9]\d*-", count):
                ways = (
                    f'-{count[:-1]}, or {count[:-1]} or less. Write "-{count[:-1]}" or "+{count}"'
                )
                raise InputError(f"{place}: {quoted(count)} may be {ways}.")


def _read_entry(entry: Entry, notes: list[str]) -> list[IndexRow]:
    fields = defaultdict(str, entry.fields)
    hand, upcard, aside = fields["hand"], fields["upcard"], ""
    if not upcard and (match := AGAINST.fullmatch(plain(hand))):
        hand, upcard, aside = match.groups()
    move_text, count_text = fields["move"], f"{fields['side']} {fields['count']}".strip()
    if "move" not in entry.fields:
        move_text, count_text = split_move(f"{aside} {count_text}")
    elif aside.strip(" ()") and read_code(aside.strip(" ()")) != read_code(move_text):
        raise InputError(f"{quoted(fields['hand'])} says more than a hand and an upcard.")
    if not (count := read_count(count_text)):
        what = f"{quoted(count_text)} is not a count" if count_text else "the count is missing"
        raise InputError(f'{what}. Write it like 3, -1 or "<0".')
    if count_text.endswith("-"):
        notes.append(f"{quoted(count_text)} was taken as any count below {count.at}.")
    if any("insur" in plain(fields[role]) for role in ("hand", "move", "kind")):
        if not count.rising:
            raise InputError("insurance is taken from a count up. Give that count.")
        return [IndexRow(None, INSURE, count.at)]

    cells, surrenders = _read_cells(hand, upcard, entry.kind)
    if not move_text and "move" not in entry.fields:
        headed = SURRENDER if surrenders else entry.section.move
        if headed is SURRENDER and not all(map(may_be_surrendered, cells)):
            raise InputError(f"it is under the surrenders, but {cells[0]} is none. Write its move.")
        if headed and (count.rising or headed is SURRENDER):
            return [IndexRow(cell, headed, count.at) for cell in cells]
        notes.append(_USUAL_MOVE)
        return [IndexRow(cell, usual_move(cell), count.at) for cell in cells]
    move = _read_move(move_text, cells[0])
    otherwise = _read_move(fields["otherwise"], cells[0]) if fields["otherwise"] else None
    if move is otherwise:
        raise InputError(f"it says {move} on both sides of the index.")
    if move is HIT and count.is_bare and not otherwise:
        count = count._replace(rising=False)
        notes.append("A hit is made below its index, as in published lists.")
    if not (count.rising or otherwise):
        notes.append("A move below a count gives way to the chart's other move, or the usual one.")
    if _NO_SURRENDER.search(plain(move_text)):
        notes.append("Surrender is asked first, so the other moves are for when you cannot.")
        if not count.rising:  # or the chart's surrender would be taken for the other side
            otherwise = otherwise or {HIT: STAND, STAND: HIT}.get(move)
    return [IndexRow(cell, move, count.at, count.rising, otherwise) for cell in cells]


def _read_cells(hand: str, upcard: str, kind: str | None) -> tuple[list[Cell], bool]:
    """Parse a hand and an upcard into (chart cells, whether the hand's text marks a surrender)."""
    if not hand or not upcard:
        raise InputError(f"the {'upcard' if hand else 'hand'} is missing.")
    label = read_label(hand, kind, by_totals=kind == PAIRS and are_totals([plain(hand)], kind))
    if not label or label.cards != (0,) or len(rows_of(label)) < len(label.hands):
        raise InputError(f"{quoted(hand)} is not a hand. Write it like 16, A,8, soft 19 or T,T.")
    if not (value := read_upcard(upcard)):
        raise InputError(f"{quoted(upcard)} is not an upcard. Write 2 to 10, T or A.")
    return [row.against(min(value, TEN)) for row in rows_of(label)], label.surrenders


def _read_move(text: str, cell: Cell) -> Action:
    words = _NO_SURRENDER.sub("", plain(text))
    if not (move := MOVES.get((read_code(words) or " ")[0])):
        what = f"{quoted(text)} is not a move" if text else "the move is missing"
        if split_move(words)[0]:
            what = f"{quoted(text)} says more than a move, and an index can have no other condition"
        raise InputError(f"{what}. Write hit, stand, double, split or surrender.")
    if move is SPLIT and cell.table != PAIRS:
        raise InputError(f"{cell.row_name} cannot be split. Name the pair, like T,T.")
    return move
