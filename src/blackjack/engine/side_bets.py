"""Side bets: small wagers on the first cards, each with its own table of pays."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from blackjack.engine.cards import Card
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.pay_tables import pays_text, read_pay_table
from blackjack.engine.tokens import Tokens

LOSS = "loss"
_RANKS = Card.valid_ranks()
_RUNS = [set((_RANKS * 2)[start : start + 3]) for start in range(len(_RANKS) - 1)]
"""Three ranks in a row, with the ace high or low."""
_QUEEN_OF_HEARTS = Card("♥", "Q")


class Deal(NamedTuple):
    """What a side bet is decided by: a box's first two cards, and the house's."""

    first: Card
    second: Card
    upcard: Card
    house_blackjack: bool = False


def _suited(*cards: Card) -> bool:
    return len({card.suit for card in cards}) == 1


def _is_red(card: Card) -> bool:
    return card.suit.startswith(("♥", "♦"))


def _twenty_one_plus_three(deal: Deal) -> list[str]:
    cards = deal.first, deal.second, deal.upcard
    ranks = {card.rank for card in cards}
    if len(ranks) == 1:
        return ["suited trips" if _suited(*cards) else "trips"]
    if ranks in _RUNS:
        return ["straight flush" if _suited(*cards) else "straight"]
    return ["flush"] if _suited(*cards) else []


def _perfect_pairs(deal: Deal) -> list[str]:
    if deal.first.rank != deal.second.rank:
        return []
    if _suited(deal.first, deal.second):
        return ["same suit"]
    return ["same colour" if _is_red(deal.first) == _is_red(deal.second) else "mixed"]


def _lucky_ladies(deal: Deal) -> list[str]:
    if Hand([deal.first, deal.second]).score != 20:
        return []
    if deal.first == deal.second == _QUEEN_OF_HEARTS:
        return [
            "queens of hearts and a house blackjack" if deal.house_blackjack else "queens of hearts"
        ]
    if deal.first == deal.second:
        return ["identical 20"]
    return ["suited 20" if _suited(deal.first, deal.second) else "any 20"]


def _lucky_lucky(deal: Deal) -> list[str]:
    cards = [deal.first, deal.second, deal.upcard]
    score = Hand(cards).score
    if score != TWENTY_ONE:
        return [str(score)] if score in (19, 20) else []
    ranks = "".join(sorted(card.rank for card in cards))
    name = ranks if ranks in ("777", "678") else "21"
    return [f"suited {name}" if _suited(*cards) else name]


def _royal_match(deal: Deal) -> list[str]:
    if not _suited(deal.first, deal.second):
        return []
    is_royal = {deal.first.rank, deal.second.rank} == {"K", "Q"}
    return ["suited king and queen" if is_royal else "suited"]


def _match_the_dealer(deal: Deal) -> list[str]:
    matches = [card for card in (deal.first, deal.second) if card.rank == deal.upcard.rank]
    return sorted("suited" if _suited(card, deal.upcard) else "unsuited" for card in matches)


_Shoe = tuple[int, bool]
"""Its decks, and whether they are Spanish."""


def _spanish(decks: Iterable[int], pays: tuple[Tokens, ...]) -> dict[_Shoe, tuple[Tokens, ...]]:
    return {(number, True): pays for number in decks}


class _Kind(NamedTuple):
    """`wins` names the lines of the pay table that a deal is paid for: the best one, or none.
    Only where each card is paid on its own can there be two.

    `by_shoe` has the pays of the shoes that do not have the usual ones. Where those would favour
    the player and no others are known, it has none.
    """

    title: str
    about: str
    usual_pays: Mapping[str, Tokens]
    wins: Callable[[Deal], list[str]]
    most_lines: int = 1
    by_shoe: Mapping[_Shoe, tuple[Tokens, ...]] = {}


KINDS: Mapping[str, _Kind] = {
    "21+3": _Kind(
        "21+3",
        "Your two cards and the upcard make a poker hand",
        {"suited trips": 100, "straight flush": 40, "trips": 30, "straight": 10, "flush": 5},
        _twenty_one_plus_three,
    ),
    "perfect-pairs": _Kind(
        "Perfect Pairs",
        "Your two cards are of one rank",
        {"same suit": 25, "same colour": 12, "mixed": 6},
        _perfect_pairs,
        by_shoe=_spanish(range(6, 9), ()),
    ),
    "lucky-ladies": _Kind(
        "Lucky Ladies",
        "Your two cards make 20",
        {
            "queens of hearts and a house blackjack": 1000,
            "queens of hearts": 125,
            "identical 20": 19,
            "suited 20": 9,
            "any 20": 4,
        },
        _lucky_ladies,
    ),
    "lucky-lucky": _Kind(
        "Lucky Lucky",
        "Your two cards and the upcard make 19, 20 or 21",
        {
            "suited 777": 200,
            "suited 678": 100,
            "777": 50,
            "678": 30,
            "suited 21": 15,
            "21": 3,
            "20": 2,
            "19": 2,
        },
        _lucky_lucky,
        by_shoe=_spanish(range(1, 9), ()),
    ),
    "royal-match": _Kind(
        "Royal Match",
        "Your two cards are of one suit",
        {"suited king and queen": 25, "suited": Fraction(5, 2)},
        _royal_match,
    ),
    "match-the-dealer": _Kind(
        "Match the Dealer",
        "Each of your two cards that has the upcard's rank is paid",
        {"suited": 11, "unsuited": 4},
        _match_the_dealer,
        most_lines=2,
        # As the Wizard of Odds lists them. Six Spanish decks stand in for the rarer numbers.
        by_shoe={(2, False): (19, 4), (4, False): (12, 4), (5, False): (15, 3), (8, False): (14, 3)}
        | _spanish(range(1, 8), (9, 4))
        | _spanish([8], (12, 3)),
    ),
}


@dataclass(frozen=True)
class SideBet:
    """One of the `KINDS`, with what it pays to 1 on each line of its table, highest first.

    `has_own_pays` is whether those were given, and so hold at any shoe.
    """

    name: str
    pays: tuple[Tokens, ...]
    has_own_pays: bool = False

    def for_shoe(self, decks: int, is_spanish: bool) -> "SideBet":
        """With the usual pays for that shoe, unless it has its own. There may be none."""
        by_shoe = {} if self.has_own_pays else KINDS[self.name].by_shoe
        return replace(self, pays=by_shoe.get((decks, is_spanish), self.pays))

    @property
    def why_no_pays(self) -> str:
        if self.pays:
            return ""
        usual = read_side_bet(self.name)
        return (
            f"the usual pays of {self.title} would favour the player at this shoe, so no casino "
            f'has them. Give its own in the sign, as in "{self.title}{usual.pays_text}"'
        )

    @property
    def pays_text(self) -> str:
        return pays_text(self.pays)

    @property
    def title(self) -> str:
        return KINDS[self.name].title

    @property
    def pay_table(self) -> dict[str, Tokens]:
        return dict(zip(KINDS[self.name].usual_pays, self.pays, strict=True))

    def outcome(self, deal: Deal) -> str:
        """Such as "flush", "suited and unsuited" or "loss"."""
        return " and ".join(KINDS[self.name].wins(deal)) or LOSS

    def rate(self, deal: Deal) -> Tokens:
        """What it wins for each token staked."""
        lines = KINDS[self.name].wins(deal)
        return sum(self.pay_table[line] for line in lines) if lines else -1

    @property
    def most_paid(self) -> Tokens:
        return max(self.pays) * KINDS[self.name].most_lines

    @property
    def in_words(self) -> str:
        return self.title + self._own_pays

    def __str__(self) -> str:
        """As `read_side_bet` reads it."""
        return self.name + self._own_pays

    @property
    def _own_pays(self) -> str:
        return self.pays_text if self.has_own_pays else ""


@lru_cache(maxsize=64)
def read_side_bet(text: str) -> SideBet:
    """A name, or a name with its own pays, such as "21+3:9,9,9,9,9"."""
    name, pays = read_pay_table(text, "side bet", KINDS)
    is_as_usual = pays == tuple(KINDS[name].usual_pays.values()) and not KINDS[name].by_shoe
    return SideBet(name, pays, has_own_pays=":" in text and not is_as_usual)
