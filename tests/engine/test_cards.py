from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import Card, Deck, InputError, ShoeTooSmallError
from tests.support import cards

SUITS = ["♠\ufe0e", "♥\ufe0e", "♦\ufe0e", "♣\ufe0e"]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def draw(deck, count):
    return [deck.draw_card() for _ in range(count)]


def test_a_card_is_labelled_suit_then_rank():
    card = Card("♠\ufe0e", "A")
    assert (card.suit, card.rank) == ("♠\ufe0e", "A")
    assert card.card_label == card.description == str(card) == "♠\ufe0eA"
    assert Card("♠", "A") == card


def test_valid_suits_and_ranks():
    assert Card.valid_suits() == SUITS
    assert Card.valid_ranks() == RANKS


def test_aces_are_one_and_faces_ten():
    assert [Card("♥", rank).card_value for rank in RANKS] == [*range(1, 11), 10, 10, 10]


@pytest.mark.parametrize(("suit", "rank"), [("x", "A"), ("♠", "1"), ("♠", 5), ("", "K")])
def test_there_is_no_such_card(suit, rank):
    with pytest.raises(InputError):
        Card(suit, rank)


@pytest.mark.parametrize("typed", ["10h", "Th", "tH", "♥10", "10♥", "♥\ufe0e10", "♥\ufe0fT", "h10"])
def test_cards_are_read_as_people_type_them(typed):
    assert Card.parse(typed) == Card("♥", "10")


@given(st.text(max_size=4))
def test_any_text_is_a_card_or_is_refused(text):
    try:
        card = Card.parse(text)
    except InputError:
        return
    assert Card.parse(str(card)) == card


def test_a_deck_holds_52_different_cards():
    deck = Deck()
    assert "Cards Remaining: 52" in deck.description
    assert "Cards Dealt: 0" in str(deck)
    assert {card.card_label for card in draw(deck, 52)} == {s + r for s in SUITS for r in RANKS}
    assert str(deck) == "Cards Remaining: 0\nCards Dealt: 52"
    with pytest.raises(ShoeTooSmallError):
        deck.draw_card()


def test_a_shuffle_gathers_the_dealt_cards():
    deck = Deck(rng=Random(1))
    in_order = draw(deck, 52)
    deck.shuffle()
    shuffled = draw(deck, 52)
    assert shuffled != in_order
    assert set(shuffled) == set(in_order)


def test_the_shuffle_is_uniform():
    """From one starting order, every card reaches every place, and the aces every order."""
    rng, trials = Random(5), 5200
    places, orders = Counter(), Counter()
    for _ in range(trials):
        deck = Deck(rng=rng)
        deck.shuffle()
        drawn = draw(deck, 52)
        places.update(enumerate(drawn))
        orders[tuple(card.suit for card in drawn if card.rank == "A")] += 1

    def chi_squared(counts, expected):
        return sum((count - expected) ** 2 / expected for count in counts)

    assert len(places) == 52 * 52
    # 52 * 51 is the statistic's mean, and 300 about four of its standard deviations.
    assert abs(chi_squared(places.values(), trials / 52) - 52 * 51) < 300
    # 49.7 is the 99.9% point for 23 degrees of freedom.
    assert chi_squared([orders[order] for order in permutations(SUITS)], trials / 24) < 49.7


def test_stacked_cards_come_out_of_the_deck():
    deck = Deck()
    deck.stack("Kd, 2c A♥")
    drawn = draw(deck, 52)
    assert drawn[:3] == cards("Kd 2c Ah")
    assert len(set(drawn)) == 52


def test_a_bare_ten_leaves_the_named_cards_alone():
    deck = Deck()
    deck.stack("T " * 12 + "K K K Ks")
    assert [card.rank == "K" for card in draw(deck, 16)] == [False] * 12 + [True] * 4


@pytest.mark.parametrize(
    ("script", "most"), [("A A A A A", "only 4"), ("T " * 17, "only 16"), ("As As", "only 1")]
)
def test_a_deck_cannot_give_more_than_it_holds(script, most):
    deck = Deck()
    with pytest.raises(InputError, match=most):
        deck.stack(script)
    assert deck.cards_remaining == 52


def test_stacked_cards_outlast_a_shuffle():
    deck = Deck(rng=Random(1))
    deck.stack("As 2s 3s")
    deck.draw_card()
    deck.shuffle()
    assert draw(deck, 2) == cards("2s 3s")
    assert deck.cards_remaining == 50
