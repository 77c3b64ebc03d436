import csv
import resource
import shutil
from contextlib import closing

import pytest

from blackjack import Rules
from blackjack.training.store.history import read_history
from blackjack.training.store.training import EXERCISES
from tests.support import (
    DATA,
    ByHand,
    add_exercise,
    exit_code,
    in_terminal,
    in_the_save,
    obey_permissions,
    play_saved,
    profile,
    run,
    run_apart,
    stats,
    table,
)


@pytest.fixture
def saved(home):
    play_saved("T 9 T T", "10 s")
    return home / "progress.sqlite"


def test_the_bankroll_starts_at_100_and_carries_over(saved):
    out = play_saved("A 9 K 9", "5")
    assert "Bankroll: 110 tokens.\nBet (Enter for 10)" in out
    assert (stats()["rounds"], stats()["bankroll"]) == (2, 117.5)


@pytest.mark.parametrize("flag", ["--guest", "--seed=0", "--cards=T", "--bankroll=100"])
def test_practice_saves_nothing_and_says_so(home, flag):
    assert "nothing is saved" in run("play", flag, "--no-coach", typed="1 n s").out
    assert not home.exists()


def test_a_broke_player_is_offered_a_new_bankroll_and_keeps_the_history():
    assert "Start again with 100? (y/n)" in play_saved("T T 7 T", "100 s n")
    assert stats()["bankroll"] == 0
    play_saved("T 9 T T", "y 10 s")
    assert [stats()[key] for key in ("rounds", "bankroll", "net", "topped_up")] == [
        2,
        110,
        -90,
        100,
    ]


def test_a_round_that_was_left_resumes_with_the_same_cards_and_rules():
    play_saved("8s Th 8d 7c 3s 9h Kd", "10 p q")
    assert (stats()["rounds"], stats()["bankroll"]) == (0, 100)
    out = play_saved("", "d s", Rules.preset("classic"))
    assert "Hand 1: ♠8 ♠3 ♥9 (20).\nHand 2: ♦8 ♦K (18).\nDealer: ♥10 ♣7 (17)." in out
    in_turn = ["Classic table", "Standard table", "You win", "at another table. Classic table"]
    assert sorted(in_turn, key=out.index) == in_turn
    assert (stats()["rounds"], stats()["bankroll"], stats()["choices"]) == (1, 130, 3)


def test_a_second_game_is_told_why_it_cannot_sit_down():
    first = in_terminal("play", "--plain")
    first.expect("Bet")
    assert run("play").refused("another game", "--guest")
    assert stats()["rounds"] == 0
    first.sendline("q")
    assert exit_code(first) == 0
    assert run("play").code == 0


@pytest.mark.parametrize(
    ("harm", "word"),
    [
        (lambda path: path.write_text("my notes"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"?" * 4096), "damaged"),
        (lambda path: in_the_save("PRAGMA application_id = 0"), "damaged"),
        (lambda path: in_the_save("UPDATE profiles SET bankroll = 'lots'"), "damaged"),
        (lambda path: in_the_save("PRAGMA user_version = 99"), "newer version"),
    ],
)
@pytest.mark.parametrize("command", ["play", "stats"])
def test_a_damaged_or_newer_file_is_named_and_left_alone(saved, harm, word, command):
    harm(saved)
    before = saved.read_bytes()
    assert run(command, typed="10 s").refused(str(saved), word, "--guest")
    assert saved.read_bytes() == before


def test_a_read_only_folder_offers_practice(saved):
    saved.chmod(0o444)
    saved.parent.chmod(0o555)
    assert run_apart("play", typed=b"n\n", before=obey_permissions).refused("cannot save")
    out = run_apart("play", typed=b"y\n", before=obey_permissions).out
    assert "Practice: nothing is saved" in out
    assert run_apart("stats", "--json", before=obey_permissions).json["bankroll"] == 110


def test_a_full_disk_offers_practice():
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    ran = run_apart("play", typed=b"y\n", before=no_room)
    assert "Cannot save progress" in ran.out
    assert (ran.code, ran.err) == (0, "")
    assert run("play").code == 0


def test_format_version_1_opens_whole(home):
    home.mkdir()
    shutil.copy(DATA / "progress-v1.sqlite", home / "progress.sqlite")
    before = stats()
    assert [before[key] for key in ("rounds", "bankroll", "topped_up")] == [3, 87.5, 100]
    assert before["habits"][0]["taken"] == "double"
    assert run("train", "--rounds", 1, typed="h").out.count("against") >= 2
    assert "You win 30" in run("play", typed="d s").out
    assert stats()["bankroll"] == 117.5


def test_with_no_history_stats_says_how_to_get_some(home):
    assert "blackjack play" in run("stats").out
    assert (stats()["rounds"], stats()["bankroll"]) == (0, 100)
    assert not home.exists()


def test_stats_show_the_curve_accuracy_habits_and_luck(saved):
    play_saved("T 9 6 T 5 T 9 6 T 4", "10 d 10 h s")
    text, figures = run("stats", "--all").words, stats()
    assert "Won or lost, by round" in text
    assert "Hard 16 against 10 double hit 1 5.35" in text
    assert "Accuracy: 75.0% of 4 choices" in text
    assert "16 · · · · · · · · 1 ·" in text  # missed, and then right once
    assert figures["mistake_cost"] == pytest.approx(5.34675562453)  # from hands.csv
    assert figures["expected"] == pytest.approx(3 * 10 * -0.00403, abs=0.01)  # from edges.csv
    assert figures["luck"] == pytest.approx(10 + 20 + 10 + 0.12 + 5.35, abs=0.02)


def test_stats_fits_one_screen_with_everything_in_it():
    play_saved("T T 7 T T 9 3 5 T T 9 6 T 5", "100 s y 10 h 10 d")
    for _ in range(2):
        run("train", "exam", "--seed", 1, typed="h n " * 50)
    for kind in EXERCISES:
        add_exercise(kind, True, 30 if "down" in kind else None)
    lines = run("stats").out.splitlines()
    assert len(lines) <= 23
    assert max(map(len, lines)) <= 80
    assert "Trend" in " ".join(lines)


def test_a_top_up_is_not_drawn_as_a_win():
    play_saved("T T 7 T T 9 T T", "100 s y 10 s")
    assert read_history(profile(saved=True)).curve == [(0, 0), (1, -100), (2, -90)]


def test_the_export(saved, tmp_path):
    play_saved("As 9h Kd 9c", "5", Rules(decks=2))
    assert run("stats", "--export", tmp_path / "rounds.csv").code == 0
    first, second = csv.DictReader((tmp_path / "rounds.csv").read_text().splitlines())
    assert (first["rules"], first["moves"], first["net"]) == ("standard", "stand", "10")
    assert (second["rules"], second["hands"], second["bankroll"]) == ("decks=2", "As Kd", "117.5")
    assert run("stats", "--export", saved).refused("saved progress")
    assert run("play", "--log", saved).refused("saved progress")


def test_a_round_that_the_coach_had_not_seen_is_graded_at_the_next_start():
    with closing(table("T 9 6 T 5", saved=True, scheduler=ByHand(is_held=True))) as game:
        for command in ("10", "d"):
            game.host.send(command)
    assert in_the_save("SELECT count(*) FROM rounds UNION ALL SELECT count(*) FROM reviews") == [
        (1,),
        (0,),
    ]
    play_saved("", "q")
    assert in_the_save("SELECT count(*) FROM ungraded") == [(0,)]
    assert stats()["unreviewed"] == 0
    assert stats()["mistake_cost"] == pytest.approx(5.34675562453)  # from hands.csv


def test_ctrl_c_keeps_what_the_coach_has_finished():
    child = in_terminal("play", "--plain")
    child.expect("Bet")
    child.sendline("1")
    while child.expect(["Enter for", "y/n", "stand \\(s\\)"]):
        child.sendline("n" if child.after == "y/n" else "s")
    child.sendline("c")  # the chart comes only once the coach is at work
    child.expect("else stand")
    child.expect("Enter for")
    child.sendintr()
    assert exit_code(child) == 130
    assert (stats()["rounds"], stats()["unreviewed"]) == (1, 0)
