"""The table at which each person has a screen of their own."""

import json
import time
from contextlib import closing
from random import Random

import pytest

from blackjack import IllegalMoveError, Rules
from blackjack.activities.activity import CATCH_UP
from blackjack.activities.shared.clock import Patience
from blackjack.activities.shared.table import MOST_FRIENDS, SharedTable
from blackjack.activities.state import as_json
from blackjack.activities.table.people import friends_profile
from blackjack.activities.table.setup import Setup
from blackjack.counting.learner import Learner
from blackjack.files.paths import progress_path
from tests.support import BY_THE_CHART, HI_LO, finish, in_the_save, run, said, stats

ANN, BO = friends_profile("Ann", "a1"), friends_profile("Bo", "b2")


class Evening:
    """A shared table whose clock moves only when it is told to."""

    def __init__(self, cards="", *friends, rules=None, learner=BY_THE_CHART, **setup):
        self.now = 0
        setup = {"seed": 1, "pace": 0, "saved_in": progress_path()} | setup
        patience = Patience(now=lambda: self.now)
        self.table = SharedTable(Setup(rules or Rules(), learner, cards=cards, **setup), patience)
        self.told = {}
        self.host = self.arrive(self.table.host)
        self.friends = [self.arrive(self.table.chair_for(friend)) for friend in friends]

    def arrive(self, chair):
        self.told.setdefault(chair, [])
        self.table.set_present(chair, True)
        self.send(chair, CATCH_UP)
        return chair

    def send(self, chair, *commands):
        """Send each, wait for the coach, and return what this chair was told."""
        before = len(self.told[chair])
        for command in commands:
            self.told[chair] += chair.send(command)
            deadline = time.monotonic() + 90
            while any(each.state().waiting for each in self.told):
                assert time.monotonic() < deadline
                time.sleep(0.002)
                self.told[chair] += chair.send(CATCH_UP)
            for each in self.told:
                self.told[each] += each.send(CATCH_UP)
        return said(self.told[chair][before:])

    def wait(self, seconds):
        self.now += seconds
        self.send(self.host, "rules")

    def close(self):
        finish(self.table)
        self.table.close()


def moves(chair):
    return [choice.command for choice in chair.state().choices if not choice.why_not]


def notices(chair):
    return " ".join(notice.text for notice in chair.state().notices)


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
        for chair in (host, ann, bo):
            evening.send(chair, "s")
        verdicts = [chair.state().felt.caption.text for chair in (host, ann, bo)]
        assert verdicts == ["You win 10.", "You win 20.", "You lose 30."]
    assert [stats("--profile", name)["bankroll"] for name in ("default", ANN, BO)] == [110, 120, 70]


def test_a_coach_speaks_to_one_person_and_holds_no_friend_to_the_hosts_count():
    counter = Learner(HI_LO, "count")
    with closing(Evening("T 6 T T 5 6 T", ANN, learner=counter, greeting="My ramp")) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.send(host, "10")
        evening.send(ann, "10")
        assert "your ramp bets 1, not 10" in notices(host)
        evening.send(host, "advice", "count", "chart", "words", "last", "nonsense", "s")
        evening.send(ann, "s")
        assert "doubling was better" in notices(ann)
        heard_by_ann = said(evening.told[ann]) + notices(ann)
        for private in ("ramp", "Best for", "Running count", "nonsense"):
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
            evening.table.set_present(ann, False)
        elif goes == "home":
            evening.send(ann, "quit")
        evening.wait(0)
        evening.wait(seconds - 1)
        assert not moves(host)
        evening.wait(1)
        evening.send(host, "s")
        evening.wait(5)
        assert not evening.table.in_round
        evening.table.come_back(ann)
        evening.arrive(ann)
        assert "played for you" in notices(ann)
        assert ann.state().entry
    played = in_the_save("SELECT moves, net FROM rounds ORDER BY id")
    assert played[1] == ("decline hit hit stand", "-10")
    assert stats("--profile", ANN)["choices"] == 0


def test_there_is_no_hurry_for_someone_who_keeps_nobody_waiting():
    with closing(Evening("T T 6 8", ANN)) as evening:
        evening.table.set_present(evening.friends[0], False)
        evening.send(evening.host, "10")
        evening.wait(1000)
        assert "hit" in moves(evening.host)


def test_a_friend_takes_a_computers_box_and_the_shoe_goes_on():
    with closing(Evening("T " * 18, others=6)) as evening:
        host = evening.host
        evening.send(host, "10")
        ann = evening.arrive(evening.table.chair_for(ANN))
        assert ann.state().felt.boxes[-1].name == "Host"
        evening.send(host, "s")
        assert "Running count -16," in evening.send(ann, "count")
        evening.send(ann, "10")
        assert [box.is_computer for box in ann.state().felt.boxes] == [True] * 5 + [False] * 2
        assert ann.state().shoe.dealt == 16


def test_an_eighth_person_watches_until_a_box_is_free():
    names = [friends_profile(name, "0") for name in "ABCDEFG"]
    with closing(Evening("", *names)) as evening:
        first, *_, last = evening.friends
        assert "full" in notices(last)
        assert "full" in evening.send(last, "10")
        evening.table.set_present(first, False)
        evening.wait(119)
        assert not last.state().entry
        evening.wait(1)
        assert last.state().entry
        evening.send(last, "quit")
        assert evening.arrive(first).state().entry


def test_no_name_is_anyone_elses():
    names = [friends_profile(name, f"{n}") for n, name in enumerate(["Ann", "ann", "Host", "You"])]
    with closing(Evening("", *names, friends_profile("default", "9"))) as evening:
        shown = [chair.person.player.name for chair in evening.friends]
        assert shown == ["Ann", "ann 2", "Host 2", "You 2", "default"]
        for number in range(MOST_FRIENDS - len(shown)):
            evening.table.chair_for(friends_profile("More", f"{number}"))
        with pytest.raises(IllegalMoveError, match="friends"):
            evening.table.chair_for(BO)
    assert in_the_save("SELECT count(*) FROM profiles") == [(MOST_FRIENDS + 1,)]


@pytest.mark.parametrize("host_bets", [True, False])
def test_a_round_with_friends_outlives_the_table(host_bets):
    with closing(Evening("T T T T T 8" if host_bets else "T T T 8", ANN)) as evening:
        evening.send(evening.host, "10" if host_bets else "out")
        evening.send(evening.friends[0], "25")
    with closing(Evening("", BO, ANN)) as evening:
        if host_bets:
            evening.send(evening.host, "s")
        assert "Ann wins 25" in evening.send(evening.friends[1], "s")
    assert stats("--profile", ANN)["bankroll"] == 125
    assert in_the_save("SELECT count(*) FROM open_rounds") == [(0,)]


def test_the_terminal_may_have_the_bankroll_only_while_the_table_lets_go():
    with closing(Evening()) as evening:
        assert run("play").refused("another game")
        evening.table.let_go()
        assert evening.table.take_back()
        assert run("play").refused("another game")
        evening.table.let_go()
        assert run("play").code == 0
        assert not evening.table.take_back()


def test_only_the_host_hears_of_trouble_with_saving_and_decides():
    with closing(Evening("T T T T T 8", ANN)) as evening:
        host, (ann,) = evening.host, evening.friends
        evening.send(host, "10")
        in_the_save("UPDATE profiles SET sitting = 'another'")
        heard = ann.send("10") + ann.send("yes") + ann.send("quit")
        assert not heard
        assert not any(hand.cards for box in ann.state().felt.boxes for hand in box.hands)
        assert "taken over" not in json.dumps(as_json(ann.state()))
        assert "taken over" in notices(host)
        evening.send(host, "yes")
        assert "Practice" in notices(ann)
        assert ann.state().entry


@pytest.mark.parametrize("seed", range(3))
def test_random_comings_and_goings_lose_no_token_and_never_block_the_table(seed):
    rng, rules = Random(seed), Rules(decks=1, penetration=0.9, side_bets=("21+3",))
    names = [friends_profile(name, "0") for name in "ABCDEFGH"]
    typed = ["5", "2x5", "3x1+1", "0", "h", "s", "s", "d", "p", "y", "n", "out", "in", "back", "q"]
    with closing(Evening("", *names, rules=rules, others=3, seed=seed)) as evening:
        table = evening.table
        for _ in range(500):
            chair, luck = rng.choice(list(evening.told)), rng.random()
            if luck < 0.1:
                table.set_present(chair, not chair.is_present)
            elif luck < 0.2:
                table.come_back(chair)
            evening.now += rng.choice([0, 1, 6])
            evening.send(chair, rng.choice(typed))
            assert len(chair.state().felt.boxes) <= 7
        watcher = evening.arrive(table.chair_for(BO))
        for _ in range(20):
            evening.now += 30
            evening.send(watcher, "rules")
        assert not table.in_round
        tokens = {person.name: person.tokens for person in table.people}
    assert in_the_save("SELECT count(*) FROM rounds")[0][0] > 5
    for name, left in tokens.items():
        saved = stats("--profile", name)
        assert saved["bankroll"] == left == 100 + saved["net"] + saved["topped_up"]
