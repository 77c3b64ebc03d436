"""What the library makes of its arguments."""

import numpy as np
import pytest

import blackjack
from blackjack import Card, Dealer, Deck, InputError, Rules, Shark


@pytest.mark.parametrize(
    "call",
    [
        lambda: blackjack.hand_value("T 6", "T", seen=None),
        lambda: blackjack.table_value("standard", "mine.csv"),
        lambda: blackjack.table_value("mine.toml"),
        lambda: blackjack.find_mistakes(None),
        lambda: blackjack.load_rules(None),
        lambda: blackjack.read_chart(["a.csv"]),
        lambda: blackjack.simulate(count=True),
        lambda: blackjack.simulate(ramp=[(2, 2)]),
        lambda: blackjack.simulate(bankroll="100"),
        lambda: blackjack.simulate(rounds=True),
        lambda: blackjack.play_blackjack("standard"),
        lambda: blackjack.play_blackjack(bet="10"),
        lambda: Dealer({"decks": 2}),
        lambda: Dealer("standard", "Tim"),
        lambda: Dealer().turn("player"),
        lambda: Deck(rng=42),
        lambda: setattr(Dealer(), "bet", -10),
        lambda: setattr(Dealer().player, "tokens", 100.0),
    ],
)
def test_a_wrong_kind_of_argument_is_an_input_error(call):
    with pytest.raises(InputError):
        call()


def test_arguments_of_a_near_enough_kind_are_taken():
    assert repr(Rules(decks=np.int64(2), penetration=np.float64(0.5))) == repr(
        Rules(decks=2, penetration=0.5)
    )
    assert blackjack.hand_value(["T", Card("♥", "6")], 10) == blackjack.hand_value("T 6", "T")
    dealer = Dealer("Standard", Shark("Shark"), seed=np.int64(3), cards=["T", "9", "6", "T"])
    dealer.deal()
    assert dealer.player.will_hit("T")
    assert blackjack.simulate(rounds=np.int64(10), ramp={}).mean_bet == 1
    assert blackjack.simulate(rounds=10, ramp={-99.0: 2}).mean_bet == 2


def test_every_error_has_the_one_base():
    errors = [getattr(blackjack, name) for name in blackjack.__all__ if name.endswith("Error")]
    assert len(errors) > 2
    assert all(issubclass(error, blackjack.BlackjackError) for error in errors)
