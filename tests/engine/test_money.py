"""A hand is paid once, for the bet that it was dealt for, and a refusal changes nothing."""

from dataclasses import replace

import pytest

from blackjack import Dealer, IllegalMoveError, Player, Rules, Shark
from tests.support import cards, dealt


@pytest.mark.parametrize("pay", [Dealer.settle, Dealer.award, Dealer.deal])
def test_a_bet_placed_after_the_cards_are_seen_is_for_the_next_round(pay):
    dealer = Dealer("standard", Player("Ann"), cards="A 9 K 7")
    dealer.deal()
    assert dealer.place_bet(100)
    pay(dealer)
    assert (dealer.player.tokens, dealer.bet) == (100, 100)


@pytest.mark.parametrize("first_bet", [0, 10])
def test_a_win_is_not_paid_again_at_another_table(first_bet):
    ann = Player("Ann")
    Dealer("standard", ann, cards="A 9 K 7").play_round(first_bet)
    won = ann.tokens
    second, third = Dealer("standard", ann), Dealer("standard")
    third.player = ann
    for dealer in (second, third):
        assert dealer.place_bet(10)
        assert (dealer.award(), ann.tokens) == ("There is no winner yet.", won)


def test_a_new_player_is_not_paid_for_the_last_rounds_bust():
    dealer = Dealer("standard", cards="T T T 6 T")
    dealer.play_round(10)
    dealer.player = Player("Ann")
    assert (dealer.award(), dealer.player.tokens) == ("There is no winner yet.", 100)


def test_a_player_at_two_tables_has_a_hand_at_each():
    ann = Player("Ann")
    tables = [
        Dealer("standard", ann, cards="Ts T Th 9"),
        Dealer("standard", ann, cards="5s T 6s T 2"),
    ]
    for dealer in tables:
        dealer.place_bet(10)
        dealer.deal()
    assert [dealer.view.hand.cards for dealer in tables] == [cards("Ts Th"), cards("5s 6s")]
    for dealer in tables:
        while dealer.legal_actions:
            dealer.turn(ann)
        dealer.settle()
    assert [dealer.result.hands[0].score for dealer in tables] == [20, 13]
    assert ann.tokens == 100


def test_a_shark_plays_each_table_by_its_own_chart():
    shark = Shark("Shark")
    first = Dealer("standard", shark, cards="6 T 5 6 9 T 6 T 5 6")
    Dealer("classic", shark).play_round(0)
    assert first.play_round(10).net == 20
    first.deal()
    assert shark.will_double(first.house.upcard)


def test_a_deal_that_is_refused_pays_nothing():
    dealer = dealt("T 9 6 7 T", bet=100, moves="hit")
    with pytest.raises(IllegalMoveError, match="cannot cover"):
        dealer.deal()
    assert (dealer.player.tokens, dealer.result) == (100, None)
    assert dealer.award() == "House wins 100 tokens."


def test_a_bet_set_by_hand_must_be_covered():
    dealer = dealt("T T 6 T", moves="stand")
    with pytest.raises(IllegalMoveError, match="cannot pay 500"):
        dealer.bet = 500
    dealer.settle()
    assert (dealer.bet, dealer.player.tokens) == (10, 90)


@pytest.mark.parametrize(
    ("script", "side"), [("T T 6 T", "player"), ("T T 6 2", "player"), ("T T T 7", "house")]
)
def test_a_round_that_cannot_be_paid_keeps_its_card_face_down(script, side):
    dealer = dealt(script, moves="stand")
    getattr(dealer, side).tokens, dealer.house.has_credit = 5, False
    with pytest.raises(IllegalMoveError, match="cannot pay"):
        dealer.settle()
    assert ("??" in str(dealer), dealer.deck.cards_dealt) == (True, 4)
    getattr(dealer, side).tokens = 100
    assert dealer.settle()
    assert dealer.settle() == []


def test_a_record_that_cannot_be_played_changes_nothing():
    record = dealt("T 9 9 T", moves="stand").record()
    dealer = Dealer(Rules(), Player("Ann"))
    before = dealer.deck.order()
    for changes in (
        {"moves": record.moves * 2},
        {"shoe": record.shoe[:3]},
        {"rules": Rules(decks=1)},
    ):
        with pytest.raises(IllegalMoveError):
            dealer.resume(replace(record, **changes))
    assert (dealer.deck.order(), dealer.phase) == (before, "bets")


@pytest.mark.parametrize(
    "sign", ["6D $15 max 200", "$15 max $200", "$200 max $15", "15 min 200 max"]
)
def test_a_limit_goes_with_the_amount_that_makes_sense(sign):
    rules = Dealer(sign).rules
    assert (rules.min_bet, rules.max_bet) == (15, 200)
