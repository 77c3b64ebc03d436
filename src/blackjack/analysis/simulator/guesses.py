"""Tables of a round's approximate expected value after each card, for variance reduction.

Each entry, or guess, assumes a shoe in which the chance p[r] of each rank r never changes:

    value(dealer) = the payout, or if they draw, the sum over r of p[r] * value(dealer + r)
    value(hand)   = value(dealer) if it stands, the sum over r of p[r] * value(hand + r) if it
                    draws, and the two single cards' values if it splits
    value(deal)   = the sum over r of p[r] * value(deal + r), until the deal is complete

There are tables for several shoe compositions, the sample shoes. A better guess removes more noise,
but none can bias the result. So suits are left out, and nothing looks more than 9 cards ahead.
"""

import numpy as np

from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.layout import RANKS, Array, Record
from blackjack.analysis.solver.rounds import by_points

_CARDS_AHEAD = 9


def make_guesses(table: Record, chances: Array, moves: Array) -> tuple[Array, Array, Array]:
    """Three tables of approximate EV after each card: for the deal, player draws and dealer draws.

    They serve variance reduction, and cover several sample shoe compositions. `chances` is indexed
    [shoe, rank], and the strategy `moves` [shoe, chart column, hand].
    """
    hands = table["hands"][: moves.shape[2]]
    house_after = table["house_after"][: table["house_after"].max() + 1, :RANKS]
    against_house = _against_each_house(table, house_after, chances)
    house_guesses = _in_rows(against_house.astype(np.float32), house_after)

    # By shoe, pay class, the dealer's first card and upcard.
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
    """A bet's EV after the initial deal, indexed by shoe, then each visible card in deal order.

    A hand's EV comes in two parts: `peeked` from rounds where the dealer's peek finds a blackjack,
    and `played` from all other rounds. Both are indexed [shoe, chart column, hand].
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
    """The sum over two hands, a and b, of an array indexed [shoe, card 1, card 2, upcard]. The
    result is indexed in deal order: [shoe, a1, b1, a2, b2, upcard]."""
    return np.asarray(one_hand[:, :, None, :, None] + one_hand[:, None, :, None, :])


def _deal_guesses(whole_deals: Array, chances: Array) -> Array:
    """The approximate EV after each next card of the initial deal, averaged over the cards to come.
    It is indexed [group of shoes, cards so far, next rank, shoe in the group]."""
    steps = [whole_deals]
    while steps[0].ndim > 2:
        steps.insert(0, _mean(steps[0], chances.astype(np.float32)))
    values = np.concatenate([step.reshape(len(chances), -1) for step in steps], axis=1)
    return _in_rows(values, np.arange(values.shape[1]).reshape(-1, RANKS))


def _by_kind(amounts: Array) -> Array:
    """Reshape an array indexed [shoe, ...] to [group of similar shoes, ..., shoe in the group]."""
    return np.moveaxis(amounts.reshape(layout.KINDS, layout.SAMPLES, *amounts.shape[1:]), 1, -1)


def _in_rows(values: Array, after: Array) -> Array:
    """A table of the EV after drawing each rank: [group of shoes, ..., rank, shoe in the group].

    `values` is the EV of each hand state, as [shoe, ..., state]. `after` is the state that a draw
    leads to, as [..., rank]. An extra rank, `NO_RANK`, has the value 0.
    """
    with_nothing = _by_kind(np.concatenate([values, 0 * values[..., :1]], axis=-1))
    rows = np.concatenate([after, np.full_like(after[..., :1], values.shape[-1])], axis=-1)
    return np.ascontiguousarray(with_nothing).take(rows, axis=-2)


def _mean(value: Array, chances: Array) -> Array:
    """The mean over the next card. The first axis of `value` is the shoe, and the last the rank."""
    return np.asarray(np.einsum("s...r,sr->s...", value, chances))


def _against_each_house(table: Record, house_after: Array, chances: Array) -> Array:
    """The EV of a finished hand, indexed [shoe, group of hands paid alike, dealer's hand]."""
    classes, houses = table["hands"]["pay_class"].max() + 1, len(house_after)
    pays = table["pays"][:classes, table["house_ending"][:houses]]
    value = np.repeat(pays[None], len(chances), axis=0)
    drawing = np.flatnonzero(table["house_hits"])
    for _ in range(_CARDS_AHEAD):
        value[..., drawing] = _mean(value[..., house_after[drawing]], chances)
    return value


def _playing(hands: Array, moves: Array, standing: Array, chances: Array) -> Array:
    """The approximate EV of each hand played by `moves`, indexed [shoe, chart column, hand].

    `standing` is the EV of standing, indexed alike. `chances` is each shoe's chance of each rank.
    """
    after = hands["after"][..., :RANKS]
    halves = after[hands["split"], 0, hands["pair_rank"][:, None]]
    value = np.where(moves == layout.SURRENDER, standing[..., hands["given_up"]], standing)
    for _ in range(_CARDS_AHEAD):
        for move in (layout.HIT, layout.DOUBLE):
            is_made = moves == move
            some = np.flatnonzero(is_made.any(axis=(0, 1)))
            drawn = _mean(value[..., after[some, move - layout.HIT]], chances)
            value[..., some] = np.where(is_made[..., some], drawn, value[..., some])
        value = np.where(moves == layout.SPLIT, value[..., halves].sum(axis=3), value)
    return value
