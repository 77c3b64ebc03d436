"""What the label of a row means: which hands, in which table."""

import re
from functools import lru_cache
from typing import NamedTuple

from blackjack.analysis.charts.chart import (
    DOUBLED_HARD,
    DOUBLED_SOFT,
    HARD,
    HIGH_ACE,
    PAIRS,
    SOFT,
    TOWARDS,
)
from blackjack.analysis.charts.reading.words import CARD_WORDS, FILLER, KIND_OF, SURRENDERS, plain
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.hand import TWENTY_ONE
from blackjack.engine.state import LONGEST
from blackjack.errors import InputError, quoted

POSSIBLE = {
    HARD: range(4, TWENTY_ONE + 1),
    SOFT: range(12, TWENTY_ONE + 1),
    PAIRS: range(ACE, TEN + 1),
    DOUBLED_HARD: range(4, TWENTY_ONE),
    DOUBLED_SOFT: range(12, TWENTY_ONE),
}
_LONGEST_LABEL = 60
_DOUBLED = {HARD: DOUBLED_HARD, SOFT: DOUBLED_SOFT}
_CARD = "10|[2-9atjqk]"
# A word of a label that is no part of the hand. The s of "8s" is a plural, and stays.
_LABEL_WORD = re.compile(f"(?<![a-z0-9])({'|'.join([*KIND_OF, *FILLER])})(?![a-z])[-: ]?")
_KIND_RUN_ON = re.compile(r"^(hard|soft|pair|split|surrender|p|s)(?=[atjqk][atjqk0-9 ,]*$)")
_SIZE = re.compile(r"[ ,(]+(?:with )?([3-7])(\+|-[4-7])?[ -]cards?\)?")
_BONUS_CARDS = re.compile(rf" \((any|{'|'.join(TOWARDS.values())}) bonus cards\)")
_TOTAL_IN_BRACKETS = re.compile(r" ?\((?:soft |hard )?(\d+)\)$")
_GAP = re.compile(r" ?(-|\.\.|\bto\b|/|&|\band\b|\bor\b|,| ) ?")
_OPEN_ENDS = (
    # The words, whether the range goes up from what they name, and whether it includes that.
    (r"(?:>=|at least|at or above|from) ?(.+)|(.+?) ?\+", True, True),
    (r"(.+?) ?(?:or|and|&) (?:more|up|over|above|higher|greater)", True, True),
    (r"(?:>|over|above) ?(.+)", True, False),
    (r"(?:<=|at most|at or below|up to) ?(.+)|(.+?) ?-", False, True),
    (r"(.+?) ?(?:or|and|&) (?:less|under|below|lower|fewer)", False, True),
    (r"(?:<|under|below) ?(.+)", False, False),
)


class Label(NamedTuple):
    """A parsed row label, such as "soft 13-15". `hands` has the totals or pair values that it
    names, even impossible ones. `surrenders` marks a row that says only whether to surrender."""

    table: str
    hands: tuple[int, ...]
    cards: tuple[int, ...] = (0,)
    surrenders: bool = False
    towards: tuple[str, ...] = ("",)


class _Hand(NamedTuple):
    table: str
    number: int


@lru_cache(maxsize=4096)
def read_label(text: str, heading: str | None = None, *, by_totals: bool = False) -> Label | None:
    """Parse a chart row's label, such as "A,7". Return None if it names no hand.

    `heading` (hard, soft...) says what a bare number is. `by_totals` is for a table whose numbers
    are all totals, so that a soft 7 is not A,7 and a pair 8 is 4,4.
    """
    words = plain(text)
    if len(words) > _LONGEST_LABEL:
        return None
    if re.fullmatch(r"date [-\d]+", words):
        raise InputError(f"the spreadsheet has made a {words} of this label. Format it as text.")
    cards: tuple[int, ...] = (0,)
    if size := _SIZE.search(words):
        most = LONGEST if size[2] == "+" else abs(int(size[2] or size[1]))
        cards = tuple(range(int(size[1]), most + 1))
        words = words.replace(size[0], "")
    towards: tuple[str, ...] = ("",)
    if suits := _BONUS_CARDS.search(words):
        towards = tuple(kind for kind, word in TOWARDS.items() if suits[1] in (word, "any"))
        words = words.replace(suits[0], "")
    is_doubled, words = words.startswith("doubled "), words.removeprefix("doubled ")
    if total := _TOTAL_IN_BRACKETS.search(words):
        words = words.removesuffix(total[0])

    words = _KIND_RUN_ON.sub(r"\1 ", words)
    kinds = {KIND_OF[word] for word in _LABEL_WORD.findall(words) if word in KIND_OF}
    surrenders = SURRENDERS in kinds or (heading == SURRENDERS and SOFT not in kinds)
    kinds.discard(SURRENDERS)
    if len(kinds) > 1:
        return None
    kind = kinds.pop() if kinds else None
    reader = _Hands(kind or (None if heading == SURRENDERS else heading), by_totals)
    hands = reader.read(_LABEL_WORD.sub("", words).strip(" :()"))
    if not hands:
        return None
    table, numbers = hands[0].table, tuple(hand.number for hand in hands)
    if (kind and kind != table) or (total and table == SOFT and numbers != (int(total[1]),)):
        raise InputError(f"the label {quoted(text)} contradicts itself.")
    if is_doubled:
        return Label(_DOUBLED[table], numbers) if table in _DOUBLED else None
    return Label(table, numbers, cards, surrenders, towards)


def try_label(text: str) -> Label | None:
    """Parse a chart row's label, such as "A,7". Return None, and never raise, if it is invalid."""
    try:
        return read_label(text)
    except InputError:
        return None


def names_a_hand(text: str) -> bool:
    """Whether the text could be a row's label, under some heading or other."""
    try:
        return read_label(text) is not None or read_label(text, PAIRS) is not None
    except InputError:
        return False


def read_open_end(words: str) -> tuple[str, bool, bool] | None:
    """Parse a range such as "17+" or "below 0" into (bound, goes up, includes the bound)."""
    for pattern, goes_up, includes in _OPEN_ENDS:
        if found := re.fullmatch(pattern, words):
            return found[found.lastindex or 0], goes_up, includes
    return None


class _Hands:
    """Parses a chart row's label into hands. `kind` (hard, soft...) says what a bare number is."""

    def __init__(self, kind: str | None, by_totals: bool) -> None:
        self._kind = kind
        self._by_totals = by_totals

    def read(self, words: str) -> list[_Hand]:
        if hand := self._one(words):
            return [hand]
        return self._open_range(words) or self._two_or_a_range(words)

    def _open_range(self, words: str) -> list[_Hand]:
        name, goes_up, includes = read_open_end(words) or ("", False, False)
        if not (end := self._one(name)):
            return []
        lowest = 2 if end.table == PAIRS else POSSIBLE[end.table][0]
        distance = 0 if includes else 1
        if goes_up:
            numbers = range(end.number + distance, POSSIBLE[end.table].stop)
        else:
            numbers = range(lowest, end.number - distance + 1)
        # "Over 21" names no hand that is played, but it is a label all the same.
        return [_Hand(end.table, number) for number in numbers or [0]]

    def _two_or_a_range(self, words: str) -> list[_Hand]:
        # The longest first hand is tried first, so that "8,8/9,9" does not start with a hard 8.
        for gap in sorted(_GAP.finditer(words), key=lambda gap: -gap.start()):
            left = self._one(words[: gap.start()])
            if not left:
                continue
            # In "A,8-10" the ace goes with both ends.
            right_hands = _Hands(SOFT, self._by_totals) if left.table == SOFT else self
            rest = right_hands.read(words[gap.end() :])
            if not rest or rest[0].table != left.table:
                return []
            first, last = sorted((left.number, rest[0].number))
            if gap[1] in ("-", "..", "to") and len(rest) == 1:
                return [_Hand(left.table, number) for number in range(first, last + 1)]
            could_be_cards = last <= TEN and gap[1] in (",", "/") and len(rest) == 1
            if left.table == HARD and (could_be_cards or gap[1] == " "):
                raise InputError(
                    f"{quoted(words)} could be two cards or two totals. Give one total."
                )
            return [left, *rest]
        return []

    def _one(self, words: str) -> _Hand | None:
        if words in ("bj", "blackjack"):
            return _Hand(SOFT, TWENTY_ONE)
        # The last is a soft 12 that is also a pair.
        if re.fullmatch(r"1[,-]1|11,?11|12 ?([dp]s|s[dp])", words):
            return _Hand(PAIRS, ACE)
        number = re.fullmatch(r"(\d\d?)(?:\.0)?", words)
        if number and self._by_totals:
            return self._total(int(number[1]), self._kind or HARD)
        if two := re.fullmatch(f"({_CARD}|ace) ?[-,:/+.|]? ?({_CARD}|ace)", words):
            low, high = sorted(min(CARD_WORDS[card], TEN) for card in two.groups())
            if low == high:
                return _Hand(PAIRS, low)
            if low == ACE:
                return _Hand(SOFT, HIGH_ACE + high)
        singular = "six" if words == "sixes" else words.removesuffix("s")
        if singular in CARD_WORDS and (self._kind == PAIRS or singular != words):
            return _Hand(PAIRS, min(CARD_WORDS[singular], TEN))
        if marked := re.fullmatch(r"(\d\d?) ?([hsdp])", words):  # such as 18S, or 18D for 9,9
            kind = PAIRS if marked[2] == "d" else KIND_OF[marked[2]]
            if marked[2] == "p" and marked[1] in CARD_WORDS and not self._by_totals:
                return _Hand(PAIRS, CARD_WORDS[marked[1]])
            return self._total(int(marked[1]), kind)
        if self._kind == SOFT and 2 <= CARD_WORDS.get(words, 0) <= TEN:
            return _Hand(SOFT, HIGH_ACE + CARD_WORDS[words])
        return self._total(int(number[1]), self._kind or HARD) if number else None

    @staticmethod
    def _total(total: int, kind: str) -> _Hand:
        if kind != PAIRS:
            return _Hand(kind, total)
        if total % 2:
            raise InputError(f"no pair makes {total}. Name a pair by its cards, like 8,8.")
        return _Hand(PAIRS, ACE if total == 2 * HIGH_ACE else total // 2)
