"""What the library makes of its arguments."""

import itertools
import math
from decimal import Decimal
from fractions import Fraction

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


JUNK = [
    None,
    True,
    -1,
    1.5,
    math.nan,
    10**5000,
    "",
    "\0",
    "\ud800",
    b"a",
    [None],
    {None: None},
    object(),
]
CALLS = {
    "hand_value": (
        blackjack.hand_value,
        {"cards": "T 6", "upcard": "T", "rules": "standard", "seen": ""},
    ),
    "table_value": (blackjack.table_value, {"rules": "classic", "chart": None}),
    "find_mistakes": (blackjack.find_mistakes, {"chart": None, "rules": "classic"}),
    "find_indices": (blackjack.find_indices, {"rules": None, "count": None}),
    "load_rules": (
        lambda source, decks: blackjack.load_rules(source, decks=decks),
        {"source": "classic", "decks": 1},
    ),
    "read_chart": (lambda file: blackjack.read_chart(file), {"file": None}),
    "decide": (lambda view: blackjack.best_chart("classic").decide(view), {"view": None}),
    "simulate": (
        blackjack.simulate,
        {"rules": "classic", "rounds": 1, "spread": 8}
        | dict.fromkeys(
            ["count", "ramp", "bankroll", "chart", "seed", "threads", "progress", "stop"]
        ),
    ),
    "Card": (Card, {"suit": "♠", "rank": "A"}),
    "Card.parse": (Card.parse, {"text": "A"}),
    "Deck": (Deck, {"decks": 1, "rng": None}),
    "Rules": (Rules, {"decks": 1, "double": "any", "peek": True, "penetration": 0}),
    "Rules.preset": (Rules.preset, {"name": "classic"}),
    "Dealer": (Dealer, {"rules": "classic", "player": None, "seed": None, "cards": ""}),
    "act": (lambda action: Dealer().act(action), {"action": None}),
    "turn": (lambda who: Dealer().turn(who), {"who": None}),
    "play_round": (lambda bet: Dealer().play_round(bet), {"bet": 1}),
    "deck": (
        lambda deck: setattr(dealer := Dealer(), "deck", deck) or dealer.deal(),
        {"deck": None},
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_any_junk_is_taken_or_refused_with_a_short_error_of_our_own(name):
    call, usual = CALLS[name]
    refusals = []
    for key, junk in itertools.product(usual, JUNK):
        try:
            call(**usual | {key: junk})
        except blackjack.BlackjackError as error:
            refusals.append(str(error))
    assert len(refusals) > len(JUNK) / 2
    assert max(map(len, refusals)) < 400


def test_an_empty_chart_is_not_the_best_one():
    with pytest.raises(InputError, match="a chart is"):
        blackjack.simulate(chart="")


def test_any_kind_of_number_will_do_in_a_ramp():
    ramp = {np.int64(-99): Fraction(5, 2), Fraction(99): Decimal("1e-7")}
    assert blackjack.simulate(rounds=10, ramp=ramp).ramp == {-99: 2.5, 99: 1e-7}
