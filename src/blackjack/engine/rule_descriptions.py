"""Each rule's allowed values and wording, the source of its CLI flag, label and form field."""

import re
from collections.abc import Mapping
from dataclasses import Field
from typing import Any

from blackjack.engine.amounts import read_amount, read_odds, read_share
from blackjack.engine.bonuses import BONUSES, read_bonus
from blackjack.engine.rule_field import OTHERWISE, Description, Items
from blackjack.engine.side_bet_kinds import KINDS as SIDE_BETS
from blackjack.engine.side_bets import read_side_bet
from blackjack.engine.tokens import MOST_TOKENS


def about(key: "Field[Any]") -> Description:
    """The `Description` (allowed values and wording) of one field of `Rules`."""
    return DESCRIPTIONS[key.name]


def _is_payout(text: str) -> bool:
    found = re.fullmatch("([1-9][0-9]{0,2}):([1-9][0-9]{0,2})", text)
    return found is not None and 1 <= int(found[1]) / int(found[2]) <= 10


def _has_splits(rules: Any) -> bool:
    return bool(rules.split_hands > 1)


def _has_doubles(rules: Any) -> bool:
    return bool(rules.double != "none")


def _has_blackjacks(rules: Any) -> bool:
    return bool(rules.naturals)


def _has_hole_card(rules: Any) -> bool:
    """Whether the dealer may have a blackjack that the players cannot see."""
    return bool(rules.naturals and rules.house_shows == 1)


DESCRIPTIONS: Mapping[str, Description] = {
    "decks": Description(
        "Decks in the shoe",
        {
            1: ("1 deck", "The shoe holds 1 deck."),
            OTHERWISE: ("{} decks", "The shoe holds {} decks."),
        },
        allowed="a whole number from 1 to 8",
        test=lambda decks: 1 <= decks <= 8,
        usual=(1, 2, 4, 6, 8),
    ),
    "hit_soft_17": Description(
        "The dealer hits a soft 17",
        {
            False: ("dealer stands on soft 17", "The dealer draws to 17, and stands on a soft 17."),
            True: ("dealer hits soft 17", "The dealer draws to 17, and hits a soft 17."),
        },
    ),
    "double": Description(
        "Which two cards may double",
        {
            "any": ("double on any two", "You may double on any two cards."),
            "9-11": ("double on 9-11", "You may double on a hard 9-11."),
            "10-11": ("double on 10-11", "You may double on a hard 10-11."),
            "none": ("no doubling", "You may not double."),
        },
    ),
    "double_after_split": Description(
        "A split hand may double",
        {
            False: ("no double after split", "You may not double after a split."),
            True: ("double after split", "You may also double after a split."),
        },
        matters=lambda rules: _has_splits(rules) and _has_doubles(rules),
    ),
    "split_hands": Description(
        "Most hands from splitting",
        {
            1: ("no splitting", "You may not split."),
            OTHERWISE: ("split to {} hands", "You may split pairs, up to {} hands."),
        },
        allowed="a whole number from 1 to 4",
        test=lambda hands: 1 <= hands <= 4,
        usual=(1, 2, 4),
    ),
    "resplit_aces": Description(
        "Split aces may be split again",
        {
            False: ("no resplit of aces", "Split aces may not be split again."),
            True: ("resplit aces", "Split aces may be split again."),
        },
        matters=lambda rules: rules.split_hands > 2,
    ),
    "hit_split_aces": Description(
        "Split aces may take more cards",
        {
            False: ("one card on split aces", "Split aces get one card each."),
            True: ("hit split aces", "Split aces may take more cards."),
        },
        matters=_has_splits,
    ),
    "surrender": Description(
        "Giving up half the bet",
        {
            "none": ("no surrender", "You may not surrender."),
            "late": (
                "late surrender",
                "You may surrender two cards for half the bet, unless the dealer has a blackjack.",
            ),
            "early": (
                "early surrender",
                "You may surrender two cards for half the bet, even against a dealer blackjack.",
            ),
            "early-ten": (
                "early surrender but not against an ace",
                "You may surrender two cards for half the bet, even against a dealer blackjack, "
                "but never when the dealer shows an ace.",
            ),
        },
    ),
    "blackjack_pays": Description(
        "What a blackjack pays",
        {OTHERWISE: ("blackjack pays {}", "A blackjack pays {}.")},
        allowed='a ratio from "1:1" to "10:1", such as "6:5"',
        test=_is_payout,
        read=read_odds,
        usual=("3:2", "6:5", "1:1"),
        matters=_has_blackjacks,
    ),
    "naturals": Description(
        "21 on the first two cards is a blackjack",
        {
            False: ("no blackjacks", "21 on two cards is a plain 21, and a win pays 1:1."),
            True: ("blackjacks count", "21 on the first two cards is a blackjack."),
        },
    ),
    "peek": Description(
        "The dealer checks for a blackjack before play",
        {
            False: (
                "no peek",
                "The dealer does not peek, and finds a blackjack only after you have played.",
            ),
            True: ("dealer peeks", "The dealer peeks for a blackjack before you play."),
        },
        matters=_has_hole_card,
    ),
    "insurance": Description(
        "Insurance is offered against an ace",
        {
            False: ("no insurance", "There is no insurance."),
            True: ("insurance", "Insurance against an ace costs half the bet and pays 2:1."),
        },
        usual=(),  # best play off the top of a shoe never insures
        matters=_has_hole_card,
    ),
    "ties": Description(
        "What a tie is",
        {
            "push": ("ties push", "A tie is a push."),
            "house": ("dealer wins ties", "The dealer wins ties."),
        },
    ),
    "charlie": Description(
        "This many cards win at once",
        {
            0: ("no Charlie", ""),
            OTHERWISE: ("{} cards win", "{} cards without a bust win at once."),
        },
        allowed="0 (off), 5, 6 or 7",
        test=lambda cards: cards in (0, 5, 6, 7),
        usual=(0, 5, 6),
    ),
    "house_max_cards": Description(
        "The dealer stands on this many cards",
        {
            0: ("dealer has no card limit", ""),
            OTHERWISE: ("dealer stops at {} cards", "The dealer takes no more than {} cards."),
        },
        allowed="0 (off), or 5 and up",
        test=lambda cards: cards == 0 or 5 <= cards < 10**30,
        usual=(0, 5),
    ),
    "penetration": Description(
        "Share dealt before a shuffle",
        {
            0: ("shuffled every round", "The shoe is shuffled for every round."),
            OTHERWISE: ("{:.0%} dealt", "The shoe is shuffled after {:.0%} of it is dealt."),
        },
        allowed="a number from 0 to 0.95, such as 0.75, 75% or 4.5/6",
        test=lambda share: 0 <= share <= 0.95,
        read=read_share,
        usual=(),  # it does not change the first round of a shoe
    ),
    "house_22_pushes": Description(
        "A dealer who busts with exactly 22 pushes",
        {
            False: ("dealer 22 is a bust", ""),
            True: ("dealer 22 pushes", "If the dealer busts with 22, a hand that stands pushes."),
        },
    ),
    "min_bet": Description(
        "The least first bet on a hand",
        {1: ("no minimum", ""), OTHERWISE: ("minimum {:,}", "The least bet on a hand is {:,}.")},
        allowed="a whole number of tokens from 1 up",
        test=lambda tokens: 1 <= tokens <= MOST_TOKENS // 100,
        usual=(),
        read=read_amount,
    ),
    "max_bet": Description(
        "The largest first bet on a hand",
        {None: ("no maximum", ""), OTHERWISE: ("maximum {:,}", "The most on a hand is {:,}.")},
        allowed='a whole number of tokens, or "none"',
        test=lambda tokens: 1 <= tokens <= MOST_TOKENS,
        usual=(),
        read=read_amount,
    ),
    "side_bets": Description(
        "The side bets on offer",
        {(): ("no side bets", ""), OTHERWISE: ("{}", "You may bet on the side on {}.")},
        allowed='names such as "perfect-pairs", or with their pays, such as "21+3:9,9,9,9,9"',
        usual=(),
        items=Items("side bet", SIDE_BETS, read_side_bet),
    ),
    "spanish_decks": Description(
        "Decks of 48 cards, without the four 10s",
        {
            False: ("decks of 52", ""),
            True: ("Spanish decks", "The decks have no 10s, though jacks, queens and kings stay."),
        },
        is_rare=True,
    ),
    "double_any_cards": Description(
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
    ),
    "redoubles": Description(
        "How often a doubled hand may double again",
        {
            0: ("no redoubling", ""),
            1: ("redouble once", "A doubled hand under 21 may double its whole stake once more."),
            2: ("redouble twice", "A doubled hand under 21 may double its whole stake twice more."),
        },
        is_rare=True,
        matters=_has_doubles,
    ),
    "rescue": Description(
        "A doubled hand may give up half its stake",
        {
            False: ("no rescue", ""),
            True: ("double rescue", "A doubled hand under 21 may surrender, for half its stake."),
        },
        is_rare=True,
        matters=_has_doubles,
    ),
    "twenty_one_wins": Description(
        "A 21 that is no blackjack wins at once",
        {
            False: ("21 can be tied", ""),
            True: ("21 always wins", "A 21 that is no blackjack wins, whatever the dealer has."),
        },
        is_rare=True,
    ),
    "blackjack_ties": Description(
        "Who wins when both have a blackjack",
        {
            "push": ("two blackjacks push", "Two blackjacks push."),
            "player": ("your blackjack always wins", "Your blackjack beats the dealer's."),
        },
        is_rare=True,
        matters=_has_blackjacks,
    ),
    "bonuses": Description(
        "The 21s that are paid more",
        {
            (): ("no bonuses", ""),
            OTHERWISE: ("bonus for {}", "A win is paid more for {}, unless it was doubled."),
        },
        allowed='"long-21", "678" or "777", or with their pays, such as "777:3,3,3"',
        usual=((), ("long-21",), ("678", "777"), ("long-21", "678", "777")),
        is_rare=True,
        items=Items("bonus", BONUSES, read_bonus),
    ),
    "blackjack_takes": Description(
        "With no peek, which bets a dealer blackjack takes",
        {
            "all": (
                "dealer blackjack takes all",
                "A dealer blackjack takes doubles and splits too.",
            ),
            "original": ("original bets only", "A dealer blackjack takes only your first bet."),
        },
        is_rare=True,
        matters=lambda rules: _has_blackjacks(rules) and not (rules.peek and rules.peek_under_ten),
    ),
    "free_doubles": Description(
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
    ),
    "free_splits": Description(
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
    ),
    "face_down": Description(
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
    ),
    "house_shows": Description(
        "How many of the dealer's cards are face up",
        {
            1: ("dealer shows one card", ""),
            2: (
                "dealer shows both cards",
                "Both of the dealer's cards are face up. There is no insurance, "
                "and its blackjack ends the round at once.",
            ),
        },
        is_rare=True,
    ),
    "switch": Description(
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
    ),
    "peek_under_ten": Description(
        "The dealer peeks under a ten, as well as under an ace",
        {
            False: ("ace peek", "The dealer peeks only under an ace, and not under a ten."),
            True: ("peek under a ten", ""),
        },
        is_rare=True,
        matters=lambda rules: _has_hole_card(rules) and rules.peek,
    ),
    "mid_shoe_entry": Description(
        "A player may start to bet in the middle of a shoe",
        {
            False: ("no mid-shoe entry", "You may start to bet only after a shuffle."),
            True: ("mid-shoe entry", ""),
        },
        usual=(),  # it changes no hand's value
        is_rare=True,
    ),
}
