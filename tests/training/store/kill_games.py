"""Kills games at random moments, and checks the saved file after each. Run as a program:

    python -m tests.training.store.kill_games KILLS [FLAGS OF PLAY]
    python -m tests.training.store.kill_games migration
    python -m tests.training.store.kill_games merge

The games are forks of this process, because so many fresh starts would be slow.
"""

import json
import os
import random
import re
import shutil
import signal
import sqlite3
import sys
import time
from fractions import Fraction
from itertools import count

import blackjack
import blackjack.ui.cli.play
import blackjack.ui.cli.progress
import blackjack.ui.cli.settings
from blackjack.analysis.counting.counter import CardCounter
from blackjack.files.paths import progress_path
from blackjack.training.activity import new_coach
from blackjack.training.coach.verdicts import CHART
from blackjack.training.store.backups import backups
from blackjack.training.store.database import Database
from blackjack.training.store.formats import STEPS
from blackjack.ui.cli.main import run
from blackjack.ui.cli.saved import saved_store
from tests.support import DATA, in_the_save, stats
from tests.training.store.copies import facts_in

RESULT = re.compile(
    r"^(You|Ann|Bo) (?:(win|lose)s? ([\d,]+(?:\.\d+)?)|breaks? even|pushes)|^Push\.", re.MULTILINE
)
ANSWERS = [*"1159yhssdp", "2x3", "2+1", "2x1+0+1"]
typed, shown = (progress_path().parent.with_name(name) for name in ("typed", "shown"))
rng = random.Random(1)


def play_until_killed(flags):
    typed.write_text("".join(rng.choice(ANSWERS) + "\n" for _ in range(5000)))
    shown.write_text("")
    if (game := os.fork()) == 0:
        sys.stdin, sys.stdout = typed.open(), shown.open("w")
        os._exit(run(["play", "--no-coach", *flags]))
    # By its output and not by the clock, so that a slow machine gets as far as a fast one.
    enough, deadline = rng.randrange(6000 if flags else 3000), time.monotonic() + 30
    while shown.stat().st_size < enough and time.monotonic() < deadline:
        time.sleep(0.0005)
    time.sleep(rng.uniform(0, 0.005))
    os.kill(game, signal.SIGKILL)
    assert os.WIFSIGNALED(os.waitpid(game, 0)[1]), shown.read_text()
    return shown.read_text()


def results_shown(out):
    results = []
    for name, verb, amount in RESULT.findall(out):
        net = Fraction(amount.replace(",", "") or 0) * (1 if verb == "win" else -1)
        results.append(("default" if name in ("", "You") else name, net))
    return results


def results_saved():
    assert in_the_save("PRAGMA integrity_check") == [("ok",)]
    for profile, bankroll in in_the_save("SELECT id, bankroll FROM profiles"):
        changes = in_the_save("SELECT net FROM rounds WHERE profile = ?", profile)
        changes += in_the_save("SELECT amount FROM top_ups WHERE profile = ?", profile)
        assert Fraction(bankroll) == 100 + sum(Fraction(change) for (change,) in changes)
    return in_the_save(
        "SELECT name, net, house FROM rounds r JOIN profiles p ON profile = p.id ORDER BY time"
    )


def kill_games(kills, flags):
    people = 2 if flags else 1
    saved_before = resumed = 0
    left_with = None
    for _ in range(kills):
        out = play_until_killed(flags)
        if not out:
            continue
        saved = results_saved()
        new, saved_before = saved[saved_before:], len(saved)
        seen = results_shown(out)
        assert [(name, Fraction(net)) for name, net, _ in new[: len(seen)]] == seen
        assert len(new) <= len(seen) + people
        if people == 2:  # both are in every round, with the same house
            assert [house for *_, house in new[::2]] == [house for *_, house in new[1::2]]
        if left_with and new:  # the round that was left is the next one paid, with its own cards
            assert new[0][2].split()[:2] == left_with
            resumed += 1
        left_with = house_of_the_open_round()
    print(saved_before, resumed)


def house_of_the_open_round():
    for (text,) in in_the_save("SELECT record FROM open_rounds"):
        record = json.loads(text)
        boxes, shoe = len(record["wagers"]), record["shoe"].split()
        return [shoe[boxes], shoe[2 * boxes + 1]]
    return None


def kill_migrations():
    then = json.loads((DATA / "progress-v1-rich.json").read_text())
    for _ in killed_at_each_step("progress-v1-rich.sqlite", "settings", "--pace", "fast"):
        now = stats()
        assert {key: now[key] for key in then} == then
        yield in_the_save("PRAGMA user_version") == [(len(STEPS),)]


def kill_merges():
    """The backup is there, whole, by the time that the save has changed."""
    seen, other = [], DATA / "progress-v6-b.sqlite"
    progress_path().parent.mkdir(exist_ok=True)
    shutil.copy(DATA / "progress-v6-a.sqlite", progress_path())
    Database(progress_path(), writable=True).close()
    shutil.copy(progress_path(), start := progress_path().parent.with_name("start"))
    old = facts_in(start)
    for _ in killed_at_each_step(start, "progress", "merge", other):
        seen.append((facts_in(progress_path()), stats()["rounds"]))
        kept = [facts_in(backup.path) for backup in backups(saved_store())]
        assert kept == [old] or (kept, seen[-1][0]) == ([], old)
    assert seen[0][0] == old != seen[-1][0]
    assert all(found in (seen[0], seen[-1]) for found in seen)
    return [found == seen[-1] for found in seen]


def killed_at_each_step(save, *args):
    """Run a command on a fresh copy of a save, killing it a step later each time until it ends."""
    for steps in count():
        shutil.rmtree(progress_path().parent, ignore_errors=True)
        progress_path().parent.mkdir()
        shutil.copy(DATA / save, progress_path())
        if (game := os.fork()) == 0:
            die_after(steps)
            sys.stdout = shown.open("w")
            os._exit(run([str(arg) for arg in args]))
        status = os.waitpid(game, 0)[1]
        assert in_the_save("PRAGMA integrity_check") == [("ok",)]
        yield
        if not os.WIFSIGNALED(status):
            assert status == 0
            return


def die_after(steps):
    """A step is a kind of statement that may change the save, or a change of a file beside it."""
    done, connect = set(), sqlite3.connect

    def step(what):
        done.add(what)
        if len(done) > steps:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_statement(text):
        if not re.match(r"SELECT|PRAGMA \w+$|--", text):
            step(text[:40] if text.startswith("INSERT") else (text, text == "COMMIT" and len(done)))

    def on_file(event, args):
        is_change = event in ("os.rename", "os.remove") or (event == "open" and args[2] & 3)
        if is_change and str(args[0]).startswith(str(progress_path().parent)):
            step((event, args[0]))

    def traced(path, **how):
        sql = connect(path, **how)
        if path == progress_path():
            sql.execute("PRAGMA cache_size = 1")  # so that changes reach the file before the commit
            sql.set_trace_callback(on_statement)
        return sql

    sqlite3.connect = traced
    sys.addaudithook(on_file)


if sys.argv[1] in ("migration", "merge"):
    are_new = list(kill_migrations() if sys.argv[1] == "migration" else kill_merges())
    print(are_new.count(False), are_new.count(True))
else:
    new_coach(blackjack.Rules(), CardCounter(), CHART)  # once, and not in every fork
    kill_games(int(sys.argv[1]), sys.argv[2:])
