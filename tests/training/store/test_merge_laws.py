"""Three devices are used at random, and their progress is merged in any order."""

import shutil
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import count, permutations
from random import Random

import pytest

from blackjack import Rules
from blackjack.analysis.sessions.session import Expectation, Session
from blackjack.training.store import copies, merging, sessions
from blackjack.training.store.database import Store
from blackjack.training.store.history import read_history
from blackjack.training.store.profiles import Profile
from blackjack.training.table.table import Setup, Table
from blackjack.ui.cli.saved import saved_store
from tests.support import ByHand, finish, send
from tests.training.drilling import drill, question_in
from tests.training.store.copies import bankroll_by, facts_in

pytestmark = pytest.mark.usefixtures("hands_solved_once")

ZONES = {"laptop": 1, "phone": -8, "tablet": 5.5}
NAMES = ("default", "default", "Ann")


class Devices:
    """It keeps its own account of what was done, to check the merged copies against."""

    def __init__(self, seed, folder, monkeypatch):
        self.rng, self.folder, self.monkeypatch = Random(seed), folder, monkeypatch
        self.deals, self.drilled = set(), Counter()
        self.logged, self.removed = set(), set()
        ticks, start = count(), datetime(2026, 3, 1, tzinfo=UTC)
        monkeypatch.setattr(
            "blackjack.training.store.facts.now",
            lambda: (start + timedelta(seconds=next(ticks))).astimezone(self.zone),
        )
        monkeypatch.setattr("blackjack.training.store.facts.os.urandom", Random(seed).randbytes)

    def path(self, device):
        return self.folder / device / "progress.sqlite"

    def use(self, device):
        self.monkeypatch.setenv("BLACKJACK_HOME", str(self.folder / device))
        self.zone = timezone(timedelta(hours=ZONES[device]))
        return Profile(saved_store(), self.rng.choice(NAMES))

    def step(self):
        whose = self.use(self.rng.choice(list(ZONES)))
        ways = [self.play] * 4 + [self.drill, self.sit, self.log, self.remove, self.set, self.take]
        self.rng.choice([*ways, self.take])(whose)

    def play(self, whose):
        """Bets are large, so that two copies lose the same tokens. It may stop in mid-round."""
        settings = whose.settings().overlaid(pace="instant")
        setup = Setup(whose, settings, seed=self.rng.randrange(10**6))
        with closing(Table(setup, ByHand())) as game:
            game.enter(game.host)
            send(game)
            for _ in range(self.rng.randrange(1, 8)):
                state = game.host.state()
                moves = [it.command for it in state.choices if not it.why_not]
                if state.entry:
                    send(game, str(self.rng.choice([state.entry.parts.most, 1])))
                else:
                    send(game, "yes" if "yes" in moves else self.rng.choice(moves))
            finish(game)
        self.deals |= {row["deal"] for row in facts_in(whose.store.path)["rounds"]}

    def drill(self, whose):
        with drill("strategy", seed=self.rng.random(), kept_in=whose) as hands:
            hands.send(self.rng.choice(question_in(hands).legal))
        self.drilled[whose.name.lower()] += 1

    def sit(self, whose):
        """An exam is begun, gone on with, or finished."""
        with drill("exam", seed=self.rng.random(), kept_in=whose, rounds=3) as exam:
            exam.send(self.rng.choice(question_in(exam).legal))
        self.drilled[whose.name.lower()] += 1

    def log(self, whose):
        """There are few to pick from, so two devices often take in the same one."""
        net, note = self.rng.choice([-100, 50, 250]), self.rng.choice(["", "tired"])
        session = Session(date(2026, 2, 1), 2, net, note=note, expectation=Expectation("g", -3, 99))
        sessions.add_sessions(whose, [session] * self.rng.choice([1, 1, 2]))
        self.logged |= {(whose.name.lower(), it.id) for it in sessions.read_sessions(whose)}

    def remove(self, whose):
        if played := sessions.read_sessions(whose):
            sessions.remove_session(whose, gone := self.rng.choice(played).id)
            self.removed.add((whose.name.lower(), gone))

    def set(self, whose):
        changes = {"rules": Rules(decks=8)}, {"rules": Rules()}, {"buy_in": 300}, {"pace": "slow"}
        whose.change(**self.rng.choice(changes))

    def take(self, whose):
        if (other := self.path(self.rng.choice(list(ZONES)))).exists():
            merge(whose.store.path, other)

    def joined(self, first, *others):
        """A new copy of the first, which has taken in each of the others."""
        path = self.folder / f"{self.rng.random()}" / "progress.sqlite"
        path.parent.mkdir()
        shutil.copy(first, path)
        for other in others:
            merge(path, other)
        return path


def merge(path, other):
    with copies.offered(other) as offered:
        return merging.merge(Store(path), offered)


@pytest.mark.parametrize("seed", range(6))
def test_any_order_of_merges_gives_the_same_facts_and_loses_none(seed, tmp_path, monkeypatch):
    devices = Devices(seed, tmp_path, monkeypatch)
    for _ in range(70):
        devices.step()
    paths = a, b, c = [devices.path(device) for device in ZONES]
    joined = devices.joined

    assert facts_in(joined(a, b)) == facts_in(joined(b, a))
    everything = facts_in(joined(a, b, c))
    assert facts_in(joined(a, joined(b, c))) == everything
    pairs = list(permutations(paths, 2))
    for _ in range(2):
        for path, other in devices.rng.sample(pairs, len(pairs)):
            merge(path, other)
    for path, other in pairs:
        before = path.read_bytes()
        assert not any(change.is_any for change in merge(path, other))
        assert (path.read_bytes(), facts_in(path)) == (before, everything)

    assert sorted(row["deal"] for row in everything["rounds"]) == sorted(devices.deals)
    assert not devices.deals & {row["deal"] for row in everything["open_rounds"]}
    in_drills = [row["profile"] for row in everything["choices"] if row["review"] is None]
    assert Counter(in_drills) == devices.drilled
    kept = sorted((row["profile"], row["session"]) for row in everything["sessions"])
    assert kept == sorted(devices.logged - devices.removed)
    for path in paths:
        for name in ("default", "ann"):
            history = read_history(Profile(Store(path), name))
            assert (history.bankroll, history.shortfall) == bankroll_by(everything, name)
            assert (history.review.rounds, history.unreviewed) == (
                sum(row["profile"] == name for row in everything["rounds"]),
                0,
            )
