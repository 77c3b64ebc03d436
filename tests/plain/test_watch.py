from blackjack import Dealer, play_blackjack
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
