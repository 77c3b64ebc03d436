"""The side bets that casinos offer: the cards that decide each, what wins, and usual payouts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from blackjack.engine.cards import ACE, RED_SUITS, Card
from blackjack.engine.hand import TWENTY_ONE, Hand, best_score
from blackjack.engine.tokens import Tokens

_RANKS = Card.valid_ranks()
_RUNS = [set((_RANKS * 2)[start : start + 3]) for start in range(len(_RANKS) - 1)]
"""Three ranks in a row, with the ace high or low."""
_QUEEN_OF_HEARTS = Card("♥", "Q")
_Shoe = tuple[int, bool]
"""A shoe's number of decks, and whether they are Spanish."""


class Deal(NamedTuple):
    """The facts that decide a side bet on the initial deal, such as 21+3.

    They are the player's first two cards, the upcard, and whether the dealer has a blackjack.
    A bet must pay the same for either order of the two cards.
    """

    first: Card
    second: Card
    upcard: Card
    house_blackjack: bool = False


class DealersHand(NamedTuple):
    """The dealer's finished hand: the values of its cards, lowest first, with an ace as 1."""

    values: tuple[int, ...]

    @property
    def score(self) -> int:
        return best_score(sum(self.values), ACE in self.values)[0]


@dataclass(frozen=True, eq=False)
class Kind:
    """The definition of a side bet, such as 21+3.

    - `title`, `about`: its name, and one line on what wins.
    - `usual_pays`: the default X-to-1 payout for each winning outcome, highest first.
    - `depends_on`: the type of the one argument of `wins`: `Deal` or `DealersHand`.
    - `wins`: returns a list of the outcomes to pay, by name: usually just the best. [] is a loss.
    - `most_lines`: how many outcomes can be paid at once.
    - `by_shoe`: payouts that replace `usual_pays` for some shoes, keyed by (decks, is Spanish). An
      empty tuple means that `usual_pays` would favour the player, so the user must give payouts.
    """

    title: str
    about: str
    usual_pays: Mapping[str, Tokens]
    depends_on: type[Deal] | type[DealersHand]
    wins: Callable[[Any], list[str]]
    most_lines: int = 1
    by_shoe: Mapping[_Shoe, tuple[Tokens, ...]] = field(default_factory=dict)


def _suited(*cards: Card) -> bool:
    return len({card.suit for card in cards}) == 1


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
    is_one_colour = (deal.first.suit in RED_SUITS) == (deal.second.suit in RED_SUITS)
    return ["same colour" if is_one_colour else "mixed"]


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


def _top_three(deal: Deal) -> list[str]:
    return [line for line in _twenty_one_plus_three(deal) if line not in ("straight", "flush")]


def _buster(hand: DealersHand) -> list[str]:
    if hand.score <= TWENTY_ONE:
        return []
    return ["8 or more cards" if len(hand.values) >= 8 else f"{len(hand.values)} cards"]


def _push_22(hand: DealersHand) -> list[str]:
    return ["22"] if hand.score == TWENTY_ONE + 1 else []


def _spanish(decks: Iterable[int], pays: tuple[Tokens, ...]) -> dict[_Shoe, tuple[Tokens, ...]]:
    return {(number, True): pays for number in decks}


KINDS: dict[str, Kind] = {
    "21+3": Kind(
        "21+3",
        "Your two cards and the upcard make a poker hand",
        {"suited trips": 100, "straight flush": 40, "trips": 30, "straight": 10, "flush": 5},
        Deal,
        _twenty_one_plus_three,
    ),
    "perfect-pairs": Kind(
        "Perfect Pairs",
        "Your two cards are of one rank",
        {"same suit": 25, "same colour": 12, "mixed": 6},
        Deal,
        _perfect_pairs,
        by_shoe=_spanish(range(6, 9), ()),
    ),
    "lucky-ladies": Kind(
        "Lucky Ladies",
        "Your two cards make 20",
        {
            "queens of hearts and a house blackjack": 1000,
            "queens of hearts": 125,
            "identical 20": 19,
            "suited 20": 9,
            "any 20": 4,
        },
        Deal,
        _lucky_ladies,
    ),
    "lucky-lucky": Kind(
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
        Deal,
        _lucky_lucky,
        by_shoe=_spanish(range(1, 9), ()),
    ),
    "royal-match": Kind(
        "Royal Match",
        "Your two cards are of one suit",
        {"suited king and queen": 25, "suited": Fraction(5, 2)},
        Deal,
        _royal_match,
    ),
    "match-the-dealer": Kind(
        "Match the Dealer",
        "Each of your two cards that has the upcard's rank is paid",
        {"suited": 11, "unsuited": 4},
        Deal,
        _match_the_dealer,
        most_lines=2,
        # As the Wizard of Odds lists them. Six Spanish decks stand in for the rarer numbers.
        by_shoe={(2, False): (19, 4), (4, False): (12, 4), (5, False): (15, 3), (8, False): (14, 3)}
        | _spanish(range(1, 8), (9, 4))
        | _spanish([8], (12, 3)),
    ),
    "top-3": Kind(
        "Top 3",
        "Your two cards and the upcard make trips or a straight flush",
        {"suited trips": 270, "straight flush": 180, "trips": 90},
        Deal,
        _top_three,
    ),
    "buster": Kind(
        "Buster",
        "The dealer busts, and it pays more for more cards",
        {
            "8 or more cards": 250,
            "7 cards": 50,
            "6 cards": 12,
            "5 cards": 4,
            "4 cards": 2,
            "3 cards": 2,
        },
        DealersHand,
        _buster,
    ),
    "push-22": Kind(
        "Push 22 bet",
        "The dealer ends on exactly 22",
        {"22": 11},
        DealersHand,
        _push_22,
    ),
}
"""Each side bet, by the name that users type. `define_side_bet` adds a program's own."""
