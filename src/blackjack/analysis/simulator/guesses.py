"""What each card is guessed to be worth to the player, from which its luck is measured.

A guess is the value of the round after that card, for a shoe whose chances p never change:

    value(house)  = its pay, or if it draws, the sum over ranks r of p[r] * value(house + r)
    value(hand)   = by its move: value(house) if it stands, the like sum if it draws, and the two
                    single cards' values if it splits
    value(deal)   = the like sum over its next card, until it is whole

There is one for each of several sample shoes. A better guess takes out more noise, but
no guess can bias the result. So suits are left out, and nothing looks more than 9 cards ahead.
"""

import numpy as np

from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.layout import RANKS, Array, Record
from blackjack.analysis.solver.rounds import by_points

_CARDS_AHEAD = 9


def make_guesses(table: Record, chances: Array, moves: Array) -> tuple[Array, Array, Array]:
    """The kernel's `Guesses`. `chances` is by shoe and rank, `moves` by shoe, column and hand."""
    hands = table["hands"][: moves.shape[2]]
    house_after = table["house_after"][: table["house_after"].max() + 1, :RANKS]
    against_house = _against_each_house(table, house_after, chances)
    house_guesses = _in_rows(against_house.astype(np.float32), house_after)

    # By shoe, pay class, the house's first card and its upcard.
    turned = against_house[:, :, house_after[house_after[0]]]
    is_peeked = (table["peeks"][table["column"]] > 0) & (
        np.arange(RANKS)[:, None] == table["blackjack_rank"]
    )
    in_column = table["column"][..., None] == np.arange(moves.shape[1])
    two_cards = np.einsum("sf,su,fuc->sfuc", chances, chances, in_column)
    played_on = np.einsum("sfuc,fu->sfuc", two_cards, ~is_peeked)
    goes_on = played_on.sum(axis=(1, 2))
    standing = (
        np.einsum("spfu,sfuc->scp", turned, played_on) / np.maximum(goes_on, 1e-12)[..., None]
    )
    playing = _playing(hands, moves, standing[..., hands["pay_class"]], chances)

    by_hand = playing.astype(np.float32)
    guesses = np.zeros((layout.KINDS, len(hands), moves.shape[1]), layout.GUESS)
    guesses["draw"] = _in_rows(by_hand, hands["after"][..., :RANKS]).swapaxes(1, 2)
    guesses["played"] = _by_kind(by_hand).swapaxes(1, 2)

    gives_up_first = (table["offers_surrender"][: moves.shape[1], None] > 0) & (
        moves == layout.SURRENDER
    )
    to_blackjack = table["pays"][hands["pay_class"], table["blackjack_ending"]]
    goes_on = (goes_on / two_cards.sum(axis=(1, 2)))[..., None]
    peeked = (1 - goes_on) * np.where(gives_up_first, playing, to_blackjack)
    whole_deals = _whole_deals(table, hands, peeked, goes_on * playing)
    return _deal_guesses(whole_deals, chances), guesses, house_guesses


def _whole_deals(table: Record, hands: Array, peeked: Array, played: Array) -> Array:
    """By shoe, and then each card that one bet sees, in the order of the deal: what the bet wins.

    The two parts of that are by shoe, column and hand: what the peek takes, and the rest.
    """
    dealt = hands["after"][hands["after"][0, 0, :RANKS], 0, :RANKS]
    peeked, played = (part.swapaxes(1, 2).astype(np.float32) for part in (peeked, played))
    kept = (peeked + played)[:, dealt]
    if table["exposed"]:
        return np.asarray(np.einsum("sabfu->safbu", kept[..., table["column"]]))
    if not table["switches"]:
        return np.asarray(kept)
    peeked, switched = peeked[:, dealt], played[:, hands["switched"][dealt]]
    if_switched = _both(peeked) + _both(switched).swapaxes(3, 4)
    switches = np.einsum("abcdu->acbdu", by_points(table["points"][1]))
    return np.where(switches, if_switched, _both(kept))


def _both(one_hand: Array) -> Array:
    """From amounts by shoe, two cards and upcard: two hands' together, in the order of the deal."""
    return np.asarray(one_hand[:, :, None, :, None] + one_hand[:, None, :, None, :])


def _deal_guesses(whole_deals: Array, chances: Array) -> Array:
    """Each step back from the whole deal is the mean over one more card."""
    steps = [whole_deals]
    while steps[0].ndim > 2:
        steps.insert(0, _mean(steps[0], chances.astype(np.float32)))
    worths = np.concatenate([step.reshape(len(chances), -1) for step in steps], axis=1)
    return _in_rows(worths, np.arange(worths.shape[1]).reshape(-1, RANKS))


def _by_kind(amounts: Array) -> Array:
    """From amounts that start with the shoe: the same, by its kind first and its sample last."""
    return np.moveaxis(amounts.reshape(layout.KINDS, layout.SAMPLES, *amounts.shape[1:]), 1, -1)


def _in_rows(worths: Array, after: Array) -> Array:
    """As the kernel takes them: the worth of where each rank leads, and then a 0 for no rank.

    `worths` ends with the place, and `after` with the rank.
    """
    with_nothing = _by_kind(np.concatenate([worths, 0 * worths[..., :1]], axis=-1))
    rows = np.concatenate([after, np.full_like(after[..., :1], worths.shape[-1])], axis=-1)
    return np.ascontiguousarray(with_nothing).take(rows, axis=-2)


def _mean(worth: Array, chances: Array) -> Array:
    """Over the next card. `worth` starts with the shoe, and ends with the rank."""
    return np.asarray(np.einsum("s...r,sr->s...", worth, chances))


def _against_each_house(table: Record, house_after: Array, chances: Array) -> Array:
    """By shoe, pay class and house: what a finished hand wins, as the house draws on from there."""
    classes, houses = table["hands"]["pay_class"].max() + 1, len(house_after)
    pays = table["pays"][:classes, table["house_ending"][:houses]]
    worth = np.repeat(pays[None], len(chances), axis=0)
    drawing = np.flatnonzero(table["house_hits"])
    for _ in range(_CARDS_AHEAD):
        worth[..., drawing] = _mean(worth[..., house_after[drawing]], chances)
    return worth


def _playing(hands: Array, moves: Array, standing: Array, chances: Array) -> Array:
    """By shoe, column and hand: what it wins. Each pass looks one card further ahead."""
    after = hands["after"][..., :RANKS]
    halves = after[hands["split"], 0, hands["pair_rank"][:, None]]
    worth = np.where(moves == layout.SURRENDER, standing[..., hands["given_up"]], standing)
    for _ in range(_CARDS_AHEAD):
        for move in (layout.HIT, layout.DOUBLE):
            is_made = moves == move
            some = np.flatnonzero(is_made.any(axis=(0, 1)))
            drawn = _mean(worth[..., after[some, move - layout.HIT]], chances)
            worth[..., some] = np.where(is_made[..., some], drawn, worth[..., some])
        worth = np.where(moves == layout.SPLIT, worth[..., halves].sum(axis=3), worth)
    return worth
