"""The phone's disk, with the power cut at every point of a save.

What was flushed is there afterwards. Of what was not, any part may be.
"""

import json
import sqlite3
import subprocess
from base64 import b64decode
from collections import defaultdict
from contextlib import closing
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from tests.support import DATA

SAVE, JOURNAL = "progress.sqlite", "progress.sqlite-journal"
OLD = DATA / "progress-v6-a.sqlite"
NAME_BYTES = 256
ON_THE_PHONE = """
import sys
sys.path.insert(0, "/game.zip")
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace
from blackjack.training.table.table import Setup, Table
from blackjack.training.store import backups, copies, merging
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import Profile

store = Store(Path("/saved/progress.sqlite"))
no_coach = SimpleNamespace(now=lambda: 0, run=lambda *_, **__: Future())
no_coach.listen = no_coach.start = no_coach.stop = lambda *_: None
table = Table(Setup(Profile(store), Profile(store).settings(), cards="T 9 2 T 8"), no_coach)
table.enter(table.host)
for command in ("10", "hit", "stand"):
    done()
    table.host.send(command)
table.close()
done()
with copies.offered(Path("/other.sqlite")) as other:
    merging.merge(store, other)
done()
with copies.offered(backups.backups(store)[0].path) as old:
    backups.replace(store, old)
done()
"""


@pytest.fixture(scope="module")
def changes(built_app, tmp_path_factory):
    """Those of a migration, a round, a merge with its backup, and going back to that."""
    script = tmp_path_factory.mktemp("phone") / "script.py"
    script.write_text(ON_THE_PHONE)
    recorder, other = Path(__file__).with_name("record_disk.mjs"), DATA / "progress-v6-b.sqlite"
    command = ["node", recorder, built_app, script, OLD, other]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-2000:]
    return json.loads(ran.stdout)


class Disk:
    def __init__(self):
        self.flushed = defaultdict(bytes, {SAVE: OLD.read_bytes()})
        self.unflushed = []

    def take(self, kind, name=None, *details):
        if kind == "flush":
            self.flushed = self.after_a_cut(lambda change: change[1] == name)
            self.unflushed = [change for change in self.unflushed if change[1] != name]
        elif kind != "done":
            self.unflushed.append((kind, name, *details))

    def after_a_cut(self, survives):
        files = defaultdict(bytearray, {name: bytearray(it) for name, it in self.flushed.items()})
        for kind, name, at, *data in filter(survives, self.unflushed):
            file = files[name]
            file += bytes(max(at - len(file), 0))
            if kind == "write":
                written = b64decode(data[0])
                file[at : at + len(written)] = written
            else:
                del file[at:]
        return defaultdict(bytes, {name: bytes(file) for name, file in files.items()})


def faults_in(changes, folder):
    """Each point at which a cut leaves anything but the last save or the one under way."""

    @cache
    def contents(save, journal=b""):
        (folder / SAVE).write_bytes(save)
        (folder / JOURNAL).write_bytes(journal)
        try:
            with closing(sqlite3.connect(folder / SAVE)) as sql:
                sql.execute("PRAGMA synchronous = OFF")
                is_whole = sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                return hash(tuple(sql.iterdump())) if is_whole else None
        except sqlite3.DatabaseError:
            return None

    def with_no_cut(disk):
        files = disk.after_a_cut(lambda _: True)
        return contents(files[SAVE], files[JOURNAL])

    rng, disk, seen = Random(1), Disk(), []
    for change in changes:
        disk.take(*change)
        ways = (lambda _: False, lambda it: it[1] == SAVE, lambda _: rng.random() < 0.5)
        cuts = [disk.after_a_cut(survives) for survives in ways]
        saves = {contents(files[SAVE], files[JOURNAL]) for files in cuts}
        backups = {
            contents(file[NAME_BYTES:])
            for files in cuts
            for name, file in files.items()
            if name.startswith("spare") and file.startswith(b"progress")
        }
        seen.append((with_no_cut(disk), saves, backups))
    in_turn = [state for state, _ in groupby(now for now, *_ in seen)]
    assert None not in in_turn
    assert len(in_turn) >= 8
    assert any(backups for *_, backups in seen)
    for point, ((now, saves, backups), change) in enumerate(zip(seen, changes, strict=True)):
        earlier = [state for state, *_ in seen[:point] if state != now][-1:]
        allowed = {now} if change == ["done"] else {now, *earlier}
        if not (saves <= allowed and backups <= set(in_turn)):
            yield point


def test_the_file_always_opens_whole_and_a_save_that_is_done_stays(changes, tmp_path):
    assert list(faults_in(changes, tmp_path)) == []


def test_it_would_not_if_the_database_were_never_flushed(changes, tmp_path):
    until = [at for at, change in enumerate(changes) if change == ["done"]][-2]
    careless = [change for change in changes[:until] if change != ["flush", SAVE]]
    assert next(faults_in(careless, tmp_path))
