"""The NumPy record types that Python shares with the compiled simulation loop. Needs no Numba."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.engine.seats import MOST_BOXES

Array = NDArray[Any]
Record = Any
"""One value of a structured type, whose fields compiled code reads as attributes."""

RANKS = 10
ACE = 0
NO_RANK = RANKS
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
MOST_CARDS = 8 * 52
MOST_HANDS = 4
"""The most hands in one box."""
DECLINED = MOST_HANDS
"""The case of a hand that declined to surrender. Lower cases count the other hands in its box."""
NEXT_KIND = 16
"""A card's number is its rank, plus this for each further kind that the rules tell apart."""
CARDS = 4 * NEXT_KIND
HANDS, HOUSES = 2048, 256
"""Room for the nodes of the graph. Number 0 is an empty hand."""
ENDINGS = 25
COLUMNS = 32
"""Room for the chart's columns: all that the dealer may show."""
PAY_CLASSES = 512
"""Room for the kinds of finished hand that are paid differently."""
COUNTS = 2 * WIDEST_COUNT + 1
DEPTHS, LEVELS = 32, 64
"""The numbers of bins for a shoe's depth and for its `_richness`."""
KINDS, SAMPLES = 5, 8
"""The kinds of shoe, from poor to rich, and the sample shoes that each kind has guesses for."""
NETS = 2001
"""Room for what a round may win, in whole steps. The middle one is a push."""
ROUNDS, WINS, SQUARES, LUCK = range(4)

ROW = RANKS + 1
"""A row of ranks ends with NO_RANK, of which no card is ever unseen."""


def _fields(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


# The guessed values of the cards to one hand. The last index is the sample shoe.
GUESS = _fields(
    draw=("f4", (2, ROW, SAMPLES)),  # [hit or double, the rank that comes]
    played=("f4", SAMPLES),  # the whole hand, once the peek has found nothing
)
HAND = _fields(
    after=("u2", (2, CARDS)),  # [hit or double, card]
    split=("u2", 2),
    given_up="u2",
    switched="u2",
    pay_class="u2",
    pair_rank="u1",
    needs_house="u1",
    is_face_down="u1",
    may_insure="?",  # it has not surrendered
)
TABLE = _fields(
    # The rules
    hands=(HAND, HANDS),
    pays=("f8", (PAY_CLASSES, ENDINGS)),
    insurance_pays=("f8", 2),  # [the dealer has a blackjack]
    house_after=("u1", (HOUSES, CARDS)),
    house_hits=("u1", HOUSES),
    house_ending=("u1", HOUSES),
    blackjack_rank=("u1", RANKS),  # [upcard]: the face-down rank that makes one, or NO_RANK
    offers_surrender=("u1", COLUMNS),
    column=("u1", (RANKS, RANKS)),  # [the dealer's two cards]. For one upcard, it is its rank.
    blackjack_ending="u1",
    peeks=("u1", COLUMNS),  # a blackjack would end the round at once
    exposed="?",  # the dealer shows both cards
    pitched="?",  # the players' first cards are dealt face down
    switches="?",  # each two boxes are one bet
    # The shoe, and who plays it
    full_shoe=("f4", ROW),
    size="i8",
    cut_card="i8",
    others="i8",  # boxes
    boxes=("u1", COUNTS),  # [count + WIDEST_COUNT]: the player's
    is_played=("u1", COUNTS),  # [the same]: whether the player bets, or only watches
    steps_a_bet="f8",  # of the nets that are tallied
    leave_at="i8",
    insure_at=("i8", RANKS),  # [upcard]
    points=("i2", (2, 2, RANKS, RANKS, RANKS)),  # [the player's, switched, two cards, upcard]
    # The count, in whole steps
    tags=("i8", CARDS),
    mean_tags=("i8", RANKS),  # they differ only where a count depends on colour
    nudges=("f8", 2),  # [it is below 0]: what is added to a count before it is rounded down
    first_count="i8",
    last_count="i8",
    ace_steps="f8",  # what each ace unseen adds for a bet
    usual_aces=("f8", MOST_CARDS + 1),  # [cards unseen]: what the usual number of them adds
    per_step=("f8", MOST_CARDS + 1),  # [cards unseen]: the count for each step
    miss_chance="f8",  # that a card which is seen is left out of the running count
    lowest_count="i8",  # that of the first plane of `moves`
    lowest_richness="f8",
    levels_per_richness="f8",
    kind=("u1", LEVELS),  # of shoe
    mixing=("f4", (KINDS, ROW, SAMPLES)),  # what each unseen card adds to a sample's weight
    depth=("u1", MOST_CARDS),  # [cards dealt]
    one_in=("f8", MOST_CARDS + 1),  # [number]: 1 over it, since dividing is slow
    # The work that a round gets, by [count + WIDEST_COUNT]
    chance_measured=("f8", COUNTS),  # that its luck is measured
    times_played=("u1", COUNTS),  # from the same shoe
    # The shapes of the other arrays
    moves=("i8", 3),
    guesses=("i8", (3, 3)),
)
_ALL_HANDS = MOST_BOXES * MOST_HANDS
STATE = _fields(
    unseen=("f4", ROW),  # by rank, with the face-down card
    cards_unseen="u8",
    running="i8",
    missed="i8",  # the part of it that the player left out before this round
    random=("u8", 4),
    slips="u8",  # decides which of the shoe's places are missed
    cards=("u1", 2 * MOST_CARDS),  # past the shoe's size lie its discards, if they are needed
    place="u8",  # of the next card
    shuffled="u8",  # how many cards are shuffled so far
    start="u8",  # of the round
    face_down="u8",  # the dealer's first card
    hole="u8",  # that card's place
    ran_out="?",
    is_measured="?",
    lottery="u8",  # draws which rounds are measured
    unseen_at_start=("f4", ROW),
    kind="u8",  # of shoe, which selects the guesses
    weights=("f4", SAMPLES),  # the mix of its samples that the shoe was, at the round's start
    luck=("f4", SAMPLES),  # by the guesses of each
    first_cards=("u1", (MOST_BOXES, 2)),
    box_hands=("u2", MOST_BOXES),
    deal_so_far=("u4", MOST_BOXES),  # by the first box of each bet: see `_take_deals_luck`
    hidden_cards="u8",  # that other players hold face down
    hidden_steps="i8",  # their part of the running count
    waiting=("u2", (MOST_HANDS, 2)),  # the split hands still to be played, each with its card
    finished="u8",  # the player's hands so far
    pay_classes=("u2", _ALL_HANDS),
    house_draws="u1",
)
TALLY = _fields(
    by_count=("f8", (COUNTS, 4)),  # ROUNDS, WINS, SQUARES and LUCK, for a bet of 1 on each box
    drift=("f8", (DEPTHS, LEVELS)),  # how much richer the rounds from there left the shoe
    nets=("f8", NETS),  # the rounds played that won each
    shoes_left="f8",  # before their cut card
)
LOG = _fields(net="f8", count="i2", start="i2", unseen=("u1", RANKS))
