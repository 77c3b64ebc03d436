"""Parsing the text of one index: its count, and any move written with it."""

import math
import re
from typing import NamedTuple

from blackjack.analysis.charts.reading.labels import read_open_end
from blackjack.analysis.charts.reading.words import plain, read_code
from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.engine.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER

MOVES = {"H": HIT, "S": STAND, "D": DOUBLE, "P": SPLIT, "R": SURRENDER}
AGAINST = re.compile(r"(.+?) ?(?:versus|against|vs?\.?) ?(\w+)\b(.*)")
_NUMBER = re.compile(r"[-+]? ?\d{1,6}(?:[.,]\d{1,9})?")
_FILLER = re.compile(r"\b(true count|running count|count|tc|rc|if|when|at(?! (least|most|or)))\b")
LONGEST_ROW = 12  # words


class Count(NamedTuple):
    """The parsed count of an index play: its move applies from `at` up if `rising`, else below."""

    at: int
    rising: bool
    is_bare: bool


def split_move(text: str) -> tuple[str, str]:
    """The move and the count of a text such as "Stand at +2" or "4+ S". Either may be empty."""
    words = re.sub(r"(?<=[a-z])(?=[-+]?\d|[<>])|[():/@]|, ", " ", plain(text)).split()
    for size in range(min(len(words), LONGEST_ROW), 0, -1):
        for move, count in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if (read_code(" ".join(move)) or " ")[0] in MOVES:
                return " ".join(move), " ".join(count)
    return "", " ".join(words)


def read_count(text: str) -> Count | None:
    words = " ".join(_FILLER.sub("", plain(text)).split())
    number, rising, includes = read_open_end(words) or (words, True, True)
    if not _NUMBER.fullmatch(number):
        return None
    value = float(number.replace(" ", "").replace(",", "."))
    if words == "0-":  # printed charts mean any negative count
        includes = False
    at = math.ceil(value) if rising == includes else math.floor(value) + 1
    return Count(at, rising, number == words) if abs(value) < WIDEST_COUNT else None


def is_an_index(text: str) -> bool:
    return read_count(split_move(text)[1]) is not None
