"""When saving fails, nothing is lost, and nobody can see a card and then escape it."""

import errno
import fcntl
import json
import re
import resource
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from blackjack.errors import StorageError
from blackjack.files.paths import progress_path
from blackjack.files.writing import Output
from blackjack.training.activity import CATCH_UP
from blackjack.training.store.database import Database
from blackjack.training.store.log import RoundLog
from tests.support import DATA, ByHand, in_the_save, play_saved, run, said, send, stats, table

SIXTEEN_V_SIX = "Ts Td 6s 6d Kh"
"""A hit busts. A stand wins, since then the dealer takes the king."""


def refuse_writes(to_table, when="1"):
    """From now on, adding to that table needs more room than a `small_disk` has."""
    in_the_save("CREATE TABLE ballast (weight)")
    in_the_save(
        f"""CREATE TRIGGER full BEFORE INSERT ON {to_table} WHEN {when}
        BEGIN INSERT INTO ballast VALUES (zeroblob(9000000)); END"""
    )


def make_room():
    in_the_save("DROP TRIGGER full")


@pytest.fixture
def small_disk():
    """No file may grow past 4 MB."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_move_that_cannot_be_saved_is_never_shown(small_disk):
    with closing(table(SIXTEEN_V_SIX, saved=True)) as game:
        send(game, "10")
        refuse_writes("open_rounds")
        moments = send(game, "h")
        assert "Carry on in practice" in game.host.state().prompt
        moments += send(game, "y")
        assert not re.search("gets|win|lose", said(moments))
        assert not any(moment.felt for moment in moments)
        assert game.host.state().entry.label == "Bet"
        assert game.is_practice
    make_room()
    assert "♠10 ♠6 (16) against ♦6" in play_saved("", "q")


def test_practice_deals_nothing_of_the_saved_shoe(small_disk):
    script = "As Ah Ad Ac As Ah Ad Ac As Ah Ad Ac"
    with closing(table(script, saved=True)) as game:
        refuse_writes("open_rounds")
        felts = [moment.felt for moment in send(game, "10", "y", "10") if moment.felt]
    shown = {card for felt in felts for card in felt.boxes[0].hands[0].cards + felt.house.cards}
    assert {card.rank for card in shown if card} - {"A"}


@pytest.mark.parametrize("answer", ["y", "n"])
def test_a_loss_stands_though_its_result_cannot_be_saved(small_disk, tmp_path, answer):
    log = RoundLog(Output(tmp_path / "log"))
    with closing(table(SIXTEEN_V_SIX, saved=True, log=log)) as game:
        refuse_writes("rounds")
        assert "You lose" not in said(send(game, "10", "h"))
        if answer == "y":
            assert "You lose" not in said(send(game, "y"))
        else:
            with pytest.raises(StorageError, match="cannot save"):
                game.host.send("n")
    assert not (tmp_path / "log").read_text()
    make_room()
    assert "You lose 10." in play_saved("", "q")
    assert stats()["bankroll"] == 90


def test_a_round_is_saved_for_everyone_or_for_nobody(small_disk):
    names = ("Ann", "Bo")
    with closing(table("T T 9 T 7 T", saved=True, names=names)) as game:
        refuse_writes("rounds", when="new.bet = 20")
        send(game, "10", "20", "s", "s")
    assert [stats("--profile", name)["bankroll"] for name in names] == [100, 100]
    make_room()
    play_saved("", "q", names=names)
    assert [stats("--profile", name)["bankroll"] for name in names] == [110, 80]


def lose_the_locks():
    locks = list(progress_path().parent.glob("*.lock"))
    assert locks
    for lock in locks:
        lock.unlink()


def test_with_its_lock_deleted_a_round_is_still_recorded_once():
    with closing(table("T 9 T T", saved=True)) as first:
        send(first, "10")
        lose_the_locks()
        assert "You win 10." in play_saved("", "s")
        assert "You win" not in said(send(first, "s"))
        assert "Another game has taken over" in first.host.state().situation
    assert (stats()["rounds"], stats()["bankroll"]) == (1, 110)


def test_a_disk_without_locks_is_not_taken_for_a_second_game(monkeypatch):
    def no_flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", no_flock)
    assert "You win 10." in play_saved("T 9 T T", "10 s")
    assert stats()["bankroll"] == 110


def test_a_reader_only_holds_the_game_up():
    scheduler = ByHand()
    with closing(table("T 9 T T", saved=True, scheduler=scheduler)) as game:
        send(game, "10")
        with closing(sqlite3.connect(progress_path(), isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM profiles").fetchall()
            assert game.host.send("s") + game.host.send(CATCH_UP) == []
            assert "Another program" in game.host.state().waiting
        scheduler.wait(1)
        assert "You win 10." in said(send(game))
        assert not game.is_practice
    assert stats()["bankroll"] == 110


def test_a_resumed_round_remembers_that_the_shoe_ran_out():
    play_saved("T 9 T T", "10 q")
    ((text,),) = in_the_save("SELECT record FROM open_rounds")
    in_the_save(
        "UPDATE open_rounds SET record = ?", json.dumps(json.loads(text) | {"ran_out": True})
    )
    assert "Shuffled." in play_saved("", "s 10 q")


def test_a_commit_is_on_the_disk_with_its_folder():
    with closing(Database(progress_path(), writable=True)) as file, file.transaction() as sql:
        extra = 3
        assert sql.execute("PRAGMA synchronous").fetchone() == (extra,)


def columns():
    for (name,) in in_the_save("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if in_the_save(f"SELECT 1 FROM {name} LIMIT 1"):
            for _, column, *_ in in_the_save(f"PRAGMA table_info({name})"):
                yield name, column


@pytest.mark.parametrize("junk", ["=x\x1b", -1e308, b"\xff"], ids=["text", "number", "bytes"])
@pytest.mark.parametrize("save", ["v1-rich", "v6", "v6 migrated"])
def test_junk_in_any_column_gives_no_traceback(home, tmp_path, monkeypatch, junk, save):
    # Each short game would start a thread on these, and leave before they were kept.
    monkeypatch.setattr("blackjack.training.coach.coach.removal_effects", lambda rules: [0.0] * 10)
    home.mkdir()
    file = shutil.copy(DATA / f"progress-{save.split()[0]}.sqlite", progress_path())
    export = tmp_path / "rounds.csv"
    commands = [["stats", "--export", export], ["sessions"], ["play", "--no-coach"]]
    if "migrated" in save:
        Database(file, writable=True).close()
        commands += [["stats"], ["progress"], ["train"]]
    sound, refusals = file.read_bytes(), 0
    for name, column in list(columns()):
        file.write_bytes(sound)
        with suppress(sqlite3.IntegrityError):  # a row's own number can only be a number
            in_the_save(f"UPDATE OR IGNORE {name} SET {column} = ?", junk)
        for args in commands:
            ran = run(*args, typed="q")
            assert ran.code == 0 or ran.refused("damaged"), (name, column, args)
            assert "\x1b" not in ran.out + ran.err
            refusals += ran.code != 0
        assert not export.exists() or "=x" not in export.read_text()
    assert refusals > 20
