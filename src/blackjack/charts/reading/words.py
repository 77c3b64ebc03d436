"""What the words in a chart mean: upcards, codes, headings and the labels of rows."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from blackjack.charts.chart import HARD, PAIRS, SOFT
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.hand import TWENTY_ONE
from blackjack.errors import InputError, quoted

SURRENDERS = "surrender"
"""A fourth kind of table, whose cells say only whether to surrender."""
YES, NO, YES_IF_DOUBLING = "Y", "N", "Y/N"
"""Codes that answer a table's own question. The last splits only with double after split."""
BARE_DOUBLE, BARE_SURRENDER = "D", "R"

_NUMBERS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FACES = {"j": 11, "jack": 11, "q": 12, "queen": 12, "k": 13, "king": 13}
_CARD_WORDS = {
    **{word: value for value, word in enumerate(_NUMBERS, start=1)},
    **{str(value): value for value in range(1, 11)},
    "a": ACE,
    "11": ACE,
    "t": TEN,
    "deuce": 2,
    **_FACES,
}
_MOVE_WORDS = {
    "H": "h hit draw",
    "S": "s st stand stay stick",
    "P": "p sp spl split",
    BARE_DOUBLE: "d db dd dbl dbh double doubledown",
    BARE_SURRENDER: "r u su sr sur surr surrender",
    YES: "y yes true ✓ ✔",
    NO: "n no false - ✗",
}
_MOVES = {word: code for code, words in _MOVE_WORDS.items() for word in words.split()}
_BOTH = {
    **{(first, then): first + then.lower() for first in "DR" for then in "HS"},
    **{("P", then): f"P/{then}" for then in "HSD"},
    **{(first, "R"): "R" + first.lower() for first in "HP"},
    ("R", "P"): "Rp",
    ("R", YES): "Rp",
    (YES, NO): YES_IF_DOUBLING,
}
_CODES = {
    a + b: _BOTH[x, y] for a, x in _MOVES.items() for b, y in _MOVES.items() if (x, y) in _BOTH
}
_CODES |= _MOVES | {"dbs": "Ds", "dontsplit": NO, "nosplit": NO}
_KINDS = {
    HARD: "hard h",
    SOFT: "soft s",
    PAIRS: "pair pairs split splits splitting p",
    SURRENDERS: "surrender surrenders sur r",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_FILLER_WORDS = """basic card cards chart dealer dealers early hand hands late of player players
strategy table the total totals upcard v value vs your"""
_FILLER = _FILLER_WORDS.split()
# A word of a label that is no part of the hand. The s of "8s" is a plural, and stays.
_LABEL_WORD = re.compile(f"(?<![a-z0-9])({'|'.join([*_KIND_OF, *_FILLER])})(?![a-z])[-: ]?")
_CARD = "10|[2-9atjqk]"


class Label(NamedTuple):
    """The rows that a label names. `surrenders`: they say only whether to surrender."""

    table: str
    hands: tuple[int, ...]
    cards: tuple[int, ...] = (0,)
    surrenders: bool = False


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower case, without markup, quotes or invisible characters."""
    text = unicodedata.normalize("NFKC", html.unescape(text[:200])).lower()
    text = re.sub(r"</?[a-z]+ ?/?>|[*`\"'’“”#\0\u200b\ufeff]", "", text)
    text = re.sub("[–—−]", "-", text).replace("≥", ">=").replace("≤", "<=")
    return " ".join(text.replace("_", " ").split()).rstrip(".:")


@lru_cache(maxsize=4096)
def read_code(text: str) -> str | None:
    words = re.sub(r"\b(or|else|otherwise|if (allowed|possible))\b", "", plain(text))
    return _CODES.get(re.sub(r"(?<=.)[ /,()-]", "", words))


@lru_cache(maxsize=4096)
def read_upcard(text: str) -> int | None:
    """A card's value, but 11 to 13 for a jack, queen or king."""
    word = re.sub(r"^(dealer|upcard|up|vs?\.?|d) ?|\.0$", "", plain(text))
    if re.fullmatch(r"(10|t)[-/, (]+[jqk/, -]+\)?", word):
        return TEN
    return _CARD_WORDS.get(plain(text)) or _CARD_WORDS.get(word)


def read_heading(text: str) -> str | None:
    """The kind of table that a heading announces. "Dealer hits soft 17" announces none."""
    text = re.sub(r"(no|without)( an| usable)? aces?", HARD, plain(text))
    text = re.sub(r"(usable|with an) ace", SOFT, text)
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in (*_FILLER, "up")]
    kinds = {_KIND_OF.get(word) if len(word) > 1 else None for word in words}
    return kinds.pop() if len(kinds) == 1 else None


def is_filler(text: str) -> bool:
    """Whether the words, such as "Dealer's up card", say nothing about what kind of table it is."""
    return all(word in (*_FILLER, "up") for word in re.findall(r"[^\W_]+", plain(text)))


def read_label(text: str, heading: str | None = None) -> Label | None:
    """None if the text names no hand. The heading above it tells what a bare number is."""
    words = plain(text)
    if words.startswith("date "):
        raise InputError(f"the spreadsheet has made a {words} of this label. Format it as text.")
    cards: tuple[int, ...] = (0,)
    if size := re.search(r"[ ,(]+(?:with )?([3-7])(\+?)[ -]cards?\)?", words):
        cards = tuple(range(int(size[1]), 8 if size[2] else int(size[1]) + 1))
        words = words.replace(size[0], "")
    said = re.search(r" ?\((?:soft |hard )?(\d+)\)$", words)
    words = words.removesuffix(said[0]) if said else words
    words = re.sub(r"^(hard|soft|pair|split|surrender|p|s)(?=[atjqk][at0-9]*$)", r"\1 ", words)
    kinds = {_KIND_OF.get(word) for word in _LABEL_WORD.findall(words)}
    words = _LABEL_WORD.sub("", words)
    surrenders = SURRENDERS in kinds or (heading == SURRENDERS and kinds <= {None, HARD, PAIRS})
    kinds -= {None, SURRENDERS}
    if len(kinds) > 1:
        return None
    kind = next(iter(kinds), None)
    rows = _read_hands(words.strip(" :()"), kind or (None if heading == SURRENDERS else heading))
    if rows is None:
        return None
    table, hands = rows
    if (kind and kind != table) or (said and table == SOFT and hands != (int(said[1]),)):
        raise InputError(f"the label {quoted(text)} contradicts itself.")
    return Label(table, hands, cards, surrenders)


def _read_hands(words: str, kind: str | None) -> tuple[str, tuple[int, ...]] | None:
    if one := _read_hand(words, kind):
        return one[0], (one[1],)
    for pattern, low, high in (
        (r"(?:>= ?)(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|up|over|above|higher))", 0, None),
        (r"(?:> ?|over )(.+)", 1, None),
        (
            r"(?:<= ?|up to )(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|under|below|lower|fewer))",
            None,
            0,
        ),
        (r"(?:< ?|under )(.+)", None, -1),
    ):
        if (found := re.fullmatch(pattern, words)) and (
            end := _read_hand(found[found.lastindex or 0], kind)
        ):
            table, hand = end
            first = _LOWEST[table] if low is None else hand + low
            last = _HIGHEST[table] if high is None else hand + high
            return table, tuple(range(first, last + 1))
    for gap in re.finditer(r" ?(-|\.\.|\bto\b|/|&|\band\b|\bor\b|,| ) ?", words):
        left, right = _read_hand(words[: gap.start()], kind), _read_hand(words[gap.end() :], kind)
        if left and right and left[0] == right[0]:
            first, last = sorted((left[1], right[1]))
            if gap[1] in ("-", "..", "to"):
                return left[0], tuple(range(first, last + 1))
            if left[0] == HARD and first <= TEN and last <= TEN and gap[1] in ", /":
                raise InputError(
                    f"{quoted(words)} could be two cards or two totals. Give one total."
                )
            return left[0], (first, last)
    return None


_LOWEST = {HARD: 4, SOFT: 12, PAIRS: 2}
_HIGHEST = {HARD: TWENTY_ONE, SOFT: TWENTY_ONE, PAIRS: TEN}


def _read_hand(words: str, kind: str | None) -> tuple[str, int] | None:
    if words in ("bj", "blackjack"):
        return SOFT, TWENTY_ONE
    if two := re.fullmatch(f"({_CARD}|ace) ?[-,:/+.]? ?({_CARD}|ace)", words):
        low, high = sorted(min(_CARD_WORDS[card], TEN) for card in two.groups())
        if low == high:
            return PAIRS, low
        if low == ACE:
            return SOFT, high + 11
    if words in ("1,1", "11,11", "1-1", "1111"):
        return PAIRS, ACE
    single = re.sub("e?s$", "", words) if words == "sixes" else words.removesuffix("s")
    if single in _CARD_WORDS and (kind == PAIRS or single != words):
        return PAIRS, min(_CARD_WORDS[single], TEN)
    if number := re.fullmatch(r"(\d\d?)(\.0)?", words):
        total = int(number[1])
        if kind == PAIRS:
            raise InputError(f"{total} is not a card. Name a pair by its cards, like 8,8.")
        if kind == SOFT and 2 <= total <= TEN:
            return SOFT, total + 11
        if (11 if kind == SOFT else 2) <= total <= TWENTY_ONE:
            return kind or HARD, total
    return None
