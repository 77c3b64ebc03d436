import json

import pytest

from tests.support import exit_code, in_terminal, reference, run


def sit(cards, typed, *flags):
    return run("play", "--plain", "--cards", cards, *flags, typed=typed)


@pytest.mark.parametrize("row", reference("rounds.csv"), ids=lambda row: row["name"])
def test_scripted_rounds(row, tmp_path):
    rules, log = tmp_path / "table.toml", tmp_path / "log"
    rules.write_text(row["rules"].replace("; ", "\n") or "decks = 6")
    flags = ["--rules", rules, "--bankroll", row["bankroll"], "--log", log, "--no-coach"]
    assert sit(row["cards"], row["typed"], *flags).code == 0
    (line,) = map(json.loads, log.read_text().splitlines())
    assert line["net"] == float(row["net"])
    assert line["bankroll"] == float(row["bankroll"]) + float(row["net"])


def test_the_log_is_appended_to_with_cards_and_moves(tmp_path):
    log = tmp_path / "log"
    for _ in range(2):
        sit("8s Th 8d 7c 3s 9h Kd", "10 split double stand", "--log", log)
    first, second = map(json.loads, log.read_text().splitlines())
    assert first == second
    assert [hand["cards"] for hand in first["hands"]] == [["8s", "3s", "9h"], ["8d", "Kd"]]
    assert (first["house_cards"], first["moves"]) == (["10h", "7c"], ["split", "double", "stand"])


def test_an_unwritable_log_is_refused_before_any_bet(tmp_path):
    ran = sit("", "10", "--log", tmp_path / "none" / "log")
    assert ran.refused("cannot write", "log")
    assert not ran.out


def test_enter_repeats_the_last_bet():
    out = sit("T 9 T T T 9 T T", ["", "15", "s", "", "s"]).out
    assert "Bet a whole number" in out
    assert "You leave with 130 tokens" in out


def test_only_legal_moves_are_offered_and_a_refusal_gives_the_reason():
    out = sit("4 9 4 9 2", "10 r h p x").out
    assert out.count("Hit (h), stand (s), double (d), split (p): ") == 2
    assert out.count("Hit (h), stand (s): ") == 3
    assert "You cannot surrender: this table has no surrender." in out
    assert "You cannot split: that needs a hand of two cards." in out
    assert '"x" is not a choice. Type h or s.' in out


@pytest.mark.parametrize("answer", ["y", "r"])
def test_early_surrender_is_asked_before_the_peek(answer):
    assert "You lose 5." in sit("T K 6 A", ["10", answer], "--surrender", "early").out


def test_leaving_in_a_round_keeps_the_card_face_down():
    out = sit("Ts 9h 6s 8s", "10 ? k q").out
    assert "♥" not in out
    assert "You leave with 100 tokens" in out


def test_the_house_never_runs_out():
    assert "You win 1,500,000." in sit("A 9 K 9", "1000000", "--bankroll", 10**6).out


def test_advice_chart_and_count():
    out = sit("T 9 6 T", "10 ? c k i").words
    assert "up to 4 hands" in out
    values = "Hitting loses 5.35 of your 10, on average. Standing loses 5.41, doubling loses 10.69."
    assert values in out  # from hands.csv
    assert "With a 10 showing, the dealer busts only 23%" in out
    assert "16 S S S S S H H H >H H" in out
    assert "Running count -1, true count -1" in out


def test_the_coach_says_what_a_mistake_cost_unless_it_is_muted():
    said = "Coach: Hard 16 against 10: hitting was better. Doubling cost 5.35 tokens."
    assert said in sit("T 9 6 T", "10 d").out
    for out in (sit("T 9 6 T", "10 m d").out, sit("T 9 6 T", "10 d", "--no-coach").out):
        assert "Coach:" not in out
        assert "Hard 16 against 10" in out  # the review still has it


def test_the_review_adds_up():
    # Best play is worth -0.403% of the bet (edges.csv), and the double costs 53.47% (hands.csv).
    review = "best play -0.04 Cost of mistakes -5.35 Luck +25.39 Result of 1 round +20.00"
    assert review in sit("T 9 6 T 5", "10 d").words


def test_a_round_in_a_real_terminal():
    child = in_terminal("play", "--plain", "--cards", "6 T 5 8 9")
    for question, answer in (("Bet: ", "10"), ("double (d): ", "D"), ("Enter for 10", "q")):
        child.expect_exact(question)
        child.sendline(answer)
    assert exit_code(child) == 0
    assert "You leave with 120 tokens" in child.before
