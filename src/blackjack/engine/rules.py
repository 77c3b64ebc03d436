"""The rules of a table, as one frozen value."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from blackjack.engine.amounts import read_amount, read_odds, read_share
from blackjack.engine.bonuses import BONUSES, read_bonus
from blackjack.engine.cards import Card
from blackjack.engine.deck import ONE_DECK, SPANISH_DECK, Counts, Deck, count_values
from blackjack.engine.rule_field import OTHERWISE, Items, about, checked, rule
from blackjack.engine.side_bet_kinds import KINDS as SIDE_BETS
from blackjack.engine.side_bets import read_side_bet
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError, expect, quoted, unknown

_HOUSE_STANDS_ON = 17


def _is_payout(text: str) -> bool:
    found = re.fullmatch("([1-9][0-9]{0,2}):([1-9][0-9]{0,2})", text)
    return found is not None and 1 <= int(found[1]) / int(found[2]) <= 10


def _has_splits(rules: "Rules") -> bool:
    return rules.split_hands > 1


def _has_doubles(rules: "Rules") -> bool:
    return rules.double != "none"


def _has_blackjacks(rules: "Rules") -> bool:
    return rules.naturals


def _has_hole_card(rules: "Rules") -> bool:
    """Whether the house may have a blackjack that the players cannot see."""
    return rules.naturals and rules.house_shows == 1


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`Rules()` is the standard table, `Rules(decks=2)` varies it, and there are presets."""

    decks: int = rule(
        6,
        "Decks in the shoe",
        {
            1: ("1 deck", "The shoe holds 1 deck."),
            OTHERWISE: ("{} decks", "The shoe holds {} decks."),
        },
        allowed="a whole number from 1 to 8",
        test=lambda decks: 1 <= decks <= 8,
        usual=(1, 2, 4, 6, 8),
    )
    hit_soft_17: bool = rule(
        False,
        "The house hits a soft 17",
        {
            False: ("house stands on soft 17", "The house draws to 17, and stands on a soft 17."),
            True: ("house hits soft 17", "The house draws to 17, and hits a soft 17."),
        },
    )
    double: str = rule(
        "any",
        "Which two cards may double",
        {
            "any": ("double on any two", "You may double on any two cards."),
            "9-11": ("double on 9-11", "You may double on a hard 9-11."),
            "10-11": ("double on 10-11", "You may double on a hard 10-11."),
            "none": ("no doubling", "You may not double."),
        },
    )
    double_after_split: bool = rule(
        True,
        "A split hand may double",
        {
            False: ("no double after split", "You may not double after a split."),
            True: ("double after split", "You may also double after a split."),
        },
        matters=lambda rules: _has_splits(rules) and _has_doubles(rules),
    )
    split_hands: int = rule(
        4,
        "Most hands from splitting",
        {
            1: ("no splitting", "You may not split."),
            OTHERWISE: ("split to {} hands", "You may split pairs, up to {} hands."),
        },
        allowed="a whole number from 1 to 4",
        test=lambda hands: 1 <= hands <= 4,
        usual=(1, 2, 4),
    )
    resplit_aces: bool = rule(
        False,
        "Split aces may be split again",
        {
            False: ("no resplit of aces", "Split aces may not be split again."),
            True: ("resplit aces", "Split aces may be split again."),
        },
        matters=lambda rules: rules.split_hands > 2,
    )
    hit_split_aces: bool = rule(
        False,
        "Split aces may take more cards",
        {
            False: ("one card on split aces", "Split aces get one card each."),
            True: ("hit split aces", "Split aces may take more cards."),
        },
        matters=_has_splits,
    )
    surrender: str = rule(
        "none",
        "Giving up half the bet",
        {
            "none": ("no surrender", "You may not surrender."),
            "late": (
                "late surrender",
                "You may surrender two cards for half the bet, unless the house has a blackjack.",
            ),
            "early": (
                "early surrender",
                "You may surrender two cards for half the bet, even against a house blackjack.",
            ),
            "early-ten": (
                "early surrender but not against an ace",
                "You may surrender two cards for half the bet, even against a house blackjack, "
                "but never when the house shows an ace.",
            ),
        },
    )
    blackjack_pays: str = rule(
        "3:2",
        "What a blackjack pays",
        {OTHERWISE: ("blackjack pays {}", "A blackjack pays {}.")},
        allowed='a ratio from "1:1" to "10:1", such as "6:5"',
        test=_is_payout,
        read=read_odds,
        usual=("3:2", "6:5", "1:1"),
        matters=_has_blackjacks,
    )
    naturals: bool = rule(
        True,
        "21 on the first two cards is a blackjack",
        {
            False: ("no blackjacks", "21 on two cards is a plain 21, and a win pays 1:1."),
            True: ("blackjacks count", "21 on the first two cards is a blackjack."),
        },
    )
    peek: bool = rule(
        True,
        "The house checks for a blackjack before play",
        {
            False: (
                "no peek",
                "The house does not peek: it finds a blackjack only after you have played.",
            ),
            True: ("house peeks", "The house peeks for a blackjack before you play."),
        },
        matters=_has_hole_card,
    )
    insurance: bool = rule(
        True,
        "Insurance is offered against an ace",
        {
            False: ("no insurance", "There is no insurance."),
            True: ("insurance", "Insurance against an ace costs half the bet and pays 2:1."),
        },
        usual=(),  # best play off the top of a shoe never insures
        matters=_has_hole_card,
    )
    ties: str = rule(
        "push",
        "What a tie is",
        {
            "push": ("ties push", "A tie is a push."),
            "house": ("house wins ties", "The house wins ties."),
        },
    )
    charlie: int = rule(
        0,
        "This many cards win at once",
        {
            0: ("no Charlie", ""),
            OTHERWISE: ("{} cards win", "{} cards without a bust win at once."),
        },
        allowed="0 (off), 5, 6 or 7",
        test=lambda cards: cards in (0, 5, 6, 7),
        usual=(0, 5, 6),
    )
    house_max_cards: int = rule(
        0,
        "The house stands on this many cards",
        {
            0: ("house has no card limit", ""),
            OTHERWISE: ("house stops at {} cards", "The house takes no more than {} cards."),
        },
        allowed="0 (off), or 5 and up",
        test=lambda cards: cards == 0 or 5 <= cards < 10**30,
        usual=(0, 5),
    )
    penetration: float = rule(
        0.75,
        "Share dealt before a shuffle",
        {
            0: ("shuffled every round", "The shoe is shuffled for every round."),
            OTHERWISE: ("{:.0%} dealt", "The shoe is shuffled after {:.0%} of it is dealt."),
        },
        allowed="a number from 0 to 0.95, such as 0.75, 75% or 4.5/6",
        test=lambda share: 0 <= share <= 0.95,
        read=read_share,
        usual=(),  # it does not change the first round of a shoe
    )
    house_22_pushes: bool = rule(
        False,
        "A house that busts with exactly 22 pushes",
        {
            False: ("house 22 is a bust", ""),
            True: ("house 22 pushes", "If the house busts with 22, a hand that stands pushes."),
        },
    )
    min_bet: int = rule(
        1,
        "The least first bet on a hand",
        {1: ("no minimum", ""), OTHERWISE: ("minimum {:,}", "The least bet on a hand is {:,}.")},
        allowed="a whole number of tokens from 1 up",
        test=lambda tokens: 1 <= tokens <= MOST_TOKENS // 100,
        usual=(),
        read=read_amount,
    )
    max_bet: int | None = rule(
        None,
        "The largest first bet on a hand",
        {None: ("no maximum", ""), OTHERWISE: ("maximum {:,}", "The most on a hand is {:,}.")},
        allowed='a whole number of tokens, or "none"',
        test=lambda tokens: 1 <= tokens <= MOST_TOKENS,
        usual=(),
        read=read_amount,
    )
    side_bets: tuple[str, ...] = rule(
        (),
        "The side bets on offer",
        {(): ("no side bets", ""), OTHERWISE: ("{}", "You may bet on the side on {}.")},
        allowed='names such as "perfect-pairs", or with their pays, such as "21+3:9,9,9,9,9"',
        usual=(),
        items=Items("side bet", SIDE_BETS, read_side_bet),
    )
    spanish_decks: bool = rule(
        False,
        "Decks of 48 cards, without the four 10s",
        {
            False: ("decks of 52", ""),
            True: ("Spanish decks", "The decks have no 10s, though jacks, queens and kings stay."),
        },
        is_rare=True,
    )
    double_any_cards: bool = rule(
        False,
        "A hand of three cards or more may double too",
        {
            False: ("double on two cards", ""),
            True: (
                "double on any number of cards",
                "You may double on three cards or more as well.",
            ),
        },
        is_rare=True,
        matters=_has_doubles,
    )
    redoubles: int = rule(
        0,
        "How often a doubled hand may double again",
        {
            0: ("no redoubling", ""),
            1: ("redouble once", "A doubled hand under 21 may double its whole stake once more."),
            2: ("redouble twice", "A doubled hand under 21 may double its whole stake twice more."),
        },
        is_rare=True,
        matters=_has_doubles,
    )
    rescue: bool = rule(
        False,
        "A doubled hand may give up half its stake",
        {
            False: ("no rescue", ""),
            True: ("double rescue", "A doubled hand under 21 may surrender, for half its stake."),
        },
        is_rare=True,
        matters=_has_doubles,
    )
    twenty_one_wins: bool = rule(
        False,
        "A 21 that is no blackjack wins at once",
        {
            False: ("21 can be tied", ""),
            True: ("21 always wins", "A 21 that is no blackjack wins, whatever the house has."),
        },
        is_rare=True,
    )
    blackjack_ties: str = rule(
        "push",
        "Who wins when both have a blackjack",
        {
            "push": ("two blackjacks push", "Two blackjacks push."),
            "player": ("your blackjack always wins", "Your blackjack beats the house's."),
        },
        is_rare=True,
        matters=_has_blackjacks,
    )
    bonuses: tuple[str, ...] = rule(
        (),
        "The 21s that are paid more",
        {
            (): ("no bonuses", ""),
            OTHERWISE: ("bonus for {}", "A win is paid more for {}, unless it was doubled."),
        },
        allowed='"long-21", "678" or "777", or with their pays, such as "777:3,3,3"',
        usual=((), ("long-21",), ("678", "777"), ("long-21", "678", "777")),
        is_rare=True,
        items=Items("bonus", BONUSES, read_bonus),
    )
    blackjack_takes: str = rule(
        "all",
        "With no peek, which bets a house blackjack takes",
        {
            "all": ("house blackjack takes all", "A house blackjack takes doubles and splits too."),
            "original": ("original bets only", "A house blackjack takes only your first bet."),
        },
        is_rare=True,
        matters=lambda rules: _has_blackjacks(rules) and not (rules.peek and rules.peek_under_ten),
    )
    free_doubles: bool = rule(
        False,
        "Doubling two cards of hard 9 to 11 is free",
        {
            False: ("no free doubles", ""),
            True: (
                "free doubles",
                "Doubling two cards of hard 9 to 11 is free: the added stake wins as yours does, "
                "and costs nothing if it loses.",
            ),
        },
        is_rare=True,
        matters=_has_doubles,
    )
    free_splits: bool = rule(
        False,
        "Splitting any pair but tens is free",
        {
            False: ("no free splits", ""),
            True: (
                "free splits",
                "Splitting any pair but tens is free: the new hand wins as yours does, "
                "and costs nothing if it loses.",
            ),
        },
        is_rare=True,
        matters=_has_splits,
    )
    face_down: bool = rule(
        False,
        "A pitch game: other players' first two cards lie face down",
        {
            False: ("dealt face up", ""),
            True: (
                "dealt face down",
                "Other players' first two cards lie face down until they bust, double, split, "
                "surrender or have a blackjack, or the round is settled.",
            ),
        },
        usual=(),  # it changes no hand's value
        is_rare=True,
    )
    house_shows: int = rule(
        1,
        "How many of the house's cards are face up",
        {
            1: ("house shows one card", ""),
            2: (
                "house shows both cards",
                "Both of the house's cards are face up. There is no insurance, "
                "and its blackjack ends the round at once.",
            ),
        },
        is_rare=True,
    )
    switch: bool = rule(
        False,
        "A bet is two boxes, which may swap their second cards",
        {
            False: ("one box a bet", ""),
            True: (
                "two boxes swap cards",
                "A bet is two boxes of that amount. Before you play you may switch their second "
                "cards, and then neither is a blackjack.",
            ),
        },
        is_rare=True,
    )

    peek_under_ten: bool = rule(
        True,
        "The house peeks under a ten, as well as under an ace",
        {
            False: ("ace peek", "The house peeks only under an ace, and not under a ten."),
            True: ("peek under a ten", ""),
        },
        is_rare=True,
        matters=lambda rules: _has_hole_card(rules) and rules.peek,
    )

    def __post_init__(self) -> None:
        for key in fields(self):
            object.__setattr__(self, key.name, checked(key, getattr(self, key.name)))
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise InputError(
                f"the maximum bet ({self.max_bet:,}) is under the minimum ({self.min_bet:,})."
            )
        if clash := _clash(self):
            raise InputError(clash)

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if expect(name, str, "a preset's name").endswith(".toml"):
            raise InputError(f"{quoted(name)} is no preset. Read a file with load_rules().")
        if name.lower() not in PRESETS:
            raise unknown("preset", name, PRESETS)
        return PRESETS[name.lower()]

    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some keys changed."""
        keys = [key.name for key in fields(self)]
        for key in changes:
            if key not in keys:
                raise unknown("rule", key, keys)
        return replace(self, **changes)

    @cached_property
    def payout(self) -> Fraction:
        """What a blackjack wins for a bet of 1."""
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @cached_property
    def cut_card(self) -> int:
        """The shoe is shuffled after the round that takes the cards dealt to this number."""
        share = Fraction(self.penetration).limit_denominator(10**9)  # so that 5/6 is just that
        return max(1, math.ceil(share * shoe_size(self)))


def _clash(rules: Rules) -> str | None:
    """Why two of the rules cannot be had at one table."""
    is_early = surrender_is_early(rules)
    exposed = "a house that shows both cards does not go with"
    if rules.house_shows == 2 and rules.naturals and not rules.peek:
        return f"{exposed} no peek: its blackjack is in plain sight."
    if rules.house_shows == 2 and is_early:
        return f"{exposed} early surrender: its blackjack ends the round at once."
    if rules.house_shows == 2 and rules.switch:
        return f"{exposed} switch: that choice is made against one upcard."
    if rules.switch and is_early:
        return "switch does not go with early surrender: a hand given up has no card to swap."
    if rules.switch and rules.face_down:
        return "switch does not go with cards dealt face down: they are swapped in sight."
    return None


@lru_cache(maxsize=32)
def without_stakes(rules: Rules) -> Rules:
    """The same play, face up, with no limits and no side bets: all that a hand's value goes by."""
    return replace(rules, min_bet=1, max_bet=None, side_bets=(), face_down=False)


def is_usual_in(rules: Rules, keys: Collection[str]) -> bool:
    """Whether it is the standard table in some keys, and has none of the rare rules."""
    checked_keys = [key for key in fields(rules) if key.name in keys or about(key).is_rare]
    play = without_stakes(rules)
    return all(getattr(play, key.name) == key.default for key in checked_keys)


def changes_from(rules: Rules, base: Rules) -> dict[str, Any]:
    """The keys in which a table differs from another."""
    values = {key.name: getattr(rules, key.name) for key in fields(rules)}
    return {name: value for name, value in values.items() if value != getattr(base, name)}


def has_insurance(rules: Rules) -> bool:
    return rules.insurance and _has_hole_card(rules)


def boxes_a_bet(rules: Rules) -> int:
    return 2 if rules.switch else 1


def one_deck(rules: Rules) -> tuple[Card, ...]:
    return SPANISH_DECK if rules.spanish_decks else ONE_DECK


def deck_size(rules: Rules) -> int:
    return len(one_deck(rules))


def shoe_size(rules: Rules) -> int:
    return deck_size(rules) * rules.decks


def new_shoe(rules: Rules) -> list[Card]:
    return list(one_deck(rules) * rules.decks)


def new_deck(rules: Rules, rng: Random) -> Deck:
    """The table's shoe, to be shuffled and dealt."""
    return Deck(rules.decks, rng=rng, one_deck=one_deck(rules))


@lru_cache(maxsize=32)
def full_shoe(rules: Rules) -> Counts:
    return count_values(new_shoe(rules))


def is_charlie(rules: Rules, cards: int) -> bool:
    """Whether so many cards win, if they are not bust."""
    return 0 < rules.charlie <= cards


def house_hits(rules: Rules, score: int, soft: bool, cards: int) -> bool:
    if 0 < rules.house_max_cards <= cards:
        return False
    if score == _HOUSE_STANDS_ON:
        return soft and rules.hit_soft_17
    return score < _HOUSE_STANDS_ON


def surrender_is_early(rules: Rules) -> bool:
    """Whether a surrender holds even against a house blackjack."""
    return rules.surrender in ("early", "early-ten")


PRESETS: Mapping[str, Rules] = {
    "standard": Rules(),
    "classic": Rules(
        decks=1,
        double="none",
        split_hands=1,
        naturals=False,
        peek=False,
        insurance=False,
        blackjack_pays="1:1",
        penetration=0,
    ),
    "charlie": Rules(
        decks=1,
        split_hands=1,
        insurance=False,
        blackjack_pays="1:1",
        ties="house",
        charlie=5,
        house_max_cards=5,
        penetration=0,
    ),
    "vegas-strip": Rules(decks=4),
    "downtown": Rules(decks=2, hit_soft_17=True, penetration=0.65),
    "atlantic-city": Rules(decks=8, surrender="late"),
    "european": Rules(peek=False, double="9-11", split_hands=2),
    "single-deck": Rules(
        decks=1, hit_soft_17=True, double_after_split=False, blackjack_pays="6:5", penetration=0.5
    ),
    "spanish-21": Rules(
        spanish_decks=True,
        hit_soft_17=True,
        surrender="late",
        resplit_aces=True,
        hit_split_aces=True,
        double_any_cards=True,
        rescue=True,
        twenty_one_wins=True,
        blackjack_ties="player",
        bonuses=tuple(BONUSES),
    ),
    "free-bet": Rules(
        hit_soft_17=True,
        resplit_aces=True,
        house_22_pushes=True,
        free_doubles=True,
        free_splits=True,
    ),
    "double-exposure": Rules(
        house_shows=2,
        ties="house",
        blackjack_ties="player",
        blackjack_pays="1:1",
        double="9-11",
        double_after_split=False,
        split_hands=2,
    ),
    "switch": Rules(switch=True, hit_soft_17=True, house_22_pushes=True, blackjack_pays="1:1"),
}
