"""What single words in a chart mean: upcards, codes and headings."""

import html
import re
import unicodedata
from functools import lru_cache

from blackjack.analysis.charts.chart import HARD, PAIRS, SOFT
from blackjack.engine.cards import ACE, TEN

SURRENDERS = "surrender"
"""A fourth kind of table, whose cells say only whether to surrender."""
YES, NO, YES_IF_DOUBLING = "Y", "N", "Y/N"
"""The codes of a yes-or-no table. The last splits only with double after split."""
BARE_DOUBLE, BARE_SURRENDER = "D", "R"
JACK, QUEEN, KING = 11, 12, 13

_NUMBERS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
CARD_WORDS = {
    **{word: value for value, word in enumerate(_NUMBERS, start=ACE)},
    **{str(value): value for value in range(ACE, TEN + 1)},
    "a": ACE,
    "11": ACE,
    "deuce": 2,
    "t": TEN,
    "j": JACK,
    "jack": JACK,
    "q": QUEEN,
    "queen": QUEEN,
    "k": KING,
    "king": KING,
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
_TWO_MOVES = {
    **{(first, then): first + then.lower() for first in "DR" for then in "HS"},
    **{("P", then): f"P/{then}" for then in "HSD"},
    **{(first, "R"): "R" + first.lower() for first in "HP"},
    ("D", "R"): "Dr",
    ("R", "P"): "Rp",
    ("R", YES): "Rp",
    (YES, NO): YES_IF_DOUBLING,
}
_CODES = {
    word + other: _TWO_MOVES[first, then]
    for word, first in _MOVES.items()
    for other, then in _MOVES.items()
    if (first, then) in _TWO_MOVES
}
_CODES |= _MOVES | {"dbs": "Ds", "dontsplit": NO, "nosplit": NO}
_LONGEST_CODE = 60

_KINDS = {
    HARD: "hard h",
    SOFT: "soft s",
    PAIRS: "pair pairs split splits splitting p",
    SURRENDERS: "surrender surrenders sur r",
}
KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_FILLER_WORDS = """basic card cards chart dealer dealers early hand hands late of player players
strategy table the total totals upcard v value vs your"""
FILLER = tuple(_FILLER_WORDS.split())
_A_RULE = re.compile(
    r"soft (17|seventeen)|(not?|non|hits?|stands?|on) soft|after splits?"
    r"|(no|re) split\w*|split aces|(no|late|early) surrender"
)
_LONGEST_TITLE = 7  # words
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"</?[a-z][^<>]*>|[*†`\"'’“”#\u200b\ufeff]")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The text in lower case, without markup, quotes or invisible characters."""
    text = unicodedata.normalize("NFKC", text[:200]).lower()[:200]
    text = _MARKUP.sub("", _LINK.sub(r"\1", text.replace("<br>", " ")))
    text = re.sub("[–—−]", "-", html.unescape(text))
    text = text.replace("≥", ">=").replace("≤", "<=").replace("_", " ")
    return " ".join(text.split()).rstrip(".:")


@lru_cache(maxsize=4096)
def read_code(text: str) -> str | None:
    words = plain(text)
    if len(words) > _LONGEST_CODE or "--" in words:  # a line of dashes is no "-"
        return None
    words = re.sub(r"\b(or|else|otherwise|if (allowed|possible))\b", "", words)
    return _CODES.get(re.sub(r"(?<=.)[ /,()-]", "", words))


@lru_cache(maxsize=4096)
def read_upcard(text: str) -> int | None:
    """Parse an upcard into its value (JACK, QUEEN or KING for a face card), or None."""
    word = re.sub(r"^(dealer|upcard|up|vs?\.?|d) ?|\.0$", "", plain(text))
    if re.fullmatch(r"(10|t)[-/, (][jqk/, (-]+\)?", word):
        return TEN
    return CARD_WORDS.get(plain(text)) or CARD_WORDS.get(word)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)? ?%?", plain(text)[:40]))


def read_heading(text: str) -> str | None:
    """The table type (hard, soft...) that a heading such as "Soft totals" names, or None."""
    kinds = {KIND_OF.get(word) if len(word) > 1 else None for word in _keywords(text)}
    return kinds.pop() if len(kinds) == 1 else None


def read_hint(text: str) -> str | None:
    """The one table type (hard, soft...) that a short title such as "MyCard_Soft" mentions, or
    None. A rule, such as "Dealer hits soft 17", mentions none."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Za-z])|-", " ", text[:200])
    words = _keywords(_A_RULE.sub("", plain(apart)))
    kinds = {KIND_OF[word] for word in words if word in KIND_OF and len(word) > 3}
    return kinds.pop() if len(kinds) == 1 and len(words) <= _LONGEST_TITLE else None


def is_filler(text: str) -> bool:
    """Whether the words, such as "Dealer's up card", say nothing about what kind of table it is."""
    return not _keywords(text)


def _keywords(text: str) -> list[str]:
    text = re.sub(r"(no|without)( an| usable)? aces?", HARD, plain(text))
    text = re.sub(r"(usable|with an) ace", SOFT, text)
    return [word for word in re.findall(r"[^\W_]+", text) if word not in FILLER and word != "up"]
