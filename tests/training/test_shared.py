"""The table at which each person has a screen of their own."""

import json
from contextlib import closing

import pytest

from blackjack import IllegalMoveError, Rules
from blackjack.training.store.settings import Settings
from blackjack.training.table.table import MOST_FRIENDS
from tests.support import as_json, in_the_save, play_saved, run, said, stats
from tests.training.evening import Evening, moves, notices, profile_of

ANN, BO = "Ann", "Bo"


def saved(name):
    return stats("--profile", profile_of(name))


def test_people_bet_in_any_order_and_each_plays_only_their_own_box():
    with closing(Evening("T T 9 T T 9 8 8", ANN, BO)) as evening:
        host, (ann, bo) = evening.host, evening.friends
        evening.send(bo, "30")
        evening.send(host, "10")
        assert host.state().felt.caption.text == "Waiting for Ann"
        assert "placed" in evening.send(host, "50")
        evening.send(ann, "20")
        assert (moves(ann), moves(bo)) == ([], [])
        assert "It is Host's turn" in evening.send(ann, "h")
        assert "own turn" in evening.send(ann, "advice")
        boxes = [(box.name, box.is_friend) for box in ann.state().felt.boxes]
        assert boxes == [("Host", True), ("You", False), ("Bo", True)]
        for screen in (host, ann, bo):
            evening.send(screen, "s")
        verdicts = [screen.state().felt.caption.text for screen in (host, ann, bo)]
        assert verdicts == ["You win 10.", "You win 20.", "You lose 30."]
    assert [it["bankroll"] for it in (stats(), saved(ANN), saved(BO))] == [110, 120, 70]


def test_a_coach_speaks_to_one_person_and_holds_no_friend_to_the_hosts_count():
    with closing(Evening("T 6 T T 5 6 T", ANN, judge="count", greeting="My ramp")) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.send(host, "10")
        evening.send(ann, "10")
        assert "your ramp bets 1, not 10" in notices(host)
        evening.send(host, "advice", "count", "chart", "words", "last", "nonsense", "s")
        evening.send(ann, "s")
        assert "doubling was better" in notices(ann)
        heard_by_ann = said(evening.told[ann]) + notices(ann)
        for private in ("ramp", "on average", "Running count", "nonsense"):
            assert private in said(evening.told[host])
            assert private not in heard_by_ann
        assert not any(moment.page for moment in evening.told[ann])
        assert "doubling" not in said(evening.told[host]).partition("nonsense")[2] + notices(host)


def test_the_deal_waits_fifteen_seconds_once_and_then_not_at_all():
    with closing(Evening("T T T 8 T T T 8", ANN)) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.wait(100)
        evening.send(host, "10")
        evening.wait(14)
        assert ann.state().seconds_left == 1
        evening.wait(1)
        assert "stand" in moves(host)
        evening.send(host, "s", "10")
        assert "stand" in moves(host)
        evening.send(ann, "in")
        evening.send(host, "s", "10")
        assert host.state().felt.caption.text == "Waiting for Ann"


@pytest.mark.parametrize(("goes", "seconds"), [("nowhere", 30), ("away", 5), ("home", 5)])
def test_the_table_plays_for_someone_who_does_not(goes, seconds):
    with closing(Evening("T 6 T T 5 A 2 6 7", ANN, rules=Rules(peek=False))) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.send(host, "10")
        evening.send(ann, "10")
        evening.send(host, "n")
        if goes == "away":
            evening.table.step_away(ann)
        elif goes == "home":
            evening.send(ann, "quit")
        evening.wait(seconds - 1)
        assert not moves(host)
        evening.wait(1)
        evening.send(host, "s")
        evening.wait(5)
        assert not evening.table.has_open_round(host)
        evening.arrive(ann)
        assert "played for you" in notices(ann)
        assert ann.state().entry
    played = in_the_save("SELECT moves, net FROM rounds ORDER BY time")
    assert played[1] == ("decline hit hit stand", "-10")
    assert saved(ANN)["choices"] == 0


def test_there_is_no_hurry_for_someone_who_keeps_nobody_waiting():
    with closing(Evening("T T 6 8", ANN)) as evening:
        evening.table.step_away(evening.friends[0])
        evening.send(evening.host, "10")
        evening.wait(1000)
        assert "hit" in moves(evening.host)


def test_a_friend_takes_a_computers_box_and_the_shoe_goes_on():
    with closing(Evening("T " * 18, others=6)) as evening:
        host = evening.host
        evening.send(host, "10")
        ann = evening.invite(ANN)
        assert ann.state().felt.boxes[-1].name == "Host"
        evening.send(host, "s")
        assert "Running count -16," in evening.send(ann, "count")
        evening.send(ann, "10")
        assert [box.is_computer for box in ann.state().felt.boxes] == [True] * 5 + [False] * 2
        assert ann.state().shoe.dealt == 16


def test_an_eighth_person_watches_until_a_box_is_free():
    with closing(Evening("", *"ABCDEFG")) as evening:
        first, *_, last = evening.friends
        assert "full" in notices(last)
        assert "full" in evening.send(last, "10")
        evening.table.step_away(first)
        evening.wait(119)
        assert not last.state().entry
        evening.wait(1)
        assert last.state().entry
        evening.send(last, "quit")
        assert evening.arrive(first).state().entry


def test_no_name_is_anyone_elses():
    with closing(Evening()) as evening:
        names = ["Ann", "ann", "Host", "You", "default", *["More"] * (MOST_FRIENDS - 5)]
        screens = [evening.table.join(profile_of(n), name) for n, name in enumerate(names)]
        shown = [evening.arrive(screen).people[0].player.name for screen in screens]
        assert shown[:5] == ["Ann", "ann 2", "Host 2", "You 2", "default"]
        with pytest.raises(IllegalMoveError, match="friends"):
            evening.invite(BO)
    assert in_the_save("SELECT count(*) FROM profiles") == [(MOST_FRIENDS + 1,)]


@pytest.mark.parametrize("host_bets", [True, False])
def test_a_round_with_friends_outlives_the_table(host_bets):
    with closing(Evening("T T T T T 8" if host_bets else "T T T 8", ANN)) as evening:
        evening.send(evening.host, "10" if host_bets else "out")
        evening.send(evening.friends[0], "25")
    with closing(Evening("", BO, ANN)) as evening:
        if host_bets:
            evening.send(evening.host, "s")
        assert "You win 25" in evening.send(evening.friends[1], "s")
    assert saved(ANN)["bankroll"] == 125
    assert in_the_save("SELECT count(*) FROM open_rounds") == [(0,)]


def test_the_terminal_may_have_the_bankroll_only_while_the_host_is_away():
    with closing(Evening()) as evening:
        assert run("play").refused("another game")
        evening.send(evening.host, "quit")
        assert run("play", typed="100 n n s s").code == 0
        evening.arrive(evening.host)
        assert evening.host.people[0].tokens == stats()["bankroll"]
        assert run("play").refused("another game")


def test_only_the_host_hears_of_trouble_with_saving_and_decides():
    with closing(Evening("T T T T T 8", ANN)) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.send(host, "10")
        in_the_save("UPDATE profiles SET sitting = 'another'")
        heard = ann.send("10") + ann.send("yes")
        assert not heard
        assert not any(hand.cards for box in ann.state().felt.boxes for hand in box.hands)
        assert "taken over" not in json.dumps(as_json(ann.state()))
        assert "taken over" in notices(host)
        evening.send(host, "yes")
        assert "Practice" in notices(ann)
        assert ann.state().entry


def test_a_friend_with_no_bet_in_the_hosts_round_never_gets_it_played():
    play_saved("T 9 6 T 5", "50 q")
    with closing(Evening("", ANN, has_host=False)) as evening:
        (ann,) = evening.friends
        evening.wait(200)
        evening.send(ann, "10")
        assert ann.state().felt.house.cards
        evening.wait(200)
        assert stats()["rounds"] == 0
        evening.arrive(evening.host)
        assert "hit" in moves(evening.host)
        evening.send(evening.host, "h")
    assert (stats()["rounds"], stats()["choices"]) == (1, 1)


def test_a_round_that_its_only_player_leaves_is_set_apart_and_not_played():
    with closing(Evening("T 9 6 T 5", ANN)) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.send(ann, "out")
        evening.send(host, "50")
        evening.wait(100)
        assert host.state().seconds_left is None
        evening.table.step_away(host)
        evening.send(ann, "in")
        evening.wait(6)
        assert ann.state().entry
        assert stats()["rounds"] == 0
        assert "hit" in moves(evening.arrive(host))


def test_what_the_table_played_is_not_judged_after_a_restart_either():
    with closing(Evening("T T T 2 T 8 7", ANN)) as evening:
        evening.send(evening.host, "10")
        evening.send(evening.friends[0], "10")
        evening.wait(31)
        assert "stand" in moves(evening.friends[0])
    with closing(Evening("", ANN)) as evening:
        assert "The table played for you" in notices(evening.host)
        evening.send(evening.friends[0], "s")
    assert [(it["rounds"], it["choices"]) for it in (stats(), saved(ANN))] == [(1, 0), (1, 1)]


def test_seats_and_names_outlive_the_table_whoever_comes_back_first():
    names = ["Ann", "ann", *"CDEFG"]

    def join(evening, number):
        return evening.arrive(evening.table.join(profile_of(number), names[number]))

    with closing(Evening()) as evening:
        screens = [join(evening, number) for number in range(7)]
        assert "full" in notices(screens[6])
    with closing(Evening()) as evening:
        assert "full" in notices(join(evening, 6))
        second = join(evening, 1)
        assert second.state().entry
        assert second.people[0].player.name == "ann 2"


def test_new_rules_wait_for_the_bets_that_are_placed_and_are_announced():
    with closing(Evening("A A T K K 8", ANN, BO)) as evening:
        host, (ann, bo) = evening.host, evening.friends
        evening.send(bo, "quit")
        evening.send(ann, "10")
        evening.table.change(Settings(Rules(blackjack_pays="6:5"), pace="instant"))
        assert "change after this round" in notices(ann)
        evening.send(host, "10")
        assert ann.state().felt.caption.text == "You win 15."
        assert "6:5" in notices(ann)
        assert bo.state().is_over
        evening.send(ann, "review")
        assert evening.told[ann][-1].page.entries[-2] == ("Result of 1 round", "+15.00")


def test_a_bet_is_given_back_to_someone_who_goes_before_the_deal():
    with closing(Evening("T T T 8", ANN)) as evening:
        (ann,) = evening.friends
        evening.send(ann, "50")
        evening.table.step_away(ann)
        evening.send(evening.host, "10", "s")
        assert "your bet was not dealt" in notices(evening.arrive(ann))
    assert saved(ANN)["rounds"] == 0
