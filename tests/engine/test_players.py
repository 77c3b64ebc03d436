from fractions import Fraction

import pytest

from blackjack import House, IllegalMoveError, InputError, Player
from tests.support import cards


def holding(text, kind=Player):
    player = kind("Ann")
    player.cards.extend(cards(text))
    return player


def test_a_new_player():
    player = Player("Ann")
    assert (player.name, player.cards, player.tokens, player.handscore) == ("Ann", [], 100, 0)
    assert (player.blackjack, player.busted, player.stayed) == (False, False, False)
    assert player.may_hit


def test_the_description_names_every_property():
    player = holding("As Kh")
    assert str(player) == player.description
    assert player.description.splitlines() == [
        "name: Ann",
        "cards: ♠\ufe0eA ♥\ufe0eK",
        "handscore: 21",
        "blackjack: True",
        "busted: False",
        "stayed: False",
        "may_hit: False",
        "tokens: 100",
    ]


@pytest.mark.parametrize(
    ("hand", "score"),
    [("A", 11), ("A A", 12), ("A 6", 17), ("A 6 K", 17), ("A A 9", 21), ("K Q 2", 22)],
)
def test_one_ace_counts_eleven_if_it_fits(hand, score):
    assert holding(hand).handscore == score


@pytest.mark.parametrize(
    ("hand", "blackjack", "busted", "may_hit"),
    [
        ("A K", True, False, False),
        ("7 7 7", False, False, True),
        ("K Q 2", False, True, False),
        ("K Q", False, False, True),
    ],
)
def test_what_follows_from_the_cards(hand, blackjack, busted, may_hit):
    player = holding(hand)
    assert (player.blackjack, player.busted, player.may_hit) == (blackjack, busted, may_hit)


def test_a_player_who_stayed_may_not_hit():
    player = holding("2 3")
    player.stayed = True
    assert not player.may_hit


def test_a_bet_must_be_affordable():
    player = Player("Ann")
    assert [player.can_place_bet(bet) for bet in (-1, 1, 100, 101)] == [False, True, True, False]


def test_wins_and_losses_are_exact():
    player = Player("Ann")
    player.did_win(Fraction(15, 2))
    player.did_lose(20)
    assert player.tokens == Fraction(175, 2)


@pytest.mark.parametrize(
    ("amount", "error"), [(101, IllegalMoveError), (-1, InputError), (0.1, InputError)]
)
def test_an_impossible_loss_changes_nothing(amount, error):
    player = Player("Ann")
    with pytest.raises(error):
        player.did_lose(amount)
    assert player.tokens == 100


def test_the_house_is_a_player_with_1000_tokens():
    assert isinstance(House("House"), Player)
    assert House("House").tokens == 1000


@pytest.mark.parametrize(("hand", "hits"), [("K 6", True), ("K 7", False), ("A 6", False)])
def test_the_house_stays_at_seventeen(hand, hits):
    assert holding(hand, House).must_hit is hits
