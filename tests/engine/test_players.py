from fractions import Fraction

import pytest

from blackjack import Card, Dealer, Deck, House, IllegalMoveError, InputError, Player, Shark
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


def view_of(script, rules="standard"):
    dealer = Dealer(rules, cards=script)
    dealer.deal()
    return dealer.view


@pytest.mark.parametrize("kind", [Player, House, Shark])
def test_a_player_decides_by_the_view_and_not_by_cards_of_their_own(kind):
    player = kind("Ann")
    assert (player.decide(view_of("T 9 T 9")), player.decide(view_of("2 9 3 9"))) == (
        "stand",
        "hit",
    )
    assert player.cards == []


def test_a_sharks_own_methods_are_followed():
    class Timid(Shark):
        def will_hit(self, upcard=None):
            return False

    class Thrifty(Shark):
        def will_double(self, upcard):
            return False

    assert [kind("Ann").decide(view_of("T 9 6 T")) for kind in (Shark, Timid)] == ["hit", "stand"]
    assert [kind("Ann").decide(view_of("6 9 5 6")) for kind in (Shark, Thrifty)] == [
        "double",
        "hit",
    ]


def test_a_house_of_your_own_draws_in_its_own_way():
    class Lazy(House):
        @property
        def must_hit(self):
            return self.handscore < 12

    house = Lazy("Lou")
    dealer = Dealer("standard", Player("Ann"), cards="T T 4 3 8", house=house)
    assert (dealer.play_round(10).net, house.handscore, house.tokens) == (10, 13, 990)


def test_a_house_that_cannot_cover_a_double_is_named():
    dealer = Dealer("standard", Shark("Ann"), house=House("House"), cards="6 T 5 6")
    dealer.player.tokens = 10**6
    dealer.place_bet(600)
    dealer.deal()
    assert dealer.why_not("double") == "the house has not enough tokens to cover another bet"


def test_cards_and_decks_take_what_a_programmer_would_try():
    assert Card("S", "K") == Card("♠", "K") != Card("h", "t") == Card("♥", "10")
    deck = Deck(2)
    deck.draw_card()
    assert len(deck) == 103


def test_each_event_carries_the_hands_that_it_leads_to():
    dealer = Dealer("standard", cards="8 T 8 6 3 9 2")
    dealer.place_bet(10)
    *_, upcard = dealer.deal()
    assert [hand.score for hand in upcard.hands] == [6]
    events = dealer.act("split") + dealer.act("double")
    assert [[(hand.score, hand.stake) for hand in event.hands] for event in events] == [
        [(8, 10), (8, 10)],
        [(11, 10), (8, 10)],
        [(11, 20), (8, 10)],
        [(20, 20), (8, 10)],
        [(20, 20), (10, 10)],
    ]
