"""The classic game's stories, each in a real pseudo-terminal."""

import pytest

from tests.support import exit_code, in_terminal, run

PROMPT = "Hit or stand (H/S): "


def transcript(cards, *answers):
    child = in_terminal("--cards", cards)
    text = ""
    for answer in answers:
        child.expect_exact(PROMPT)
        text += child.before + child.after
        child.sendline(answer)
    assert exit_code(child) == 0
    *game, pointer = (text + child.before).replace("\ufe0e", "").splitlines()
    assert pointer == "New to it? blackjack learn   For a real table: blackjack play"
    return game


def test_deal_prompt_hit_stand_and_the_dealers_turn():
    assert transcript("5s 9h 7d 4c 6s 2d 2h", "h", "S") == [
        "Player was dealt ♠5",
        "Player was dealt ♦7",
        "Dealer was dealt ♣4",
        "Players score: 12",
        PROMPT + "h",
        "Player was dealt ♠6",
        "Players score: 18",
        PROMPT + "S",
        "Players score: 18",
        "Dealer was dealt ♥9",
        "Dealer was dealt ♦2",
        "Dealer was dealt ♥2",
        "Dealers score: 17",
        "You win!",
    ]


def test_invalid_input_is_asked_again():
    lines = transcript("T 9 9 T", "x", "", "s")
    assert lines[4:9:2] == [PROMPT + "x", PROMPT, PROMPT + "s"]
    assert lines[5].startswith("Invalid input")
    assert lines[-1] == "It's a tie. Nobody wins."


def test_an_ace_counts_as_what_is_best():
    scores = [line for line in transcript("A T 5 T 9", "H", "s") if line.startswith("Players")]
    assert scores == ["Players score: 16", "Players score: 15", "Players score: 15"]


def test_a_bust_turns_the_card_and_ends_the_game():
    assert transcript("T 2h 6 3 Kd", "h")[-4:] == [
        "Players score: 26",
        "That is over 21. Dealer wins.",
        "Dealer was dealt ♥2",
        "Bust! Game over...",
    ]


def test_the_dealer_busts():
    assert transcript("T T 2 6 K", "s")[-1] == "Bust! You win!"


def test_the_dealer_stands_on_a_soft_17():
    assert transcript("T A 6 6", "s")[-2:] == ["Dealers score: 17", "Dealer wins."]


def test_21_stands_without_being_asked():
    assert transcript("A T K 9")[-1] == "You win!"


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 0), ("q\n", 0)])
def test_leaving_keeps_the_card_face_down(key, code):
    child = in_terminal("--cards", "Ts 9h 6s 8s")
    child.expect_exact(PROMPT)
    child.send(key)
    assert exit_code(child) == code
    assert "♥" not in child.before
    assert "Traceback" not in child.before


def test_the_deck_is_shuffled_and_a_seed_repeats_it():
    games = [run("--seed", seed, typed="s").out for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
