"""The dealer's own game: the charlie preset, played through turn, winner and award."""

import pytest

from blackjack import Dealer, Deck, House, IllegalMoveError, InputError, Player, Rules
from tests.support import cards


def set_up(mine, theirs, stayed=False):
    dealer = Dealer(seed=1)
    dealer.player.cards.extend(cards(mine))
    dealer.house.cards = cards(theirs)
    dealer.player.stayed = dealer.house.stayed = stayed
    dealer.player.tokens, dealer.bet = 100, 10
    return dealer


def test_a_new_dealer():
    dealer = Dealer()
    assert isinstance(dealer.deck, Deck)
    assert (type(dealer.house), dealer.house.name) == (House, "House")
    assert (type(dealer.player), dealer.player.name) == (House, "Player")
    assert (dealer.bet, dealer.winner(), dealer.rules) == (0, "no", Rules.preset("charlie"))


def test_both_sides_must_cover_the_bet():
    dealer = Dealer(player=Player("Ann"))
    assert dealer.place_bet(100)
    assert not dealer.place_bet(101)
    dealer.house.tokens = 30
    assert not dealer.place_bet(31)
    assert not dealer.place_bet(-1)
    assert dealer.bet == 100
    with pytest.raises(IllegalMoveError, match="House cannot cover"):
        dealer.deal()


def test_the_house_must_cover_a_blackjack():
    dealer = Dealer("standard", house=House("House"))
    dealer.house.tokens = 30
    assert (dealer.place_bet(21), dealer.place_bet(20)) == (False, True)


def test_a_riding_bet_cannot_be_changed():
    dealer = Dealer(cards="T T T 7")
    dealer.place_bet(10)
    dealer.deal()
    for who in (dealer.player, dealer.house):
        assert not dealer.place_bet(50)
        dealer.turn(who)
    assert not dealer.place_bet(50)
    with pytest.raises(IllegalMoveError, match="still riding"):
        dealer.play_round(50)
    with pytest.raises(IllegalMoveError, match="riding"):
        dealer.player = Player("Ann")
    assert dealer.award() == "Player wins 10 tokens."
    assert dealer.place_bet(50)


def test_a_new_deal_does_not_forgive_a_lost_round():
    dealer = Dealer(cards="T 9 6 7 T")
    dealer.place_bet(10)
    dealer.deal()
    dealer.act("hit")
    dealer.deal()
    assert dealer.player.tokens == 990


def test_the_next_bet_is_not_paid_on_a_round_that_had_none():
    dealer = Dealer(cards="A 9 K 7")
    dealer.deal()
    assert dealer.place_bet(10)
    dealer.deal()
    assert dealer.player.tokens == 1000


def test_nothing_is_legal_once_the_house_is_bust():
    dealer = Dealer(cards="T T 6 6 T")
    dealer.deal()
    dealer.turn(dealer.house)
    assert (dealer.winner(), dealer.legal_actions) == ("player", ())


def test_each_deal_gives_two_new_cards_each():
    dealer = Dealer(cards="2s 3s 4s 5s 6s 7s 8s 9s")
    dealer.deal()
    assert (dealer.player.cards, dealer.house.cards) == (cards("2s 4s"), cards("3s 5s"))
    dealer.player.stayed = True
    dealer.deal()
    assert (dealer.player.cards, dealer.house.cards) == (cards("6s 8s"), cards("7s 9s"))
    assert not dealer.player.stayed


@pytest.mark.parametrize("side", ["player", "house"])
@pytest.mark.parametrize(
    ("hand", "count", "stayed"), [("2 3", 3, False), ("K 7", 2, True), ("K Q 5", 3, False)]
)
def test_a_turn_is_one_card_or_a_stay(side, hand, count, stayed):
    dealer = Dealer(seed=1)
    who = getattr(dealer, side)
    who.cards = cards(hand)
    dealer.turn(who)
    assert (len(who.cards), who.stayed) == (count, stayed)


@pytest.mark.parametrize("side", ["player", "house"])
def test_nobody_is_offered_a_sixth_card(side):
    dealer = Dealer(seed=1)
    who = getattr(dealer, side)
    who.cards = cards("2 2 2 3 3")
    dealer.turn(who)
    assert len(who.cards) == 5


def test_a_stranger_gets_no_turn():
    with pytest.raises(IllegalMoveError, match="not at this table"):
        Dealer().turn(House("Other"))


@pytest.mark.parametrize(
    ("mine", "theirs", "stayed", "winner", "message", "tokens"),
    [
        ("K 5", "K 9", False, "no", "no winner", 100),
        ("K 5 9", "K 2", False, "house", "House wins", 90),
        ("K 5", "K 6 9", False, "player", "Player wins", 110),
        ("K 5 9", "K 6 9", False, "house", "House wins", 90),
        ("K 9", "K 8", True, "player", "Player wins", 110),
        ("K 8", "K 9", True, "house", "House wins", 90),
        ("K 8", "K 8", True, "house", "House wins", 90),
        ("2 2 3 3 4", "K Q", False, "player", "Player wins", 110),
        ("2 2 3 3 4", "K A", False, "house", "House wins", 90),
        ("A K", "K 5", False, "player", "Player wins", 110),
        ("K 5", "A K", False, "house", "House wins", 90),
        ("A K", "A Q", False, "push", "push", 100),
    ],
)
def test_winner_and_award(mine, theirs, stayed, winner, message, tokens):
    dealer = set_up(mine, theirs, stayed)
    assert dealer.winner() == winner
    for _ in range(2):  # it pays once
        assert message in dealer.award()
        assert (dealer.player.tokens, dealer.house.tokens) == (tokens, 1100 - tokens)


def test_there_is_no_winner_while_the_house_must_draw():
    dealer = set_up("K 9", "K 6")
    dealer.player.stayed = True
    assert dealer.winner() == "no"


def test_doubling_down():
    dealer = Dealer(cards="6 T 5 8 9")
    dealer.place_bet(10)
    dealer.deal()
    dealer.act("double")
    assert dealer.legal_actions == ()
    assert dealer.award() == "Player wins 20 tokens."


def test_the_description_masks_the_face_down_card_until_it_is_turned():
    dealer = Dealer(cards="Ts 9h Td 8c")
    dealer.deal()
    assert "cards: ?? ♣\ufe0e8\nhandscore: ?" in dealer.house.description
    assert "♥" not in str(dealer)
    dealer.turn(dealer.house)
    assert "cards: ♥\ufe0e9 ♣\ufe0e8\nhandscore: 17" in str(dealer.house)


def test_a_seed_repeats_the_game():
    def game(seed):
        dealer = Dealer("standard", seed=seed)
        return [dealer.play_round(1) for _ in range(60)]

    assert game(3) == game(3) != game(4)


def test_a_subclass_makes_its_own_choices():
    class Doubler(Player):
        def decide(self, view):
            return "double"

    assert Dealer("standard", Doubler("Ann"), cards="6 T 5 8 9").play_round(10).net == 20


def test_an_unknown_action_is_unreadable_and_an_early_one_illegal():
    with pytest.raises(InputError, match='Did you mean "double"'):
        Dealer().act("duble")
    with pytest.raises(IllegalMoveError, match="no round is in play"):
        Dealer().act("hit")
    with pytest.raises(IllegalMoveError):
        Dealer().settle()


def test_a_split_goes_on_once_its_first_hand_is_stayed_by_hand():
    def stayed():
        dealer = Dealer("standard", cards="8 9 8 8 3 Q")
        dealer.place_bet(10)
        dealer.deal()
        dealer.act("split")
        dealer.player.stayed = True
        assert dealer.legal_actions == ("hit",)
        return dealer

    by_steps, by_turns = stayed(), stayed()
    by_steps.act("hit")
    by_turns.turn(by_turns.house)
    for dealer in (by_steps, by_turns):
        assert (dealer.player.handscore, dealer.player.may_hit) == (18, True)
        dealer.act("stand")
        dealer.settle()
        assert [hand.net for hand in dealer.result.hands] == [-10, 10]
