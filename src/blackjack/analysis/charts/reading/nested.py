"""Convert a JSON strategy chart, nested in any order, into rows of text cells, as from a CSV."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from blackjack.analysis.charts.chart import DOUBLED_HARD, DOUBLED_SOFT, TOWARDS
from blackjack.analysis.charts.reading.labels import names_a_hand
from blackjack.analysis.charts.reading.words import read_code, read_heading, read_hint, read_upcard
from blackjack.engine.cards import TEN
from blackjack.errors import InputError
from blackjack.files.sheets import USUAL_SIZE, LineCollector, Sheet, TooLargeError

_DEEPEST = 10
_TOO_DEEP = "its JSON is nested far too deeply for a chart."


class _Object(NamedTuple):
    """A JSON object. Unlike a dict, it keeps a key that is given twice."""

    items: list[tuple[str, object]]


def read_json(text: str) -> Sheet | None:
    """Parse a JSON chart into rows of text cells. Return None if the text is not meant as JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    if text.count(",") > USUAL_SIZE.cells:
        raise TooLargeError
    try:
        value = json.loads(text, object_pairs_hook=_Object, parse_int=str, parse_float=str)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("["):  # a title in brackets, perhaps
            return None
        raise InputError(f"line {error.lineno}: this is not valid JSON: {error.msg}.") from None
    grid = LineCollector()
    for number, row in enumerate(_rows(value, [], _has_upcards_first(value)), start=1):
        for column, cell in enumerate(row):
            grid.put(number, column, cell)
    return Sheet("JSON", grid.lines())


def _has_upcards_first(value: object, depth: int = 0) -> bool:
    """Whether a JSON chart is keyed by upcard and then by hand.

    It is if some move's own key names a hand and cannot be an upcard, such as "16". A chart of only
    pairs may have no such key, since "8" could be either.
    """
    if depth > _DEEPEST:
        raise InputError(_TOO_DEEP)
    if not isinstance(value, _Object):
        return False
    for key, inner in value.items:
        if isinstance(inner, str) and read_code(inner) and names_a_hand(key):
            if not read_upcard(key):
                return True
        elif _has_upcards_first(inner, depth + 1):
            return True
    return False


def _rows(value: object, path: list[str], upcards_first: bool) -> Iterator[list[str]]:
    """Flatten JSON into rows of text cells. A single value makes one row, and a list one or more.
    `path` is the keys that lead to `value`."""
    if len(path) > _DEEPEST:
        raise InputError(_TOO_DEEP)
    if isinstance(value, list):
        yield from _list_rows(value, path)
    elif isinstance(value, _Object):
        for key, inner in value.items:
            yield from _rows(inner, [*path, key], upcards_first)
    else:
        yield _move_line(path, _text(value), upcards_first)


def _move_line(path: list[str], text: str, upcards_first: bool) -> list[str]:
    """The cells for one JSON value: [hand, upcard, move], [hand, *moves] or [a line of text]."""
    if len(text.split()) >= TEN and all(map(read_code, text.split())):
        return [_label(path), *text.split()]
    places = [at for at, key in enumerate(path) if read_upcard(key)]
    if places and len(path) > 1:
        upcard = places[0] if upcards_first else len(path) - 1
        rest = path[:upcard] + path[upcard + 1 :]
        if upcard in places and names_a_hand(rest[-1]):
            return [_label(rest), path[upcard], text]
    return [": ".join([*path[-2:], text])]


def _list_rows(values: list[object], path: list[str]) -> Iterator[list[str]]:
    if not any(isinstance(value, _Object | list) for value in values):
        yield [_label(path), *map(_text, values)]
        return
    yield [_kind(path)]
    keys: list[str] = []
    for value in values:
        cells = [cell for _, cell in value.items] if isinstance(value, _Object) else [value]
        has_list = any(isinstance(cell, list) for cell in cells)
        if isinstance(value, _Object) and not has_list and keys != [key for key, _ in value.items]:
            keys = [key for key, _ in value.items]
            yield keys
        row: list[object] = []
        for cell in cells:
            row += cell if isinstance(cell, list) else [cell]
        yield [_text(cell) for cell in row]


def _label(path: list[str]) -> str:
    if not path:
        return ""
    label = f"{_kind(path[:-1])} {path[-1]}"
    # The rest are rows as `chart --json` writes them.
    if path[0] == "by_cards" and len(path) > 2:
        label += f" ({path[1]} cards)"
    if path[0] == "by_bonus" and len(path) > 2:
        label += f" ({TOWARDS.get(path[1], path[1])} bonus cards)"
    return " ".join(path) if path[0] in (DOUBLED_HARD, DOUBLED_SOFT) else label


def _kind(path: list[str]) -> str:
    return " ".join(filter(None, (read_heading(key) or read_hint(key) for key in path)))


def _text(value: object) -> str:
    if isinstance(value, _Object | list):
        return "..."
    return "" if value is None else str(value)
