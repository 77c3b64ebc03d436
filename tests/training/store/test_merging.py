"""`blackjack progress`: export, merge and restore."""

import json
import resource
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest

from blackjack.files.paths import progress_path
from blackjack.training.store.backups import KEPT, backups
from blackjack.training.store.database import Database
from blackjack.ui.cli.saved import saved_store
from tests.support import DATA, in_the_save, play_saved, run, run_apart, stats, table
from tests.training.store.copies import facts_in

RICH = DATA / "progress-v3-rich.sqlite"
WIN, LOSE = "T 9 T T", "T T 7 T"


@pytest.fixture
def on(tmp_path, monkeypatch):
    """Moves to a device, which may take in another's file."""

    def go(device, *flags, taking=None):
        if taking:
            go(taking)
            (file := tmp_path / "moved.sqlite").unlink(missing_ok=True)
            assert run("progress", "export", file).code == 0
        monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / device))
        return run("progress", "merge", file, *flags) if taking else None

    return go


def log(net, *flags):
    flags = "--date", "2026-02-14", "--bet", 10, *flags
    assert run("sessions", "add", "--hours", 2, "--net", net, *flags).code == 0


def nets():
    return sorted(it["net"] for it in run("sessions", "--json").json["sessions"])


def changed(statement, *, is_migrated=False):
    with closing(Database(RICH, writable=False)) as migrated, migrated.transaction() as sql:
        data = sql.serialize() if is_migrated else RICH.read_bytes()
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.deserialize(data)
        sql.executescript(statement)
        return sql.serialize()


def test_what_was_done_on_each_device_ends_up_on_both(on):
    on("phone")
    play_saved(WIN, "10 s")
    on("computer", taking="phone")
    log(-400)
    play_saved(LOSE, "30 s")
    on("phone")
    log(250)
    before = progress_path().read_bytes()
    preview = on("phone", "--dry-run", taking="computer").words
    assert "New: 1 round, 1 answer and 1 real session (400 down in 2 hours)." in preview
    assert "Bankroll: from 110 to 80 tokens." in preview
    assert (progress_path().read_bytes(), backups(saved_store())) == (before, [])
    for here, there in [("phone", "computer"), ("computer", "phone")] * 2:
        on(here, taking=there)
        assert (nets(), stats()["rounds"], stats()["bankroll"]) == ([-400, 250], 2, 80)
    assert "nothing that is not here" in on("phone", taking="computer").out
    assert len(backups(saved_store())) == 1


def test_two_first_bankrolls_are_never_added(on):
    on("phone")
    run("settings", "--buy-in", 500)
    play_saved(WIN, "10 s")
    on("computer")
    play_saved(WIN, "20 s")
    assert "no past in common" in on("computer", taking="phone").words
    assert stats()["bankroll"] == 530


def test_tokens_that_both_copies_lost_leave_a_shortfall_that_is_no_fact(on):
    on("phone")
    play_saved(WIN, "10 s")
    on("computer", taking="phone")
    for device in ("phone", "computer"):
        on(device)
        play_saved(LOSE, "100 s")
    assert "90 counts as bought in" in on("computer", taking="phone").words
    assert [stats()[key] for key in ("bankroll", "net", "shortfall")] == [0, -190, 90]
    assert in_the_save("SELECT * FROM top_ups") == []


def test_a_log_that_both_took_in_counts_once_and_a_removal_holds(on, text_file):
    file = text_file("date,hours,net\n2026-02-14,2,50\n2026-02-14,2,50\n2026-02-15,1,-20\n")
    for device in ("computer", "phone"):
        on(device)
        run("sessions", "import", file, "--bet", 10)
    run("sessions", "remove", 3)
    on("phone", taking="computer")
    assert nets() == [50, 50]
    assert (
        "Removed, as in the file: 1 real session (20 down" in on("computer", taking="phone").words
    )
    run("sessions", "import", file, "--bet", 10)
    on("phone", taking="computer")
    assert nets() == [-20, 50, 50]


def test_a_note_that_gives_way_is_named(on):
    for device, casino in (("phone", "Aria"), ("computer", "Bellagio")):
        on(device)
        log(-500, "--casino", casino)
    for here, there in [("computer", "phone"), ("phone", "computer")]:
        assert 'It keeps "Bellagio", and not "Aria"' in on(here, taking=there).words


def test_a_session_that_was_mended_is_a_past_in_common(on):
    on("phone")
    log(-50)
    on("computer", taking="phone")
    on("phone")
    run("sessions", "remove", 1)
    log(-500)
    assert "two people" not in on("computer", taking="phone").words


def test_the_number_of_other_players_is_a_setting_apart_from_the_table(on):
    for device, flags in (("computer", ["--rules", "2D H17"]), ("phone", ["--others", 3])):
        on(device)
        run("settings", *flags)
    on("computer", taking="phone")
    saved = run("settings", "--json").json
    assert (saved["rules"]["decks"], saved["others"]) == (2, 3)


def test_the_later_setting_wins_and_the_other_is_named(on):
    on("phone")
    run("settings", "--rules", "2D H17", "--count", "zen", "--pace", "slow")
    on("computer")
    run("settings", "--rules", "8D")
    words = on("computer", taking="phone").words
    assert "kept as it is here: 8 decks" in words
    assert "The file has: 2 decks" in words
    assert "takes the place of: 2 decks" in on("phone", taking="computer").words
    saved = run("settings", "--json").json
    assert (saved["rules"]["decks"], saved["count"], saved["pace"]) == (8, None, "slow")


def test_of_two_finishes_of_a_round_the_earlier_stands(on):
    on("phone")
    play_saved("T T 6 6 K", "10 q")
    assert "an open round of 10" in on("computer", taking="phone").words
    on("tablet", taking="phone")
    on("computer")
    play_saved("", "h")
    on("phone")
    play_saved("", "s")
    assert "only the earlier finish counts: 1 round" in on("phone", taking="computer").words
    assert "no longer open" in on("tablet", taking="phone").words
    assert [stats()[key] for key in ("rounds", "bankroll", "choices")] == [1, 90, 1]
    assert in_the_save("SELECT * FROM open_rounds") == []


def test_several_open_rounds_resume_in_turn_even_if_one_bankroll_cannot_cover_both(on):
    on("phone")
    play_saved(LOSE, "80 q")
    on("computer")
    play_saved(WIN, "70 q")
    on("computer", taking="phone")
    out = play_saved("", "s s q")
    assert out.index("You lose 80") < out.index("You win 70")
    assert stats()["bankroll"] == 90


def test_two_people_are_kept_apart_then_and_later(on):
    on("hers")
    play_saved(WIN, "10 s")
    on("his")
    play_saved(LOSE, "30 s")
    assert "--as NAME" in on("his", "--dry-run", taking="hers").words
    on("his", "--as", "Ann", taking="hers")
    on("hers")
    play_saved(WIN, "10 s")
    on("his", taking="hers")
    assert (stats()["bankroll"], stats("--profile", "Ann")["bankroll"]) == (70, 120)
    assert on("his", "--as", "Cy", taking="hers").refused('here already, as "Ann"')
    on("hers", taking="his")
    assert (stats()["bankroll"], stats("--profile", "Player 2")["bankroll"]) == (120, 70)


def test_last_played_is_by_the_clock_that_was_there(monkeypatch):
    evening = datetime(2026, 2, 14, 21, tzinfo=timezone(timedelta(hours=-8)))
    monkeypatch.setattr("blackjack.training.store.facts.now", lambda: evening)
    play_saved(WIN, "10 s")
    assert "Last played on 2026-02-14." in run("progress").words


def test_a_merge_is_undone_and_so_is_the_undoing():
    assert run("progress", "restore").refused("no backup")
    play_saved(WIN, "10 s")
    before = facts_in(progress_path())
    assert "progress restore" in run("progress", "merge", RICH).out
    after = facts_in(progress_path())
    assert "It has 110 tokens, 1 round and 1 answer." in run("progress").words
    for facts in (before, after, before):
        assert run("progress", "restore").code == 0
        assert facts_in(progress_path()) == facts
    assert run("progress", "restore", 9).refused("no backup 9")


def test_the_last_few_backups_are_kept(on):
    for net in range(KEPT + 2):
        on("phone")
        log(net)
        on("computer", taking="phone")
    assert len(backups(saved_store())) == KEPT
    run("progress", "restore", KEPT)
    assert nets() == [0, 1]


def test_the_one_backup_of_release_1_2_can_still_be_gone_back_to(home):
    play_saved(WIN, "10 s")
    shutil.copy(RICH, home / "progress-before.sqlite")
    run("progress", "restore")
    assert stats()["bankroll"] == 1885


def test_a_damaged_save_goes_back_to_a_backup_and_is_kept_as_it_is():
    play_saved(WIN, "10 s")
    run("progress", "merge", RICH)
    progress_path().write_bytes(b"not a database, but it may be all that they have")
    assert run("stats").refused("progress restore")
    assert run("progress", "restore").code == 0
    assert stats()["bankroll"] == 110
    assert backups(saved_store())[0].path.read_bytes().startswith(b"not a database")


def test_an_export_is_whole_while_a_game_is_open_and_a_merge_waits_for_it(tmp_path):
    play_saved(WIN, "10 s")
    with closing(table(saved=True)):
        assert run("progress", "export", tmp_path / "copy").code == 0
        assert run("progress", "merge", RICH).refused("another game")
    assert facts_in(tmp_path / "copy") == facts_in(progress_path())
    assert stats()["rounds"] == 1


def test_an_export_never_writes_over_progress_that_is_not_here(tmp_path):
    play_saved(WIN, "10 s")
    file = shutil.copy(RICH, tmp_path / "phone.sqlite")
    assert run("progress", "export", file).refused("Merge it first")
    assert file.read_bytes() == RICH.read_bytes()
    run("progress", "merge", file)
    assert run("progress", "export", file).code == 0
    assert facts_in(file) == facts_in(progress_path())


BAD = {
    "empty": lambda: b"",
    "not this game's": lambda: b"hand,2,3\n",
    "not this game's saved": lambda: changed("PRAGMA application_id = 7"),
    "newer version": lambda: changed("PRAGMA user_version = 99"),
    "damaged": lambda: RICH.read_bytes()[:20_000],
    "cut short": lambda: RICH.read_bytes()[:-8],
    "is cut short": lambda: changed("", is_migrated=True)[:-150],
    "is damaged": lambda: RICH.read_bytes()[:8192] + bytes(4096) + RICH.read_bytes()[12288:],
    "file is damaged": lambda: changed("DROP TABLE lessons"),
    "tables": lambda: changed(
        "CREATE TRIGGER t AFTER INSERT ON rounds BEGIN DELETE FROM rounds; END", is_migrated=True
    ),
    "a value": lambda: changed("UPDATE profiles SET bankroll = 'lots'"),
    "a value in": lambda: changed("UPDATE profiles SET settings = '[1'"),
    "a value in it": lambda: changed("UPDATE open_rounds SET record = '{}'"),
    "cannot be read": lambda: changed("UPDATE rounds SET net = 'x'", is_migrated=True),
    "be read": lambda: changed("UPDATE choices SET kind = 'x'", is_migrated=True),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(cause, tmp_path):
    play_saved(WIN, "10 s")
    before = progress_path().read_bytes()
    (tmp_path / "bad").write_bytes(BAD[cause]())
    assert run("progress", "merge", tmp_path / "bad").refused(str(tmp_path / "bad"), cause)
    assert (progress_path().read_bytes(), backups(saved_store())) == (before, [])


def test_with_no_room_a_merge_says_so_and_changes_nothing():
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    play_saved(WIN, "10 s")
    before = progress_path().read_bytes()
    assert run_apart("progress", "merge", RICH, before=small_disk).refused("temporary copy")
    assert progress_path().read_bytes() == before


def test_two_copies_of_one_old_save_merge_without_doubling_their_past(home):
    """Release 1.2.0 played on with each, from the same open round."""
    base, a, b = (
        json.loads((DATA / f"progress-v6{copy}.json").read_text())["default"]
        for copy in ("", "-a", "-b")
    )
    home.mkdir()
    shutil.copy(DATA / "progress-v6-a.sqlite", progress_path())
    assert "no past in common" not in run("progress", "merge", DATA / "progress-v6-b.sqlite").words
    with closing(sqlite3.connect(f"file:{DATA}/progress-v6-b.sqlite?mode=ro", uri=True)) as sql:
        query = "SELECT net FROM rounds WHERE profile = 1 ORDER BY id LIMIT 1 OFFSET ?"
        ((later_finish,),) = sql.execute(query, (base["stats"]["rounds"],))

    def together(key):
        return a["stats"][key] + b["stats"][key] - base["stats"][key]

    assert stats()["rounds"] == together("rounds") - 1
    assert stats()["bankroll"] == together("bankroll") - float(later_finish)
    assert nets() == [-400, -200, -200, 125.5, 250]
    assert "nothing that is not here" in run("progress", "merge", DATA / "progress-v6.sqlite").out
