import re

import pytest

from blackjack import Dealer, Player, play_blackjack
from tests.support import run


def test_play_blackjack_reads_out_a_round(capsys):
    play_blackjack()
    out = capsys.readouterr().out
    assert "handscore: ?" in out
    assert "Cards Remaining: 48" in out
    assert any(ending in out for ending in ("Player wins", "House wins", "push"))


def test_the_readout_follows_the_round():
    out = run("watch", "--cards", "2s Th 3s 6c 2d 3d 4d", "--bet", 25).out.replace("\ufe0e", "")
    before, after = out.split("House turns ♥10.")
    assert "♥10" not in before
    assert before.count("Player hits.") == 3
    assert "Player wins 25 tokens." in after
    assert after.endswith("Player has 1,025 tokens. House has 975 tokens.\n")


def test_it_stops_when_the_player_cannot_cover_the_bet():
    out = run("watch", "--cards", "T T 7 9", "--bet", 600, "--rounds", 5).out
    assert "Round 2" not in out
    assert "Player cannot cover a bet of 600 tokens" in out


def test_it_stops_when_the_house_cannot_cover_the_bet(capsys):
    dealer = Dealer(cards="T T 9 7")
    dealer.house.tokens = 15
    play_blackjack(dealer, rounds=3)
    assert "House cannot cover" in capsys.readouterr().out


def test_a_21_is_recorded_as_a_stay():
    last = run("watch", "--cards", "Ts 2h 5d 2c 6s 2d 3h 3s").out.split("House turns")[1]
    assert re.search(r"handscore: 21.*\n.*\n.*\n  stayed: True .*\n  may_hit: False", last)


def test_every_split_hand_is_shown():
    flags = ["--player", "shark", "--rules", "standard", "--cards", "8s T 8h 7 5d Tc Th"]
    out = run("watch", *flags).out.replace("\ufe0e", "")
    assert "Shark (hand 1): ♠8 ♦5 ♣10 (23), bust -10.\nShark (hand 2): ♥8 ♥10 (18), win +10." in out


@pytest.mark.parametrize(
    ("cards", "flags", "reason"),
    [
        ("T T 8 8", [], "Both have 18, and at this table the dealer wins ties."),
        ("2 T 2 T 3 3 4", [], "5 cards without a bust win"),
        ("T T 8 2 T", ["--house-22-pushes"], "busts with 22, which at this table is a push"),
    ],
)
def test_a_result_that_the_scores_do_not_show_is_given_its_reason(cards, flags, reason):
    assert reason in run("watch", "--cards", cards, *flags).out


def test_escape_codes_in_a_name_do_not_reach_the_terminal(capsys):
    play_blackjack(Dealer(player=Player("\x1b[2J")), bet=60, rounds=9)
    out = capsys.readouterr().out
    assert "?[2J" in out
    assert "\x1b" not in out
