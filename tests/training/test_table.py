"""The table as an activity, with other players, several boxes, friends and side bets."""

import json
import shlex
from contextlib import closing
from random import Random

import pytest

from blackjack import Rules, load_rules
from tests.support import (
    SPANISH,
    ByHand,
    as_json,
    finish,
    play_saved,
    reference,
    run,
    said,
    send,
    stats,
    table,
)

FRIENDS = ("Ann", "Bo")


def told(cards, commands, rules=None, **setup):
    with closing(table(cards, rules, **setup)) as game:
        return said(send(game, *commands.split()))


@pytest.mark.parametrize(
    "row", reference("seats.csv") + reference("variant-rounds.csv"), ids=lambda row: row["name"]
)
def test_scripted_seats(row, tmp_path):
    log = tmp_path / "log"
    flags = [*shlex.split(row["flags"]), "--bankroll", row["bankroll"], "--cards", row["cards"]]
    assert run("play", *flags, "--log", log, typed=row["typed"]).code == 0
    (line,) = map(json.loads, log.read_text().splitlines())
    assert (line["net"], len(line["house_cards"])) == (float(row["net"]), int(row["house_cards"]))


def test_a_round_is_one_line_of_the_log_for_each_person(tmp_path):
    log = tmp_path / "log"
    flags = ["--players", "Ann,Bo", "--side-bet", "perfect-pairs", "--log", log]
    run("play", *flags, "--cards", "Ks Th 9s 9d Kh 7h Ts Td", typed="2x10+5 20 s s s")
    ann, bo = map(json.loads, log.read_text().splitlines())
    assert [hand["net"] for hand in ann["hands"]] == [10, -10]
    assert [ann[key] for key in ("player", "bet", "side_bets", "net")] == ["Ann", 20, 30 - 5, 25]
    assert [bo[key] for key in ("player", "bet", "side_bets", "net")] == ["Bo", 20, 0, 0]


@pytest.mark.parametrize(
    ("bet", "words"),
    [
        ("10", "from 15 to 50"),
        ("$51", "from 15 to 50"),
        ("4x15", "1 to 3 boxes"),
        ("3x15", "Only 2 boxes are free"),
        ("2x50+1", "comes to 102"),
        ("15+0+5", "only 21+3 on the side"),
        ("15.5", "not a bet"),
        ("-15", "from 15 to 50"),
    ],
)
def test_a_bet_that_cannot_be_is_refused_with_the_reason(bet, words):
    with closing(table("", Rules(min_bet=15, max_bet=50, side_bets=["21+3"]), others=5)) as game:
        assert words in said(send(game, bet))
        assert game.host.state().entry


def test_the_count_and_the_coach_take_in_the_others_cards():
    out = told("2 T 9 3 6 T 4 5 5", "10 k ?", Rules(decks=1), others=1)
    assert "Bot 1 gets" in out
    assert "Running count +4" in out  # 2 3 4 5 5 6, less two tens
    value = run("hand", "T 6", "T", "--decks", 1, "--seen", "2 3 4 5 5", "--json").json
    assert f"tanding loses {-10 * value['ev']['stand']:.2f}" in out
    assert "The chart says hit" in out


def test_computer_players_keep_to_the_chart_and_never_insure():
    out = told("8 T 7 8 T A 3 T T", "10 n", others=1)
    assert "Bot 1 splits." in out
    assert "insure" not in out.replace("Insurance", "")


def test_only_the_computer_players_wait_for_the_solver():
    solver = ByHand(is_held=True)
    with closing(table("T T 9 T 9 7", others=1, scheduler=solver)) as game:
        assert not game.host.state().waiting
        assert "Dealer shows" in said(game.host.send("10"))
        assert "computer players are learning" in game.host.state().waiting
        game.host.send("c")
        solver.is_held = False
        solver.work()
        moments = send(game)
        assert "Bot 1 stands." in said(moments)
        (chart,) = (moment.page for moment in moments if moment.page)
        assert "10,10" not in chart.title


def test_each_person_has_their_own_coach_and_review():
    with closing(table("T T 9 6 6 T 2 2", saved=True, names=FRIENDS)) as game:
        out = said(send(game, "10", "20", "m", "d", "d"))
        finish(game)
    assert "Coach to Bo: Hard 16 against 10" in out
    assert "Coach to Ann" not in out
    ann, bo = (stats("--profile", name) for name in FRIENDS)
    assert (ann["bankroll"], bo["bankroll"], stats()["rounds"]) == (80, 60, 0)
    assert ann["mistake_cost"] == pytest.approx(5.35, abs=0.1)  # from hands.csv
    assert bo["mistake_cost"] == pytest.approx(10.7, abs=0.3)


def test_a_person_may_sit_a_round_out():
    out = play_saved("T 9 T T", "0 0 0 10 s", names=FRIENDS)
    assert "Nobody has a bet" in out
    assert [stats("--profile", name)["rounds"] for name in FRIENDS] == [0, 1]


def test_nobody_makes_a_move_for_a_friend_who_is_away():
    play_saved("T T 9 T 7 T", "10 20 s q", names=FRIENDS)
    out = play_saved("", "d q", names=("Ann",))
    assert "Ann bet 10, Bo bet 20" in out
    assert "The table played for Bo" in out
    assert "Coach" not in out
    assert [stats("--profile", name)["bankroll"] for name in FRIENDS] == [110, 80]
    assert stats("--profile", "Bo")["choices"] == 0
    assert "not over" not in play_saved("", "q", names=("Bo",))


def test_the_review_has_side_bets_apart_from_play_and_luck():
    usual = ("21+3:100,40,30,10,5", "6")
    row = next(r for r in reference("side-bets.csv") if (r["bet"], r["decks"]) == usual)
    play_saved("7h 9s 8h 9h", "10+5 s", Rules(side_bets=["21+3"]), is_muted=True)
    figures = stats()
    assert figures["side_bets_expected"] == pytest.approx(5 * float(row["ev"]))
    assert figures["expected"] == pytest.approx(-0.0403, abs=1e-4)  # from edges.csv
    parts = figures["expected"] + figures["side_bets_expected"] - figures["mistake_cost"]
    assert parts + figures["luck"] == pytest.approx(190)
    assert "side bets" in run("stats").out


@pytest.mark.parametrize(("way_out", "is_saved"), [("save", True), ("once", False)])
def test_the_table_is_changed_from_inside_with_its_edge_shown(way_out, is_saved):
    out = play_saved("", ["t", "2", "6:5 $15, 2 others", "nonsense", way_out, "10"])
    assert "House edge 0.62%" in out  # from edges.csv
    assert 'Unknown word "nonsense"' in out
    assert "You can bet from 15" in out
    saved = run("settings", "--json").json
    assert (saved["others"] == 2, saved["rules"] is not None) == (is_saved, is_saved)


def test_someone_under_the_minimum_is_offered_enough_to_play():
    out = play_saved("", "y q", Rules(min_bet=200))
    assert "Start again with 2,000?" in out
    assert (stats()["bankroll"], stats()["topped_up"]) == (2000, 1900)


def test_a_buy_in_between_rounds_is_no_win():
    play_saved("T T 8 T", "60 b s b b")
    assert [stats()[key] for key in ("bankroll", "net", "topped_up")] == [100, -60, 60]


def random_command(state, rng):
    if state.entry:
        return rng.choice(["1", "2x1", "3x1+1"])
    keys = [choice.key for choice in state.choices if not choice.why_not]
    return "p" if "p" in keys else rng.choice(keys)


def test_one_deck_with_seven_boxes_is_dealt_deep():
    rng = Random(1)
    rules = Rules(decks=1, penetration=0.95, resplit_aces=True, side_bets=["lucky-ladies"])
    with closing(table("", rules, others=4, buy_in=10**6)) as game:
        out = ""
        for _ in range(200):
            out += said(send(game, "?", "k", random_command(game.host.state(), rng)))
        finish(game)
        (person,) = game.host.people
        assert person.review.net == person.saved_tokens - 10**6
    assert out.count("The shoe ran out") > 5


@pytest.mark.parametrize("upcard", ["6h", "Kh", "Ah"])
def test_nothing_shown_depends_on_the_face_down_card(upcard, deals_alike):
    rules = Rules(side_bets=["lucky-ladies"], surrender="early")
    shown = []
    for hole in ("7c", "3d"):
        cards = f"Ts Qh 8s {hole} 9s Qh 8d {upcard} 3s 4s"
        with closing(table(cards, rules, others=1, names=FRIENDS)) as game:
            moments, states = send(game, "5+1", "5"), []
            for command in ["n", "n", "n", "n", "?", "k", "s", "p", "?", "s"]:
                moments += send(game, command)
                states.append(as_json(game.host.state()))
            assert game.has_open_round(game.host)
            shown.append((moments, json.dumps(states)))
    assert shown[0] == shown[1]


def test_a_last_bet_out_of_reach_is_not_offered_as_all_that_is_left():
    with closing(table("T T 9 T")) as game:
        send(game, "60", "s")
        entry = game.host.state().entry
    assert (entry.suggested, entry.parts.amount, entry.parts.most) == ("10", 10, 40)


def test_a_bet_of_several_parts_says_its_total_before_the_deal():
    out = play_saved("T T 9 T T 8", "2x10+5 s s q", Rules(side_bets=["21+3"]), buy_in=500)
    assert "2x10+5, 30 in all" in out


def test_insurance_shows_as_lost_once_the_house_has_peeked():
    with closing(table("T 9 6 A")) as game:
        send(game, "10", "y")
        (box,) = game.host.state().felt.boxes
    assert [note.text for note in box.notes] == ["Insurance: lost -5"]


@pytest.mark.parametrize(
    ("rules", "cards", "typed", "words"),
    [
        (SPANISH, "6s K 7s 9 8s", "10 h", "A 6-7-8 in spades pays 3 to 1."),
        (SPANISH, "A A K K", "10 n", "your blackjack beats the dealer's"),
        (SPANISH, "6 K 5 9 2", "10 d ? r", "With a doubled hard 13, rescue against 8 to ace"),
        (SPANISH, "6 K 5 9 2", "10 d s", "It costs less to give up half"),
        (SPANISH, "6 K 5 9 2", "10 d ? r", "Rescuing loses 10.00 of your 20"),
        (SPANISH, "6 K 5 9 2", "10 d r", "rescue -10"),
        ("DDR", "6 9 5 6 2 T", "10 d ? s", "better, on average, than giving up half"),
        ("redoubling", "2 K 3 6 4 9 K", "10 d ? d s", "Only doubling again gets you another card"),
        ("ENHC, 21 wins", "6 A 5 K K", "10 h", "a 21 wins, whatever the dealer has"),
        ("ENHC, OBO", "6 A 5 T 9", "10 d", "takes only the first bet"),
    ],
)
def test_the_table_and_the_coach_name_a_rarer_rule(rules, cards, typed, words):
    assert words in play_saved(cards, typed, load_rules(rules))
    assert stats()["rounds"] == 1
