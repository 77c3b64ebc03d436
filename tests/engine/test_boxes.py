"""Several boxes. The deal goes round them, then face down, round them again, then face up."""

import pytest

from blackjack import Acted, Dealer, Dealt, IllegalMoveError, Peeked, Player, Rules, Settled


def table(script, *boxes, tokens=100, **rules):
    """A player for each number of boxes, with 10 on each box."""
    dealer = Dealer(Rules(**rules), Player("0"), cards=script)
    for number, count in enumerate(boxes):
        if number:
            dealer.seat(Player(str(number)))
        dealer.players[number].tokens = tokens
        assert dealer.place_bet(10, dealer.players[number], boxes=count)
    return dealer


def nets(dealer, moves):
    dealer.deal()
    for move in moves.split():
        dealer.act(move)
    return [event.result.net for event in dealer.settle() if isinstance(event, Settled)]


def test_the_order_of_the_deal():
    events = table("2 3 4 5 6 7", 1, 1).deal()
    assert [(e.card and e.card.rank, e.hand, e.box) for e in events if e.hand is not None] == [
        ("2", 0, 0),
        ("3", 0, 1),
        ("5", 0, 0),
        ("6", 0, 1),
    ]
    assert (events[2], events[5].card.rank) == (Dealt(None, None), "7")


def test_one_players_boxes_add_up():
    dealer = table("T 5 T T 6 7 9", 2)
    assert nets(dealer, "stand double") == [10, 20]
    assert (dealer.result.net, dealer.result.bet, len(dealer.result.hands)) == (30, 20, 2)


def test_one_players_boxes_share_their_tokens():
    dealer = table("T 5 T T 6 7", 2, tokens=29)
    dealer.deal()
    dealer.act("stand")
    assert "not enough tokens" in dealer.why_not("double")
    assert not table("", 1, tokens=29).place_bet(10, boxes=3)


def test_the_house_must_cover_a_blackjack_at_every_box():
    dealer = table("", 1, 1)
    dealer.house.tokens, dealer.house.has_credit = 44, False
    assert (dealer.place_bet(10, boxes=2), dealer.place_bet(9, boxes=2)) == (False, True)


def test_each_offer_goes_round_before_the_peek():
    dealer = table("T 9 K 6 9 A", 1, 1, surrender="early")
    dealer.deal()
    asked = []
    for answer in ("surrender", "decline", "insure"):
        asked.append((dealer.phase, dealer.to_act.name))
        events = dealer.act(answer)
    assert asked == [("early surrender", "0"), ("early surrender", "1"), ("insurance", "1")]
    assert events == [Acted("insure", 0, box=1), Peeked()]
    dealer.settle()
    assert [dealer.result_for(player).net for player in dealer.players] == [-5, 0]


def test_a_box_is_played_out_before_the_next():
    dealer = table("8 T T 8 9 7 T T", 1, 1)
    dealer.deal()
    turns = []
    for move in ("split", "stand", "stand", "stand"):
        turns.append((dealer.to_act.name, dealer.to_act.handscore, dealer.view.legal_actions != ()))
        dealer.act(move)
    assert turns == [("0", 16, True), ("0", 18, True), ("0", 18, True), ("1", 19, False)]


@pytest.mark.parametrize(("second", "house_cards"), [("stand", 3), ("hit", 2)])
def test_the_house_draws_only_if_some_box_still_needs_it(second, house_cards):
    dealer = table("T T T 6 6 6 K K", 1, 1)
    nets(dealer, f"hit {second}")
    assert len(dealer.result.house_cards) == house_cards


def test_a_player_may_sit_out():
    dealer = table("T T T 7", 0, 1)
    assert nets(dealer, "stand") == [10]
    assert (dealer.result, dealer.player.tokens) == (None, 100)


def test_a_table_has_seven_boxes_and_a_player_one_seat():
    dealer = table("", 3, 3)
    assert dealer.why_not_bet(1, boxes=5) == "The table has only 7 boxes"
    with pytest.raises(IllegalMoveError, match="already"):
        dealer.seat(dealer.player)
    dealer.seat(Player("2"))
    with pytest.raises(IllegalMoveError, match="full"):
        dealer.seat(Player("3"))
