"""Charts in JSON, nested in any order, as sheets that the other readers take."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from blackjack.charts.reading.labels import names_a_hand
from blackjack.charts.reading.words import read_code, read_heading, read_hint, read_upcard
from blackjack.errors import InputError
from blackjack.files.sheets import MOST_CELLS, Grid, Sheet, TooLargeError

_DEEPEST = 10
_TOO_DEEP = "its JSON is nested far too deeply for a chart."


class _Object(NamedTuple):
    """A JSON object. Unlike a dict, it keeps a key that is given twice."""

    items: list[tuple[str, object]]


def read_json(text: str) -> Sheet | None:
    """None if the text is not meant as JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    if text.count(",") > MOST_CELLS:
        raise TooLargeError
    try:
        value = json.loads(text, object_pairs_hook=_Object, parse_int=str, parse_float=str)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("["):  # a title in brackets, perhaps
            return None
        raise InputError(f"line {error.lineno}: this is not valid JSON: {error.msg}.") from None
    grid = Grid()
    for number, row in enumerate(_rows(value, [], _has_upcards_first(value)), start=1):
        for column, cell in enumerate(row):
            grid.put(number, column, cell)
    return Sheet("JSON", grid.lines())


def _has_upcards_first(value: object, depth: int = 0) -> bool:
    """Whether the moves are by upcard and then by hand. Pairs alone could not show which."""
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
    """An object of moves gives a line for each. A list gives a row, or a table of them."""
    if len(path) > _DEEPEST:
        raise InputError(_TOO_DEEP)
    if isinstance(value, list):
        yield from _list_rows(value, path)
    elif isinstance(value, _Object):
        for key, inner in value.items:
            yield from _rows(inner, [*path, key], upcards_first)
    elif len(path) > 1 and upcards_first:
        *groups, upcard, hand = path
        yield [_label([*groups, hand]), upcard, _text(value)]
    elif len(path) > 1:
        yield [_label(path[:-1]), path[-1], _text(value)]
    else:
        yield [": ".join([*path, _text(value)])]


def _list_rows(values: list[object], path: list[str]) -> Iterator[list[str]]:
    if not any(isinstance(value, _Object | list) for value in values):
        yield [_label(path), *map(_text, values)]
        return
    yield [_kind(path)]
    keys: list[str] = []
    for value in values:
        if not isinstance(value, _Object):
            yield [_text(cell) for cell in value] if isinstance(value, list) else [_text(value)]
            continue
        if keys != [key for key, _ in value.items]:
            keys = [key for key, _ in value.items]
            yield keys
        yield [_text(cell) for _, cell in value.items]


def _label(path: list[str]) -> str:
    if not path:
        return ""
    label = f"{_kind(path[:-1])} {path[-1]}"
    if path[0] == "by_cards" and len(path) > 2:  # as `chart --json` writes a Charlie's rows
        label += f" ({path[1]} cards)"
    return label


def _kind(path: list[str]) -> str:
    kinds = [read_heading(key) or read_hint(key) for key in path]
    return " ".join(filter(None, kinds))


def _text(value: object) -> str:
    if isinstance(value, _Object | list):
        return "..."
    return "" if value is None else str(value)
