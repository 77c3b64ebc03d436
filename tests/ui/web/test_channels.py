"""No move is lost or repeated, and the browser and the terminal share one saved game."""

import re
from contextlib import closing

import pytest

from blackjack import Rules
from blackjack.files.paths import progress_path
from blackjack.training.drills.catalogue import DRILLS
from blackjack.training.store.database import Database, DiskError
from tests.support import in_the_save, play_saved, run, said, send, stats, table
from tests.ui.web.support import NO_HURRY, Page, Visitor, friend, serving, until, words


def test_an_answer_that_comes_twice_is_taken_once():
    with serving("2 T 3 T 2 2 2") as server:
        page = Visitor(server.port, server.key).open()
        bet_turn = page.turn
        page.answer("10")
        turn = page.turn
        assert [page.post("hit", turn) for _ in range(3)] == [204, 409, 409]
        assert page.post("10", bet_turn) == 409
        assert page.post("count", bet_turn) == 204
        page.until("Running count")
        assert page.cards[2:] == ["2", "3", "2"]


def test_the_same_question_twice_over_has_two_turns():
    with serving("A A K K A A K K", rules=Rules(insurance=False)) as server:
        page = Visitor(server.port, server.key).open()
        turn = page.turn
        assert [page.post("10", turn), page.post("10", turn)] == [204, 409]
    assert stats()["rounds"] == 1


def test_a_second_tab_sees_each_move_and_cannot_repeat_it():
    with serving("2 T 3 T 4") as server:
        visitor = Visitor(server.port, server.key)
        first, second = visitor.open(), visitor.open()
        first.answer("10")
        assert second.post("10") == 409
        second.until("Dealer shows")
        assert second.cards == first.cards


def test_a_friends_move_does_not_spoil_a_bet_on_its_way():
    with serving() as server:
        host = Visitor(server.port, server.key).open()
        turn = host.turn
        friend(server, "Ann").open().answer("2x5")
        assert host.post("10", turn) == 204


@pytest.mark.parametrize(
    ("command", "fields", "saved"),
    [
        ("10", {"boxes": "2", "side": ["0", "5"]}, "2x10+0+5"),
        ("2x15+1", {"boxes": "3", "side": ["4", "5"]}, "2x15+1"),
        ("$20", {"boxes": "1", "side": ["", "0"]}, "20"),
    ],
)
def test_a_bet_comes_in_parts_or_typed_whole(command, fields, saved):
    with serving("T " * 8, rules=Rules(side_bets=("21+3", "perfect-pairs"))) as server:
        page = Visitor(server.port, server.key).open()
        page.answer(command, **fields)
        while "Stand" in page.text:
            page.answer("stand")
    assert in_the_save("SELECT last_bet FROM profiles") == [(saved,)]


def test_cards_to_count_are_shown_again_to_a_page_that_missed_them():
    with serving() as server:
        visitor = Visitor(server.port, server.key)
        first, reloaded = visitor.open("/drill/count"), visitor.open("/drill/count")
        assert sum(frame["is_timed"] for frame in first.frames) == 12
        assert reloaded.frames == first.frames
        assert not Page(visitor, "/drill/count", seen=first.turn).frames
        tags = {"2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "7": 0, "8": 0, "9": 0}
        ranks = re.findall(r'data-face="\w+-(\w+)"', "".join(f["felt"] for f in first.frames))
        first.answer(str(sum(tags.get(rank, -1) for rank in ranks)))
        assert "1 of 1 right" in first.text
        assert not visitor.open("/drill/count").frames


@pytest.mark.parametrize("name", sorted(DRILLS.keys() - {"replay"}))
def test_every_drill_can_be_answered_and_stopped(name):
    with serving(ramp="2:20,4:40") as server:
        visitor = Visitor(server.port, server.key)
        assert visitor.ask(f"/drill/{name}", {}).onward == f"/drill/{name}"
        page = visitor.open(f"/drill/{name}")
        while not page.regions["controls"].strip():
            page.read()
        offered = re.findall(r'data-command="(\w*)"', page.regions["controls"])
        page.answer(offered[0] if offered else "2")
        page.post("quit")
        page.until("Your progress")
        assert re.search("Answers: . of 1 right|Stopped|not finished|paused", page.text)
        visitor.ask(f"/drill/{name}", {})
        assert "Your progress" not in visitor.open(f"/drill/{name}").text


def test_a_round_left_in_the_terminal_resumes_in_the_browser_and_back():
    play_saved("8 T 8 7 3 9 T", "10 p")
    with serving(grace=0) as server:
        visitor = Visitor(server.port, server.key)
        page = visitor.open()
        assert "not over" in page.text
        assert page.cards == ["back", "7", "8", "3", "8"]
        page.answer("double")
        assert run("play").refused("another game")
        page.leave()
        until(lambda: run("play").code == 0)
        with closing(table(saved=True)) as terminal:
            assert "saved bankroll" in visitor.open().trouble
            assert "Bankroll 100" in friend(server, "Ann").open().text
            assert "You win 30" in said(send(terminal, "s"))
        assert "Bankroll 130" in visitor.open().text


def test_the_shoe_is_kept_while_nobody_looks():
    with serving("T T T 8", grace=0) as server:
        visitor = Visitor(server.port, server.key)
        page = visitor.open()
        page.answer("10", "stand")
        page.leave()
        watcher = friend(server, "Ann").open()
        watcher.until("Host 110 (away)")
        watcher.leave()
        until(lambda: "Ann" not in words(visitor.ask("/friends").text))
        assert "Cut card in 230" in visitor.open().text


def test_a_friend_whose_phone_sleeps_holds_nobody_up_and_comes_back():
    with serving("T T T T 9 8", grace=0, patience=NO_HURRY._replace(absent=0.1)) as server:
        host, visitor = Visitor(server.port, server.key).open(), friend(server, "Ann")
        ann = visitor.open()
        ann.answer("20")
        host.answer("10")
        ann.leave()
        host.until("Your move")
        host.answer("stand")
        host.until("Ann +20")
        assert "Bankroll 120" in visitor.open().text


def test_leaving_shows_the_review_and_the_page_brings_you_back():
    with serving("T T T 8 5") as server:
        visitor = Visitor(server.port, server.key)
        page = visitor.open()
        page.answer("10", "hit")
        page.post("quit")
        page.until("Stand, not hit")
        assert "You leave with 90 tokens" in page.text
        assert "Stand, not hit" in visitor.open("/table?review").text
        back = visitor.open()
        back.until("Deal")


def test_the_review_tells_of_a_round_that_is_still_open():
    with serving("T T 6 8") as server:
        page = Visitor(server.port, server.key).open()
        page.answer("10")
        page.post("quit")
        page.until("You leave with")
        assert "Your round is not over" in page.text


def test_leaving_frees_the_profile_although_the_page_stays_open():
    with serving() as server:
        page = Visitor(server.port, server.key).open()
        assert run("play").refused("another game")
        page.post("quit")
        page.until("You leave with")
        assert page.call() == 204
        assert run("play").code == 0


def test_a_phone_that_falls_silent_frees_the_profile_and_takes_it_back():
    with serving(silence=0.05, grace=0) as server:
        page = Visitor(server.port, server.key).open()
        until(lambda: run("play").code == 0)
        with closing(table("T T T 8", saved=True)) as terminal:
            send(terminal, "10", "s")
        assert page.call() == 204
        page.until("Bankroll 110")


def test_a_page_that_goes_does_not_give_up_the_seat_of_another():
    with serving(grace=0) as server:
        visitor = Visitor(server.port, server.key)
        staying, going = visitor.open(), visitor.open()
        going.leave()
        assert visitor.ask("/alive").status == 204
        assert run("play").refused("another game")
        staying.leave()
        until(lambda: run("play").code == 0)


def test_after_a_full_disk_there_is_a_way_back_from_practice(monkeypatch):
    transaction = Database.transaction

    def on_a_full_disk(database, *, write=False):
        if write and database.path:
            raise DiskError("cannot save progress: the disk is full.")
        return transaction(database, write=write)

    play_saved("T T T 8", "10 s")
    with serving() as server:
        page = Visitor(server.port, server.key).open()
        with monkeypatch.context() as patched:
            patched.setattr(Database, "transaction", on_a_full_disk)
            page.answer("25")
            page.until("Carry on in practice")
            page.answer("yes")
            page.until("Back to the saved game")
        page.post("saved")
        page.until("This is the saved game again")
        assert "Bankroll 110" in page.text
        assert "Practice" not in page.text


def test_saving_the_form_keeps_a_friends_bet_and_seats_nobody_who_left():
    with serving("T T T T T 8") as server:
        visitor = Visitor(server.port, server.key)
        host, ann, bo = visitor.open(), friend(server, "Ann").open(), friend(server, "Bo").open()
        bo.post("quit")
        ann.answer("20")
        assert visitor.ask("/rules/save", {"changed": "", "sign": "2D"}).status == 200
        ann.until("The rules change after this round")
        assert bo.call() == 204
        host.until("The rules change after this round")
        host.answer("10")
        host.until("Your move")
        assert "Bo" not in words(host.regions["bar"])
        host.answer("stand")
        ann.until("Your move")
        ann.answer("stand")
        ann.until("2 decks")
        assert "Bankroll 120" in ann.text


def test_in_practice_the_progress_has_the_tables_bankroll():
    with serving("T T T 8", saved=False, buy_in=500) as server:
        visitor = Visitor(server.port, server.key)
        assert "Your bankroll is 500" in words(visitor.ask("/progress").text)
        visitor.open().answer("10", "stand")
        assert "Your bankroll is 510" in words(visitor.ask("/progress").text)


@pytest.mark.parametrize("name", ["علی\u200cمحمدی", "👩\u200d🚀"])
def test_a_name_keeps_its_joiners(name):
    with serving() as server:
        friend(server, name).open()
        assert f"{name} 100" in Visitor(server.port, server.key).open().text


def test_a_damaged_save_is_named_to_the_host_alone():
    with serving() as server:
        host, ann = Visitor(server.port, server.key), friend(server, "Ann")
        progress_path().write_text("not a database")
        assert "is damaged" in host.open().trouble
        assert "progress.sqlite" not in ann.open().trouble + ann.ask("/table/send", {}).text
        for path in ("/", "/progress", "/rules"):
            answer = host.ask(path)
            assert (answer.status, "is damaged" in answer.text) == (503, True)
    assert progress_path().read_text() == "not a database"


def answer_hands(page, hands):
    for _ in range(hands):
        while not (offered := re.findall(r'data-command="(\w+)"', page.regions["controls"])):
            page.read()
        page.answer(offered[0])


def saved_answers():
    return [answers for (answers,) in in_the_save("SELECT answers FROM open_attempts")]


def test_every_way_to_a_half_done_exam_leads_to_the_same_one_at_its_own_bet():
    with serving() as server:
        host = Visitor(server.port, server.key)
        first = host.open(host.ask("/drill/exam", {"bet": "50"}).onward)
        answer_hands(first, 5)
        run("settings", "--min-bet", 15, "--side-bet", "21+3")
        for path in ("/", "/drills", "/progress"):
            assert "half done, at hand 6 of 50" in words(host.ask(path).text)
        (way,) = re.findall(r'formaction="([^"]*attempt=\d+)"', host.ask("/progress").text)
        answer_hands(host.open(host.ask(way, {}).onward), 10)
        answer_hands(host.open("/drill/exam?bet=50"), 1)  # as after going back
        assert saved_answers() == [16]
    with serving() as server:
        host = Visitor(server.port, server.key)
        answer_hands(page := host.open(host.ask("/drill/exam", {}).onward), 34)
        page.until("At 50 a round")
    assert saved_answers() == []


def test_a_half_done_exam_outlasts_another_games_but_not_starting_over():
    run("train", "exam", "--seed", 1, typed="s n s n q")
    run("train", "exam", "--rules", "free-bet", "--seed", 1, typed="s n q")
    assert len(saved_answers()) == 2
    run("train", "exam", "--rules", "free-bet", typed="afresh y q")
    assert len(saved_answers()) == 1
    assert "goes on" not in run("train", "exam", "--rules", "free-bet", typed="q").out
    assert "goes on" in run("train", "exam", typed="q").out


def test_a_restart_does_not_seat_someone_who_had_left():
    play_saved("T T T 8", "10 s")
    with serving() as server:
        page = Visitor(server.port, server.key).open("/table?review")
        assert "Back to the table" in page.text
        assert run("play", typed="q").code == 0
