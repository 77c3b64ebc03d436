"""What release 1.0.0 saved opens whole."""

import json
from contextlib import closing

import pytest

from blackjack.errors import StorageError
from blackjack.training.store.database import Database
from blackjack.training.store.formats import STEPS
from tests.support import DATA, due_in, in_the_save, obey_permissions, run, run_apart, stats

THEN = json.loads((DATA / "progress-v1-rich.json").read_text())


@pytest.fixture(params=["as it was", "migrated"])
def saved(request, format_1):
    if request.param == "migrated":
        Database(format_1, writable=True).close()
        assert in_the_save("PRAGMA user_version") == [(len(STEPS),)]
    return format_1


def test_its_figures_are_the_same(saved):
    before, now = saved.read_bytes(), stats()
    assert {key: now[key] for key in THEN} == THEN
    assert saved.read_bytes() == before


def test_its_export_is_the_same_with_more_columns_after(saved, tmp_path):
    run("stats", "--export", tmp_path / "rounds.csv")
    then = (DATA / "progress-v1-rich.csv").read_text().splitlines()
    now = (tmp_path / "rounds.csv").read_text().splitlines()
    assert [line[: len(old) + 1] for line, old in zip(now, then, strict=True)] == [
        f"{old}," for old in then
    ]


def test_what_was_due_in_the_drill_is_still_due(format_1):
    rows = in_the_save("SELECT kind, hand, upcard FROM recall")
    assert rows
    assert due_in() >= set(rows)


def test_stats_reads_it_where_it_cannot_be_written(format_1):
    format_1.chmod(0o444)
    format_1.parent.chmod(0o555)
    assert run_apart("stats", "--json", before=obey_permissions).json["net"] == THEN["net"]


def test_a_migration_that_fails_changes_nothing(format_1):
    before = format_1.read_bytes()
    steps = [*STEPS, lambda sql: sql.execute("DROP TABLE nothing_of_the_kind")]
    with pytest.raises(StorageError), closing(Database(format_1, writable=True, steps=steps)):
        pass
    assert format_1.read_bytes() == before


def test_its_split_is_played_on_from_the_second_hand(format_1):
    out = run("play", typed="s h s").out.replace("\ufe0e", "")
    assert "Hand 2: ♥8 ♦K (18) against ♣7." in out
    assert "Hand 1: ♠8 ♠3 ♥9 (20).\nHand 2: ♥8 ♦K (18).\nHand 3: ♦8 ♣2 ♦5 (15).\n" in out
    assert "You win 20." in out
    after = run("stats", "--json").json
    assert (after["rounds"], after["bankroll"]) == (10, pytest.approx(153.4))
    assert (after["topped_up"], after["choices"]) == (99.5, 26 + 6)
