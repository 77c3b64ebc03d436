"""Each rule of the table, as a round. Cards are: player, face down, player, face up, draws."""

from fractions import Fraction

import pytest

from blackjack import Dealer, Rules, Shuffled
from tests.support import dealt, play


def legal(script, moves="", **rules):
    return " ".join(dealt(script, moves=moves, **rules).legal_actions)


def test_twenty_one_after_a_split_is_no_blackjack():
    assert play("A T A 9 K 9", bet=10, moves="split").net == 20


def test_payouts_are_exact():
    assert play("A 7 K 9", bet=1, blackjack_pays="6:5").net == Fraction(6, 5)


def test_without_naturals_a_two_card_21_can_be_tied():
    assert play("A T K 6 5", naturals=False).winner == "push"
    assert legal("T K 9 A", naturals=False) == "stand hit double"


@pytest.mark.parametrize(
    ("script", "double", "allowed"),
    [
        ("5 9 4 9", "9-11", True),
        ("5 9 4 9", "10-11", False),
        ("A 9 8 9", "9-11", False),
        ("7 9 5 9", "9-11", False),
        ("6 9 5 9", "none", False),
    ],
)
def test_double_ranges_mean_hard_totals(script, double, allowed):
    assert ("double" in legal(script, double=double)) is allowed


def test_double_after_a_split():
    assert legal("8 9 8 9 3", "split") == "stand hit double"
    assert legal("8 9 8 9 3", "split", double_after_split=False) == "stand hit"
    assert legal("8 9 8 9 4", "split", double="9-11") == "stand hit"


def test_any_two_tens_are_a_pair():
    assert "split" in legal("K 9 10 9")


def test_the_first_hand_is_played_out_before_the_next_gets_a_card():
    result = play("8 T 8 7 2 9 T", moves="split hit stand stand")
    assert [[card.rank for card in hand.cards] for hand in result.hands] == [
        ["8", "2", "9"],
        ["8", "10"],
    ]


@pytest.mark.parametrize("most", [2, 3, 4])
def test_resplits_stop_at_the_limit(most):
    dealer = dealt("8 9 8 9 8 8 8 8", split_hands=most)
    while "split" in dealer.legal_actions:
        dealer.act("split")
    assert len(dealer.player.hands) == most


def test_split_aces():
    assert legal("A 9 A 9 A 5", "split") == ""
    assert legal("A 9 A 9 A", "split", resplit_aces=True) == "stand split"
    assert legal("A 9 A 9 A", "split", hit_split_aces=True) == "stand hit double"


def test_a_double_needs_cover_on_both_sides():
    assert legal("6 9 5 9", tokens=19) == "stand hit"
    dealer = dealt("6 9 5 9")
    dealer.house.tokens, dealer.house.has_credit = 19, False
    assert "double" not in dealer.legal_actions


def test_insurance_needs_cover_and_ties_it_up():
    assert legal("6 9 5 A", tokens=14) == "stand hit"
    assert legal("6 9 5 A", tokens=15) == "insure decline"
    assert legal("6 9 5 A", "insure", tokens=24) == "stand hit"


def test_lost_insurance_is_paid_beside_the_hand():
    result = play("T 8 T A", moves="insure stand")
    assert (result.net, result.insurance, result.winner) == (5, -5, "player")


def test_early_surrender_comes_before_insurance_and_the_peek():
    assert legal("T K 6 A", surrender="early") == "surrender decline"
    assert legal("T K 6 A", "decline", surrender="early") == "insure decline"
    assert play("T K 6 A", moves="surrender", surrender="early").net == -5
    assert legal("T 9 6 T", "decline", surrender="early") == "stand hit double"
    assert legal("T 9 6 9", surrender="early") == "stand hit double surrender"


def test_late_surrender_saves_nothing_against_a_blackjack():
    assert play("T A 6 K", surrender="late").net == -10
    assert play("T A 6 K", moves="surrender", surrender="late", peek=False).net == -10
    assert play("T A 6 K", moves="surrender", surrender="early", peek=False).net == -5


def test_surrender_is_for_the_first_two_cards():
    assert "surrender" not in legal("8 9 8 9 7", "split", surrender="late")
    assert "surrender" not in legal("8 9 2 9 6", "hit", surrender="late")


def test_without_a_peek_a_blackjack_takes_doubles_and_splits():
    assert play("8 A 8 K 3 T T", moves="split double stand", peek=False).net == -30


def test_a_charlie_loses_to_a_late_blackjack():
    assert play("2 A 3 K 2 3 4", moves="hit hit hit", charlie=5, peek=False).net == -10


def test_only_a_soft_21_at_a_charlie_table_is_asked():
    assert legal("A 9 5 9 5", "hit") == ""
    assert legal("A 9 5 9 5", "hit", charlie=5) == "stand hit"
    assert legal("T 9 6 9 5", "hit", charlie=5) == ""


def test_the_house_stands_on_its_card_limit():
    assert play("T 2 3 2 2 3 3", moves="stand", house_max_cards=5).net == 10


@pytest.mark.parametrize(
    ("script", "moves"), [("T 2 6 3 T", "hit"), ("A 2 K 3", ""), ("T 2 6 3", "surrender")]
)
def test_the_house_does_not_draw_against_a_decided_hand(script, moves):
    assert len(play(script, moves=moves, surrender="late").house_cards) == 2


def test_the_shuffle_comes_after_the_round_that_reaches_the_cut_card():
    dealer = Dealer(Rules(decks=1, penetration=0.15), cards="T T T T T T T T")  # 7.8 cards
    dealer.play_round(1)
    assert not dealer.shuffle_due
    dealer.play_round(1)
    assert Shuffled() in dealer.deal()
    assert dealer.deck.cards_dealt == 4


def test_an_empty_shoe_takes_in_only_the_discards():
    dealer = Dealer(Rules(decks=1, penetration=0.95), seed=1)
    discards = {dealer.deck.draw_card() for _ in range(49)}
    assert Shuffled(mid_round=True) in dealer.deal()
    assert dealer.house.cards[1] in discards
    assert (dealer.deck.cards_remaining, dealer.deck.cards_dealt) == (48, 4)
    assert dealer.shuffle_due


def test_early_surrender_against_all_but_an_ace():
    assert legal("T A 6 K", surrender="early-ten") == "surrender decline"
    assert play("T A 6 K", moves="surrender", surrender="early-ten").net == -5
    assert legal("T 9 6 9", surrender="early-ten") == "stand hit double surrender"
    assert legal("T 9 6 A", surrender="early-ten") == "insure decline"
    assert legal("T 9 6 A", "decline", surrender="early-ten") == "stand hit double"


@pytest.mark.parametrize(
    ("script", "moves", "net"),
    [
        ("T T T 2 T", "stand", 0),
        ("T T T 3 T", "stand", 10),
        ("6 T 5 2 9 T", "double", 0),
        ("A T K 2 T", "", 15),
        ("2 T 2 2 2 2 3 T", "hit hit hit", 10),
        ("8 T 8 2 T T 4 T", "split stand hit", -10),
    ],
)
def test_a_house_22_pushes_with_what_still_stands(script, moves, net):
    assert play(script, moves=moves, house_22_pushes=True, charlie=5).net == net
