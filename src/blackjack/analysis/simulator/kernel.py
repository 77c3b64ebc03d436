"""The simulator's inner loop: it deals shoes and plays the rounds, with variance reduction.

It has no rules of its own, but follows a graph of hand states held in a `TABLE` of arrays. Only
`compiling` imports it, to make native code and WebAssembly.

A card's "luck" is the round's approximate EV after that card, less the mean of that EV over the
cards that could have come. Luck averages exactly 0 however poor the approximation, so subtracting
it from a result removes only noise: it is a control variate.

The EVs (`Guesses`) are made for a few sample shoes, and the real shoe is treated as a mix of those.
Each loop over the samples becomes one vector instruction.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy import float32, int64, uint16, uint32, uint64

from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.simulator.layout import (
    ACE,
    DECLINED,
    DOUBLE,
    GUESS,
    HIT,
    LEVELS,
    LOG,
    LUCK,
    MOST_CARDS,
    NETS,
    NEXT_KIND,
    NO_RANK,
    RANKS,
    ROUNDS,
    ROW,
    SAMPLES,
    SPLIT,
    SQUARES,
    STAND,
    STATE,
    SURRENDER,
    TABLE,
    TALLY,
    WINS,
    Array,
    Record,
)

Guesses = tuple[Array, Array, Array]
"""The guessed values of cards. Each array is by kind of shoe and then: for the deal, by
`deal_so_far`; for play, a `GUESS` by hand and column; for the dealer, by pay class and hand."""

_SHUFFLED_AT_ONCE = 16
_DRAW_BITS = 16
_DRAWS = 1 << _DRAW_BITS
_EPSILON = 1e-9
"""Keeps a count that is exactly whole from being rounded down."""
_GOLDEN = 0x9E3779B97F4A7C15
"""2**64 over the golden ratio. Its multiples spread evenly, and follow no pattern of the shoes."""

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(function: _F, *, is_inlined: bool = False) -> _F:
    """Compile a function with Numba, without checks for division by zero."""
    return cast(_F, numba.njit(error_model="numpy", forceinline=is_inlined)(function))


def helper(function: _F) -> _F:
    """Compile a function that is inlined wherever it is called."""
    return compiled(function, is_inlined=True)


# The shoe


@helper
def _rank(card: Any) -> Any:
    return card & uint64(NEXT_KIND - 1)


@helper
def _rotated(word: Any, bits: int) -> Any:
    return word << uint64(bits) | word >> uint64(64 - bits)


@compiled
def _shuffle(state: Record, stop: Any, end: Any) -> None:
    """Continue a partial shuffle until the first `stop` cards, or a few more, are in random order.
    They are picked from the cards before position `end`, by Fisher-Yates with xoshiro256++."""
    a, b, c, d = state.random[0], state.random[1], state.random[2], state.random[3]
    place = state.shuffled
    while place < stop:
        word = _rotated(a + d, 23) + a
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ b << uint64(17), _rotated(d, 45)
        for shift in range(0, 64, _DRAW_BITS):
            choices = end - place
            scaled = uint16(word >> uint64(shift)) * choices
            # Lemire's way to make every choice equally likely: a few draws are thrown away.
            if uint16(scaled) < choices and uint16(scaled) < uint32(_DRAWS) % uint32(choices):
                continue
            there = place + (scaled >> uint64(_DRAW_BITS))
            state.cards[place], state.cards[there] = state.cards[there], state.cards[place]
            place += uint64(1)
            if place == end:
                break
    state.random[0], state.random[1], state.random[2], state.random[3] = a, b, c, d
    state.shuffled = place


@compiled
def _find_more_cards(table: Record, state: Record) -> None:
    """Shuffle the next few cards, as the shoe is shuffled only on demand. If the shoe has run out,
    refill it with the shuffled discards."""
    size = uint64(table.size)
    if state.place < size:
        more = uint64(min(table.cut_card + 5, _SHUFFLED_AT_ONCE))
        _shuffle(state, min(state.place + more, size), size)
        return
    for place in range(int64(state.start)):
        card = uint64(state.cards[place])
        state.cards[table.size + place] = card
        state.unseen[_rank(card)] += 1
        state.running -= table.tags[card]
    state.cards_unseen += state.start
    state.ran_out = True
    _shuffle(state, size + state.start, size + state.start)


@helper
def _new_shoe(table: Record, state: Record) -> None:
    for rank in range(ROW):
        state.unseen[rank] = table.full_shoe[rank]
    state.cards_unseen = table.size
    state.running = table.first_count
    state.missed = 0
    state.slips += uint64(2 * MOST_CARDS)
    state.place = 0
    state.shuffled = 0
    state.ran_out = False


@helper
def _draw(table: Record, state: Record) -> Any:
    if state.place == state.shuffled:
        _find_more_cards(table, state)
    card = state.cards[state.place]
    state.place += uint64(1)
    return uint64(card)


@helper
def _see(table: Record, state: Record, card: Any) -> None:
    state.unseen[_rank(card)] -= float32(1)
    state.cards_unseen -= uint64(1)
    state.running += table.tags[card]


@helper
def _has_cards(table: Record, state: Record) -> Any:
    """Whether a card is left to draw, either in the shoe or among the discards."""
    return state.place < uint64(table.size) + state.start


# The count


@helper
def _count(table: Record, steps: Any, cards_unseen: Any) -> Any:
    count = steps * table.per_step[cards_unseen]
    return int64(np.floor(count + table.nudges[uint64(count < 0)] + _EPSILON))


@compiled
def _missed(table: Record, state: Record, start: Any, stop: Any) -> Any:
    """The sum of the tags that the player fails to count, in shoe positions `start` to `stop`.

    Tags are scaled to integers. A hash of the position (SplitMix64) decides each miss, so no random
    number is drawn as cards are dealt, and a player who misses nothing costs no time.
    """
    steps = 0
    for place in range(start, stop):
        lot = (state.slips + uint64(place)) * uint64(_GOLDEN)
        lot = (lot ^ lot >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
        lot = (lot ^ lot >> uint64(27)) * uint64(0x94D049BB133111EB)
        if int64(lot >> uint64(32)) < table.miss_chance * 2.0**32:
            steps += table.tags[state.cards[place]]
    return steps


@helper
def _count_for_play(table: Record, state: Record) -> Any:
    steps = state.running - state.hidden_steps
    if table.miss_chance:
        steps -= state.missed + _missed(table, state, state.start, state.place)
        if not table.exposed:
            steps += _missed(table, state, state.hole, state.hole + uint64(1))
    return _count(table, steps, state.cards_unseen + state.hidden_cards)


@compiled
def _leave_out_hidden(table: Record, state: Record) -> None:
    """Record other players' face-down cards, so that the player's count can leave them out.
    Variance reduction treats them as seen, since those hands' play hints at the cards left."""
    state.hidden_cards = state.hidden_steps = 0
    for box in range(table.others):
        if table.hands[state.box_hands[box]].is_face_down:
            first, second = uint64(state.first_cards[box, 0]), uint64(state.first_cards[box, 1])
            state.hidden_cards += uint64(2)
            state.hidden_steps += table.tags[first] + table.tags[second]
            if table.miss_chance:  # or they would be left out twice
                for place in (state.start + uint64(box), state.hole + uint64(1 + box)):
                    state.hidden_steps -= _missed(table, state, place, place + uint64(1))


@helper
def _count_for_bets(table: Record, state: Record) -> Any:
    aces = table.ace_steps * state.unseen[ACE] - table.usual_aces[state.cards_unseen]
    count = _count(table, state.running - state.missed + aces, state.cards_unseen)
    return min(max(count, -WIDEST_COUNT), WIDEST_COUNT)


@helper
def _richness(table: Record, state: Record) -> Any:
    """The shoe's richness: how far the next card is expected to lower the running count for bets.
    No strategy changes the richness on average, so any drift in it is chance."""
    if state.place >= uint64(table.size):  # it stopped moving when one card was left
        last = uint64(state.cards[uint64(table.size - 1)])
        return table.ace_steps * (_rank(last) == ACE) - table.tags[last]
    steps = state.running + table.ace_steps * state.unseen[ACE] - table.last_count
    return steps * table.one_in[state.cards_unseen]


@helper
def _level(table: Record, richness: Any) -> Any:
    level: Any = int64((richness - table.lowest_richness) * table.levels_per_richness)
    return uint64(min(max(level, 0), LEVELS - 1))


# Luck. `barred` is the rank that the hole card is known not to be, or NO_RANK.


@helper
def _value_of_unseen(state: Record, values: Array, sample: int) -> Any:
    """The sum of `values[rank, sample]` over the unseen cards. Two partial sums make it faster."""
    even = odd = float32(0)
    for rank in range(0, RANKS, 2):
        even += state.unseen[rank] * values[rank, sample]
        odd += state.unseen[rank + 1] * values[rank + 1, sample]
    return even + odd


@helper
def _weigh_samples(table: Record, state: Record) -> None:
    for sample in range(SAMPLES):
        total = _value_of_unseen(state, table.mixing[state.kind], sample)
        state.weights[sample] = total * float32(table.one_in[state.cards_unseen])


@helper
def _mixed_luck(state: Record) -> Any:
    luck = float32(0)
    for sample in range(SAMPLES):
        luck += state.weights[sample] * state.luck[sample]
    return luck


@helper
def _take_luck(table: Record, state: Record, values: Array, card: Any, barred: Any) -> None:
    """Add to `state.luck` the drawn card's EV in `values`, less the mean EV of the possible draws.

    The mean allows for a peek having shown that the face-down card is not of the rank `barred`.
    Nothing is added once the discards are shuffled in, as the face-down card is then not a random
    unseen card.
    """
    if state.ran_out:
        return
    # The chance of each card of a rank that may be face down, and how much more a barred one has.
    chance, more = table.one_in[state.cards_unseen], 0.0
    if barred != NO_RANK:
        in_shoe = table.one_in[state.cards_unseen - uint64(1)]
        more = in_shoe * table.one_in[state.cards_unseen - uint64(int64(state.unseen[barred]))]
        chance = in_shoe - more
    _add_luck(state, values, _rank(card), float32(chance), barred, float32(more))


@helper
def _take_hole_cards_luck(
    table: Record, state: Record, values: Array, rank: Any, barred: Any
) -> None:
    chance = float32(table.one_in[state.cards_unseen - uint64(int64(state.unseen[barred]))])
    _add_luck(state, values, rank, chance, barred, -chance)


@helper
def _add_luck(state: Record, values: Array, rank: Any, chance: Any, barred: Any, more: Any) -> None:
    """Add to `state.luck` the drawn rank's EV in `values`, less the mean EV of the possible draws.

    Each unseen card is drawn with probability `chance`, or `chance + more` if its rank is `barred`.
    That is the rank that a peek has ruled out for the dealer's face-down card.
    """
    of_barred = more * state.unseen[barred]
    for sample in range(SAMPLES):
        mean = _value_of_unseen(state, values, sample) * chance + values[barred, sample] * of_barred
        state.luck[sample] += values[rank, sample] - mean


# A round


@helper
def _take_deals_luck(table: Record, guesses: Guesses, state: Record, bet: Any, card: Any) -> None:
    """Add to `state.luck` how far a card of the initial deal moved the approximate EV of box `bet`.
    Then append the card's rank, as a digit from 1 to RANKS, to `state.deal_so_far[bet]`."""
    so_far = state.deal_so_far[bet]
    _take_luck(table, state, guesses[0][state.kind, so_far], card, uint64(NO_RANK))
    state.deal_so_far[bet] = so_far * uint64(RANKS) + _rank(card) + uint64(1)


@helper
def _deal_to_boxes(table: Record, guesses: Guesses, state: Record, boxes: Any, turn: Any) -> None:
    for box in range(boxes):
        card = state.first_cards[box, turn] = _draw(table, state)
        if state.is_measured and box >= uint64(table.others):
            if not turn:
                state.deal_so_far[box] = 0
            _take_deals_luck(table, guesses, state, box - (box & uint64(table.switches)), card)
        _see(table, state, card)


@helper
def _show(table: Record, guesses: Guesses, state: Record, boxes: Any, card: Any) -> None:
    """Deal one of the dealer's cards face up."""
    if state.is_measured:
        for bet in range(table.others, int64(boxes), 1 + table.switches):
            _take_deals_luck(table, guesses, state, uint64(bet), card)
    _see(table, state, card)


@helper
def _hand_of(table: Record, first: Any, second: Any) -> Any:
    return table.hands[table.hands[0].after[0, first]].after[0, second]


@helper
def _deal_round(table: Record, guesses: Guesses, state: Record, boxes: Any) -> tuple[Any, Any]:
    """Deal the first cards. Return the ranks of the dealer's first card and upcard."""
    _deal_to_boxes(table, guesses, state, boxes, 0)
    state.hole = state.place
    face_down = state.face_down = _draw(table, state)
    if table.exposed:
        _show(table, guesses, state, boxes, face_down)
    _deal_to_boxes(table, guesses, state, boxes, 1)
    upcard = _draw(table, state)
    _show(table, guesses, state, boxes, upcard)
    for box in range(boxes):
        state.box_hands[box] = _hand_of(table, state.first_cards[box, 0], state.first_cards[box, 1])
    return _rank(face_down), _rank(upcard)


@compiled
def _switch(table: Record, state: Record, boxes: Any, upcard: Any) -> None:
    """In Blackjack Switch, swap each player's second cards if the strategy rates that higher."""
    cards = state.first_cards
    for box in range(0, int64(boxes), 2):
        points = table.points[uint64(box >= table.others)]
        a, b = _rank(uint64(cards[box, 0])), _rank(uint64(cards[box, 1]))
        c, d = _rank(uint64(cards[box + 1, 0])), _rank(uint64(cards[box + 1, 1]))
        kept = points[0, a, b, upcard] + points[0, c, d, upcard]
        if points[1, a, d, upcard] + points[1, c, b, upcard] > kept:
            cards[box, 1], cards[box + 1, 1] = cards[box + 1, 1], cards[box, 1]
            for each in range(box, box + 2):
                hand = _hand_of(table, cards[each, 0], cards[each, 1])
                state.box_hands[each] = table.hands[hand].switched


@helper
def _plane(table: Record, state: Record, moves: Array, is_mine: Any) -> Any:
    """The index of the strategy to use in `moves`: by the count, or the last for other players."""
    highest = len(moves) - 2
    if not is_mine:
        return uint64(highest + 1)
    if not highest:
        return uint64(0)
    return uint64(min(max(_count_for_play(table, state) - table.lowest_count, 0), highest))


@helper
def _surrender_early(table: Record, state: Record, moves: Array, boxes: Any, upcard: Any) -> None:
    for box in range(boxes):
        hand, is_mine = state.box_hands[box], box >= uint64(table.others)
        if moves[_plane(table, state, moves, is_mine), hand, upcard, 0] == SURRENDER:
            state.box_hands[box] = table.hands[hand].given_up
            if table.pitched:
                _leave_out_hidden(table, state)


@helper
def _peek(
    table: Record,
    guesses: Guesses,
    state: Record,
    boxes: Any,
    upcard: Any,
    blackjack: Any,
    peeks: Any,
) -> Any:
    """Handle insurance, the dealer's peek and any switch. Return the player's net win so far."""
    others, insured, to_blackjack = uint64(table.others), 0, 0.0
    insures = _count_for_play(table, state) >= table.insure_at[upcard]
    for box in range(others, boxes):
        hand = table.hands[state.box_hands[box]]
        to_blackjack += table.pays[hand.pay_class, table.blackjack_ending]
        insured += insures & hand.may_insure
    won = insured * table.insurance_pays[uint64(blackjack)]
    insurance_range = insured * (table.insurance_pays[1] - table.insurance_pays[0])
    if table.switches:
        _switch(table, state, boxes, upcard)
    if state.is_measured and not (state.ran_out or table.exposed):
        chance = state.unseen[table.blackjack_rank[upcard]] * table.one_in[state.cards_unseen]
        surprise = float32(blackjack - chance)
        for sample in range(SAMPLES):
            state.luck[sample] += surprise * float32(insurance_range + peeks * to_blackjack)
        for box in range(others, boxes if peeks else others):
            played = guesses[1][state.kind, state.box_hands[box], upcard].played
            for sample in range(SAMPLES):
                state.luck[sample] -= surprise * played[sample]
    return won + to_blackjack if blackjack and peeks else won


@helper
def _finish(table: Record, state: Record, hand: Any, is_mine: Any) -> None:
    state.house_draws |= table.hands[hand].needs_house
    if is_mine:
        state.pay_classes[state.finished] = table.hands[hand].pay_class
        state.finished += uint64(1)


@helper
def _play_box(
    table: Record, guesses: Guesses, state: Record, moves: Array, box: Any, column: Any, barred: Any
) -> None:
    is_mine = box >= uint64(table.others)
    hand = state.box_hands[box]
    before, last = uint64(state.first_cards[box, 0]), uint64(state.first_cards[box, 1])
    case = uint64(DECLINED if table.offers_surrender[column] else 0)
    splits = waiting = uint64(0)
    while True:
        move = uint64(STAND)
        if _has_cards(table, state):
            move = uint64(moves[_plane(table, state, moves, is_mine), hand, column, case])
        draws = move - uint64(HIT)
        if draws <= uint64(DOUBLE - HIT):
            before, last = last, _draw(table, state)
            if state.is_measured and is_mine:
                values = guesses[1][state.kind, hand, column].draw[draws]
                _take_luck(table, state, values, last, barred)
            _see(table, state, last)
            hand = table.hands[hand].after[draws, last]
        elif move == SPLIT:
            kept, added = table.hands[hand].split[0], table.hands[hand].split[1]
            state.waiting[waiting, 0] = table.hands[added].after[0, last]
            state.waiting[waiting, 1] = last
            waiting += uint64(1)
            case = splits = splits + uint64(1)
            hand, last = table.hands[kept].after[0, before], before
        else:
            state.box_hands[box] = table.hands[hand].given_up if move else hand
            _finish(table, state, state.box_hands[box], is_mine)
            if not waiting:
                return
            waiting -= uint64(1)
            hand, last = state.waiting[waiting, 0], uint64(state.waiting[waiting, 1])


@helper
def _play_house(
    table: Record, guesses: Guesses, state: Record, face_down: Any, upcard: Any, barred: Any
) -> Any:
    """Play the dealer's hand. Return the index of its outcome, such as 17, bust or blackjack."""
    house = table.house_after[0, upcard]
    if state.is_measured and not (state.ran_out or table.exposed):
        for hand in range(state.finished):
            values = guesses[2][state.kind, state.pay_classes[hand], house]
            _take_hole_cards_luck(table, state, values, face_down, barred)
    if not table.exposed:
        _see(table, state, state.face_down)
    house = table.house_after[house, face_down]
    while state.house_draws & table.house_hits[house] & _has_cards(table, state):
        card = _draw(table, state)
        if state.is_measured:
            for hand in range(state.finished):
                values = guesses[2][state.kind, state.pay_classes[hand], house]
                _take_luck(table, state, values, card, uint64(NO_RANK))
        _see(table, state, card)
        house = table.house_after[house, card]
    return table.house_ending[house]


@helper
def _play_round(table: Record, guesses: Guesses, state: Record, moves: Array, boxes: Any) -> Any:
    """Play one round. Return the player's net with a bet of 1 on each of their boxes."""
    state.start = state.place
    for sample in range(SAMPLES):
        state.luck[sample] = 0
    state.finished = 0
    state.house_draws = False
    face_down, upcard = _deal_round(table, guesses, state, boxes)
    blackjack = face_down == table.blackjack_rank[upcard]
    column = uint64(table.column[face_down, upcard]) if table.exposed else upcard
    if table.pitched:
        _leave_out_hidden(table, state)
    if table.offers_surrender[column]:
        _surrender_early(table, state, moves, boxes, upcard)
    peeks = table.peeks[column] > 0
    won = _peek(table, guesses, state, boxes, upcard, blackjack, peeks)
    if blackjack and peeks:
        if not table.exposed:
            _see(table, state, state.face_down)
        return won
    barred = uint64(table.blackjack_rank[upcard] if peeks and not table.exposed else NO_RANK)
    for box in range(boxes):
        _play_box(table, guesses, state, moves, box, column, barred)
        if table.pitched:
            _leave_out_hidden(table, state)
    ending = _play_house(table, guesses, state, face_down, upcard, barred)
    for hand in range(state.finished):
        won += table.pays[state.pay_classes[hand], ending]
    return won


@helper
def _play_and_tally(
    table: Record, guesses: Guesses, state: Record, moves: Array, at: Any, tally: Record
) -> Any:
    """Play a round, add it to `tally` and return its net win. To cut noise, a round with a large
    bet is played several times from the same shoe. A small bet may skip variance reduction."""
    boxes, times = uint64(table.others + table.boxes[at]), table.times_played[at]
    state.lottery += uint64(_GOLDEN)
    state.is_measured = int64(state.lottery >> uint64(32)) < table.chance_measured[at] * 2.0**32
    cards_unseen, running = state.cards_unseen, state.running
    if state.is_measured:
        _weigh_samples(table, state)
    if times > 1:
        for rank in range(RANKS):
            state.unseen_at_start[rank] = state.unseen[rank]
    won = without_luck = 0.0
    for played in range(times):
        if played:
            for rank in range(RANKS):
                state.unseen[rank] = state.unseen_at_start[rank]
            state.cards_unseen, state.running, state.ran_out = cards_unseen, running, False
            state.place = state.shuffled = state.start
        won = _play_round(table, guesses, state, moves, boxes)
        without_luck += won - _mixed_luck(state)

    # The shoe goes on from the last, so that is the round that counts.
    tally.by_count[at, ROUNDS] += 1
    tally.by_count[at, WINS] += won
    tally.by_count[at, SQUARES] += won * won
    tally.by_count[at, LUCK] += won
    tally.nets[uint64(int64(won * table.steps_a_bet + NETS / 2))] += table.is_played[at]
    if state.is_measured:
        tally.by_count[at, LUCK] -= without_luck / (times * table.chance_measured[at])
    return won


@helper
def _play_sitting(
    table: Record,
    guesses: Guesses,
    moves: Array,
    state: Record,
    tally: Record,
    log: Array,
    rounds: Any,
) -> None:
    _new_shoe(table, state)
    richness = _richness(table, state)
    for number in range(rounds):
        is_dealt_out = state.place >= uint64(table.cut_card)
        count = 0 if is_dealt_out else _count_for_bets(table, state)
        if is_dealt_out or count <= table.leave_at:
            tally.shoes_left += not is_dealt_out
            _new_shoe(table, state)
            richness = _richness(table, state)
            count = _count_for_bets(table, state)
        level = _level(table, richness)
        state.kind = table.kind[level]
        if len(log):
            for rank in range(RANKS):
                log[number].unseen[rank] = state.unseen[rank]
        won = _play_and_tally(table, guesses, state, moves, uint64(count + WIDEST_COUNT), tally)
        if table.miss_chance:
            state.missed += _missed(table, state, state.start, state.place)
        if len(guesses[0]):
            before, richness = richness, _richness(table, state)
            tally.drift[table.depth[state.start], level] += richness - before
        if len(log):
            log[number].net, log[number].count, log[number].start = won, count, state.start


def play(
    table_at: Any,
    deal_at: Any,
    play_at: Any,
    house_at: Any,
    moves_at: Any,
    state_at: Any,
    tally_at: Any,
    log_at: Any,
    logged: int,
    sittings: int,
    rounds: int,
) -> None:
    """The simulator's entry point: play `rounds` rounds from a new shoe, `sittings` times over.

    Each `_at` argument points to an array. The moves are as `moves_by_count` lays them out.
    `logged` is `rounds` if every round is to be written to the log, or else 0.
    """
    table, state = numba.carray(table_at, 1, TABLE)[0], numba.carray(state_at, 1, STATE)[0]
    tally, log = numba.carray(tally_at, 1, TALLY)[0], numba.carray(log_at, (sittings, logged), LOG)
    shape = table.guesses
    guesses = (
        numba.carray(deal_at, (shape[0, 0], shape[0, 1], ROW, SAMPLES), float32),
        numba.carray(play_at, (shape[1, 0], shape[1, 1], shape[1, 2]), GUESS),
        numba.carray(house_at, (shape[2, 0], shape[2, 1], shape[2, 2], ROW, SAMPLES), float32),
    )
    planes, hands, columns = table.moves[0], table.moves[1], table.moves[2]
    moves = numba.carray(moves_at, (planes, hands, columns, DECLINED + 1), np.uint8)
    for sitting in range(sittings):
        _play_sitting(table, guesses, moves, state, tally, log[sitting], rounds)
