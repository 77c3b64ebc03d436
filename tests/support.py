"""What the tests share: scripted rounds, random tables, reference figures, and the command."""

import csv
import ctypes
import io
import json
import math
import os
import pickle
import sqlite3
import subprocess
import sys
import time
import tomllib
from concurrent.futures import Future
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from functools import cache, partial
from itertools import count
from pathlib import Path
from unittest import mock

import pexpect
import pytest

from blackjack import Card, Dealer, InputError, Rules
from blackjack.files.paths import progress_path
from blackjack.training.activity import CATCH_UP
from blackjack.training.store import facts
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import Profile
from blackjack.training.store.recall import read_memory
from blackjack.training.store.settings import Settings
from blackjack.training.store.training import Exercise, save_exercise
from blackjack.training.table.table import Setup, Table
from blackjack.ui.cli import main
from blackjack.ui.cli.saved import saved_store
from blackjack.ui.plain.front import LineFront

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "blackjack"]
SPANISH = "spanish-21"
GAMES = ("free-bet", SPANISH, "double-exposure", "switch")
_TICKS = count()
_CACHED = type(cache(int))
RULE_CHOICES = {
    "decks": [1, 1, 2, 6, 8],
    "hit_soft_17": [False, True],
    "double": ["any", "any", "9-11", "10-11", "none"],
    "double_after_split": [False, True],
    "split_hands": [1, 2, 3, 4, 4],
    "resplit_aces": [False, True],
    "hit_split_aces": [False, True],
    "surrender": ["none", "late", "early", "early-ten"],
    "blackjack_pays": ["3:2", "6:5", "1:1", "7:3"],
    "naturals": [False, True, True, True],
    "peek": [False, True],
    "insurance": [False, True, True],
    "ties": ["push", "push", "house"],
    "charlie": [0, 0, 0, 5, 6, 7],
    "house_max_cards": [0, 0, 0, 5, 6],
    "penetration": [0, 0.5, 0.75, 0.95],
    "house_22_pushes": [False, False, True],
    "min_bet": [1],
    "max_bet": [None, 500],
    "side_bets": [
        (),
        (),
        ("perfect-pairs:3,2,1", "lucky-ladies:9,4,3,2,1"),
        ("buster:9,5,4,3,2,-", "push-22:3", "top-3:9,4,2"),
    ],
    "spanish_decks": [False, False, True],
    "double_any_cards": [False, False, True],
    "redoubles": [0, 0, 0, 1, 2],
    "rescue": [False, False, True],
    "twenty_one_wins": [False, False, True],
    "blackjack_ties": ["push", "push", "player"],
    "bonuses": [(), (), (), ("long-21",), ("777:9,5,2",), ("long-21:4,3,2", "678", "777")],
    "blackjack_takes": ["all", "original"],
    "free_doubles": [False, False, True],
    "free_splits": [False, False, True],
    "face_down": [False, False, True],
    "house_shows": [1, 1, 2],
    "switch": [False, True],
    "peek_under_ten": [False, True],
    "mid_shoe_entry": [True],
}


def random_rules(rng, **fixed):
    while True:
        keys = {key: rng.choice(choices) for key, choices in RULE_CHOICES.items()}
        with suppress(InputError):  # some rules do not go together
            return Rules(**keys | fixed)


def never_drawn(tables):
    """The rules that have a choice which none of these tables has."""
    return {
        key
        for key, choices in RULE_CHOICES.items()
        if len({getattr(rules, key) for rules in tables}) < len(set(choices))
    }


def forget_the_solvers_work():
    """Empty every cache of what was worked out from the rules."""
    for name, module in list(sys.modules.items()):
        if name.startswith("blackjack."):
            for member in vars(module).values():
                if isinstance(member, _CACHED):
                    member.cache_clear()


def cards(text):
    return [Card.parse(word) for word in text.split()]


def dealt(script, bet=10, moves="", tokens=100, **rules):
    """A standard table, varied by `rules`, after the deal and the moves."""
    dealer = Dealer(Rules(**rules), cards=script, seed=1)
    dealer.player.tokens = tokens
    assert dealer.place_bet(bet)
    dealer.deal()
    for move in moves.split():
        dealer.act(move)
    return dealer


def play(script, bet=10, moves="", **rules):
    dealer = dealt(script, bet, moves, **rules)
    dealer.settle()
    return dealer.result


def reference(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file))


def rules_of(row):
    keys = {rule.name: rule.type for rule in fields(Rules) if rule.name in row}
    read = {
        k: row[k] if kind is str else tomllib.loads(f"x={row[k]}")["x"] for k, kind in keys.items()
    }
    return Rules(**read)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """The output, whatever its line breaks and padding."""
        return " ".join(self.out.split())

    def refused(self, *words):
        """Whether this was a refusal in one line that has all these words."""
        assert (self.code, self.err.count("\n")) == (2, 1), self
        assert self.err.startswith("Error: ")
        return all(word in self.err for word in words)


@contextmanager
def streams(typed):
    """Standard streams of our own. `typed` is the answers, in a list or with spaces."""
    answers = typed.split() if isinstance(typed, str) else typed
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "stdin", io.StringIO("".join(f"{a}\n" for a in answers))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        yield out, err


def run(*args, typed=()):
    """Run the command line in this process."""
    with streams(typed) as (out, err):
        return Ran(main.run([str(arg) for arg in args]), out.getvalue(), err.getvalue())


def stats(*flags):
    return run("stats", "--json", *flags).json


class ByHand:
    """A scheduler with no threads. Its clock moves only by `wait`, and it does its work at once,
    or if it `is_held`, by `work`."""

    def __init__(self, *, is_held=False):
        self.time, self.is_held = 1000.0, is_held
        self.jobs, self.listeners, self.wakes_at = [], [], None

    def now(self):
        return self.time

    def run(self, work, *, urgent=True):
        self.jobs.append((answer := Future(), work))
        if not self.is_held:
            self.work()
        return answer

    def simulate(self, work):
        return self.run(pickle.loads(pickle.dumps(work)))

    def work(self):
        while self.jobs:
            answer, work = self.jobs.pop(0)
            answer.set_result(work())
            self.wake()

    def wake_in(self, seconds):
        self.wakes_at = min(self.wakes_at or self.time + seconds, self.time + seconds)

    def wait(self, seconds):
        self.time += seconds
        if self.wakes_at and self.wakes_at <= self.time:
            self.wakes_at = None
            self.wake()

    def wake(self):
        for listener in self.listeners:
            listener()

    def listen(self, listener):
        self.listeners.append(listener)

    def start(self):
        pass

    def stop(self):
        self.listeners = []


def profile(saved=False, name="default"):
    return Profile(saved_store() if saved else Store(), name)


def table(cards="", rules=None, *, saved=False, scheduler=None, is_entered=True, **given):
    """A table, with its host at it. Unlike the command, it can have both stacked cards and a save.

    `given` are settings, and the fields of a `Setup`.
    """
    setup = {"seed": 1} | {key: given.pop(key) for key in Setup._fields if key in given}
    settings = Settings(rules=rules or Rules(), **({"pace": "instant"} | given))
    opened = Table(Setup(profile(saved), settings, cards=cards, **setup), scheduler or ByHand())
    if is_entered:
        opened.enter(opened.host)
    return opened


def send(activity, *commands):
    """Send each command, wait for all that comes of it, and return the moments."""
    activity = getattr(activity, "host", activity)
    moments = []
    for command in (CATCH_UP, *commands):
        moments += activity.send(command)
        deadline = time.monotonic() + 90
        while activity.state().waiting and not activity.state().is_over:
            assert time.monotonic() < deadline
            time.sleep(0.002)
            moments += activity.send(CATCH_UP)
    return moments


def said(moments):
    return "\n".join(m.said for m in moments if m.said is not None).replace("\ufe0e", "")


def finish(game):
    while not game.finish_reviews():
        time.sleep(0.002)


def play_saved(cards, typed, rules=None, **setup):
    """What a saved game says, line by line."""
    with closing(table(cards, rules, saved=True, **setup)) as game, streams(typed) as (out, _):
        LineFront(game.host).run()
        finish(game)
    return out.getvalue().replace("\ufe0e", "")


def in_the_save(statement, *values):
    """Run some SQL on the saved progress, as another program would."""
    with closing(sqlite3.connect(progress_path())) as sql, sql:
        return sql.execute(statement, values).fetchall()


def add_exercise(kind, is_right, seconds):
    with saved_store().transaction(write=True) as sql:
        save_exercise(sql, 1, Exercise(kind, is_right, seconds))


def due_in(game="blackjack"):
    """The hands that are due, or were missed when they were last asked."""
    with saved_store().transaction() as sql:
        memory = read_memory(sql, 1, game)
    traces = memory.traces.items()
    return {cell[:3] for cell, trace in traces if trace.is_wrong or trace.is_due(memory.today)}


@contextmanager
def clock_at(moment):
    """Set the person's clock, as in "2027-03-01T19:00-08:00"."""
    with mock.patch.object(facts, "now", partial(moment_after, moment)):
        yield


def moment_after(moment):
    """Each reading is a little later than the last, so that facts keep their order."""
    return datetime.fromisoformat(moment) + timedelta(microseconds=next(_TICKS))


def run_apart(*args, typed=b"", before=None, **env):
    """Run the command line in a process of its own."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=typed,
        capture_output=True,
        env=os.environ | env,
        preexec_fn=before,
    )
    return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())


def obey_permissions():
    """For `preexec_fn`: even root must then keep out of a read-only folder."""
    if os.geteuid() == 0:
        drop_from_bounding_set, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


def in_terminal(*args, **env):
    """Start the command line in a real pseudo-terminal of 80 by 24."""
    env = os.environ | {"TERM": "xterm-256color"} | env
    arguments = [*COMMAND[1:], *map(str, args)]
    child = pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=90, env=env)
    child.delaybeforesend = None
    return child


def exit_code(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def holds(now, then):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then or (isinstance(then, float) and math.isclose(now, then, rel_tol=1e-12))


def as_json(shown):
    """A state, or any part of one, as dicts and lists."""
    if isinstance(shown, Card):
        return {"suit": shown.suit, "rank": shown.rank}
    if not isinstance(shown, tuple):
        return shown
    parts = [as_json(part) for part in shown]
    names = getattr(shown, "_fields", None)
    return parts if names is None else dict(zip(names, parts, strict=True))


def require(is_there, name):
    if not is_there and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip(f"no {name}")
