"""The other games, at the table, in the drills and in the course."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from blackjack import (
    Action,
    Dealer,
    IllegalMoveError,
    InputError,
    Rules,
    Shark,
    Switched,
    best_chart,
    table_value,
)
from blackjack.analysis.charts.best import solve
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_sets import NONE
from blackjack.engine.cards import cards_text
from blackjack.engine.sign import as_rules
from blackjack.training.coach.coach import Coach
from blackjack.training.coach.topics import cells_that_matter
from blackjack.training.course.variants import HANDS
from blackjack.training.drills.hands import deal, mark
from blackjack.training.table.seating import Patience
from tests.support import (
    GAMES,
    clock_at,
    due_in,
    in_the_save,
    play_saved,
    run,
    said,
    send,
    stats,
    table,
)

PITCH = Rules(decks=2, face_down=True, surrender="late", side_bets=("21+3",))


def told(sign, cards, commands, **setup):
    with closing(table(cards, as_rules(sign), **setup)) as game:
        return said(send(game, *commands.split())), game.host.state()


@pytest.mark.parametrize(
    ("sign", "keys"),
    [
        ("Free Bet Blackjack", {"free_doubles": True, "house_22_pushes": True}),
        (
            "8 decks, Spanish 21, S17, $15",
            {"spanish_decks": True, "decks": 8, "hit_soft_17": False},
        ),
        ("Blackjack Switch 8D", {"switch": True, "blackjack_pays": "1:1", "decks": 8}),
        ("DOUBLE EXPOSURE: H17", {"house_shows": 2, "hit_soft_17": True}),
        ("double deck pitch", {"face_down": True, "decks": 2}),
        ("atlantic-city free bet", {"free_splits": True, "surrender": "late"}),
        ("free-bet switch", {"free_splits": True, "switch": True}),
        ("Spanish decks", {"spanish_decks": True, "rescue": False}),
    ],
)
def test_a_sign_takes_a_games_usual_name(sign, keys):
    assert run("rules", sign, "--json").json.items() >= keys.items()


@pytest.mark.parametrize(
    ("sign", "words"),
    [
        ("double exposure ENHC", ("both cards", "no peek")),
        ("double exposure ES", ("both cards", "early surrender")),
        ("double exposure switch", ("both cards", "switch")),
        ("switch ES10", ("switch", "early surrender")),
        ("switch pitch", ("switch", "face down")),
    ],
)
def test_a_mix_that_has_no_meaning_is_refused_by_name(sign, words):
    assert run("edge", "--rules", sign).refused(*words)


@pytest.mark.parametrize(
    ("sign", "cards", "commands", "words"),
    [
        ("free-bet", "6 T 3 T", "10 ?", "The double is free, so it risks nothing more"),
        ("free-bet", "4 T 4 9", "10 h", "The split is free"),
        ("free-bet", "9 T 9 8 T 8", "10 p s s", "a push is no better than a loss"),
        ("free-bet", "8 T 8 8 A 9", "10 p s s", "A free stake costs nothing"),
        ("free-bet", "T T 2 4", "10 s", "a dealer 22 only pushes"),
        ("spanish-21", "K K 2 5", "10 s", "With no 10s in the decks"),
        ("double-exposure", "T T 8 9", "10 s", "The dealer has 19 and takes no card"),
        ("double-exposure", "T T 7 7", "10 s", "since it wins ties"),
        ("double-exposure", "T A 7 K", "10", "(21), blackjack.\nYou lose 10"),
        ("switch", "T 5 T 6 T 8", "10 n", "Switched, you have 20 and 11"),
        ("switch", "T 5 T 6 T 8", "60", "You can bet from 1 to 50"),
        ("switch", "A 5 K K 6 A", "10 n n", "Box 1: push"),
        ("switch 3:2", "A T T 9 T 7", "10 y s", "Box 1: win +10"),
    ],
)
def test_what_is_different_is_said(sign, cards, commands, words):
    assert words in told(sign, cards, commands)[0]


@pytest.mark.parametrize(
    ("sign", "cards", "commands", "labels", "stakes"),
    [
        ("free-bet", "5 T 5 8", "10", {"Free double", "Free split"}, [(10, 0)]),
        ("free-bet", "T T T 8", "10", {"Double", "Split"}, [(10, 0)]),
        ("free-bet", "4 T 4 8 6 9 A", "10 p d", {"Double"}, [(10, 10), (0, 10)]),
        ("spanish-21 redoubling", "2 K 3 6 4", "10 d", {"Redouble", "Rescue"}, [(20, 0)]),
        ("switch", "T 5 T 6 T 8", "10", {"Switch", "Decline"}, [(10, 0), (10, 0)]),
    ],
)
def test_the_buttons_and_the_stakes_are_the_games_own(sign, cards, commands, labels, stakes):
    _, state = told(sign, cards, commands)
    assert labels <= {choice.label for choice in state.choices if not choice.why_not}
    assert [(hand.stake, hand.free) for box in state.felt.boxes for hand in box.hands] == stakes


def test_a_bonus_is_named_on_its_hand_and_the_felt_prints_the_games_rules():
    _, state = told("spanish-21", "2 K 3 9 4 5 7", "10 h h h")
    assert state.felt.boxes[0].hands[0].note.text == "Five-card 21 +15"
    assert state.printed[2:] == ("21 always wins", "double rescue", "bonus 21s")


def test_a_switch_is_one_event_and_side_bets_keep_the_cards_as_dealt():
    dealer = Dealer("switch perfect-pairs", Shark("Ann"), cards="Ks 5h T 6d Kc 8")
    assert dealer.place_bet(10, side=[1])
    dealer.deal()
    switched = dealer.act(dealer.player.decide(dealer.view))[1]
    assert isinstance(switched, Switched)
    assert [cards_text(hand.cards) for hand in switched.hands] == ["Ks Kc", "5h 6d"]
    for move in ("stand", "stand"):
        dealer.act(move)
    dealer.settle()
    assert (dealer.result.bet, dealer.result.side_bets) == (20, -2)


def test_a_switch_table_has_room_for_three_bets():
    _, state = told("switch", "", "10", others=6)
    assert len(state.felt.boxes) == 6
    assert run("play", "--rules", "switch", "--others", 3).refused("room for 2", "two boxes")
    assert run("simulate", "--rules", "switch", "--others", 3).refused("two boxes each")
    assert "only 6 are free" not in told("switch", "", "3x1")[0]
    assert "only 2 are free" in told("switch", "", "2x1", others=2)[0]


def test_what_cannot_follow_a_game_refuses_it_by_name(tmp_path):
    run("chart", "--output", chart := tmp_path / "mine.csv")
    for game, title in (("switch", "Switch"), ("double-exposure", "Double Exposure")):
        assert run("indices", "--rules", game).refused("no indices", title)
        assert run("simulate", "--rules", game, "--deviations").refused("no indices", title)
        assert run("edge", "--rules", game, "--chart", chart).refused("classic game", title)
    with pytest.raises(InputError, match="one upcard"):
        table_value("double-exposure", best_chart())
    with pytest.raises(IllegalMoveError, match="switch"):
        (dealer := Dealer("switch")).turn(dealer.player)


@pytest.mark.parametrize("game", ["free-bet", "double-exposure"])
def test_a_games_chart_is_not_misread_as_a_classic_one(game, tmp_path):
    run("chart", "--rules", game, "--output", chart := tmp_path / "theirs.csv")
    assert run("edge", "--chart", chart).code == 2


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("deals_alike")
def test_nothing_that_a_seat_is_shown_depends_on_a_card_that_lies_face_down(seed):
    """A friend's twin holds other cards, and both make the same moves."""
    rng = Random(seed)
    mine, house = (rng.sample(["9h", "8d", "7c", "6s", "Kd", "Jh"], 2) for _ in range(2))
    hands = [["5c", "2h"], ["Qs", "9d"], ["2d", "2c"], ["As", "8s"], ["4h", "4s"]]
    hands = rng.sample(hands, 2) if seed else [["Qs", "9d"], ["5c", "2h"]]  # the first makes 21
    sights = []
    for theirs in hands:
        cards = [theirs[0], mine[0], house[0], theirs[1], mine[1], house[1], "2s"]
        with closing(table(" ".join(cards), PITCH, patience=Patience())) as game:
            game.enter(friend := game.join("Bo", "Bo"))
            send(game, "10+1")
            moments = [*send(friend, "10"), *friend.send("count")]
            send(game, "h")
            if game.host.state().choices:
                send(game, "s")
            moments += send(friend, "?", "count")
            assert friend.state().choices
            sights.append((moments, friend.state()))
    assert sights[0] == sights[1]
    assert sights[0][1].felt.boxes[0].hands[0].cards[:2] == (None, None)


@pytest.mark.parametrize(
    ("first", "moves", "is_turned"),
    [
        ("T 6", "", False),
        ("T 2", "hit stand", False),
        ("A K", "", True),
        ("T 8", "hit", True),
        ("6 5", "double", True),
        ("8 8", "split stand stand", True),
        ("T 6", "surrender", True),
    ],
)
def test_when_a_pitched_hand_is_turned_up(first, moves, is_turned):
    dealer = Dealer(PITCH, cards=f"{first[0]} 3 9 {first[2]} 4 9 7 7")
    dealer.seat(me := Shark("Me"))
    dealer.deal()
    for move in moves.split():
        dealer.act(move)
    unseen = sum(dealer.view_for(me).unseen)
    assert unseen == dealer.deck.cards_remaining + (1 if is_turned else 3)
    while dealer.legal_actions:
        dealer.act("stand")
    dealer.settle()
    assert sum(dealer.unseen_by(me)) == dealer.deck.cards_remaining


def test_a_computer_players_cards_are_told_when_the_round_is_settled():
    before, _ = told("2D pitch", "Kh 9s Td 8h 9d 7c", "10", others=1)
    after, _ = told("2D pitch", "Kh 9s Td 8h 9d 7c", "10 s", others=1)
    assert "♥K" not in before
    assert "Bot 1: ♥K ♥8 (18), win" in after


@pytest.mark.parametrize("game", [*GAMES, "free-bet spanish-21 redoubling"])
def test_every_cell_that_matters_can_be_asked_and_its_charts_move_is_right(game):
    coach, rng = Coach(rules := as_rules(game), CardCounter(indices=NONE)), Random(1)
    cells = cells_that_matter(rules)
    assert set(cells) <= set(coach.hands)
    unusual = [cell for cell in coach.hands if cell.table not in ("hard", "soft", "pairs")]
    for cell in rng.sample(cells, 25) + rng.sample(unusual, min(len(unusual), 15)):
        question = deal(rules, coach.hands[cell], rng)
        right = coach.chart.decide(question.view(rules))
        feedback = mark(coach, question.view(rules), right)
        assert (feedback.right, feedback.verdict.cell) == (True, cell)
        assert all(mark(coach, question.view(rules), move).text for move in question.legal)


def test_the_hands_that_differ_are_those_that_the_published_charts_differ_in():
    """By the Wizard of Odds' charts for Switch, and for six decks where the dealer stands."""
    coach = Coach(as_rules("switch"), CardCounter(indices=NONE))
    cells = {str(cell) for cell in coach.differences}
    assert cells >= {
        "hard 11 against 10",
        "hard 12 against 4",
        "8,8 against A",
        "two hands against 2",
    }
    assert not cells & {"hard 11 against 9", "hard 16 against 10", "A,A against A"}


@pytest.mark.parametrize("drill", ["strategy", "exam"])
def test_the_drill_and_the_exam_can_ask_just_the_hands_that_differ(drill):
    flags = drill, "--only", "differences", "--rounds", 40, "--seed", 1
    run("train", *flags, "--rules", "free-bet", typed=["h"] * 40)
    asked = in_the_save("SELECT game, kind, hand, upcard FROM choices")
    classic, ours = best_chart().as_dict(), best_chart("free-bet").as_dict()
    assert {game for game, *_ in asked} == {"free-bet"}
    for _, kind, *place in asked:
        hand, upcard = ("A" if value == 1 else str(value) for value in place)
        assert ours[kind][hand][upcard] != classic[kind.removeprefix("free ")][hand][upcard]
    assert "no hand differs" in run("train", *flags).words.lower()


def test_answers_at_one_game_do_not_count_for_another():
    with clock_at("2025-03-01T19:00Z"):
        play_saved("T T 2 4 9", "10 s")
    play_saved("T T 2 4 9", "10 s")
    play_saved("T T 2 4 9", "10 s", as_rules("free-bet"))
    classic, free_bet = stats("--game", "blackjack"), stats()
    assert (classic["game"], classic["mastered"], classic["habits"]) == ("blackjack", 1, [])
    assert (free_bet["game"], free_bet["mastered"], len(free_bet["habits"])) == ("free-bet", 0, 1)
    assert classic["mistake_cost"] == free_bet["mistake_cost"] > 0
    assert (list(due_in("blackjack")), list(due_in("free-bet"))) == ([], [("hard", 12, 4)])
    assert "stats --game blackjack" in run("stats").words
    assert run("stats", "--game", "swich").refused("switch")


@pytest.mark.parametrize("game", GAMES)
def test_a_games_lesson_asks_its_hands_and_files_them_under_that_game(game):
    assert "three in four pass" in run("learn", game, "--seed", 1, typed=["", "n", "s"] * 20).words
    asked = Counter(in_the_save("SELECT game, kind, hand, upcard FROM choices"))
    assert len([cell for cell in asked if cell[0] == game]) == len(HANDS[game])
    assert stats("--game", "blackjack")["choices"] == 0


def plays(game, kind, hands, columns):
    chart = best_chart(game).as_dict()[kind]
    columns = columns.split() or list(chart[str(hands[0])])
    return {chart[str(hand)][column][0] for hand in hands for column in columns}


@pytest.mark.parametrize(
    ("game", "kind", "hands", "columns", "move"),
    [
        ("free-bet", "hard", (9, 10, 11), "", "D"),
        ("free-bet", "pairs", "2346789A", "", "P"),
        ("free-bet", "pairs", (5,), "", "D"),
        ("free-bet", "hard", (12,), "2 3 4", "H"),
        ("free-bet", "hard", (13,), "2", "H"),
        ("free-bet", "soft", (13, 14, 15), "", "H"),
        ("free-bet", "free hard", (17,), "7 8 9 A", "H"),
        ("free-bet", "free hard", (14,), "2", "H"),
        ("spanish-21", "hard", (14,), "2 3", "H"),
        ("spanish-21", "hard", (16,), "A", "R"),
        ("spanish-21", "doubled hard", (17,), "A", "R"),
        ("spanish-21", "hard", (12,), "", "H"),
        ("spanish-21", "hard", (13,), "2 3 4 5", "H"),
        ("spanish-21", "hard", (9,), "6", "D"),
        ("spanish-21", "hard", (9,), "2 3 4 5 7 8 9 10 A", "H"),
        ("spanish-21", "hard", (16,), "10", "H"),
        ("spanish-21", "hard", (17,), "A", "R"),
        ("spanish-21", "doubled hard", range(12, 17), "8 9 10 A", "R"),
        *(("double-exposure", "hard", range(5, up + 1), str(up), "H") for up in range(17, 21)),
        ("double-exposure", "hard", range(12, 21), "12 13 14 15 16", "S"),
        ("double-exposure", "hard", (9, 10, 11), "12 13 14 15 16", "D"),
        ("double-exposure", "pairs", (10,), "13 14 15 16", "P"),
        ("switch", "hard", (11,), "10 A", "H"),
        ("switch", "pairs", (8,), "10 A", "H"),
        ("switch", "hard", (13,), "2", "H"),
    ],
)
def test_a_lessons_rule_is_the_charts(game, kind, hands, columns, move):
    assert plays(game, kind, hands, columns) == {move}


@pytest.mark.parametrize("game", GAMES)
def test_a_lessons_edge_is_the_solvers(game):
    edge = f"house edge is {-table_value(game).chart_ev:.1%}"
    assert edge in run("learn", game, typed=[""]).words


def test_switching_by_the_points_costs_as_little_as_the_lesson_says():
    solution = solve(as_rules("switch"))
    assert 0 < solution.cost_of_points < 1e-4
    assert solution.quick_value.chart_ev == pytest.approx(solution.value.chart_ev, abs=1e-4)


@pytest.mark.parametrize("game", GAMES)
def test_a_shark_can_be_watched_at_any_game(game):
    watched = run(
        "watch", "--rules", game, "--player", "shark", "--rounds", 30, "--bet", 1, "--seed", 1
    )
    assert "Round 30" in watched.out
    assert (f"{Action.SWITCH}es" in watched.out) == (game == "switch")


def test_a_switch_that_changes_nothing_is_no_matter():
    ran = run("play", "--rules", "switch", "--cards", "6s 2h 9 Td Jd 5c", typed="10 y")
    assert "Switch" in ran.out
    assert "cards left" not in ran.out


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["5 4", "9", "--rules", "spanish-21 redoubling"], "take more at no cost"),
        (["T T", "6", "--free", "--rules", "free-bet"], "With free hard 18 or more"),
    ],
)
def test_a_reason_holds_at_its_own_table(args, said):
    assert said in run("hand", *args).words


def test_an_exam_on_the_differences_says_so_and_leaves_the_readiness_alone():
    exam, answers = ["train", "exam", "--rules", "H17 LS", "--seed", 1], ["n", "h"] * 20
    run(*exam, "--rounds", 8, typed=answers)
    words = run(*exam, "--rounds", 3, "--only", "differences", typed=answers).words
    assert "on the hands that differ" in words
    assert "--rules 'H17 LS'" in words
    assert "of 8 wrong" in run("stats").words
