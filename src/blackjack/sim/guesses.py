"""What each card is guessed to be worth to the player, from which its luck is measured.

A guess is the value of the round after that card, for a shoe whose chances never change. There is
one for each of several shoes, from poor to rich. A better guess takes out more noise, but no guess
can bias the result.
"""

import numpy as np

from blackjack.sim import kernel
from blackjack.sim.kernel import RANKS, Array, Record

_CARDS_AHEAD = 9


def make_guesses(table: Record, chances: Array, moves: Array) -> Array:
    """A `GUESS` for each shoe. `chances` is by shoe and rank, `moves` by shoe, upcard and hand."""
    hands = moves.shape[2]
    houses = table["house_after"].max() + 1
    after = table["hand_after"][:hands, :RANKS]
    house_after = table["house_after"][:houses, :RANKS]
    pay_class = table["pay_class"][:hands]
    guesses = np.zeros(len(chances), kernel.GUESS)

    against_house = _against_each_house(table, house_after, chances)
    classes = against_house.shape[1]
    guesses["house_card"][:, :classes, :houses, :RANKS] = against_house[:, :, house_after]

    # By shoe, upcard, pay class and face-down card.
    turned = against_house[:, :, house_after[house_after[0]]].swapaxes(1, 2)
    is_peeked = table["peeks"] & (table["blackjack_rank"][:, None] == np.arange(RANKS))
    peek_chance = chances @ is_peeked.T
    face_down = chances[:, None] * ~is_peeked / (1 - peek_chance[..., None])
    by_class = (turned * face_down[:, :, None]).sum(axis=3)

    standing = by_class[..., pay_class]
    given_up = by_class[..., table["pay_class"][kernel.SURRENDERED], None]
    playing = _playing(table, moves, standing, given_up, chances)
    guesses["hit_card"][:, :, :hands, :RANKS] = playing[..., after]
    guesses["double_card"][:, :, :hands, :RANKS] = 2 * standing[..., after]

    against_blackjack = (turned * is_peeked[:, None]).sum(axis=3)[..., pay_class]
    cost = (playing - against_blackjack) * is_peeked.any(axis=1)[:, None]
    guesses["blackjack_costs"][:, :hands, :RANKS] = cost.swapaxes(1, 2)
    gives_up_first = (table["offers_surrender"][:, None] > 0) & (moves == kernel.SURRENDER)
    before_peek = (playing - peek_chance[..., None] * cost * ~gives_up_first).swapaxes(1, 2)

    guesses["upcard"][:, :hands, :RANKS] = before_peek
    second_card = _mean(before_peek, chances)[:, after]
    guesses["second_card"][:, :hands, :RANKS] = second_card
    guesses["first_card"][:, :RANKS] = _mean(second_card[:, after[0]], chances)
    return guesses


def _mean(worth: Array, chances: Array) -> Array:
    """Over the next card. `worth` starts with the shoe, and ends with the rank."""
    return np.asarray(np.einsum("s...r,sr->s...", worth, chances))


def _against_each_house(table: Record, house_after: Array, chances: Array) -> Array:
    """By shoe, pay class and house: what a finished hand wins, as the house draws on from there."""
    houses = len(house_after)
    pays = table["pays"][: table["pay_class"].max() + 1, table["house_ending"][:houses]]
    worth = np.repeat(pays[None], len(chances), axis=0)
    drawing = np.flatnonzero(table["house_hits"])
    for _ in range(_CARDS_AHEAD):
        worth[..., drawing] = _mean(worth[..., house_after[drawing]], chances)
    return worth


def _playing(
    table: Record, moves: Array, standing: Array, given_up: Array, chances: Array
) -> Array:
    """By shoe, upcard and hand: what it wins. Each pass looks one card further ahead."""
    after = table["hand_after"][: moves.shape[2], :RANKS]
    one_card_left = np.zeros(len(after), int)
    for rank, alone in enumerate(table["split_hand"]):
        one_card_left[[after[after[0, rank], rank], after[alone, rank]]] = alone
    worth = np.where(moves == kernel.DOUBLE, 2 * _mean(standing[..., after], chances), standing)
    worth = np.where(moves == kernel.SURRENDER, given_up, worth)
    for _ in range(_CARDS_AHEAD):
        worth = np.where(moves == kernel.HIT, _mean(worth[..., after], chances), worth)
        worth = np.where(moves == kernel.SPLIT, 2 * worth[..., one_card_left], worth)
    return worth
